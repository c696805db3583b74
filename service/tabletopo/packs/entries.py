"""Fitting a table's rows to its dice: every total once, and exact odds."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, groupby
from math import inf

from tabletopo.dice.expression import explodes
from tabletopo.dice.notation import TOTALS, parse_checked_dice
from tabletopo.dice.odds import Odds, Ways, odds_of
from tabletopo.packs.features import Feature, kinds_of
from tabletopo.packs.tables import Entry, FeatureOdds, OpenEnds, Outcome, Table, range_text, roll_text
from tabletopo.packs.vocabulary import LONGEST_NAME, LONGEST_PROSE

Row = tuple[OpenEnds, Outcome]

GAPS_NAMED = 20


class _Scale:
    """The totals that a table's rows must hold, lowest first.

    They are those of its dice, and all up to the furthest row on a side that is open. Since that may be very far, only
    the totals at and beside the ends of rows are listed there.
    """

    def __init__(self, rows: Sequence[OpenEnds], ways: Ways, dice: str, *, margin: int = 0) -> None:
        """An open side runs `margin` totals past its furthest row."""
        least = min(ways)
        most = max(ways)
        ends = {end for row in rows for end in row if end is not None and end in TOTALS}
        lowest = min([least, *ends]) - margin if any(low is None for low, _ in rows) else least
        highest = max([most, *ends]) + margin if any(high is None for _, high in rows) else most
        beside_ends = {end + step for end in (least, most, *ends) for step in (-1, 0, 1)}
        listed = {total for total in beside_ends if lowest <= total < least or most < total <= highest}
        if explodes(parse_checked_dice(dice)):
            # An exploding D6 never stops on 6, yet its tables have rows such as 4-6, and a modifier gets there.
            listed |= {end for end in ends if least < end < most}
        self.totals = sorted([*ways, *listed])

    def __contains__(self, total: int) -> bool:
        return bool(self.places((total, total)))

    def places(self, ends: OpenEnds) -> range:
        """Where a row's totals stand in `totals`."""
        low, high = ends
        start = 0 if low is None else bisect_left(self.totals, low)
        stop = len(self.totals) if high is None else bisect_right(self.totals, high)
        return range(start, stop)

    def text(self, start: int, stop: int) -> str:
        return range_text(self.totals[start], self.totals[stop - 1])


def coverage_faults(rows: Sequence[OpenEnds], ways: Ways, dice: str) -> Iterator[tuple[int | None, str, str]]:
    """Rows that nothing can give, rows that overlap, and totals with no row, as (row, rule, message)."""
    scale = _Scale(rows, ways, dice)
    covered = 0  # How many of the totals, from the lowest, the rows so far have reached.
    furthest_row: OpenEnds = (0, 0)
    gaps = []
    for number in sorted(range(len(rows)), key=lambda number: _lowest_first(rows[number])):
        row = rows[number]
        places = scale.places(row)
        impossible = [end for end in row if end is not None and end not in scale]
        if impossible:
            yield number, "impossible-roll", _why_impossible(impossible[0], scale, dice)
        if places.start < min(covered, places.stop):
            shared = scale.text(places.start, min(covered, places.stop))
            yield number, "overlap", f"The entries {roll_text(*furthest_row)} and {roll_text(*row)} both hold {shared}."
        elif places.start > covered:
            gaps.append(scale.text(covered, places.start))
        if places.stop > covered:
            covered = places.stop
            furthest_row = row
    if covered < len(scale.totals):
        gaps.append(scale.text(covered, len(scale.totals)))
    if gaps:
        more = " and more" if len(gaps) > GAPS_NAMED else ""
        yield None, "gap", f"No entry holds {', '.join(gaps[:GAPS_NAMED])}{more} on {dice}."


def _lowest_first(ends: OpenEnds) -> tuple[float, float]:
    low, high = ends
    return -inf if low is None else low, inf if high is None else high


def _why_impossible(total: int, scale: _Scale, dice: str) -> str:
    message = f"{dice} cannot roll {total}."
    if total not in TOTALS:
        return message
    if total > scale.totals[-1]:
        return f"{message} If a modifier reaches it, leave the last row open, as in {roll_text(total, None)}."
    if total < scale.totals[0]:
        return f"{message} If a modifier reaches it, leave the first row open, as in {roll_text(None, total)}."
    return message


def inherited_rows(own: Sequence[OpenEnds], parent: Table, ways: Ways, dice: str) -> list[Row]:
    """A parent's entries, cut down to the possible totals that a variant's own rows leave free."""
    parent_rows = [parent.ends_of(entry) for entry in parent.entries]
    # The margin stands for all that lies further out, which stays with the parent's open row.
    scale = _Scale([*own, *parent_rows], ways, dice, margin=1)
    # Marking only where each row starts and stops keeps this linear, however the rows overlap.
    changes = [0] * (len(scale.totals) + 1)
    for ends in own:
        places = scale.places(ends)
        changes[places.start] += 1
        changes[places.stop] -= 1
    is_free = [holders == 0 for holders in accumulate(changes)]
    rows: list[Row] = []
    for ends, entry in zip(parent_rows, parent.entries, strict=True):
        for free, group in groupby(scale.places(ends), key=is_free.__getitem__):
            if free:
                run = list(group)
                low = None if parent.open_below and run[0] == 0 else scale.totals[run[0]]
                high = None if parent.open_above and run[-1] == len(scale.totals) - 1 else scale.totals[run[-1]]
                rows.append(((low, high), entry))
    return rows


def can_be_rolled(ends: OpenEnds, totals: Sequence[int]) -> bool:
    """Whether a row holds one of the dice's totals, which are in order."""
    low, high = _lowest_first(ends)
    return bisect_left(totals, low) < bisect_right(totals, high)


def closed_ends(ends: OpenEnds, least: int, most: int) -> tuple[int, int]:
    """An open end runs as far as the dice do, and a row past them keeps only its one total."""
    low, high = ends
    if low is None:
        low = least if high is None else min(least, high)
    if high is None:
        high = max(most, low)
    return low, high


def with_odds(rows: Sequence[Row], ways: Ways, features: Mapping[str, Feature]) -> list[Entry]:
    """Rows as entries, lowest first."""
    totals = list(ways)
    ways_below = [0, *accumulate(ways.values())]
    # A long table has few different odds.
    odds_by_ways: dict[int, Odds] = {}
    entries = []
    for ends, outcome in sorted(rows, key=lambda row: _lowest_first(row[0])):
        low, high = closed_ends(ends, least=totals[0], most=totals[-1])
        ways_within = ways_below[bisect_right(totals, high)] - ways_below[bisect_left(totals, low)]
        if ways_within not in odds_by_ways:
            odds_by_ways[ways_within] = odds_of(ways_within, ways_below[-1])
        odds = odds_by_ways[ways_within]
        if isinstance(outcome, Entry) and (outcome.min, outcome.max, outcome.odds.fraction) == (
            low,
            high,
            odds.fraction,
        ):
            entries.append(outcome)  # A variant shares the entries that it inherits whole.
        else:
            entries.append(_entry(outcome, low, high, odds, features))
    return entries


def _entry(outcome: Outcome, low: int, high: int, odds: Odds, features: Mapping[str, Feature]) -> Entry:
    offered = [features[feature_id] for feature_id in outcome.features]
    picks_a_form = len(offered) == 1 and len(offered[0].variants) > 1 and not outcome.follow_ups
    name = outcome.name or " or ".join(feature.name for feature in offered) or "Roll again"
    return Entry(
        **outcome.fields_of(Outcome, name=name[:LONGEST_NAME], text=outcome.text or _text_of(offered)),
        min=low,
        max=high,
        odds=odds,
        kinds=kinds_of(outcome.features),
        choice=len(offered) > 1 or len(outcome.variants) > 1 or picks_a_form,
    ).with_own_data_of(outcome)


def _text_of(offered: list[Feature]) -> str:
    if len(offered) == 1:
        return offered[0].text
    return " ".join(f"{feature.name}: {feature.text}" for feature in offered)[:LONGEST_PROSE]


def feature_odds(entries: Sequence[Entry], features: Mapping[str, Feature]) -> list[FeatureOdds]:
    """How often each feature is offered, once rerolls are done."""
    rerolls: Counter[str] = Counter()
    offers: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for entry in entries:
        if entry.reroll:
            rerolls[entry.odds.fraction] += 1
            continue
        for feature_id in dict.fromkeys(entry.features):
            offers[feature_id][entry.odds.fraction] += 1
    chance_to_stand = 1 - _sum_of(rerolls)
    listed = []
    for feature_id, fractions in offers.items():
        feature = features[feature_id]
        chance = _sum_of(fractions) / chance_to_stand
        odds = odds_of(chance.numerator, chance.denominator)
        listed.append(FeatureOdds(id=feature_id, kind=feature.kind, name=feature.name, odds=odds))
    return listed


def _sum_of(fractions: Counter[str]) -> Fraction:
    """Fractions are slow to add, and a long table has few different ones."""
    return sum((Fraction(text) * count for text, count in fractions.items()), Fraction())
