"""Universal VTT files and Foundry scenes. One grid cell is one inch."""

import math
from base64 import b64encode
from itertools import pairwise
from typing import Any

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.field import Battlefield
from tabletopo.formats.maps.walls import doors, rims

NONE, LIMITED, BLOCKS = 0, 10, 20


def cells(field: Battlefield) -> tuple[int, int]:
    return math.ceil(field.board.width), math.ceil(field.board.depth)


def _xy(point: g.XY) -> dict[str, float]:
    return {"x": point[0], "y": point[1]}


def universal_vtt(field: Battlefield, image: bytes, pixels_per_inch: int) -> dict[str, Any]:
    """Importers make every wall stop tokens too, so only what blocks sight outright is a wall."""
    return {
        "format": 0.3,
        "resolution": {"map_origin": _xy((0, 0)), "map_size": _xy(cells(field)), "pixels_per_grid": pixels_per_inch},
        "line_of_sight": [[_xy(point) for point in rim] for rim in rims(field, lambda each: each.sight == "blocked")],
        "objects_line_of_sight": [],
        "portals": [
            {
                "position": _xy(g.snap(g.middle((start, end)))),
                "bounds": [_xy(start), _xy(end)],
                "rotation": round(math.atan2(end[1] - start[1], end[0] - start[0]), 6),
                "closed": True,
                "freestanding": False,
            }
            for start, end in doors(field)
        ],
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": [],
        "image": b64encode(image).decode(),
    }


def foundry_scene(field: Battlefield, name: str, image: str, pixels_per_inch: int) -> dict[str, Any]:
    """`image` is where Foundry finds the board's plain PNG."""

    def walls(outlines: list[g.Points], *, move: int = NONE, sight: int = NONE, door: int = 0) -> list[dict[str, Any]]:
        legs = (leg for outline in outlines for leg in pairwise(outline))
        ends = ([round(value * pixels_per_inch) for point in leg for value in point] for leg in legs)
        senses = {"move": move, "sight": sight, "light": sight, "sound": NONE, "door": door, "ds": 0, "dir": 0}
        return [{"c": each, **senses} for each in ends if each[:2] != each[2:]]

    width, depth = cells(field)
    return {
        "name": name,
        "width": width * pixels_per_inch,
        "height": depth * pixels_per_inch,
        "padding": 0,
        "grid": {"type": 0, "size": pixels_per_inch, "distance": 1, "units": "in"},
        "background": {"src": image},
        "walls": [
            *walls([*rims(field, lambda each: each.movement == "impassable")], move=BLOCKS),
            *walls([*rims(field, lambda each: each.sight == "blocked")], sight=BLOCKS),
            *walls(
                [*rims(field, lambda each: each.sight != "blocked" and (each.sight == "screened" or each.raised))],
                sight=LIMITED,
            ),
            *walls(doors(field), move=BLOCKS, sight=BLOCKS, door=1),
        ],
    }
