"""A second opinion on a layout's JSON, written from the rules alone. It shares no code with the referee."""

from collections import Counter
from itertools import combinations

import shapely
from shapely import LineString, Point, Polygon

TWO_EDGES = {"river", "stream", "torrent", "polluted-watercourse"}
WIDTHS = {"river": (3, 4), "torrent": (3, 4), "chasm": (2, 4), "stream": (1, 2), "rock-wall": (1, 2), "road": (3, 5)}
WIDTHS |= {"ravine": (1, 6), "ruined-road": (4, 4), "polluted-watercourse": (1, 2)}
SIZES = {"clearing": (12, 12), "mine-head": (2, 2), "warpstone": (2, 4), "obstacle": (2, 4), "waterfall": (0, 12)}
SIZES |= {"impassable": (4, 8), "difficult": (4, 8), "dangerous-terrain": (0, 12)}
CROSSED_BY_TRAILS = {"road", "hill", "cleared-ground"}


def table_of(layout):
    return shapely.box(0, 0, layout["board"]["width"], layout["board"]["depth"])


def edges_of(layout):
    east, south = layout["board"]["width"], layout["board"]["depth"]
    ends = {
        "north": (0, 0, east, 0),
        "east": (east, 0, east, south),
        "south": (0, south, east, south),
        "west": (0, 0, 0, south),
    }
    return {name: LineString([each[:2], each[2:]]) for name, each in ends.items()}


def unexcused(layout):
    """The breaches that no deviation names, by both its rule and its piece."""
    return set(breaches(layout)) - excuses(layout)


def excuses(layout):
    return {(deviation["rule"], deviation["piece"]) for deviation in layout["deviations"]}


def breaches(layout):
    """Each rule that is broken, with the id of the piece at fault, or None where it is the whole board.

    A rule that a deviation can excuse has that deviation's name. A trail's breach is its source's.
    """
    pieces = [piece for piece in layout["pieces"] if piece["kind"] != "cleared-ground"]
    for piece in pieces:
        if not table_of(layout).covers(Polygon(piece["outline"])):
            yield "off the board", piece["id"]
        for rule in _line(layout, piece) if piece["path"] else _area(layout, piece):
            yield rule, piece["id"]
    for one, other in combinations(pieces, 2):
        bridged = any(c["road"] in (one["id"], other["id"]) for c in one["crossings"] + other["crossings"])
        if not bridged and Polygon(one["outline"]).intersection(Polygon(other["outline"])).area > 0.06:
            yield "overlap", other["id"]
    if layout["theme"] == "jungle":
        yield from _jungle(layout)
    kinds = Counter(piece["kind"] for piece in pieces)
    if layout["theme"] == "deathburgh" and not (
        kinds["obstacle"] > kinds["impassable"] > kinds["difficult"] and 5 <= len(pieces) <= 10
    ):
        yield "no-room", None


def _area(layout, piece):
    least, most = SIZES.get(piece["kind"], (6, 12))
    if (
        not least - 0.03
        <= max(Point(a).distance(Point(b)) for a, b in combinations(piece["outline"], 2))
        <= most + 0.03
    ):
        yield "size"
    shape, parts = Polygon(piece["outline"]), Counter(part["kind"] for part in piece["parts"])
    if piece["kind"] == "impassable" and any(
        shape.intersection(Polygon(z["outline"])).area > 0.05 for z in layout["zones"]
    ):
        yield "in a zone"
    if piece["kind"].startswith("side-") and shape.distance(table_of(layout).exterior) > 0.05:
        yield "not against an edge"
    if sum(LineString(part["path"]).length for part in piece["parts"] if part["kind"] == "wall") > 12:
        yield "too much wall"
    if (piece["kind"] == "settlement" and not 2 <= parts["building"] <= 4) or (
        piece["kind"] == "plateau" and not parts["steep-side"]
    ):
        yield "parts"


def _line(layout, piece):
    kind, path, pit = piece["kind"], LineString(piece["path"]), layout["theme"] == "putrid-pit"
    own = [Point(each["at"]) for each in piece["crossings"] if not each["road"]]
    ends = [Point(piece["path"][at]) for at in (0, -1)]
    touched = [{name for name, edge in edges_of(layout).items() if edge.distance(end) < 0.06} for end in ends]
    long = path.length > max(layout["board"].values()) / 2 + 0.005 and not pit
    if not WIDTHS[kind][0] <= piece["width"] <= WIDTHS[kind][1]:
        yield "width"
    if kind not in ("rock-wall", "ruined-road") and not any(touched):
        yield "no end on an edge"
    if (
        kind in {*TWO_EDGES, "road"}
        and not piece["anchor"]
        and not (all(touched) and (pit or len(set.union(*touched)) > 1))
    ):
        yield "does not join two edges"
    if long and kind in ("river", "chasm", "rock-wall") and not piece["consent"]:
        yield "no consent"
    counts = {
        "river": [2] if long else [1],
        "torrent": [2] if long else [1],
        "chasm": [1] if long else [0, 1],
        "ravine": [1],
    }
    if len(own) not in counts.get(kind, [1] if (kind, layout["theme"]) == ("stream", "jungle") else [0, 1]):
        yield "crossings"
    if any(path.distance(at) > 0.05 for at in own) or any(a.distance(b) < 6 for a, b in combinations(own, 2)):
        yield "crossing site"
    if kind == "ravine" and not (12 <= path.length <= 24 and abs(path.project(own[0]) - path.length / 2) < 0.1):
        yield "ravine"


def _jungle(layout):
    pieces = {piece["id"]: piece for piece in layout["pieces"]}
    shapes = {name: Polygon(piece["outline"]) for name, piece in pieces.items()}
    bands = {trail["id"]: LineString(trail["path"]).buffer(1, cap_style="flat") for trail in layout["trails"]}
    for name, piece in pieces.items():
        dice = layout["rolls"][piece["rollIndex"]]["followUps"]
        owed = (
            dice[0]["total"]
            if piece["kind"] in ("clearing", "settlement")
            else 2 * (piece["kind"] in ("stream", "ravine"))
        )
        goals = [trail["to"] for trail in layout["trails"] if trail["from"] == name]
        if len(goals) < owed:
            yield "trail-waived", name
        if len(goals) > owed:
            yield "too many trails", name
        if len(set(goals)) < len(goals):
            yield "trail-destination", name
    for trail in layout["trails"]:
        path, goal = LineString(trail["path"]), (shapes | bands | edges_of(layout))[trail["to"]]
        if (
            shapes[trail["from"]].distance(Point(trail["path"][0])) > 0.06
            or goal.distance(Point(trail["path"][-1])) > 0.06
        ):
            yield "trail end", trail["from"]
        if not 11.95 <= path.difference(goal).difference(shapes[trail["from"]]).length <= 36.05:
            yield "trail-length", trail["from"]
        others = (
            name
            for name in pieces
            if pieces[name]["kind"] not in CROSSED_BY_TRAILS and name not in (trail["from"], trail["to"])
        )
        if any(path.distance(shapes[name]) < 0.99 and not pieces[name]["crossings"] for name in others):
            yield "trail clearance", trail["from"]
    cleared = shapely.union_all([*(shapes[name] for name in pieces if pieces[name]["kind"] != "hill"), *bands.values()])
    cover = 1 - cleared.intersection(table_of(layout)).area / table_of(layout).area
    if abs(cover - layout["jungleCover"]) > 0.002:
        yield "wrong jungleCover", None
    if not 0.499 <= cover <= 0.901:
        yield "jungle-cover", None


def walkable(layout):
    """Whether a model 2 wide can get from one zone to the other."""
    barriers = []
    for piece in layout["pieces"]:
        spans = shapely.union_all([Polygon(each["outline"]) for each in piece["crossings"]])
        barriers += [Polygon(piece["outline"]).difference(spans)] * (piece["movement"] == "impassable")
        barriers += [Polygon(part["outline"]) for part in piece["parts"] if part["movement"] == "impassable"]
    room = table_of(layout).buffer(-1).difference(shapely.union_all(barriers).buffer(1))
    return any(
        all(part.intersects(Polygon(zone["outline"])) for zone in layout["zones"]) for part in shapely.get_parts(room)
    )


def reaches_both_zones(layout):
    ways = [LineString(trail["path"]) for trail in layout["trails"]]
    ways += [Polygon(piece["outline"]) for piece in layout["pieces"] if piece["kind"] in ("road", "clearing")]
    return all(shapely.intersects(ways, Polygon(zone["outline"])).any() for zone in layout["zones"])
