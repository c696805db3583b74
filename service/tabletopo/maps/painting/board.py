"""A whole board in paint: the ground, the pieces and trails in their layers, and what frames them."""

from dataclasses import replace

import numpy as np
import shapely

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.intricate import is_intricate, is_intricate_path, is_tangled
from tabletopo.battlefield.measures import Shape, members
from tabletopo.battlefield.pieces import Piece, Trail
from tabletopo.maps.layers import layers, piece_group
from tabletopo.maps.painting import canopy, regions
from tabletopo.maps.painting.budget import has_too_many_fittings, too_much_to_paint
from tabletopo.maps.painting.canvas import Canvas
from tabletopo.maps.painting.figures import Spots, luck_of, ring
from tabletopo.maps.painting.ground import Ground, floor
from tabletopo.maps.painting.marks import UNITS_PER_INCH, fill, polygons
from tabletopo.maps.painting.palette import floor_of, paint_of
from tabletopo.maps.painting.patch import Frame
from tabletopo.maps.painting.pieces import PiecePainter
from tabletopo.maps.painting.surround import border, cavern_sides, dimmed_margin, mat
from tabletopo.maps.painting.trails import trails
from tabletopo.maps.svg import placed

_MOST_POINTS_ROUND_CLEARINGS = 20_000
"""On a board with more, the forest is painted whole, and the pieces over it."""
_SWATCH_INCHES = 4
_SWATCH_STRIP_SHARE = 0.6
_SWATCH_BOX_SHARE = 0.86
_SWATCH_DISC_SHARE = 0.92
_SWATCH_DISC_CORNERS = 16
_SWATCH_LINE_OVERHANG = 1
"""Inches. A line runs out of its swatch, where a bridge or a wall stops short of the sides."""
_SWATCH_FITTING_OVERHANG = -0.2
_NARROWEST_SWATCH = 1
_HAIR = 0.02
"""Inches: too little to see."""
_AT_AN_EDGE = 0.3
_RUN_OFF = 3
"""Inches for which a line is carried on past the picture, so that neither its end nor its shore shows."""
_TRAIL_OVERRUN = 0.7
"""So that a trail meets a curved rim without a chink."""


class PaintedBoard:
    """Draws in inches. Its definitions are whole only after all its drawing is done."""

    def __init__(self, field: Battlefield, seed: str | None, paper: str, margin: float = 0) -> None:
        """The seed varies the ground. The margin is painted all round the board, and all beyond it is paper."""
        self._field = field
        self._paper = paper
        self._canvas = Canvas()
        paint = floor_of(field.rules)
        size = complex(field.board.width, field.board.depth)
        self._ground = Ground(self._canvas, luck_of(field.rules.theme.id, seed), paint, size, margin)
        self._painter = PiecePainter(self._canvas, field.rules, paint, is_hurried=has_too_many_fittings(field))
        self._flat_pieces = too_much_to_paint(field)

    def definitions(self) -> str:
        return self._canvas.definitions()

    def terrain(self) -> str:
        field = self._field
        ground = self._ground
        shapes = {piece.id: self._shape_of(piece) for piece in field.pieces}
        frames = [self._trail_frame(trail) for trail in field.trails]
        is_forest = ground.paint.brush == "canopy"
        cleared = self._cleared(shapes, frames) if is_forest else regions.NOTHING
        under_trails, over_trails = layers(field)
        marks = [_in_inches(canopy.forest(ground, cleared) if is_forest else floor(ground) + cavern_sides(ground))]
        marks.append(_in_inches(border(ground)))
        marks += [self._piece(piece, shapes[piece.id]) for piece in under_trails]
        if field.rules.theme.trails:
            marks.append(_in_inches(trails(ground, frames, paint_of(field.rules[field.rules.theme.trails.feature]))))
        marks += [self._piece(piece, shapes[piece.id]) for piece in over_trails]
        overhead = canopy.undergrowth(ground, cleared) + dimmed_margin(ground)
        # It must not take the clicks that are meant for the pieces under it.
        marks.append(f'<g pointer-events="none">{_in_inches(overhead)}</g>')
        return "".join(marks) + _in_inches(mat(ground, self._paper))

    def swatch(self, kind: str, variant: str | None) -> str:
        """A sample for a legend, 1 unit square."""
        side = _SWATCH_INCHES
        feature = self._field.rules[kind]
        paint = paint_of(feature, variant)
        square = np.array([0, 1, 1 + 1j, 1j]) * side
        middle = square.mean()
        luck = luck_of(kind, variant)
        backdrop = fill(polygons(square), self._ground.colour)
        if paint.brush == "canopy":
            sample = canopy.sample(replace(self._ground, size=square[2], margin=0))
        elif feature.line or (feature.fitting and not feature.fitting.round):
            width = min(feature.line.width.max if feature.line else feature.size, _SWATCH_STRIP_SHARE * side)
            overhang = _SWATCH_LINE_OVERHANG if feature.line else _SWATCH_FITTING_OVERHANG
            spine = Frame(middle + np.array([-1, 1]) * (side / 2 + overhang), max(width, _NARROWEST_SWATCH))
            sample = self._painter.surface(luck, paint, regions.shape_of(spine.ribbon(spine.width / 2)), spine)
        elif feature.area and feature.area.form == "box":
            outline = middle + (square - middle) * _SWATCH_BOX_SHARE
            sample = self._painter.surface(luck, paint, regions.shape_of(outline))
        else:
            outline = middle + ring(_SWATCH_DISC_CORNERS) * side / 2 * _SWATCH_DISC_SHARE
            sample = self._painter.surface(luck, paint, regions.shape_of(outline))
        return placed(self._canvas.clipped(polygons(square), backdrop + sample), 0, 0, 1 / side / UNITS_PER_INCH)

    def _piece(self, piece: Piece, shape: Shape) -> str:
        if piece.id in self._flat_pieces:
            return piece_group(piece, _in_inches(self._painter.flat_piece(piece)))
        spine = Frame(self._run_off(piece.path), piece.width) if piece.path and piece.width else None
        ends = [trail.path[0] for trail in self._field.trails if trail.source == piece.id]
        ends += [trail.path[-1] for trail in self._field.trails if trail.to == piece.id]
        entrances = [] if piece.path else [complex(*end) for end in ends]
        return piece_group(piece, _in_inches(self._painter.piece(piece, shape, spine, entrances)))

    def _is_at_an_edge(self, point: complex) -> bool:
        return min(self._field.board.distances((point.real, point.imag)).values()) < _AT_AN_EDGE

    def _run_off(self, path: Points, overrun: float = 0) -> Spots:
        """A path that is carried on out of the picture where it ends at an edge, and by `overrun` elsewhere."""
        spots = regions.spots_of(path)
        before = self._beyond(spots[0], spots[1], overrun)
        after = self._beyond(spots[-1], spots[-2], overrun)
        return np.array([*before, *spots, *after])

    def _beyond(self, end: complex, neighbour: complex, overrun: float) -> list[complex]:
        """The point, if any, to which one end of a path is carried on."""
        reach = 2 * self._ground.margin + _RUN_OFF if self._is_at_an_edge(end) else overrun
        heading = np.exp(1j * np.angle(end - neighbour))
        return [end + heading * reach] if reach else []

    def _trail_frame(self, trail: Trail) -> Frame:
        return Frame(self._run_off(trail.path, _TRAIL_OVERRUN), trail.width)

    def _shape_of(self, piece: Piece) -> Shape:
        """Its outline. That of a line which runs off the board goes on beyond it."""
        if not (piece.path and piece.width) or is_intricate(piece.shape) or is_intricate_path(piece.path):
            return piece.shape
        spots = self._run_off(piece.path)
        if len(spots) == len(piece.path) or not piece.shape.is_valid:
            return piece.shape
        course = shapely.LineString(regions.pairs_of(spots)).buffer(piece.width / 2, quad_segs=3, cap_style="flat")
        board = self._field.board
        beyond = course.difference(shapely.box(_HAIR, _HAIR, board.width - _HAIR, board.depth - _HAIR))
        joined = [part for part in members(beyond) if part.intersects(piece.shape)]
        whole = shapely.union_all([piece.shape, *joined])
        return whole if isinstance(whole, shapely.Polygon) and not whole.interiors else piece.shape

    def _cleared(self, shapes: dict[str, Shape], frames: list[Frame]) -> Shape:
        """Where no tree stands. On a board too tangled to work that out quickly, nowhere."""
        field = self._field
        paths = [piece.outline for piece in field.pieces] + [trail.path for trail in field.trails]
        if sum(map(len, paths)) > _MOST_POINTS_ROUND_CLEARINGS or any(map(is_intricate_path, paths)):
            return regions.NOTHING
        if is_tangled(paths):
            return regions.NOTHING
        ribbons = [frame.ribbon(frame.width / 2) for frame in frames]
        open_ground = [regions.shape_of(ribbon) for ribbon in ribbons]
        open_ground += [shapes[piece.id] for piece in field.pieces]
        open_ground += [shapely.Polygon(each.outline) for piece in field.pieces for each in piece.crossings]
        whole = shapely.union_all(
            [shapely.make_valid(each, method="structure", keep_collapsed=False) for each in open_ground]
        )
        return shapely.simplify(whole, _HAIR)


def _in_inches(markup: str) -> str:
    return placed(markup, 0, 0, 1 / UNITS_PER_INCH)
