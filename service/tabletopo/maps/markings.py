"""What a scenario marks on a board: deployment zones and objectives."""

import shapely

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import Board, Objective
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.measures import members
from tabletopo.maps.lettering import shortened
from tabletopo.maps.svg import BLACK, WHITE, clipped, path_data, shape, tag, text

ZONE_COLOURS = ("#2b6cb0", "#c53030")
BRIGHT_ZONE_COLOURS = ("#8fd0ff", "#ff9d8c")
"""For lines over paint."""
ZONE_DASH_PIXELS = 9
ZONE_GAP_PIXELS = 6
ZONE_OPACITY = 0.12
_TINT_OVER_PAINT = 0.04
_GLOW_PIXELS = (16, 10, 5)
_GLOW_OPACITY = 0.09
_OFF_THE_EDGE = 0.01
_ZONE_LINE_PIXELS = 2
_ZONE_HALO_PIXELS = 3.8

OBJECTIVE_COLOUR = "#f5c518"
USUAL_OBJECTIVE_INCHES = 2
"""How wide a marker is drawn where the scenario gives it no size."""
_SMALLEST_OBJECTIVE_UNITS = 13
"""In the page's units, so that its id can be read on a large board."""
# In multiples of a marker's width.
_RIM_WIDTH = 0.07
_HALO_WIDTH = 0.2
_ID_SIZE = 0.46
_ID_DROP = 0.16
_WIDEST_ID = 0.9


def zone_names(field: Battlefield) -> list[str]:
    return [f"{side.title()} deployment zone" for side in field.board.sides_of(field.zones)]


def zones(field: Battlefield, scale: float, *, over_paint: bool = False) -> str:
    """The deployment zones, tinted, and drawn in inches. `scale` is the pixels to an inch."""
    dashes = f"{ZONE_DASH_PIXELS / scale:.3f} {ZONE_GAP_PIXELS / scale:.3f}"
    colours = BRIGHT_ZONE_COLOURS if over_paint else ZONE_COLOURS
    halo = BLACK if over_paint else WHITE
    marks = []
    for zone, tint, colour in zip(field.zones, ZONE_COLOURS, colours, strict=False):
        marks.append(shape(zone.outline, fill=tint, fill_opacity=_TINT_OVER_PAINT if over_paint else ZONE_OPACITY))
        front_line = _front_line(field.board, zone.outline)
        if over_paint:
            marks.append(clipped(zone.outline, _glow(front_line, colour, scale)))
        front = tag("path", d=front_line, fill="none", stroke_dasharray=dashes)
        marks.append(tag("g", front, stroke=halo, stroke_width=_ZONE_HALO_PIXELS / scale, stroke_opacity=0.6))
        marks.append(tag("g", front, stroke=colour, stroke_width=_ZONE_LINE_PIXELS / scale))
    return tag("g", *marks, pointer_events="none", stroke_linecap="round")


def _glow(front_line: str, colour: str, scale: float) -> str:
    """It shows on which side of its line a zone lies, where a strong tint would muddy the paint."""
    bands = [tag("path", d=front_line, stroke_width=2 * pixels / scale) for pixels in _GLOW_PIXELS]
    return tag("g", *bands, fill="none", stroke=colour, stroke_opacity=_GLOW_OPACITY)


def _front_line(board: Board, outline: Points) -> str:
    """The path data of a zone's rim, where that is not the board's own edge."""
    inland = shapely.box(_OFF_THE_EDGE, _OFF_THE_EDGE, board.width - _OFF_THE_EDGE, board.depth - _OFF_THE_EDGE)
    stretches = shapely.clip_by_rect(shapely.linestrings(geometry.closed(outline)), *inland.bounds)
    return "".join(path_data(stretch.coords) for stretch in members(stretches))


def objective_inches(field: Battlefield) -> float:
    """The width of an objective's marker."""
    control_points = field.scenario.control_points if field.scenario else None
    return control_points.across if control_points else USUAL_OBJECTIVE_INCHES


def objective_width(field: Battlefield, scale: float) -> float:
    """In the page's units, of which `scale` make an inch."""
    return max(_SMALLEST_OBJECTIVE_UNITS, objective_inches(field) * scale)


def objectives(field: Battlefield, scale: float, fill: str = OBJECTIVE_COLOUR) -> str:
    """A disc for each, with its id. Unlike the zones, these are in the page's units."""
    width = objective_width(field, scale)
    return "".join(_marker(objective, scale, width, fill) for objective in field.objectives)


def _marker(objective: Objective, scale: float, width: float, fill: str) -> str:
    x = objective.at[0] * scale
    y = objective.at[1] * scale
    size = _ID_SIZE * width
    words = shortened(objective.id, _WIDEST_ID * width, size, bold=True)
    label = text(words, x, y + _ID_DROP * width, size, bold=True, text_anchor="middle", fill=BLACK)
    return disc(x, y, width, fill) + label


def disc(x: float, y: float, width: float, fill: str = OBJECTIVE_COLOUR) -> str:
    """A white halo sets it off from any ground."""
    halo = tag("circle", cx=x, cy=y, r=width / 2, fill="none", stroke=WHITE, stroke_width=_HALO_WIDTH * width)
    return halo + tag("circle", cx=x, cy=y, r=width / 2, fill=fill, stroke=BLACK, stroke_width=_RIM_WIDTH * width)
