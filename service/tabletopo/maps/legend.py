"""What a map or a sheet says about its board."""

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.layout import Layout
from tabletopo.battlefield.legend import LegendEntry
from tabletopo.maps.painting.palette import is_ours

CENTIMETRES_PER_INCH = 2.54
_QUARTERS = ("", "¼", "½", "¾")


def legend_words(field: Battlefield, entry: LegendEntry) -> str:
    """What it does in play. Somebody else's feature adds its own text, which may hold rules that no trait can."""
    feature = field.rules[entry.kind]
    return entry.in_play if is_ours(feature) else f"{entry.in_play} {feature.text}".rstrip()


def tape_reading(inches: float, units: str) -> str:
    """A length as a tape shows it: to a quarter inch, or half a centimetre."""
    if units == "cm":
        half_centimetres = round(inches * CENTIMETRES_PER_INCH * 2)
        return f"{half_centimetres / 2:g}"
    whole, quarters = divmod(round(abs(inches) * 4), 4)
    if quarters and not whole:
        return _QUARTERS[quarters]
    return f"{whole}{_QUARTERS[quarters]}"


def scenario_heading(field: Battlefield) -> str:
    return f"Scenario: {field.scenario.name}" if field.scenario else "Zones and objectives"


def summary(field: Battlefield, layout: Layout, units: str) -> str:
    """One line: the board's size and, where it has them, its scenario, its seed, its cover and how it measures."""
    width = tape_reading(field.board.width, units)
    depth = tape_reading(field.board.depth, units)
    facts = [f"{width} \N{MULTIPLICATION SIGN} {depth} {units}"]
    if field.scenario:
        facts.append(field.scenario.name)
    if layout.seed:
        facts.append(f"seed {layout.seed}")
    ground = field.rules.theme.ground
    if ground and layout.jungle_cover is not None:
        facts.append(f"{layout.jungle_cover:.0%} {field.rules[ground.feature].name.lower()}")
    if layout.play:
        # The figure leaves out a theme's own ground, so in a jungle it would mislead.
        if not ground:
            facts.append(f"{layout.play.clear_lines:.1%} clear lines")
    elif layout.fairness:
        facts.append(f"imbalance {layout.fairness.imbalance:.2f}")
    return " · ".join(facts)
