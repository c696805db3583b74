"""Real servers on loopback, each started and stopped by the test that needs it."""

import atexit
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from itertools import cycle, islice
from pathlib import Path

import httpx
import pytest
import redis

ROOT = Path(__file__).parent.parent
TABLETOPO = [sys.executable, "-m", "tabletopo"]
PLAIN = {"trust_env": False, "verify": False}
"""For httpx on loopback: no proxy, and no slow loading of certificates."""


def program(*names):
    """The path of a program. Without it a test skips, but under CI=true it fails."""
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    reason = f"{names[0]} is not installed"
    return pytest.fail(reason) if os.environ.get("CI") == "true" else pytest.skip(reason)


ALL_PORTS = range(21_000, 32_000)
"""Below the system's own range, from which a connection could take a port before its server has started."""
PORTS_PER_PROCESS = 200


@cache
def ports_of_this_process():
    """A block of ports. Holding the first keeps other workers, and other runs of the tests, out of the rest."""
    for first in ALL_PORTS[::PORTS_PER_PROCESS]:
        with suppress(OSError):
            claim = socket.create_server(("127.0.0.1", first))
            atexit.register(claim.close)
            return cycle(range(first + 1, first + PORTS_PER_PROCESS))
    raise AssertionError("No block of ports is free")


def free_port():
    for port in islice(ports_of_this_process(), PORTS_PER_PROCESS):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("No port is free")


def eventually(condition, *ignored, seconds=30):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(*ignored):
            if result := condition():
                return result
        time.sleep(0.05)
    raise AssertionError(f"{condition} did not come true")


def environment(**settings):
    # Without cached bytecode, each of the many servers would take three times as long to start.
    unwanted = ("TABLETOPO_", "PYTHONDONTWRITEBYTECODE")
    clean = {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}
    return clean | {f"TABLETOPO_{name.upper()}": str(value) for name, value in settings.items()}


def children_of(pid):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return [int(child) for task in tasks for child in (task / "children").read_text().split()]


def is_gone(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return "zombie" in Path(f"/proc/{pid}/status").read_text()
    return True


class Process:
    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        except subprocess.TimeoutExpired:
            self.kill()


class Redis(Process):
    def __init__(self, folder, *options):
        self.folder, self.options, self.port = folder, options, free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self):
        self.folder.mkdir(exist_ok=True)
        command = [
            program("redis-server"),
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--save",
            "",
            *self.options,
        ]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        eventually(lambda: self.command("PING"), redis.RedisError)
        return self

    def command(self, *words):
        with redis.Redis.from_url(self.url) as client:
            return client.execute_command(*words)


class Server(Process):
    def __init__(self, folder, *arguments, command=TABLETOPO, **settings):
        self.port = free_port()
        self.url, self.log, self.folder = f"http://127.0.0.1:{self.port}", folder / f"server-{self.port}.log", folder
        self.command = [*command, "serve", "--port", str(self.port), *map(str, arguments)]
        self.environment = environment(**{"data_dir": folder, "rate_limit": 0, "processes": 1} | settings)

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(self.command, env=self.environment, cwd=self.folder, stdout=log, stderr=log)
        self.http = httpx.Client(base_url=self.url, timeout=60, **PLAIN)
        eventually(self._is_up, httpx.TransportError, seconds=60)
        return self

    def _is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        return self.http.get("/healthz").is_success

    def kill(self):
        super().kill()
        self.http.close()

    def stop(self):
        self.http.close()
        super().stop()

    def children(self):
        """The ids of its work processes, which are children of its fork server."""
        return [pid for child in children_of(self.process.pid) for pid in children_of(child)]

    def crashes(self):
        return [line for line in self.log.read_text().splitlines() if '"crash"' in line or "Traceback" in line]
