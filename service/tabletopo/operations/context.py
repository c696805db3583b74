"""What operations work with: the service's shared parts, and one caller's request."""

from dataclasses import dataclass
from functools import cached_property

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from tabletopo.faults import refusal
from tabletopo.operations.sessions.ledger import Ledger
from tabletopo.operations.workshop import Workshop
from tabletopo.packs.catalogue import Catalogue
from tabletopo.packs.inline import WithPack, catalogue_for
from tabletopo.packs.library import load_library
from tabletopo.settings import Settings
from tabletopo.store.log import Store

COSTLY = 5_000
"""The units of work from which a call leaves the event loop, and counts towards the rate limit."""
USUAL_ADVICE = "Ask for less at a time."


class Service:
    """Each part is made when it is first needed, so that a roll on the command line opens no store."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.library = load_library(settings.tables, settings)

    @cached_property
    def workshop(self) -> Workshop:
        return Workshop(self.settings.processes, self.settings.queue)

    @cached_property
    def store(self) -> Store:
        if self.settings.redis_url:
            from tabletopo.store.redis import RedisStore

            return RedisStore(self.settings.redis_url, cluster=self.settings.redis_cluster)
        from tabletopo.store.sqlite import SqliteStore

        return SqliteStore(self.settings.data_dir)

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self.store, self.workshop, self.settings)

    @cached_property
    def _limiter(self) -> FixedWindowRateLimiter:
        return FixedWindowRateLimiter(MemoryStorage())

    def count_costly_call(self, client: str) -> None:
        if (most := self.settings.rate_limit) and not self._limiter.hit(RateLimitItemPerMinute(most), client):
            raise refusal("rate-limited", f"This address has made {most:,} costly calls within a minute.", limit=most)

    async def close(self) -> None:
        await self.store.close()
        self.workshop.close()


@dataclass(slots=True)
class Context:
    """One request, with its one budget."""

    service: Service
    client: str = ""
    token: str | None = None
    spent: float = 0
    waited: bool = False

    @property
    def settings(self) -> Settings:
        return self.service.settings

    def catalogue(self, request: WithPack) -> Catalogue:
        return catalogue_for(request, self.service.library, self.service.settings)

    def patience(self, seconds: float) -> float:
        """A request may wait once, however many fields it has."""
        allowed, self.waited = 0 if self.waited else seconds, self.waited or seconds > 0
        return allowed

    def charge(self, work: float, advice: str = USUAL_ADVICE, *, counts: bool = True) -> None:
        self.spent += work
        if self.spent > (most := self.service.settings.max_work):
            message = f"This request would take about {self.spent / most:,.1f} times the work that one may. {advice}"
            raise refusal("too-costly", message, measured=min(round(self.spent), 1e18), limit=most)
        if counts and work >= COSTLY:
            self.service.count_costly_call(self.client)
