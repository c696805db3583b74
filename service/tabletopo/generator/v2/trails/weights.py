"""What makes one trail, or one site for a clearing, better than another. Every weight is a cost in points.

A negative cost is a gain, and the cheapest choice wins.
"""

# What a trail does for the network.
LINKS_ZONES = -600
"""For each scenario whose zones it is the first to link. No other trail matters as much."""
PREPARES_LINK = -300
"""For leaving one bank of a crossing so that the trail from the other bank can then link them."""
REACHES_ZONE = -160
"""For each zone that its own network did not reach before."""
ENTERS_ZONE = -70
"""For leading into a zone from outside it, as a way out for the army there."""
JOINS_NETWORKS = -190
"""For ending on a way that its source could not reach before."""
MAKES_LOOP = -40
"""For ending on a way that its source could reach only by going round, which gives a choice of routes."""
DOUBLES_A_WAY = 160
"""For ending on a way to which its source already leads directly."""
PASSES_OBJECTIVE = -170
"""For each objective that no way came near before."""
NEW_GROUND = -14
"""For each inch that it lies, on average, from the other ways. Trails should open up the whole board."""

# Where it ends, if not on another way.
TO_USEFUL_PIECE = -90
"""For being the first trail to a piece that an army would hold, such as a hill or a ruin."""
TO_USELESS_PIECE = 90
"""For ending at dangerous ground, at a hill that is still jungle, or at a piece that has a trail already."""
TO_FLANK = 110
"""For leaving the board outside every zone, where nobody comes from."""
TO_USED_EDGE = 35
"""For each trail that ends on the same edge already."""

# Its course.
TRAIL_LUCK = 45
"""The most that chance adds to a trail, so that seeds give different boards."""
SHARP_BEND = 330
"""For a bend whose radius is 1 in, and less in proportion for a wider one."""
ROUNDABOUT = 9
"""For each inch that it is longer than the straight way."""
OFF_LENGTH = 2
"""For each inch that it differs from the length wanted."""
OFF_LENGTH_FOR_COVER = 16
"""The same again, when the band of cover needs all trails as long, or as short, as can be."""
OUT_OF_RULE = 25
"""For each inch by which it is too long or too short, where that rule gives way."""
BESIDE_A_WAY = 22
"""For each inch that it runs close to a trail or a road, but for its last few into one."""
SHADOWS_A_WAY = 5
"""For each inch that it runs within a few inches of another way, with only a hedge of jungle between."""
CROWDS_AN_END = 20
"""For each inch of running close to a way that lies near its own start or end, where a knot forms."""
TANGLED = 2000
"""For running beside other ways for longer than one square crossing takes."""
ALONG_THE_EDGE = 25
"""For each inch that it runs close to the board's edge, but for its last few."""
CREEPS = 400
"""For running close to the board's edge for most of its length."""
COMES_BACK = 400
"""For ending close to where it began."""
FROM_WISH = 60
"""For each inch between its end and the point that a player asked for."""
POOR_TRAIL = 40
"""A trail that costs more than this in all is only clutter, and a plan without it is worth looking for."""
GOOD_ENOUGH = 200
"""Where the best of the tidy trails costs this much, more winding ones are tried."""
GOOD_WHILE_UNLINKED = -250
"""The same, until the zones are linked. Only a trail that helps to link them gains so much."""
GRAVE_CLUTTER = 250
"""Trails that are poor by this much in all spoil a board as a tangle does."""

# Which pairs of ends are drawn as candidates at all.
PAIR_LUCK = 90
"""The most that chance adds to an end, so that a batch has a spread of them."""
ASKEW = 50
"""For each end that faces square across the way to the other, and less in proportion."""
SAME_PLACE = 7
"""For each better pair that ends at the same place, so that a blocked favourite cannot use up the batch."""

# The site of an area that trails or lines start from.
SITE_LUCK = 70
"""The most that chance adds to a site."""
LINK_OUT_OF_REACH = 45
"""For each inch by which trails from here would fall short of linking the zones."""
BROKEN_CHAIN = 2
"""How many times more such an inch counts behind the site, where no later area can make it good."""
HEMMED_IN = 900
"""For a site with no way out, and less in proportion as it has more of the ways that its trails need."""
NEAR_ANOTHER = 12
"""For each inch by which it lies too near to another such area for a trail between them."""
NEAR_A_PIECE = 6
"""For each inch by which it lies nearer than it need to another piece or to the edge."""
STRANDED = 2
"""For each inch by which it lies beyond a trail's reach of every other such area."""
LACKS_A_DESTINATION = 300
"""For each of its trails that has no edge, road or other such area of its own within reach."""
SERVES_A_CROSSING = -200
"""For lying within reach of a bank whose trail has few other places to go."""
HOLDS_OBJECTIVE = -110
"""For open ground on an objective, where the fighting will be."""
BUILT_ON_OBJECTIVE = 600
"""For buildings, or ground that hinders, on an objective."""
FAVOURS_A_SIDE = 200
"""For each length of the board by which all such areas together lie nearer to one zone than to the other."""
ON_APPROACH = 400
"""For standing in front of a crossing."""
