"""The contract suites, as a consumer runs them. They have a server of their own, whose metrics only they can move."""

import re
import subprocess
import sys

import pytest

from tests.clients import SCHEMA
from tests.contract.test_schemas import OPERATIONS
from tests.servers import ROOT, Server, environment

pytestmark = pytest.mark.contract


def run_suite(name, folder):
    """What schemathesis printed, and the metrics of the server that it tested."""
    with Server(folder) as server:
        command = [sys.executable, ROOT / "schema/contract/run.py", server.url, "--suite", name, "--seed", "1"]
        plain = environment() | {"NO_COLOR": "1"}
        run = subprocess.run(command, cwd=folder, env=plain, capture_output=True, text=True)
        metrics = server.http.get("/metrics").text
    assert run.returncode == 0, run.stdout[-9000:] + run.stderr[-2000:]
    assert server.crashes() == []
    return run.stdout, metrics


def test_rest(tmp_path):
    printed, _ = run_suite("rest", tmp_path)
    assert re.search(rf"Tested: {len(OPERATIONS)}\b", printed)


def test_the_links_lead_from_creating_a_session_to_acting_in_it(tmp_path):
    _, metrics = run_suite("sessions", tmp_path)
    assert 'route="/v1/sessions",status="201"' in metrics
    assert 'route="/v1/sessions/{id}/actions",status="200"' in metrics


def test_graphql(tmp_path):
    printed, _ = run_suite("graphql", tmp_path)
    assert re.search(rf"Tested: {len(SCHEMA.query_type.fields) + len(SCHEMA.mutation_type.fields)}\b", printed)
