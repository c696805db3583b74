"""A pack: one YAML file of tables, features, themes and scenarios."""

from typing import Any

from pydantic import Field

from tabletopo.model import Model
from tabletopo.packs.effects import KnownEffects
from tabletopo.packs.features import FeatureSpec
from tabletopo.packs.scenarios import ScenarioSpec
from tabletopo.packs.tables import ExternalTable, TableSpec
from tabletopo.packs.themes import ThemeSpec
from tabletopo.packs.vocabulary import Id, Name, Prose


class PackHeading(Model):
    """What a pack says of itself."""

    id: Id
    """Its id, which also opens the ids of its features."""
    name: Name
    """Its name for players."""
    version: int = Field(1, ge=1, le=9999)
    """Rises with any change to dice or geometry. The older file stays beside the new one."""
    game: Prose = ""
    """The game that it is for."""
    source: Prose = ""
    """Where its rules come from."""
    external: list[ExternalTable] = Field(default_factory=list, max_length=1000)
    """Tables that its entries name but that it does not give."""


class PackSpec(PackHeading):
    """A Tabletopo pack: tables, features, themes and scenarios, as data."""

    features: list[FeatureSpec] = Field(default_factory=list, max_length=500)
    """Its kinds of terrain."""
    tables: list[TableSpec] = Field(default_factory=list, max_length=1000)
    """Its roll tables."""
    themes: list[ThemeSpec] = Field(default_factory=list, max_length=50)
    """Its kinds of battlefield."""
    scenarios: list[ScenarioSpec] = Field(default_factory=list, max_length=50)
    """Its sets of deployment zones and objectives."""


def suggest_effects(json_schema: dict[str, Any], known_effects: KnownEffects) -> None:
    """Add the types of effect to `PackSpec`'s JSON Schema, for an editor to complete."""
    json_schema["$defs"]["Effect"]["properties"]["type"]["examples"] = known_effects.names


class Pack(PackHeading):
    """A set of tables, features, themes and scenarios."""

    features: list[str]
    """The ids of its features."""
    tables: list[str]
    """The ids of its tables."""
    themes: list[str]
    """The ids of its themes."""
    scenarios: list[str]
    """The ids of its scenarios."""
