"""What a map or a sheet says about its board."""

from typing import NamedTuple

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.layout import Layout
from tabletopo.formats.maps.terrain import look_of
from tabletopo.packs.features import Look

CENTIMETRES = 2.54


class Key(NamedTuple):
    name: str
    ids: list[str]
    rules: str
    look: Look


def keys(field: Battlefield) -> list[Key]:
    """One for each sort of piece on the board, then for crossings, parts, trails and the ground."""
    rules, theme = field.rules, field.rules.theme
    found: dict[tuple[str, str | None], Key] = {}
    for piece in field.pieces:
        key = Key(piece.name, [], rules[piece.kind].text, look_of(rules, piece.kind, piece.variant))
        found.setdefault((piece.kind, piece.variant), key).ids.append(piece.id)
    others = [crossing.kind for piece in field.pieces for crossing in piece.crossings]
    others += [part.kind for piece in field.pieces for part in piece.parts]
    others += [theme.trails.feature] if theme.trails and field.trails else []
    for kind in [*others, *([theme.ground.feature] if theme.ground else [])]:
        found.setdefault((kind, None), Key(rules[kind].name, [], rules[kind].text, rules[kind].look))
    return list(found.values())


def measure(inches: float, units: str) -> str:
    """A length as a tape shows it: to a quarter inch, or half a centimetre."""
    if units == "cm":
        return f"{round(inches * CENTIMETRES * 2) / 2:g}"
    whole, quarters = divmod(round(abs(inches) * 4), 4)
    return f"{whole if whole or not quarters else ''}{('', '¼', '½', '¾')[quarters]}"


def summary(field: Battlefield, layout: Layout, units: str) -> str:
    facts = [f"{measure(field.board.width, units)} \N{MULTIPLICATION SIGN} {measure(field.board.depth, units)} {units}"]
    if layout.seed:
        facts.append(f"seed {layout.seed}")
    if layout.jungle_cover is not None and (ground := field.rules.theme.ground):
        facts.append(f"{layout.jungle_cover:.0%} {field.rules[ground.feature].name.lower()}")
    if layout.fairness:
        facts.append(f"imbalance {layout.fairness.imbalance:.2f}")
    return " · ".join(facts)
