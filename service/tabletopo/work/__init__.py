"""Where slow work runs, so that the event loop stays free and no caller can hold up another."""
