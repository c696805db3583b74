"""Writing a pack out again from the resolved rules of a session. Version 1.0 kept those, but not the pack's text."""

import json
from collections.abc import Collection
from typing import Any

from tabletopo.packs.features import FeatureSpec
from tabletopo.packs.tables import Entry, Outcome, Table, range_text
from tabletopo.packs.themes import ThemeSpec
from tabletopo.sessions.documents import SessionPack


def recovered_pack(rules: SessionPack) -> str:
    """The text of a pack with the session's theme, and as much else of that theme's pack as the session needs."""
    (theme,) = rules.themes
    features = [feature for feature in rules.features if feature.pack == theme.pack]
    # A quota's table has a slash in its id, and is made anew from the theme.
    tables = [table for table in rules.tables if table.pack == theme.pack and "/" not in table.id]
    known_features = {feature.id for feature in rules.features}
    pack = {
        "id": theme.pack,
        "name": theme.name,
        "external": [{"id": table_id, "name": table_id} for table_id in _external_tables(rules)],
        "features": [_declared(feature, FeatureSpec) for feature in features],
        "tables": [_table(table, known_features) for table in tables],
        "themes": [_declared(theme, ThemeSpec)],
    }
    return json.dumps(pack, ensure_ascii=False)


def _declared(resolved: FeatureSpec | ThemeSpec | Entry, spec: type[FeatureSpec | ThemeSpec | Outcome]) -> Any:
    """Only the fields that a pack may give."""
    return resolved.model_dump(mode="json", include=set(spec.model_fields))


def _external_tables(rules: SessionPack) -> list[str]:
    entries = [entry for table in rules.tables for entry in table.entries]
    named = {follow_up.table for entry in entries for follow_up in entry.follow_ups if follow_up.table}
    return sorted(named - {table.id for table in rules.tables})


def _table(table: Table, known_features: Collection[str]) -> dict[str, Any]:
    entries = []
    for entry in table.entries:
        # The features of a follow-up's table never stand on a board, so a session does not keep them.
        features = [feature_id for feature_id in entry.features if feature_id in known_features]
        entries.append(_declared(entry, Outcome) | {"roll": range_text(entry.min, entry.max), "features": features})
    return {"id": table.id, "name": table.name, "text": table.text, "dice": table.dice, "entries": entries}
