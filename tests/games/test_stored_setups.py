"""A set-up that uses nothing new is stored so that version 1.0 can read it."""

import json
import sqlite3
from contextlib import closing

import pytest

from tabletopo.games.terrain_setup.options import SetupRules
from tabletopo.packs.inline import WithPack
from tests.clients import Game, Rest
from tests.generator.editor import RESOURCES
from tests.promises.digests import RECORDS
from tests.servers import Server


def records_in(db):
    """Every stored event in a database, whatever its tables are called."""
    records = []
    for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        for row in db.execute(f"SELECT * FROM {table}"):
            records += [json.loads(cell) for cell in row if isinstance(cell, bytes) and cell.startswith(b'{"event"')]
    return records


def field_names(value):
    """Ids, such as those of a rulebook's tables, are data and not fields."""
    names = set()
    if isinstance(value, list):
        for item in value:
            names |= field_names(item)
    elif isinstance(value, dict):
        for name, member in value.items():
            names.add(name)
            is_by_id = name in ("tables", "features", "themes", "external") and isinstance(member, dict)
            names |= field_names(list(member.values()) if is_by_id else member)
    return names


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """The records of three finished sessions."""
    folder = tmp_path_factory.mktemp("stored")
    with Server(folder) as server:
        for options in ({"theme": "jungle"}, {"theme": "underway", "packVersion": 2}, {"theme": "ruins"}):
            game = Game(Rest(server.http), seed="s", width=36, depth=30, **options)
            while not game.state["layout"]["pieces"]:
                game.take_first()
            game.act("undo", 1)
            game.act("finish", 1)
            game.act("finish", 2)
    with closing(sqlite3.connect(folder / "sessions.sqlite3")) as db:
        return records_in(db)


def openings(records):
    return {record["opening"]["rules"]["theme"]: record["opening"] for record in records if record["opening"]}


def test_only_what_is_new_takes_the_new_format(stored):
    formats = {theme: opening["format"] for theme, opening in openings(stored).items()}
    assert formats == {"jungle": 1, "underway": 2, "ruins": 2}


@pytest.mark.parametrize(
    ("on_feature", "on_entry", "expected"),
    [({}, {}, 1), ({"x-a": 1}, {}, 2), ({}, {"x-a": 1}, 2), ({}, {"roll": "1+"}, 2)],
)
def test_what_is_new_in_an_operators_pack_takes_the_new_format(on_feature, on_entry, expected):
    entry = {"roll": "1-6", "features": ["dunes"]} | on_entry
    pack = {
        "id": "sand",
        "name": "Sand",
        "features": [{"kind": "dunes", "name": "Dunes"} | on_feature],
        "tables": [{"id": "sand", "name": "Sand", "dice": "d6", "entries": [entry]}],
        "themes": [{"id": "sand", "name": "Sand", "table": "sand"}],
    }
    book = RESOURCES.catalogue(WithPack(pack=pack)).rules("sand").book
    assert SetupRules.model_construct(book=book, generator=1).stored_format == expected


def test_the_first_format_gains_no_field(stored):
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript("\n".join(json.loads((RECORDS / "v1/sqlite.json").read_text())["commands"]))
        released = field_names(records_in(db))
    assert field_names(openings(stored)["jungle"]) <= released
    assert {"scenarios", "footprint"} <= field_names(openings(stored)["ruins"]) - released
    completed = [record["event"] for record in stored if record["event"]["type"] == "completed"]
    assert sorted("objectives" in event for event in completed) == [False, False, True]


def test_what_is_derived_for_an_event_is_not_stored(stored):
    undone = [record for record in stored if record["event"]["type"] == "undone"]
    assert [field_names(record) for record in undone] == [
        {"event", "version", "at", "seat", "type", "expiresAt", "opening"}
    ] * 3
