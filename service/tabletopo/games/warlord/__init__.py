"""Warlord: Saga of the Storm. The terrain reveal, and what each terrain does to an act."""
