"""Painting one piece: its shadow, its surface, its rim and what lies on it, then its crossings and parts."""

from collections.abc import Sequence
from dataclasses import dataclass

from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.intricate import is_intricate
from tabletopo.battlefield.measures import LEAST_AREA, Shape, polygon
from tabletopo.battlefield.pieces import Crossing, Part, Piece
from tabletopo.maps.painting import regions
from tabletopo.maps.painting.brushes.registry import BRUSHES, Brush
from tabletopo.maps.painting.canvas import Canvas
from tabletopo.maps.painting.figures import Luck, luck_of
from tabletopo.maps.painting.light import SHADOW, SUN, SUNLIGHT, toned
from tabletopo.maps.painting.marks import fill, line, polygons
from tabletopo.maps.painting.palette import paint_of
from tabletopo.maps.painting.patch import Frame, Patch
from tabletopo.maps.painting.scattering import scattered
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.looks import Paint

_RIM_WIDTH = 0.09
_RIM_LIGHT = -0.74
_LEVEL_RIM_WIDTH = 0.13
_DASH_WIDTH = 0.05
_DASHES = (0.34, 0.24)
_SHADOW_LAYERS = (0.35, 0.7, 1)
"""As shares of its length. Each is faint, so the shadow fades."""
_SHADOW_ALPHA = 0.15
_HALO_REACHES = (0.5, 0.3, 0.16)
_HALO_ALPHA = 0.065


@dataclass(frozen=True)
class PiecePainter:
    canvas: Canvas
    rules: ThemeRules
    floor: Paint
    is_hurried: bool = False
    """Whether crossings and parts get only their colour and their rim, as there are too many to paint."""

    def piece(self, piece: Piece, shape: Shape, spine: Frame | None, entrances: Sequence[complex]) -> str:
        """`shape` and `spine` are the piece's own, carried on past the board's edge if it runs off there."""
        paint = paint_of(self.rules[piece.kind], piece.variant)
        parts = [part for part in piece.parts if part.outline]
        taken = [] if self.is_hurried else [part.shape for part in parts]
        taken += [polygon(crossing.outline) for crossing in piece.crossings if crossing.outline and not self.is_hurried]
        luck = luck_of(piece.id, piece.kind)  # So a piece keeps its picture when it is moved.
        marks = [_halo(shape), self.surface(luck, paint, shape, spine, parts=taken, entrances=entrances)]
        for crossing in piece.crossings:
            if crossing.outline:
                span = Frame.of_box(regions.spots_of(crossing.outline))
                marks.append(self._fitting(luck, crossing.kind, crossing.outline, span, None))
        middle = complex(regions.spots_of(piece.outline).mean())
        for part in parts:
            wall = Frame(regions.spots_of(part.path), self.rules[part.kind].size) if part.path else None
            marks.append(self._fitting(luck, part.kind, part.outline or (), wall, middle))
        return "".join(marks)

    def flat_piece(self, piece: Piece) -> str:
        """Only its colours and its rims."""
        marks = [self._flat(paint_of(self.rules[piece.kind], piece.variant), piece.shape)]
        fittings: list[Crossing | Part] = [*piece.crossings, *piece.parts]
        for fitting in fittings:
            if fitting.outline:
                marks.append(self._flat(paint_of(self.rules[fitting.kind]), polygon(fitting.outline)))
        return "".join(marks)

    def _fitting(self, luck: Luck, kind: str, outline: Points, spine: Frame | None, uphill: complex | None) -> str:
        paint = paint_of(self.rules[kind])
        if self.is_hurried:
            return self._flat(paint, polygon(outline))
        return self.surface(luck, paint, polygon(outline), spine, uphill=uphill)

    def _flat(self, paint: Paint, shape: Shape) -> str:
        colour = paint.colour or self.floor.colour or SHADOW
        data = polygons(regions.rings(shape))
        return fill(data, colour) + line(data, toned(colour, _RIM_LIGHT), _RIM_WIDTH)

    def surface(
        self,
        luck: Luck,
        paint: Paint,
        shape: Shape,
        spine: Frame | None = None,
        *,
        parts: Sequence[Shape] = (),
        uphill: complex | None = None,
        entrances: Sequence[complex] = (),
    ) -> str:
        if shape.area < LEAST_AREA or not shape.is_valid:
            return self._flat(paint, shape)
        outline = regions.rings(shape)[0]
        patch = Patch(self.canvas, luck, paint, self.floor, shape, outline, spine, uphill, tuple(entrances))
        brush = BRUSHES[paint.brush]
        body = brush.paint(patch)
        if brush.overruns:
            body = self.canvas.clipped(patch.data, body)
        return _shadow(patch, brush.shadow) + body + _rim(patch, brush) + scattered(patch, parts)


def _halo(shape: Shape) -> str:
    """Shade all round a piece, which beds it in the ground."""
    if is_intricate(shape):
        return ""
    data = polygons(regions.rings(shape))
    return "".join(line(data, SHADOW, 2 * reach, _HALO_ALPHA) for reach in _HALO_REACHES)


def _shadow(patch: Patch, length: float) -> str:
    if not length or is_intricate(patch.shape):
        return ""
    return "".join(
        fill(polygons(patch.outline - SUN * length * share), SHADOW, _SHADOW_ALPHA) for share in _SHADOW_LAYERS
    )


def _rim(patch: Patch, brush: Brush) -> str:
    """The rule's own outline."""
    ink = toned(patch.colour, _RIM_LIGHT)
    if brush.rim == "inked":
        return line(patch.data, ink, _RIM_WIDTH)
    if brush.rim == "faint":
        return line(patch.data, ink, _DASH_WIDTH, 0.55)
    dashes = () if is_intricate(patch.shape) else _DASHES
    return line(patch.data, ink, _LEVEL_RIM_WIDTH, 0.8) + line(patch.data, SUNLIGHT, _DASH_WIDTH, 0.7, dashes)
