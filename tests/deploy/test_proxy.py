"""deploy/nginx.conf on a real nginx, in front of a real Tabletopo."""

import asyncio
import json
import re
import socket
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPResponse
from pathlib import Path

import httpx
import pytest
from websockets.asyncio.client import connect

from tabletopo.api.problems import Problem
from tabletopo.settings import Settings
from tests.clients import Game, Rest
from tests.servers import PLAIN, ROOT, Process, Server, eventually, free_port, program

IMPATIENT = {
    "client_header_timeout 10s": "client_header_timeout 300ms",
    "client_body_timeout 10s": "client_body_timeout 300ms",
    "send_timeout 30s": "send_timeout 300ms",
}


class Nginx(Process):
    """The shipped configuration on loopback. Each change replaces text that must be in it."""

    def __init__(self, upstream_port, changes=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.configuration = (ROOT / "deploy/nginx.conf").read_text()
        addresses = {"listen 8080": f"listen 127.0.0.1:{self.port}", "tabletopo:8000": f"127.0.0.1:{upstream_port}"}
        for old, new in (addresses | {"worker_processes auto": "worker_processes 1"} | (changes or {})).items():
            assert self.configuration.count(old) == 1
            self.configuration = self.configuration.replace(old, new)

    def start(self):
        # Started by root, nginx works as another user, who cannot enter pytest's folders.
        self.scratch = tempfile.TemporaryDirectory()
        folder = Path(self.scratch.name)
        folder.chmod(0o755)
        (folder / "nginx.conf").write_text(self.configuration)
        self.log = folder / "log"
        command = [program("nginx", "/usr/sbin/nginx"), "-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log)
        self.http = httpx.Client(base_url=self.url, timeout=30, **PLAIN)
        eventually(self._is_up, httpx.TransportError)
        return self

    def _is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        return self.http.get("/healthz")

    def stop(self):
        self.http.close()
        super().stop()
        self.scratch.cleanup()

    def connect(self, source="127.0.0.1"):
        return socket.create_connection(("127.0.0.1", self.port), timeout=10, source_address=(source, 0))

    def client_at(self, source):
        return httpx.Client(base_url=self.url, transport=httpx.HTTPTransport(local_address=source, **PLAIN))


@pytest.fixture(scope="module")
def proxy(server):
    with Nginx(server.port) as running:
        yield running


def refusal_of(proxy, request):
    """The status and code with which the proxy answers raw bytes, once its answer has passed as the service's."""
    with proxy.connect() as connection, HTTPResponse(connection) as answer:
        connection.sendall(request)
        answer.begin()
        problem = Problem.model_validate_json(answer.read())
    assert answer.headers["content-type"] == "application/problem+json"
    assert answer.headers["access-control-allow-origin"] == "*"
    assert (problem.status, problem.faults[0].rule) == (answer.status, problem.code)
    return problem.status, problem.code


POST = b"POST /v1/rolls HTTP/1.1\r\nHost: test\r\n"
GET = b"GET /healthz HTTP/1.1\r\nHost: test\r\n"
REFUSALS = {
    "one long header": (GET + b"X-Long: " + b"a" * 70_000 + b"\r\n\r\n", 431, "too-large"),
    "many headers": (GET + (b"X-Long: " + b"a" * 1000 + b"\r\n") * 150 + b"\r\n", 431, "too-large"),
    "a long URL": (b"GET /?" + b"a" * 70_000 + b" HTTP/1.1\r\nHost: test\r\n\r\n", 431, "too-large"),
    "a large body": (POST + b"Content-Length: 2097153\r\n\r\n", 413, "too-large"),
    "a large chunk": (POST + b"Transfer-Encoding: chunked\r\n\r\n200001\r\na", 413, "too-large"),
    "two lengths": (POST + b"Content-Length: 1\r\nContent-Length: 2\r\n\r\n", 400, "unreadable"),
    "no HTTP": (b"hello there\r\n\r\n", 400, "unreadable"),
    "TRACE": (b"TRACE / HTTP/1.1\r\nHost: test\r\n\r\n", 405, "method-not-allowed"),
    "metrics": (b"GET /%6detrics HTTP/1.1\r\nHost: test\r\n\r\n", 404, "not-found"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_its_refusals_are_problems(proxy, case):
    request, status, code = REFUSALS[case]
    assert refusal_of(proxy, request) == (status, code)


def test_a_service_that_is_down_is_a_problem_and_no_url_is_logged():
    with Nginx(free_port()) as proxy:
        assert refusal_of(proxy, b"GET /v1/sessions/hidden HTTP/1.1\r\nHost: test\r\n\r\n") == (503, "overloaded")
        assert proxy.http.get("/").headers["retry-after"] == "1"
        assert '"status":503' in proxy.log.read_text()
        assert "hidden" not in proxy.log.read_text()


def test_what_the_service_takes_passes_and_its_refusals_come_back_whole(proxy, http):
    largest = b'{"table": "jungle", "seed": "1"}'.ljust(Settings().max_body)
    assert proxy.http.post("/v1/rolls", content=largest).is_success
    longest = "{ themes { id } } #".ljust(16_000, "a")
    assert proxy.http.get("/graphql", params={"query": longest}).json()["data"]["themes"]
    assert proxy.http.get("/v1/tables/none").json() == http.get("/v1/tables/none").json()


@pytest.mark.parametrize("sent", [b"", GET, POST + b"Content-Length: 10\r\n\r\n{"], ids=["nothing", "head", "body"])
def test_a_connection_that_falls_silent_is_closed(server, sent):
    with Nginx(server.port, IMPATIENT) as proxy, proxy.connect() as connection:
        connection.sendall(sent)
        try:
            assert connection.recv(100) == b""
        except ConnectionResetError:
            assert sent


def test_a_head_that_trickles_is_closed(server):
    with Nginx(server.port, IMPATIENT) as proxy, proxy.connect() as connection, pytest.raises(ConnectionError):
        connection.sendall(GET)
        for _ in range(100):
            connection.sendall(b"X-More: 1\r\n")
            time.sleep(0.05)


def test_a_client_that_does_not_read_is_cut_off(server):
    request = b"GET /static/vendor/swagger-ui/swagger-ui-bundle.js HTTP/1.1\r\nHost: test\r\n\r\n"
    with Nginx(server.port, IMPATIENT) as proxy, proxy.connect() as connection:
        # More than the kernel's buffers hold.
        connection.sendall(request * 20)
        assert connection.recv(12) == b"HTTP/1.1 200"
        assert eventually(lambda: connection.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR))


def test_an_address_that_holds_too_many_connections_keeps_out_only_itself(server):
    limited = {"limit_conn addresses 5000": "limit_conn addresses 5"}
    with Nginx(server.port, limited) as proxy, proxy.client_at("127.0.0.2") as neighbour:
        with ExitStack() as held:

            def is_refused_beside_one_more():
                """A probe can take the place of a connection that is yet to be read, so five may not be enough."""
                held.enter_context(proxy.connect()).sendall(POST + b"Content-Length: 10\r\n\r\n")
                return proxy.http.get("/healthz").is_error

            eventually(is_refused_beside_one_more)
            assert refusal_of(proxy, GET + b"\r\n") == (429, "rate-limited")
            assert neighbour.get("/healthz").is_success
        assert eventually(lambda: proxy.http.get("/healthz").is_success)


def test_a_client_cannot_choose_its_address(tmp_path):
    def create(client, claimed):
        headers = {"X-Forwarded-For": claimed}
        return client.post("/v1/sessions", json={"procedure": "warlord-terrain"}, headers=headers).status_code

    with (
        Server(tmp_path, trusted_proxies="127.0.0.1", rate_limit=2) as server,
        Nginx(server.port) as proxy,
        proxy.client_at("127.0.0.2") as one,
        proxy.client_at("127.0.0.3") as other,
    ):
        assert 429 in [create(one, f"127.0.1.{number}") for number in range(6)]
        assert create(other, "127.0.0.2") == 201


def test_a_stream_and_a_long_poll_outlast_the_timeouts(server):
    with Nginx(server.port, IMPATIENT) as proxy, ThreadPoolExecutor(1) as thread:
        game = Game(Rest(proxy.http), theme="jungle")
        poll = thread.submit(Rest(proxy.http), "session", id=game.id, after=1, wait=30)
        with proxy.http.stream("GET", f"/v1/sessions/{game.id}/events", headers={"Accept": "text/event-stream"}) as sse:
            versions = (json.loads(line[6:])["version"] for line in sse.iter_lines() if line.startswith("data: "))
            assert next(versions) == 1
            time.sleep(0.7)
            game.take_first()
            assert next(versions) == 2
        assert poll.result()["version"] == 2


def test_a_hall_of_500_on_one_address(proxy):
    """Each player has a stream or a WebSocket open and makes two requests, and then all hear of one move."""
    game = Game(Rest(proxy.http), theme="jungle")
    all_watching = asyncio.Barrier(501)

    async def send(path, headers=""):
        reader, writer = await asyncio.open_connection("127.0.0.1", proxy.port)
        writer.write(f"GET {path} HTTP/1.1\r\nHost: test\r\nConnection: close\r\n{headers}\r\n".encode())
        return reader, writer

    async def fetch(path):
        reader, writer = await send(path)
        answer = await reader.read()
        writer.close()
        assert answer.startswith(b"HTTP/1.1 200")

    async def load_and_wait():
        await asyncio.gather(fetch("/v1/themes"), fetch(f"/v1/sessions/{game.id}"))
        await all_watching.wait()

    async def by_stream():
        reader, writer = await send(f"/v1/sessions/{game.id}/events", "Accept: text/event-stream\r\n")
        await reader.readuntil(b'"version":1')
        await load_and_wait()
        event = await reader.readuntil(b'"version":2')
        writer.close()
        return int(re.findall(rb'"version":(\d+)', event)[-1])

    async def by_websocket():
        url = f"ws://127.0.0.1:{proxy.port}/graphql"
        async with connect(url, subprotocols=["graphql-transport-ws"], proxy=None, open_timeout=60) as websocket:
            await websocket.send(json.dumps({"type": "connection_init"}))
            await websocket.recv()
            query = f'subscription {{ sessionEvents(id: "{game.id}") {{ version }} }}'
            await websocket.send(json.dumps({"type": "subscribe", "id": "1", "payload": {"query": query}}))
            await websocket.recv()
            await load_and_wait()
            return json.loads(await websocket.recv())["payload"]["data"]["sessionEvents"]["version"]

    async def move():
        await all_watching.wait()
        await asyncio.to_thread(game.take_first)

    async def hall():
        async with asyncio.timeout(90):
            _, *heard = await asyncio.gather(move(), *(player() for player in [by_stream, by_websocket] * 250))
        return heard

    assert asyncio.run(hall()) == [2] * 500
