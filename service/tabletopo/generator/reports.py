"""The report on play that a finished board carries, from generator 2 on."""

from tabletopo.battlefield.play.documents import Play
from tabletopo.battlefield.play.pricing import usual_play_work
from tabletopo.battlefield.play.report import measure_play
from tabletopo.generator.versions import SEARCHING_GENERATOR
from tabletopo.setup.state import Setup
from tabletopo.setup.terms import Terms


def report_on(generator: int, finished: Setup) -> Play | None:
    if generator < SEARCHING_GENERATOR:
        return None
    terms = finished.terms
    return measure_play(finished.field, terms.scenarios[1:], passage=terms.passage, openness=terms.openness)


def reporting_work(generator: int, terms: Terms) -> float:
    """The units of work that `report_on` may take."""
    if generator < SEARCHING_GENERATOR:
        return 0
    return usual_play_work(terms.board, terms.most_rolls, len(terms.scenarios))
