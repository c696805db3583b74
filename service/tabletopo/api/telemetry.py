"""Logs and metrics. Neither holds a URL, a query, a body or a message, since any of those can hold a secret."""

import os
import sys
import time
import traceback
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest, multiprocess
from pydantic_core import to_json
from starlette.types import Scope

SHARED_METRICS = "PROMETHEUS_MULTIPROC_DIR"
"""Names the folder through which several workers pool their metrics."""
BUCKET_SECONDS = (0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 35)
LEVELS = ("info", "warning", "error")
COUNTED_METHODS = ("GET", "POST", "DELETE")
REQUEST_ID = "tabletopo.request_id"
REFUSAL = "tabletopo.refusal"
"""These two are keys of a request's scope."""


def note_refusal(scope: Scope, code: str) -> None:
    """Have a request logged and counted under the code of its first refusal."""
    scope.setdefault(REFUSAL, code)


class Telemetry:
    """The log is a line of JSON for each event, on standard output."""

    def __init__(self, level: str) -> None:
        self._logged_levels = LEVELS[LEVELS.index(level) :]
        self._registry = CollectorRegistry()
        seconds = Histogram(
            "tabletopo_request_seconds",
            "Time to answer.",
            ("method", "route", "status"),
            buckets=BUCKET_SECONDS,
            registry=self._registry,
        )
        self._seconds = cache(seconds.labels)
        self._refusals = Counter("tabletopo_refusals", "Refusals by code.", ("code",), registry=self._registry)

    def _log(self, level: str, event: str, **fields: object) -> None:
        if level not in self._logged_levels:
            return
        line = to_json({"time": time.time(), "level": level, "event": event, **fields})
        try:
            sys.stdout.buffer.write(line + b"\n")
            sys.stdout.buffer.flush()
        except OSError:
            # A full disk or a closed pipe must not stop the answers.
            return

    def started(self, store: str, open_files: int | None) -> None:
        self._log("info", "started", store=store, openFiles=open_files)

    def short_of_files(self, open_files: int, most: int) -> None:
        self._log("warning", "short-of-files", openFiles=open_files, limit=most)

    def answered(self, scope: Scope, status: int, seconds: float) -> None:
        """Methods and routes come from our own lists, so that a metric's labels stay few."""
        method = scope["method"] if scope["method"] in COUNTED_METHODS else "other"
        route = scope["route"].path if "route" in scope else "unknown"
        code = scope.get(REFUSAL)
        self._seconds(method, route, status).observe(seconds)
        if code:
            self._refusals.labels(code).inc()
        self._log(
            "info",
            "request",
            requestId=scope[REQUEST_ID],
            method=method,
            route=route,
            status=status,
            code=code,
            ms=round(1000 * seconds, 2),
        )

    def crashed(self, scope: Scope, error: BaseException) -> None:
        frames = [
            f"{frame.filename}:{frame.lineno} {frame.name}" for frame in traceback.extract_tb(error.__traceback__)
        ]
        # A work process sends its own frames along as text.
        remote_lines = str(error.__cause__ or "").splitlines()
        frames += [line.strip() for line in remote_lines if line.startswith('  File "')]
        self._log("error", "crash", requestId=scope[REQUEST_ID], error=type(error).__name__, frames=frames)

    def metrics(self) -> bytes:
        if SHARED_METRICS not in os.environ:
            return generate_latest(self._registry)
        pooled = CollectorRegistry()
        multiprocess.MultiProcessCollector(pooled)  # type: ignore[no-untyped-call]
        return generate_latest(pooled)
