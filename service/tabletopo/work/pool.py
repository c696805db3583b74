"""A pool of processes in which a job can be stopped: by its deadline, by its memory cap, or by being cancelled."""

import asyncio
import os
import signal
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import TypeVar

import pebble

from tabletopo.faults import Fault, Refusal, refusal
from tabletopo.work.processes import (
    COUNTS_PROCESSOR_TIME,
    ProcessSetup,
    was_out_of_processor_time,
    within_processor_time,
)
from tabletopo.work.queue import FairQueue

Result = TypeVar("Result")

LEAST_SECONDS_BY_THE_CLOCK = 10
SLOWEST_MACHINE = 4
"""A job that gets less than one part in this many of a processor for long is given up, as a sign of overload."""

# Work processes ignore SIGTERM, so there is no use in waiting for it before pebble goes on to SIGKILL.
pebble.CONSTS.term_timeout = 0


class Overdue(Refusal):
    """A job was stopped at its deadline."""


class WorkerPool:
    def __init__(self, queue: FairQueue, setup: ProcessSetup, niceness: int) -> None:
        self._queue = queue
        self._setup = setup
        self._niceness = niceness
        self._pool: pebble.ProcessPool | None = None

    async def start(self) -> None:
        """Returns once the pool has answered a first call."""
        pool = await asyncio.to_thread(self._running_pool)
        await asyncio.wrap_future(pool.schedule(os.getpid))

    async def run(self, call: Callable[[], Result], caller: str, seconds: float) -> Result:
        """The call and its result are pickled. Cancelling this kills it.

        Its seconds are processor time. By the clock, a busy machine would refuse a job that a quiet one serves.
        """
        timed_call = partial(within_processor_time, seconds, call)
        by_the_clock = LEAST_SECONDS_BY_THE_CLOCK + SLOWEST_MACHINE * seconds if COUNTS_PROCESSOR_TIME else seconds
        async with self._queue.turn(caller):
            try:
                return await asyncio.wrap_future(self._running_pool().schedule(timed_call, timeout=by_the_clock))
            except TimeoutError:
                raise _starved() if COUNTS_PROCESSOR_TIME else _overdue(seconds) from None
            except MemoryError:
                raise self._out_of_memory() from None
            except pebble.ProcessExpired as expired:
                if expired.exitcode == -signal.SIGABRT:
                    raise self._out_of_memory() from None
                if was_out_of_processor_time(expired.exitcode):
                    raise _overdue(seconds) from None
                raise _lost() from None
            except BrokenProcessPool:
                raise _lost() from None

    def _running_pool(self) -> pebble.ProcessPool:
        """pebble replaces a process that dies at work, but gives up when one dies idle."""
        if self._pool and self._pool.active:
            return self._pool
        self.close()
        self._pool = pebble.ProcessPool(
            self._queue.places,
            initializer=self._setup.begin,
            initargs=[self._niceness],
            context=self._setup.context(),
        )
        # Asking starts its processes.
        if not self._pool.active:
            raise _lost()
        return self._pool

    def _out_of_memory(self) -> Refusal:
        megabytes = self._setup.megabytes
        message = f"This took more than {megabytes:,} MB of memory, and was stopped. Ask for less at a time."
        return refusal("too-costly", message, rule="memory", limit=megabytes)

    def close(self) -> None:
        if self._pool:
            self._pool.stop()  # type: ignore[no-untyped-call]
            self._pool.join()
            self._pool = None


def _overdue(seconds: float) -> Overdue:
    message = f"This took more than {seconds:.3g} seconds, and was stopped. Ask for less at a time."
    return Overdue("too-costly", [Fault(rule="deadline", message=message, limit=round(seconds, 1))])


def _starved() -> Refusal:
    return refusal("overloaded", "The machine is too busy to finish this. Try again shortly.")


def _lost() -> Refusal:
    return refusal("overloaded", "A work process ended before it was done. Try again.")
