"""What each sort of terrain on a board does in play, said from its traits and effects."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from tabletopo.battlefield import effects
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.pieces import Caption, Kind, Label
from tabletopo.model import Model
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.features import Feature
from tabletopo.packs.themes import Pace
from tabletopo.packs.traits import Traits
from tabletopo.packs.vocabulary import Movement

MOST_IDS = 10_000
LONGEST_QUOTE = 200
"""Characters of an effect's own text that a sentence repeats."""

_GROUND = {
    "open": "open ground",
    "difficult": "difficult ground",
    "veryDifficult": "very difficult ground",
    "obstacle": "an obstacle",
    "impassable": "impassable",
    "unspecified": "ground with no given rule for movement",
}
_SPEEDS: dict[float, str] = {2: "half speed", 4: "quarter speed"}
_SHARES = {0.25: "a quarter of", 0.5: "half", 1: "all of"}


class LegendEntry(Model):
    """One sort of terrain on a board, and what it does."""

    kind: Kind
    """The kind of the pieces, crossings, parts, trails or ground that it stands for."""
    variant: Kind | None = None
    """Their form, if they have one."""
    name: Caption = ""
    """Their name for players."""
    pieces: list[Label] = Field(default_factory=list, max_length=MOST_IDS)
    """The ids of the pieces of this sort. Empty for what is not a piece."""
    in_play: str = Field("", max_length=10_000)
    """What it does in play, in the words of a map's legend."""


def legend_of(field: Battlefield) -> list[LegendEntry]:
    """An entry for each sort of piece on the board, then for crossings, parts, trails and the ground."""
    ids_by_sort: dict[tuple[str, str | None], list[str]] = {}
    for piece in field.pieces:
        ids_by_sort.setdefault((piece.kind, piece.variant), []).append(piece.id)
    for kind in _kinds_other_than_pieces(field):
        ids_by_sort.setdefault((field.rules[kind].kind, None), [])
    return [legend_entry(field.rules, kind, variant, ids) for (kind, variant), ids in ids_by_sort.items()]


def _kinds_other_than_pieces(field: Battlefield) -> Iterator[str]:
    theme = field.rules.theme
    for piece in field.pieces:
        yield from (crossing.kind for crossing in piece.crossings)
    for piece in field.pieces:
        yield from (part.kind for part in piece.parts)
    if theme.trails and field.trails:
        yield theme.trails.feature
    if theme.ground:
        yield theme.ground.feature


def legend_entry(rules: ThemeRules, kind: str, variant: str | None, ids: Sequence[str] = ()) -> LegendEntry:
    feature = rules[kind]
    if form := feature.variant(variant):
        feature = feature.but(name=form.name, movement=form.movement or feature.movement)
    sentence = in_play(feature, rules.theme.pace, _ways_over(rules, feature))
    return LegendEntry(kind=kind, variant=variant, name=feature.name, pieces=list(ids), in_play=sentence)


def _ways_over(rules: ThemeRules, feature: Feature) -> list[str]:
    """The names of the crossings that make a difference."""
    if not (feature.line and feature.line.crossings):
        return []
    crossings = [rules[crossing] for crossing in feature.line.crossings.features]
    return [crossing.name.lower() for crossing in crossings if crossing.movement != feature.movement]


def in_play(traits: Traits, pace: Pace | None, crossings: Sequence[str] = ()) -> str:
    """Movement, then height, cover and sight, then each special rule. `crossings` names the ways over it."""
    sentences = [_movement(traits, pace, crossings)]
    if traits.raised:
        sentences = ["Open, high ground."] if sentences == ["Open ground."] else [*sentences, "High ground."]
    if traits.cover != "none":
        sentences.append(f"Gives {traits.cover} cover.")
    sentences += _sight(traits)
    sentences += _costs(traits)
    sentences += _dangers(traits)
    sentences += _other_effects(traits)
    return " ".join(sentences)


def _movement(traits: Traits, pace: Pace | None, crossings: Sequence[str]) -> str:
    if traits.movement == "unspecified":
        return "The source gives no rule for moving in it."
    words = _GROUND[traits.movement].capitalize()
    if only := traits.effect(effects.BarsOnly):
        words += f" to {_models(only.trait)}"
    words += _price(traits.movement, pace)
    if crossings and traits.movement != "open":
        words += f" except at {_any_one_of(crossings)}"
    if only:
        others = only.movement_for_others
        return f"{words}. To others it is {_GROUND[others]}{_price(others, pace)}."
    return f"{words}."


def _price(movement: Movement, pace: Pace | None) -> str:
    if pace is None:
        return ""
    if movement == "obstacle":
        share = _SHARES.get(pace.obstacle, f"{pace.obstacle:.0%} of")
        return f" (crossing takes {share} a move)"
    if movement == "difficult":
        return _speed(pace.difficult)
    if movement == "veryDifficult":
        return _speed(pace.very_difficult)
    return ""


def _speed(cost_per_inch: float) -> str:
    return f" ({_SPEEDS.get(cost_per_inch, f'each inch costs {cost_per_inch:g}')})"


def _sight(traits: Traits) -> Iterator[str]:
    match traits.sight:
        case "blocked":
            yield "Blocks sight."
        case "blockedThrough":
            yield "One sees into and out of it, but not through it."
        case "screened" if traits.sight_depth is None:
            yield "Limits sight, to a depth that the source does not give."
        case "screened":
            yield f"Blocks sight through more than {traits.sight_depth:g} in."
        case "unspecified":
            yield "The source gives no rule for sight."
        case "clear" if traits.raised:
            yield "Blocks sight at ground level."


def _costs(traits: Traits) -> Iterator[str]:
    for toll in effects.Toll.among(traits.effects):
        yield f"Entering costs {toll.cost:g} in of Movement."
    for slows in effects.Slows.among(traits.effects):
        yield f"Passing through costs {slows.cost:g} in of Movement, once in a move."
    for cap in effects.CapsMove.among(traits.effects):
        yield f"A model that enters moves at most {cap.inches:g} in inside."


def _dangers(traits: Traits) -> Iterator[str]:
    for kills in effects.Kills.among(traits.effects):
        yield f"Contact removes {_models(kills.trait)}."
    for swallows in effects.Swallows.among(traits.effects):
        yield f"A model on a base of up to {swallows.widest_base:g} in falls in, and is removed."
    for risk in effects.Risk.among(traits.effects):
        dice = risk.dice[:LONGEST_QUOTE].upper()
        or_less = " or less" if risk.removed_on > 1 else ""
        yield f"Each model that enters rolls {dice}, and is removed on {risk.removed_on:g}{or_less}."


def _other_effects(traits: Traits) -> Iterator[str]:
    for grant in effects.GrantsToken.among(traits.effects):
        yield f"{_models(grant.trait).capitalize()} gain one {grant.token[:LONGEST_QUOTE]}, once for each piece."
    for obscures in effects.Obscures.among(traits.effects):
        yield f"Shots into or out of it are at {obscures.to_hit:+g} to hit."
    for cover in effects.TakeCover.among(traits.effects):
        yield f"Gives Take Cover if taller than {cover.taller_than:g} in, or by agreement."
    if traits.effect(effects.Ambush):
        yield "A model hidden behind it can spring an Ambush."
    if traits.effect(effects.Canopy):
        yield "It is not seen into from high ground."
    for tall in effects.Tall.among(traits.effects):
        yield f"Usually {tall.inches:g} in tall."
    if traits.effect(effects.ReachesCeiling):
        yield "Nothing sees or flies over it."
    for gap in effects.Unspecified.among(traits.effects):
        yield f"The source does not give {gap.missing_rule[:LONGEST_QUOTE]}."


def _models(trait: str) -> str:
    return f"{trait.replace('-', ' ')} models"


def _any_one_of(names: Sequence[str]) -> str:
    """As in "a bridge or stepping stones". The article goes with the first name, unless that is a plural."""
    listed = " or ".join(names)
    if names[0].endswith("s"):
        return listed
    return f"an {listed}" if listed[0] in "aeiou" else f"a {listed}"
