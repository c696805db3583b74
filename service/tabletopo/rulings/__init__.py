"""What terrain does in play: movement, sight, falls and Warlord effects."""
