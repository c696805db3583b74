"""openapi-python-client generates a client from our schema, and that fetches every file."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.servers import ROOT, environment, program

pytestmark = pytest.mark.interop

GENERATOR = "openapi-python-client==0.29.1"
"""It has an environment of its own, since it would hold back our typer and httpx."""
EXAMPLES = ROOT / "docs/examples"
BOARD = {"theme": "underway", "seed": "x1"}
FROM_EVERY_SOURCE = """
import importlib, os, sys
from tabletopo_client import Client, models

client = Client(os.environ["TABLETOPO_URL"], raise_on_unexpected_status=True)
board, session = sys.argv[1:]

def fetch(name, *arguments, **options):
    answer = importlib.import_module(f"tabletopo_client.api.{name}").sync(*arguments, client=client, **options)
    print(name, type(answer).__name__)

for file in ("map_svg", "map_png", "map_pdf", "map_uvtt", "map_dd_2_vtt", "sheet_pdf", "scene_json"):
    options = {} if file == "sheet_pdf" else {"pixels_per_inch": 8}
    fetch(f"layouts.get_board_{file}", board, **options)
    fetch(f"sessions.get_session_layout_{file}", session, **options)
    request = getattr(models, f"Render{file.title().replace('_', '')}Request")
    fetch(f"layouts.render_{file}", body=request(board=board, **options))
fetch("layouts.get_board_json", board)
fetch("sessions.get_session_layout_json", session)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """It holds the generated client, and an environment to run it in."""
    folder = tmp_path_factory.mktemp("client")
    uv = Path(os.environ.get("UV") or program("uv")).resolve()
    subprocess.run([uv, "venv", "--quiet", "--python", sys.executable, "env"], cwd=folder, check=True)
    subprocess.run([uv, "pip", "install", "--quiet", "--python", "env", GENERATOR], cwd=folder, check=True)
    generate = ["env/bin/openapi-python-client", "generate", "--path", ROOT / "schema/openapi.json", "--meta", "none"]
    generate += ["--output-path", "tabletopo_client", "--config", EXAMPLES / "openapi-python-client.yaml"]
    subprocess.run(generate, cwd=folder, check=True)
    return folder


def run_python(folder, server, *arguments):
    variables = environment(url=server.url) | {"PYTHONPATH": str(folder), "no_proxy": "127.0.0.1"}
    done = subprocess.run(["env/bin/python", *arguments], cwd=folder, env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_example_saves_every_file_whole(folder, server, http):
    def served(name, **options):
        return http.get(f"/v1/layouts/{name}", params=BOARD | options).raise_for_status()

    printed = run_python(folder, server, EXAMPLES / "generated_client.py")
    assert printed.strip() == ", ".join(piece["name"] for piece in served("layout.json").json()["pieces"])
    for name in ("map.svg", "map.png", "map.pdf", "sheet.pdf"):
        assert (folder / name).read_bytes() == served(name).content, name
    options = {"map.uvtt": {"wallImpassable": True}, "map.dd2vtt": {}, "scene.json": {"foundryVersion": 14}}
    for name, chosen in options.items():
        assert json.loads((folder / name).read_text()) == served(name, **chosen).json(), name


def test_saved_boards_sessions_and_posted_boards_too(folder, server, rest):
    board = rest("saveBoard", parameters=BOARD)["id"]
    session = rest("createSession", procedure="terrain-setup", options={"theme": "underway"})["id"]
    printed = run_python(folder, server, "-c", FROM_EVERY_SOURCE, board, session)
    types = dict(line.split() for line in printed.splitlines())
    assert len(types) == 23
    expected = {"svg": "str", "png": "File", "pdf": "File", "vtt": "Response200", "scene_json": "Response200"}
    for name, found in types.items():
        assert found.endswith(next((sort for end, sort in expected.items() if name.endswith(end)), "Layout")), name
