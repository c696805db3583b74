"""A board as a scene for Foundry Virtual Tabletop. One grid cell is one inch."""
