"""A cutout: a piece with its kind, choices and size settled, but not yet its place."""

from dataclasses import dataclass

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.pieces import Part, Piece
from tabletopo.dice.stream import Stream
from tabletopo.generator.v1.furnishing import furnished
from tabletopo.generator.v1.shapes import area_outline, real_outline
from tabletopo.packs.features import Area, Line, Span, kinds_of
from tabletopo.setup.stock import Footprint
from tabletopo.setup.terms import Terms


@dataclass(frozen=True)
class Order:
    """What a turn calls for."""

    id: str
    kind: str
    variant: str | None = None
    anchor: str | None = None
    """The id of the piece that it surrounds, starts from or ends at."""
    footprint: Footprint | None = None
    short_only: bool = False
    central: bool = False
    """Whether it stands alone at the centre of a symmetric board."""
    trails: int = 0
    """How many trails it will owe."""


@dataclass(frozen=True)
class Cutout:
    order: Order
    outline: g.Points = ()
    parts: tuple[Part, ...] = ()
    height: float | None = None
    width: float = 0
    length: float = 0
    crossings: tuple[str, ...] = ()

    @property
    def radius(self) -> float:
        return max(g.distance((0, 0), corner) for corner in self.outline)

    def stood(self, at: g.XY, way: g.XY) -> Piece:
        """An area on the board."""
        parts = [
            Part(kind=part.kind, path=g.moved(part.path, at, way))
            if part.path
            else Part(kind=part.kind, outline=g.moved(part.outline or (), at, way))
            for part in self.parts
        ]
        order, outline = self.order, g.moved(self.outline, at, way)
        return Piece(
            id=order.id, kind=order.kind, variant=order.variant, outline=outline, parts=parts, height=self.height
        )


def cut(terms: Terms, order: Order, stream: Stream, lean: float = 0, lines: int = 1) -> Cutout:
    """Draw a piece's size. `lean` runs from -1, the least that is legal, to 1; `lines` is how many share the board."""
    feature = terms.rules[order.kind]
    if feature.area:
        return _cut_area(terms, order, feature.area, stream, lean)
    return _cut_line(terms, order, feature.line, stream, lean, lines) if feature.line else Cutout(order)


def _size(legal: Span, usual: Span, stream: Stream, lean: float) -> float:
    size = legal.clamp(stream.between(usual.min, usual.max))
    bound = legal.max if lean > 0 else max(legal.min, 0.55 * size)
    return g.grid(size + (bound - size) * abs(lean))


def _cut_area(terms: Terms, order: Order, area: Area, stream: Stream, lean: float) -> Cutout:
    legal = area.across
    usual = area.usual or Span(min=(legal.min + 2 * legal.max) / 3, max=(legal.min + 5 * legal.max) / 6)
    size = _size(legal, usual, stream, lean)
    if legal.max - legal.min > 0.2:
        # Turning a piece rounds its corners again, which must not carry it past a limit.
        size = max(legal.min + 0.06, 0.5, min(legal.max - 0.04, size))
    if order.footprint:
        outline = real_outline(area, order.footprint)
    else:
        outline = area_outline(area.but(form="oval") if order.central and area.form == "blob" else area, size, stream)
    parts = furnished(terms.rules, order.kind, order.variant, outline, (1.0, 0.0), stream)
    tall = area.height
    height = tall.clamp(round(2 * stream.between(tall.min, tall.max)) / 2) if tall else None
    return Cutout(order, outline, tuple(parts), height)


def _cut_line(terms: Terms, order: Order, line: Line, stream: Stream, lean: float, lines: int) -> Cutout:
    if order.footprint and not order.short_only:
        length, width = order.footprint.measures
    else:
        width = line.width.clamp(round(10 * _size(line.width, line.usual_width or line.width, stream, lean)) / 10)
        length = round(2 * _length(terms, order, line, stream, lines) - 0.5) / 2
    if line.length:
        length = max(line.length.min + 0.1, min(line.length.max - 0.1, length))
    half = terms.board.longest / 2
    if line.long and half - 0.1 < length <= half:
        length = half - 0.1
    crossings: list[str] = []
    if rule := line.crossings:
        count = rule.least or int(stream.chance(rule.usual))
        if line.long and line.long.crossings and length > half:
            count = len(line.long.crossings)
        crossings = [stream.pick(kinds_of(rule.features)) for _ in range(count)]
    return Cutout(order, width=width, length=length, crossings=tuple(crossings))


def _length(terms: Terms, order: Order, line: Line, stream: Stream, lines: int) -> float:
    board = terms.board
    half, reach = board.longest / 2, board.longest / terms.copies
    short, long = min(reach, board.shortest), max(reach, board.shortest)
    thrift = max(0.5, 1 - 0.12 * max(0, lines * terms.copies - 2))
    bends = 1.02 + 0.14 * line.winding
    if line.length:
        spread = line.length.max - line.length.min
        return min(0.75 * long, line.length.min + spread * thrift * stream.between(0.45, 0.96))
    if order.anchor:
        return short * stream.between(0.4, 0.62)
    edges = {"twoEdges": 2, "anyEdges": 2, "oneEdge": 1, "free": 0}[line.ends]
    may_be_long = line.long and not order.short_only and (terms.options.long_features or not line.long.consent)
    if line.long and may_be_long and lines <= 3 and stream.chance(0.7 if terms.options.long_features else 0.35):
        crossing = board.shortest * bends * stream.between(1.02, 1.12)
        if edges == 2:
            return crossing if crossing > half + 8 else max(half + 8, long * bends)
        if terms.copies == 1:
            return half * stream.between(1.08, 1.25)
    if edges < 2:
        return min(half, 0.8 * long) * thrift * stream.between(0.62 if edges else 0.5, 0.97 if edges else 0.85)
    if line.long:
        return min(half, 1.5 * short) * stream.between(0.86, 0.98) * (thrift if lines > 4 else 1)
    needs_banks = line.bridges or (line.crossings and line.crossings.trails)
    if lines * terms.copies == 1 and long < 2 * short and stream.chance(0.25):
        return long * bends * stream.between(1.0, 1.05)
    if needs_banks or stream.chance(0.6 * thrift):
        return board.shortest * bends * stream.between(1.01, 1.12)
    return short * stream.between(0.7, 0.95)
