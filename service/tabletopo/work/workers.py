"""The places where work runs off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from tabletopo.jobs import UNITS_PER_SECOND
from tabletopo.settings import Settings
from tabletopo.work.pool import WorkerPool
from tabletopo.work.processes import ProcessSetup
from tabletopo.work.queue import FairQueue

Result = TypeVar("Result")

PRICE_MARGIN = 3
"""A price is held to within this factor of a job's time, so a job gets this many times its price before it is late."""
QUICK_SECONDS = 0.5
"""The processor time that one step may take in a quick process."""
QUICK_WORK = QUICK_SECONDS * UNITS_PER_SECOND / PRICE_MARGIN
"""The highest price of a step that is tried in a quick process."""
QUICK_QUEUE = 2_000
"""Steps that one address may have waiting: a whole hall can load its sessions at once."""
LEAST_QUICK_PROCESSES = 2
"""So that one table's slow step never has a whole hall, on its one address, waiting behind it."""
SLOW_STEP_WORK = 3 * UNITS_PER_SECOND
"""The highest price of a step that has processes apart from boards and files. Any usual `finish` is under it."""
THREAD_QUEUE = 1_000

JOB_NICENESS = 10
SLOW_STEP_NICENESS = 5
QUICK_NICENESS = 1
"""The event loop comes first, then players' moves, then boards and files."""


class Workers:
    def __init__(self, settings: Settings, setup: ProcessSetup) -> None:
        self._deadline = settings.deadline
        self._job_queue = FairQueue(settings.processes, settings.queue)
        self._jobs = WorkerPool(self._job_queue, setup, JOB_NICENESS)
        quick_processes = max(LEAST_QUICK_PROCESSES, settings.processes)
        self._quick = WorkerPool(FairQueue(quick_processes, QUICK_QUEUE), setup, QUICK_NICENESS)
        self._slow_steps = WorkerPool(FairQueue(quick_processes, QUICK_QUEUE), setup, SLOW_STEP_NICENESS)
        self._thread_queue = FairQueue(1, THREAD_QUEUE)
        self._threads = ThreadPoolExecutor(self._thread_queue.places, "work")

    async def start(self) -> None:
        await self._jobs.start()
        await self._quick.start()
        await self._slow_steps.start()

    def has_jobs_of(self, caller: str) -> bool:
        return self._job_queue.length(caller) > 0

    async def in_process(self, call: Callable[[], Result], caller: str, work: float) -> Result:
        """For any job. It is stopped with `too-costly` at its deadline, which a high price puts off."""
        return await self._jobs.run(call, caller, self._seconds_for(work))

    async def in_slow_step_process(self, call: Callable[[], Result], caller: str, work: float) -> Result:
        """For a step of a session that is too long for a quick process. Only the very longest wait with the jobs."""
        pool = self._slow_steps if work <= SLOW_STEP_WORK else self._jobs
        return await pool.run(call, caller, self._seconds_for(work))

    def _seconds_for(self, work: float) -> float:
        return max(self._deadline, PRICE_MARGIN * work / UNITS_PER_SECOND)

    async def in_quick_process(self, call: Callable[[], Result], caller: str) -> Result:
        """For a step of a session, which never waits behind a long job. Raises `Overdue` if it proves long itself."""
        return await self._quick.run(call, caller, QUICK_SECONDS)

    async def in_thread(self, call: Callable[[], Result], caller: str) -> Result:
        """A thread cannot be stopped, so this is only for work that the size of a query or an answer bounds."""
        async with self._thread_queue.turn(caller):
            return await asyncio.get_running_loop().run_in_executor(self._threads, call)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        self._jobs.close()
        self._quick.close()
        self._slow_steps.close()
