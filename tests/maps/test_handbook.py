"""The players' pack, read back from its PDF."""

import io
import re
import subprocess

import pytest
import zxingcpp
from PIL import Image
from pypdf import PdfReader

from tests.boards import area, box, position
from tests.servers import program

EVENT = {
    "name": "Winter Open",
    "secret": "one secret of many",
    "tables": 2,
    "mode": "standing",
    "theme": "countryside",
    "width": 60,
    "depth": 44,
    "rounds": [
        {"name": "Opening", "time": "Saturday 9:30", "scenario": "long-edges"},
        {"time": "Saturday 13:00", "scenario": "stepped-long"},
        {"name": "Final", "scenario": "diagonal", "reset": True},
    ],
}
FINGERPRINT = re.compile(r"([0-9a-f]{8} ){7}[0-9a-f]{8}")


def printed(http, event=EVENT, **options):
    answer = http.post("/v1/tournaments/handbook", json=event | options)
    assert answer.headers["content-type"] == "application/pdf", answer.text
    return answer.content


def pages_of(content):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(content)).pages]


def pictures_of(content, folder, resolution=40):
    folder.mkdir()
    subprocess.run([program("pdftoppm"), "-r", str(resolution), "-", folder / "page"], input=content, check=True)
    pictures = []
    for file in sorted(folder.iterdir()):
        with Image.open(file) as picture:
            pictures.append(picture.copy())
    return pictures


def test_it_has_the_schedule_each_scenario_the_terrain_and_the_proof(http, rest):
    cover, *others = pages_of(printed(http))
    assert "Winter Open 3 rounds on 2 tables" in cover
    assert re.search("1 Opening Saturday 9:30 .*Long edges Countryside To come", cover)
    assert re.search("2 Saturday 13:00 .*Stepped long edges As in round 1 To come", cover)
    words = " ".join(others)
    # The scenario is drawn on 60 x 44 in, so its own figures stand.
    assert "North zone 12 in deep" in words
    assert "North zone Its line runs through (60, 14) (30, 14) (30, 8) (0, 8)" in words
    assert re.search(r"West zone Its line runs through (\(0, 0\) \(30, 44\)|\(30, 44\) \(0, 0\)),", words)
    assert "o2 18 in from the east, 6 in from the north" in words
    assert "Wood Difficult ground" in words
    announcement = rest("plan", **EVENT)["announcement"]
    assert [found[0].replace(" ", "") for found in FINGERPRINT.finditer(words)] == announcement["commitments"]
    assert announcement["disclosure"] in words


def test_a_revealed_round_has_each_tables_own_pieces(http, rest):
    words = " ".join(pages_of(printed(http, revealed=2)))
    assert re.findall(r"Table \d Rounds? \d(?: and \d)?", words) == ["Table 1 Rounds 1 and 2", "Table 2 Rounds 1 and 2"]
    labels = words.split("Table 2 Rounds 1 and 2")[1].split("What the terrain does")[0]
    link = rest("plan", **EVENT)["rounds"][0]["tables"][1]["link"]
    pieces = http.get(link).json()["pieces"]
    assert len(re.findall(r"p\d+ ", labels)) == len(pieces)
    assert all(f"{piece['id']} {piece['name']}" in labels for piece in pieces)
    assert words.count("The map is not in this pack") == 1
    assert "not in this pack" not in " ".join(pages_of(printed(http, publishAll=True)))


def hand_made(*corners):
    return {"layout": position("countryside", area("wood", box(*corners))) | {"packVersion": 2}}


def test_nothing_in_it_depends_on_a_round_that_is_not_revealed(http, tmp_path):
    rounds = [{"theme": "deathburgh", "scenario": "control-points"}, {"theme": "warlord-terrain"}, {"theme": "jungle"}]
    event = {"name": "Open", "tables": 2, "mode": "all-different", "generator": 2}
    one = printed(http, event, secret="the first secret", rounds=[*rounds, hand_made(30, 18, 38, 24)])
    other = printed(http, event, secret="the second secret", rounds=[*rounds, hand_made(10, 20, 17, 27)])
    words = [[FINGERPRINT.sub("", page) for page in pages_of(content)] for content in (one, other)]
    assert words[0] == words[1]
    # Only the last page has the fingerprints.
    assert pictures_of(one, tmp_path / "one")[:-1] == pictures_of(other, tmp_path / "other")[:-1]


def test_a_later_hand_made_board_leaves_no_trace_beside_a_revealed_round(http, tmp_path):
    one = printed(http, rounds=[{}, hand_made(30, 18, 38, 24)], revealed=1)
    other = printed(http, rounds=[{}, hand_made(10, 20, 17, 27)], revealed=1)
    assert pictures_of(one, tmp_path / "one")[:-1] == pictures_of(other, tmp_path / "other")[:-1]


def test_a_released_event_has_a_pack_with_its_map_and_its_roll(http, rest):
    event = {
        "name": "Open",
        "secret": "old",
        "tables": 3,
        "rounds": [{"theme": "jungle"}, {"theme": "warlord-terrain"}],
    }
    words = " ".join(pages_of(printed(http, event, publishAll=True, units="cm")))
    assert "Table 183 × 122 cm" in words
    assert "Every table has this map" in words
    assert f"Every table {rest('plan', **event)['rounds'][1]['tables'][0]['terrain']}:" in words


def test_the_terrain_is_only_what_the_club_owns(http):
    words = " ".join(
        pages_of(printed(http, stock="Hills: 8, woods: 8, Old mill 5x4 as ruin: 2, wall 6x1: 2", stockOnly=True))
    )
    guide = words.split("What the terrain does")[1].split("Check the draw")[0]
    assert ("Hill " in guide, "Wood " in guide, "Farmhouse " in guide) == (True, True, False)
    assert "Ruin (Old mill) Difficult ground" in guide
    assert "Stone wall An obstacle" in guide


@pytest.mark.parametrize("name", ['#panic("x") *b* $x$ <l> @r ]', "Зимний кубок", "W" * 120])
def test_a_name_is_printed_as_typed_and_stays_on_the_page(http, tmp_path, name):
    content = printed(http, name=name, rounds=[{"name": name, "time": name}], paper="letter")
    cover, first_round, *_ = (re.sub("[ \u200b]", "", page) for page in pages_of(content))
    assert cover.count(name.replace(" ", "")) >= 3
    assert first_round.count(name.replace(" ", "")) >= 2
    page = pictures_of(content, tmp_path / "pages")[1]
    right_margin = page.crop((page.width * 0.95, 0, page.width, page.height))
    assert right_margin.convert("L").getextrema() == (255, 255)


def test_its_qr_code_opens_the_verify_page(http, tmp_path):
    content = printed(http, baseUrl="https://terrain.example.org", rounds=1)
    last_page = pictures_of(content, tmp_path / "pages", resolution=100)[-1]
    assert [code.text for code in zxingcpp.read_barcodes(last_page)] == ["https://terrain.example.org/?view=verify"]
