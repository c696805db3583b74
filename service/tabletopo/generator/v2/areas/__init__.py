"""The search that places areas for play. Its method is in docs/generator.md."""
