"""Procedures played turn by turn, each an append-only log of events."""
