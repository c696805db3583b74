"""What all games with turns share: the protocol that each follows, and their common actions and events."""
