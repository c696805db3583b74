"""Resolving a pack's themes and scenarios."""

from collections.abc import Sequence
from typing import TypeVar

from tabletopo.dice.notation import parse_checked_dice
from tabletopo.packs.catalogue import table_id_of
from tabletopo.packs.consistency import quota_faults
from tabletopo.packs.entries import Row
from tabletopo.packs.references import Location, Role, Scope
from tabletopo.packs.rolling import ways_of
from tabletopo.packs.scenarios import MOST_OBJECTIVES, Scenario, ScenarioSpec
from tabletopo.packs.tables import Outcome, TableSpec
from tabletopo.packs.themes import KindCount, ListedPieces, Quota, Theme, ThemeSpec

Counted = TypeVar("Counted", ListedPieces, KindCount)


def resolve_theme(scope: Scope, spec: ThemeSpec, location: Location) -> None:
    faults_before = len(scope.faults)
    theme = Theme(**spec.fields_of(ThemeSpec), pack=location.pack_id)
    if spec.trails:
        found = scope.feature_ids([spec.trails.feature], location.child("trails"), "fitting")
        if found:
            theme = theme.but(trails=spec.trails.but(feature=found[0]))
    if spec.ground:
        found = scope.feature_ids([spec.ground.feature], location.child("ground"), "fitting")
        if found:
            theme = theme.but(ground=spec.ground.but(feature=found[0]))
    if spec.table:
        scope.check_table(spec.table, location.child("table"))
    if spec.quota:
        theme = theme.but(quota=_resolve_quota(scope, spec.quota, location))
    if spec.pieces:
        theme = theme.but(pieces=_resolve_counts(scope, spec.pieces, location.child("pieces"), "area"))
    if spec.counts:
        theme = theme.but(counts=_resolve_counts(scope, spec.counts, location.child("counts"), "piece"))
    if len(scope.faults) > faults_before:
        return
    scope.book.themes[theme.id] = theme
    if theme.quota:
        _add_count_table(scope, theme, theme.quota, location)
    if theme.pieces:
        total = sum(listed.count for listed in theme.pieces)
        # A list is a quota whose dice can show only one count. They are never rolled.
        certain = Quota.model_construct(dice=f"d1+{total - 1}", features=[listed.feature for listed in theme.pieces])
        _add_count_table(scope, theme, certain, location)


def _resolve_counts(scope: Scope, counts: Sequence[Counted], location: Location, role: Role) -> list[Counted]:
    resolved: dict[str, Counted] = {}
    for number, count in enumerate(counts):
        for feature_id in scope.feature_ids([count.feature], location.child(number), role):
            if feature_id in resolved:
                scope.add_fault(location.child(number), "duplicate-id", f"{count.feature} is counted twice.")
            resolved[feature_id] = count.but(feature=feature_id)
    return list(resolved.values())


def _resolve_quota(scope: Scope, quota: Quota, theme_location: Location) -> Quota:
    location = theme_location.child("quota")
    dice = scope.check_dice(quota.dice, location, needs_odds=True)
    if dice is None:
        return quota
    quota = quota.but(dice=dice, features=scope.feature_ids(quota.features, location, "area"))
    for message in quota_faults(quota, scope.limits):
        scope.add_fault(theme_location, "theme", message)
    return quota


def _add_count_table(scope: Scope, theme: Theme, quota: Quota, location: Location) -> None:
    """A table with a row for each number of pieces, so that a quota is rolled like any other theme."""
    rows: list[Row] = []
    for count in ways_of(quota.dice):
        outcome = Outcome(name=f"{count} pieces", text="Players take turns to place them.", features=quota.features)
        rows.append(((count, count), outcome))
    # Its id is one that a pack may not use, so it is set past validation.
    spec = TableSpec(id=theme.id, name=theme.name, entries=[]).but(id=table_id_of(theme))
    scope.add_table(spec, location, quota.dice, rows)


def resolve_scenario(scope: Scope, spec: ScenarioSpec, location: Location) -> Scenario:
    scenario = Scenario(**spec.fields_of(ScenarioSpec), pack=location.pack_id)
    if spec.control_points is None:
        return scenario
    location = location.child("controlPoints", "dice")
    dice = scope.check_dice(spec.control_points.dice, location, needs_odds=True)
    if dice is None:
        return scenario
    fewest, most = parse_checked_dice(dice).bounds
    if fewest < 1 or most > MOST_OBJECTIVES:
        scope.add_fault(location, "limit", f"Its dice must roll 1 to {MOST_OBJECTIVES} control points.")
    return scenario.but(control_points=spec.control_points.but(dice=dice))
