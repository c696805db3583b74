"""What sessions need to know of whoever calls."""

from typing import Protocol, TypeVar

from tabletopo.work.sharing import SharedResults, Start

Result = TypeVar("Result")


class Caller(Protocol):
    address: str
    token: str | None

    def spend(self, work: float) -> None:
        """Take work from the request's budget, or refuse."""

    def charge_for_move(self, work: float) -> None:
        """Count a move that has proved costly. It may refuse."""

    async def share(
        self, results: SharedResults[Result], key: bytes | None, start: Start[Result], work: float
    ) -> Result:
        """Do work once for all who want it, and count it against the caller for whom it is begun. It may refuse."""
