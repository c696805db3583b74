"""What an organiser should know before announcing an event."""

from collections import Counter
from collections.abc import Iterator

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.referee.whole import board_faults
from tabletopo.setup.naming import kind_named
from tabletopo.tournaments.documents import Reveal, Tournament
from tabletopo.tournaments.draws import HandMadeBoard
from tabletopo.tournaments.hall import Hall
from tabletopo.tournaments.secret_strength import is_guessable


def event_warnings(event: Tournament, hall: Hall, reveals: list[Reveal]) -> Iterator[str]:
    """`event` is as its organiser wrote it. Refuses a hand-made board that cannot be measured."""
    if event.secret and is_guessable(event.secret, event.name):
        yield "The secret could be guessed, and every board with it. Leave it out to get a strong one."
    yield from hall.stock_warnings
    yield from _about_resets(event, hall)
    yield from _about_boxes(hall)
    for number in hall.set_ups:
        if hall.settings.rounds[number - 1].hand_made:
            draw = hall.draws(reveals[number - 1])[0]
            assert isinstance(draw, HandMadeBoard)
            yield from _about_hand_made(number, draw.given.field(), hall)


def _about_resets(event: Tournament, hall: Hall) -> Iterator[str]:
    if event.mode != "standing":
        if any(asked.reset is not None for asked in event.rounds):
            yield f"In {event.mode} mode the tables are set up for every round. For terrain that stands, use standing."
        return
    for number in list(hall.set_ups)[1:]:
        asked = event.rounds[number - 1]
        if not (asked.reset or asked.layout) and hall.has_boards(number):
            yield f"Round {number} has other terrain than round {number - 1}, so every table is set up anew for it."


def _about_boxes(hall: Hall) -> Iterator[str]:
    if hall.settings.mode != "own-box":
        return
    themes = dict.fromkeys(terms.rules.theme.id for terms in map(hall.terms, hall.set_ups) if terms)
    if len(themes) > 1:
        yield f"Each table's box must hold its pieces for every theme: {', '.join(themes)}."


def _about_hand_made(number: int, field: Battlefield, hall: Hall) -> Iterator[str]:
    subject = f"The hand-made board of round {number}"
    fault = next(board_faults(field), None)
    if fault:
        yield f"{subject} breaks a rule of its theme. {fault.message}"
    owned: Counter[str | None] = Counter()
    for item in hall.settings.stock:
        owned[kind_named(item.kind, field.rules)] += item.count
    for kind, count in Counter(piece.kind for piece in field.pieces).items():
        needed = count * hall.settings.tables
        is_limited = kind in owned or hall.settings.stock_only
        if is_limited and owned[kind] < needed:
            name = field.rules[kind].name
            yield f"{subject} needs {needed} of {name} for all tables, and the stock has {owned[kind]}."
