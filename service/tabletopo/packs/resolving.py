"""Resolving packs against one another, and finding every fault on the way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pydantic import ValidationError

from tabletopo.dice.odds import MOST_WORK
from tabletopo.faults import Refusal, field_faults, read_as, refuse_any, unknown
from tabletopo.limits import Limits
from tabletopo.packs.catalogue import Catalogue, Rulebook, table_id_of
from tabletopo.packs.consistency import chain_faults, theme_faults
from tabletopo.packs.document import Document
from tabletopo.packs.effects import Effect, KnownEffects
from tabletopo.packs.entries import Row, can_be_rolled, coverage_faults, inherited_rows
from tabletopo.packs.features import Area, Feature, FeatureSpec, Line, PartRule, Variant
from tabletopo.packs.own_keys import for_reading
from tabletopo.packs.pack import Pack, PackHeading, PackSpec
from tabletopo.packs.references import Location, Scope
from tabletopo.packs.resolving_themes import resolve_scenario, resolve_theme
from tabletopo.packs.rolling import ways_of
from tabletopo.packs.scenarios import Scenario
from tabletopo.packs.tables import EntrySpec, FollowUp, Table, TableSpec, open_ends

ODDS_WORK_PER_PACK = 2 * MOST_WORK
"""The units of work that the odds of one pack's tables may take."""
_ID_TAKEN = "This id is already taken."


@dataclass(frozen=True)
class Source:
    """A pack whose fields are sound, with the file that it came from."""

    spec: PackSpec
    document: Document


def read_pack(document: Document, known_effects: KnownEffects) -> Source:
    """Check a pack's fields, each by itself."""
    if not isinstance(document.data, dict):
        raise Refusal("invalid", [document.fault((), "invalid-field", "A pack is a mapping with an id and a name.")])
    try:
        return Source(read_as(PackSpec, for_reading(document), known_effects), document)
    except ValidationError as error:
        faults = [document.fault(place, fault.rule, fault.message) for place, fault in field_faults(error)]
        raise Refusal("invalid", faults) from None


def resolve(
    sources: Sequence[Source], limits: Limits, base: Catalogue, later_scenarios: Mapping[str, Scenario] | None = None
) -> Catalogue:
    """A new catalogue of `base` and these packs, which may refer to one another. `base` is left as it was.

    It also has those of `later_scenarios` that no pack declares.
    """
    book = Rulebook(
        tables=dict(base.book.tables),
        features=dict(base.book.features),
        themes=dict(base.book.themes),
        external=dict(base.book.external),
    )
    packs = dict(base.packs)
    scope = Scope(book, limits, odds_budget=ODDS_WORK_PER_PACK * len(sources))
    # Every id is noted first, so that the order of files and entries does not matter.
    for source in sources:
        _declare(scope, packs, source)
    for feature_id, (feature, location) in scope.features.items():
        book.features[feature_id] = _resolve_feature(scope, feature_id, feature, location)
    tables = _TableResolver(scope)
    for table_id in scope.tables:
        tables.resolve(table_id, depth=0)
    for theme, location in scope.themes.values():
        resolve_theme(scope, theme, location)
    scenarios = {**(later_scenarios or {}), **base.scenarios}
    for scenario, location in scope.scenarios.values():
        if scenario.id in base.scenarios:
            scope.add_fault(location, "duplicate-id", _ID_TAKEN)
        scenarios[scenario.id] = resolve_scenario(scope, scenario, location)
    _check_as_a_whole(scope, scenarios)
    refuse_any("invalid", scope.faults)
    return Catalogue(packs, book, base.known_effects, scenarios)


def _declare(scope: Scope, packs: dict[str, Pack], source: Source) -> None:
    spec = source.spec
    if spec.id in packs:
        location = Location(spec.id, source.document, ("id",), f"pack {spec.id}")
        scope.add_fault(location, "duplicate-id", "Another pack has this id.")
        return
    pack = Pack(
        **spec.fields_of(PackHeading),
        features=[f"{spec.id}/{feature.kind}" for feature in spec.features],
        tables=[table.id for table in spec.tables],
        themes=[theme.id for theme in spec.themes],
        scenarios=[scenario.id for scenario in spec.scenarios],
    )
    packs[spec.id] = pack
    scope.book.external.update({table.id: table for table in spec.external})
    for number, feature in enumerate(spec.features):
        location = Location(spec.id, source.document, ("features", number), f"feature {feature.kind}")
        if pack.features[number] in scope.features:
            scope.add_fault(location, "duplicate-id", _ID_TAKEN)
        else:
            scope.features[pack.features[number]] = feature, location
    for number, table in enumerate(spec.tables):
        location = Location(spec.id, source.document, ("tables", number), f"table {table.id}")
        if table.id in scope.tables or table.id in scope.book.tables:
            scope.add_fault(location, "duplicate-id", _ID_TAKEN)
        else:
            scope.tables[table.id] = table, location
    for number, theme in enumerate(spec.themes):
        location = Location(spec.id, source.document, ("themes", number), f"theme {theme.id}")
        if theme.id in scope.themes or theme.id in scope.book.themes:
            scope.add_fault(location, "duplicate-id", _ID_TAKEN)
        else:
            scope.themes[theme.id] = theme, location
    for number, scenario in enumerate(spec.scenarios):
        location = Location(spec.id, source.document, ("scenarios", number), f"scenario {scenario.id}")
        if scenario.id in scope.scenarios:
            scope.add_fault(location, "duplicate-id", _ID_TAKEN)
        else:
            scope.scenarios[scenario.id] = scenario, location


def _check_effect_dice(scope: Scope, effects: list[Effect], location: Location) -> None:
    for number, effect in enumerate(effects):
        if effect.dice is not None:
            scope.check_dice(effect.dice, location.child("effects", number))


def _resolve_feature(scope: Scope, feature_id: str, spec: FeatureSpec, location: Location) -> Feature:
    _check_effect_dice(scope, spec.effects, location)
    if spec.line:
        spec = spec.but(line=_resolve_line(scope, spec.line, location))
    elif spec.band:
        around = scope.feature_ids(spec.band.around, location, "area")
        spec = spec.but(band=spec.band.but(around=around))
    elif not spec.fitting:
        spec = spec.but(area=_resolve_area(scope, spec.area or Area(), location))
    variants = [_resolve_variant(scope, variant, location) for variant in spec.variants]
    feature = Feature(**spec.fields_of(FeatureSpec, variants=variants), id=feature_id, pack=location.pack_id)
    return feature.with_own_data_of(spec)


def _resolve_area(scope: Scope, area: Area, location: Location) -> Area:
    if area.abuts:
        area = area.but(abuts=scope.feature_ids(area.abuts, location, "area"))
    if area.spacing:
        from_kinds = [
            rule.but(features=scope.feature_ids(rule.features, location, "piece")) for rule in area.spacing.from_kinds
        ]
        area = area.but(spacing=area.spacing.but(from_kinds=from_kinds))
    return area.but(parts=_resolve_parts(scope, area.parts, location))


def _resolve_line(scope: Scope, line: Line, location: Location) -> Line:
    if line.crossings:
        features = scope.feature_ids(line.crossings.features, location, "fitting")
        line = line.but(crossings=line.crossings.but(features=features))
    return line.but(
        ends_at=scope.feature_ids(line.ends_at, location, "area"),
        bridges=scope.feature_ids(line.bridges, location, "fitting"),
    )


def _resolve_variant(scope: Scope, variant: Variant, location: Location) -> Variant:
    if not variant.parts:
        return variant
    return variant.but(parts=_resolve_parts(scope, variant.parts, location))


def _resolve_parts(scope: Scope, rules: list[PartRule], location: Location) -> list[PartRule]:
    return [rule.but(features=scope.feature_ids(rule.features, location, "fitting")) for rule in rules]


class _TableResolver:
    """Resolves each table once, after the one of which it is a variant."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.begun: set[str] = set()

    def resolve(self, table_id: str, depth: int) -> Table | None:
        """None if the table is at fault. `depth` counts the variants that are waiting for it."""
        scope = self.scope
        if table_id in self.begun or table_id not in scope.tables:
            return scope.book.tables.get(table_id)
        self.begun.add(table_id)
        spec, location = scope.tables[table_id]
        if len(spec.entries) > scope.limits.max_entries:
            message = f"It has {len(spec.entries):,} entries; the limit is {scope.limits.max_entries:,}."
            scope.add_fault(location, "limit", message)
            return None
        rows = [self.row(entry, _entry_location(spec, location, number)) for number, entry in enumerate(spec.entries)]
        parent = None
        if spec.variant_of:
            parent = self.parent(spec.variant_of, location.child("variantOf"), depth)
            if parent is None:
                return None
        dice = self.dice(spec, parent, location)
        if dice is None:
            return None
        if parent:
            rows += inherited_rows([ends for ends, _ in rows], parent, ways_of(dice), dice)
        if not self.check_rows(spec, location, dice, rows):
            return None
        return scope.add_table(spec, location, dice, rows)

    def row(self, entry: EntrySpec, location: Location) -> Row:
        _check_effect_dice(self.scope, entry.effects, location)
        if not (entry.name or entry.features or entry.reroll):
            self.scope.add_fault(location, "missing-field", "An entry needs a name or a feature.")
        follow_ups = [
            self.follow_up(follow_up, location.child("followUps", number))
            for number, follow_up in enumerate(entry.follow_ups)
        ]
        features = self.scope.feature_ids(entry.features, location, "piece")
        return open_ends(entry.roll), entry.but(features=features, follow_ups=follow_ups)

    def follow_up(self, follow_up: FollowUp, location: Location) -> FollowUp:
        if follow_up.table:
            self.scope.check_table(follow_up.table, location, may_be_external=True)
        if follow_up.adds:
            added = self.scope.feature_ids([follow_up.adds], location, "line")
            follow_up = follow_up.but(adds=added[0] if added else None)
        if follow_up.dice is not None:
            follow_up = follow_up.but(dice=self.scope.check_dice(follow_up.dice, location))
        return follow_up

    def parent(self, name: str, location: Location, depth: int) -> Table | None:
        if not self.scope.check_table(name, location):
            return None
        parent = self.resolve(name, depth + 1) if depth < self.scope.limits.max_follow_up_depth else None
        if parent is None:
            self.scope.add_fault(location, "cycle", f"{name} is at fault, or the chain of variants never ends.")
        return parent

    def dice(self, spec: TableSpec, parent: Table | None, location: Location) -> str | None:
        written = spec.dice
        if not written and parent:
            written = parent.dice
        if not written:
            self.scope.add_fault(location, "missing-field", "A table needs dice.")
            return None
        return self.scope.check_dice(written, location.child("dice"), needs_odds=True)

    def check_rows(self, spec: TableSpec, location: Location, dice: str, rows: Sequence[Row]) -> bool:
        """Whether the rows hold every total once, and a roll can end."""
        faults_before = len(self.scope.faults)
        for number, rule, message in coverage_faults([ends for ends, _ in rows], ways_of(dice), dice):
            if number is not None and number < len(spec.entries):
                self.scope.add_fault(_entry_location(spec, location, number), rule, message)
            else:
                self.scope.add_fault(location, rule, message)
        totals = list(ways_of(dice))
        rolled = [outcome for ends, outcome in rows if can_be_rolled(ends, totals)]
        if rolled and all(outcome.reroll for outcome in rolled):
            message = "Every entry that the dice give is a reroll, so no roll would ever end."
            self.scope.add_fault(location, "cycle", message)
        return len(self.scope.faults) == faults_before


def _entry_location(spec: TableSpec, table_location: Location, number: int) -> Location:
    return table_location.child("entries", number, label=f"entry {spec.entries[number].roll}")


def _check_as_a_whole(scope: Scope, scenarios: Mapping[str, Scenario]) -> None:
    book = scope.book
    for table_id, rule, message in chain_faults(book, scope.tables, scope.limits):
        _, location = scope.tables[table_id]
        scope.add_fault(location, rule, message)
    for theme_id, (_, location) in scope.themes.items():
        theme = book.themes.get(theme_id)
        if theme and table_id_of(theme) in book.tables:
            for message in theme_faults(book, theme, scope.limits):
                scope.add_fault(location, "theme", message)
        if theme and theme.scenario and theme.scenario not in scenarios:
            scope.add_fault(
                location.child("scenario"), "unknown-reference", unknown("scenario", theme.scenario, scenarios)
            )
