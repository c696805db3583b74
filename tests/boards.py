"""Boards and positions for tests."""

import math

import shapely

from tabletopo.generator.placer import complete
from tabletopo.limits import DEFAULT_LIMITS
from tabletopo.packs.library import load_library
from tabletopo.procedures.setup.state import start
from tabletopo.procedures.setup.terms import BoardOptions, agree_terms

CATALOGUE = load_library().catalogue()
THEMES = list(CATALOGUE.book.themes)


def empty(theme, **options):
    return start(agree_terms(CATALOGUE.rules(theme), BoardOptions.model_validate(options), DEFAULT_LIMITS))


def finished(theme, seed, **options):
    return complete(empty(theme, **options), seed)


def box(left, top, right, bottom):
    return [[left, top], [right, top], [right, bottom], [left, bottom]]


def circle(x, y, across):
    turns = (step * math.tau / 32 for step in range(32))
    return [[round(x + across / 2 * math.cos(turn), 2), round(y + across / 2 * math.sin(turn), 2)] for turn in turns]


def area(kind, outline, **more):
    return {"kind": kind, "outline": outline, **more}


def strip(kind, path, width, **more):
    outline = shapely.LineString(path).buffer(width / 2, cap_style="flat", join_style="mitre").exterior.coords[:-1]
    return {"kind": kind, "path": path, "width": width, "outline": [list(corner) for corner in outline], **more}


def position(theme, *pieces, trails=(), width=72, depth=48):
    """A layout whose pieces are p1, p2 and so on."""
    return {
        "theme": theme,
        "board": {"width": width, "depth": depth},
        "zones": [{"outline": box(0, 0, width, depth / 4)}, {"outline": box(0, depth * 3 / 4, width, depth)}],
        "pieces": [{"id": f"p{number}", **piece} for number, piece in enumerate(pieces, start=1)],
        "trails": [{"id": f"t{number}", **trail} for number, trail in enumerate(trails, start=1)],
    }
