"""Rulings on whole areas: all that a model can reach or see, and its cheapest way to a point."""
