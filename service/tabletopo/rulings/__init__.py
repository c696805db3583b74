"""What terrain does in play. Every effect is read from the packs."""
