"""What the packs that are being resolved declare, and the checking of their references and dice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal

from tabletopo.dice.notation import parse_dice
from tabletopo.dice.odds import odds_work
from tabletopo.faults import Fault, Refusal, unknown
from tabletopo.limits import Limits
from tabletopo.packs.catalogue import Rulebook
from tabletopo.packs.document import Document, Place
from tabletopo.packs.entries import Row, feature_odds, with_odds
from tabletopo.packs.features import FeatureSpec
from tabletopo.packs.rolling import ways_of
from tabletopo.packs.scenarios import ScenarioSpec
from tabletopo.packs.tables import Table, TableSpec
from tabletopo.packs.themes import ThemeSpec

Role = Literal["piece", "fitting", "line", "area"]
"""What a reference needs of a feature. A piece is anything but a fitting."""

FAULTS_WITH_SUGGESTIONS = 20
"""Finding the nearest ids is slow, and a pack can hold thousands of bad references."""


@dataclass(frozen=True)
class Location:
    """A place in a pack, and what to call it in a message."""

    pack_id: str
    document: Document
    place: Place
    label: str

    def child(self, *steps: int | str, label: str = "") -> "Location":
        full_label = f"{self.label}, {label}" if label else self.label
        return Location(self.pack_id, self.document, (*self.place, *steps), full_label)


class Scope:
    """All that a pack may refer to: what is resolved, in `book`, and what is so far only declared.

    A check notes its faults here and carries on, so that one refusal can list them all.
    """

    def __init__(self, book: Rulebook, limits: Limits, odds_budget: int) -> None:
        self.book = book
        self.limits = limits
        self.odds_budget = odds_budget
        """The units of work that are left for working out odds."""
        self.features: dict[str, tuple[FeatureSpec, Location]] = {}
        self.tables: dict[str, tuple[TableSpec, Location]] = {}
        self.themes: dict[str, tuple[ThemeSpec, Location]] = {}
        self.scenarios: dict[str, tuple[ScenarioSpec, Location]] = {}
        self.faults: list[Fault] = []

    def add_fault(self, location: Location, rule: str, message: str) -> None:
        self.faults.append(location.document.fault(location.place, rule, f"{location.label}: {message}"))

    def feature_ids(self, names: Sequence[str], location: Location, role: Role) -> list[str]:
        """The full ids of the features named, less those that are unknown or of the wrong shape."""
        ids = []
        for name in names:
            feature_id = name if "/" in name else f"{location.pack_id}/{name}"
            feature = self._feature(feature_id)
            if feature is None:
                self._add_unknown(location, "feature", name, chain(self.features, self.book.features))
                continue
            shape = _shape_of(feature)
            if role == shape or (role == "piece" and shape != "fitting"):
                ids.append(feature_id)
            else:
                self.add_fault(location, "wrong-reference", f"{name} has the shape {shape}, and this needs: {role}.")
        return ids

    def check_table(self, name: str, location: Location, *, may_be_external: bool = False) -> bool:
        """Whether there is such a table."""
        if "/" not in name and (name in self.tables or name in self.book.tables):
            return True
        if may_be_external and name in self.book.external:
            return True
        self._add_unknown(location, "table", name, chain(self.tables, self.book.tables))
        return False

    def check_dice(self, text: str, location: Location, *, needs_odds: bool = False) -> str | None:
        """Dice in their usual spelling, or None if they are at fault."""
        try:
            expression = parse_dice(text, self.limits)
            if needs_odds:
                self.odds_budget -= odds_work(expression)
        except Refusal as refused:
            self.add_fault(location, refused.faults[0].rule, str(refused))
            return None
        if needs_odds and self.odds_budget < 0:
            self.add_fault(location, "too-costly", "The odds of this pack's tables would take too long to work out.")
            return None
        return str(expression)

    def add_table(self, spec: TableSpec, location: Location, dice: str, rows: Sequence[Row]) -> Table:
        """Put a table whose rows are sound into the book, with its odds."""
        entries = with_odds(rows, ways_of(dice), self.book.features)
        table = Table(
            **spec.fields_of(TableSpec, dice=dice, entries=entries),
            pack=location.pack_id,
            open_below=any(low is None for (low, _), _ in rows),
            open_above=any(high is None for (_, high), _ in rows),
            features=feature_odds(entries, self.book.features),
        )
        self.book.tables[table.id] = table
        return table

    def _feature(self, feature_id: str) -> FeatureSpec | None:
        if feature_id in self.features:
            spec, _ = self.features[feature_id]
            return spec
        return self.book.features.get(feature_id)

    def _add_unknown(self, location: Location, noun: str, name: str, known: Iterable[str]) -> None:
        candidates = known if len(self.faults) < FAULTS_WITH_SUGGESTIONS else ()
        self.add_fault(location, "unknown-reference", unknown(noun, name, candidates))


def _shape_of(feature: FeatureSpec) -> str:
    if feature.fitting:
        return "fitting"
    if feature.line:
        return "line"
    if feature.band:
        return "band"
    return "area"
