"""What a board's files are called, and where its picture is served."""

import json
from hashlib import sha256

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import Points
from tabletopo.files import slug

_LONGEST_TITLE = 34
"""It leaves room in a slug for the fingerprint and the sort of file."""
_FINGERPRINT_DIGITS = 6


def board_name(field: Battlefield, seed: str | None) -> str:
    """As in `jungle-catachan-3fa9c1`. A board has one name by whichever route it comes, and another once edited."""
    title = slug(f"{field.rules.theme.id} {seed or ''}")[:_LONGEST_TITLE]
    return f"{title}-{_fingerprint(field)}"


def _fingerprint(field: Battlefield) -> str:
    marks: list[object] = [_mark("board", field.board.outline)]
    marks += [_mark("zone", zone.outline) for zone in field.zones]
    marks += [_mark(objective.id, (objective.at,)) for objective in field.objectives]
    marks += [_mark(f"trail {trail.width:g}", trail.path) for trail in field.trails]
    for piece in field.pieces:
        marks.append(_mark(f"{piece.id} {piece.kind} {piece.variant}", piece.outline))
        marks += [_mark(crossing.kind, (crossing.at,)) for crossing in piece.crossings]
        marks += [_mark(part.kind, part.path or part.outline or ()) for part in piece.parts]
    return sha256(json.dumps(marks).encode()).hexdigest()[:_FINGERPRINT_DIGITS]


def _mark(what: str, points: Points) -> object:
    """In hundredths of an inch, so that 72 and 72.0 are alike."""
    return what, [(round(100 * x), round(100 * y)) for x, y in points]


def png_link(layout_link: str, options: str) -> str:
    """The route of a layout's PNG. Foundry takes a picture only from a path that ends in the name of one."""
    path, _, parameters = layout_link.partition("?")
    query = f"{parameters}&{options}" if parameters else options
    return f"{path.removesuffix('/layout')}/map.png?{query}"
