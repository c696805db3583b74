"""Every brush that a pack may name."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from tabletopo.maps.painting.brushes import buildings, heights, soils, waters
from tabletopo.maps.painting.patch import Patch
from tabletopo.packs.looks import BrushName


class Brush(NamedTuple):
    paint: Callable[[Patch], str]
    shadow: float = 0
    """The inches of shadow that it casts."""
    rim: Literal["inked", "dashed", "faint"] = "inked"
    """A step or a shore is inked, level ground is marked off with dashes, and the side of a height is faint."""
    overruns: bool = True
    """Whether it paints past its outline, and must be clipped. A clip round a long river is slow."""


LONGEST_SHADOW = 0.6

BRUSHES: dict[BrushName, Brush] = {
    "earth": Brush(soils.earth, rim="dashed"),
    "grass": Brush(soils.grass, rim="dashed"),
    "sand": Brush(soils.sand, rim="dashed"),
    "track": Brush(soils.track),
    "crops": Brush(soils.crops, shadow=0.12),
    "mist": Brush(soils.mist, rim="dashed"),
    # These two differ from the above only as a theme's ground.
    "cavern": Brush(soils.earth, rim="dashed"),
    "canopy": Brush(soils.earth, rim="dashed"),
    "water": Brush(waters.water, overruns=False),
    "falls": Brush(waters.falls),
    "shallows": Brush(waters.shallows, rim="dashed"),
    "hill": Brush(heights.hill, shadow=0.4),
    "crag": Brush(heights.crag, shadow=LONGEST_SHADOW),
    "mesa": Brush(heights.mesa, shadow=LONGEST_SHADOW),
    "ridge": Brush(heights.ridge, shadow=LONGEST_SHADOW),
    "cliff": Brush(heights.cliff, rim="faint"),
    "slope": Brush(heights.slope, rim="faint"),
    "chasm": Brush(heights.chasm),
    "shaft": Brush(heights.shaft, shadow=0.15),
    "paving": Brush(buildings.paving, shadow=0.14),
    "masonry": Brush(buildings.masonry, shadow=0.45),
    "column": Brush(buildings.column, shadow=LONGEST_SHADOW),
    "boards": Brush(buildings.boards, shadow=0.14),
    "bridge": Brush(buildings.bridge, shadow=0.45),
    "log": Brush(buildings.log, rim="dashed"),
    "tiles": Brush(buildings.tiles, shadow=LONGEST_SHADOW),
    "thatch": Brush(buildings.thatch, shadow=LONGEST_SHADOW),
}
