"""schemathesis, with all its checks."""

import re
import subprocess
import sys
from pathlib import Path

from tests.servers import ROOT, environment

EXAMPLES = 6


def fuzz(folder, *arguments, checks="all"):
    program, config = Path(sys.executable).with_name("schemathesis"), ROOT / "docs/examples/schemathesis.toml"
    command = [program, "--no-color", "--config-file", config, "run", *arguments, "--checks", checks, "--seed", "1"]
    command += ["--max-examples", str(EXAMPLES), "--generation-database", "none", "--suppress-health-check", "all"]
    hooks = {"SCHEMATHESIS_HOOKS": str(Path(__file__).with_name("hooks.py"))}
    run = subprocess.run(command, cwd=folder, env=environment() | hooks, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-9000:] + run.stderr[-2000:]
    return run.stdout


def test_rest(server, tmp_path):
    assert re.search(r"Tested: 31\b", fuzz(tmp_path, f"{server.url}/openapi.json", "--phases", "examples,fuzzing"))


def test_the_links_through_a_session(server, tmp_path):
    fuzz(tmp_path, f"{server.url}/openapi.json", "--phases", "stateful", "--include-tag", "Sessions")
    assert 'route="/v1/sessions/{id}/actions",status="200"' in server.http.get("/metrics").text


def test_graphql(server, tmp_path):
    assert re.search(r"Tested: 23\b", fuzz(tmp_path, f"{server.url}/graphql", checks="refused_and_not_crashed"))
