"""The parts that all of one web worker's requests share."""

from functools import partial
from typing import Any

from tabletopo.games.registry import PROCEDURES
from tabletopo.jobs import PlannedJob
from tabletopo.operations.answers import Answer
from tabletopo.operations.rate_limit import RateLimit
from tabletopo.operations.resources import Resources
from tabletopo.operations.warming import load_packs
from tabletopo.saved.archive import Archive
from tabletopo.sessions.ledger import Ledger
from tabletopo.sessions.reader import Reader
from tabletopo.sessions.watching import Watching
from tabletopo.settings import Settings
from tabletopo.store.opening import open_store
from tabletopo.work.processes import ProcessSetup
from tabletopo.work.sharing import SharedResults
from tabletopo.work.workers import Workers

PRELOAD = "tabletopo.operations.preload"
BYTES_PER_ENTRY = 1_000
"""What a cache's own records take."""
COMPRESSED_SHARE = 0.25
"""About how much a kept answer grows once it has also been sent compressed."""
PLAN_CACHE_SHARE = 8
"""Plans get one part in so many of what answers get."""


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.resources = Resources(settings)
        self.rate_limit = RateLimit(settings.rate_limit)
        self.workers = Workers(settings, ProcessSetup(PRELOAD, partial(load_packs, settings), settings.process_memory))
        self.answers: SharedResults[Answer] = SharedResults(settings.answer_cache, _size_of_answer)
        self.plans: SharedResults[PlannedJob[Any]] = SharedResults(
            settings.answer_cache // PLAN_CACHE_SHARE, _size_of_plan
        )
        self.store = open_store(settings)
        self.archive = Archive(self.store, settings)
        self.sessions = Reader(self.store, self.workers, PROCEDURES, settings)
        self.ledger = Ledger(self.store, self.sessions, self.workers, settings)
        self.watching = Watching(self.store, self.sessions, settings.max_watchers)

    async def close(self) -> None:
        await self.store.close()
        self.workers.close()


def _size_of_answer(answer: Answer) -> int:
    return BYTES_PER_ENTRY + int(len(answer.content) * (1 + COMPRESSED_SHARE))


def _size_of_plan(planned: PlannedJob[Any]) -> int:
    return BYTES_PER_ENTRY + planned.size
