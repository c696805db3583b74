"""Where the logs of sessions, and saved documents, are kept."""
