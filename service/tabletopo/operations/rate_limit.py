"""How many costly calls one address may make in a minute."""

from dataclasses import dataclass

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from tabletopo.faults import refusal
from tabletopo.jobs import COSTLY


class RateLimit:
    def __init__(self, calls_a_minute: int) -> None:
        """0 is no limit."""
        self._rate = RateLimitItemPerMinute(calls_a_minute)
        self._counts = MemoryStorage()
        self._limiter = FixedWindowRateLimiter(self._counts)

    def count(self, address: str) -> None:
        most = self._rate.amount
        if most and not self._limiter.hit(self._rate, address):
            self.refund(address, 1)
            raise refusal("rate-limited", f"This address has made {most:,} costly calls within a minute.", limit=most)

    def refund(self, address: str, calls: int) -> None:
        if self._rate.amount and calls:
            self._counts.decr(self._rate.key_for(address), calls)


@dataclass(slots=True)
class Tally:
    """The costly calls that one request has made, and could still get back."""

    rate_limit: RateLimit
    address: str
    calls: int = 0
    has_worked: bool = False

    def count_reading(self, work: float) -> None:
        """For reading the request itself."""
        if work >= COSTLY:
            self.rate_limit.count(self.address)
            self.calls += 1

    def count_work(self, work: float) -> None:
        """For work that is done for this caller alone."""
        self.has_worked = True
        self.count_reading(work)

    def settle(self) -> None:
        """What has been counted so far stays counted."""
        self.calls = 0

    def refund(self) -> None:
        self.rate_limit.refund(self.address, self.calls)
        self.calls = 0

    def refund_unless_worked(self) -> None:
        """A request that is answered from work done for others gets back what its own size cost it."""
        if not self.has_worked:
            self.refund()
