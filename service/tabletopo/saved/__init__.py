"""Packs and boards that are kept under ids which come from their content."""
