"""Each limit on a pack, at the limit and one past it."""

import json
import pickle

import pytest

from tabletopo.dice.stream import roll_stream, root
from tabletopo.faults import Refusal
from tabletopo.limits import DEFAULT_LIMITS, Limits
from tabletopo.packs.document import read_yaml, read_yaml_or_json
from tabletopo.packs.resolving import read_pack, resolve
from tests.boards import CATALOGUE
from tests.clients import Game, Rest
from tests.servers import Server


def pack_of(**contents):
    return {"id": "own", "name": "Own", **contents}


def resolved(pack, limits=DEFAULT_LIMITS):
    document = read_yaml_or_json(json.dumps(pack), "pack", limits)
    return resolve([read_pack(document, CATALOGUE.known_effects)], limits, CATALOGUE)


def chain_of(count):
    """Tables t1, t2 and so on, each of which calls for a roll on the next."""
    tables = []
    for number in range(1, count + 1):
        entry = {"roll": "1-6", "name": f"Step {number}"}
        if number < count:
            entry["followUps"] = [{"id": "next", "table": f"t{number + 1}"}]
        tables.append({"id": f"t{number}", "name": "Table", "dice": "d6", "entries": [entry]})
    return pack_of(tables=tables)


def tables_rolled_on(roll):
    return 1 + sum(tables_rolled_on(follow_up) for follow_up in roll["followUps"])


def test_a_chain_of_follow_ups_has_at_most_16_tables():
    roll = resolved(chain_of(16)).roller.roll("t1", roll_stream(root("seed"), 0))
    assert tables_rolled_on(roll.model_dump()) == 16
    with pytest.raises(Refusal, match="table t1: Its follow-ups run more than 16 deep"):
        resolved(chain_of(17))


def test_a_stored_session_with_a_longer_chain_still_plays(tmp_path):
    with Server(tmp_path, max_follow_up_depth=17) as server:
        game = Game(Rest(server.http), "warlord-terrain", table="t1", pack=chain_of(17))
    with Server(tmp_path) as server:
        game.api = Rest(server.http)
        assert tables_rolled_on(game.play_out()["state"]["terrain"]) == 17


def long_table(count):
    entries = [{"roll": roll, "name": "Result"} for roll in range(1, count + 1)]
    return pack_of(tables=[{"id": "long", "name": "Long", "dice": f"d{count}", "entries": entries}])


def test_the_entries_in_a_table():
    limits = Limits(max_entries=20)
    assert len(resolved(long_table(20), limits).table("long").entries) == 20
    with pytest.raises(Refusal, match="It has 21 entries; the limit is 20"):
        resolved(long_table(21), limits)


def nested(levels, innermost="1"):
    return "[" * levels + innermost + "]" * levels


@pytest.mark.parametrize("read", [read_yaml, read_yaml_or_json])
def test_yaml_and_json_nest_equally_deep(read):
    assert read(nested(64), "pack", DEFAULT_LIMITS).data == json.loads(nested(64))
    with pytest.raises(Refusal, match="nested more than 64 deep"):
        read(nested(65), "pack", DEFAULT_LIMITS)


def test_an_alias_counts_for_all_its_levels():
    def through_aliases(levels):
        return f"a: &a {nested(20)}\nb: &b {nested(20, '*a')}\nc: {nested(levels - 41, '*b')}"

    assert read_yaml(through_aliases(64), "pack", DEFAULT_LIMITS).data["c"] == json.loads(nested(63))
    with pytest.raises(Refusal, match=r"pack:3: .*nested more than 64 deep"):
        read_yaml(through_aliases(65), "pack", DEFAULT_LIMITS)


def test_the_pieces_in_a_quota():
    def with_quota(dice):
        quota = {"dice": dice, "features": ["deathburgh/obstacle"]}
        return pack_of(themes=[{"id": "own", "name": "Own", "quota": quota}])

    assert resolved(with_quota("d100")).rules("own").table.entries[-1].max == 100
    with pytest.raises(Refusal, match="theme own: Its quota must roll 1 to 100 pieces"):
        resolved(with_quota("d101"))


def test_a_rollers_pickle_does_not_grow_with_use():
    table = {"id": "wide", "name": "Wide", "dice": "d10000", "entries": [{"roll": "1-10000", "name": "Result"}]}
    roller = resolved(pack_of(tables=[table])).roller
    unused = pickle.dumps(roller)
    roll = roller.roll("wide", roll_stream(root("seed"), 0))
    used = pickle.dumps(roller)
    assert len(used) == len(unused)
    assert pickle.loads(used).roll("wide", roll_stream(root("seed"), 0)) == roll
