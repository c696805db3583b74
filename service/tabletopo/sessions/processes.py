"""Where a session's work is done, off the event loop."""

import math
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from tabletopo.sessions.callers import Caller
from tabletopo.sessions.snapshots import Quote, Snapshot
from tabletopo.work.pool import Overdue
from tabletopo.work.workers import QUICK_WORK, Workers

Result = TypeVar("Result")


async def work_out(workers: Workers, call: Callable[[], Result], work: float, address: str) -> Result:
    """In a quick process if it may be quick, and otherwise in a slower one."""
    if work <= QUICK_WORK:
        try:
            # Readers stand in a line of their own, so that a hall that is loading holds up none of its moves.
            return await workers.in_quick_process(call, f"{address} reading")
        except Overdue:
            pass
    return await workers.in_slow_step_process(call, address, work)


async def make_move(workers: Workers, play: Callable[[float], Snapshot | Quote], caller: Caller) -> Snapshot:
    """In a quick process, unless the move is priced too high for one or proves too slow there."""
    try:
        outcome = await workers.in_quick_process(partial(play, QUICK_WORK), caller.address)
    except Overdue:
        outcome = Quote(QUICK_WORK)
    if isinstance(outcome, Quote):
        caller.charge_for_move(outcome.work)
        outcome = await workers.in_slow_step_process(partial(play, math.inf), caller.address, outcome.work)
    assert isinstance(outcome, Snapshot), "No price is too high for a slow step."
    return outcome
