"""Planning an event. It builds no board."""

from collections.abc import Sequence

from pydantic import Field

from tabletopo.dice.seeds import hidden_seed
from tabletopo.faults import refusal
from tabletopo.generator.requests import LayoutPlan, LayoutRequest
from tabletopo.generator.versions import SEARCHING_GENERATOR
from tabletopo.model import Model
from tabletopo.tournaments import derivation, handmade
from tabletopo.tournaments.disclosure import disclosure
from tabletopo.tournaments.documents import Announcement, EventSettings, Reveal, Tournament
from tabletopo.tournaments.draws import Draw, HandMadeBoard, TableRoll
from tabletopo.tournaments.hall import Hall
from tabletopo.tournaments.pack_digests import pack_digests
from tabletopo.tournaments.packed_items import PackedItem, from_stock, left_over, most_needed, pieces_for, pieces_on
from tabletopo.tournaments.road_bridges import has_roads
from tabletopo.tournaments.warnings import event_warnings


class TableDraw(Model):
    """What one table gets in one round."""

    number: int
    """The table's number, from 1."""
    seed: str
    """The seed of its board, or of its roll. A hand-made board has its id here."""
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
    name: str | None
    """What players call it, if it has a name."""
    time: str | None
    """When it begins, if that was given."""
    scenario: str | None
    """The id of its scenario, if it has one."""
    stands_since: int | None
    """The earlier round for which its terrain was set up. Null if the tables are set up for this one."""
    hand_made: bool
    """Whether its board is the organiser's own."""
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
    cupboard: list[PackedItem] = Field(default_factory=list)
    """What no table needs of the stock. Empty on generator 1."""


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


def reveals(event: Tournament, hall: Hall, secret: str) -> list[Reveal]:
    """What opens each round, in order."""
    beacon = None
    if event.beacon:
        if event.beacon_source is None:
            message = "A beacon proves nothing unless it was announced. Name it in beaconSource first."
            raise refusal("invalid", message, rule="beacon", where="beacon")
        beacon = derivation.canonical_beacon(event.beacon, event.beacon_source.spelling)
    round_reveals = []
    for number, game_round in enumerate(hall.settings.rounds, start=1):
        reveal = derivation.reveal_of(secret, number, event.mode, beacon, hall.set_up_in(number))
        if game_round.layout:
            reveal = reveal.but(
                layout_text=handmade.board_text(game_round.layout), board_id=handmade.saved_id(game_round.layout)
            )
        round_reveals.append(reveal)
    return round_reveals


def plan(event: Tournament, hall: Hall) -> TournamentPlan:
    """The whole event, or only its announcement while its beacon is still to come."""
    secret = event.secret or hidden_seed()
    round_reveals = reveals(event, hall, secret)
    awaits_beacon = event.beacon_source is not None and not event.beacon
    rounds = [] if awaits_beacon else planned_rounds(hall, round_reveals)
    return TournamentPlan(
        announcement=announcement(hall, round_reveals),
        secret=None if event.secret else secret,
        rounds=rounds,
        packing=None if awaits_beacon else packing(rounds, hall),
        warnings=list(event_warnings(event, hall, round_reveals)),
    )


def planned_rounds(hall: Hall, round_reveals: list[Reveal]) -> list[PlannedRound]:
    planned: list[PlannedRound] = []
    for reveal in round_reveals:
        stands = planned and hall.set_up_in(planned[-1].number) == hall.set_up_in(reveal.round)
        pieces = [table.pieces for table in planned[-1].tables] if stands else None
        planned.append(_planned_round(hall, reveal, table_draws(hall, reveal, pieces)))
    return planned


def _planned_round(hall: Hall, reveal: Reveal, tables: list[TableDraw]) -> PlannedRound:
    number = reveal.round
    game_round = hall.settings.rounds[number - 1]
    scenario = hall.scenario(number)
    set_up_in = hall.set_up_in(number)
    return PlannedRound(
        number=number,
        theme=game_round.theme,
        name=game_round.name,
        time=game_round.time,
        scenario=scenario.id if scenario else None,
        stands_since=None if set_up_in == number else set_up_in,
        hand_made=bool(game_round.hand_made),
        reveal=reveal,
        tables=tables,
    )


def announcement(hall: Hall, round_reveals: list[Reveal]) -> Announcement:
    uncommitted = Announcement(
        **hall.settings.fields_of(EventSettings, rounds=hall.rounds),
        disclosure=disclosure(hall),
        pack_digests=pack_digests(hall),
        commitments=[],
    )
    settings = derivation.canonical(uncommitted)
    return uncommitted.but(commitments=[derivation.commitment_of(settings, reveal) for reveal in round_reveals])


def table_draws(hall: Hall, reveal: Reveal, pieces: list[list[PackedItem]] | None = None) -> list[TableDraw]:
    """`pieces` are those of each table, where they are known from an earlier round."""
    draws = hall.draws(reveal)
    numbers = range(1, len(draws) + 1)
    if hall.has_one_map(reveal.round):
        first = _table_draw(1, draws[0], pieces=[])
        pieces = pieces or _pieces_by_table(draws[0], numbers, hall)
        return [first.but(number=number, pieces=pieces[number - 1]) for number in numbers]
    pieces = pieces or [_pieces_by_table(draws[number - 1], [number], hall)[0] for number in numbers]
    return [_table_draw(number, draws[number - 1], pieces[number - 1]) for number in numbers]


def _pieces_by_table(draw: Draw, tables: Sequence[int], hall: Hall) -> list[list[PackedItem]]:
    if isinstance(draw, LayoutPlan):
        return pieces_for(draw, tables, hall.deal)
    pieces = pieces_on(draw.given.field()) if isinstance(draw, HandMadeBoard) else []
    return [pieces] * len(tables)


def _table_draw(number: int, draw: Draw, pieces: list[PackedItem]) -> TableDraw:
    if isinstance(draw, TableRoll):
        terrain = draw.roll.entry.name
        return TableDraw(number=number, seed=draw.seed, link=draw.link, replay=None, terrain=terrain, pieces=pieces)
    if isinstance(draw, HandMadeBoard):
        return TableDraw(number=number, seed=draw.id, link=draw.link, replay=None, terrain=None, pieces=pieces)
    url = draw.request.link
    replay = None if url else draw.request
    return TableDraw(number=number, seed=draw.seed, link=url, replay=replay, terrain=None, pieces=pieces)


def packing(rounds: Sequence[PlannedRound], hall: Hall) -> Packing:
    """What lasts the hall, and each table, through these rounds."""
    set_ups = {hall.set_up_in(planned.number): planned for planned in rounds}
    by_set_up = [_to_pack(planned, hall) for planned in set_ups.values()]
    in_the_hall = most_needed([piece for pieces in by_table for piece in pieces] for by_table in by_set_up)
    boxes = [
        TableBox(number=number, pieces=most_needed(occasions))
        for number, occasions in enumerate(zip(*by_set_up, strict=True), start=1)
    ]
    owned = [*hall.deal.cupboard, *(piece for box in hall.deal.boxes for piece in box)] if hall.deal else []
    return Packing(hall=in_the_hall, tables=boxes, cupboard=left_over(map(from_stock, owned), in_the_hall))


def _to_pack(planned: PlannedRound, hall: Hall) -> list[list[PackedItem]]:
    """By table: its pieces and, on generator 2, the bridges that its roads may turn out to need."""
    terms = hall.terms(planned.number)
    if terms is None or hall.settings.generator < SEARCHING_GENERATOR or not has_roads(terms.rules):
        return [table.pieces for table in planned.tables]
    boards = [draw for draw in hall.draws(planned.reveal) if isinstance(draw, LayoutPlan)]
    if hall.has_one_map(planned.number):
        return pieces_for(boards[0], range(1, len(boards) + 1), hall.deal, with_road_bridges=True)
    return [
        pieces_for(board, [number], hall.deal, with_road_bridges=True)[0]
        for number, board in enumerate(boards, start=1)
    ]
