"""Pure state machines for what players do turn by turn."""
