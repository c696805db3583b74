"""A spreadsheet of terrain as a stock."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from pydantic import ValidationError

from tabletopo.collection.entries import Entry, Findings, Sheet
from tabletopo.faults import field_faults, quoted, refusal, refuse_any, refuse_over
from tabletopo.model import Model
from tabletopo.packs.catalogue import Catalogue, ThemeRules
from tabletopo.packs.features import Feature
from tabletopo.packs.vocabulary import LONGEST_NAME
from tabletopo.setup.naming import Names, stock_kinds, why_unnamed, words_of
from tabletopo.setup.stock import LEAST_MEASURE, MOST_PIECES, Footprint, StockItem
from tabletopo.setup.stock_rules import usual_width
from tabletopo.setup.stock_text import MOST_ITEMS
from tabletopo.tablefiles.spreadsheets import read_spreadsheet

MOST_ROWS = 5_000
MOST_WARNINGS = 200
LONGEST_KIND = 64
LONGEST_USUAL_PIECE = 18
"""Inches. Where half the pieces are longer and no unit is named, the file is likely in centimetres."""
SLENDER = 0.5
"""A kind whose breadth is less than this share of its length is not taken for round where it has one measure."""


class Collection(Model):
    """The terrain that a spreadsheet lists."""

    stock: list[StockItem]
    """Its pieces, with their sizes in inches, to send wherever `stock` is taken."""
    warnings: list[str]
    """First each kind that is not known, and then what was guessed or left out."""


def all_themes(catalogue: Catalogue) -> list[ThemeRules]:
    return [catalogue.rules(theme_id) for theme_id in catalogue.book.themes]


def read_collection(content: bytes, themes: Sequence[ThemeRules]) -> Collection:
    """Every piece that a file lists, or a refusal with every row that cannot be read.

    Given one theme, each kind is that theme's own. Given more, it stays as it was typed, for each board to find.
    """
    findings = _read_sheets(content)
    refuse_over(len({_label(entry) for entry in findings.entries}), MOST_ITEMS, "different pieces in a collection")
    kinds = _Kinds(themes)
    counts: Counter[StockItem] = Counter()
    for entry in findings.entries:
        try:
            counts[_item(entry, kinds, findings)] += entry.count
        except ValidationError as error:
            findings.add_fault(entry.where, field_faults(error)[0][1].message.rstrip("."))
    refuse_any("invalid", findings.faults)
    if not counts:
        message = "No terrain was found in this file. Give it columns for name, count and size, as in: Hill, 20, 12x8."
        raise refusal("invalid", message, rule="collection")
    refuse_over(len(counts), MOST_ITEMS, "different pieces in a collection")
    refuse_over(max(counts.values()), MOST_PIECES, "like pieces")

    warnings = [*kinds.unknown.values(), *_unit_warnings(findings.entries), *kinds.guesses, *findings.warnings]
    stock = [item.but(count=count) for item, count in counts.items()]
    return Collection(stock=stock, warnings=list(dict.fromkeys(warnings))[:MOST_WARNINGS])


def _label(entry: Entry) -> tuple[object, ...]:
    return entry.name, entry.stands_in, *entry.kinds, *entry.measures


def _read_sheets(content: bytes) -> Findings:
    """The sheets that have a header or, if none has, the first."""
    grids = [grid for grid in read_spreadsheet(content) if grid.rows]
    refuse_over(sum(len(grid.rows) for grid in grids), MOST_ROWS, "rows in a collection")
    findings = Findings()
    sheets = [Sheet(grid, findings, is_one_of_many=len(grids) > 1) for grid in grids]
    chosen = [sheet for sheet in sheets if sheet.has_header] or sheets[:1]
    for grid, sheet in zip(grids, sheets, strict=True):
        if sheet in chosen:
            sheet.read()
        else:
            findings.warnings.append(f"The sheet {quoted(grid.name)} has no header for a collection, and was left out.")
    return findings


class _Kinds:
    """Finds each entry's kind in some themes, and keeps what the owner should be told of that."""

    def __init__(self, themes: Sequence[ThemeRules]) -> None:
        self._themes = themes
        self._features = {kind: rules[kind] for rules in reversed(themes) for kind in stock_kinds(rules)}
        self._names = Names(rules[kind] for rules in themes for kind in stock_kinds(rules))
        self._meant: dict[str, list[str]] = {}
        self.unknown: dict[tuple[str, ...], str] = {}
        self.guesses: list[str] = []

    def _kinds_meant(self, typed: str) -> list[str]:
        if typed not in self._meant:
            self._meant[typed] = self._names.meant(typed)
        return self._meant[typed]

    def of(self, entry: Entry) -> tuple[str, Feature | None]:
        """The kind to write, and the feature that it is likely to be."""
        candidates = [typed[:LONGEST_KIND] for typed in ([entry.stands_in] if entry.stands_in else entry.kinds)]
        known = [typed for typed in candidates if self._kinds_meant(typed)]
        typed = min(known, key=lambda each: len(self._kinds_meant(each)) > 1, default=candidates[0])
        kinds = self._kinds_meant(typed)
        is_for_one_theme = len(self._themes) == 1
        if not kinds or (is_for_one_theme and len(kinds) > 1):
            self.unknown.setdefault(words_of(typed), self._why_unknown(typed))
            return typed, None
        feature = self._features[kinds[0]]
        if typed not in (candidates[0], entry.name[:LONGEST_KIND]):
            self.guesses.append(f"{quoted(entry.name)} was taken for {quoted(typed)}.")
        if words_of(feature.kind) == words_of(typed):
            return feature.kind, feature
        if not is_for_one_theme:
            return typed, feature
        if words_of(feature.kind)[-1] not in words_of(typed) and not self._names.spelt(typed):
            self.guesses.append(f"{quoted(typed)} was taken for {feature.kind}.")
        return feature.kind, feature

    def _why_unknown(self, typed: str) -> str:
        if len(self._themes) == 1:
            return why_unnamed(typed, self._themes)
        return f'No theme has a kind {quoted(typed)}. Add a column "Stands in for", and put a kind there, or "skip".'


def _item(entry: Entry, kinds: _Kinds, findings: Findings) -> StockItem:
    """One of an entry's pieces."""
    kind, feature = kinds.of(entry)
    measures = [max(LEAST_MEASURE, inches) for inches in entry.measures]
    if len(measures) == 1:
        measures.append(_likely_width(measures[0], feature))
        size = f"{max(measures):g} x {min(measures):g}"
        findings.warnings.append(f"{entry.where}: {quoted(entry.name)} has one measure, and was taken for {size} in.")
    footprint = Footprint(length=max(measures), width=min(measures)) if measures else None
    sections = None if feature and not feature.line else entry.sections
    return StockItem(kind=kind, footprint=footprint, name=entry.name[:LONGEST_NAME], sections=sections)


def _likely_width(length: float, feature: Feature | None) -> float:
    if feature and feature.line:
        return min(length, usual_width(feature.line))
    if feature and feature.area and feature.area.aspect < SLENDER:
        return max(LEAST_MEASURE, round(length * feature.area.aspect, 1))
    return length


def _unit_warnings(entries: Sequence[Entry]) -> Iterator[str]:
    lengths = [max(entry.measures) for entry in entries if entry.measures and not entry.has_unit]
    if lengths and median(lengths) > LONGEST_USUAL_PIECE:
        yield 'Sizes were read as inches, and are very large. If they are centimetres, put "(cm)" in their heading.'
