"""Reading a club's spreadsheet of its terrain."""
