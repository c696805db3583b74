"""A second opinion on how a layout plays, from its JSON alone.

It shares no code and no sample points with the search or with `play`, and takes exact geometry where they take grids.
"""
