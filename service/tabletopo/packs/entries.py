"""Fitting a table's rows to its dice: every total once, and exact odds."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, groupby

from tabletopo.dice.odds import Ways, odds_of
from tabletopo.packs.features import Feature, kinds_of
from tabletopo.packs.tables import Entry, FeatureOdds, Outcome, range_text

Ends = tuple[int, int]


def coverage_faults(rows: Sequence[Ends], ways: Ways, dice: str) -> Iterator[tuple[int | None, str, str]]:
    """Rows that the dice cannot give, rows that overlap, and totals with no row, as (row, rule, message)."""
    totals = list(ways)
    reached, last, gaps = 0, (0, 0), []
    for number, (low, high) in sorted(enumerate(rows), key=lambda row: row[1]):
        first, end = bisect_left(totals, low), bisect_right(totals, high)
        if low not in ways or high not in ways:
            yield number, "impossible-roll", f"{dice} cannot roll {high if low in ways else low}."
        if first < min(reached, end):
            shared = range_text(totals[first], totals[min(reached, end) - 1])
            yield number, "overlap", f"The entries {range_text(*last)} and {range_text(low, high)} both hold {shared}."
        elif first > reached:
            gaps.append(range_text(totals[reached], totals[first - 1]))
        if end > reached or first > reached:
            reached, last = end, (low, high)
    if reached < len(totals):
        gaps.append(range_text(totals[reached], totals[-1]))
    if gaps:
        yield None, "gap", f"No entry holds {', '.join(gaps[:20])}{' and more' if len(gaps) > 20 else ''} on {dice}."


def uncovered(rows: Sequence[Ends], ends: Ends, ways: Ways) -> list[Ends]:
    """The runs of possible totals within `ends` that none of the rows holds."""
    totals = list(ways)
    inside = totals[bisect_left(totals, ends[0]) : bisect_right(totals, ends[1])]
    near = [(low, high) for low, high in rows if low <= ends[1] and high >= ends[0]]
    runs = groupby(inside, key=lambda total: any(low <= total <= high for low, high in near))
    return [(run[0], run[-1]) for run in (list(group) for held, group in runs if not held)]


def with_odds(rows: Sequence[tuple[Ends, Outcome]], ways: Ways, features: Mapping[str, Feature]) -> list[Entry]:
    """Rows as entries, lowest first."""
    totals, running = list(ways), [0, *accumulate(ways.values())]
    entries = []
    for (low, high), outcome in sorted(rows, key=lambda row: row[0]):
        offered = [features[feature_id] for feature_id in outcome.features]
        forms = len(offered) == 1 and len(offered[0].variants) > 1 and not outcome.follow_ups
        name = outcome.name or " or ".join(feature.name for feature in offered) or "Roll again"
        entries.append(
            Entry(
                **outcome.fields_of(Outcome, name=name[:200], text=outcome.text or _text_of(offered)),
                min=low,
                max=high,
                odds=odds_of(running[bisect_right(totals, high)] - running[bisect_left(totals, low)], running[-1]),
                kinds=kinds_of(outcome.features),
                choice=len(offered) > 1 or len(outcome.variants) > 1 or forms,
            )
        )
    return entries


def _text_of(offered: list[Feature]) -> str:
    if len(offered) == 1:
        return offered[0].text
    return " ".join(f"{feature.name}: {feature.text}" for feature in offered)[:20_000]


def feature_odds(entries: Sequence[Entry], features: Mapping[str, Feature]) -> list[FeatureOdds]:
    """How often each feature is offered, once rerolls are done."""
    standing = 1 - sum(Fraction(entry.odds.fraction) for entry in entries if entry.reroll)
    chances: dict[str, Fraction] = {}
    for entry in entries:
        for feature_id in () if entry.reroll else dict.fromkeys(entry.features):
            chances[feature_id] = chances.get(feature_id, Fraction()) + Fraction(entry.odds.fraction) / standing
    return [
        FeatureOdds(id=key, kind=features[key].kind, name=features[key].name, odds=odds_of(*chance.as_integer_ratio()))
        for key, chance in chances.items()
    ]
