"""Files in and out: maps, sheets, VTT exports and roll tables."""
