"""The placer: drafts the pieces, finds their places, and plays them through the same moves as two players."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tabletopo.battlefield.deriving import twin_piece, with_piece
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.passage import is_parted
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.referee.whole import jungle_cover_faults
from tabletopo.dice.stream import Stream, child, root
from tabletopo.faults import Refusal
from tabletopo.generator.v1.cutouts import Order
from tabletopo.generator.v1.drafting import Draft
from tabletopo.generator.v2.advice.assisting import carry_out
from tabletopo.generator.v2.advice.ideas import crossing_ideas
from tabletopo.generator.v2.advice.suggesting import suggest
from tabletopo.generator.v2.areas.placing import place_areas
from tabletopo.generator.v2.centre import at_centre
from tabletopo.generator.v2.drafting import draft, shopping_list, with_real_pieces
from tabletopo.generator.v2.groundwork import lay_groundwork
from tabletopo.generator.v2.pricing import layout_work
from tabletopo.generator.v2.trails.laying import lay_all_trails
from tabletopo.setup import moves
from tabletopo.setup.events import Rolled
from tabletopo.setup.state import Setup, apply, twin_id
from tabletopo.setup.terms import Terms

MOST_ATTEMPTS = 3
"""The times that a board with lines or trails is laid out, at most. Those cost far more than their steps."""
MOST_SEARCHES = 8
"""The same for a board of areas alone."""
MOST_STEPS = 340
"""No attempt begins that would end beyond so many steps in all, so that a board's cost grows only with its pieces."""
STEPS_PER_GROUNDWORK_PIECE = 8
"""What a line, or an area with trails, counts for in that."""
FURTHER_SCENARIOS_PER_STEP = 2
"""So many more scenarios make a step count double."""

Play = Callable[[Setup, Draft, dict[str, Piece]], Setup]
"""Stands a draft's pieces, which it is given by id and without their twins, as far as the referee allows."""


class Flaws(NamedTuple):
    """What is wrong with a board, gravest first. Less is better."""

    parted: bool
    """Whether no model can walk from zone to zone."""
    deviations: int
    plays_badly: bool
    cost: int
    """By the search's score."""

    @property
    def is_worth_retrying(self) -> bool:
        return self.parted or self.deviations > 0 or self.plays_badly


@dataclass(frozen=True)
class Arrangement:
    """Where the pieces are to stand. The referee has not yet seen them."""

    pieces: dict[str, Piece]
    """By id, without their twins."""
    flaws: Flaws
    """As far as the search can tell."""
    has_groundwork: bool
    steps: int
    stream: Stream


@dataclass(frozen=True)
class Finished:
    state: Setup
    flaws: Flaws


def complete(state: Setup, seed: str) -> Setup:
    """Play out whatever is left of a set-up's terrain."""
    key = root(seed)
    state = _close_proposal(state, key)
    plan = draft(state, key)
    return best_board(state, plan, child(key, f"arrangement/{state.terms.options.arrangement or ''}"), _play)


def best_board(state: Setup, plan: Draft, key: bytes, play: Play) -> Setup:
    """The set-up with a draft's pieces, and then all trails, in the best arrangement that is found."""
    boards: list[Finished] = []
    set_aside: list[Arrangement] = []
    for arrangement in _arrangements(state, plan, key):
        if arrangement.flaws.is_worth_retrying:
            set_aside.append(arrangement)
            continue
        boards.append(_finish(state, plan, arrangement, play))
        if not boards[-1].flaws.is_worth_retrying:
            return boards[-1].state
    if set_aside:
        boards.append(_finish(state, plan, min(set_aside, key=lambda arrangement: arrangement.flaws), play))
    return min(boards, key=lambda board: board.flaws).state


def _arrangements(state: Setup, plan: Draft, key: bytes) -> Iterator[Arrangement]:
    """Fresh arrangements of the same pieces, for as long as the effort allows."""
    steps = 0
    for number in range(MOST_SEARCHES):
        arrangement = _arrange(state, plan, Stream(key, f"search/{number}"))
        yield arrangement
        steps += arrangement.steps
        is_spent = steps + arrangement.steps > MOST_STEPS
        if is_spent or (arrangement.has_groundwork and number + 1 >= MOST_ATTEMPTS):
            return


def _arrange(state: Setup, plan: Draft, stream: Stream) -> Arrangement:
    """Stand what has no choice of place, then the lines and what they depend on, and search for the rest."""
    at_the_centre = [at_centre(state, cutout, stream) for cutout in plan.cutouts if cutout.order.central]
    central = [piece for piece in at_the_centre if piece]
    field = state.field
    for piece in central:
        field = with_piece(field, piece)
    cutouts = [cutout for cutout in plan.cutouts if not cutout.order.central]
    groundwork = lay_groundwork(replace(state, field=field), cutouts, stream)
    field = _with_pieces_and_twins(state.terms, field, list(groundwork.pieces.values()))
    areas = [cutout for cutout in cutouts if cutout.order.id not in groundwork.claimed]
    placement = place_areas(state.terms, field, areas, groundwork.keep_clear, stream)

    pieces = {piece.id: piece for piece in (*central, *groundwork.pieces.values(), *placement.pieces)}
    missing = len(plan.cutouts) - len(pieces)
    flaws = Flaws(parted=False, deviations=missing, plays_badly=not placement.is_good, cost=placement.cost)
    further_scenarios = len(state.terms.scenarios) - 1
    steps = placement.steps + placement.steps * further_scenarios // FURTHER_SCENARIOS_PER_STEP
    steps += STEPS_PER_GROUNDWORK_PIECE * len(groundwork.claimed)
    return Arrangement(pieces, flaws, bool(groundwork.claimed), steps, stream)


def _finish(state: Setup, plan: Draft, arrangement: Arrangement, play: Play) -> Finished:
    """Play an arrangement's pieces, and then the trails."""
    earlier_deviations = len(state.deviations)
    state = lay_all_trails(play(state, plan, arrangement.pieces), arrangement.stream)
    deviations = len(state.deviations) - earlier_deviations + len(list(jungle_cover_faults(state.field)))
    flaws = arrangement.flaws._replace(parted=is_parted(state.field), deviations=deviations)
    return Finished(replace(state, field=with_real_pieces(state.field, plan), history=()), flaws)


def _with_pieces_and_twins(terms: Terms, field: Battlefield, pieces: Sequence[Piece]) -> Battlefield:
    twin_ids = {piece.id: twin_id(piece.id) for piece in (*field.pieces, *pieces)}
    for piece in pieces:
        field = with_piece(field, piece)
        if terms.copies == 2:
            field = with_piece(field, twin_piece(field.board, piece, twin_ids))
    return field


def _close_proposal(state: Setup, key: bytes) -> Setup:
    """The placer gives consent only where the options do."""
    if state.phase == "consent":
        state = apply(state, moves.answer(state, agree=state.terms.options.long_features))
    if state.phase == "crossing":
        state = apply(state, moves.site_crossing(state, crossing_ideas(state, Stream(key, "crossing"))[0]))
    return state


def _play(state: Setup, plan: Draft, pieces: dict[str, Piece]) -> Setup:
    orders = {cutout.order.id: cutout.order for cutout in plan.cutouts}
    while state.phase in ("roll", "place"):
        if state.phase == "roll":
            state = apply(state, Rolled(roll=plan.rolls[len(state.rolls)]))
        else:
            state = _place(state, orders.get(state.next_id), pieces.get(state.next_id))
    return state


def _place(state: Setup, order: Order | None, piece: Piece | None) -> Setup:
    if order and piece:
        try:
            return apply(state, moves.place(_untwinned(state) if order.central else state, piece, agreed=True))
        except Refusal:
            pass  # The referee has the last word: a piece that it refuses has found no room.
    return apply(state, moves.skip(state, room_found=False, kind=order.kind if order else None))


def _untwinned(state: Setup) -> Setup:
    """A move knows the central piece only if it is exactly on the centre, which may lie between points of the grid."""
    terms = state.terms
    options = terms.options.but(symmetry="none")
    return replace(state, terms=replace(terms, options=options))


class PlacerV2:
    """Generator 2, as the registry of placers sees it."""

    work = staticmethod(layout_work)
    complete = staticmethod(complete)
    suggest = staticmethod(suggest)
    carry_out = staticmethod(carry_out)
    shopping_list = staticmethod(shopping_list)
