"""The session log, in Redis or SQLite."""
