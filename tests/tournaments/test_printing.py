"""Printing an event by both APIs and on the command line."""

import base64
import json
import re

import pytest
from typer.testing import CliRunner

from tabletopo.cli import app
from tabletopo.cli.console import load_resources
from tabletopo.cli.event_files import read_event
from tabletopo.faults import Refusal, validated
from tabletopo.operations import event_printing
from tabletopo.operations.printouts import Handbook, HandbookRequest, Sheets, SheetsRequest, boards_of
from tabletopo.operations.resources import Resources
from tabletopo.tournaments.boards import by_round_and_table
from tests.clients import Graph, Refused
from tests.tournaments.clubs import OWN_BOARD, SECRET, STANDING, outlines, pages_of

RESOURCES = load_resources(None)
LARGEST = {"name": "Worlds", "secret": SECRET, "tables": 256, "rounds": 20, "theme": "ruins"}
ORIGIN = {"baseUrl": "https://terrain.example.org"}
OUTLINED = {"stock": [{"kind": "hill", "count": 8, "footprint": {"outline": [[0, 0], [9, 0], [8, 6], [1, 5]]}}]}


def run(*words, code=0):
    result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


@pytest.mark.parametrize("mode", ["standing", "all-different", "same-map"])
@pytest.mark.parametrize("document", ["sheets", "handbook"])
def test_the_largest_event_goes_in_parts_that_fit_and_leave_nothing_out(mode, document):
    event = LARGEST | {"mode": mode} | ({"publishAll": True} if document == "handbook" else {})
    listed = validated(event_printing.PrintPartsRequest, event | {"document": document})
    parts = event_printing.parts.here(RESOURCES, listed).parts
    printed = [(number, table) for part in parts for number in part.rounds for table in part.tables]
    assert sorted(printed) == [(number, table) for number in range(1, 21) for table in range(1, 257)]
    operation = getattr(event_printing, document)
    for part in (parts[0], parts[-1]):
        job = operation.plan(RESOURCES, validated(operation.request, event | {"part": part.number}))
        assert job.charge < RESOURCES.limits.max_work


def titles_printed(resources, event):
    sheets = Sheets(resources, validated(SheetsRequest, event))
    boards = by_round_and_table(board for task in boards_of([sheets]) for board in task())
    pages = [page for task in sheets.page_tasks(boards) for page in task().pages]
    return [title for page in pages for title in set(re.findall(r"Round \d, table \d|Packing lists", page.body))]


def test_the_parts_hold_the_pages_of_the_whole():
    small = Resources(RESOURCES.settings.model_copy(update={"max_work": 200_000}))
    parts = event_printing.parts.here(small, validated(event_printing.PrintPartsRequest, STANDING)).parts
    assert [part.label for part in parts] == [
        "Packing lists",
        *("Rounds 1 to 2, table 1", "Rounds 1 to 2, table 2", "Round 3, table 1", "Round 3, table 2"),
    ]
    printed = [title for part in parts for title in titles_printed(small, STANDING | {"part": part.number})]
    sheets = [f"Round {number}, table {table}" for number in (1, 2, 3) for table in (1, 2)]
    assert sorted(printed) == ["Packing lists", *sheets]


def test_a_small_event_is_one_part_and_one_table_can_be_printed_again(http):
    assert Graph(http)("tournamentParts", **STANDING)["parts"] == [
        {"number": 1, "label": "Rounds 1 to 3, tables 1 to 2", "rounds": [1, 2, 3], "tables": [1, 2]}
    ]
    answer = http.post("/v1/tournaments/sheets", json=STANDING | {"round": 2, "table": 2, "part": 1})
    (page,) = pages_of(answer.content)
    assert "Round 2, table 2" in page and "part-1.pdf" in answer.headers["content-disposition"]
    assert http.post("/v1/tournaments/sheets", json=STANDING | {"part": 2}).json()["faults"][0]["limit"] == 1


def shown(**options):
    request = validated(HandbookRequest, STANDING | {"tables": 1} | options)
    return list(Handbook(RESOURCES, request).part.rounds)


def test_the_players_pack_shows_only_what_it_is_told_to():
    assert shown() == shown(revealed=0) == []
    assert (shown(revealed=2), shown(round=2), shown(publishAll=True)) == ([1, 2], [2], [1, 2, 3])
    with pytest.raises(Refusal, match="Round 3 is not among the 2 revealed"):
        shown(revealed=2, round=3)


def test_boards_that_were_built_for_the_sheets_stay_out_of_the_players_pack():
    request = validated(HandbookRequest, STANDING | {"tables": 1, "revealed": 1})
    handbook = Handbook(RESOURCES, request)

    def drawn(printouts):
        boards = by_round_and_table(board for task in boards_of(printouts) for board in task())
        return [task() for task in handbook.page_tasks(boards)]

    assert drawn([Sheets(RESOURCES, request), handbook]) == drawn([handbook])


def test_the_players_pack_needs_no_beacon_until_it_shows_a_board(http):
    waiting = STANDING | {"beaconSource": {"source": "The lottery", "time": "soon", "spelling": "numbers"}}
    file = Graph(http)("handbook", **waiting)
    assert "Opening" in " ".join(pages_of(base64.b64decode(file["base64"])))
    with pytest.raises(Refused, match="no boards until the announced beacon"):
        Graph(http)("handbook", **waiting, revealed=1)


def test_a_board_that_no_link_can_hold_is_saved_for_its_code(http, rest):
    event = STANDING | OUTLINED | {"tables": 1}
    table = rest("plan", **event)["rounds"][1]["tables"][0]
    assert table["link"] is None
    printed = " ".join(pages_of(http.post("/v1/tournaments/sheets", json=event | ORIGIN | {"round": 2}).content))
    (board_id,) = set(re.findall(r"board=([a-z2-7]{20})", printed))
    saved = rest("board", id=board_id)
    replayed = http.post("/v1/layouts", json=table["replay"]).json()
    assert (saved["scenario"], outlines(saved)) == ("corners", outlines(replayed))


def test_the_command_line_runs_a_club_from_its_spreadsheet(tmp_path, rest, http, server):
    saved = rest("saveBoard", layout=OWN_BOARD)
    (tmp_path / "final.json").write_bytes(http.get(saved["link"]).content)
    (tmp_path / "our terrain.csv").write_text("Piece;Qty;Size\nHills;4;12x8\nOak wood;4;10x7\n")
    text = f"name: Club\nsecret: {SECRET}\ntables: 2\nmode: standing\nstock: our terrain.csv\n"
    (tmp_path / "club.yaml").write_text(text + "rounds: [corners, {board: final.json}, diagonal]")
    result = run("tournament", tmp_path / "club.yaml", "--revealed", 1, "--base-url", server.url, "--save-boards")
    assert "Placing terrain: 3 of 3" in result.stderr
    assert "handbook.pdf. It shows the boards of round 1." in result.stdout
    folder = tmp_path / "club"
    sheets = " ".join(pages_of((folder / "sheets.pdf").read_bytes()))
    assert "Oak wood 10 x 7" in sheets.replace("\N{MULTIPLICATION SIGN}", "x")
    scenarios = {rest("board", id=found)["scenario"] for found in re.findall(r"board=([a-z2-7]{20})", sheets)}
    assert scenarios == {None, "diagonal"}
    assert f"Table 2: {saved['link']}" in run("verify", folder / "announcement.json", folder / "reveal-2.json").stdout

    stock = json.loads((folder / "announcement.json").read_text())["stock"]
    rounds = [{"scenario": "corners"}, {"board": saved["id"]}, {"scenario": "diagonal"}]
    served = rest(
        "plan", name="Club", secret=SECRET, tables=2, mode="standing", rounds=rounds, stock=stock, stockOnly=True
    )
    assert served["announcement"] == json.loads((folder / "announcement.json").read_text())


def test_the_command_line_warns_of_another_beacon_and_of_a_second_event_with_one_secret(tmp_path):
    file = tmp_path / "club.yaml"
    source = "beaconSource: {source: The lottery, time: soon, spelling: numbers}"
    file.write_text(f"name: Spring\ntables: 1\nrounds: [warlord-terrain]\n{source}")
    assert "beacon was" not in run("tournament", file, "--beacon", "7 19").stderr
    assert "The beacon was 7,19, and is now 7,18." in run("tournament", file, "--beacon", "7 18").stderr
    file.write_text(file.read_text().replace("Spring", "Autumn"))
    assert 'This has the secret of "Spring"' in run("tournament", file).stderr


def read(tmp_path, text, origin=None):
    (tmp_path / "event.yaml").write_text(text)
    event, _ = read_event(tmp_path / "event.yaml", RESOURCES, origin)
    return event


def test_the_command_line_fetches_a_saved_board_only_from_the_server_it_is_given(tmp_path, rest, server):
    saved = rest("saveBoard", layout=OWN_BOARD)
    for board in (saved["id"], saved["link"], f"https://terrain.example.org{saved['pageLink']}"):
        text = f"name: Club\ntables: 1\nrounds:\n  - board: {board}"
        assert read(tmp_path, text, server.url).rounds[0].layout.link == saved["link"]
    with pytest.raises(Refusal, match="Give --base-url, or download it"):
        read(tmp_path, text)
    with pytest.raises(Refusal, match="There is no saved board"):
        read(tmp_path, text.replace(saved["id"], "nosuchboard"), server.url)


@pytest.mark.parametrize(
    ("line", "mode"), [("", "standing"), ("mode: same map", "same-map"), ("generator: 1\ntheme: jungle", "same-map")]
)
def test_terrain_from_a_spreadsheet_stands_unless_the_event_says_otherwise(tmp_path, line, mode):
    (tmp_path / "club.csv").write_text("Name,Count\nHill,8\n")
    assert read(tmp_path, f"name: Club\ntables: 2\nrounds: 2\nstock: club.csv\n{line}").mode == mode


CLEAN = """name: Club
tables: 6
mode: own-box
stockOnly: true
width: 72
depth: 44.5
rounds:
  - {theme: ruins, time: "9.30", deployment: shortEdges}
  - {}
"""


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("name:", "Name:"),
        ("tables: 6", 'tables: "6"'),
        ("own-box", "Own box"),
        ("stockOnly: true", "stock_only: Yes"),
        ("width: 72", "width: 6 ft"),
        ("width: 72", 'width: 72"'),
        ("44.5", "44,5"),
        ("44.5", "113.03 cm"),
        ('"9.30"', "9.30"),
        ("shortEdges", "short edges"),
        ("- {}", "-"),
        ("rounds:", "beacon:\nrounds:"),
    ],
)
def test_an_event_as_people_type_it(tmp_path, clean, typed):
    assert read(tmp_path, CLEAN.replace(clean, typed)).model_dump() == read(tmp_path, CLEAN).model_dump()


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ("tables: 6", "Tables: six", r"event.yaml:2: tables"),
        ("width: 72", "width: 72\nWidth: 60", r'event.yaml:6: "width" is given twice'),
        ("width: 72", "width: 2 yards", r"event.yaml:5: width"),
        ("width: 72", "stock: our-terrain", r"event.yaml:5: stock"),
    ],
)
def test_a_fault_in_an_event_has_its_line(tmp_path, clean, typed, message):
    with pytest.raises(Refusal, match=message):
        read(tmp_path, CLEAN.replace(clean, typed))
