"""The colour map: a title, the board between rulers, labels and a legend."""

from collections.abc import Iterator

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.layout import Layout
from tabletopo.formats.lettering import shortened, text_width, wrapped
from tabletopo.formats.maps import terrain
from tabletopo.formats.maps.labels import Room, spots_along, spots_on
from tabletopo.formats.maps.legend import CENTIMETRES, Key, keys, measure, summary
from tabletopo.formats.maps.textures import Painter
from tabletopo.formats.svg import Page, placed, shape, stroke, tag, text

WIDTH = 1200
SIDE = 48
TOP = 104
TALLEST_BOARD = 1000
PAPER, INK, FADED = "#f6f1e5", "#2a251d", "#6b6252"
COLUMNS = 3
SWATCH = g.snapped((1.35 + 1.35 * x, 1.35 + 1.35 * y) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))


def bare_map(field: Battlefield, pixels_per_inch: int, width: int, height: int) -> Page:
    """The board alone, from corner to corner of so many pixels."""
    painter = Painter()
    board = placed(terrain.in_colour(field, painter), 0, 0, pixels_per_inch)
    backdrop = tag("rect", width=width, height=height, fill=INK)
    return Page(field.rules.theme.name, width, height, painter.definitions() + backdrop + board)


def battle_map(field: Battlefield, layout: Layout, units: str) -> Page:
    painter, board, name = Painter(), field.board, field.rules.theme.name
    scale = min((WIDTH - 2 * SIDE) / board.width, TALLEST_BOARD / board.depth)
    left, bottom = (WIDTH - board.width * scale) / 2, TOP + board.depth * scale
    drawing = terrain.in_colour(field, painter) + terrain.zones(field, scale)
    frame = tag("rect", width=board.width * scale, height=board.depth * scale, fill="none", stroke=INK, stroke_width=2)
    marks = [
        text(shortened(name, WIDTH - 2 * SIDE, 28, bold=True), SIDE, 46, 28, bold=True),
        text(shortened(summary(field, layout, units), WIDTH - 2 * SIDE, 14), SIDE, 68, 14, fill=FADED),
        placed(drawing, left, TOP, scale),
        placed(frame + "".join(rulers(field, scale, units, 11)) + "".join(_labels(field, scale)), left, TOP),
        placed(_scale_bar(field, scale, units), SIDE, bottom + 16),
    ]
    legend, height = _legend(keys(field), painter)
    y = bottom + 52 + height
    for deviation in layout.deviations[:12]:
        y += 18
        marks.append(text(shortened(f"Deviation: {deviation.message}", 1100, 12), SIDE, y, 12, fill="#9b2c2c"))
    total = round(y + 24)
    body = tag("rect", width=WIDTH, height=total, fill=PAPER) + tag(
        "g", *marks, placed(legend, SIDE, bottom + 52), fill=INK
    )
    return Page(f"{name}: {summary(field, layout, units)}", WIDTH, total, painter.definitions() + body)


def rulers(field: Battlefield, scale: float, units: str, size: float) -> Iterator[str]:
    """Ticks along the north and west edges."""
    each = scale / CENTIMETRES if units == "cm" else scale
    step = next((n for n in ((10, 20, 50) if units == "cm" else (3, 6, 12, 24)) if n * each >= 4 * size), 100)
    for mark in range(0, int(field.board.width * scale / each + 0.01) + 1, step):
        yield stroke([(mark * each, 0), (mark * each, -size / 2)], "#000", size / 11)
        yield text(str(mark), mark * each, -0.8 * size, size, text_anchor="middle")
    for mark in range(0, int(field.board.depth * scale / each + 0.01) + 1, step):
        yield stroke([(0, mark * each), (-size / 2, mark * each)], "#000", size / 11)
        yield text(str(mark), -0.8 * size, mark * each + 0.35 * size, size, text_anchor="end")


def _scale_bar(field: Battlefield, scale: float, units: str) -> str:
    inches = 30 / CENTIMETRES if units == "cm" else 12
    third = inches * scale / 3
    marks = [
        tag("rect", x=n * third, width=third, height=7, fill=PAPER if n % 2 else INK, stroke=INK) for n in range(3)
    ]
    marks.append(text(f"{measure(inches, units)} {units} · north is up", 3 * third + 8, 8, 12))
    for count, (zone, colour) in enumerate(zip(field.zones, terrain.ZONE_COLOURS, strict=False)):
        x = WIDTH - 2 * SIDE - 380 + 200 * count
        marks.append(stroke([(x, 4), (x + 26, 4)], colour, 2, stroke_dasharray="9 6"))
        marks.append(text(f"{field.board.side_of(zone).title()} deployment zone", x + 32, 8, 12))
    return "".join(marks)


def _labels(field: Battlefield, scale: float) -> Iterator[str]:
    room = Room(field.board.width * scale, field.board.depth * scale)
    for x, y in (crossing.at for piece in field.pieces for crossing in piece.crossings):
        room.reserve((x * scale, y * scale), 4.5 * scale, 4.5 * scale)
    size = 12 if scale > 8 else 9
    for piece in field.pieces:
        named = [shortened(f"{piece.id} {piece.name}", 200, size)] if scale > 6 else []
        for words in (*named, shortened(piece.id, 60, size)):
            if box := room.take(spots_on(piece, scale), text_width(words, size) + 14, size + 8):
                left, top, width, height = box
                yield tag(
                    "rect", x=left + 1, y=top + 1, width=width - 2, height=height - 2, rx=5, fill=INK, opacity=0.8
                )
                yield text(words, left + width / 2, top + size + 2.5, size, text_anchor="middle", fill="#fff")
                break
    for trail in field.trails if scale > 8 else ():
        words = shortened(trail.id, 40, 10)
        if box := room.take(spots_along(trail.path, scale), text_width(words, 10) + 8, 14):
            yield tag("rect", x=box.left, y=box.top, width=box.width, height=14, rx=5, fill=PAPER, opacity=0.85)
            yield text(words, box.left + box.width / 2, box.top + 10.5, 10, text_anchor="middle")


def _legend(entries: list[Key], painter: Painter) -> tuple[str, float]:
    width, y, marks = (WIDTH - 2 * SIDE) / COLUMNS, 0.0, []
    for first in range(0, len(entries), COLUMNS):
        tallest = 2
        for column, key in enumerate(entries[first : first + COLUMNS]):
            x, lines = column * width, wrapped(key.rules, width - 72, 11.5, 6)
            swatch = painter.patch(SWATCH, key.look) + shape(SWATCH, fill="none", stroke=INK, stroke_width=0.08)
            heading = f"{key.name} ({', '.join(key.ids)})" if key.ids else key.name
            marks += [
                placed(swatch, x, y, 16),
                text(shortened(heading, width - 72, 13, bold=True), x + 54, y + 13, 13, bold=True),
            ]
            marks += [text(line, x + 54, y + 29 + 15 * n, 11.5, fill=FADED) for n, line in enumerate(lines)]
            tallest = max(tallest, len(lines))
        y += 28 + 15 * tallest
    return "".join(marks), y
