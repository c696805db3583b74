"""The referee. It lists every fault at once, each with the value measured and the limit.

`rules` has every rule's id. A rule is checked in the module named for its subject, by a function named for its id:
`trail-length` is `trails._trail_length_faults`.
"""
