"""The pictures of a players' pack, each a whole SVG on white paper. Lengths are in pixels unless they say."""

import io

import segno
import shapely

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import Board, Zone
from tabletopo.battlefield.field import Battlefield
from tabletopo.maps import markings
from tabletopo.maps.handbook.sections import Svg
from tabletopo.maps.name_plates import name_plates
from tabletopo.maps.painting.board import PaintedBoard
from tabletopo.maps.rulers import rulers
from tabletopo.maps.svg import Page, clipped, placed, shape, tag, text
from tabletopo.maps.terrain import FlatBoard

PAPER = "#ffffff"
INK = "#2a251d"
BARE_TABLE = "#f3eee2"

LARGE_SIDE = 780
"""Of a painted map's longer side. Printed across a page, its labels come to about 7 points."""
SMALL_SIDE = 260
DIAGRAM_SIDE = 380
RULER_SIZE = 11
ROOM_FOR_RULERS = 32
ROOM_FOR_FRAME = 2
SIDE_NAME_SIZE = 11
SIDE_NAME_DROP = 4
NAME_CLEARANCE = 34
"""Between the middle of a side's name and that of an objective."""
SWATCH_SIDE = 48


def painted_map(field: Battlefield, seed: str | None, units: str, *, with_scenario: bool) -> Svg:
    """Between rulers, and with a label beside each piece."""
    if not with_scenario:
        field = Battlefield(field.rules, field.board, (), field.pieces, field.trails)
    scale = LARGE_SIDE / field.board.longest
    drawing = PaintedBoard(field, seed, PAPER)
    board = clipped(field.board.outline, drawing.terrain() + markings.zones(field, scale, over_paint=True))
    marks = [
        placed(board, 0, 0, scale),
        *rulers(field.board, scale, units, RULER_SIZE, INK),
        markings.objectives(field, scale),
        *name_plates(field, scale),
    ]
    return _framed(field.board, scale, drawing.definitions() + "".join(marks), ROOM_FOR_RULERS)


def small_map(field: Battlefield) -> Svg:
    """In flat colours, which can still be read at a third of a page's width."""
    scale = SMALL_SIDE / field.board.longest
    drawing = FlatBoard(field)
    board = placed(drawing.terrain() + markings.zones(field, scale), 0, 0, scale)
    markup = drawing.definitions() + board + markings.objectives(field, scale)
    return _framed(field.board, scale, markup, ROOM_FOR_FRAME)


def scenario_diagram(field: Battlefield, units: str | None = None) -> Svg:
    """The zones and the objectives on a bare table. With units, it has rulers and says whose each zone is."""
    board = field.board
    scale = DIAGRAM_SIDE / board.longest
    table = shape(board.outline, fill=BARE_TABLE) + markings.zones(field, scale)
    marks = [placed(table, 0, 0, scale), markings.objectives(field, scale)]
    if units is None:
        return _framed(board, scale, "".join(marks), ROOM_FOR_FRAME)
    marks += rulers(board, scale, units, RULER_SIZE, INK)
    for zone, side, colour in zip(field.zones, board.sides_of(field.zones), markings.ZONE_COLOURS, strict=False):
        x, y = _room_for_a_name(field, zone)
        name = text(side.title(), 0, SIDE_NAME_DROP, SIDE_NAME_SIZE, bold=True, fill=colour, text_anchor="middle")
        marks.append(placed(name, x * scale, y * scale))
    return _framed(board, scale, "".join(marks), ROOM_FOR_RULERS)


def _room_for_a_name(field: Battlefield, zone: Zone) -> geometry.XY:
    """The point nearest to a zone's middle that is clear of every objective."""
    middle = shapely.Point(geometry.middle(zone.outline))
    clearance = NAME_CLEARANCE * field.board.longest / DIAGRAM_SIDE
    discs = [shapely.Point(objective.at).buffer(clearance) for objective in field.objectives]
    inland = shapely.make_valid(shapely.Polygon(zone.outline)).buffer(-clearance / 2)
    room = inland.difference(shapely.union_all(discs))
    if room.is_empty:
        return middle.x, middle.y
    x, y = shapely.shortest_line(room, middle).coords[0]
    return x, y


def swatch(field: Battlefield, kind: str, variant: str | None) -> Svg:
    drawing = PaintedBoard(field, None, PAPER)
    sample = placed(drawing.swatch(kind, variant), 0, 0, SWATCH_SIDE)
    return Page(kind, SWATCH_SIDE, SWATCH_SIDE, drawing.definitions() + sample).document()


def qr_code(url: str) -> Svg:
    written = io.BytesIO()
    segno.make_qr(url, encoding="utf-8").save(written, kind="svg", xmldecl=False, light=PAPER)
    return written.getvalue().decode()


def _framed(board: Board, scale: float, markup: str, margin: float) -> Svg:
    width = board.width * scale
    depth = board.depth * scale
    frame = tag("rect", width=width, height=depth, fill="none", stroke=INK)
    # Rulers lie to the north and the west alone, but the last number overhangs its corner.
    overhang = max(ROOM_FOR_FRAME, margin / 3)
    body = tag("g", placed(markup + frame, margin, margin), fill=INK)
    return Page("Map", margin + width + overhang, margin + depth + overhang, body).document()
