"""The pieces that are sited before the search: lines, bands, and the areas that those or trails depend on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from tabletopo.battlefield import geometry
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.outlines import band_outline
from tabletopo.battlefield.pieces import Piece
from tabletopo.dice.stream import Stream
from tabletopo.generator.v1.areas import site_area
from tabletopo.generator.v1.cutouts import Cutout
from tabletopo.generator.v1.space import Space
from tabletopo.generator.v2.lines.curves import LEGS_PER_SPAN
from tabletopo.generator.v2.lines.siting import site_line
from tabletopo.generator.v2.lines.survey import Survey
from tabletopo.generator.v2.trails.hubs import hub_sites
from tabletopo.generator.v2.trails.planning import NO_FLAWS, Flaws, Plan, plan_trails
from tabletopo.packs.features import Area
from tabletopo.setup.state import Setup

MOST_TRIES = 3
MOST_TRIES_WITH_TRAILS = 8
"""The later of these are made only for a grave flaw."""
PIECES_PER_TRY = 5
"""Groundwork with more pieces than this gets fewer tries, so that its cost grows only with its size."""
ENOUGH_CANDIDATES = 4000
"""No further try is begun once so many trails have been looked at, so that a cramped jungle stays cheap."""
ENOUGH_WALKS = 90
"""The same, for the times that the board has been walked to judge a barrier."""
EFFORT_TO_LINK = 2.5
"""How many times that work a jungle may take whose zones are not yet linked. Few need it."""
MOST_FAILURES = 2
"""Once so many pieces of a kind have found no room, the board is full for the rest of them."""
LANE_WIDTH = 4
"""Inches of ground kept free in front of a crossing, and along a trail that links the zones."""


@dataclass(frozen=True)
class Groundwork:
    pieces: dict[str, Piece]
    """By id, with no twins. Each is ready to be placed as agreed by both players."""
    keep_clear: list[Points]
    """Convex outlines that other areas should stay off, twins included."""
    claimed: frozenset[str]
    """The ids of the cutouts that it took on, whether or not they found room."""


class Sited(NamedTuple):
    piece: Piece | None
    """None if no room was found."""
    faults: int = 0
    """The points for a line's faults."""


class _Try(NamedTuple):
    missing: int
    trail_flaws: Flaws
    line_faults: int
    """Points, where they come to enough to be worth another try."""
    pieces: dict[str, Piece]
    lanes: list[tuple[XY, XY]]
    effort: float
    """The share of the most work allowed that it took."""

    @property
    def rank(self) -> tuple[int, ...]:
        return (self.missing, *self.trail_flaws, self.line_faults)

    def is_worth_retrying(self, tries: int, effort: float) -> bool:
        if effort >= (EFFORT_TO_LINK if self.trail_flaws.unlinked else 1):
            return False
        if self.missing or self.trail_flaws.are_grave:
            return True
        return tries < MOST_TRIES and bool(self.trail_flaws.clutter or self.line_faults)


def lay_groundwork(state: Setup, cutouts: Sequence[Cutout], stream: Stream) -> Groundwork:
    """Site the groundwork round what stands already. In a jungle, each try is proved by routing its trails."""
    rules = state.terms.rules
    anchors = {cutout.order.anchor for cutout in cutouts}
    ours = [
        cutout
        for cutout in cutouts
        if not rules[cutout.order.kind].area or cutout.order.trails or cutout.order.id in anchors
    ]
    if not ours:
        return Groundwork({}, _outlines(Survey(state.terms, state.field).approaches), frozenset())
    most = MOST_TRIES_WITH_TRAILS if rules.theme.trails else MOST_TRIES
    best = _try(state, ours, stream)
    effort = best.effort
    for tries in range(1, min(most, most * PIECES_PER_TRY // len(ours))):
        if not best.is_worth_retrying(tries, effort):
            break
        attempt = _try(state, ours, stream)
        effort += attempt.effort
        if attempt.rank < best.rank:
            best = attempt
    return Groundwork(best.pieces, _outlines(best.lanes), frozenset(cutout.order.id for cutout in ours))


def _outlines(lanes: Sequence[tuple[XY, XY]]) -> list[Points]:
    return [geometry.strip(lane, LANE_WIDTH) for lane in lanes]


def _try(state: Setup, cutouts: Sequence[Cutout], stream: Stream) -> _Try:
    survey = Survey(state.terms, state.field)
    pieces: dict[str, Piece] = {}
    failed_kinds: list[str] = []
    line_faults = 0
    for cutout in _hardest_first(survey, stream.shuffled(cutouts)):
        kind = cutout.order.kind
        piece = None
        if failed_kinds.count(kind) < MOST_FAILURES:
            piece, faults = site_cutout(survey, cutout, stream)
            line_faults += faults
        if piece:
            pieces[piece.id] = piece
            survey.add(piece)
        else:
            failed_kinds.append(kind)
    if line_faults < survey.aims.flawed:
        line_faults = 0
    effort = survey.costings / ENOUGH_WALKS
    plan = _rehearse_trails(state, survey, cutouts, stream)
    if plan is None:
        return _Try(len(failed_kinds), NO_FLAWS, line_faults, pieces, survey.approaches, effort)
    lanes = survey.approaches + _vital_lanes(plan)
    return _Try(
        len(failed_kinds), plan.flaws, line_faults, pieces, lanes, effort + plan.candidates_drawn / ENOUGH_CANDIDATES
    )


def _hardest_first(survey: Survey, cutouts: Sequence[Cutout]) -> list[Cutout]:
    """Lines with their ends on edges, then each area with whatever hangs on it, then lines that lie anywhere."""

    def difficulty(cutout: Cutout) -> tuple[int, float]:
        line = survey.rules[cutout.order.kind].line
        if line is None:
            return 2, -cutout.order.trails
        if line.ends == "free":
            return 3, -cutout.length
        return int(line.ends == "oneEdge"), -cutout.length

    ids = {cutout.order.id for cutout in cutouts}
    ordered = []
    for cutout in sorted((cutout for cutout in cutouts if cutout.order.anchor not in ids), key=difficulty):
        ordered += _with_dependants(cutout, cutouts)
    return ordered


def _with_dependants(cutout: Cutout, cutouts: Sequence[Cutout]) -> list[Cutout]:
    family = [cutout]
    for other in cutouts:
        if other.order.anchor == cutout.order.id:
            family += _with_dependants(other, cutouts)
    return family


def site_cutout(survey: Survey, cutout: Cutout, stream: Stream) -> Sited:
    """A place for one cutout of any shape. The survey is left as it was."""
    order = cutout.order
    feature = survey.rules[order.kind]
    if feature.area:
        return Sited(_site_area(survey, cutout, feature.area, stream))
    if feature.line:
        line = site_line(survey, cutout, stream)
        return Sited(line.piece, line.faults) if line else Sited(None)
    inner = survey.field.piece(order.anchor)
    if feature.band is None or inner is None:
        return Sited(None)
    outline = band_outline(inner.outline, feature.band.width, survey.board)
    return Sited(Piece(id=order.id, kind=order.kind, variant=order.variant, outline=outline, anchor=inner.id))


def _site_area(survey: Survey, cutout: Cutout, area: Area, stream: Stream) -> Piece | None:
    if not area.against_edge:
        return next(hub_sites(survey, cutout, area, stream), None)
    piece = site_area(Space(survey.terms, survey.field, len(survey.field.pieces) + 1), cutout, area, stream)
    return piece if piece and survey.accepts(piece) else None


def _rehearse_trails(state: Setup, survey: Survey, cutouts: Sequence[Cutout], stream: Stream) -> Plan | None:
    """The trails that the groundwork alone allows, if any are owed."""
    rolled = {cutout.order.id: cutout.order.trails for cutout in cutouts}
    rehearsal = replace(state, field=survey.field)
    owed = rehearsal.owed | {piece.id: rolled[piece.id] for piece in survey.field.pieces if rolled.get(piece.id)}
    if not (survey.rules.theme.trails and owed):
        return None
    return plan_trails(rehearsal, owed, stream, steer=False)


def _vital_lanes(plan: Plan) -> list[tuple[XY, XY]]:
    """From control point to control point, the trails that it takes to link the zones."""
    vital = {source.id for source, _ in plan.turns[: plan.vital]}
    vital |= {piece.id for piece in plan.field.pieces if piece.twin_of in vital}
    paths = [trail.path for trail in plan.field.trails if trail.source in vital]
    return [span for path in paths for span in pairwise(path[::LEGS_PER_SPAN])]
