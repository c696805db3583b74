"""Logs and metrics. Neither holds a URL, a query, a body or a message, since any of those can hold a secret."""

import asyncio
import os
import sys
import time
import traceback
from contextlib import suppress
from functools import cache
from typing import Any

import structlog
from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest, multiprocess
from pydantic_core import to_json

SHARED_METRICS = "PROMETHEUS_MULTIPROC_DIR"
"""Names the folder through which several workers pool their metrics."""
WHOLE_WRITE = 4096
"""A pipe takes this many bytes at once, so that the lines of two workers never mix."""
BUCKETS = (0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 35)


def _line(_: object, level: str, fields: Any) -> bytes:
    fields["level"] = level
    return to_json(fields)


class _Lines:
    """Standard output, written several whole lines at a time."""

    def __init__(self) -> None:
        self._waiting = bytearray()

    def info(self, line: bytes) -> None:
        if len(self._waiting) + len(line) >= WHOLE_WRITE:
            self.flush()
        self._waiting += line + b"\n"

    error = info

    def flush(self) -> None:
        lines, self._waiting = self._waiting, bytearray()
        with suppress(OSError):
            sys.stdout.buffer.write(lines)
            sys.stdout.flush()


class Telemetry:
    """Requests are logged and counted in batches, a twentieth of a second late, which halves the cost of it."""

    def __init__(self, level: str) -> None:
        self._lines = _Lines()
        self._log = structlog.wrap_logger(self._lines, [_line], structlog.make_filtering_bound_logger(level)).bind()
        self._registry = registry = CollectorRegistry()
        labels = ("method", "route", "status")
        self._seconds = Histogram(
            "tabletopo_request_seconds", "Time to answer.", labels, buckets=BUCKETS, registry=registry
        )
        self._refusals = Counter("tabletopo_refusals", "Refusals by code.", ("code",), registry=registry)
        self._series = cache(self._seconds.labels)
        self._answers: list[tuple[float, str, str, str, int, str | None, float]] = []

    def started(self, store: str) -> None:
        self._log.info("started", time=time.time(), store=store)
        self.flush()

    def answered(self, request_id: str, method: str, route: str, status: int, code: str | None, seconds: float) -> None:
        """`method` and `route` must come from our own lists, so that labels stay bounded."""
        if not self._answers:
            asyncio.get_running_loop().call_later(0.05, self.flush)
        self._answers.append((time.time(), request_id, method, route, status, code, seconds))

    def crashed(self, request_id: str, error: BaseException) -> None:
        frames = [f"{each.filename}:{each.lineno} {each.name}" for each in traceback.extract_tb(error.__traceback__)]
        # A work process sends its own frames along as text.
        frames += [
            line.strip() for line in getattr(error.__cause__, "tb", "").split("\n") if line.startswith('  File "')
        ]
        self._log.error("crash", time=time.time(), requestId=request_id, error=type(error).__name__, frames=frames)
        self.flush()

    def flush(self) -> None:
        answers, self._answers = self._answers, []
        for at, name, method, route, status, code, seconds in answers:
            self._series(method, route, status).observe(seconds)
            if code:
                self._refusals.labels(code).inc()
            took = int(100_000 * seconds) / 100
            self._log.info(
                "request", time=at, requestId=name, method=method, route=route, status=status, code=code, ms=took
            )
        self._lines.flush()

    def metrics(self) -> bytes:
        self.flush()
        if SHARED_METRICS not in os.environ:
            return generate_latest(self._registry)
        pooled = CollectorRegistry()
        multiprocess.MultiProcessCollector(pooled)  # type: ignore[no-untyped-call]
        return generate_latest(pooled)
