"""Whether a real piece has a size that is legal for its kind."""

from collections.abc import Iterator

from tabletopo.battlefield.geometry import Points, distance, grid
from tabletopo.battlefield.measures import across, is_sound, narrowest
from tabletopo.battlefield.referee.areas import ROUNDNESS
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.spacing import BARRIER_SLACK, barrier_length
from tabletopo.battlefield.referee.verdicts import fault, size_faults
from tabletopo.faults import Fault, quoted
from tabletopo.packs.features import Area, Feature, Line
from tabletopo.setup.stock import Footprint, StockItem


def footprint_faults(feature: Feature, item: StockItem, footprint: Footprint, longest: float) -> Iterator[Fault]:
    """Why no legal piece can have this size. `longest` is the most that a line may run."""
    title = f"The stock's {feature.kind}"
    if item.name:
        title += f" {quoted(item.real(1, feature.name).label)}"
    if feature.area and footprint.outline:
        yield from _drawn_area_faults(title, feature.area, footprint.outline)
    elif feature.area:
        yield from _sized_area_faults(title, feature.area, footprint)
    elif feature.line and not footprint.outline:
        yield from _line_faults(title, feature.line, footprint, longest, is_section=bool(item.sections))
    else:
        wanted = "no footprint" if feature.band else "a length and a width"
        yield fault(Rule.STOCK, "stock", f"{title} takes {wanted}.")


def _drawn_area_faults(title: str, area: Area, outline: Points) -> Iterator[Fault]:
    if not is_sound(outline):
        yield fault(Rule.STOCK, "stock", f"{title} takes an outline that does not cross itself.")
        return
    yield from size_faults(Rule.STOCK, "stock", title, across(outline), area.legal_across, "across")
    yield from _barrier_faults(title, area, barrier_length([outline]))
    if area.round and narrowest(outline) < ROUNDNESS * area.legal_across.min:
        yield fault(Rule.STOCK, "stock", f"{title} must be round.")


def _sized_area_faults(title: str, area: Area, footprint: Footprint) -> Iterator[Fault]:
    length, width = footprint.measures
    if area.form == "box":
        diagonal = grid(distance((0, 0), (length, width)))
        yield from size_faults(Rule.STOCK, "stock", title, diagonal, area.legal_across, "across, from corner to corner")
    else:
        yield from size_faults(Rule.STOCK, "stock", title, length, area.legal_across, "across")
    yield from _barrier_faults(title, area, length)
    if area.round and width < ROUNDNESS * length:
        yield fault(Rule.STOCK, "stock", f"{title} must be round.", width, grid(ROUNDNESS * length))


def _barrier_faults(title: str, area: Area, inches: float) -> Iterator[Fault]:
    longest = area.longest_barrier
    if longest is not None and inches > longest + BARRIER_SLACK:
        message = f"{title} is {inches:g} in long; an unbroken barrier may be {longest:g} in."
        yield fault(Rule.STOCK, "stock", message, inches, longest)


def _line_faults(title: str, line: Line, footprint: Footprint, longest: float, *, is_section: bool) -> Iterator[Fault]:
    length, width = footprint.measures
    yield from size_faults(Rule.STOCK, "stock", title, width, line.legal_width, "wide")
    if line.length and not (is_section and length < line.length.min):
        yield from size_faults(Rule.STOCK, "stock", title, length, line.length, "long")
    if length > longest:
        message = f"{title} is {length:g} in long; beyond {longest:g} in it needs longFeatures or a larger board."
        yield fault(Rule.STOCK, "stock", message, length, longest)
