"""Filling in the defaults of a set-up's terms, and refusing terms that cannot be met."""

import math
from collections.abc import Iterator, Mapping

from tabletopo.battlefield.board import LEAST_ZONE_DEPTH, Board
from tabletopo.battlefield.geometry import grid
from tabletopo.battlefield.play.documents import MOST_SCENARIOS
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import fault, size_faults
from tabletopo.battlefield.referee.zones import zone_faults, zones_apart_faults
from tabletopo.faults import Fault, find, refuse_any, refuse_over
from tabletopo.limits import Limits
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.features import Span
from tabletopo.packs.fixed_lists import listed_counts
from tabletopo.packs.scenarios import Scenario
from tabletopo.packs.themes import Theme
from tabletopo.setup.stock_rules import REAL_PIECES_GENERATOR, named_stock, stock_faults
from tabletopo.setup.terms import BoardOptions, Terms


def agree_terms(
    rules: ThemeRules,
    asked: BoardOptions,
    limits: Limits,
    scenarios: Mapping[str, Scenario] | None = None,
    generator: int = 1,
) -> Terms:
    """Fill in a theme's defaults, or refuse with everything that stands in the way. `scenarios` are those known."""
    theme = rules.theme
    board = Board(
        width=theme.width if asked.width is None else asked.width,
        depth=theme.depth if asked.depth is None else asked.depth,
    )
    refuse_any("invalid", edge_faults(board, limits))

    options = asked.fields_of(BoardOptions, width=board.width, depth=board.depth)
    if asked.rolls is None and theme.pieces:
        options["rolls"] = sum(listed_counts(rules, board.width, board.depth).values())
    elif asked.rolls is None and theme.table:
        options["rolls"] = min(limits.max_pieces, math.ceil(board.longest / theme.inches_per_roll))
    if asked.deployment_depth is None:
        options["deployment_depth"] = grid(board.usual_zone_depth(theme, asked.deployment))
    if theme.symmetric and "symmetry" not in asked.model_fields_set:
        options["symmetry"] = "rotational"
    chosen = _chosen_scenarios(theme, asked, scenarios or {})
    options["scenario"] = ",".join(scenario.id for scenario in chosen) or None
    options["stock"] = named_stock(asked.stock, rules, generator)
    terms = Terms(rules, BoardOptions(**options), chosen, match_twins=generator >= REAL_PIECES_GENERATOR)

    faults = [*stock_faults(terms, generator), *_rolls_faults(terms, limits), *_zone_depth_faults(terms)]
    refuse_any("invalid", faults)
    refuse_any("invalid", shortfall_faults(terms))
    return terms


def _chosen_scenarios(theme: Theme, asked: BoardOptions, known: Mapping[str, Scenario]) -> tuple[Scenario, ...]:
    """A caller who asks for particular strips does not get the theme's usual scenario."""
    asks_for_strips = asked.deployment != "longEdges" or asked.deployment_depth is not None
    names = asked.scenario
    if names is None and not asks_for_strips:
        names = theme.scenario
    if names is None:
        return ()
    ids = list(dict.fromkeys(name.strip() for name in names.split(",")))
    refuse_over(len(ids), MOST_SCENARIOS, "scenarios", "scenario")
    return tuple(find(known, scenario_id, "scenario") for scenario_id in ids)


def edge_faults(board: Board, limits: Limits) -> Iterator[Fault]:
    """Why a board is too small or too large for the service."""
    edges = Span.model_construct(min=limits.min_edge, max=limits.max_edge)
    yield from size_faults(Rule.LIMIT, "width", "The board", board.width, edges, "wide")
    yield from size_faults(Rule.LIMIT, "depth", "The board", board.depth, edges, "deep")


def _rolls_faults(terms: Terms, limits: Limits) -> Iterator[Fault]:
    rolls = terms.options.rolls
    entries = terms.rules.table.entries
    least = entries[0].min if terms.quota_kinds else 0
    most = entries[-1].max if terms.quota_kinds else limits.max_pieces
    if terms.listed:
        least = sum(terms.listed.values())
        most = min(least, limits.max_pieces)
    if rolls is not None and not least <= rolls <= most:
        message = f"rolls is {rolls}; in this theme it must be {least} to {most}."
        if terms.listed:
            message = f"This theme has a fixed list of {least} pieces for this board, so leave rolls out."
        if least > most:
            message = f"This theme has a fixed list of {least} pieces for this board; the limit is {most}."
        yield fault(Rule.LIMIT, "rolls", message, rolls, least if rolls < least else most)


def _zone_depth_faults(terms: Terms) -> Iterator[Fault]:
    options = terms.options
    depth = options.deployment_depth or 0
    if terms.chosen and all(scenario.zones for scenario in terms.chosen):
        if options.deployment != "longEdges" or depth != grid(terms.board.usual_zone_depth(terms.rules.theme)):
            message = f"The scenario {terms.chosen[0].id} has its own zones. Leave out deployment and deploymentDepth."
            yield fault(Rule.ZONES, "scenario", message)
        yield from zone_faults(terms.empty_field)
        return
    side, _ = terms.board.sides(options.deployment)
    depths = Span.model_construct(min=LEAST_ZONE_DEPTH, max=terms.board.extent(side) / 2)
    yield from size_faults(Rule.LIMIT, "deploymentDepth", "A zone", depth, depths, "deep")
    if depths.clamp(depth) == depth:
        yield from zones_apart_faults(terms.empty_field)


def shortfall_faults(terms: Terms) -> Iterator[Fault]:
    """Why the stock cannot fill the board."""
    if terms.quota_kinds:
        yield from _quota_shortfall_faults(terms)
        return
    supply = terms.placements_left(used=()) * terms.copies
    needed = terms.turns(terms.options.rolls or 0) * terms.copies
    if supply < needed:
        message = (
            f"The board needs {needed} pieces and the stock can supply {supply:g}: {needed - supply:g} short. "
            f"It holds {_stock_in_words(terms)}."
        )
        if supply:
            message += f" Add pieces, or ask for rolls={supply:g}."
        yield fault(Rule.STOCK_SHORTFALL, "stock", message, supply, needed)


def _quota_shortfall_faults(terms: Terms) -> Iterator[Fault]:
    """Where the count is still to be rolled, the stock need only serve one that the dice can show."""
    rolls = terms.options.rolls
    counts = [entry.min for entry in terms.rules.table.entries] if rolls is None else [rolls]
    if not any(terms.splits(count) for count in counts):
        order = " than ".join(terms.quota_kinds)
        wanted = f"{counts[0]} pieces with more {order}"
        if terms.listed:
            wanted = ", ".join(f"{count} {kind}" for kind, count in terms.listed.items() if count)
        if terms.listed and terms.copies == 2:
            wanted += " in pairs"
        message = f"The stock cannot make {wanted}. It holds {_stock_in_words(terms)}."
        yield fault(Rule.STOCK_SHORTFALL, "stock", message, limit=counts[0])


def _stock_in_words(terms: Terms) -> str:
    """As in "2 ruin, any scree"."""
    phrases = []
    for kind in terms.opening_kinds:
        left = terms.left(kind)
        phrases.append(f"any {kind}" if left == math.inf else f"{left:g} {kind}")
    return ", ".join(phrases)
