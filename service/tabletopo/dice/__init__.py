"""The dice stream, dice notation and exact odds."""
