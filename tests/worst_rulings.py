"""The costliest requests that the limits allow for rulings, river sessions and packs, as JSON bodies."""

import json
import math
from itertools import product

import yaml

POINTS = 500
OUTLINES = 100
BOARD = {"width": 240, "depth": 240}


def rim(x, y, radii):
    """An outline whose corners go once round a centre, at each of the radii in turn."""
    corners = []
    for number in range(POINTS):
        angle = math.tau * number / POINTS
        radius = radii[number % len(radii)]
        corners.append([round(x + radius * math.cos(angle), 2), round(y + radius * math.sin(angle), 2)])
    return corners


def stars():
    """Outlines with long spikes, which all overlap near the middle of the board."""
    return [rim(115 + column, 115 + row, [110, 5]) for column, row in product(range(10), range(10))]


def cogs():
    """Outlines with short teeth, which fill the board and stand apart."""
    return [rim(12 + 24 * column, 12 + 24 * row, [11.5, 9]) for column, row in product(range(10), range(10))]


def layout(outlines, theme="fungal-forest", kind="scree"):
    pieces = [{"id": f"p{number}", "kind": kind, "outline": outline} for number, outline in enumerate(outlines)]
    return {"theme": theme, "board": BOARD, "pieces": pieces}


def move(board):
    """For `/v1/rulings/move`: 500 points, all within a model's reach. A jungle of `stars` costs the most."""
    path = [[1 + 0.47 * number, 107 + 1.9 * (number % 2)] for number in range(POINTS)]
    return {"layout": board, "model": {"movement": 1000}, "path": path}


def sight(board):
    """For `/v1/rulings/sight`: from corner to corner."""
    return {"layout": board, "from": [0, 1], "to": [240, 238]}


def areas(jungle):
    """The operation, what is large about the request, and its fields, for a base or an area in the largest jungle."""
    base = {"footprint": {"diameter": 1}}
    regiment = {"footprint": {"width": 2, "depth": 1, "facing": 20}}
    crowd = [{"id": "other", "at": [100.5 + 3 * (number % 15), 110 + 3 * (number // 15)]} for number in range(100)]
    middle = {"layout": jungle, "from": [120.1, 120.3]}
    corner = {"layout": jungle, "from": [1, 1]}
    diagonal = [[2 + 0.47 * number, 2 + 0.47 * number + number % 2] for number in range(POINTS)]
    slow = {"costs": {"unspecified": 2}}
    yield "move", "of a regiment", {"layout": jungle, "model": {"movement": 1000, **regiment}, "path": diagonal}
    yield "sight", "between bases", corner | {"to": [238, 238], "model": base, "target": base}
    yield "reach", "of 80 in", middle | slow | {"model": {"movement": 80, **base}}
    yield "reach", "among 100 models", middle | slow | {"model": {"movement": 20}, "models": crowd}
    yield "view", "over 100 models", middle | {"model": {"height": 9, **base}, "models": crowd}
    yield (
        "route",
        "over most of the board",
        middle | slow | {"from": [30, 30], "to": [200, 200], "model": {"movement": 6, **base}},
    )


def covered_river():
    """A wavy river of the greatest length. Terrain covers both banks, but for the last few inches."""
    path = [[2 * number, 24 + 0.05 * (number % 2)] for number in range(POINTS)]
    terrain = [rim(-1 + 9.9 * number, 24, [7.5, 7.2]) for number in range(OUTLINES)]
    return {"path": path, "terrain": terrain}


def river_session():
    """For `/v1/sessions`. With hand dice, a 1 is stuck and a 2 lands on either bank."""
    lands = {"type": "lands", "bank": "either", "amount": 6, "stance": "pinned"}
    entries = [
        {"roll": 1, "name": "Stuck", "effects": [{"type": "stuck"}]},
        {"roll": 2, "name": "Swims", "effects": [lands]},
    ]
    pack = {"id": "own", "name": "Own", "tables": [{"id": "river", "name": "River", "dice": "d2", "entries": entries}]}
    options = {"river": covered_river(), "pack": pack, "table": "river", "seats": 1, "handDice": True}
    return {"procedure": "toxic-river", "options": options}


def enemies():
    return [{"along": 9 * number, "bank": "left", "base": 3} for number in range(100)]


def fall(first=0, *, stuck=False):
    """An action: 40 fighters fall in at the upstream end, each on a smaller base than the one before."""
    numbers = range(first, first + 40)
    fighters = [{"name": f"F{number}", "along": 1, "base": round(2.1 - number / 100, 2)} for number in numbers]
    return {"type": "fall", "fighters": fighters, "enemies": enemies(), "dice": [1 if stuck else 2] * 40}


def crowded_battle():
    """The actions after which 200 fighters wait to land, the first of them lands, and the session finishes."""
    falls = [fall(first, stuck=True) for first in range(0, 200, 40)]
    return [*falls, {"type": "end-turn", "dice": [2] * 200}, {"type": "land", "fighter": "F0"}, {"type": "finish"}]


def long_tables(count=5):
    """A pack of tables that have the most entries, each as short as can be."""
    entries = [{"roll": roll, "name": "x"} for roll in range(1, 10_001)]
    tables = [{"id": f"t{number}", "name": "T", "dice": "d10000", "entries": entries} for number in range(count)]
    return {"id": "own", "name": "Own", "tables": tables}


def many_variants():
    """A pack of one long table, and as many variants of it as the limit on odds allows."""
    pack = long_tables(1)
    entries = [{"roll": 1, "name": "y"}]
    pack["tables"] += [{"id": f"v{number}", "name": "V", "variantOf": "t0", "entries": entries} for number in range(30)]
    return pack


def pack_as_json(pack):
    """For `/v1/packs/check`."""
    return {"pack": json.dumps(pack, separators=(",", ":"))}


def pack_as_yaml(pack):
    """For `/v1/packs/check`. It has no aliases."""
    unshared = json.loads(json.dumps(pack))
    return {"pack": yaml.dump(unshared, Dumper=yaml.CSafeDumper, default_flow_style=None)}
