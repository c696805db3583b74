"""Rules as data: the pack format, loading, checking, and rolling on tables."""
