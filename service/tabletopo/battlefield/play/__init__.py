"""How a board plays. The methods are in docs/play.md.

Generator 2's layouts carry this report, so a change to any figure or sentence changes what a seeded link gives.
"""
