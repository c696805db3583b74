"""Generator 2: it rolls the same dice as generator 1, and searches for the placement that plays best."""
