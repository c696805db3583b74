"""Sessions, each an append-only log of events. This package knows the `Procedure` protocol, and no game."""
