"""Terrain for tabletop games: tables, seeded rolls, whole battlefields, and procedures played turn by turn."""
