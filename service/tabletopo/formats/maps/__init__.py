"""Boards as pictures, sheets and virtual-tabletop files."""
