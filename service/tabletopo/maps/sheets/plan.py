"""The plan of a table: outlines, dimension arrows and labels. Lengths are in points, from the table's corner."""

from collections.abc import Iterator, Sequence

import numpy as np

from tabletopo.battlefield import geometry
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.pieces import Crossing, Part, Piece
from tabletopo.maps.layers import layers
from tabletopo.maps.sheets.arrows import Arrow
from tabletopo.maps.sheets.changes import Changes
from tabletopo.maps.sheets.labels import Label, LabelSpace
from tabletopo.maps.sheets.names import MOST_NAMED, Namer, Subject, caption, letter
from tabletopo.maps.sheets.patterns import Patterns, plain_fill
from tabletopo.maps.sheets.steps import Step
from tabletopo.maps.svg import BLACK, WHITE, clipped, path_data, shape, stroke, tag

SURROUND = 18
"""The room outside the frame, for the names of the edges and the figures of short arrows."""
MOST_WITH_ARROWS = 36
"""A plan with more pieces to place would be all arrows. It has only their dots, and the list has the readings."""
MOST_LETTERED = 200

_FRAME_LINE = 1.5
_PIECE_LINE = 1.1
_THIN_LINE = 0.6
_SHAFT_LINE = 0.4
_SHAFT_INK = "#444"
_STANDING_LINE_INK = "#999"
_STANDING_NAME_INK = "#666"
_STANDING_FILL = "#f2f2f2"
_ZONE_DASHES = "4 3"
_DOT_RADIUS = 1.5
_RING_RADIUS = 4.5
_EDGE_NAME_SIZE = 8
_EDGE_NAME_GAP = 3
_EDGE_NAME_SHIFTS = np.array([0, 12, -12, 24, -24, 36, -36, 48, -48])
"""From the middle of an edge, where a figure is in the way."""


class Plan:
    """What stands already is pale."""

    def __init__(self, field: Battlefield, changes: Changes, patterns: Patterns, scale: float) -> None:
        """`scale` is the points to an inch."""
        self._field = field
        self._changes = changes
        self._patterns = patterns
        self._scale = scale
        self._new_ids = {piece.id for piece in changes.pieces} | {trail.id for trail in changes.trails}
        self._frame = self._scaled(field.board.outline)
        self._trails = [self._scaled(geometry.strip(trail.path, trail.width)) for trail in field.trails]

    def markup(self, steps: Sequence[Step], units: str) -> str:
        is_roomy = len(self._changes.pieces) <= MOST_WITH_ARROWS
        readings = dict.fromkeys(reading for step in steps for reading in step.arrows if is_roomy)
        radii = {objective.at: _RING_RADIUS for objective in self._field.objectives if self._changes.keeps_terrain}
        arrows = [Arrow(reading, self._scale, units, radii.get(reading.to, 0)) for reading in readings]
        dots = [(name, self._scaled_point(point)) for step in steps for name, point in step.dots]
        rings = [(objective.id, self._scaled_point(objective.at)) for objective in self._field.objectives]
        space = self._labelled(arrows, dots, rings)
        boxes = [box for _, box in space.labels]
        shafts = "".join(arrow.shaft(boxes) for arrow in arrows)
        heads = "".join(path_data(arrow.head, closed=True) for arrow in arrows if arrow.head)
        on_the_table = [
            *self._terrain(),
            *self._zones(),
            tag("path", d=shafts, fill="none", stroke=_SHAFT_INK, stroke_width=_SHAFT_LINE) if shafts else "",
            tag("path", d=heads) if heads else "",
        ]
        marks = [
            clipped(self._frame, "".join(on_the_table)),
            shape(self._frame, fill="none", stroke=BLACK, stroke_width=_FRAME_LINE, stroke_linejoin="miter"),
            *(_ring(centre) for _, centre in rings),
            *(tag("circle", cx=x, cy=y, r=_DOT_RADIUS) for _, (x, y) in dots),
            *(stroke(leader, BLACK, _SHAFT_LINE) for leader in space.leaders),
            *(label.markup(box) for label, box in space.labels),
        ]
        return tag("g", *marks, data_plan="")

    def _terrain(self) -> Iterator[str]:
        under_trails, over_trails = layers(self._field)
        yield from (self._outline(piece) for piece in under_trails)
        # All the rims and then all the surfaces, so that trails which meet run together.
        for trail, outline in zip(self._field.trails, self._trails, strict=True):
            yield shape(outline, fill="none", stroke=self._ink(trail.id), stroke_width=2 * _THIN_LINE)
        yield from (shape(outline, fill=WHITE) for outline in self._trails)
        yield from (self._outline(piece) for piece in over_trails)
        for piece in self._field.pieces:
            for fitting in _fittings(piece):
                if fitting.outline:
                    fill = plain_fill(impassable=fitting.movement == "impassable" and piece.id in self._new_ids)
                    outline = self._scaled(fitting.outline)
                    yield shape(outline, fill=fill, stroke=self._ink(piece.id), stroke_width=_THIN_LINE)

    def _outline(self, piece: Piece) -> str:
        outline = self._scaled(piece.outline)
        if piece.id not in self._new_ids:
            return shape(outline, fill=_STANDING_FILL, stroke=_STANDING_LINE_INK, stroke_width=_THIN_LINE)
        return self._patterns.filled(outline, piece.kind, _PIECE_LINE, impassable=piece.movement == "impassable")

    def _ink(self, thing_id: str) -> str:
        return BLACK if thing_id in self._new_ids else _STANDING_LINE_INK

    def _zones(self) -> Iterator[str]:
        ink = BLACK if self._changes.new_zones else _STANDING_LINE_INK
        width = _PIECE_LINE if self._changes.keeps_terrain else _THIN_LINE
        for zone in self._field.zones:
            yield stroke(geometry.closed(self._scaled(zone.outline)), ink, width, stroke_dasharray=_ZONE_DASHES)

    def _labelled(self, arrows: list[Arrow], dots: list[tuple[str, XY]], rings: list[tuple[str, XY]]) -> LabelSpace:
        """Those with the fewest places to go choose first."""
        width, depth = self._frame[2]
        frame = -SURROUND, -SURROUND, width + SURROUND, depth + SURROUND
        space = LabelSpace(frame, self._lines(), [arrow.shaft_box for arrow in arrows])
        space.reserve([arrow.head_box for arrow in arrows])
        space.reserve([_square(point, _DOT_RADIUS + _SHAFT_LINE) for _, point in dots])
        space.reserve([_square(centre, _RING_RADIUS + _THIN_LINE) for _, centre in rings])
        for name, centre in rings:
            letter(space, name, centre, _RING_RADIUS + _THIN_LINE)
        for name, point in dots:
            if name and len(dots) <= MOST_LETTERED:
                letter(space, name, point, _DOT_RADIUS + _THIN_LINE)
        for arrow in sorted(arrows, key=lambda arrow: arrow.length):
            arrow.place_figure(space, arrows)
        subjects = self._subjects()
        namer = Namer(space, subjects)
        for number in sorted(range(len(subjects)), key=lambda n: abs(geometry.signed_area(subjects[n].outline))):
            namer.name(number)
        crossings = [crossing for piece in self._changes.pieces for crossing in piece.crossings]
        for crossing in crossings[:MOST_NAMED]:
            if crossing.outline:
                caption(space, crossing.name, self._scaled(crossing.outline))
        _name_edges(space, width, depth)
        return space

    def _lines(self) -> list[list[XY]]:
        field = self._field
        outlines = [piece.outline for piece in field.pieces] + [zone.outline for zone in field.zones]
        for piece in field.pieces:
            outlines += [fitting.outline for fitting in _fittings(piece) if fitting.outline]
        drawn = [self._frame, *self._trails, *(self._scaled(outline) for outline in outlines)]
        return [geometry.closed(outline) for outline in drawn]

    def _subjects(self) -> list[Subject]:
        def ink(thing_id: str) -> str:
            return BLACK if thing_id in self._new_ids else _STANDING_NAME_INK

        subjects = []
        for piece in self._field.pieces:
            path = self._scaled(piece.path) if piece.path else None
            subjects.append(Subject(piece.id, piece.label, self._scaled(piece.outline), path, ink(piece.id)))
        for trail, outline in zip(self._field.trails, self._trails, strict=True):
            subjects.append(Subject(trail.id, "", outline, self._scaled(trail.path), ink(trail.id)))
        return subjects

    def _scaled_point(self, point: XY) -> XY:
        return point[0] * self._scale, point[1] * self._scale

    def _scaled(self, points: Points) -> Points:
        return tuple((x * self._scale, y * self._scale) for x, y in points)


def _fittings(piece: Piece) -> list[Crossing | Part]:
    return [*piece.crossings, *piece.parts]


def _name_edges(space: LabelSpace, width: float, depth: float) -> None:
    for name, middle, outwards in (
        ("NORTH", (width / 2, 0.0), (0.0, -1.0)),
        ("S", (width / 2, depth), (0.0, 1.0)),
        ("W", (0.0, depth / 2), (-1.0, 0.0)),
        ("E", (width, depth / 2), (1.0, 0.0)),
    ):
        label = Label((name,), _EDGE_NAME_SIZE, ink=_SHAFT_INK)
        points = middle + _EDGE_NAME_SHIFTS[:, None] * geometry.left_of(outwards)
        space.place(label, label.beside(points, np.array([outwards]), _EDGE_NAME_GAP))


def _ring(centre: XY) -> str:
    x, y = centre
    ring = tag("circle", cx=x, cy=y, r=_RING_RADIUS, fill="none", stroke=BLACK, stroke_width=_PIECE_LINE)
    return ring + tag("circle", cx=x, cy=y, r=_DOT_RADIUS)


def _square(centre: XY, half_side: float) -> list[float]:
    x, y = centre
    return [x - half_side, y - half_side, x + half_side, y + half_side]
