"""Siting rivers, chasms, walls and roads, with their crossings."""
