"""Clients that carry on through faults, as the manual tells real ones to."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import httpx

from tests.clients import Refused, Rest
from tests.servers import PLAIN


@contextmanager
def patient(*servers):
    """Calls an operation on each server in turn, until one answers."""
    with httpx.Client(timeout=20, **PLAIN) as http:

        def call(*arguments, **fields):
            for attempt in range(300):
                http.base_url = servers[attempt % len(servers)].url
                try:
                    return Rest(http)(*arguments, **fields)
                except httpx.TransportError:
                    pass
                except Refused as refused:
                    if refused.status != 503:
                        raise
                time.sleep(0.1)
            raise AssertionError("No server answered.")

        yield call


@contextmanager
def watcher(session, *servers):
    """The versions that an event stream has given, resumed by Last-Event-ID. It ends with the session."""
    versions = []

    def watch():
        deadline = time.monotonic() + 90
        while time.monotonic() < deadline:
            for server in servers:
                headers = {"Accept": "text/event-stream", "Last-Event-ID": str(versions[-1] if versions else 0)}
                url = f"{server.url}/v1/sessions/{session}/events"
                with (
                    suppress(httpx.TransportError),
                    httpx.stream("GET", url, headers=headers, timeout=20, **PLAIN) as stream,
                ):
                    if stream.status_code == 204:
                        return
                    for line in stream.iter_lines():
                        versions.extend([json.loads(line[6:])["version"]] if line.startswith("data: ") else [])
            time.sleep(0.1)

    with ThreadPoolExecutor(1) as thread:
        watching = thread.submit(watch)
        yield versions
        watching.result()
