"""Universal VTT files. One grid cell is one inch."""

import math
from base64 import b64encode
from typing import Any

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import Board
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.measures import Shape, union
from tabletopo.maps import walls


def cells(board: Board) -> tuple[int, int]:
    """How many grid cells cover the board, across and down."""
    return math.ceil(board.width), math.ceil(board.depth)


def walled_ground(field: Battlefield, *, impassable: bool, woods: bool) -> Shape:
    """Importers make every wall stop both sight and tokens, so only what blocks sight is walled unasked."""
    walls.refuse_a_tangle(field, None if impassable or woods else walls.blocks_sight)
    layers = walls.layers_of(field)
    grounds = [walls.ground_with(layers, walls.blocks_sight)]
    if impassable:
        grounds.append(walls.ground_underfoot(layers, walls.blocks_movement))
    if woods:
        grounds.append(walls.ground_underfoot(layers, walls.is_wood))
    return union(grounds)


def universal_vtt(field: Battlefield, walled: Shape, image: bytes, pixels_per_inch: int) -> dict[str, Any]:
    return {
        "format": 0.3,
        "resolution": {
            "map_origin": _xy((0, 0)),
            "map_size": _xy(cells(field.board)),
            "pixels_per_grid": pixels_per_inch,
        },
        "line_of_sight": [[_xy(point) for point in rim] for rim in walls.rims(walled, field)],
        "objects_line_of_sight": [],
        "portals": [_portal(start, end) for start, end in walls.doors(field)],
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": [],
        "image": b64encode(image).decode(),
    }


def _xy(point: XY) -> dict[str, float]:
    return {"x": point[0], "y": point[1]}


def _portal(start: XY, end: XY) -> dict[str, Any]:
    radians = math.atan2(end[1] - start[1], end[0] - start[0])
    return {
        "position": _xy(geometry.snap(geometry.middle((start, end)))),
        "bounds": [_xy(start), _xy(end)],
        "rotation": round(radians, 6),
        "closed": True,
        "freestanding": False,
    }
