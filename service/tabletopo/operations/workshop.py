"""Where slow work runs, so that the event loop stays free. Its queue is bounded."""

import asyncio
import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from tabletopo.faults import refusal

T = TypeVar("T")

GRACE = 25
"""Seconds that open requests get to finish after SIGTERM."""


def collect_seldom() -> None:
    """Rolls and geometry make many small objects and few cycles, and what is loaded by now lives for good."""
    gc.freeze()
    gc.set_threshold(100_000)


def _exit_in(seconds: float) -> None:
    timer = threading.Timer(seconds, os._exit, [1])
    timer.daemon = True
    timer.start()


def _serve_parent() -> None:
    """Give way to the web workers, leave Ctrl-C to them, and never outlive them."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A service manager may signal the whole tree, while the server still has requests to finish.
    signal.signal(signal.SIGTERM, lambda *_: _exit_in(GRACE))
    if hasattr(os, "nice"):
        os.nice(5)

    collect_seldom()

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def process_pool(processes: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _serve_parent)


class Workshop:
    def __init__(self, processes: int, queue: int) -> None:
        self._processes, self._queue = processes, queue
        self._pool: ProcessPoolExecutor | None = None
        self._threads = ThreadPoolExecutor(2, "work")
        # Cached GEOS geometries are not safe to share between threads, so sessions have just one.
        self._table = ThreadPoolExecutor(1, "session")
        self._waiting: dict[Executor, int] = {}

    async def in_thread(self, work: Callable[[], T]) -> T:
        """For work that uses no geometry."""
        return await self._run(self._threads, work)

    async def at_table(self, work: Callable[[], T]) -> T:
        """For one step of a session."""
        return await self._run(self._table, work)

    async def in_process(self, work: Callable[[], T]) -> T:
        """For long work. It and its result are pickled."""
        pool = self._pool = self._pool or process_pool(self._processes)
        try:
            return await self._run(pool, work)
        except BrokenProcessPool:
            self._pool = None if self._pool is pool else self._pool
            raise refusal("overloaded", "A work process ended before it was done. Try again.") from None

    async def _run(self, executor: Executor, work: Callable[[], T]) -> T:
        if self._waiting.get(executor, 0) >= self._queue:
            raise refusal("overloaded", "The service has too much work in hand. Try again shortly.", limit=self._queue)
        self._waiting[executor] = self._waiting.get(executor, 0) + 1
        try:
            return await asyncio.get_running_loop().run_in_executor(executor, work)
        finally:
            self._waiting[executor] -= 1

    def close(self) -> None:
        for executor in (self._threads, self._table, self._pool):
            if executor:
                executor.shutdown(cancel_futures=True)
