"""The placer: plays a set-up to its end, through the same moves and the same referee as two players."""

import math
from dataclasses import dataclass, replace

from tabletopo.battlefield.fairness import fairness
from tabletopo.battlefield.passage import zones_connect
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.whole import jungle_cover_faults
from tabletopo.dice.stream import Stream, child, root
from tabletopo.faults import Refusal
from tabletopo.generator.v1.arranging import arrange
from tabletopo.generator.v1.assisting import carry_out
from tabletopo.generator.v1.balancing import rebalance
from tabletopo.generator.v1.drafting import Draft, draft, shopping_list
from tabletopo.generator.v1.network import unreached_sides
from tabletopo.generator.v1.space import Space, emptiness
from tabletopo.generator.v1.suggesting import crossing_ideas, suggest
from tabletopo.generator.v1.trailing import hardest_first, route_all
from tabletopo.setup import moves
from tabletopo.setup.events import Rolled
from tabletopo.setup.state import Setup, apply
from tabletopo.setup.terms import Terms
from tabletopo.setup.trails import lay_trails

TRIES = 8
TANGLE = 11
"""The inches beside other trails from which one trail spoils a board."""
BALANCED_TRIES = 6

# Prices draw nothing, so unlike the rest they may be refitted.
WORK_PER_PIECE = 800
"""Units to site and judge one piece on a usual board."""
TRAILS_FACTOR = 3
"""How much more a piece costs in a theme with trails."""
USUAL_EDGE = 72
"""Inches. On a larger board lines have more points, and more of the pieces find room and get trails."""
UNCROWDED = 12
"""Up to so many pieces, about half of the tries are needed. Beyond it a board is seldom flawless, and takes all."""
GROWTH_PER_PIECE = 1 / 100
"""Each piece is measured against the others, so each adds this share to the cost of all."""
GROWTH_PER_CROWDED_PIECE = 1 / 60
"""The further share for each piece beyond `UNCROWDED`, as places get harder to find."""
BALANCED_FACTOR = 2
"""How much more a try costs when its areas are moved for balance."""


@dataclass(frozen=True)
class _Board:
    state: Setup
    flaws: tuple[int, ...]
    """Counts of what is wrong with it, gravest first."""


def tries(pieces: int, most: int) -> int:
    """A crowded board gets fewer tries, so that its cost grows only with its pieces."""
    return max(1, min(most, 12 * most // max(1, pieces)))


def layout_work(terms: Terms) -> float:
    """The units of work that a layout may take."""
    rolls = terms.options.rolls
    pieces = max(4, terms.rules.table.entries[-1].max if rolls is None else rolls)
    boards = tries(pieces, TRIES) * (0.5 if pieces <= UNCROWDED else 1)
    if terms.options.balance and terms.copies == 1:
        boards += BALANCED_FACTOR * tries(pieces, BALANCED_TRIES)
    growth = 1 + GROWTH_PER_PIECE * pieces + GROWTH_PER_CROWDED_PIECE * max(0, pieces - UNCROWDED)
    size = math.sqrt(terms.board.longest / USUAL_EDGE)
    trails = TRAILS_FACTOR if terms.rules.theme.trails else 1
    return round(WORK_PER_PIECE * pieces * boards * growth * size * trails)


def complete(state: Setup, seed: str) -> Setup:
    """Play out whatever is left. It sees all the rolls, and tries several arrangements of them."""
    key, options = root(seed), state.terms.options
    state = _settled(state, key)
    plan = draft(state, key)
    key = child(key, f"arrangement/{options.arrangement or ''}")
    best = _attempt(state, plan, Stream(key, "try/0"))
    for number in range(1, tries(len(plan.cutouts), TRIES)):
        # A tangle is worth a third try, but not a seventh.
        if not any(best.flaws[: 4 if number < 3 else 3]):
            break
        best = _attempt(state, plan, Stream(key, f"try/{number}"), best)
    if options.balance and state.terms.copies == 1:
        best = _fairest(state, plan, key, best)
    return replace(best.state, history=())


def _settled(state: Setup, key: bytes) -> Setup:
    """Close an open proposal. The placer gives consent only where the options do."""
    if state.phase == "consent":
        state = apply(state, moves.answer(state, agree=state.terms.options.long_features))
    if state.phase == "crossing":
        state = apply(state, moves.site_crossing(state, crossing_ideas(state, Stream(key, "crossing"))[0]))
    return state


def _attempt(
    state: Setup, plan: Draft, stream: Stream, rival: _Board | None = None, *, balanced: bool = False
) -> _Board:
    """One arrangement. It gives way to a `rival` that is as good, as soon as that is sure."""
    space = Space(state.terms, state.field, len(state.field.pieces) + len(plan.cutouts))
    arrange(space, plan.cutouts, stream)
    if balanced:
        rebalance(space, plan.cutouts, stream)
    dropped = 0
    while state.phase in ("roll", "place"):
        if state.phase == "roll":
            state = apply(state, Rolled(roll=plan.rolls[len(state.rolls)]))
            continue
        before = len(state.field.pieces), len(state.deviations)
        state = _place(state, space.pieces.get(state.next_id))
        dropped += (len(state.field.pieces), len(state.deviations)) == before
    tangles = 0
    for source, count in hardest_first(state):
        if rival and (0, len(state.deviations) + dropped, 0, tangles) >= rival.flaws:
            return rival
        routes = route_all(state, source, [stream] * count)
        tangles += sum(int(found.crowding) for found in routes if found.crowding > TANGLE)
        state = apply(state, lay_trails(state, source.id, [(found.trail, found.leeway) for found in routes]))
    field = state.field
    missing = sum(deviation.rule == Rule.NO_ROOM.value for deviation in state.deviations)
    broken = len(state.deviations) + 2 * missing + dropped + len(list(jungle_cover_faults(field)))
    unreached = len(unreached_sides(field)) if len(field.trails) > 2 else 0
    flaws = (not zones_connect(field), broken, unreached, tangles)
    return rival if rival and rival.flaws <= flaws else _Board(state, flaws)


def _place(state: Setup, piece: Piece | None) -> Setup:
    if piece:
        try:
            return apply(state, moves.place(state, piece, agreed=True))
        except Refusal:
            pass  # The referee has the last word: a piece that it refuses has found no room on this try.
    return apply(state, moves.skip(state, room_found=False))


def _fairest(state: Setup, plan: Draft, key: bytes, plain: _Board) -> _Board:
    """The fairest of several rebalanced boards that are as sound, and about as well spread, as the plain one."""
    count = tries(len(plan.cutouts), BALANCED_TRIES)
    boards = [
        plain,
        *(_attempt(state, plan, Stream(key, f"balance/{number}"), balanced=True) for number in range(count)),
    ]
    spread = emptiness(plain.state.field)

    def rank(board: _Board) -> tuple[float, ...]:
        emptier = max(0.0, emptiness(board.state.field) / max(spread, 0.01) - 1)
        return (*board.flaws[:3], fairness(board.state.field).imbalance + 0.6 * emptier + 0.03 * board.flaws[3])

    return min(boards, key=rank)


class PlacerV1:
    """Generator 1, as the registry of placers sees it."""

    work = staticmethod(layout_work)
    complete = staticmethod(complete)
    suggest = staticmethod(suggest)
    carry_out = staticmethod(carry_out)
    shopping_list = staticmethod(shopping_list)
