"""Faults that show only when resolved packs are seen whole."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from tabletopo.dice.notation import parse_checked_dice
from tabletopo.dice.odds import NEVER
from tabletopo.limits import Limits
from tabletopo.packs.catalogue import Rulebook, table_id_of
from tabletopo.packs.features import Feature
from tabletopo.packs.rolling import Roller, ways_of
from tabletopo.packs.tables import Entry, Table
from tabletopo.packs.themes import Quota, Theme

MOST_TRAILS = 6
"""The trails that may leave one piece."""
MOST_ROLL_WORK = 20_000
"""The units of work in one roll, with its rerolls and follow-ups."""
TABLES_NAMED_IN_A_CYCLE = 20


def chain_faults(book: Rulebook, new: Collection[str], limits: Limits) -> Iterator[tuple[str, str, str]]:
    """Follow-ups that loop, run too deep or fan out too far, as (one of the `new` tables, rule, message)."""
    leads_to = {table.id: _next_tables(book, table) for table in book.tables.values()}
    try:
        ends_first = list(TopologicalSorter(leads_to).static_order())
    except CycleError as error:
        cycle = error.args[1][::-1]
        step = next(step for step, table_id in enumerate(cycle) if table_id in new)
        entry = leads_to[cycle[step]][cycle[step + 1]]
        route = " > ".join(cycle[:TABLES_NAMED_IN_A_CYCLE])
        yield cycle[step], "cycle", f"Entry {entry.min} starts follow-ups that may never end: {route}."
        return
    tables_in_chain: dict[str, int] = {}
    roller = Roller(book.tables, book.external)
    for table_id in ends_first:
        tables_in_chain[table_id] = 1 + max((tables_in_chain[later] for later in leads_to[table_id]), default=0)
        if table_id not in new:
            continue
        if tables_in_chain[table_id] > limits.max_follow_up_depth:
            message = f"Its follow-ups run more than {limits.max_follow_up_depth} deep, counting this table."
            yield table_id, "limit", message
            return
        if sum(roller.price(table_id)) > MOST_ROLL_WORK:
            yield table_id, "too-costly", "One roll would take too many dice, with its rerolls and follow-ups."
            return


def _next_tables(book: Rulebook, table: Table) -> dict[str, Entry]:
    """The tables on which a roll on this one can at once call for another, each with an entry that does."""
    return {
        follow_up.table: entry
        for entry in table.entries
        for follow_up in entry.follow_ups
        if follow_up.table in book.tables and not follow_up.deferred
    }


def quota_faults(quota: Quota, limits: Limits) -> Iterator[str]:
    """Why a quota's dice could roll a count that no board can have."""
    kinds = len(quota.features)
    # A board has more of each kind than of the next, so at least 0, 1, 2 and so on.
    fewest = max(1, kinds * (kinds - 1) // 2)
    counts = ways_of(quota.dice)
    if min(counts) < fewest or max(counts) > limits.max_pieces:
        yield f"Its quota must roll {fewest} to {limits.max_pieces} pieces."


def theme_faults(book: Rulebook, theme: Theme, limits: Limits) -> Iterator[str]:
    """Why a theme could not be set up."""
    table = book.tables[table_id_of(theme)]
    features = book.theme_features(theme)
    for kind, count in Counter(feature.kind for feature in features).items():
        if count > 1:
            yield f"Two of its features have the kind {kind}."
    if not all(limits.min_edge <= edge <= limits.max_edge for edge in (theme.width, theme.depth)):
        yield f"A board's edges are {limits.min_edge} to {limits.max_edge}."
    for entry in table.entries:
        for problem in _entry_problems(book, theme, entry):
            yield f"Entry {entry.min} of {table.id} {problem}."
    for feature in features:
        crossings = feature.line.crossings if feature.line else None
        if crossings and crossings.trails and not theme.trails:
            yield f"The crossings of {feature.kind} owe trails, and the theme has no trails."
    yield from _count_problems(book, theme, table, features)


def _count_problems(book: Rulebook, theme: Theme, table: Table, features: Sequence[Feature]) -> Iterator[str]:
    offered = {feature_id for entry in table.entries if not entry.reroll for feature_id in entry.features}
    for count in theme.counts or ():
        feature = book.features[count.feature]
        if feature not in features:
            yield f"It counts {feature.kind}, which it never places."
        elif count.least and (feature.band or feature.id not in offered):
            yield f"It demands {count.least} {feature.kind}, which no roll can place on an empty board."


def _entry_problems(book: Rulebook, theme: Theme, entry: Entry) -> Iterator[str]:
    if entry.odds.fraction == NEVER.fraction:
        yield "needs a modifier, and a set-up rolls with none"
    if not entry.reroll and all(book.features[feature_id].band for feature_id in entry.features):
        yield "has no area or line to place"
    for follow_up in entry.follow_ups:
        if follow_up.id != "trails":
            continue
        if not theme.trails:
            yield "rolls for trails, and the theme has no trails"
        elif not _is_count_of_trails(follow_up.dice):
            yield f"must roll dice for 0 to {MOST_TRAILS} trails"


def _is_count_of_trails(dice: str | None) -> bool:
    if not dice:
        return False
    lowest, highest = parse_checked_dice(dice).bounds
    return lowest >= 0 and highest <= MOST_TRAILS
