"""Logs and metrics. Neither holds a URL, a query, a body or a message, since any of those can hold a secret."""

import asyncio
import os
import sys
import time
import traceback
from contextlib import suppress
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
    return to_json({"time": time.time_ns() // 1_000_000 / 1000, "level": level, **fields})


class _Lines:
    """Standard output, written a few lines at a time, since a write takes a tenth as long as a whole roll."""

    def __init__(self) -> None:
        self._waiting = bytearray()

    def info(self, line: bytes) -> None:
        if len(self._waiting) + len(line) >= WHOLE_WRITE:
            self.flush()
        if not self._waiting:
            asyncio.get_running_loop().call_later(0.1, self.flush)
        self._waiting += line + b"\n"

    def error(self, line: bytes) -> None:
        self._waiting += line + b"\n"
        self.flush()

    def flush(self) -> None:
        lines, self._waiting = self._waiting, bytearray()
        with suppress(OSError):
            sys.stdout.buffer.write(lines)
            sys.stdout.flush()


class Telemetry:
    def __init__(self, level: str) -> None:
        wrapper = structlog.make_filtering_bound_logger(level)
        self.lines = _Lines()
        self.log = structlog.wrap_logger(self.lines, [_line], wrapper).bind()
        self._registry = registry = CollectorRegistry()
        labels = ("method", "route", "status")
        self._seconds = Histogram(
            "tabletopo_request_seconds", "Time to answer.", labels, buckets=BUCKETS, registry=registry
        )
        self._refusals = Counter("tabletopo_refusals", "Refusals by code.", ("code",), registry=registry)
        self._series: dict[tuple[str, str, int], Histogram] = {}

    def answered(self, request_id: str, method: str, route: str, status: int, code: str | None, seconds: float) -> None:
        """`method` and `route` must come from our own lists, so that labels stay bounded."""
        if (series := self._series.get(key := (method, route, status))) is None:
            series = self._series[key] = self._seconds.labels(*key)
        series.observe(seconds)
        if code:
            self._refusals.labels(code).inc()
        milliseconds = int(100_000 * seconds) / 100
        self.log.info(
            "request", requestId=request_id, method=method, route=route, status=status, code=code, ms=milliseconds
        )

    def crashed(self, request_id: str, error: BaseException) -> None:
        frames = [f"{each.filename}:{each.lineno} {each.name}" for each in traceback.extract_tb(error.__traceback__)]
        # A work process sends its own frames along as text.
        frames += [
            line.strip() for line in getattr(error.__cause__, "tb", "").split("\n") if line.startswith('  File "')
        ]
        self.log.error("crash", requestId=request_id, error=type(error).__name__, frames=frames)

    def metrics(self) -> bytes:
        if SHARED_METRICS not in os.environ:
            return generate_latest(self._registry)
        pooled = CollectorRegistry()
        multiprocess.MultiProcessCollector(pooled)  # type: ignore[no-untyped-call]
        return generate_latest(pooled)
