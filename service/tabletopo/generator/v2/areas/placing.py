"""Placing areas round what already stands: how many steps the search takes, and in what order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle

from tabletopo.battlefield import geometry
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.pieces import Piece
from tabletopo.dice.stream import Stream
from tabletopo.generator.v1.cutouts import Cutout
from tabletopo.generator.v2.areas import weights
from tabletopo.generator.v2.areas.bodies import Body, fixture_of
from tabletopo.generator.v2.areas.search import Problem, Search
from tabletopo.setup.state import Setup
from tabletopo.setup.terms import Terms

SWEEPS = 3
"""How often each body is lifted, where there are few."""
MORE_SWEEPS = 5
"""At most so many follow, for as long as the board is past some weight's limit and is still getting better."""
LEAST_GAIN = 60
"""A sweep that saves less than this has found nothing."""
STEPS_PER_CHECK = 2
FEW_BODIES = 8
STEPS_PER_FURTHER_BODY = 2
"""A body beyond the first few adds only so many steps, since one piece among many matters less."""
FIRST_HEAT = 400
"""The most that chance adds to a pose's cost when a body first stands. It is what makes seeds differ."""
HEAT = 160
"""The same in the first sweep. It falls evenly, and is gone after `COOLING` of the steps."""
COOLING = 0.7
MOST_FAILURES = 3
"""After so many bodies in a row have found no room, only a clearly smaller one is tried."""
CLEARLY_SMALLER = 0.85
DISTINCT = 6
"""Inches between the places offered to a player."""


@dataclass(frozen=True)
class Placement:
    pieces: list[Piece]
    """Those that found room, without their twins."""
    is_good: bool
    """Whether it is fair, and as open as was wished."""
    cost: int
    steps: int


def place_areas(
    terms: Terms, field: Battlefield, cutouts: Sequence[Cutout], keep_clear: Sequence[Points], stream: Stream
) -> Placement:
    """Search for the areas' places. `field` holds all that is fixed, with its twins."""
    cutouts = stream.shuffled(cutouts)
    search = _search(_problem(terms, field, cutouts, keep_clear), stream)
    usual_terms = replace(terms, options=terms.options.but(passage=None))
    if usual_terms.passage < terms.passage and not search.lets_widest_base_through():
        # The score saw no merit in any narrower way, so even the theme's usual base may be shut out.
        second = _search(_problem(usual_terms, field, cutouts, keep_clear), stream)
        return Placement(second.pieces(), False, second.cost + weights.NO_PASSAGE.each, search.steps + second.steps)
    is_good = search.is_fair() and search.is_open_as_wished()
    return Placement(search.pieces(), is_good, search.cost, search.steps)


def _search(problem: Problem, stream: Stream) -> Search:
    search = Search(problem, stream)
    numbers = _stand_all(problem, search)
    order = cycle(numbers)
    steps = step_count(len(numbers), SWEEPS)
    cooling_steps = round(COOLING * steps)
    for step in range(steps):
        search.step(next(order), HEAT * max(0, cooling_steps - step) // cooling_steps)
    _polish(search, order, len(numbers))
    return search


def _polish(search: Search, order: Iterator[int], bodies: int) -> None:
    """Keep stepping until the board is within every limit, or is stuck."""
    cost_to_beat = search.cost
    last_gain = 0
    for step in range(step_count(bodies, MORE_SWEEPS)):
        if step - last_gain >= bodies or (step % STEPS_PER_CHECK == 0 and search.is_content()):
            return
        search.step(next(order), heat=0)
        if search.cost <= cost_to_beat - LEAST_GAIN:
            cost_to_beat = search.cost
            last_gain = step + 1


def step_count(bodies: int, sweeps: int) -> int:
    few = min(bodies, FEW_BODIES)
    return sweeps * few + STEPS_PER_FURTHER_BODY * (bodies - few)


def best_places(state: Setup, cutout: Cutout, stream: Stream, count: int) -> list[Piece]:
    """Up to so many good places for one area, well apart, on the board as it stands."""
    search = Search(_problem(state.terms, state.field, [cutout], ()), stream)
    chosen: list[Piece] = []
    for piece in search.ranked_places(0):
        middle = geometry.middle(piece.outline)
        if all(geometry.distance(middle, geometry.middle(other.outline)) >= DISTINCT for other in chosen):
            chosen.append(piece)
    return chosen[:count]


def _problem(terms: Terms, field: Battlefield, cutouts: Sequence[Cutout], keep_clear: Sequence[Points]) -> Problem:
    areas = [(cutout, terms.rules[cutout.order.kind].area) for cutout in cutouts]
    bodies = [Body(terms, cutout, area) for cutout, area in areas if area]
    # The first body to stand takes the centre. If that were the largest, all boards would look alike.
    first = next((body for body in bodies if not body.area.against_edge), None)
    bodies.sort(key=lambda body: (body is not first, not body.is_confined, -round(body.square_inches)))
    pieces = [piece for piece in field.pieces if not terms.rules[piece.kind].band]
    return Problem(terms, bodies, [fixture_of(piece, terms.board.centre) for piece in pieces], keep_clear)


def _stand_all(problem: Problem, search: Search) -> list[int]:
    """Stand each body, the hardest to fit first. Gives the numbers of those that are worth more steps."""
    numbers = []
    failed_sizes: list[float] = []
    for number, body in enumerate(problem.bodies):
        is_hopeless = len(failed_sizes) >= MOST_FAILURES and body.square_inches > CLEARLY_SMALLER * failed_sizes[-1]
        if is_hopeless:
            continue
        search.step(number, FIRST_HEAT)
        if search.is_standing(number):
            numbers.append(number)
            continue
        # Room may yet open as the others move, but on a board that is plainly full it is not worth the steps.
        if not failed_sizes:
            numbers.append(number)
        if not body.is_confined:
            failed_sizes.append(body.square_inches)
    return numbers
