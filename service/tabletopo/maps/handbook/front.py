"""The first and the last page of a players' pack: the schedule, and how to check the draw."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from tabletopo.battlefield.field import Battlefield
from tabletopo.maps.handbook import pictures
from tabletopo.maps.handbook.rounds import AnnouncedRound
from tabletopo.maps.handbook.sections import Cover, Proof, ScheduleRow, Section, Svg
from tabletopo.maps.handbook.terrain import sorts_of_terrain
from tabletopo.tournaments.documents import Announcement, Mode

SWATCHES_IN_A_FRIEZE = 8

_HOW_TABLES_DIFFER: dict[Mode, str] = {
    "same-map": "In each round, every table has the same map.",
    "own-box": "Each table keeps its pieces all day. They are placed anew for each round.",
    "all-different": "Every table has a new map in every round.",
    "standing": "Each table's terrain stays where it is, while the scenario changes round it.",
}

Theme = tuple[Battlefield, Collection[str]]
"""A bare table of some theme, and the kinds of piece that the event can put on it."""


def cover(
    announcement: Announcement, rounds: Sequence[AnnouncedRound], revealed: Collection[int], themes: Sequence[Theme]
) -> list[Section]:
    facts = f"{_counted(len(rounds), 'round')} on {_counted(announcement.tables, 'table')}"
    schedule = [_schedule_row(announced, is_revealed=announced.number in revealed) for announced in rounds]
    frieze = list(islice(_swatches(themes), SWATCHES_IN_A_FRIEZE))
    notes = [_HOW_TABLES_DIFFER[announcement.mode], "North is at the top of every map."]
    return [Cover(facts, frieze, schedule, notes)]


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def _schedule_row(announced: AnnouncedRound, *, is_revealed: bool) -> ScheduleRow:
    table = announced.bare_table
    return ScheduleRow(
        round=announced.number,
        name=announced.settings.name or "",
        time=announced.settings.time or "",
        scenario=announced.subject,
        terrain=announced.terrain,
        is_revealed=is_revealed,
        diagram=pictures.scenario_diagram(table) if table and table.zones else None,
    )


def _swatches(themes: Sequence[Theme]) -> Iterator[Svg]:
    for table, piece_kinds in themes:
        for kind, variant in sorts_of_terrain(table.rules, piece_kinds):
            yield pictures.swatch(table, kind, variant)


def proof(announcement: Announcement, origin: str | None) -> list[Section]:
    url = f"{origin}/?view=verify" if origin else None
    code = pictures.qr_code(url) if url else None
    steps = list(_steps(announcement, has_page=url is not None))
    return [Proof(steps, url, code, list(_limits(announcement)), announcement.commitments)]


def _steps(announcement: Announcement, *, has_page: bool) -> Iterator[str]:
    yield (
        "Before the event, the organiser published a file, announcement.json. Keep your own copy. "
        "It has the fingerprints below, one for each round."
    )
    yield "As a round begins, the organiser publishes its reveal, such as reveal-1.json."
    page = "the page at the address shown here" if has_page else "the Verify page of any Tabletopo service"
    yield f"Give both files to {page}, or run: tabletopo verify announcement.json reveal-1.json"
    source = announcement.beacon_source
    if source:
        yield (
            f"It shows a public value, the beacon. Check that this is exactly what was published at {source.time} "
            f"by: {source.source}. Check too that the announcement came before that."
        )
    yield "It lists what every table must have. Compare that with your table."


def _limits(announcement: Announcement) -> Iterator[str]:
    yield "A valid reveal shows that the round was fixed when the event was announced, and was not changed since."
    if announcement.beacon_source:
        yield "With the beacon checked, it also shows that the organiser could not know the drawn maps at that time."
    else:
        yield "This event names no beacon, so it does not show that the organiser took the first maps that came up."
    if any(settings.hand_made for settings in announcement.rounds):
        yield "A hand-made map is the organiser's own choice."
    yield "It does not show that the maps were kept secret."
    if announcement.disclosure:
        yield announcement.disclosure
