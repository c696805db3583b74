"""Boards and positions for tests."""

import math

import shapely

from tabletopo.battlefield.referee.whole import board_faults
from tabletopo.games.registry import KNOWN_EFFECTS
from tabletopo.generator.placers import placer_for
from tabletopo.limits import DEFAULT_LIMITS
from tabletopo.packs.library import load_library
from tabletopo.setup.agreeing import agree_terms
from tabletopo.setup.state import start
from tabletopo.setup.terms import BoardOptions

LIBRARY = load_library(KNOWN_EFFECTS)
CATALOGUE = LIBRARY.catalogue()
THEMES = list(CATALOGUE.book.themes)


def empty(theme, **options):
    return start(agree_terms(CATALOGUE.rules(theme), BoardOptions.model_validate(options), DEFAULT_LIMITS))


def finished(theme, seed, **options):
    return placer_for(1).complete(empty(theme, **options), seed)


def unexcused_faults(state):
    """The referee's faults on a finished board, less each that a deviation names by both its rule and its piece."""
    excuses = {(deviation.rule, deviation.piece) for deviation in state.layout().deviations}
    return [fault for fault in board_faults(state.field) if excuse_for(state.field, fault) not in excuses]


def excuse_for(field, fault):
    """The rule and the piece of the deviation that would own up to a fault."""
    if fault.rule in ("trail-length", "trail-destination"):
        return fault.rule, field.trail(fault.where).source
    if fault.rule == "trail-count" and fault.measured < fault.limit:
        return "trail-waived", fault.where
    if fault.rule in ("piece-count", "quota") and fault.measured < fault.limit:
        return "no-room", None
    return fault.rule, fault.where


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


def points(*places):
    """Objectives o1, o2 and so on."""
    return [{"id": f"o{number}", "at": list(at)} for number, at in enumerate(places, start=1)]


def deathburgh(*pieces, **fields):
    """A board at pack version 2, with the theme's own zones."""
    layout = position("deathburgh", *pieces, width=36, depth=36)
    del layout["zones"]
    return layout | {"packVersion": 2} | fields


def shape_of(regions):
    """The `area` of a ruling, as one shape."""
    return shapely.MultiPolygon([shapely.Polygon(region["outline"], region["holes"]) for region in regions])
