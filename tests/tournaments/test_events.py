import base64
import copy
import csv
import io
import json
from collections import Counter
from hashlib import sha256

import pytest
from pypdf import PdfReader

from tests.clients import Graph, Refused

SECRET = "kemora-tilade-bosive-nupaze-rigoma-davelo-hitasu-zoreki"
ROUNDS = [{"theme": "fungal-forest"}, {"theme": "deathburgh", "balance": False}, {"theme": "warlord-terrain"}]
EVENT = {"name": "Winter Open", "secret": SECRET, "tables": 3, "rounds": ROUNDS}
BOXES = EVENT | {"mode": "own-box", "rounds": [{"theme": "underway", "balance": False}] * 2}
LOTTERY = {"beaconSource": {"source": "The lottery", "time": "2031-01-04", "spelling": "numbers"}}


def links(plan):
    return [[table["link"] for table in each["tables"]] for each in plan["rounds"]]


def counts(pieces):
    return sum((Counter({piece["kind"]: piece["count"]}) for piece in pieces), Counter())


def child(key, label):
    return sha256(key + b"\1" + label.encode()).digest()


def test_the_derivation_is_that_of_the_manual(api):
    plan = api("plan", **BOXES, **LOTTERY, beacon="42 07, 19")
    event = sha256(b"tabletopo/tournament/1\0" + SECRET.encode()).digest()
    key, box = child(event, "round/2"), child(event, "box")
    reveal = {name: value for name, value in plan["rounds"][1]["reveal"].items() if value is not None}
    assert reveal == {"round": 2, "key": key.hex(), "boxKey": box.hex(), "beacon": "7,19,42"}
    seed, arrangement = ("t" + child(each, "table/3/7,19,42")[:12].hex() for each in (box, key))
    assert f"seed={seed}&" in links(plan)[1][2] and f"arrangement={arrangement}&" in links(plan)[1][2]
    settings = json.loads(
        json.dumps({key: value for key, value in plan["announcement"].items() if key != "commitments"}),
        object_hook=lambda fields: {key: value for key, value in fields.items() if value is not None},
        parse_float=lambda text: int(float(text)) if float(text).is_integer() else float(text),
    )
    committed = f"tabletopo/tournament-commit/1\0002\0{key.hex()}\0{box.hex()}\0" + json.dumps(
        settings, sort_keys=True, separators=(",", ":")
    )
    assert plan["announcement"]["commitments"][1] == sha256(committed.encode()).hexdigest()


def test_modes(rest, http):
    assert [len(set(each)) for each in links(rest("plan", **EVENT))] == [1, 1, 1]
    assert len({link for each in links(rest("plan", **EVENT, mode="all-different")) for link in each}) == 9
    (first, neighbour, _), (second, _, _) = (
        [http.get(link).json()["pieces"] for link in each] for each in links(rest("plan", **BOXES))
    )
    assert [each["name"] for each in first] == [each["name"] for each in second] != [each["name"] for each in neighbour]
    assert first != second
    with pytest.raises(Refused, match="same theme"):
        rest("plan", **EVENT, mode="own-box")


def test_boards_are_balanced_by_default_and_packing_lists_match_them(rest, http):
    plan = rest("plan", **EVENT, mode="all-different")
    assert ["balance=true" in each[0] for each in links(plan)] == [True, False, False]
    for table in plan["rounds"][0]["tables"] + plan["rounds"][1]["tables"]:
        pieces = http.get(table["link"]).json()["pieces"]
        assert counts(table["pieces"]) == Counter(
            each["kind"] for piece in pieces for each in (piece, *piece["crossings"])
        )
    in_round = [sum((counts(table["pieces"]) for table in each["tables"]), Counter()) for each in plan["rounds"]]
    assert counts(plan["packing"]["hall"]) == in_round[0] | in_round[1]
    warlord = plan["rounds"][2]["tables"][0]
    assert http.get(warlord["link"]).json()["rolls"][0]["entry"]["name"] == warlord["terrain"]


@pytest.mark.parametrize("mode", ["same-map", "own-box", "all-different"])
def test_adding_a_table_or_a_round_changes_no_board(rest, mode):
    before, after = (
        links(rest("plan", **BOXES | {"mode": mode} | more))
        for more in ({}, {"tables": 5, "rounds": BOXES["rounds"] * 2})
    )
    assert [each[:3] for each in after[:2]] == before


@pytest.mark.parametrize("mode", ["same-map", "own-box", "all-different"])
def test_no_round_asks_for_more_than_the_hall_has(rest, mode):
    stock = {"pillars": 37, "boulders": 21, "scree": 35, "stalagmites": 45, "chasm": 17}
    plan = rest("plan", **BOXES | {"mode": mode, "tables": 16}, stock=stock, stockOnly=True)
    for each in plan["rounds"]:
        tables = [counts(table["pieces"]) & Counter(stock) for table in each["tables"]]
        assert sum(tables, Counter()) <= Counter(stock)
        assert {table.total() for table in tables} == {8}


def test_a_shortfall_is_named_before_anything_is_planned(api):
    with pytest.raises(Refused, match=r"Round 1, with 6 pillars, 3 scree shared by 3 tables: .*5 short.*2 pillars"):
        api("plan", **BOXES, stock=[{"kind": "pillars", "count": 6}, {"kind": "scree", "count": 3}], stockOnly=True)


def test_stock_that_cannot_go_round_like_tables_gets_a_warning(rest):
    assert "no map uses: low-hill." in rest("plan", **EVENT, stock="low-hill:2,scree:3,chasm:0")["warnings"][0]


def test_secrets(api):
    assert api("plan", **EVENT)["warnings"] == []
    for weak in ("hunter2", "Winter Open 2031 secret", "a" * 60, "abcdefghijklmnopqrstuvwxyz", "correct horse battery"):
        assert "could be guessed" in api("plan", **EVENT | {"secret": weak})["warnings"][0]
    made = api("plan", **EVENT | {"secret": None})
    assert api("plan", **EVENT | {"secret": made["secret"]}) == made | {"secret": None}


def test_the_announcement_gives_nothing_away_and_the_beacon_never_changes_it(api):
    waiting = api("plan", **EVENT, **LOTTERY)
    one, respelled, other = (api("plan", **EVENT, **LOTTERY, beacon=beacon) for beacon in ("3 11", "11,03", "4 11"))
    assert (waiting["rounds"], waiting["packing"]) == ([], None)
    assert waiting["announcement"] == one["announcement"] == other["announcement"]
    assert links(one) == links(respelled) != links(other)
    secrets = [
        SECRET,
        *(each["reveal"]["key"] for each in one["rounds"]),
        *(each["tables"][0]["seed"] for each in one["rounds"]),
    ]
    assert not any(secret in json.dumps(waiting) for secret in secrets)
    with pytest.raises(Refused, match="unless it was announced"):
        api("plan", **EVENT, beacon="3")


TAMPERING = {
    "the name": lambda announcement, _: announcement.update(name="Other"),
    "the tables": lambda announcement, _: announcement.update(tables=4),
    "another round": lambda announcement, _: announcement["rounds"][2].update(theme="nonsense"),
    "an option": lambda announcement, _: announcement["rounds"][0].update(gap=3),
    "the beacon's source": lambda announcement, _: announcement.update(beaconSource=None),
    "the key": lambda _, reveal: reveal.update(key=reveal["key"][::-1]),
    "the round": lambda _, reveal: reveal.update(round=2),
    "no such round": lambda _, reveal: reveal.update(round=0),
    "no beacon": lambda _, reveal: reveal.update(beacon=None),
    "the spelling": lambda _, reveal: reveal.update(beacon="11,3"),
}


def test_verify(api):
    plan = api("plan", **EVENT, **LOTTERY, beacon="3 11", mode="all-different")
    honest = {"announcement": plan["announcement"], "reveal": plan["rounds"][0]["reveal"]}
    assert api("verify", **honest) == {
        "valid": True,
        "reason": None,
        "beacon": "3,11",
        "tables": plan["rounds"][0]["tables"],
    }
    for name, tamper in TAMPERING.items():
        tamper(*(forged := copy.deepcopy(honest)).values())
        verdict = api("verify", **forged)
        assert (verdict["valid"], verdict["tables"], bool(verdict["reason"])) == (False, [], True), name


def pages(content):
    return [page.extract_text() for page in PdfReader(io.BytesIO(content)).pages]


def test_sheets(http, server):
    event = EVENT | {"name": "Зимний #panic() Турнир", "tables": 2}
    answer = http.post("/v1/tournaments/sheets", json=event | {"baseUrl": "https://example.org"})
    printed = pages(answer.content)
    assert ("Packing lists for all 3 rounds" in printed[0], "tabletopo-warning" in answer.headers) == (True, False)
    for page, (number, table) in zip(printed[1:], [(r, t) for r in (1, 2, 3) for t in (1, 2)], strict=True):
        assert f"Round {number}, table {table}" in page and event["name"] in page
    assert "Put down" in printed[1] and "Rules" in printed[1]
    one_round = Graph(http)("sheets", **event | {"name": "冬季"}, round=2)
    assert (len(pages(base64.b64decode(one_round["base64"]))), "U+51AC" in one_round["warnings"][0]) == (3, True)
    assert SECRET not in server.log.read_text() + http.get("/metrics").text + "".join(printed)


def test_the_list_of_seeds_holds_no_formula(rest, http):
    event = EVENT | {"name": "=HYPERLINK(1)"}
    text = http.post("/v1/tournaments/sheets", json=event | {"format": "csv"}).content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["link"] for row in rows] == [link for each in links(rest("plan", **event)) for link in each]
    assert rows[0]["event"] == "'=HYPERLINK(1)"


def test_too_many_sheets_are_refused_with_advice(http):
    large = EVENT | {"tables": 256, "rounds": ROUNDS[:1] * 20, "mode": "all-different"}
    assert "one round at a time" in http.post("/v1/tournaments/sheets", json=large).json()["detail"]
    assert http.post("/v1/tournaments/plan", json=large | {"tables": 257}).json()["faults"][0]["limit"] == 256
