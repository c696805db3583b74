"""Roll tables to and from the files of other tools."""
