"""A page for each round of a players' pack, and a map for each table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from tabletopo.battlefield.board import Board, Edge, Zone
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, closed
from tabletopo.battlefield.scenarios import FittedScenario, fit
from tabletopo.maps.handbook import pictures
from tabletopo.maps.handbook.sections import Fact, RoundPage, Section, SmallMap, TableMap
from tabletopo.maps.legend import tape_reading
from tabletopo.packs.scenarios import ControlPoints
from tabletopo.packs.tables import Table
from tabletopo.tournaments.boards import TableBoard
from tabletopo.tournaments.documents import Announcement, Round
from tabletopo.tournaments.draws import TableRoll
from tabletopo.tournaments.hall import Hall

TIMES = "\N{MULTIPLICATION SIGN}"
NO_BREAK = "\N{NO-BREAK SPACE}"
MOST_CORNERS_LISTED = 10


@dataclass(frozen=True)
class AnnouncedRound:
    """What anyone can tell of a round from the announcement."""

    number: int
    settings: Round
    bare_table: Battlefield | None
    """Its zones and objectives, with no terrain. None in a round that rolls on a chart."""
    chart: Table | None
    set_up_in: int

    @property
    def subject(self) -> str:
        if self.chart:
            return self.chart.name
        if self.bare_table and self.bare_table.scenario:
            return self.bare_table.scenario.name
        if self.settings.hand_made:
            return "As on the map"
        return _STRIPS[self.settings.deployment]

    @property
    def terrain(self) -> str:
        if self.bare_table is None:
            return "Rolled on a chart"
        if self.set_up_in != self.number:
            return f"As in round {self.set_up_in}"
        theme = self.bare_table.rules.theme.name
        return f"{theme}, hand-made" if self.settings.hand_made else theme


_STRIPS = {"longEdges": "Long edges", "shortEdges": "Short edges", "none": "No deployment zones"}


def announced_rounds(hall: Hall, announcement: Announcement) -> list[AnnouncedRound]:
    rounds = []
    for number, settings in enumerate(announcement.rounds, start=1):
        bare_table = _bare_table(hall, number, settings)
        chart = None if bare_table else hall.catalogue.table(settings.theme)
        rounds.append(AnnouncedRound(number, settings, bare_table, chart, hall.set_up_in(number)))
    return rounds


def _bare_table(hall: Hall, number: int, settings: Round) -> Battlefield | None:
    rules = hall.rules(number)
    if rules is None:
        return None
    board = Board(width=settings.width or rules.theme.width, depth=settings.depth or rules.theme.depth)
    strips = board.zones(settings.deployment, settings.deployment_depth) if settings.deployment_depth else []
    scenario = hall.scenario(number)
    fitted = fit(scenario, board, strips) if scenario else FittedScenario(None, tuple(strips))
    return Battlefield(rules, board, fitted.zones, objectives=fitted.objectives, scenario=scenario)


def unrevealed_page(announced: AnnouncedRound, units: str) -> list[Section]:
    what = "What is rolled" if announced.chart else "The map"
    note = f"{what} is not in this pack. It is published when the round begins."
    return [replace(_page(announced, announced.bare_table, units), note=note)]


def one_map_page(announced: AnnouncedRound, board: TableBoard, units: str) -> list[Section]:
    """The page of a round in which all tables are alike."""
    painted = pictures.painted_map(board.field, board.layout.seed, units, with_scenario=True)
    return [replace(_page(announced, board.field, units), note="Every table has this map.", map=painted)]


def many_maps_page(announced: AnnouncedRound, boards: Sequence[TableBoard], units: str) -> list[Section]:
    small_maps = [SmallMap(board.table, pictures.small_map(board.field)) for board in boards]
    note = "Each table has a map of its own. It is shown large, with the names of its pieces, under The tables."
    return [replace(_page(announced, announced.bare_table, units), note=note, small_maps=small_maps)]


def rolls_page(announced: AnnouncedRound, rolls: dict[str, TableRoll], units: str) -> list[Section]:
    """`rolls` is by the tables that have each, as in "Table 3"."""
    facts = [Fact(tables, f"{draw.roll.entry.name}: {draw.roll.entry.text}") for tables, draw in rolls.items()]
    return [replace(_page(announced, None, units), rolls=facts)]


def table_map(boards: Sequence[TableBoard], units: str) -> list[Section]:
    """`boards` are the rounds that are played on one terrain. Zones and objectives show if it has only one."""
    first = boards[0]
    picture = pictures.painted_map(first.field, first.layout.seed, units, with_scenario=len(boards) == 1)
    rounds = _span_words(first.round, boards[-1].round)
    size = first.field.board
    return [TableMap(first.table, rounds, picture, is_upright=size.depth > size.width)]


def _span_words(first: int, last: int) -> str:
    if first == last:
        return f"Round {first}"
    return f"Rounds {first} and {last}" if last == first + 1 else f"Rounds {first} to {last}"


def _page(announced: AnnouncedRound, field: Battlefield | None, units: str) -> RoundPage:
    settings = announced.settings
    title = f"Round {announced.number}: {settings.name}" if settings.name else f"Round {announced.number}"
    page = RoundPage(announced.number, title, settings.time or "", announced.subject, text="", facts=[], diagram=None)
    if field is None:
        return replace(page, text=announced.chart.text if announced.chart else "")
    return replace(
        page,
        subject=field.scenario.name if field.scenario else page.subject,
        text=field.scenario.text if field.scenario else "",
        facts=list(_facts(announced, field, units)),
        diagram=pictures.scenario_diagram(field, units) if field.zones or field.objectives else None,
    )


def _facts(announced: AnnouncedRound, field: Battlefield, units: str) -> Iterator[Fact]:
    board = field.board
    yield Fact("Table", f"{tape_reading(board.width, units)} {TIMES} {tape_reading(board.depth, units)} {units}")
    yield Fact("Terrain", announced.terrain)
    for zone, side in zip(field.zones, board.sides_of(field.zones), strict=True):
        yield Fact(f"{side.title()} zone", _zone_words(board, zone, side, units))
    if field.scenario and field.scenario.control_points:
        yield Fact("Objectives", _control_point_words(field.scenario.control_points, units))
    for objective in field.objectives:
        yield Fact(objective.id, _place_words(board, objective.at, units))


def _zone_words(board: Board, zone: Zone, side: Edge, units: str) -> str:
    depth = max(board.distances(corner)[side] for corner in zone.outline)
    if set(zone.outline) == set(board.along(side, depth)):
        return f"{tape_reading(depth, units)} {units} deep"
    corners = _inner_line(board, zone)
    if len(corners) > MOST_CORNERS_LISTED:
        return "As in the diagram"
    listed = [f"({tape_reading(x, units)},{NO_BREAK}{tape_reading(y, units)})" for x, y in corners]
    return f"Its line runs through {' '.join(listed)}, as on the rulers"


def _inner_line(board: Board, zone: Zone) -> list[XY]:
    """The corners of a zone's rim where it leaves the table's edges, in order."""
    legs = list(pairwise(closed(zone.outline)))
    on_edges = [index for index, leg in enumerate(legs) if _runs_along_an_edge(board, *leg)]
    first = on_edges[0] if on_edges else 0
    inner = [leg for leg in legs[first:] + legs[:first] if not _runs_along_an_edge(board, *leg)]
    return [corner for corner, _ in groupby(corner for leg in inner for corner in leg)]


def _runs_along_an_edge(board: Board, start: XY, end: XY) -> bool:
    from_end = board.distances(end)
    return any(distance == 0 == from_end[edge] for edge, distance in board.distances(start).items())


def _control_point_words(points: ControlPoints, units: str) -> str:
    least = tape_reading(points.least_apart, units)
    return f"{points.dice.upper()} control points, at least {least} {units} apart. The map shows where they stand."


def _place_words(board: Board, at: XY, units: str) -> str:
    """Measured from the nearer edge each way."""
    if at == board.centre:
        return "At the centre"
    distances = board.distances(at)
    across: Edge = "west" if distances["west"] <= distances["east"] else "east"
    down: Edge = "north" if distances["north"] <= distances["south"] else "south"
    readings = [f"{tape_reading(distances[edge], units)} {units} from the {edge}" for edge in (across, down)]
    return ", ".join(readings)
