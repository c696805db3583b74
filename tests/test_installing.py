"""Installed elsewhere, by each route that the manual gives, it serves the same tables."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.servers import ROOT, Server, environment, program


def shell(command, folder):
    clean = {name: value for name, value in environment().items() if name != "VIRTUAL_ENV"}
    run = subprocess.run(command, shell=True, cwd=folder, env=clean, capture_output=True, text=True)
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
