"""The costliest layouts that the service accepts, as JSON, and the costliest requests for a layout.

Each fits in a request body, and keeps to the limits on pieces, trails and points.
"""

import math
import random

from tests.boards import area, box, circle, position

EDGE = 240
PIECES = 200
TRAILS = 600
POINTS = 500
PARTS = 60
CROSSINGS = 120


def board(theme, pieces, trails=()):
    return position(theme, *pieces, trails=trails, width=EDGE, depth=EDGE)


def star(x, y, across=11.5, points=POINTS, turn=0.0):
    """An outline whose corners lie by turns on its rim and near its middle."""
    corners = []
    for number in range(points):
        radius = across / 2 if number % 2 else across / 8
        angle = turn + number * math.tau / points
        corners.append([round(x + radius * math.cos(angle), 2), round(y + radius * math.sin(angle), 2)])
    return corners


def disc(x, y, across=11.5, points=POINTS):
    angles = [number * math.tau / points for number in range(points)]
    return [[round(x + across / 2 * math.cos(a), 2), round(y + across / 2 * math.sin(a), 2)] for a in angles]


def heap(count, spread=3):
    """Centres so close together that every piece overlaps every other."""
    luck = random.Random(1)
    return [(120 + luck.uniform(-spread, spread), 120 + luck.uniform(-spread, spread)) for _ in range(count)]


def rows(count):
    """Centres that keep pieces 12 in across apart, and leave no straight lane between them."""
    return [(8 + 15.5 * (number % 15) + 7 * (number // 15 % 2), 10 + 16 * (number // 15)) for number in range(count)]


def wave(level, points=POINTS, height=0.5, southward=False):
    """A path from edge to edge that bends gently at every point."""
    path = []
    for number in range(points):
        along = round(EDGE * number / (points - 1), 2)
        across = round(level + height * math.sin(along / 3), 2)
        path.append([across, along] if southward else [along, across])
    return path


def line_piece(kind, path, width, **more):
    """A line with an outline of two corners for each point of its path."""
    southward = abs(path[-1][1] - path[0][1]) > abs(path[-1][0] - path[0][0])
    dx, dy = (width / 2, 0) if southward else (0, width / 2)
    outline = [[round(x - dx, 2), round(y - dy, 2)] for x, y in path]
    outline += [[round(x + dx, 2), round(y + dy, 2)] for x, y in reversed(path)]
    return {"kind": kind, "path": path, "width": width, "outline": outline, **more}


def stars(theme, kind, centres):
    return board(theme, [area(kind, star(x, y, turn=number)) for number, (x, y) in enumerate(centres)])


def forded_rivers(count=36):
    """Rivers side by side, each with as many fords as a piece may list."""
    pieces = []
    for number in range(count):
        path = wave(5 + 6 * number)
        fords = [{"kind": "ford", "at": at} for at in path[10::4][:CROSSINGS]]
        pieces.append(line_piece("river", path, 3, consent=True, crossings=fords))
    return board("fungal-forest", pieces)


def bridged_streams(count=20):
    """A grid of roads and streams, with a bridge wherever two meet."""
    levels = [10 + 11 * number for number in range(count)]
    pieces = [line_piece("road", wave(level, southward=True), 3) for level in levels]
    for level in levels:
        bridges = [{"kind": "bridge", "at": [x, level], "road": f"p{road}"} for road, x in enumerate(levels, start=1)]
        pieces.append(line_piece("stream", wave(level), 2, crossings=bridges))
    return board("jungle", pieces)


def crowded_settlements():
    """Settlements with as many parts as a piece may list."""
    pieces = []
    for x, y in rows(PIECES):
        corners = [(round(x - 4 + number % 8, 1), round(y - 4 + number // 8, 1)) for number in range(PARTS)]
        huts = [area("building", box(left, top, round(left + 0.5, 1), round(top + 0.5, 1))) for left, top in corners]
        pieces.append(area("settlement", box(x - 4, y - 4, x + 4, y + 4), parts=huts))
    return board("jungle", pieces)


def heaped_buildings():
    """Settlements whose buildings are stars on top of one another."""
    huts = [area("building", star(x, y, across=8, turn=x)) for x, y in heap(PARTS, spread=0.5)]
    return board("jungle", [area("settlement", box(115, 115, 125, 125), parts=huts)] * 3)


def winding_walls():
    """Ruins with many walls of many points."""
    pieces = []
    for x, y in rows(3):
        paths = [disc(x, y, across=11.4 - number / 100)[:-20] for number in range(PARTS)]
        pieces.append(area("ruin", disc(x, y), parts=[{"kind": "ruined-wall", "path": path} for path in paths]))
    return board("fungal-forest", pieces)


def many_trails():
    """Clearings with three trails each, which pass over their neighbours."""
    centres = rows(PIECES)
    trails = []
    for number in range(TRAILS):
        x, y = centres[number % PIECES]
        angle = number * 2.4
        reaches = [6 + step * 0.3 for step in range(100)]
        path = [
            [round(x + r * math.cos(angle + r / 50), 2), round(y + r * math.sin(angle + r / 50), 2)] for r in reaches
        ]
        trails.append({"from": f"p{number % PIECES + 1}", "to": "north", "path": path})
    return board("jungle", [area("clearing", circle(x, y, 12)) for x, y in centres], trails)


def scribbled_trails(count=200):
    """Trails that cross themselves and one another at every leg."""
    luck = random.Random(1)
    trails = []
    for number in range(count):
        path = [[round(luck.uniform(0, EDGE), 1), round(luck.uniform(0, EDGE), 1)] for _ in range(POINTS)]
        trails.append({"from": "p1", "to": f"t{number}" if number else "north", "path": path})
    return board("jungle", [area("clearing", circle(120, 120, 12))], trails)


WORST_LAYOUTS = {
    "40 heaped stars": lambda: stars("jungle", "clearing", heap(40)),
    "200 heaped stars": lambda: stars("jungle", "clearing", heap(PIECES)),
    "200 heaped impassable stars": lambda: stars("living-cavern", "lake", heap(PIECES)),
    "200 impassable stars apart": lambda: stars("living-cavern", "lake", rows(PIECES)),
    "200 star woods apart": lambda: stars("fungal-forest", "toadstools", rows(PIECES)),
    "200 round lakes apart": lambda: board("living-cavern", [area("lake", disc(x, y)) for x, y in rows(PIECES)]),
    "200 heaped round clearings": lambda: board("jungle", [area("clearing", disc(x, y)) for x, y in heap(PIECES)]),
    "forded rivers": forded_rivers,
    "bridged streams": bridged_streams,
    "crowded settlements": crowded_settlements,
    "heaped buildings": heaped_buildings,
    "winding walls": winding_walls,
    "600 trails": many_trails,
    "scribbled trails": scribbled_trails,
}
"""Builders of layouts for `checkLayout`, by name."""

LARGEST = {"width": EDGE, "depth": EDGE, "rolls": 100, "seed": "largest"}
WORST_LAYOUT_REQUESTS = {
    "largest jungle": LARGEST | {"theme": "jungle"},
    "largest balanced jungle": LARGEST | {"theme": "jungle", "balance": True},
    "largest cavern": LARGEST | {"theme": "underway"},
    "largest balanced cavern": LARGEST | {"theme": "underway", "balance": True},
    "most crowded jungle": LARGEST | {"theme": "jungle", "width": 72, "depth": 48},
}
"""The fields of requests for `layout`, by name."""
