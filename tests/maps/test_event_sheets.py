"""A club's standing event on paper."""

import io
import re
from collections import Counter
from functools import cache

import pytest
from pypdf import PdfReader
from shapely import Point, Polygon

from tests.maps.tape_measure import set_up
from tests.maps.test_sheets import ORIGIN, scanned

OWNED = {"Hill 12 x 8": 4, "Wood 10 x 7": 4, "Ruin 8 x 6": 3, "Wall 6 x 0.75": 6}
EVENT = {
    "name": "Winter Open",
    "tables": 2,
    "mode": "standing",
    "secret": "four stout badgers ferry marmalade uphill",
    "stock": ", ".join(f"{name}: {count}" for name, count in OWNED.items()),
    "stockOnly": True,
    "rounds": [
        {"theme": "countryside", "scenario": "long-edges", "name": "Opening", "time": "9:00"},
        {"theme": "countryside", "scenario": "diagonal"},
        {"theme": "countryside", "scenario": "diagonal"},
        {"theme": "countryside", "scenario": "corners", "reset": True},
    ],
}


@pytest.fixture(scope="module")
def pdf(server):
    return server.http.post("/v1/tournaments/sheets", json=EVENT | {"baseUrl": ORIGIN}).raise_for_status().content


@pytest.fixture(scope="module")
def links(server):
    plan = server.http.post("/v1/tournaments/plan", json=EVENT).json()
    return [table["link"] for planned in plan["rounds"] for table in planned["tables"]]


@cache
def pages_of(content):
    return [page.extract_text() for page in PdfReader(io.BytesIO(content)).pages]


def counts_in(text):
    return Counter({name: int(count) for count, name in re.findall(r"^(\d+) × (.+)$", text, re.MULTILINE)})


def test_packing_lists_give_sizes_by_table_and_in_all_and_what_is_short(pdf):
    packing, *sheets = pages_of(pdf)
    in_all, *by_table = re.split(r"Table \d:", packing)
    assert counts_in(in_all) == sum(map(counts_in, by_table), Counter()) == OWNED
    assert "7 more would fill all 2 tables" in packing
    for listed, sheet in zip(by_table, sheets[:2], strict=True):
        entries = set_up(sheet.splitlines()).entries.values()
        assert Counter(heading.split(maxsplit=1)[1] for heading, _ in entries) == counts_in(listed)


def test_every_sheet_is_one_page_with_the_code_of_its_own_board(pdf, links):
    assert scanned(pdf)[1:] == [[link.replace("/v1/layouts?", f"{ORIGIN}/?")] for link in links]
    assert "Opening · 9:00" in pages_of(pdf)[1]


def test_a_rule_names_the_pieces_that_their_owner_calls_something_else(pdf):
    sheet = pages_of(pdf)[1]
    walls = re.findall(r"(p\d+) Wall 6 x 0.75", sheet.split("Put down")[1])
    assert f"Stone wall ({', '.join(walls)}): An obstacle" in sheet
    assert "Hill: Open, high ground" in sheet


def test_a_later_round_shows_only_what_changes(pdf, links, http):
    _, first, _, second, _, third, _, fourth, _ = pages_of(pdf)
    standing = set_up(first.splitlines())
    changed = set_up(second.splitlines())
    layout = http.get(links[2]).json()
    assert changed.entries == {} and "The terrain stays" in second
    assert all(
        standing.areas[each["id"]].hausdorff_distance(Polygon(each["outline"])) < 0.5 for each in layout["pieces"]
    )
    assert all(Point(changed.objectives[each["id"]]).distance(Point(each["at"])) < 0.2 for each in layout["objectives"])
    for marked, zone in zip(changed.zones, layout["zones"], strict=True):
        assert marked.equals(Polygon(zone["outline"]))
    assert "Nothing changes" in third and "Objectives" not in third
    assert "Clear the table" in fourth and len(set_up(fourth.splitlines()).areas) == len(standing.areas)


def test_an_event_with_no_address_warns_once(http):
    answer = http.post("/v1/tournaments/sheets", json=EVENT | {"round": 2})
    assert " ".join(answer.headers.get_list("tabletopo-warning")).count("No QR code") == 1
    assert all("No QR code" in page for page in pages_of(answer.content)[1:])


def test_a_board_that_favours_a_side_says_so_and_is_warned_of(http):
    rounds = [{"scenario": name} for name in ("long-edges", "short-edges", "diagonal", "corners")]
    event = {
        "name": "Open",
        "secret": "abc",
        "tables": 2,
        "mode": "standing",
        "theme": "fungal-forest",
        "rounds": rounds,
    }
    links = [planned["tables"][1]["link"] for planned in http.post("/v1/tournaments/plan", json=event).json()["rounds"]]
    judged = http.post("/v1/layouts/check", json={"layout": http.get(links[0]).json()}).json()["play"]["verdict"]
    assert "Favours north" in judged
    answer = http.post("/v1/tournaments/sheets", json=event | {"table": 2})
    assert ["Favours north" in page for page in pages_of(answer.content)] == [True, False, False, False]
    assert "their sheets say why: round 1 on table 2. " in answer.headers["tabletopo-warning"]


def test_what_the_dice_leave_in_a_box_is_listed_for_the_cupboard(http):
    event = EVENT | {"rounds": [{"theme": "countryside", "rolls": 3}], "tables": 1}
    packing = pages_of(http.post("/v1/tournaments/sheets", json=event).content)[0]
    in_all, spare = packing.split("By table")[0].split("Left in the cupboard")
    assert counts_in(in_all).total() == 3
    assert counts_in(in_all) + counts_in(spare) == OWNED
