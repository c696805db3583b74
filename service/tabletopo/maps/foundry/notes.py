"""A pin on each piece, which shows its rule in the legend's words."""

import textwrap
from collections.abc import Iterator, Sequence

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.ground import Patch
from tabletopo.battlefield.legend import LegendEntry, legend_of
from tabletopo.battlefield.measures import Shape
from tabletopo.battlefield.pieces import Piece
from tabletopo.maps import walls
from tabletopo.maps.foundry.values import Document, in_pixels, plain_text
from tabletopo.maps.legend import legend_words
from tabletopo.packs.traits import Traits

# Foundry's numbers.
_SMALLEST_ICON = 32
_LARGEST_FONT = 128

_ICON_INCHES = 0.8
_ROOM_FOR_A_PIN = _ICON_INCHES**2
_LETTERING_INCHES = 0.5
_CHARACTERS_IN_A_LINE = 60
"""Foundry does not break a note's lines itself."""
_LONGEST_RULE = 1200
_MOST_RULES_IN_A_NOTE = 6
_MOST_COVERS_AVOIDED = 6
"""A pin keeps off what lies on its piece. In a heap, heeding all of that would be slow and gain nothing."""


def notes(field: Battlefield, layers: Sequence[Patch], grid: int) -> list[Document]:
    found = []
    for words, ground in _words_and_ground(field, layers):
        areas = walls.areas_on_board(ground, field)
        if areas:
            spot = max(areas, key=lambda area: area.area).representative_point()
            found.append(_note(words, spot.x, spot.y, grid))
    return found


def _words_and_ground(field: Battlefield, layers: Sequence[Patch]) -> Iterator[tuple[str, Shape]]:
    """For each piece, with its crossings and parts; then for the theme's own ground, and for one of its trails."""
    rules = {(entry.kind, entry.variant): _rule(field, entry) for entry in legend_of(field)}
    in_view = {
        patch.owner: walls.uncovered(patch, covers[-_MOST_COVERS_AVOIDED:])
        for patch, covers in walls.with_covers(layers, _is_a_piece)
    }
    for piece in field.pieces:
        kinds = dict.fromkeys([*(crossing.kind for crossing in piece.crossings), *(part.kind for part in piece.parts)])
        lines = [rules[piece.kind, piece.variant], *(rules[field.rules[kind].kind, None] for kind in kinds)]
        ground = in_view[piece.id] if in_view[piece.id].area > _ROOM_FOR_A_PIN else piece.shape
        yield f"{piece.id} " + "\n".join(lines[:_MOST_RULES_IN_A_NOTE]), ground
    theme = field.rules.theme
    for declared in (theme.ground, theme.trails):
        if declared:
            feature = field.rules[declared.feature]
            shapes = [patch.shape for patch in layers if patch.traits is feature]
            if shapes:
                yield rules[feature.kind, None], shapes[0]


def _is_a_piece(traits: Traits) -> bool:
    return isinstance(traits, Piece)


def _rule(field: Battlefield, entry: LegendEntry) -> str:
    words = f"{entry.name}: {legend_words(field, entry)}"
    if len(words) > _LONGEST_RULE:
        words = words[:_LONGEST_RULE] + "\N{HORIZONTAL ELLIPSIS}"
    return textwrap.fill(words, _CHARACTERS_IN_A_LINE, break_on_hyphens=False)


def _note(words: str, x_inches: float, y_inches: float, grid: int) -> Document:
    ((x, y),) = in_pixels([(x_inches, y_inches)], grid)
    return {
        "x": x,
        "y": y,
        "text": plain_text(words),
        "iconSize": max(_SMALLEST_ICON, round(_ICON_INCHES * grid)),
        "fontSize": min(_LARGEST_FONT, round(_LETTERING_INCHES * grid)),
        "global": True,
    }
