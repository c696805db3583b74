"""A board that a caller gives: a whole layout, or the parameters of one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from tabletopo.battlefield.board import Board, Zone
from tabletopo.battlefield.fairness import fairness
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.legend import legend_of
from tabletopo.battlefield.play.documents import Play
from tabletopo.battlefield.play.report import measure_play
from tabletopo.battlefield.pricing import judging_work
from tabletopo.battlefield.referee.forms import measurable_field
from tabletopo.battlefield.scenarios import FittedScenario, fit
from tabletopo.faults import Fault, refusal, refuse_any, refuse_over
from tabletopo.generator.reports import reporting_work
from tabletopo.generator.requests import Layout, LayoutPlan, LayoutRequest, plan_layout
from tabletopo.generator.versions import SEARCHING_GENERATOR, SEARCHING_PACKS, is_of_later_packs
from tabletopo.jobs import COSTLY
from tabletopo.limits import OUTLINE_POINTS_PER_PATH_POINT, Limits
from tabletopo.packs.catalogue import Catalogue, ThemeRules
from tabletopo.packs.consistency import MOST_TRAILS
from tabletopo.packs.inline import OwnPack, WithPack, catalogue_for
from tabletopo.packs.library import Library
from tabletopo.saved_ids import BoardId, SessionId, not_fetched
from tabletopo.setup.agreeing import edge_faults

WORK_PER_POINT = 3
WORK_PER_PIECE_OR_TRAIL = 200
POINTS_PER_ROLL = 150
"""About how many a generated board has, with its trails and parts."""
PIECES_PER_ROLL = 2
"""Twins and added streams can put more pieces on a board than it has rolls."""


class OnBoard(OwnPack):
    """Before a request is planned, the runner puts the layout that `board` or `session` names in `layout`."""

    layout: Layout | None = None
    """The board, as any layout. Only its kinds, choices and geometry are read."""
    parameters: LayoutRequest | None = None
    """In place of `layout`: the parameters of one, with its seed."""
    board: BoardId | None = None
    """In place of `layout`: the id of a saved board. It brings its own pack."""
    session: SessionId | None = None
    """In place of `layout`: the id of a terrain set-up, for its board as it stands. It brings its own pack."""

    def inline_packs(self) -> list[str]:
        packs = super().inline_packs()
        for board in (self.layout, self.parameters):
            if board:
                packs += board.inline_packs()
        return packs


@dataclass(frozen=True, kw_only=True)
class GivenBoard:
    """A board that has been accepted, and is yet to be laid out."""

    size: Board
    pieces: int
    """How many it has, or about how many it will have."""
    points: int
    """In all its outlines and paths."""
    pack: str | None
    """The caller's own pack that it is read with, wherever in the request that stood."""
    link: str | None = None
    """The URL that gives it, if it was given as parameters that one can hold."""
    work: float
    """Of laying it out."""
    price_judging: Callable[[], float]
    """Gives the further work of refereeing it and measuring its play."""
    lay_out: Callable[[], tuple[Battlefield, list[Fault]]]
    """Gives all of it that can be measured, and why the rest cannot."""
    laid_out: Callable[[], tuple[Battlefield, Layout]]
    """Gives the whole board with its document, whose pack version is settled. Refuses as `field` does."""
    measure_play: Callable[[Battlefield], Play]
    """Judges a field for the scenarios, the passage and the openness that this board was made for."""

    def field(self) -> Battlefield:
        """The whole board. Refuses one that has a piece which cannot be measured."""
        field, faults = self.lay_out()
        refuse_any("illegal", faults)
        return field

    def measured(self) -> tuple[Battlefield, Layout]:
        """As `laid_out`, with every measure taken anew. It has no link, since the board may have been edited."""
        field, given = self.laid_out()
        shows_play = given.play or field.scenario or field.objectives or given.generator >= SEARCHING_GENERATOR
        layout = given.but(
            link=None,
            legend=legend_of(field),
            fairness=fairness(field),
            play=self.measure_play(field) if shows_play else None,
            jungle_cover=field.ground_cover(),
        )
        return field, layout


def given_board(board: OnBoard, pack: str | None, library: Library, limits: Limits) -> GivenBoard:
    if (board.board or board.session) and not board.layout:
        raise not_fetched("board" if board.board else "session", instead="layout")
    if board.layout and not board.parameters:
        layout = board.layout.but(pack_id=board.pack_id) if pack or board.pack_id else board.layout
        return given_layout(layout, pack, library, limits)
    if board.layout or not board.parameters or not board.parameters.seed:
        message = "Give one of these: a layout, parameters with a theme and a seed, a saved board, or a session."
        raise refusal("invalid", message, where="layout")
    request = board.parameters
    if not (request.pack or request.pack_id):
        request = request.but(pack=pack, pack_id=board.pack_id)
    plan = plan_layout(request, library, limits)
    terms = plan.drawn_terms
    judge = partial(measure_play, other_scenarios=terms.scenarios[1:], passage=terms.passage, openness=terms.openness)
    return GivenBoard(
        size=terms.board,
        pieces=plan.most_rolls,
        points=POINTS_PER_ROLL * plan.most_rolls,
        pack=request.pack,
        link=plan.request.link,
        work=max(COSTLY, plan.work),
        price_judging=partial(reporting_work, SEARCHING_GENERATOR, terms),
        lay_out=partial(_generate, plan),
        laid_out=plan.build,
        measure_play=judge,
    )


def _generate(plan: LayoutPlan) -> tuple[Battlefield, list[Fault]]:
    return plan.finished().field, []


def given_layout(layout: Layout, pack: str | None, library: Library, limits: Limits) -> GivenBoard:
    if not pack and layout.replay:
        pack = layout.replay.pack
    packs = WithPack(pack_version=layout.pack_version, pack=pack or None, pack_id=layout.pack_id)
    catalogue = catalogue_for(packs, library, limits)
    if "pack_version" not in layout.model_fields_set and _takes_later_packs(layout, catalogue, library):
        packs = packs.but(pack_version=SEARCHING_PACKS)
        catalogue = catalogue_for(packs, library, limits)
    rules = catalogue.rules(layout.theme)
    _check_limits(layout, limits)
    empty = _empty_field(layout, rules, catalogue)
    points = points_in(layout)
    work = COSTLY + WORK_PER_POINT * points + WORK_PER_PIECE_OR_TRAIL * (len(layout.pieces) + len(layout.trails))
    return GivenBoard(
        size=layout.board,
        pieces=len(layout.pieces),
        points=points,
        pack=packs.pack,
        work=work,
        price_judging=partial(judging_work, layout),
        lay_out=partial(measurable_field, empty, layout.pieces, layout.trails),
        laid_out=partial(_lay_out_whole, empty, layout.but(pack_version=packs.pack_version)),
        measure_play=_judge_of_play(layout, rules, catalogue),
    )


def _lay_out_whole(empty: Battlefield, layout: Layout) -> tuple[Battlefield, Layout]:
    field, faults = measurable_field(empty, layout.pieces, layout.trails)
    refuse_any("illegal", faults)
    return field, layout.but(zones=list(field.zones), objectives=list(field.objectives), pieces=list(field.pieces))


def _judge_of_play(layout: Layout, rules: ThemeRules, catalogue: Catalogue) -> Callable[[Battlefield], Play]:
    """A layout's own `play` says what it was made for. None of its figures is trusted."""
    if layout.play is None:
        return measure_play
    strips = _usual_strips(layout, rules)
    ids = [other.scenario for other in layout.play.other_scenarios if other.scenario]
    others = [fit(catalogue.scenario(scenario_id), layout.board, strips) for scenario_id in ids]
    return partial(measure_play, other_scenarios=others, passage=layout.play.passage, openness=layout.play.openness)


def _usual_strips(layout: Layout, rules: ThemeRules) -> Sequence[Zone]:
    return layout.board.zones("longEdges", layout.board.usual_zone_depth(rules.theme))


def _takes_later_packs(layout: Layout, first: Catalogue, library: Library) -> bool:
    """As for a request: generator 2, or a theme that is new with it, implies its packs."""
    return layout.generator == SEARCHING_GENERATOR or is_of_later_packs(layout.theme, first, library)


def _empty_field(layout: Layout, rules: ThemeRules, catalogue: Catalogue) -> Battlefield:
    """The layout's zones and objectives. Its scenario, or else its theme, gives any that it leaves out."""
    board = layout.board
    strips = _usual_strips(layout, rules)
    scenario = catalogue.scenario(layout.scenario) if layout.scenario else None
    usual = fit(scenario, board, strips) if scenario else FittedScenario(None, tuple(strips))
    zones = layout.zones if "zones" in layout.model_fields_set else usual.zones
    objectives = layout.objectives if "objectives" in layout.model_fields_set else usual.objectives
    return Battlefield(rules, board, tuple(zones), objectives=tuple(objectives), scenario=scenario)


def points_in(layout: Layout) -> int:
    paths = [piece.outline for piece in layout.pieces] + [trail.path for trail in layout.trails]
    for piece in layout.pieces:
        paths += [part.outline or part.path or () for part in piece.parts]
    return sum(len(path) for path in paths)


def _check_limits(layout: Layout, limits: Limits) -> None:
    refuse_any("invalid", edge_faults(layout.board, limits))
    refuse_over(len(layout.pieces), PIECES_PER_ROLL * limits.max_pieces, "pieces", "layout.pieces")
    refuse_over(len(layout.trails), MOST_TRAILS * limits.max_pieces, "trails", "layout.trails")
    paths = [zone.outline for zone in layout.zones]
    paths += [trail.path for trail in layout.trails]
    for piece in layout.pieces:
        most_points = limits.max_points
        if piece.path:
            most_points *= OUTLINE_POINTS_PER_PATH_POINT
            paths.append(piece.path)
        refuse_over(len(piece.outline), most_points, "points in an outline", piece.id)
        paths += [part.path for part in piece.parts if part.path]
        paths += [part.outline for part in piece.parts if part.outline]
    longest = max((len(path) for path in paths), default=0)
    refuse_over(longest, limits.max_points, "points in a path", "layout")
