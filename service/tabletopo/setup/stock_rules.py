"""A caller's stock in a theme's own kinds, and what a theme cannot take of it."""

from collections.abc import Iterator, Sequence

from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import fault
from tabletopo.faults import Fault
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.features import Feature, Line
from tabletopo.setup.footprints import footprint_faults
from tabletopo.setup.lots import runs_edge_to_edge
from tabletopo.setup.naming import SECTION_WORDS, kind_named, names_in, stock_kinds, why_unnamed, words_of
from tabletopo.setup.stock import Footprint, StockItem
from tabletopo.setup.terms import Terms

REAL_PIECES_GENERATOR = 2
"""The first that joins sections, counts crossings, matches twins and names each real piece."""
LONGEST_SECTION = 18
"""Inches. A piece no longer than this, of a kind that runs from edge to edge, is taken for a section."""
USUAL_SECTION = 12
"""Inches: the length of a section that has none."""


def named_stock(stock: Sequence[StockItem], rules: ThemeRules, generator: int) -> list[StockItem]:
    """Each item under the kind that its name means. One that means none is left as it is, for `stock_faults`."""
    kinds = {typed: kind_named(typed, rules) for typed in {item.kind for item in stock}}
    named = []
    for item in stock:
        kind = kinds[item.kind]
        named.append(item if kind is None else as_kind(item, rules, kind, generator))
    return named


def as_kind(item: StockItem, rules: ThemeRules, kind: str, generator: int) -> StockItem:
    """An item as it serves for a kind. A name that says more than the kind does is kept."""
    feature = rules[kind]
    name = item.name
    if name is None and item.kind != kind and item.footprint and names_in(rules).spelt(item.kind) != [kind]:
        name = item.kind
    line = feature.line
    if line is None:
        return item.but(kind=kind, name=name, sections=None, footprint=_usable_footprint(item, feature, generator))
    if not _are_sections(item, feature, line, generator):
        return item.but(kind=kind, name=name)
    footprint = item.footprint or Footprint(length=USUAL_SECTION, width=usual_width(line))
    return item.but(kind=kind, name=name, sections=True, footprint=footprint)


def usual_width(line: Line) -> float:
    return (line.usual_width or line.width).max


def _usable_footprint(item: StockItem, feature: Feature, generator: int) -> Footprint | None:
    """A band follows the piece within it, whatever size its owner gave."""
    return None if feature.band and generator >= REAL_PIECES_GENERATOR else item.footprint


def _are_sections(item: StockItem, feature: Feature, line: Line, generator: int) -> bool:
    if item.sections is not None:
        return item.sections
    own_words = set(words_of(f"{item.kind} {item.name or ''}")) - set(words_of(f"{feature.kind} {feature.name}"))
    if own_words & SECTION_WORDS:
        return True
    is_short = item.size is not None and item.size[0] <= LONGEST_SECTION
    return generator >= REAL_PIECES_GENERATOR and is_short and runs_edge_to_edge(line)


def stock_faults(terms: Terms, generator: int) -> Iterator[Fault]:
    """Unknown kinds first, and each fault once. The stock is as `named_stock` left it."""
    rules = terms.rules
    known = set(stock_kinds(rules))
    for name in dict.fromkeys(item.kind for item in terms.options.stock if item.kind not in known):
        yield fault(Rule.STOCK if name in rules.kinds else Rule.UNKNOWN_ID, "stock", why_unnamed(name, [rules]))
    found: dict[str, Fault] = {}
    for item in terms.options.stock:
        if item.kind in known:
            found |= {broken.message: broken for broken in item_faults(item, terms, generator)}
    yield from found.values()


def item_faults(item: StockItem, terms: Terms, generator: int) -> Iterator[Fault]:
    """Why a board cannot take an item of one of its theme's kinds."""
    feature = terms.rules[item.kind]
    if generator < REAL_PIECES_GENERATOR and (feature.fitting or item.sections):
        what = f"sections of a {item.kind}" if item.sections else f"a {item.kind}"
        message = f"Generator 1 counts only whole pieces. To count {what}, ask for generator {REAL_PIECES_GENERATOR}."
        yield fault(Rule.STOCK, "stock", message)
    elif item.footprint and not feature.fitting:
        longest = terms.line_room.longest(feature.line) if feature.line else 0
        yield from footprint_faults(feature, item, item.footprint, longest)
