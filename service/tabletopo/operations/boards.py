"""A board that a caller brings: a whole layout, or the parameters of one."""

from collections.abc import Callable
from dataclasses import dataclass

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.referee.whole import furnish
from tabletopo.faults import Fault, refusal, refuse_any, refuse_over
from tabletopo.generator.placer import layout_work
from tabletopo.generator.requests import Layout, OnBoard, commission
from tabletopo.limits import Limits
from tabletopo.operations.context import COSTLY, Context
from tabletopo.packs.consistency import MOST_TRAILS
from tabletopo.packs.inline import PackText, WithPack
from tabletopo.procedures.setup.terms import edge_faults

WORK_PER_POINT = 40


@dataclass(frozen=True)
class Brought:
    """A board that has been accepted, and what it will cost to lay out."""

    work: float
    furnish: Callable[[], tuple[Battlefield, list[Fault]]]
    """All of it that can be measured, and why the rest cannot."""

    def field(self) -> Battlefield:
        field, faults = self.furnish()
        refuse_any("illegal", faults)
        return field


def brought_layout(context: Context, layout: Layout, pack: PackText | None) -> Brought:
    pack = pack or (layout.replay.pack if layout.replay else None)
    rules = context.catalogue(WithPack(pack_version=layout.pack_version, pack=pack)).rules(layout.theme)
    usual = layout.board.zones("longEdges", layout.board.usual_zone_depth(rules.theme.zone_depth))
    zones = tuple(layout.zones if "zones" in layout.model_fields_set else usual)
    empty, things = Battlefield(rules, layout.board, zones), len(layout.pieces) + len(layout.trails)
    # Anything may have to be measured against anything else.
    work = COSTLY + _points(layout, context.settings) * (WORK_PER_POINT + things / 4)
    return Brought(work, lambda: furnish(empty, layout.pieces, layout.trails))


def brought(context: Context, board: OnBoard, pack: PackText | None) -> Brought:
    if board.layout and not board.parameters:
        return brought_layout(context, board.layout, pack)
    if board.layout or not (board.parameters and board.parameters.seed):
        raise refusal("invalid", "Give either a layout, or parameters with a theme and a seed.", where="layout")
    request = board.parameters.but(pack=board.parameters.pack or pack)
    order = commission(request, context.catalogue(request), context.settings)
    return Brought(layout_work(order.terms), lambda: (order.build()[0], []))


def _points(layout: Layout, limits: Limits) -> int:
    """The points in all of a layout's geometry. Refuses one that passes a limit."""
    refuse_any("invalid", edge_faults(layout.board, limits))
    # Twins and added streams can put more pieces on a board than it has rolls.
    refuse_over(len(layout.pieces), 2 * limits.max_pieces, "pieces", "layout.pieces")
    refuse_over(len(layout.trails), MOST_TRAILS * limits.max_pieces, "trails", "layout.trails")
    paths = [zone.outline for zone in layout.zones] + [trail.path for trail in layout.trails]
    for piece in layout.pieces:
        refuse_over(len(piece.outline), limits.max_points * (3 if piece.path else 1), "points in an outline", piece.id)
        paths += [piece.path or (), *(each or () for part in piece.parts for each in (part.path, part.outline))]
    refuse_over(max(map(len, paths), default=0), limits.max_points, "points in a path", "layout")
    crossings = sum(len(piece.crossings) * len(piece.path or ()) // 4 for piece in layout.pieces)
    return sum(map(len, paths)) + sum(len(piece.outline) for piece in layout.pieces) + crossings
