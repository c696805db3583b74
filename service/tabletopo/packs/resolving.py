"""Resolving packs against one another, and finding every fault on the way."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import ValidationError

from tabletopo.dice.notation import parse
from tabletopo.dice.odds import MOST_WORK, odds_work
from tabletopo.faults import Fault, Refusal, field_faults, read_as, refuse_any, unknown
from tabletopo.limits import Limits
from tabletopo.packs.catalogue import Catalogue, Rulebook, table_id_of
from tabletopo.packs.consistency import chain_faults, theme_faults
from tabletopo.packs.document import Document, Place
from tabletopo.packs.entries import Ends, coverage_faults, feature_odds, uncovered, with_odds
from tabletopo.packs.features import Area, Feature, FeatureSpec, PartRule
from tabletopo.packs.pack import Pack, PackHeading, PackSpec
from tabletopo.packs.rolling import ways_of
from tabletopo.packs.tables import EntrySpec, FollowUp, Outcome, Table, TableSpec, range_ends
from tabletopo.packs.themes import Theme, ThemeSpec
from tabletopo.packs.traits import Effect

EMPTY = Catalogue({}, Rulebook())


@dataclass(frozen=True)
class Source:
    """A pack whose fields are sound, with the file that it came from."""

    spec: PackSpec
    document: Document


def read_pack(document: Document) -> Source:
    """Check a pack's fields, each by itself."""
    if not isinstance(document.data, dict):
        raise Refusal("invalid", [document.fault((), "invalid-field", "A pack is a mapping with an id and a name.")])
    try:
        return Source(read_as(PackSpec, document.data), document)
    except ValidationError as error:
        faults = [document.fault(place, fault.rule, fault.message) for place, fault in field_faults(error)]
        raise Refusal("invalid", faults) from None


def resolve(sources: Sequence[Source], limits: Limits, base: Catalogue = EMPTY) -> Catalogue:
    """A new catalogue of `base` and these packs, which may refer to one another. `base` is left as it was."""
    return _Resolver(sources, limits, base).catalogue()


@dataclass(frozen=True)
class _At:
    """A place in a pack, and what to call it in a message."""

    source: Source
    place: Place
    label: str

    def then(self, *steps: int | str, label: str = "") -> "_At":
        return _At(self.source, (*self.place, *steps), f"{self.label}, {label}" if label else self.label)


class _Resolver:
    def __init__(self, sources: Sequence[Source], limits: Limits, base: Catalogue) -> None:
        self.sources = sources
        self.limits = limits
        self.packs = dict(base.packs)
        self.book = Rulebook(**{name: dict(value) for name, value in base.book})
        self.faults: list[Fault] = []
        self.features: dict[str, tuple[FeatureSpec, _At]] = {}
        self.tables: dict[str, tuple[TableSpec, _At]] = {}
        self.themes: dict[str, tuple[ThemeSpec, _At]] = {}
        self.begun: set[str] = set()
        self.odds_work = 0

    def catalogue(self) -> Catalogue:
        for source in self.sources:
            self.declare(source)
        for feature_id, (feature, at) in self.features.items():
            self.book.features[feature_id] = self.feature(feature_id, feature, at)
        for table_id in self.tables:
            self.table(table_id, depth=0)
        for theme, at in self.themes.values():
            self.theme(theme, at)
        for table_id, rule, message in chain_faults(self.book, list(self.tables), self.limits):
            self.fault(self.tables[table_id][1], rule, message)
        for theme_id, (_, at) in self.themes.items():
            if theme_id in self.book.themes and table_id_of(self.book.themes[theme_id]) in self.book.tables:
                for message in theme_faults(self.book, self.book.themes[theme_id], self.limits):
                    self.fault(at, "theme", message)
        refuse_any("invalid", self.faults)
        return Catalogue(self.packs, self.book)

    def fault(self, at: _At, rule: str, message: str) -> None:
        self.faults.append(at.source.document.fault(at.place, rule, f"{at.label}: {message}"))

    def declare(self, source: Source) -> None:
        """Take note of every id first, so that the order of files and entries does not matter."""
        spec = source.spec
        feature_ids = [f"{spec.id}/{feature.kind}" for feature in spec.features]
        table_ids, theme_ids = [table.id for table in spec.tables], [theme.id for theme in spec.themes]
        if spec.id in self.packs:
            self.fault(_At(source, ("id",), f"pack {spec.id}"), "duplicate-id", "Another pack has this id.")
            return
        heading = spec.fields_of(PackHeading)
        self.packs[spec.id] = Pack(**heading, features=feature_ids, tables=table_ids, themes=theme_ids)
        self.book.external.update({table.id: table for table in spec.external})
        for number, feature in enumerate(spec.features):
            at = _At(source, ("features", number), f"feature {feature.kind}")
            if self.is_new(at, feature_ids[number] in self.features):
                self.features[feature_ids[number]] = feature, at
        for number, table in enumerate(spec.tables):
            at = _At(source, ("tables", number), f"table {table.id}")
            if self.is_new(at, table.id in self.tables or table.id in self.book.tables):
                self.tables[table.id] = table, at
        for number, theme in enumerate(spec.themes):
            at = _At(source, ("themes", number), f"theme {theme.id}")
            if self.is_new(at, theme.id in self.themes or theme.id in self.book.themes):
                self.themes[theme.id] = theme, at

    def is_new(self, at: _At, taken: bool) -> bool:
        if taken:
            self.fault(at, "duplicate-id", "This id is already taken.")
        return not taken

    def feature_ids(
        self, names: Sequence[str], at: _At, role: Literal["piece", "fitting", "line", "area"]
    ) -> list[str]:
        """The full ids of the features named, less those that are unknown or of the wrong sort."""
        ids = []
        for name in names:
            feature_id = name if "/" in name else f"{at.source.spec.id}/{name}"
            feature = (
                self.features[feature_id][0] if feature_id in self.features else self.book.features.get(feature_id)
            )
            if feature is None:
                self.fault(
                    at, "unknown-reference", self.unknown("feature", name, [*self.features, *self.book.features])
                )
                continue
            shape = "fitting" if feature.fitting else "line" if feature.line else "band" if feature.band else "area"
            if role == shape or (role == "piece" and shape != "fitting"):
                ids.append(feature_id)
            else:
                self.fault(at, "wrong-reference", f"{name} has the shape {shape}, and this needs: {role}.")
        return ids

    def unknown(self, noun: str, name: str, known: list[str]) -> str:
        # Finding the nearest ids is slow, and a pack can hold thousands of bad references.
        return unknown(noun, name, known if len(self.faults) < 20 else ())

    def dice(self, text: str, at: _At, *, counted: bool = False) -> str | None:
        """Dice in their usual spelling. `counted` ones must have odds that can be worked out."""
        try:
            expression = parse(text, self.limits)
            self.odds_work += odds_work(expression) if counted else 0
        except Refusal as refused:
            self.fault(at, refused.faults[0].rule, str(refused))
            return None
        if counted and self.odds_work > 2 * MOST_WORK * len(self.sources):
            self.fault(at, "too-costly", "The odds of this pack's tables would take too long to work out.")
            return None
        return str(expression)

    def check_effects(self, effects: list[Effect], at: _At) -> None:
        for number, effect in enumerate(effects):
            if effect.dice is not None:
                self.dice(effect.dice, at.then("effects", number))

    def feature(self, feature_id: str, spec: FeatureSpec, at: _At) -> Feature:
        def parts(rules: list[PartRule]) -> list[PartRule]:
            return [rule.but(features=self.feature_ids(rule.features, at, "fitting")) for rule in rules]

        self.check_effects(spec.effects, at)
        if line := spec.line:
            if rule := line.crossings:
                line = line.but(crossings=rule.but(features=self.feature_ids(rule.features, at, "fitting")))
            ends_at, bridges = self.feature_ids(line.ends_at, at, "area"), self.feature_ids(line.bridges, at, "fitting")
            spec = spec.but(line=line.but(ends_at=ends_at, bridges=bridges))
        elif spec.band:
            spec = spec.but(band=spec.band.but(around=self.feature_ids(spec.band.around, at, "area")))
        elif not spec.fitting:
            area = spec.area or Area()
            spec = spec.but(area=area.but(parts=parts(area.parts)))
        variants = [variant.but(parts=parts(variant.parts)) if variant.parts else variant for variant in spec.variants]
        return Feature(**spec.fields_of(FeatureSpec, variants=variants), id=feature_id, pack=at.source.spec.id)

    def has_table(self, name: str, at: _At, *, external: bool = False) -> bool:
        if "/" not in name and (name in self.tables or name in self.book.tables):
            return True
        if external and name in self.book.external:
            return True
        self.fault(at, "unknown-reference", self.unknown("table", name, [*self.tables, *self.book.tables]))
        return False

    def follow_up(self, follow_up: FollowUp, at: _At) -> FollowUp:
        if follow_up.table:
            self.has_table(follow_up.table, at, external=True)
        adds = self.feature_ids([follow_up.adds], at, "line") if follow_up.adds else []
        dice = None if follow_up.dice is None else self.dice(follow_up.dice, at)
        return follow_up.but(dice=dice, adds=adds[0] if adds else None)

    def row(self, entry: EntrySpec, at: _At) -> tuple[Ends, Outcome]:
        self.check_effects(entry.effects, at)
        if not (entry.name or entry.features or entry.reroll):
            self.fault(at, "missing-field", "An entry needs a name or a feature.")
        follow_ups = [self.follow_up(each, at.then("followUps", n)) for n, each in enumerate(entry.follow_ups)]
        features = self.feature_ids(entry.features, at, "piece")
        return range_ends(entry.roll), entry.but(features=features, follow_ups=follow_ups)

    def table(self, table_id: str, depth: int) -> Table | None:
        """Resolve a table once, after the one of which it is a variant."""
        if table_id in self.begun or table_id not in self.tables:
            return self.book.tables.get(table_id)
        self.begun.add(table_id)
        spec, at = self.tables[table_id]
        if len(spec.entries) > self.limits.max_entries:
            self.fault(at, "limit", f"It has {len(spec.entries):,} entries; the limit is {self.limits.max_entries:,}.")
            return None
        places = [at.then("entries", number, label=f"entry {entry.roll}") for number, entry in enumerate(spec.entries)]
        rows = [self.row(entry, place) for entry, place in zip(spec.entries, places, strict=True)]
        parent = None
        if spec.variant_of and not (parent := self.parent(spec.variant_of, at, depth)):
            return None
        if (written := spec.dice or (parent.dice if parent else None)) is None:
            self.fault(at, "missing-field", "A table needs dice.")
        if written is None or not (dice := self.dice(written, at.then("dice"), counted=True)):
            return None
        ways, own = ways_of(dice), [ends for ends, _ in rows]
        for entry in parent.entries if parent else ():
            rows += [(ends, entry) for ends in uncovered(own, (entry.min, entry.max), ways)]
        before = len(self.faults)
        for number, rule, message in coverage_faults([ends for ends, _ in rows], ways, dice):
            self.fault(places[number] if number is not None and number < len(places) else at, rule, message)
        if rows and all(outcome.reroll for _, outcome in rows):
            self.fault(at, "cycle", "Every entry is a reroll, so no roll would ever end.")
        return self.add_table(spec, at, dice, rows) if len(self.faults) == before else None

    def parent(self, name: str, at: _At, depth: int) -> Table | None:
        if not self.has_table(name, at.then("variantOf")):
            return None
        parent = self.table(name, depth + 1) if depth < self.limits.max_follow_up_depth else None
        if parent is None:
            self.fault(at.then("variantOf"), "cycle", f"{name} is at fault, or the chain of variants never ends.")
        return parent

    def add_table(self, spec: TableSpec, at: _At, dice: str, rows: Sequence[tuple[Ends, Outcome]]) -> Table:
        entries = with_odds(rows, ways_of(dice), self.book.features)
        self.book.tables[spec.id] = Table(
            **spec.fields_of(TableSpec, dice=dice, entries=entries),
            pack=at.source.spec.id,
            features=feature_odds(entries, self.book.features),
        )
        return self.book.tables[spec.id]

    def theme(self, spec: ThemeSpec, at: _At) -> None:
        before = len(self.faults)
        for name, rule in (("trails", spec.trails), ("ground", spec.ground)):
            for feature_id in self.feature_ids([rule.feature], at.then(name), "fitting") if rule else ():
                spec = spec.but(**{name: getattr(spec, name).but(feature=feature_id)})
        theme = Theme(**spec.fields_of(ThemeSpec), pack=at.source.spec.id)
        if spec.table:
            self.has_table(spec.table, at.then("table"))
        if spec.quota and (dice := self.dice(spec.quota.dice, at.then("quota"), counted=True)):
            features = self.feature_ids(spec.quota.features, at.then("quota"), "area")
            theme = theme.but(quota=spec.quota.but(dice=dice, features=features))
            text = "Players take turns to place them."
            rows = [((n, n), Outcome(name=f"{n} pieces", text=text, features=features)) for n in ways_of(dice)]
            self.add_table(TableSpec(id=spec.id, name=spec.name, entries=[]).but(id=table_id_of(theme)), at, dice, rows)
        if len(self.faults) == before:
            self.book.themes[theme.id] = theme
