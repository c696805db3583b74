"""Scenes are compiled as TypeScript against npm's `foundry-vtt-types`."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.servers import program

pytestmark = pytest.mark.interop

PROJECT = Path(__file__).parent / "foundry"
BOARDS = {
    "cavern": {"theme": "underway", "seed": "x1", "generator": 2, "rolls": 12},
    "ruins": {"theme": "ruins", "seed": "a", "scenario": "control-points"},
}
TABLES_OF_CONSTANTS = {
    "move": "WALL_MOVEMENT_TYPES",
    "sight": "WALL_SENSE_TYPES",
    "light": "WALL_SENSE_TYPES",
    "sound": "WALL_SENSE_TYPES",
    "door": "WALL_DOOR_TYPES",
    "ds": "WALL_DOOR_STATES",
    "dir": "WALL_DIRECTIONS",
    "fillType": "DRAWING_FILL_TYPES",
    "type": "GRID_TYPES",
}
MISTAKES = {
    "unknown_field": (13, '"padding"', '"paddling"'),
    "unknown_constant": (13, '"move": 20', '"move": 10'),
    "short_wall": (13, r'"c": \[\d+, ', '"c": ['),
    "unknown_shape": (13, '"polygon"', '"polygram"'),
    "misnamed_points": (13, '"polygon", "points"', '"polygon", "corners"'),
    "unknown_behaviour": (13, '"modifyMovementCost"', '"slowDown"'),
    "unknown_event": (13, '"tokenAnimateIn"', '"tokenArrives"'),
    "misnamed_light": (13, '"globalLight"', '"daylight"'),
    "misnamed_note": (13, '"iconSize"', '"size"'),
    "levels_too_early": (13, '"background"', '"levels": [], "background"'),
    "background_too_late": (14, '"levels"', '"background": {}, "levels"'),
    "misnamed_picture": (14, '"src"', '"url"'),
    "text_for_a_number": (14, '"padding": 0', '"padding": "none"'),
}
"""The version, a pattern in its scene, and what spoils it."""


def as_typescript(scene, version):
    def looked_up(match):
        return f'"{match[1]}": among(CONST.{TABLES_OF_CONSTANTS[match[1]]}, {match[2]})'

    literal = re.sub(rf'"({"|".join(TABLES_OF_CONSTANTS)})": (\d+)', looked_up, scene)
    literal = re.sub(
        r'"visibility": (\d+), "locked"', r'"visibility": among(CONST.REGION_VISIBILITY, \1), "locked"', literal
    )
    return (
        f'import {{ among, type Scene{version} }} from "./shapes";\nexport const scene: Scene{version} = {literal};\n'
    )


def with_one_wall_of_each_sort(scene):
    """TypeScript is slow over hundreds of them."""
    walls = {(wall["move"], wall["sight"], wall["door"]): wall for wall in scene["walls"]}
    return json.dumps(scene | {"walls": list(walls.values())})


@pytest.fixture(scope="module")
def complaints(server, tmp_path_factory):
    """What the compiler says of each file: the true scenes, and a spoilt one for each mistake."""
    install = [program("npm"), "install", "--silent", "--no-package-lock", "--ignore-scripts", "--legacy-peer-deps"]
    subprocess.run(install, cwd=PROJECT, check=True)
    folder = tmp_path_factory.mktemp("foundry")
    shutil.copytree(PROJECT, folder, ignore=shutil.ignore_patterns("node_modules"), dirs_exist_ok=True)
    (folder / "node_modules").symlink_to(PROJECT / "node_modules")

    scenes = {}
    for version in (13, 14):
        for name, parameters in BOARDS.items():
            answer = server.http.get("/v1/layouts/scene.json", params=parameters | {"foundryVersion": version})
            scenes[name, version] = with_one_wall_of_each_sort(answer.raise_for_status().json())
            (folder / f"{name}{version}.ts").write_text(as_typescript(scenes[name, version], version))
    for name, (version, pattern, mistake) in MISTAKES.items():
        spoilt, count = re.subn(pattern, mistake, scenes["cavern", version], count=1)
        assert count == 1, name
        (folder / f"{name}.ts").write_text(as_typescript(spoilt, version))

    printed = subprocess.run(["node_modules/.bin/tsc"], cwd=folder, capture_output=True, text=True).stdout
    found = {}
    for name, complaint in re.findall(r"^(\S+)\.ts\(\d+,\d+\): (.*)", printed, flags=re.MULTILINE):
        found.setdefault(name, []).append(complaint)
    return found


def test_true_scenes_compile_in_both_shapes(complaints):
    assert {name: said for name, said in complaints.items() if name not in MISTAKES} == {}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_spoilt_scene_does_not_compile(complaints, mistake):
    assert mistake in complaints
