"""What a layout's JSON says of its ground."""

import shapely
from shapely import Point, Polygon

HAIRLINE = 0.05
"""Inches by which a crossing is widened, so that rounding leaves no thread of river across its end."""
HARMFUL_EFFECTS = {"kills", "swallows", "slows", "risk"}
USEFUL_EFFECTS = {"grants-token"}


def table_of(layout):
    return shapely.box(0, 0, layout["board"]["width"], layout["board"]["depth"])


def zones_of(layout):
    return [Polygon(zone["outline"]) for zone in layout["zones"]]


def objectives_of(layout):
    return [Point(objective["at"]) for objective in layout.get("objectives") or []]


def is_ruin(ground):
    """Whether one sees into it and out of it, but not through it."""
    return ground["sight"] == "blockedThrough"


def ground_where(layout, is_wanted):
    """All the ground that passes a test. A crossing or a part takes the place of the piece under it."""
    found = []
    for piece in layout["pieces"]:
        ground = Polygon(piece["outline"]) if is_wanted(piece) else Polygon()
        for crossing in piece["crossings"]:
            if not is_wanted(crossing):
                ground = ground.difference(Polygon(crossing["outline"]).buffer(HAIRLINE, join_style="mitre"))
        for part in piece["parts"]:
            if is_wanted(part):
                ground = ground.union(Polygon(part["outline"]))
            else:
                ground = ground.difference(Polygon(part["outline"]))
        found.append(ground)
    return shapely.union_all(found)


def impassable_ground(layout):
    return ground_where(layout, lambda ground: ground["movement"] == "impassable")


def gives_cover(ground):
    for effect in ground["effects"]:
        if effect["type"] == "take-cover" and (ground.get("height") or 0) > effect["amount"]:
            return True
    return ground["cover"] != "none"


def cover_in_zones(layout):
    cover = ground_where(layout, gives_cover)
    return [cover.intersection(zone).area for zone in zones_of(layout)]


def high_ground_in_zones(layout):
    high_ground = ground_where(layout, lambda ground: ground["raised"])
    return [high_ground.intersection(zone).area for zone in zones_of(layout)]


def distances_to(layout, effect_types):
    """For each zone, the straight distance to each area piece that has one of these effects."""
    shapes = []
    for piece in layout["pieces"]:
        if not piece["path"] and any(effect["type"] in effect_types for effect in piece["effects"]):
            shapes.append(Polygon(piece["outline"]))
    return [[zone.distance(shape) for shape in shapes] for zone in zones_of(layout)]


def largest_gap(ours, theirs):
    """The most by which two sides differ in their nearest, their second nearest, and so on. None if there is none."""
    gaps = [0 if one == other else abs(one - other) for one, other in zip(sorted(ours), sorted(theirs), strict=True)]
    return max(gaps, default=None)


def footprints(layout):
    return shapely.union_all([Polygon(piece["outline"]) for piece in layout["pieces"]])


def distance_from_centre(layout):
    """Inches from the middle of the table to the nearest piece."""
    return footprints(layout).distance(table_of(layout).centroid)


def terrain_in_quarters(layout):
    """The square inches of pieces in the north-west, north-east, south-west and south-east."""
    terrain = footprints(layout)
    half_width = layout["board"]["width"] / 2
    half_depth = layout["board"]["depth"] / 2
    areas = []
    for top in (0, half_depth):
        for left in (0, half_width):
            areas.append(terrain.intersection(shapely.box(left, top, left + half_width, top + half_depth)).area)
    return areas
