"""The bridges to pack for a board's roads. Only placing it shows which are used, and a plan places nothing."""

from collections.abc import Sequence

from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.features import kinds_of
from tabletopo.setup.terms import Terms


def has_roads(rules: ThemeRules) -> bool:
    return any(_bridge_of(rules, kind) for kind in rules.piece_kinds)


def road_bridges(terms: Terms, kinds: Sequence[str]) -> list[str]:
    """The most that a board with these pieces and crossings can have, as far as its stock goes.

    Generator 2 takes a road over another line at most once.
    """
    lines = [terms.rules[kind].line for kind in kinds]
    crossable = sum(1 for line in lines if line and line.crossings)
    bridges: list[str] = []
    for kind in kinds:
        if bridge := _bridge_of(terms.rules, kind):
            taken = kinds.count(bridge) + bridges.count(bridge)
            left = terms.stock.crossings[bridge] - taken if bridge in terms.stock.crossings else crossable
            bridges += [bridge] * min(crossable, left)
    return bridges


def _bridge_of(rules: ThemeRules, kind: str) -> str | None:
    """The kind of crossing that the generator gives a road. None for any other piece."""
    line = rules[kind].line
    return kinds_of(line.bridges)[0] if line and line.bridges else None
