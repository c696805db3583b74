"""One caller's request, with its one budget."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, TypeVar

from tabletopo.faults import refusal
from tabletopo.jobs import USUAL_ADVICE
from tabletopo.operations.rate_limit import Tally
from tabletopo.operations.service import Service
from tabletopo.settings import Settings
from tabletopo.work.sharing import SharedResults, Start

Result = TypeVar("Result")

LARGEST_FIGURE = 1e18
"""A price can be astronomical, and a fault's figure must stay finite."""


class CallerLeft(Exception):
    """The connection closed before the answer was ready."""


@dataclass(slots=True)
class Context:
    service: Service
    address: str = ""
    token: str | None = None
    departure: Callable[[], Coroutine[Any, Any, None]] | None = None
    """Returns when the caller leaves. A transport that cancels the request by itself has none."""
    size: int = 0
    """The bytes that the caller sent."""
    spent: float = 0
    has_waited: bool = False
    tally: Tally = field(init=False)

    def __post_init__(self) -> None:
        self.tally = Tally(self.service.rate_limit, self.address)

    @property
    def settings(self) -> Settings:
        return self.service.settings

    @property
    def is_overspent(self) -> bool:
        return self.spent > self.service.settings.max_work

    def spend(self, work: float, advice: str = USUAL_ADVICE) -> None:
        """Take work from the budget, or refuse."""
        self.spent += work
        if self.is_overspent:
            most = self.settings.max_work
            message = f"This request would take about {self.spent / most:,.1f} times the work that one may. {advice}"
            raise refusal("too-costly", message, measured=min(round(self.spent), LARGEST_FIGURE), limit=most)

    def charge(self, work: float, advice: str = USUAL_ADVICE) -> None:
        """Take work from the budget and, if it is costly, count it towards the rate limit."""
        self.spend(work, advice)
        self.tally.count_work(work)

    def charge_for_reading(self, work: float) -> None:
        """The same for reading the request, which is free again if its answer proves to be shared."""
        self.spend(work)
        self.tally.count_reading(work)

    def charge_for_move(self, work: float) -> None:
        """A game must be able to go on, so a move by itself is never over the budget. Its deadline bounds it."""
        self.charge(min(work, self.settings.max_work / 2))

    async def share(
        self, results: SharedResults[Result], key: bytes | None, start: Start[Result], work: float
    ) -> Result:
        """Only the caller for whom work is begun has it counted. With no key, nothing is shared."""
        is_busy = self.service.workers.has_jobs_of(self.address)
        if results.would_share(key, is_busy=is_busy):
            self.tally.refund_unless_worked()
        else:
            self.tally.count_work(work)
        return await (results.get(key, start, is_busy=is_busy) if key else start())

    def patience(self, seconds: float) -> float:
        """How long a long poll may wait. A request may wait once, however many fields it has."""
        if self.has_waited:
            return 0
        self.has_waited = seconds > 0
        return seconds

    async def unless_gone(self, work: Awaitable[Result]) -> Result:
        """Cancels the work and raises `CallerLeft` if the caller leaves first."""
        if self.departure is None:
            return await work
        working = asyncio.ensure_future(work)
        leaving = asyncio.create_task(self.departure())
        try:
            await asyncio.wait((working, leaving), return_when=asyncio.FIRST_COMPLETED)
            if not working.done():
                raise CallerLeft
            return working.result()
        finally:
            working.cancel()
            leaving.cancel()
