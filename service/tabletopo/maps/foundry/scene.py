"""The scene itself: its picture, its light and its walls, in the shape that each version takes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.ground import Patch
from tabletopo.maps import walls
from tabletopo.maps.foundry.drawings import drawings
from tabletopo.maps.foundry.notes import notes
from tabletopo.maps.foundry.regions import regions
from tabletopo.maps.foundry.values import Document, in_pixels, plain_text
from tabletopo.maps.vtt import cells

FoundryVersion = Literal[12, 13, 14]

SMALLEST_GRID = 50
"""Pixels. Foundry refused less until version 12, and tokens still look coarse on less."""

# Foundry's numbers.
_UNRESTRICTED = 0
_LIMITED = 10
_BLOCKED = 20
_NO_DOOR = 0
_DOOR = 1
_DOOR_CLOSED = 0
_BOTH_DIRECTIONS = 0
_GRIDLESS = 0
_FIRST_LEVEL = "defaultLevel0000"
# A file names the earliest build that takes its shape. Foundry refuses a file from a later build than its own, and
# migrates one from an earlier build, which before 14.353 replaces the levels.
_EARLIEST_13 = "13.341"
_EARLIEST_14 = "14.353"


def scene(field: Battlefield, image: str, pixels_per_inch: int, version: FoundryVersion) -> Document:
    """`image` is where Foundry finds the board's plain PNG, which it stretches to the scene."""
    walls.refuse_a_tangle(field)
    grid = max(SMALLEST_GRID, pixels_per_inch)
    cells_across, cells_down = cells(field.board)
    layers = walls.layers_of(field)
    return {
        "name": plain_text(field.rules.theme.name.strip() or field.rules.theme.id),
        "width": cells_across * grid,
        "height": cells_down * grid,
        "padding": 0,
        "grid": {"type": _GRIDLESS, "size": grid, "distance": 1, "units": "in"},
        "environment": {"darknessLevel": 0, "globalLight": {"enabled": True, "bright": True}},
        **_fields_of_version(version, image),
        "walls": _all_walls(field, layers, grid),
        "drawings": drawings(field, grid),
        # Version 12 has no cost of movement, and refuses a behaviour that it does not know.
        "regions": regions(field, layers, grid, with_behaviours=version != 12),
        "notes": notes(field, layers, grid),
    }


def _fields_of_version(version: FoundryVersion, image: str) -> Document:
    match version:
        case 12:
            # With no `_stats`, any version takes this for an old file. 10 and 11 keep their light in `globalLight`.
            return {"background": {"src": image}, "globalLight": True}
        case 13:
            return {"background": {"src": image}, "_stats": {"coreVersion": _EARLIEST_13}}
        case 14:
            ground = {
                "_id": _FIRST_LEVEL,
                "name": "Battlefield",
                "elevation": {"bottom": 0, "top": None},
                "background": {"src": image},
            }
            return {"levels": [ground], "initialLevel": _FIRST_LEVEL, "_stats": {"coreVersion": _EARLIEST_14}}


def _all_walls(field: Battlefield, layers: Sequence[Patch], grid: int) -> list[Document]:
    impassable = walls.ground_underfoot(layers, walls.blocks_movement)
    opaque = walls.ground_with(layers, walls.blocks_sight)
    screening = walls.ground_with(layers, walls.limits_sight)
    return [
        *_walls(walls.rims(impassable, field), grid, move=_BLOCKED),
        *_walls(walls.rims(opaque, field), grid, sight=_BLOCKED),
        *_walls(walls.rims(screening, field), grid, sight=_LIMITED),
        *_walls(walls.ruin_rims(field), grid, sight=_LIMITED),
        *_walls(walls.doors(field), grid, move=_BLOCKED, sight=_BLOCKED, door=_DOOR),
    ]


def _walls(
    outlines: Iterable[Points],
    grid: int,
    *,
    move: int = _UNRESTRICTED,
    sight: int = _UNRESTRICTED,
    door: int = _NO_DOOR,
) -> Iterator[Document]:
    """A wall for each side that is at least a pixel long."""
    for outline in outlines:
        for start, end in pairwise(in_pixels(outline, grid)):
            if start != end:
                yield {
                    "c": [*start, *end],
                    "move": move,
                    "sight": sight,
                    "light": sight,
                    "sound": _UNRESTRICTED,
                    "door": door,
                    "ds": _DOOR_CLOSED,
                    "dir": _BOTH_DIRECTIONS,
                }
