"""Work that has been checked and priced, and is yet to be done. A unit of work is about a microsecond."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

Result = TypeVar("Result")
Result_co = TypeVar("Result_co", covariant=True)
JobT = TypeVar("JobT")

UNITS_PER_SECOND = 1_000_000
COSTLY = 5_000
"""The units of work from which a job leaves the event loop, and counts towards the rate limit."""
USUAL_ADVICE = "Ask for less at a time."


@dataclass(slots=True)
class Job(Generic[Result_co]):
    """Work that needs nothing but a processor. It can be pickled, so `run` is never a closure."""

    work: float
    run: Callable[[], Result_co]
    bulk: float = 0
    """Further units that are charged for the size of the answer, which strains memory more than it takes time."""
    advice: str = USUAL_ADVICE
    """What to tell a caller who cannot afford it."""

    @property
    def charge(self) -> float:
        """What it takes from a request's budget."""
        return self.work + self.bulk


def finished_job(work: float, result: Result) -> Job[Result]:
    """A job whose result was found while checking the request."""
    return Job(work, partial(_same, result))


def _same(result: Result) -> Result:
    return result


class Pickled(Generic[Result_co]):
    """A call that stays bytes until it is made, so that a process can pass it on without loading what it holds."""

    def __init__(self, call: Callable[..., Result_co]) -> None:
        self.content = pickle.dumps(call)

    def __call__(self, *arguments: object) -> Result_co:
        call: Callable[..., Result_co] = pickle.loads(self.content)
        return call(*arguments)


@dataclass(frozen=True)
class PlannedJob(Generic[JobT]):
    """A job that comes from another process. Its `run` is `Pickled`, so the web worker never loads what it holds."""

    job: JobT
    size: int
    """The bytes that keeping it takes."""
