"""Installed elsewhere, by each route that the manual gives, it serves the same tables."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.servers import ROOT, Server, environment, program

PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])


def shell(command, folder, **variables):
    clean = {name: value for name, value in environment().items() if name != "VIRTUAL_ENV"}
    run = subprocess.run(command, shell=True, cwd=folder, env=clean | variables, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr


def copy(source, target):
    if source.is_dir():
        shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
    else:
        shutil.copy(source, target)


def serves_the_same(server, http):
    for path in ("/v1/tables", "/v1/layouts?theme=jungle&seed=1", "/", "/docs"):
        assert server.http.get(path).raise_for_status().content == http.get(path).content
    assert server.http.get("/v1/layouts?theme=deathburgh&format=pdf").content.startswith(b"%PDF")


def test_the_dockerfiles_own_commands(tmp_path, http):
    """CI has no Docker engine, so the image's folders are played by some under a scratch one."""
    text = re.sub(
        r"(?<=[ =])/(app|build|data)\b", rf"{tmp_path}/\1", (ROOT / "Dockerfile").read_text().replace("\\\n", "")
    )
    _, building, running = (
        [line.split(maxsplit=1) for line in stage.splitlines()[1:] if line] for stage in text.split("FROM ")
    )
    variables, folder = {"PATH": PATH, "UV_PYTHON": sys.executable}, tmp_path / "build"
    folder.mkdir()
    for instruction, rest in building:
        if instruction == "ENV":
            variables |= dict(pair.split("=") for pair in rest.split())
        elif instruction == "COPY":
            *sources, target = rest.split()
            for source in sources:
                copy(ROOT / source, folder / target)
        elif instruction == "RUN":
            shell(rest, folder, **variables)
    shutil.rmtree(folder)
    final = dict(running)
    start, check = json.loads(final["CMD"]), json.loads(final["HEALTHCHECK"].split("CMD")[1])
    assert (start[1:], final["USER"]) == (["serve", "--host", "0.0.0.0", "--port", "8000"], "10001")
    with Server(tmp_path, command=[tmp_path / "app/bin" / start[0]]) as server:
        serves_the_same(server, http)
        subprocess.run(
            [tmp_path / "app/bin" / check[0], check[1], check[2].replace("8000", str(server.port))], check=True
        )


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_from_a_wheel_or_a_git_url(tmp_path, http, source):
    uv, checkout = Path(os.environ.get("UV") or program("uv")).resolve(), tmp_path / "checkout"
    checkout.mkdir()
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE.md", ".gitignore", "service", "tables"):
        copy(ROOT / name, checkout / name)
    if source == "wheel":
        shell(f"{uv} build --quiet --out-dir ../dist", checkout)
    else:
        shell("git init -q && git add . && git -c user.name=test -c user.email=test commit -qm test", checkout)
    package = "dist/*.whl" if source == "wheel" else f"git+{checkout.as_uri()}"
    shell(
        f"{uv} venv --quiet --python {sys.executable} env && {uv} pip install --quiet --python env {package}", tmp_path
    )
    shutil.rmtree(checkout)
    with Server(tmp_path, command=[tmp_path / "env/bin/tabletopo"]) as server:
        serves_the_same(server, http)
