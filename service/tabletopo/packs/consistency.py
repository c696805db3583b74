"""Faults that show only when resolved packs are seen whole."""

from collections import Counter
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from tabletopo.dice.notation import known
from tabletopo.limits import Limits
from tabletopo.packs.catalogue import Rulebook, table_id_of
from tabletopo.packs.rolling import Roller
from tabletopo.packs.themes import Theme

MOST_TRAILS = 6
MOST_ROLL_WORK = 20_000


def chain_faults(book: Rulebook, new: list[str], limits: Limits) -> Iterator[tuple[str, str, str]]:
    """Follow-ups that loop, run too deep or fan out too far, as (one of the `new` tables, rule, message)."""
    leads_to = {
        table.id: {
            follow_up.table: entry
            for entry in table.entries
            for follow_up in entry.follow_ups
            if follow_up.table in book.tables and not follow_up.deferred
        }
        for table in book.tables.values()
    }
    try:
        order = list(TopologicalSorter(leads_to).static_order())
    except CycleError as error:
        cycle = error.args[1][::-1]
        step = next(step for step, table_id in enumerate(cycle) if table_id in new)
        entry = leads_to[cycle[step]][cycle[step + 1]]
        yield cycle[step], "cycle", f"Entry {entry.min} starts follow-ups that may never end: {' > '.join(cycle[:20])}."
        return
    depth: dict[str, int] = {}
    roller = Roller(book.tables, book.external)
    for table_id in order:
        depth[table_id] = max((depth[other] + 1 for other in leads_to[table_id]), default=0)
        if table_id not in new:
            continue
        if depth[table_id] > limits.max_follow_up_depth:
            yield table_id, "limit", f"Its follow-ups run more than {limits.max_follow_up_depth} deep."
            return
        if roller.work(table_id) > MOST_ROLL_WORK:
            yield table_id, "too-costly", "One roll would take too many dice, with its rerolls and follow-ups."
            return


def theme_faults(book: Rulebook, theme: Theme, limits: Limits) -> Iterator[str]:
    """Why a theme could not be set up."""
    table = book.tables[table_id_of(theme)]
    features = book.theme_features(theme)
    for kind, count in Counter(feature.kind for feature in features).items():
        if count > 1:
            yield f"Two of its features have the kind {kind}."
    if not all(limits.min_edge <= edge <= limits.max_edge for edge in (theme.width, theme.depth)):
        yield f"A board's edges are {limits.min_edge} to {limits.max_edge}."
    if theme.quota:
        kinds = len(theme.quota.features)
        fewest = max(1, kinds * (kinds - 1) // 2)
        if table.entries[0].min < fewest or table.entries[-1].max > limits.max_pieces:
            yield f"Its quota must roll {fewest} to {limits.max_pieces} pieces."
    for entry in table.entries:
        if not entry.reroll and all(book.features[feature_id].band for feature_id in entry.features):
            yield f"Entry {entry.min} of {table.id} has no area or line to place."
        for follow_up in entry.follow_ups:
            if follow_up.id == "trails" and not theme.trails:
                yield f"Entry {entry.min} of {table.id} rolls for trails, and the theme has no trails."
            elif follow_up.id == "trails":
                low, high = known(follow_up.dice or "-1").bounds
                if low < 0 or high > MOST_TRAILS:
                    yield f"Entry {entry.min} of {table.id} must roll dice for 0 to {MOST_TRAILS} trails."
    for feature in features:
        if feature.line and feature.line.crossings and feature.line.crossings.trails and not theme.trails:
            yield f"The crossings of {feature.kind} owe trails, and the theme has no trails."
