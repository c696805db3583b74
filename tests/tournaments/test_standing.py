"""Events on generator 2: what implies it, terrain that stands, hand-made boards, and their proof."""

import copy
import json
from collections import Counter
from hashlib import sha256

import pytest

from tabletopo.cli.console import load_resources
from tabletopo.faults import validated
from tabletopo.operations import tournaments
from tabletopo.tournaments.documents import Tournament
from tests.clients import Graph, Refused, Rest
from tests.servers import ROOT
from tests.tournaments.clubs import OWN_BOARD, SECRET, STANDING, outlines

PLAIN = {"name": "Open", "secret": SECRET, "tables": 2}


def child(key, label):
    return sha256(key + b"\1" + label.encode()).digest()


def settings_text(announcement):
    """As the manual defines it."""
    settings = json.loads(
        json.dumps({key: value for key, value in announcement.items() if key != "commitments"}),
        object_hook=lambda fields: {key: value for key, value in fields.items() if value is not None},
        parse_float=lambda text: int(float(text)) if float(text).is_integer() else float(text),
    )
    return json.dumps(settings, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def with_rounds(*rounds, **fields):
    return STANDING | {"rounds": list(rounds)} | fields


@pytest.mark.parametrize(
    ("event", "versions"),
    [
        ({"rounds": [{"theme": "jungle", "name": "Final", "time": "noon"}]}, (1, 1)),
        ({"rounds": [{"theme": "jungle"}], "generator": 2}, (2, 2)),
        ({"rounds": [{"theme": "jungle"}], "generator": "latest"}, (2, 2)),
        ({"rounds": [{"theme": "jungle"}], "mode": "standing"}, (2, 2)),
        ({"rounds": [{"theme": "underway"}, {"theme": "ruins"}]}, (2, 2)),
        ({"rounds": [{"theme": "underway", "scenario": "corners"}], "packVersion": 1}, (2, 1)),
        ({"rounds": 2, "theme": "Countryside"}, (2, 2)),
    ],
)
def test_what_implies_generator_2(rest, event, versions):
    announcement = rest("plan", **PLAIN, **event)["announcement"]
    assert (announcement["generator"], announcement["packVersion"]) == versions


@pytest.mark.parametrize(
    ("event", "where"),
    [
        ({"rounds": [{"theme": "jungle"}], "mode": "standing"}, "mode"),
        ({"rounds": [{"theme": "jungle"}, {"theme": "jungle", "scenario": "corners"}]}, "rounds[1].scenario"),
        ({"rounds": [{"theme": "jungle"}, {"theme": "ruins"}]}, "rounds[1].theme"),
    ],
)
def test_generator_1_refuses_what_it_lacks(api, event, where):
    with pytest.raises(Refused) as refused:
        api("plan", **PLAIN, **event, generator=1)
    assert [(fault["rule"], fault["where"]) for fault in refused.value.faults] == [("needs-generator", where)]


def test_terrain_stands_while_the_scenario_changes_and_a_reset_changes_both(rest, http):
    rounds = rest("plan", **STANDING)["rounds"]
    assert [(each["name"], each["time"], each["standsSince"]) for each in rounds] == [
        ("Opening", "09:30", None),
        (None, None, 1),
        (None, None, None),
    ]
    first, second, third = (http.get(each["tables"][0]["link"]).json() for each in rounds)
    neighbour = http.get(rounds[0]["tables"][1]["link"]).json()
    assert [board["scenario"] for board in (first, second, third)] == ["long-edges", "corners", "diagonal"]
    assert outlines(neighbour) != outlines(first) == outlines(second) != outlines(third)
    assert len(third["pieces"]) == 4
    bare = rest("layout", theme="countryside", scenario="corners", seed="any", rolls=0)
    assert (second["zones"], second["objectives"]) == (bare["zones"], bare["objectives"])
    assert [other["scenario"] for other in second["play"]["otherScenarios"]] == ["long-edges"]


def test_standing_terrain_keeps_the_rules_about_zones_in_every_round(rest, http):
    rounds = [{"theme": "deathburgh", "width": 48, "depth": 48, "scenario": "long-edges"}, {"scenario": "short-edges"}]
    for table in rest("plan", **with_rounds(*rounds, tables=3))["rounds"][1]["tables"]:
        assert rest("checkLayout", layout=http.get(table["link"]).json())["faults"] == []


def test_a_layout_draws_only_one_of_its_own_scenarios(api):
    with pytest.raises(Refused, match="no scenario of this layout"):
        api("layout", theme="countryside", scenario="long-edges,corners", drawn="diagonal")


def test_both_transports_fill_in_the_same_defaults(http):
    event = with_rounds({"theme": "ruins", "gap": 3}, {}, {"reset": True})
    plan = Rest(http)("plan", **event)
    assert plan == Graph(http)("plan", **event)
    filled = [(each["symmetry"], each["gap"], each["scenario"]) for each in plan["announcement"]["rounds"]]
    assert filled == [("rotational", 3, scenario) for scenario in ("long-edges", "short-edges", "stepped-long")]


def test_other_terrain_is_a_reset_and_the_organiser_is_told(rest):
    plan = rest("plan", **with_rounds({"theme": "ruins"}, {"width": 60}, {"theme": "underway"}))
    assert [each["standsSince"] for each in plan["rounds"]] == [None, 1, None]
    assert plan["warnings"] == ["Round 3 has other terrain than round 2, so every table is set up anew for it."]
    with pytest.raises(Refused, match="Round 2 changes the width, so its terrain cannot stand"):
        rest("plan", **with_rounds({"theme": "ruins"}, {"width": 72, "reset": False}))


def test_a_round_with_no_scenario_can_stand_with_others(rest):
    plan = rest("plan", **with_rounds({"theme": "underway"}, {"scenario": "corners"}, {}))
    assert [each["scenario"] for each in plan["rounds"]] == ["long-edges", "corners", "corners"]


def test_the_derivation_of_standing_terrain_is_that_of_the_manual(api):
    plan = api("plan", **STANDING)
    event = sha256(b"tabletopo/tournament/1\0" + SECRET.encode()).digest()
    for number, set_up_in in ((1, 1), (2, 1), (3, 3)):
        key, box = child(event, f"round/{number}"), child(event, f"box/{set_up_in}")
        assert plan["rounds"][number - 1]["tables"][1]["seed"] == "t" + child(box, "table/2/")[:12].hex()
        parts = [
            "tabletopo/tournament-commit/1",
            str(number),
            key.hex(),
            box.hex(),
            settings_text(plan["announcement"]),
        ]
        assert plan["announcement"]["commitments"][number - 1] == sha256("\0".join(parts).encode()).hexdigest()


TAMPERING = {
    "a later scenario": lambda announcement: announcement["rounds"][1].update(scenario="diagonal"),
    "a reset": lambda announcement: announcement["rounds"][1].update(reset=True),
    "a time": lambda announcement: announcement["rounds"][0].update(time="10:00"),
    "the generator": lambda announcement: announcement.update(generator=1),
    "the packs": lambda announcement: announcement.update(packVersion=1),
    "a piece's size": lambda announcement: announcement["stock"][0]["footprint"].update(length=9),
    "what it gives away": lambda announcement: announcement.update(disclosure="Nothing."),
}


def test_each_round_verifies_by_itself_and_all_that_decides_a_board_is_bound(api):
    plan = api("plan", **STANDING, stock=[{"kind": "Hills", "count": 4, "footprint": {"length": 10, "width": 7}}])
    for planned in plan["rounds"]:
        assert api("verify", announcement=plan["announcement"], reveal=planned["reveal"])["tables"] == planned["tables"]
    for name, tamper in TAMPERING.items():
        forged = copy.deepcopy(plan["announcement"])
        tamper(forged)
        assert not api("verify", announcement=forged, reveal=plan["rounds"][0]["reveal"])["valid"], name


@pytest.mark.parametrize(
    ("mode", "words"),
    [
        ("standing", "The reveal of round 1 gives away the terrain of every table for rounds 1 to 2. No reveal"),
        ("own-box", "The first reveal gives away the pieces that each table keeps"),
        ("all-different", "Each reveal gives away its own round, and no other."),
    ],
)
def test_the_announcement_says_what_the_first_reveal_gives_away(rest, mode, words):
    assert rest("plan", **STANDING | {"mode": mode})["announcement"]["disclosure"].startswith(words)


def test_an_operators_pack_is_bound(tmp_path):
    desert = (ROOT / "docs/examples/desert.yaml").read_text()
    packs = {"announced": desert, "commented": f"{desert}\n# A remark.\n", "changed": f"{desert}\nx-note: changed\n"}
    for name, text in packs.items():
        (tmp_path / f"{name}.yaml").write_text(text)
    announced, commented, changed = (load_resources([tmp_path / f"{name}.yaml"]) for name in packs)
    plan = tournaments.plan.here(announced, validated(Tournament, with_rounds({"theme": "desert"})))
    proof = tournaments.VerifyRequest(announcement=plan.announcement, reveal=plan.rounds[0].reveal)
    assert tournaments.verify.here(commented, proof).valid
    assert (
        "not here as they were when the event was announced: desert" in tournaments.verify.here(changed, proof).reason
    )
    assert tournaments.plan.here(announced, validated(Tournament, STANDING)).announcement.pack_digests is None


def test_each_table_keeps_its_pieces_through_ordinary_rounds(rest, http):
    rounds = [{"theme": "countryside", "rolls": 4, "scenario": scenario} for scenario in ("long-edges", "corners")]
    plan = rest("plan", **with_rounds(*rounds, {"theme": "underway"}, mode="own-box"))
    first, second = (http.get(each["tables"][0]["link"]).json() for each in plan["rounds"][:2])
    assert [piece["name"] for piece in first["pieces"]] == [piece["name"] for piece in second["pieces"]]
    assert outlines(first) != outlines(second)
    assert plan["warnings"] == ["Each table's box must hold its pieces for every theme: countryside, underway."]


def test_a_club_needs_only_its_spreadsheet(rest, http):
    stock = http.post("/v1/collections", content=(ROOT / "docs/examples/club.csv").read_bytes()).json()["stock"]
    plan = rest("plan", **STANDING | {"tables": 16, "rounds": 5}, stock=stock, stockOnly=True)
    assert {each["theme"] for each in plan["rounds"]} == {"countryside"}
    assert len({each["scenario"] for each in plan["rounds"]}) == 5
    assert min(sum(item["count"] for item in box["pieces"]) for box in plan["packing"]["tables"]) >= 8
    counted = Counter()
    for item in plan["packing"]["hall"] + plan["packing"]["cupboard"]:
        counted[item["name"], item["size"]["length"]] += item["count"]
    assert counted == {(item["name"], item["footprint"]["length"]): item["count"] for item in stock}
    last = plan["rounds"][4]["tables"][15]
    standing = [real["name"] for piece in http.get(last["link"]).json()["pieces"] for real in piece["madeOf"]]
    assert Counter(standing) == {item["name"]: item["count"] for item in last["pieces"]}


def test_a_piece_that_serves_in_two_themes_is_packed_once(rest):
    stock = [{"kind": "Hills", "count": 2, "footprint": {"length": 10, "width": 7}}]
    rounds = [{"theme": "countryside", "rolls": 1}, {"theme": "fungal-forest", "rolls": 1}]
    packing = rest("plan", **PLAIN, rounds=rounds, stock=stock, stockOnly=True)["packing"]
    assert [(item["count"], item["size"]["length"]) for item in packing["hall"]] == [(2, 10)]
    assert packing["cupboard"] == []


def test_names_find_their_kinds_on_generator_1_too(rest):
    by_id, by_name = (
        rest("plan", **PLAIN, rounds=[{"theme": "jungle"}], stock={kind: 2})["rounds"][0]["tables"][0]["link"]
        for kind in ("hill", "Low hills")
    )
    assert "stock=hill:1" in by_id and by_name == by_id


def test_a_hand_made_board_is_bound_and_not_given_away(api, http):
    saved = api("saveBoard", layout=OWN_BOARD)
    plan = api("plan", **with_rounds(STANDING["rounds"][0], {"board": saved["id"]}, {"scenario": "corners"}))
    announcement = plan["announcement"]
    assert [each["handMade"] for each in announcement["rounds"]] == [None, True, True]
    assert saved["id"] not in json.dumps([announcement, plan["rounds"][0]])
    assert "outline" not in json.dumps([announcement, plan["rounds"][0]])
    assert "The organiser chose the board of round 2" in announcement["disclosure"]
    final = plan["rounds"][1]
    assert [table["link"] for table in final["tables"]] == [saved["link"]] * 2
    assert [(item["kind"], item["count"]) for item in final["tables"][0]["pieces"]] == [("hill", 1), ("wood", 1)]

    reveal = final["reveal"]
    assert outlines(json.loads(reveal["layoutText"])) == outlines(OWN_BOARD)
    parts = ["tabletopo/tournament-commit/1", "2", reveal["key"], reveal["boxKey"], settings_text(announcement)]
    assert announcement["commitments"][1] == sha256("\0".join([*parts, reveal["layoutText"]]).encode()).hexdigest()
    assert api("verify", announcement=announcement, reveal=reveal)["tables"] == final["tables"]
    other = api("saveBoard", layout=OWN_BOARD | {"pieces": OWN_BOARD["pieces"][:1]})
    for forgery in (
        {"layoutText": reveal["layoutText"].replace("17.0", "16.0")},
        {"layoutText": None},
        {"boardId": other["id"]},
    ):
        assert not api("verify", announcement=announcement, reveal=reveal | forgery)["valid"]


def test_the_stock_may_hold_what_only_a_hand_made_board_uses(rest):
    event = with_rounds({"theme": "underway"}, {"layout": OWN_BOARD})
    assert not any("Hill" in warning for warning in rest("plan", **event, stock="Hills:2")["warnings"])
    with pytest.raises(Refused, match="no kind"):
        rest("plan", **event, stock="spaceship:2")


def test_a_hand_made_board_is_checked_before_the_beacon(rest):
    waiting = {"beaconSource": {"source": "The lottery", "time": "soon", "spelling": "numbers"}}
    heaped = OWN_BOARD | {"pieces": [OWN_BOARD["pieces"][0], OWN_BOARD["pieces"][0] | {"id": "p2"}]}
    broken, short = rest("plan", **with_rounds({"layout": heaped}), **waiting, stock="hill:3")["warnings"]
    assert broken.startswith("The hand-made board of round 1 breaks a rule")
    assert short.endswith("needs 4 of Hill for all tables, and the stock has 3.")
    with pytest.raises(Refused, match="Leave out its width"):
        rest("plan", **with_rounds({"layout": OWN_BOARD, "width": 72}))
    with pytest.raises(Refused, match="no saved board"):
        rest("plan", **with_rounds({"board": "nosuchboard"}))


@pytest.mark.parametrize(("listed", "packed"), [("", 4), (", bridge: 2", 2)])
def test_a_box_has_a_bridge_for_each_line_that_a_road_may_cross(rest, http, listed, packed):
    stock = f"stream: 2, road: 2, clearing: 2{listed}"
    event = {"name": "Open", "secret": "abc", "tables": 1, "mode": "standing", "rounds": 1, "theme": "jungle"}
    plan = rest("plan", **event, symmetry="rotational", stock=stock, stockOnly=True)
    pieces = http.get(plan["rounds"][0]["tables"][0]["link"]).json()["pieces"]
    bridges = [crossing for piece in pieces for crossing in piece["crossings"] if crossing["kind"] == "bridge"]
    assert any(bridge["road"] for bridge in bridges) and len(bridges) <= packed
    for items in (plan["packing"]["hall"], plan["packing"]["tables"][0]["pieces"]):
        assert [item["count"] for item in items if item["kind"] == "bridge"] == [packed]
