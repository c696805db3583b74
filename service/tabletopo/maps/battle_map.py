"""The colour map: a title, the board between rulers, labels and a legend. Lengths are in pixels unless they say."""

from collections.abc import Iterator
from typing import NamedTuple

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.layout import Layout
from tabletopo.battlefield.legend import LegendEntry, legend_of
from tabletopo.maps import markings
from tabletopo.maps.legend import CENTIMETRES_PER_INCH, legend_words, scenario_heading, summary, tape_reading
from tabletopo.maps.lettering import shortened, wrapped
from tabletopo.maps.name_plates import name_plates
from tabletopo.maps.painting.board import PaintedBoard
from tabletopo.maps.rulers import rulers
from tabletopo.maps.svg import Page, placed, stroke, tag, text
from tabletopo.maps.terrain import FlatBoard


class Scheme(NamedTuple):
    """The colours of a page, and the room round its board."""

    paper: str
    ink: str
    faded_ink: str
    red_ink: str
    zone_colours: tuple[str, str]
    surround: int
    """The width of the scenery all round the board."""


PAINTED = Scheme("#15141a", "#f1e9d6", "#b5ad9c", "#ff9d8c", markings.BRIGHT_ZONE_COLOURS, surround=40)
FLAT = Scheme("#f6f1e5", "#2a251d", "#6b6252", "#9b2c2c", markings.ZONE_COLOURS, surround=0)

PAGE_WIDTH = 1200
SIDE_MARGIN = 38
BOTTOM_MARGIN = 24
CONTENT_WIDTH = PAGE_WIDTH - 2 * SIDE_MARGIN
TITLE_SIZE = 28
TITLE_BASELINE = 46
SUMMARY_SIZE = 14
SUMMARY_BASELINE = 68
NOTE_SIZE = 12

BOARD_TOP = 104
TALLEST_BOARD = 1000
RULER_SIZE = 11

SCALE_BAR_BELOW_BOARD = 16
SCALE_BAR_HEIGHT = 7
SCALE_BAR_SEGMENTS = 3
SCALE_BAR_READINGS = {"in": (3, 6, 12), "cm": (6, 15, 30)}
LONGEST_SCALE_BAR = 300
"""With its caption, it ends well short of the keys."""
CAPTION_BASELINE = 8
CAPTION_GAP = 8
ZONE_KEYS_LEFT = CONTENT_WIDTH - 380
ZONE_KEY_WIDTH = 200
ZONE_SAMPLE_LENGTH = 26
ZONE_CAPTION_INDENT = 32
OBJECTIVE_KEY_LEFT = ZONE_KEYS_LEFT - 100
OBJECTIVE_KEY_WIDTH = 13

VERDICT_SIZE = 14
MOST_FINDINGS = 8
MOST_FINDING_LINES = 2
FINDING_LINE_HEIGHT = 17
GAP_AFTER_FINDINGS = 20

MARKED_SCALE = 15
"""A bare board's markings are as heavy as on a map with so many pixels to an inch."""

LEGEND_BELOW_BOARD = 52
LEGEND_COLUMNS = 3
LEGEND_COLUMN_WIDTH = CONTENT_WIDTH / LEGEND_COLUMNS
LEGEND_TEXT_INDENT = 58
LEGEND_TEXT_WIDTH = LEGEND_COLUMN_WIDTH - 76
LEGEND_NAME_SIZE = 13
LEGEND_RULES_SIZE = 11.5
LEGEND_RULES_BASELINE = 29
LEGEND_LINE_HEIGHT = 15
LEGEND_ROW_PADDING = 28
FEWEST_LEGEND_LINES = 2
"""A row is at least as tall as its swatches."""
MOST_LEGEND_LINES = 6
MOST_HEADING_LINES = 16
"""Enough for the ids of 100 pieces."""
SWATCH_SIDE = 48

MOST_DEVIATIONS = 12
DEVIATION_LINE_HEIGHT = 18
WIDEST_DEVIATION = 1100


def bare_map(
    field: Battlefield,
    seed: str | None,
    pixels_per_inch: int,
    size: tuple[int, int],
    *,
    flat: bool,
    marked: bool = False,
) -> Page:
    """The board alone, from corner to corner of so many pixels. A `marked` one has its zones and objectives."""
    drawing = FlatBoard(field) if flat else PaintedBoard(field, seed, FLAT.ink)
    board = placed(drawing.terrain(), 0, 0, pixels_per_inch)
    if marked:
        board += placed(markings.zones(field, MARKED_SCALE, over_paint=not flat), 0, 0, pixels_per_inch)
        board += placed(markings.objectives(field, MARKED_SCALE), 0, 0, pixels_per_inch / MARKED_SCALE)
    width, height = size
    backdrop = tag("rect", width=width, height=height, fill=FLAT.ink)
    return Page(field.rules.theme.name, width, height, drawing.definitions() + backdrop + board)


def battle_map(field: Battlefield, layout: Layout, units: str, *, flat: bool) -> Page:
    scheme = FLAT if flat else PAINTED
    name = field.rules.theme.name
    facts = summary(field, layout, units)
    scale = min((CONTENT_WIDTH - 2 * scheme.surround) / field.board.width, TALLEST_BOARD / field.board.depth)
    drawing = (
        FlatBoard(field) if flat else PaintedBoard(field, layout.seed, scheme.paper, margin=scheme.surround / scale)
    )
    board_bottom = BOARD_TOP + field.board.depth * scale + 2 * scheme.surround
    keys = _scale_bar(scale, units, scheme) + _scenario_keys(field, scheme)
    marks = [
        _board(field, drawing, scale, units, scheme),
        *_heading(name, facts, scheme),
        placed(keys, SIDE_MARGIN, board_bottom + SCALE_BAR_BELOW_BOARD),
    ]
    legend, legend_height = _legend(field, drawing, scheme)
    notes, notes_height = _play_notes(field, layout, scheme)
    notes_top = board_bottom + LEGEND_BELOW_BOARD
    marks.append(placed(notes, SIDE_MARGIN, notes_top))
    legend_top = notes_top + notes_height
    y = legend_top + legend_height
    for deviation in layout.deviations[:MOST_DEVIATIONS]:
        y += DEVIATION_LINE_HEIGHT
        line = shortened(f"Deviation: {deviation.message}", WIDEST_DEVIATION, NOTE_SIZE)
        marks.append(text(line, SIDE_MARGIN, y, NOTE_SIZE, fill=scheme.red_ink))
    marks.append(placed(legend, SIDE_MARGIN, legend_top))
    # An even height comes to whole pixels in a PNG, which would otherwise end in a white line.
    page_height = 2 * round((y + BOTTOM_MARGIN) / 2)
    paper = tag("rect", width=PAGE_WIDTH, height=page_height, fill=scheme.paper)
    body = drawing.definitions() + paper + tag("g", *marks, fill=scheme.ink)
    return Page(f"{name}: {facts}", PAGE_WIDTH, page_height, body)


def _heading(name: str, facts: str, scheme: Scheme) -> Iterator[str]:
    title = shortened(name, CONTENT_WIDTH, TITLE_SIZE, bold=True)
    yield text(title, SIDE_MARGIN, TITLE_BASELINE, TITLE_SIZE, bold=True)
    subtitle = shortened(facts, CONTENT_WIDTH, SUMMARY_SIZE)
    yield text(subtitle, SIDE_MARGIN, SUMMARY_BASELINE, SUMMARY_SIZE, fill=scheme.faded_ink)


def _board(field: Battlefield, drawing: FlatBoard | PaintedBoard, scale: float, units: str, scheme: Scheme) -> str:
    """The terrain in the middle of the page, then its frame, rulers and labels."""
    width = field.board.width * scale
    zones = markings.zones(field, scale, over_paint=scheme is PAINTED)
    frame_width = 1 if scheme is PAINTED else 2
    marks = [
        placed(drawing.terrain() + zones, 0, 0, scale),
        tag(
            "rect",
            width=width,
            height=field.board.depth * scale,
            fill="none",
            stroke=scheme.ink,
            stroke_width=frame_width,
            stroke_opacity=0.7,
        ),
        *rulers(field.board, scale, units, RULER_SIZE, scheme.ink, scheme.surround),
        markings.objectives(field, scale),
        *name_plates(field, scale),
    ]
    return placed("".join(marks), (PAGE_WIDTH - width) / 2, BOARD_TOP + scheme.surround)


def _scale_bar(scale: float, units: str, scheme: Scheme) -> str:
    """A foot or 30 cm, or less on a board that is drawn large."""
    unit_inches = 1 / CENTIMETRES_PER_INCH if units == "cm" else 1
    lengths = [reading * unit_inches for reading in SCALE_BAR_READINGS[units]]
    inches = max((length for length in lengths if length * scale <= LONGEST_SCALE_BAR), default=lengths[0])
    segment = inches * scale / SCALE_BAR_SEGMENTS
    marks = []
    for index in range(SCALE_BAR_SEGMENTS):
        fill = scheme.paper if index % 2 else scheme.ink
        marks.append(
            tag("rect", x=index * segment, width=segment, height=SCALE_BAR_HEIGHT, fill=fill, stroke=scheme.ink)
        )
    caption = f"{tape_reading(inches, units)} {units} · north is up"
    marks.append(text(caption, SCALE_BAR_SEGMENTS * segment + CAPTION_GAP, CAPTION_BASELINE, NOTE_SIZE))
    return "".join(marks)


def _scenario_keys(field: Battlefield, scheme: Scheme) -> str:
    """A sample of each deployment zone's dashes, and of an objective, with their names."""
    marks = []
    y = CAPTION_BASELINE / 2
    dashes = f"{markings.ZONE_DASH_PIXELS} {markings.ZONE_GAP_PIXELS}"
    for index, (name, colour) in enumerate(zip(markings.zone_names(field), scheme.zone_colours, strict=False)):
        x = ZONE_KEYS_LEFT + index * ZONE_KEY_WIDTH
        marks.append(stroke([(x, y), (x + ZONE_SAMPLE_LENGTH, y)], colour, width=2, stroke_dasharray=dashes))
        marks.append(text(name, x + ZONE_CAPTION_INDENT, CAPTION_BASELINE, NOTE_SIZE))
    if field.objectives:
        marks.append(markings.disc(OBJECTIVE_KEY_LEFT, y, OBJECTIVE_KEY_WIDTH))
        marks.append(text("Objective", OBJECTIVE_KEY_LEFT + OBJECTIVE_KEY_WIDTH, CAPTION_BASELINE, NOTE_SIZE))
    return "".join(marks)


def _play_notes(field: Battlefield, layout: Layout, scheme: Scheme) -> tuple[str, float]:
    """The scenario and the verdict with its findings, and their height."""
    sections: list[tuple[str, list[str]]] = []
    if field.scenario:
        sections.append((scenario_heading(field), [field.scenario.text]))
    if layout.play:
        sections.append((f"Verdict: {layout.play.verdict}", layout.play.findings[:MOST_FINDINGS]))
    marks = []
    y = 0.0
    for heading, sentences in sections:
        y += VERDICT_SIZE
        marks.append(text(shortened(heading, CONTENT_WIDTH, VERDICT_SIZE, bold=True), 0, y, VERDICT_SIZE, bold=True))
        for sentence in sentences:
            for line in wrapped(sentence, CONTENT_WIDTH, NOTE_SIZE, MOST_FINDING_LINES):
                y += FINDING_LINE_HEIGHT
                marks.append(text(line, 0, y, NOTE_SIZE, fill=scheme.faded_ink))
        y += GAP_AFTER_FINDINGS
    return "".join(marks), y


def _legend(field: Battlefield, drawing: FlatBoard | PaintedBoard, scheme: Scheme) -> tuple[str, float]:
    """The legend, and its height."""
    entries = legend_of(field)
    marks: list[str] = []
    y = 0.0
    for first in range(0, len(entries), LEGEND_COLUMNS):
        lines_in_row = FEWEST_LEGEND_LINES
        for column, entry in enumerate(entries[first : first + LEGEND_COLUMNS]):
            heading = _legend_heading(entry)
            lines = wrapped(legend_words(field, entry), LEGEND_TEXT_WIDTH, LEGEND_RULES_SIZE, MOST_LEGEND_LINES)
            swatch = placed(drawing.swatch(entry.kind, entry.variant), 0, 0, SWATCH_SIDE)
            words = "".join(_legend_words(heading, lines, scheme))
            marks.append(placed(swatch + words, column * LEGEND_COLUMN_WIDTH, y))
            lines_in_row = max(lines_in_row, len(heading) - 1 + len(lines))
        y += LEGEND_ROW_PADDING + LEGEND_LINE_HEIGHT * lines_in_row
    return "".join(marks), y


def _legend_heading(entry: LegendEntry) -> list[str]:
    """It lists every id, since a label on a large or crowded board has nothing else."""
    name = f"{entry.name} ({', '.join(entry.pieces)})" if entry.pieces else entry.name
    return wrapped(name, LEGEND_TEXT_WIDTH, LEGEND_NAME_SIZE, MOST_HEADING_LINES, bold=True) or [""]


def _legend_words(heading: list[str], lines: list[str], scheme: Scheme) -> Iterator[str]:
    for index, line in enumerate(heading):
        baseline: float = LEGEND_NAME_SIZE + index * LEGEND_LINE_HEIGHT
        yield text(line, LEGEND_TEXT_INDENT, baseline, LEGEND_NAME_SIZE, bold=True)
    for index, line in enumerate(lines, start=len(heading) - 1):
        baseline = LEGEND_RULES_BASELINE + index * LEGEND_LINE_HEIGHT
        yield text(line, LEGEND_TEXT_INDENT, baseline, LEGEND_RULES_SIZE, fill=scheme.faded_ink)
