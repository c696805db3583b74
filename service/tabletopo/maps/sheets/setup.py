"""The sheet from which a table is set up with a tape measure. Lengths on it are in points."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.layout import Layout
from tabletopo.battlefield.legend import LegendEntry, legend_of
from tabletopo.battlefield.pieces import Piece
from tabletopo.maps.legend import legend_words, scenario_heading, summary
from tabletopo.maps.paper import Paper
from tabletopo.maps.sheets.areas import measure_area
from tabletopo.maps.sheets.changes import Changes, changes_to
from tabletopo.maps.sheets.columns import MARKER_UNITS, Block, Entry, Section, Setting
from tabletopo.maps.sheets.lines import measure_line, measure_trail
from tabletopo.maps.sheets.patterns import Patterns
from tabletopo.maps.sheets.plan import SURROUND, Plan
from tabletopo.maps.sheets.scenario import measure_objectives, measure_zones
from tabletopo.maps.sheets.sheet import Address, Heading, Sheet
from tabletopo.maps.sheets.steps import Step, punctuated
from tabletopo.maps.sheets.tape import length_words
from tabletopo.maps.svg import Page, placed

MOST_DEVIATIONS = 40
MOST_FINDINGS = 6


class _Fit(NamedTuple):
    setting: Setting
    deepest_plan: float


_FITS = (
    _Fit(Setting(size=9, columns=2), deepest_plan=380),
    _Fit(Setting(size=8, columns=2), deepest_plan=350),
    _Fit(Setting(size=7, columns=2), deepest_plan=330),
    _Fit(Setting(size=6, columns=3), deepest_plan=300),
    _Fit(Setting(size=5, columns=3), deepest_plan=240),
)
"""Ways to get everything on one page, from the easiest to read."""
_OVERFLOWING = _Fit(Setting(size=7, columns=2), deepest_plan=560)
"""Where none of them does, there is no gain in small type."""
_SMALLEST_FOR_NOTES = 7
"""The type is made no smaller than this for the sake of what the board's page also says."""


def setup_sheet(
    field: Battlefield,
    layout: Layout,
    address: Address,
    *,
    paper: Paper,
    units: str,
    heading: Heading | None = None,
    before: Battlefield | None = None,
) -> list[Page]:
    """One page, for a board of up to about 80 pieces and trails.

    Given the board `before`, it shows only what changes. Without a `heading`, it has the theme's name.
    """
    changes = changes_to(field, before)
    theme_name = field.rules.theme.name
    subtitle = summary(field, layout, units)
    if heading:
        sheet = Sheet(paper, heading, f"{theme_name} · {subtitle}", address)
    else:
        sheet = Sheet(paper, Heading(theme_name), subtitle, address)
    sheet.note(_instructions(field, changes, units))

    terrain = [_measure_piece(field, piece, units) for piece in changes.pieces]
    terrain += [measure_trail(field, trail, units) for trail in changes.trails]
    scenario = _scenario_steps(field, changes, units)
    patterns = Patterns(field)
    needed = [
        Section("Take off", [Entry(phrases=punctuated(list(changes.lifted)))]),
        Section("Put down", [_entry(step, patterns) for step in terrain]),
        Section(scenario_heading(field), [_entry(step, patterns) for step in scenario]),
    ]
    fit, blocks = _fitted(sheet, field, needed, [] if changes.keeps_terrain else _notes(field, layout))
    scale = _scale(sheet, field, fit)
    plan = Plan(field, changes, patterns, scale).markup(terrain + scenario, units)
    left = (sheet.width - field.board.width * scale) / 2
    sheet.figure(patterns.definitions() + placed(plan, left, SURROUND), _plan_height(field, scale))
    return sheet.pages(blocks, fit.setting)


def _instructions(field: Battlefield, changes: Changes, units: str) -> str:
    unit_name = "centimetres" if units == "cm" else "inches"
    reading = f"W 12, N 5 is 12 {unit_name} from the west edge and 5 from the north."
    if not changes.keeps_terrain:
        return " ".join([reading, *_key(field)])
    if changes.pieces or changes.trails or changes.lifted:
        return f"What is pale stays where it is. {reading}"
    if changes.new_zones or changes.new_objectives:
        return f"The terrain stays where it is. {reading}"
    return "Nothing changes: the terrain, the zones and the objectives stay where they are."


def _key(field: Battlefield) -> Iterator[str]:
    yield "Two readings place a piece. If it has a third, swing it about its first dot to meet that."
    if field.trails or any(piece.path for piece in field.pieces):
        yield "Lay lines smoothly through their lettered points."
    if field.zones:
        yield "Dashes bound the deployment zones."
    if field.objectives:
        yield "Rings are objectives."
    if any(thing.movement == "impassable" for piece in field.pieces for thing in (piece, *piece.parts)):
        yield "Grey is impassable."
    if ground := field.rules.theme.ground:
        yield f"All the rest is {field.rules[ground.feature].name.lower()}."


def _measure_piece(field: Battlefield, piece: Piece, units: str) -> Step:
    band = field.rules[piece.kind].band
    if band and field.piece(piece.anchor):
        phrase = f"All round {piece.anchor}, {length_words(band.width, units)} wide."
        return Step(f"{piece.id} {piece.label}", [phrase], kind=piece.kind)
    if piece.path:
        return measure_line(field.board, piece, piece.path, units)
    return measure_area(field.board, piece, units)


def _scenario_steps(field: Battlefield, changes: Changes, units: str) -> list[Step]:
    steps = measure_zones(field, units) if changes.new_zones else []
    if changes.new_objectives and field.objectives:
        # Among the arrows of a whole set-up, theirs would be too many.
        steps.append(measure_objectives(field, units, with_arrows=changes.keeps_terrain))
    elif changes.new_objectives and changes.keeps_terrain:
        steps.append(Step("Objectives", ["Take them off: this round has none."]))
    return steps


def _entry(step: Step, patterns: Patterns) -> Entry:
    return Entry(step.heading, step.phrases, patterns.swatch(step.kind, MARKER_UNITS) if step.kind else "")


def _notes(field: Battlefield, layout: Layout) -> list[Section]:
    """What is printed if there is room, the most useful first."""
    deviations = [deviation.message for deviation in layout.deviations[:MOST_DEVIATIONS]]
    rules = [f"{_rule_heading(field, entry)}: {legend_words(field, entry)}" for entry in legend_of(field)]
    play = [layout.play.verdict, *layout.play.findings[:MOST_FINDINGS]] if layout.play else []
    notes = {"Deviations": deviations, "Rules": rules, "How it plays": play}
    return [Section(heading, [Entry(phrases=[line]) for line in lines]) for heading, lines in notes.items()]


def _rule_heading(field: Battlefield, entry: LegendEntry) -> str:
    """With the ids of the pieces that their owner calls something else, as in "Farmhouse (p6)"."""
    pieces = [piece for piece in field.pieces if piece.id in entry.pieces]
    renamed = [piece.id for piece in pieces if entry.name.lower() not in piece.label.lower()]
    return f"{entry.name} ({', '.join(renamed)})" if renamed else entry.name


def _fitted(
    sheet: Sheet, field: Battlefield, needed: Sequence[Section], notes: Sequence[Section]
) -> tuple[_Fit, list[Block]]:
    """The largest type in which all fits. Notes give way before the type gets small."""
    fitted = None
    for fit in _FITS:
        height = sheet.room - _plan_height(field, _scale(sheet, field, fit))
        blocks = _blocks(sheet, needed, fit)
        if not sheet.fits(blocks, fit.setting, height):
            continue
        has_every_note = True
        for section in notes:
            longer = blocks + _blocks(sheet, [section], fit)
            if sheet.fits(longer, fit.setting, height):
                blocks = longer
            else:
                has_every_note = False
        if has_every_note or fit.setting.size <= _SMALLEST_FOR_NOTES:
            return fit, blocks
        fitted = fit, blocks
    return fitted or (_OVERFLOWING, _blocks(sheet, [*needed, *notes], _OVERFLOWING))


def _blocks(sheet: Sheet, sections: Sequence[Section], fit: _Fit) -> list[Block]:
    return [block for section in sections for block in sheet.blocks(section, fit.setting)]


def _scale(sheet: Sheet, field: Battlefield, fit: _Fit) -> float:
    return min((sheet.width - 2 * SURROUND) / field.board.width, fit.deepest_plan / field.board.depth)


def _plan_height(field: Battlefield, scale: float) -> float:
    return field.board.depth * scale + 2 * SURROUND
