"""A battle beside a toxic river."""
