"""What makes one course of a line better than another. Every weight is a cost in points, and the cheapest course wins.

For scale: luck adds up to `LUCK`, so a fault that costs less than that is often accepted for the sake of variety.
"""

LUCK = 60
"""The most that chance adds to a course, so that seeds give different boards."""
FLAWED = 400
"""A best course whose faults cost this much for each scenario is worth a wider search."""

# The course itself.
SHARP_BEND = 250
"""For a bend whose radius is 1 in, and less in proportion for a wider one. Tight bends look drawn, not worn."""
CRAMPED = 12
"""For each inch by which the ground beside a line is, on average, too narrow for an area. Such ground stays bare."""
BARRIER_ON_OBJECTIVE = 150
"""For each inch by which an impassable or deadly line intrudes on the ground round an objective."""
LINE_ON_OBJECTIVE = 30
"""The same, for a line that merely slows."""
ROAD_PAST_OBJECTIVE = -60
"""For each objective that a road passes, as it then leads somewhere."""
ROAD_BETWEEN_ZONES = -400
"""For each scenario in which a road enters both zones. In a jungle it may be the only way across."""
TWINS_PART_ZONES = 400
"""For each scenario in which a line that owes trails, and its twin, part the zones. Trails seldom pass both."""

# The two sides. Each is counted once for every scenario.
IN_ZONE = 2
"""For each inch of a line that lies in a zone or on its doorstep, where it takes room from an army."""
UNEVEN_ZONES = 6
"""For each inch of line that one zone has more than the other."""
HAZARD_GAP = 200
"""For each inch, beyond the first, by which a deadly line lies nearer to one zone than to the other."""
WALK_GAP = 130
"""For each inch, beyond the first, by which one side has farther to walk to its objectives."""
DETOUR = 8
"""For each inch that barriers add to the walks to all objectives. It puts crossings where armies want them."""
ONE_ZONE_CUT = 1500
"""For a barrier that parts one army's zone and not the other's."""
BOTH_ZONES_CUT = 500
"""For parting both. That is fair, but it makes two battles of one."""
NO_PASSAGE = 5000
"""For leaving the widest base no way from zone to zone, or to some objective."""

# Crossings.
CROSSING_LUCK = 12
"""The most that chance adds to a site."""
CROSSING_OFF_CENTRE = 60
"""For a site a whole line's length from its even share of the line. Evenly spaced crossings serve most ground."""
CROSSINGS_CROWDED = 25
"""For each inch by which two crossings of one line lie so near that an army would use them as one."""
CROSSING_FROM_OBJECTIVE = 1
"""For each inch from a site to the nearest objective or the board's centre, which is where armies head."""
BLOCKED_BANK = 60
"""For each inch by which the ground in front of a crossing lacks room for a unit, or for its trail."""
ZONE_OUT_OF_REACH = 15
"""For each inch by which a zone lies beyond the reach of a trail from the crossing."""
STRANDED_CROSSING = 30
"""For each inch by which every edge lies beyond that reach, so that its trails may have nowhere to go."""
BRIDGE_LEFT_OUT = 300
"""For going without an optional crossing that the draft has, because it could be stepped round."""
