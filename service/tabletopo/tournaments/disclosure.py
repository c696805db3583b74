"""What an announcement says that its reveals give away. These words are committed to, so they never change."""

from collections.abc import Iterator

from tabletopo.generator.versions import SEARCHING_GENERATOR
from tabletopo.tournaments.hall import Hall


def disclosure(hall: Hall) -> str | None:
    """None on generator 1, whose announcements were released without one."""
    if hall.settings.generator < SEARCHING_GENERATOR:
        return None
    return " ".join([*_about_reveals(hall), *_about_choices(hall)])


def _about_reveals(hall: Hall) -> Iterator[str]:
    lasting = [played for played in hall.set_ups.values() if len(played) > 1]
    for played in lasting:
        first, last = played[0], played[-1]
        yield f"The reveal of round {first} gives away the terrain of every table for rounds {first} to {last}."
    if hall.settings.mode == "own-box":
        yield "The first reveal gives away the pieces that each table keeps, but not where they stand in later rounds."
    elif not lasting:
        yield "Each reveal gives away its own round, and no other."
    elif len(hall.set_ups) > 1:
        yield "No reveal gives away terrain that is set up later."


def _about_choices(hall: Hall) -> Iterator[str]:
    for number in hall.set_ups:
        if hall.settings.rounds[number - 1].hand_made:
            yield f"The organiser chose the board of round {number}: it is fixed already, and its reveal shows it."
