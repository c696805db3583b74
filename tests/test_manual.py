"""The manual's examples are run, and what it lists is held against the product."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tabletopo.games.registry import KNOWN_EFFECTS
from tabletopo.settings import Settings
from tabletopo.tournaments import derivation
from tabletopo.tournaments.documents import Announcement
from tests.boards import LIBRARY
from tests.servers import ROOT, environment, free_port, program

PAGES = [ROOT / "README.md", ROOT / "NOTICE.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "docs/examples/README.md"]
EXAMPLES = ROOT / "docs/examples"
BLOCKS = re.compile(r"```bash\n(.*?)```\n(?:\n```text\n(.*?)```)?", re.DOTALL)


@pytest.fixture
def shell(server, tmp_path):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    variables = environment(url=server.url) | {
        "PATH": path,
        "PORT": str(free_port()),
        "LC_ALL": "C.UTF-8",
        "no_proxy": "127.0.0.1",
    }

    def run(script, folder=tmp_path):
        for name in ("curl", "jq"):
            program(name)
        done = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", script], cwd=folder, env=variables, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
        return done.stdout

    return run


@pytest.mark.parametrize("page", [page for page in PAGES if "```bash" in page.read_text()], ids=lambda page: page.name)
def test_each_example_prints_what_the_page_says(shell, server, page):
    for script, expected in BLOCKS.findall(page.read_text()):
        script = (
            script.replace("http://127.0.0.1:8000", server.url)
            .replace("uv run ", "")
            .replace("docs/examples", str(EXAMPLES))
        )
        assert shell(script).strip() == expected.strip()


def test_the_curl_walkthrough(shell, tmp_path):
    printed = shell(f"{EXAMPLES}/walkthrough.sh").splitlines()
    assert ("[2,2] Stream" in printed, printed[-2], printed[-1].split(":")[0]) == (True, "[2]", "finished")
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")


def test_the_python_client(shell, http):
    *steps, last = shell(f"python {EXAMPLES}/client.py").splitlines()
    assert last.startswith(f"Done at version {len(steps) + 1}: ")
    assert http.get(last.split()[-1]).text.startswith("<svg")


def test_a_roll_can_be_checked_in_javascript(shell):
    program("node")
    for vector in json.loads((ROOT / "tests/dice/vectors.json").read_text())["rolls"]:
        printed = shell(
            f"node {EXAMPLES}/check-roll.mjs '{vector['seed']}' {vector['index']} {' '.join(map(str, vector['sides']))}"
        )
        assert list(map(int, printed.split())) == vector["faces"]


def test_the_typescript_clients(shell, rest, tmp_path):
    program("npm")
    folder = shutil.copytree(
        EXAMPLES / "typescript",
        tmp_path / "docs/examples/typescript",
        ignore=shutil.ignore_patterns("node_modules", "generated", "dist"),
    )
    shutil.copytree(ROOT / "schema", tmp_path / "schema")
    printed = shell("npm install --no-audit --no-fund --prefer-offline && npm run build && npm start", folder)
    assert printed.count("\nrolled ") == 6 and "\nJungle cover: " in printed and "\nTerrain: " in printed
    check_the_editor_example(rest, printed, folder)
    names = [piece["name"] for piece in rest("layout", theme="underway", seed="x1")["pieces"]]
    assert f"\nPieces: {', '.join(names)}\n" in printed
    assert (folder / "map.svg").read_text().startswith("<svg")
    assert (folder / "sheet.pdf").read_bytes().startswith(b"%PDF")
    code = "".join(file.read_text() for file in [*folder.glob("*.ts"), *folder.glob("generated/*.ts")])
    assert not re.search(r"\bany\b", re.sub(r"/\*.*?\*/|//[^\n]*", "", code, flags=re.DOTALL))


def check_the_editor_example(rest, printed, folder):
    boards = [rest("board", id=board_id) for board_id in re.findall(r"/\?board=(\w+)", printed)]
    before, after = ({piece["id"]: piece["outline"] for piece in board["pieces"]} for board in boards)
    assert " It snaps to a move of " in printed
    assert before["p3"] != after["p3"] and rest("checkLayout", layout=boards[1])["legal"]
    for file, outlines in (("before.svg", before), ("board.svg", after)):
        picture = (folder / file).read_text()
        assert 'd="M{:g},{:g} '.format(*outlines["p3"][0]) in picture
        assert 'id="reach" d="M' in picture and "undefined" not in picture


def test_the_recipe_for_a_clients_ci(shell):
    paths = json.loads((ROOT / "schema/openapi.json").read_text())["paths"]
    called = [each for path in paths.values() for each in path.values() if {"Tables", "Dice"} & set(each["tags"])]
    assert re.search(rf"Tested: {len(called)}\b", shell(f"{EXAMPLES}/client-ci.sh"))


def test_every_link_leads_somewhere():
    for page in PAGES:
        for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\(([^)]+)\)", page.read_text())):
            file = page.parent / (target or page.name)
            assert file.exists(), (page.name, target)
            headings = re.findall(r"^#+ (.*)", file.read_text(), re.MULTILINE) if anchor else []
            assert not anchor or anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def text_of(name):
    return " ".join((ROOT / "docs" / name).read_text().split())


def test_every_setting_is_listed_with_its_default():
    listed = dict(re.findall(r"\| `([A-Z_]+)` \| ([^|]*)\|", text_of("operating.md")))
    assert set(listed) == {name.upper() for name in Settings.model_fields}
    for name, field in Settings.model_fields.items():
        assert not isinstance(field.default, int) or listed[name.upper()].strip() == str(field.default).lower()


@pytest.mark.parametrize("version", [1, 2])
def test_every_ruling_and_effect_is_listed(version):
    catalogue = LIBRARY.catalogue(version)
    book = catalogue.book
    things = [*book.features.values(), *book.themes.values(), *book.tables.values(), *catalogue.scenarios.values()]
    things += [entry for table in book.tables.values() for entry in table.entries]
    assert [ruling for thing in things for ruling in thing.rulings if ruling not in text_of("our-rulings.md")] == []
    assert [effect for effect in KNOWN_EFFECTS.names if f"`{effect}`" not in text_of("packs.md")] == []


def test_every_promise_names_a_test_that_exists():
    named = re.findall(r"`(test_\w+\.py)::(\w+)`", text_of("promises.md"))
    assert named and all(f"def {test}(" in (ROOT / "tests/promises" / file).read_text() for file, test in named)


def test_the_tournament_vectors(rest):
    plan = rest("plan", name="Open", secret="example", tables=2, rounds=[{"theme": "jungle"}])
    keys = derivation.reveal_of("example", 1, "own-box", None)
    values = [keys.key, keys.box_key, plan["rounds"][0]["tables"][0]["seed"], *plan["announcement"]["commitments"]]
    values += [derivation.seed_of(key, 3, "7,19,42") for key in (keys.key, keys.box_key)]
    values.append(derivation.canonical(Announcement.model_validate(plan["announcement"])).decode())
    assert [value for value in values if value not in text_of("tournament-proof.md")] == []
