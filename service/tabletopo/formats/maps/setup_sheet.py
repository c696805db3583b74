"""The black-and-white sheet from which a table is set up with a tape measure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from string import ascii_lowercase

from shapely import LineString

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.board import Board, Edge
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.layout import Layout
from tabletopo.battlefield.measures import across
from tabletopo.battlefield.pieces import Piece
from tabletopo.formats.lettering import shortened, text_width
from tabletopo.formats.maps import terrain
from tabletopo.formats.maps.battle_map import rulers
from tabletopo.formats.maps.labels import Room, spots_along, spots_on
from tabletopo.formats.maps.legend import keys, measure, summary
from tabletopo.formats.paper import Paper, Sheet
from tabletopo.formats.svg import Page, placed, tag, text

TALLEST_BOARD = 310
MOST_WAYPOINTS = 12


@dataclass(frozen=True)
class _Item:
    id: str
    heading: str
    points: list[tuple[str, XY]]
    """Each with its letter, and what stands there."""


def tape(board: Board, point: XY, units: str) -> str:
    """A point by its distances from the nearer of west and east, and the nearer of north and south."""
    distances = board.distances(point)
    pairs: tuple[tuple[Edge, Edge], ...] = (("west", "east"), ("north", "south"))
    edges = (min(pair, key=distances.__getitem__) for pair in pairs)
    return ", ".join(f"{edge[0].upper()} {measure(distances[edge], units)}" for edge in edges)


def setup_sheet(
    field: Battlefield,
    layout: Layout,
    *,
    paper: Paper,
    units: str,
    base_url: str | None,
    title: str = "",
    event: str = "",
) -> list[Page]:
    name, url = field.rules.theme.name, f"{base_url or ''}{layout.link}" if layout.link else None
    facts = summary(field, layout, units)
    sheet = Sheet(
        paper, title or name, f"{name} · {facts}" if title else facts, above=event, qr=url if base_url else None
    )
    zone = (
        f" Dashed lines are the deployment zones, {measure(field.board.depth_of(field.zones[0]), units)} {units} deep."
        if field.zones
        else ""
    )
    sheet.note(
        f"North is up. Points are given in {'centimetres' if units == 'cm' else 'inches'} from the two nearest edges: "
        f"W 12, N 5 is 12 from the west edge and 5 from the north. Dark grey is impassable.{zone}"
    )
    if url:
        sheet.note(url, 6)
    items = list(_items(field, units))
    scale = min((sheet.width - 20) / field.board.width, TALLEST_BOARD / field.board.depth)
    marks = [
        placed(terrain.in_black(field, scale), 0, 0, scale),
        *rulers(field, scale, units, 6),
        *_marks(field, items, scale),
    ]
    sheet.figure(
        placed("".join(marks), 10 + (sheet.width - field.board.width * scale) / 2, 14), field.board.depth * scale + 18
    )
    sheet.section("Measurements")
    for item in items:
        cells = [f"{letter}: {tape(field.board, point, units)}" for letter, point in item.points]
        each = 3 if max(text_width(cell, 7.6) for cell in cells) < sheet.column_width / 3 - 3 else 2
        sheet.block(item.heading, [[*cells[at : at + each], "", ""][:each] for at in range(0, len(cells), each)])
    sheet.section("Rules")
    for key in keys(field):
        sheet.block("", [f"{key.name}: {key.rules}"])
    sheet.section("Deviations")
    for deviation in layout.deviations[:40]:
        sheet.block("", [deviation.message])
    return sheet.pages()


def _waypoints(path: g.Points) -> list[XY]:
    """The ends and the bends, so that straight lines between them stay close to the path."""
    slack = 0.75
    while len(points := LineString(path).simplify(slack).coords) > MOST_WAYPOINTS:
        slack *= 1.5
    return [(point[0], point[1]) for point in points]


def _tips(piece: Piece) -> Sequence[XY]:
    """Two points that fix both the place and the lie of an area: the ends of its longest side or its longest axis."""
    corners = g.hull(piece.outline)
    pairs = zip(corners, corners[1:] + corners[:1], strict=True) if len(corners) == 4 else combinations(corners, 2)
    return sorted(max(pairs, key=lambda pair: (round(g.distance(*pair), 1), abs(pair[0][0] - pair[1][0]))))


def _items(field: Battlefield, units: str) -> Iterator[_Item]:
    def size(inches: float, sense: str) -> str:
        return f"{measure(inches, units)} {units} {sense}"

    for piece in field.pieces:
        points = list(zip(ascii_lowercase, _waypoints(piece.path) if piece.path else _tips(piece), strict=False))
        points += [(crossing.name, crossing.at) for crossing in piece.crossings]
        sizes = [size(piece.width or 0, "wide"), size(g.length(piece.path), "long")] if piece.path else []
        sizes = (sizes or [size(across(piece.outline), "across")]) + (
            [size(piece.height, "tall")] if piece.height else []
        )
        yield _Item(piece.id, f"{piece.id} {piece.name}, {', '.join(sizes)}", points)
    for trail in field.trails:
        points = list(zip(ascii_lowercase, _waypoints(trail.path), strict=False))
        yield _Item(
            trail.id, f"{trail.id} Trail from {trail.source} to {trail.to}, {size(trail.width, 'wide')}", points
        )


def _marks(field: Battlefield, items: list[_Item], scale: float) -> Iterator[str]:
    room = Room(field.board.width * scale, field.board.depth * scale)
    points = [(letter, (x * scale, y * scale)) for item in items for letter, (x, y) in item.points]
    for _, (x, y) in points:
        room.reserve((x, y), 3, 3)
        yield tag("circle", cx=x, cy=y, r=1.5)
    spots = [spots_on(piece, scale * 3) for piece in field.pieces] + [
        spots_along(t.path, scale * 3) for t in field.trails
    ]
    for item, centres in zip(items, spots, strict=True):
        words = shortened(item.id, 40, 8)
        if box := room.take(((x / 3, y / 3) for x, y in centres), text_width(words, 8, bold=True) + 2, 9):
            yield text(words, box.left + 1, box.top + 7, 8, bold=True)
    for letter, point in points[:600]:
        near = (g.step(point, g.direction(turn / 8), 5.5) for turn in (7, 5, 1, 3, 6, 2, 0, 4))
        if len(letter) == 1 and (box := room.take(near, 4.5, 5.5)):
            yield text(letter, box.left, box.top + 5, 6)
