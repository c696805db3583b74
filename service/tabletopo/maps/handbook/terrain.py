"""What the terrain of an event does. It lists all that a theme can put on a table, so that it gives no board away."""

from collections.abc import Collection, Iterator, Sequence

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.legend import legend_entry
from tabletopo.maps.handbook import pictures
from tabletopo.maps.handbook.sections import Section, TerrainEntry, TerrainGuide
from tabletopo.maps.legend import legend_words
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.setup.naming import kind_named
from tabletopo.setup.stock import StockItem

MOST_OWNERS_NAMES = 8


def terrain_guide(bare_table: Battlefield, piece_kinds: Collection[str], stock: Sequence[StockItem]) -> list[Section]:
    """For a table's theme, with only those kinds of piece that the event can have."""
    rules = bare_table.rules
    names = _owners_names(rules, stock)
    entries = []
    for kind, variant in sorts_of_terrain(rules, piece_kinds):
        entry = legend_entry(rules, kind, variant)
        heading = _heading(entry.name, names.get(kind, []))
        swatch = pictures.swatch(bare_table, kind, variant)
        entries.append(TerrainEntry(heading, legend_words(bare_table, entry), swatch))
    return [TerrainGuide(rules.theme.name, rules.theme.text, entries)]


def _owners_names(rules: ThemeRules, stock: Sequence[StockItem]) -> dict[str | None, list[str]]:
    """By kind, what the maps call the club's pieces."""
    names: dict[str | None, list[str]] = {}
    for typed, name in dict.fromkeys((item.kind, item.name) for item in stock if item.count):
        if name:
            names.setdefault(kind_named(typed, rules), []).append(name)
    return names


def _heading(name: str, owners_names: Sequence[str]) -> str:
    """As in "Farmhouse (Old mill, Chapel)", so that a name on a map leads to its rules."""
    others = [other for other in dict.fromkeys(owners_names) if not _one_holds_the_other(other, name)]
    if len(others) > MOST_OWNERS_NAMES:
        others[MOST_OWNERS_NAMES:] = ["and others"]
    return f"{name} ({', '.join(others)})" if others else name


def _one_holds_the_other(one: str, other: str) -> bool:
    return one.lower() in other.lower() or other.lower() in one.lower()


def sorts_of_terrain(rules: ThemeRules, piece_kinds: Collection[str]) -> Iterator[tuple[str, str | None]]:
    """Each kind and form of piece, then their crossings and parts, the trails and the ground."""
    pieces = [rules[kind] for kind in rules.piece_kinds if kind in piece_kinds]
    for feature in pieces:
        forms: Sequence[str | None] = [variant.id for variant in feature.variants] or [None]
        yield from ((feature.kind, form) for form in forms)
    others = [fitting for feature in pieces for fitting in feature.fittings()]
    others += [rule.feature for rule in (rules.theme.trails, rules.theme.ground) if rule]
    for kind in dict.fromkeys(rules[other].kind for other in others):
        yield kind, None
