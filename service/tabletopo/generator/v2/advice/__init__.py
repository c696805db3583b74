"""Generator 2's help to players in a session: its suggestions, and filling in what an action leaves open."""
