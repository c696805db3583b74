"""Editing a finished board: one piece changes, what hangs on it follows, and all else stays where it was."""
