"""Builds the Dockerfile with buildah, and runs the image. `make image` sets BASE_TREE, unless the base is pulled."""

import json
import os
import re
import shutil
import ssl
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.clients import Game, Rest
from tests.servers import ROOT, Server, program

pytestmark = pytest.mark.image

CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"


@dataclass
class Buildah:
    """With a storage of its own, so that a stand-in never takes the base image's name anywhere else."""

    folder: Path

    def command(self, *arguments):
        storage = ["--root", self.folder / "root", "--runroot", self.folder / "run", "--storage-driver", "vfs"]
        return [program("buildah"), *map(str, [*storage, *arguments])]

    def __call__(self, *arguments):
        run = subprocess.run(self.command(*arguments), capture_output=True, text=True)
        assert run.returncode == 0, run.stdout + run.stderr
        return run.stdout.strip()


def add_stand_in_base(buildah, tree):
    """Tags the tree with the base image's name. It installs packages as this machine does."""
    (name,) = set(re.findall(r"^FROM (\S+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE))
    variables = {
        "PATH": "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
        "PIP_CERT": CERTIFICATES,
        "SSL_CERT_FILE": CERTIFICATES,
    }
    machines_python = Path(sys.base_prefix) / "bin/python3"
    configured = subprocess.run([machines_python, "-m", "pip", "config", "list"], capture_output=True, text=True).stdout
    index = re.search(r"\.index-url='(.*)'", configured)
    if index:
        variables["PIP_INDEX_URL"] = index[1]

    container = buildah("from", "scratch")
    buildah("add", container, tree, "/")
    buildah("copy", container, Path(ssl.get_default_verify_paths().cafile or CERTIFICATES).resolve(), CERTIFICATES)
    buildah("config", *(f"--env={key}={value}" for key, value in variables.items()), container)
    buildah("commit", "--rm", container, name)


@pytest.fixture(scope="module")
def buildah(tmp_path_factory):
    folder = tmp_path_factory.mktemp("image")
    buildah = Buildah(folder)
    tree = os.environ.get("BASE_TREE")
    if tree:
        add_stand_in_base(buildah, tree)
    pull = "--pull-never" if tree else "--pull"
    # Only Docker's format keeps the health check.
    buildah("build", "--isolation", "chroot", "--format", "docker", pull, "--tag", "tabletopo", ROOT)
    yield buildah
    buildah("rm", "--all")
    shutil.rmtree(folder)


def test_the_image_plays_a_session_on_redis_as_its_own_user(buildah, tmp_path, redis_server, http):
    config = json.loads(buildah("inspect", "--type", "image", "tabletopo"))["Docker"]["config"]
    container = buildah("from", "--pull-never", "tabletopo")
    run = ["run", "--isolation", "chroot", "--env", f"TABLETOPO_REDIS_URL={redis_server.url}", container, "--"]
    assert buildah(*run, "id", "--user", "--name") == "tabletopo"
    buildah(*run, "sh", "-c", "test -w /data && test ! -w /app")

    # The image shares this machine's network, so its command gets a port on loopback in place of its own.
    executable, *arguments = config["Cmd"]
    assert arguments == ["serve", "--host", "0.0.0.0", "--port", "8000"]
    with Server(tmp_path, command=buildah.command(*run, executable)) as server:
        assert server.http.get("/readyz").json()["status"] == "ok"
        game = Game(Rest(server.http), seed="image", theme="jungle", rolls=4)
        finished = game.play_out()
        assert redis_server.command("LLEN", f"tabletopo:{{{game.id}}}:events") == finished["version"] > 2

        for path in ("/v1/tables", "/v1/layouts?theme=jungle&seed=1", "/", "/docs"):
            assert server.http.get(path).raise_for_status().content == http.get(path).content
        assert server.http.get("/v1/layouts?theme=deathburgh&format=pdf").content.startswith(b"%PDF")

        _, *health_check = config["Healthcheck"]["Test"]
        buildah(*run, *(word.replace("8000", str(server.port)) for word in health_check))
    assert server.crashes() == []
    with pytest.raises(AssertionError, match="refused"):
        buildah(*run, *(word.replace("8000", str(server.port)) for word in health_check))
