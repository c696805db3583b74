"""The bounds that a server keeps with no proxy in front. Those of the proxy are tested in tests/deploy."""

import re
import socket
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from tests.crowd import all_at_once
from tests.servers import Server, eventually

WITH_FILE_LIMITS = """import resource, runpy
resource.setrlimit(resource.RLIMIT_NOFILE, {})
runpy.run_module("tabletopo", run_name="__main__")"""


def with_file_limits(folder, soft, hard):
    return Server(folder, command=[sys.executable, "-c", WITH_FILE_LIMITS.format((soft, hard))])


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=20)


def megabytes(server):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) / 1024


@pytest.mark.parametrize("header", ["X-Large: " + "a" * 30_000_000, "X-Many: a\r\n" * 100_000 + "X-Last: a"], ids=len)
def test_a_huge_head_is_not_served(server, header):
    with connect(server) as line:
        answer = b""
        with suppress(ConnectionError):
            line.sendall(f"GET /healthz HTTP/1.1\r\nHost: x\r\n{header}\r\n\r\n".encode())
            answer = line.recv(12)
    assert answer in (b"HTTP/1.1 400", b"")


@pytest.mark.parametrize(
    "request_head",
    [
        b"GET /healthz HTTP/1.0\r\nConnection: keep-alive\r\n\r\n",
        b"GET http://x/healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n",
    ],
    ids=["HTTP/1.0", "a whole URL"],
)
def test_an_unusual_request_is_answered_and_closed(server, request_head):
    with connect(server) as line, line.makefile("rb") as reply:
        line.sendall(request_head)
        assert reply.read().split()[1] == b"200"


def test_a_url_of_16_kb_is_served(http):
    query = "{ __typename }".ljust(16_000)
    assert http.get("/graphql", params={"query": query}).json() == {"data": {"__typename": "Query"}}


@pytest.mark.parametrize(
    "path", ["/static/vendor/swagger-ui/swagger-ui-bundle.js", "/v1/tables/jungle/rolls?seed=1&count=5000"]
)
def test_clients_that_never_read_hold_little_memory(server, path):
    assert len(server.http.get(path).content) > 1_000_000
    before = megabytes(server)
    with ExitStack() as stack:
        for _ in range(300):
            line = stack.enter_context(socket.socket())
            line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            line.connect(("127.0.0.1", server.port))
            line.sendall(f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
            assert line.recv(12) == b"HTTP/1.1 200"
        assert server.http.get(path).is_success
        assert megabytes(server) - before < 300 * 0.3


def test_a_server_lifts_its_limit_on_open_files(tmp_path):
    with with_file_limits(tmp_path, 256, 4096) as server, ExitStack() as stack:
        for _ in range(600):
            stack.enter_context(connect(server))
        assert {reply.status for reply in all_at_once(server, ["/healthz"] * 10)} == {200}
    assert '"openFiles":4096' in server.log.read_text()


def test_a_server_that_runs_out_of_files_says_so_and_recovers(tmp_path):
    with with_file_limits(tmp_path, 256, 256) as server:
        with ExitStack() as stack:
            for _ in range(300):
                stack.enter_context(connect(server))
            assert eventually(lambda: "short-of-files" in server.log.read_text())
        assert eventually(lambda: all_at_once(server, ["/healthz"])[0].status == 200, ConnectionError, EOFError)
