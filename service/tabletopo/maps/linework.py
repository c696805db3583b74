"""Textures that follow a piece's shape: contours, currents, boards, cliffs and roofs. Lengths are in inches."""

import math

import shapely

from tabletopo.battlefield import geometry
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.measures import Shape, line, members, polygon
from tabletopo.dice.stream import Stream
from tabletopo.maps.svg import WHITE, path_data, shape, stroke, tag

_CORNER_ROUNDING = 0.3
"""The radius of an inset outline's corners, as a share of the inset."""
_INSET_TOLERANCE = 0.02
_CONTOUR_RINGS = 3
_CONTOUR_STEPS_ACROSS = 9
"""The step from one ring to the next goes so many times into the side of a square of the same area."""
_CHASM_WALL_WIDTH = 0.55
_SHALLOWS_WIDTH = 0.45

_WIDE_RIVER_HALF_WIDTH = 1.2
# Where the lines of a current run, as shares of the way from the middle to a bank.
_WIDE_RIVER_LANES = (-0.5, 0.05, 0.55)
_NARROW_RIVER_LANES = (-0.3, 0.3)
_LANE_DASHES = ("1.1 2.3 .3 1.4", "1.5 2 .3 1.4", "1.9 1.7 .3 1.4")
"""Each lane has its own, so that they never fall into step."""
_LANE_STAGGER = 2

_MOST_PARALLEL_LINES = 120
_HATCH_DIRECTION = geometry.direction(1 / 8)
_HATCH_SPACING = 0.45
_BOARD_WIDTH = 0.5
_FLAGSTONE_SIDE = 1.3

_MOST_CLIFF_TICKS = 400
_CLIFF_TICK_SPACING = 0.45
_CLIFF_TICK_LENGTHS = (0.3, 0.7)
_HIP_LENGTH = 0.42
"""How far a ridge stops short of each end of a roof, as a share of the roof's width."""


def contours(area: Shape, fill: str, ink: str) -> str:
    rings = []
    for ring in range(1, _CONTOUR_RINGS + 1):
        outline = _inset(area, ring * math.sqrt(area.area) / _CONTOUR_STEPS_ACROSS)
        if outline:
            rings.append(tag("path", d=outline, fill_opacity=0.3, stroke_width=0.07, fill=fill, stroke=ink))
    return "".join(rings)


def depths(area: Shape, colour: str) -> str:
    return tag("path", d=_inset(area, _CHASM_WALL_WIDTH), fill=colour)


def deep_water(area: Shape, colour: str) -> str:
    """A shade over all but the shallows."""
    return tag("path", d=_inset(area, _SHALLOWS_WIDTH), fill=colour, opacity=0.22)


def current(area: Shape, path: Points, colour: str) -> str:
    """Dashed lines along a river."""
    half_width = area.area / max(1.0, geometry.length(path)) / 2
    lanes = _WIDE_RIVER_LANES if half_width > _WIDE_RIVER_HALF_WIDTH else _NARROW_RIVER_LANES
    marks = []
    for index, lane in enumerate(lanes):
        lane_path = geometry.offset(path, [lane * half_width] * len(path))
        dashes = _LANE_DASHES[index]
        stagger = _LANE_STAGGER * index
        for stretch in members(line(tuple(lane_path)).intersection(area)):
            marks.append(
                stroke(
                    stretch.coords, colour, width=0.08, stroke_dasharray=dashes, stroke_dashoffset=stagger, opacity=0.8
                )
            )
    return "".join(marks)


def hatching(area: Shape, colour: str) -> str:
    return _parallel_lines(area, _HATCH_DIRECTION, _HATCH_SPACING, colour, line_width=0.09)


def boards(area: Shape, direction: XY, colour: str) -> str:
    return _parallel_lines(area, direction, _BOARD_WIDTH, colour, line_width=0.05)


def paving(area: Shape, direction: XY, colour: str) -> str:
    along = _parallel_lines(area, direction, _FLAGSTONE_SIDE, colour, line_width=0.035)
    across = _parallel_lines(area, geometry.left_of(direction), _FLAGSTONE_SIDE, colour, line_width=0.035)
    return along + across


def cliff_edge(outline: Points, colour: str, stream: Stream) -> str:
    """Short strokes in from a rim, as a map shows a cliff."""
    area = polygon(outline)
    rim = geometry.closed(geometry.clockwise(outline))
    rim_length = geometry.stations(rim)[-1]
    count = min(_MOST_CLIFF_TICKS, int(rim_length / _CLIFF_TICK_SPACING))
    distances = [rim_length * index / count for index in range(count)]
    ticks = []
    for start, direction in geometry.walk(rim, distances):
        outwards = geometry.left_of(direction)
        end = geometry.step(start, outwards, -stream.between(*_CLIFF_TICK_LENGTHS))
        if shapely.contains_xy(area, *end):
            ticks.append(path_data((start, end)))
    return tag("path", d="".join(ticks), fill="none", stroke=colour, stroke_width=0.09)


def hipped_roof(corners: Points, ink: str) -> str:
    """A ridge along the longer sides of four, with the front slope lit and the back in shade."""
    if geometry.distance(corners[0], corners[1]) < geometry.distance(corners[1], corners[2]):
        corners = (*corners[1:], corners[0])
    front_left, front_right, back_right, back_left = corners
    left_end = geometry.middle((front_left, back_left))
    right_end = geometry.middle((front_right, back_right))
    rightwards = geometry.heading(left_end, right_end)
    hip = _HIP_LENGTH * geometry.distance(front_right, back_right)
    ridge_left = geometry.step(left_end, rightwards, hip)
    ridge_right = geometry.step(right_end, rightwards, -hip)
    front = shape((front_left, front_right, ridge_right, ridge_left), fill=WHITE, opacity=0.2)
    back = shape((back_right, back_left, ridge_left, ridge_right), fill=ink, opacity=0.3)
    edges = [
        (front_left, ridge_left),
        (ridge_left, ridge_right),
        (ridge_right, front_right),
        (back_left, ridge_left),
        (back_right, ridge_right),
    ]
    lines = tag("path", d="".join(path_data(edge) for edge in edges), fill="none", stroke=ink, stroke_width=0.08)
    return front + back + lines


def _inset(area: Shape, inches: float) -> str:
    """The path data of what lies so far within a rim. Going in too far and coming back rounds its corners."""
    shrunk = area.buffer(-inches * (1 + _CORNER_ROUNDING), quad_segs=3)
    rounded = shrunk.buffer(inches * _CORNER_ROUNDING, quad_segs=3).simplify(_INSET_TOLERANCE)
    return "".join(path_data(part.exterior.coords, closed=True) for part in members(rounded))


def _parallel_lines(area: Shape, direction: XY, spacing: float, colour: str, *, line_width: float) -> str:
    left, top, right, bottom = area.bounds
    centre = (left + right) / 2, (top + bottom) / 2
    radius = math.hypot(right - left, bottom - top) / 2
    spacing = max(spacing, 2 * radius / _MOST_PARALLEL_LINES)
    lines_each_side = int(radius / spacing) + 1
    lines = []
    for index in range(-lines_each_side, lines_each_side + 1):
        middle = geometry.step(centre, geometry.left_of(direction), index * spacing)
        lines.append([geometry.step(middle, direction, -radius), geometry.step(middle, direction, radius)])
    within = members(area.intersection(shapely.multilinestrings(lines)))
    data = "".join(path_data(stretch.coords) for stretch in within)
    return tag("path", d=data, fill="none", stroke=colour, stroke_width=line_width)
