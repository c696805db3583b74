"""Whether bridges, roads and trails make sense."""

from itertools import combinations

import shapely
from shapely import LineString, Point, Polygon

from tests.checker.ground import impassable_ground, table_of, zones_of
from tests.checker.walking import LEAST_REGION, WALKER, Floor, room_for

OPEN_WAYS = {"road", "clearing", "cleared-ground", "settlement"}
MEETING = 0.1
"""Inches within which two ways meet."""
SHORT_DETOUR = 12
"""Inches, or two moves. A bridge that saves less is needless."""
BESIDE = 3
"""Inches within which a trail runs beside another, or beside the table's edge."""
LONGEST_RUN_BESIDE = 12
NEAR_SOURCE = 4
KNOT_RADIUS = 8


def dice_allow_a_route(layout):
    """Whether a jungle's rolls gave a road, or any feature that owes a trail."""
    return any(piece["kind"] in ("road", "clearing", "settlement", "stream", "ravine") for piece in layout["pieces"])


def has_route(layout):
    """Whether trails, roads and clearings lead from one zone to the other without a break."""
    ways = [LineString(trail["path"]).buffer(trail["width"] / 2, cap_style="flat") for trail in layout["trails"]]
    for piece in layout["pieces"]:
        if piece["kind"] in OPEN_WAYS:
            ways.append(Polygon(piece["outline"]))
        ways += [Polygon(crossing["outline"]) for crossing in piece["crossings"]]
    networks = shapely.get_parts(shapely.union_all(shapely.buffer(ways, MEETING)))
    return any(all(network.intersects(zone) for zone in zones_of(layout)) for network in networks)


def tangles(layout):
    """The ids of each two trails that run side by side or cross twice. One that crosses itself is given twice."""
    paths = {trail["id"]: LineString(trail["path"]) for trail in layout["trails"]}
    found = [(name, name) for name, path in paths.items() if not path.is_simple]
    for one, other in combinations(paths, 2):
        run = max(
            paths[one].intersection(paths[other].buffer(BESIDE)).length,
            paths[other].intersection(paths[one].buffer(BESIDE)).length,
        )
        meetings = shapely.get_num_geometries(paths[one].intersection(paths[other]))
        if run > LONGEST_RUN_BESIDE or meetings > 1:
            found.append((one, other))
    return found


def knots(layout):
    """The places where trails cross one another, and two more such crossings are close by."""
    paths = [LineString(trail["path"]) for trail in layout["trails"]]
    crossings = []
    for one, other in combinations(paths, 2):
        crossings += [Point(at) for at in shapely.get_coordinates(one.intersection(other))]
    return [at.coords[0] for at in crossings if sum(at.distance(other) <= KNOT_RADIUS for other in crossings) >= 3]


def trails_to_nowhere(layout):
    """The ids of trails that end at a dead stop, come back to where they began, or creep along the table's edge."""
    pieces = {piece["id"]: piece for piece in layout["pieces"]}
    margin = table_of(layout).exterior.buffer(BESIDE)
    found = []
    for trail in layout["trails"]:
        path = LineString(trail["path"])
        end = Point(trail["path"][-1])
        source = pieces[trail["from"]]
        comes_back = not source["path"] and Polygon(source["outline"]).distance(end) < NEAR_SOURCE
        hugs_edge = path.intersection(margin).length > path.length / 2
        if comes_back or hugs_edge or _is_dead_stop(pieces.get(trail["to"]), end):
            found.append(trail["id"])
    return found


def _is_dead_stop(piece, end):
    if piece is None or any(Polygon(crossing["outline"]).distance(end) < 1 for crossing in piece["crossings"]):
        return False
    return piece["movement"] == "impassable" or (bool(piece["path"]) and piece["movement"] != "open")


def needless_bridges(layout):
    """The ids of impassable lines with a crossing that one can step round, or that leads to a scrap of ground.

    A ravine's tree and a road's bridge are left out, since the rules say where those stand.
    """
    found = []
    for piece in layout["pieces"]:
        if piece["movement"] != "impassable" or piece["kind"] == "ravine":
            continue
        own_crossings = [crossing for crossing in piece["crossings"] if not crossing["road"]]
        if any(_is_needless(layout, piece, crossing) for crossing in own_crossings):
            found.append(piece["id"])
    return found


def _is_needless(layout, piece, crossing):
    banks = _banks(piece, crossing)
    without = piece | {"crossings": [other for other in piece["crossings"] if other is not crossing]}
    barrier = impassable_ground({"pieces": [without]})
    regions = shapely.get_parts(table_of(layout).difference(barrier.buffer(MEETING)))
    for bank in banks:
        if min(regions, key=bank.distance).area < LEAST_REGION:
            return True
    [way_round] = Floor(room_for(layout, WALKER, barrier)).walks(banks[0], [banks[1]])
    return way_round - banks[0].distance(banks[1]) < SHORT_DETOUR


def _banks(piece, crossing):
    """A point on dry ground at each end of a crossing."""
    path = LineString(piece["path"])
    along = path.project(Point(crossing["at"]))
    before = path.interpolate(max(0, along - 0.5))
    after = path.interpolate(along + 0.5)
    scale = (piece["width"] / 2 + WALKER) / before.distance(after)
    dx = (before.y - after.y) * scale
    dy = (after.x - before.x) * scale
    x, y = crossing["at"]
    return Point(x + dx, y + dy), Point(x - dx, y - dy)
