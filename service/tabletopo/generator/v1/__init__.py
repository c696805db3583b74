"""Generator 1. It is frozen: released links depend on every number that it draws, in the order that it draws them."""
