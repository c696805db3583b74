"""Where the logs of sessions are kept."""
