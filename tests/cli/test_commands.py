import json

import pytest
from pypdf import PdfReader
from typer.testing import CliRunner

from tabletopo.cli import app
from tests.servers import ROOT, Server

DESERT = ROOT / "docs/examples/desert.yaml"


def run(*words, code=0, **options):
    result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False, **options)
    assert result.exit_code == code, result.output
    return result


def test_roll(rest):
    assert run("roll", "jungle", "--seed", "forêt").stdout == "Seed: forêt\n5 [3, 2] Clearing\n  trails: 3 [3]\n"
    assert run("roll", "2D6 + 1", "--seed", "catachan").stdout == "Seed: catachan\n5 [2, 2]\n"
    assert json.loads(run("roll", "underway", "--seed", 1, "--count", 5, "--json").stdout) == rest(
        "rolls", table="underway", seed=1, count=5
    )


def test_layout(rest, tmp_path):
    made = run("layout", "underway", "--seed", "s", "--long-features", "--stock", "chasm:0").stdout
    assert json.loads(made) == rest("layout", theme="underway", seed="s", longFeatures=True, stock="chasm:0")
    run("layout", "desert", "--tables", DESERT, "-o", tmp_path / "map.PNG")
    assert (tmp_path / "map.PNG").read_bytes().startswith(b"\x89PNG")


def test_layout_with_generator_2(rest):
    asked = {"theme": "underway", "seed": "s", "rolls": 2}
    words = ["layout", "underway", "--seed", "s", "--rolls", 2]
    made = run(*words, "--scenario", "corners,diagonal", "--openness", 0.4, "--passage", 3, "--no-snap").stdout
    assert json.loads(made) == rest("layout", **asked, scenario="corners,diagonal", openness=0.4, passage=3, snap=False)
    for version in ("2", "latest"):
        assert json.loads(run(*words, "--generator", version).stdout) == rest("layout", **asked, generator=2)
    assert "needs generator 2" in run(*words, "--generator", 1, "--snap", code=1).stderr


def test_a_saved_id_is_refused_for_want_of_a_store(tmp_path):
    event = {"name": "Open", "tables": 1, "rounds": [{"theme": "desert"}], "secret": "s", "packId": "a" * 20}
    (tmp_path / "event.json").write_text(json.dumps(event))
    assert "there is no store here. Give `pack`" in run("tournament", tmp_path / "event.json", code=1).stderr


def test_import_check_roll_export_and_serve(tmp_path):
    (tmp_path / "Toxic_Recovery.csv").write_text("1-2;Rash\n3;Fine")
    (packs := tmp_path / "packs").mkdir()
    assert "1d3 was inferred" in run("import", tmp_path / "Toxic_Recovery.csv", "-o", packs / "house.yaml").stderr
    assert "is sound" in run("check", packs, ROOT / "tables").stdout
    assert "| 1-2 | Rash |" in run("export", "toxic-recovery", "--tables", packs).stdout
    with Server(tmp_path, "--tables", packs) as server:
        rolls = server.http.get("/v1/tables/toxic-river/rolls?seed=1&count=20").json()["rolls"]
        assert {each["status"] for roll in rolls for each in roll["followUps"] if each["id"] == "recovery"} == {
            "rolled"
        }


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["roll", "jungel"], "Did you mean jungle"),
        (["roll", "\x1b[2Jx"], 'no table " [2jx"'),
        (["layout", "jungle", "--width", 5], "20 to 240"),
        (["layout", "jungle", "-o", "nowhere/map.svg"], "No such file"),
        (["check", "absent.yaml"], "No such file"),
        (["import", "absent.csv"], "No such file"),
        (["tournament", DESERT], "desert.yaml:2: There is no field"),
    ],
)
def test_a_fault_is_a_plain_line(words, cause):
    assert cause in run(*words, code=1).stderr


def test_a_bad_setting_is_named_without_its_value():
    told = run("roll", "jungle", code=1, env={"TABLETOPO_REDIS_URL": "http://:hunter2@x"}).stderr
    assert "TABLETOPO_REDIS_URL" in told and "hunter2" not in told


def test_an_event_cannot_be_changed_once_its_beacon_is_out(tmp_path):
    text = "name: Open\ntables: 2\nrounds: [{theme: deathburgh}]\nbeaconSource: {source: a, time: b, spelling: hex}"
    (event := tmp_path / "open.yaml").write_text(text)
    run("tournament", event)
    event.write_text(text.replace("2", "3"))
    assert "beacon is already out" in run("tournament", event, "--beacon", "ff", code=1).stderr
    assert "The event has changed" in run("tournament", event).stdout


def test_a_tournament_keeps_its_secret_between_runs_and_verifies(tmp_path):
    (event := tmp_path / "open.yaml").write_text("name: Open\ntables: 2\nrounds: [{theme: deathburgh}]")
    run("tournament", event)
    announced = (tmp_path / "open/announcement.json").read_text()
    run("tournament", event, "--paper", "letter")
    assert (tmp_path / "open/announcement.json").read_text() == announced
    assert len(PdfReader(tmp_path / "open/sheets.pdf").pages) == 3
    files = tmp_path / "open/announcement.json", tmp_path / "open/reveal-1.json"
    assert "Table 2: /v1/layouts?theme=deathburgh" in run("verify", *files).stdout
    files[0].write_text(announced.replace('"tables": 2', '"tables": 3'))
    assert "does not match" in run("verify", *files, code=1).stderr


def test_vtt_files_take_the_options_of_their_routes(http, tmp_path):
    asked = {"theme": "underway", "seed": "x1", "generator": 2, "pixelsPerInch": 4}
    words = ["layout", "underway", "--seed", "x1", "--generator", 2, "--pixels-per-inch", 4]
    run(*words, "--wall-impassable", "--wall-woods", "-o", tmp_path / "cave.dd2vtt")
    served = http.get("/v1/layouts/map.dd2vtt", params=asked | {"wallImpassable": True, "wallWoods": True})
    assert (tmp_path / "cave.dd2vtt").read_bytes() == served.content
    for flags, options in (([], {}), (["--foundry-version", 14], {"foundryVersion": 14})):
        made = run(*words, "--format", "scene.json", *flags)
        assert json.loads(made.stdout) == http.get("/v1/layouts/scene.json", params=asked | options).json()
        assert "-plain.png" in made.stderr
