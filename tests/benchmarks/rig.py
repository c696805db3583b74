"""Servers on the first core, load on the second."""

import os
import re
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.servers import PLAIN, TABLETOPO, Server, eventually, free_port, program

SERVER_CORE, LOAD_CORE = sorted(os.sched_getaffinity(0))[:2]
ON_SERVER_CORE = ["taskset", "-c", str(SERVER_CORE)]


def tabletopo(folder, **settings):
    """With the default settings, but for the rate limit, which no roll touches."""
    return Server(folder, command=[*ON_SERVER_CORE, *TABLETOPO], **settings)


@contextmanager
def rival(*command, data):
    port = free_port()
    with subprocess.Popen(
        [*ON_SERVER_CORE, *command, str(port), data], env=os.environ | {"NODE_ENV": "production"}
    ) as run:
        try:
            eventually(lambda: httpx.get(f"http://127.0.0.1:{port}/", **PLAIN), httpx.TransportError)
            yield f"http://127.0.0.1:{port}"
        finally:
            run.terminate()


def wrk(url, script, seconds=3, connections=32):
    """Requests a second, and the 99th percentile in milliseconds."""
    command = [program("wrk"), "-t1", f"-c{connections}", f"-d{seconds}s", "--latency", "--timeout", "10s"]
    command += ["-s", script, url]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "Non-2xx" not in report and "Socket errors" not in report, report
    value, unit = re.search(r"99%\s+([\d.]+)(\w+)", report).groups()
    return float(re.search(r"Requests/sec:\s+([\d.]+)", report)[1]), float(value) * {"us": 0.001, "ms": 1, "s": 1000}[
        unit
    ]


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def megabytes(pid, measure="VmHWM"):
    return int(re.search(rf"{measure}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def processor_time(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def report(what, value, target, *, at_least=False, note=""):
    met = value >= target if at_least else value <= target
    print(
        f"{what:58} {value:8.2f}  {'>=' if at_least else '<='} {target:<5g} {'met' if met else 'MISSED':7}{note}",
        flush=True,
    )
