"""Planning an event, and checking a round against its announcement. Neither builds a board."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import reduce
from operator import add, or_

from pydantic import Field

from tabletopo.dice.seeds import hidden_seed
from tabletopo.dice.stream import root
from tabletopo.faults import Refusal, refusal
from tabletopo.generator.drafting import shopping_list
from tabletopo.generator.requests import Commission, LayoutRequest
from tabletopo.model import Model
from tabletopo.procedures.setup.state import start
from tabletopo.tournaments import derivation
from tabletopo.tournaments.documents import Announcement, EventSettings, Reveal, Tournament
from tabletopo.tournaments.hall import Hall, TableRoll

Things = Counter[tuple[str, str]]


class PackedItem(Model):
    """Some like pieces or crossings."""

    kind: str
    """Their kind."""
    name: str
    """Their name for players."""
    count: int
    """How many."""


class TableDraw(Model):
    """What one table gets in one round."""

    number: int
    """The table's number, from 1."""
    seed: str
    """The seed of its board, or of its roll."""
    link: str | None
    """A relative URL for its layout, or for its roll. Null with an inline pack or footprints."""
    replay: LayoutRequest | None
    """Where a layout has no link: the body to post to `/v1/layouts`."""
    terrain: str | None
    """In a round without boards, the name of what was rolled."""
    pieces: list[PackedItem]
    """What it takes to set up."""


class PlannedRound(Model):
    """One round. Keep it secret until it begins."""

    number: int
    """The round's number, from 1."""
    theme: str
    """Its theme, or its table."""
    reveal: Reveal
    """What to publish when it begins."""
    tables: list[TableDraw]
    """What each table gets."""


class TableBox(Model):
    """What one table needs to last the event."""

    number: int
    """The table's number."""
    pieces: list[PackedItem]
    """The most of each kind that any round asks of it."""


class Packing(Model):
    """What to bring."""

    hall: list[PackedItem]
    """The most of each kind that stands in the hall at once."""
    tables: list[TableBox]
    """The same for each table."""


class TournamentPlan(Model):
    """A whole event. Only its announcement is public."""

    announcement: Announcement
    """What to publish before the event."""
    secret: str | None
    """The secret, if the service made it. Keep it: nothing is stored."""
    rounds: list[PlannedRound]
    """The rounds. Empty until a beacon that was announced is passed."""
    packing: Packing | None
    """What to bring. Null until such a beacon is passed."""
    warnings: list[str]
    """What the organiser should know."""


class Verification(Model):
    """Whether a round was fixed when the announcement was made."""

    valid: bool
    """Whether the reveal opens the announcement's commitment."""
    reason: str | None = None
    """Why not."""
    beacon: str | None = None
    """The beacon that was used. Compare it with its source: the service cannot."""
    tables: list[TableDraw] = Field(default_factory=list)
    """What each table must have, if it is valid."""


def reveals(event: Tournament, secret: str) -> list[Reveal]:
    if event.beacon and not event.beacon_source:
        message = "A beacon proves nothing unless it was announced. Name it in beaconSource first."
        raise refusal("invalid", message, rule="beacon", where="beacon")
    beacon = (
        derivation.spelled(event.beacon, event.beacon_source.spelling) if event.beacon and event.beacon_source else None
    )
    return [derivation.reveal_of(secret, number + 1, event.mode, beacon) for number in range(len(event.rounds))]


def plan(event: Tournament, hall: Hall) -> TournamentPlan:
    secret = event.secret or hidden_seed()
    opened = reveals(event, secret)
    announcement = Announcement(**event.fields_of(EventSettings, rounds=hall.rounds), commitments=[])
    settings = derivation.canonical(announcement)
    announcement = announcement.but(commitments=[derivation.commitment_of(settings, each) for each in opened])
    warnings = []
    if event.secret and derivation.is_guessable(event.secret, event.name):
        warnings.append("The secret could be guessed, and every board with it. Leave it out to get a strong one.")
    if hall.unused:
        few = f"There are too few like pieces for all {event.tables} tables to have one, so no map uses"
        warnings.append(f"{few}: {', '.join(hall.unused)}. The modes own-box and all-different can use them.")
    made = None if event.secret else secret
    if event.beacon_source and not event.beacon:
        return TournamentPlan(announcement=announcement, secret=made, rounds=[], packing=None, warnings=warnings)
    rounds = [
        PlannedRound(number=reveal.round, theme=each.theme, reveal=reveal, tables=_tables(hall, reveal))
        for each, reveal in zip(event.rounds, opened, strict=True)
    ]
    return TournamentPlan(
        announcement=announcement, secret=made, rounds=rounds, packing=packing(rounds), warnings=warnings
    )


def _tables(hall: Hall, reveal: Reveal) -> list[TableDraw]:
    draws = hall.draws(reveal)
    if hall.settings.mode == "same-map":
        first = _table(1, draws[0])
        return [first.but(number=number + 1) for number in range(len(draws))]
    return [_table(number, draw) for number, draw in enumerate(draws, start=1)]


def _table(number: int, draw: Commission | TableRoll) -> TableDraw:
    if isinstance(draw, TableRoll):
        return TableDraw(
            number=number, seed=draw.seed, link=draw.link, replay=None, terrain=draw.roll.entry.name, pieces=[]
        )
    rules, url = draw.terms.rules, draw.request.link
    things = shopping_list(start(draw.terms), root(draw.seed))
    pieces = _packed(Counter((kind, (rules[kind].variant(variant) or rules[kind]).name) for kind, variant in things))
    return TableDraw(
        number=number, seed=draw.seed, link=url, replay=None if url else draw.request, terrain=None, pieces=pieces
    )


def _packed(things: Things) -> list[PackedItem]:
    return [PackedItem(kind=kind, name=name, count=count) for (kind, name), count in sorted(things.items())]


def packing(rounds: list[PlannedRound]) -> Packing:
    """A stock counts kinds, so one piece stands for any form of its kind from round to round."""
    names: dict[str, set[str]] = {}
    needs = [[Counter[str]() for _ in each.tables] for each in rounds]
    for each, counts in zip(rounds, needs, strict=True):
        for table, count in zip(each.tables, counts, strict=True):
            for piece in table.pieces:
                count[piece.kind] += piece.count
                names.setdefault(piece.kind, set()).add(piece.name)

    def most(counts: Iterable[Counter[str]]) -> list[PackedItem]:
        return _packed(
            Counter({(kind, " or ".join(sorted(names[kind]))): n for kind, n in reduce(or_, counts).items()})
        )

    boxes = [TableBox(number=number, pieces=most(counts)) for number, counts in enumerate(zip(*needs, strict=True), 1)]
    return Packing(hall=most(reduce(add, counts) for counts in needs), tables=boxes)


def flaw(announcement: Announcement, reveal: Reveal) -> str | None:
    """Why a reveal does not open an announcement."""
    source, rounds = announcement.beacon_source, len(announcement.rounds)
    if announcement.derivation != derivation.VERSION:
        return f"There is no derivation {announcement.derivation}."
    if len(announcement.commitments) != rounds:
        return f"The announcement has {rounds} rounds and {len(announcement.commitments)} commitments."
    if not 1 <= reveal.round <= rounds:
        return f"The announcement has {rounds} rounds, and this reveals round {reveal.round}."
    keys = [reveal.key] if reveal.box_key is None else [reveal.key, reveal.box_key]
    if len(keys) != 1 + (announcement.mode == "own-box") or not all(re.fullmatch("[0-9a-f]{64}", key) for key in keys):
        return "The reveal's keys are not those of this mode: each is 64 hex digits, and only own-box has a boxKey."
    if (
        derivation.commitment_of(derivation.canonical(announcement), reveal)
        != announcement.commitments[reveal.round - 1]
    ):
        return (
            f"The commitment for round {reveal.round} does not match: a setting, the secret or the round was changed."
        )
    if source is None or reveal.beacon is None:
        return (
            None
            if (source, reveal.beacon) == (None, None)
            else "Only one of the announcement and the reveal has a beacon."
        )
    try:
        respelled = derivation.spelled(reveal.beacon, source.spelling) != reveal.beacon
    except Refusal:
        respelled = True
    return f"The beacon is not in its announced spelling, {source.spelling}." if respelled else None


def verified(hall: Hall, reveal: Reveal) -> Verification:
    """For a reveal that has no `flaw`."""
    return Verification(valid=True, beacon=reveal.beacon, tables=_tables(hall, reveal))
