"""The second step of a layout: finding a place for every cutout."""

from collections.abc import Sequence

from tabletopo.battlefield.outlines import band_outline
from tabletopo.battlefield.pieces import Piece
from tabletopo.dice.stream import Stream
from tabletopo.generator.v1.areas import site_area
from tabletopo.generator.v1.cutouts import Cutout
from tabletopo.generator.v1.lines import site_line
from tabletopo.generator.v1.space import Space


def site(space: Space, cutout: Cutout, stream: Stream) -> Piece | None:
    """A good place for one cutout, if there is room."""
    order = cutout.order
    feature, anchor = space.terms.rules[order.kind], space.pieces.get(order.anchor or "")
    if feature.area:
        return site_area(space, cutout, feature.area, stream)
    if feature.line and (anchor or not order.anchor or feature.line.bridges):
        return site_line(space, cutout, feature.line, stream)
    if feature.band and anchor:
        outline = band_outline(anchor.outline, feature.band.width, space.board)
        return Piece(id=order.id, kind=order.kind, variant=order.variant, outline=outline, anchor=anchor.id)
    return None


def arrange(space: Space, cutouts: Sequence[Cutout], stream: Stream) -> None:
    """Add to the space every cutout that fits, those that are hardest to fit first."""
    rules = space.terms.rules
    anchors = {cutout.order.anchor for cutout in cutouts}

    def difficulty(cutout: Cutout) -> tuple[int, float]:
        order, feature = cutout.order, rules[cutout.order.kind]
        if feature.area:
            rank = 0 if order.central else 4 if order.id in anchors else 6 if feature.area.against_edge else 7
            return rank, -round(cutout.radius) - 10 * order.trails
        if feature.line and not order.anchor:
            return (3 if feature.line.ends == "free" else 2 if feature.line.bridges else 1), -cutout.length
        return 5, 0

    for cutout in sorted(stream.shuffled(cutouts), key=difficulty):
        if piece := site(space, cutout, stream):
            space.add(piece)
