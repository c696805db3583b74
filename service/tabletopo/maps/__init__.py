"""Pictures, set-up sheets and VTT files."""
