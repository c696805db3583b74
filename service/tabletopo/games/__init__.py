"""Games that are played turn by turn, one to a folder."""
