"""What stands on a board, whether it is legal, and how fair it is."""
