"""A whole event from one secret."""
