"""An operation checks a request and prices it. Only then is its work begun."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from inspect import cleandoc
from types import UnionType
from typing import Any, Generic, TypeVar, get_args, get_type_hints

from tabletopo.faults import Code
from tabletopo.formats.files import File
from tabletopo.model import Model
from tabletopo.operations.context import COSTLY, USUAL_ADVICE, Context, Service
from tabletopo.settings import Settings

A_co = TypeVar("A_co", covariant=True)
A = TypeVar("A")
T = TypeVar("T")
R = TypeVar("R", bound=Model)

HEAVY = 2_500_000
"""Any job of more units gets a process, which also bears its memory."""
WORK_PER_PACK_CHARACTER = 3
_HOLD_PACKS = frozenset(("options", "parameters", "announcement", "layout", "replay"))


@dataclass(slots=True)
class Job(Generic[A_co]):
    """Work that needs nothing but a processor."""

    work: float
    run: Callable[[], A_co]
    heavy: bool = False
    """Whether it needs a process of its own, as geometry and drawing do."""
    advice: str = USUAL_ADVICE


@dataclass(slots=True)
class Errand(Generic[A_co]):
    """Work that waits for the store or for other processes."""

    work: float
    run: Callable[[], Awaitable[A_co]]
    advice: str = USUAL_ADVICE


@dataclass(frozen=True)
class Operation(Generic[R, A]):
    name: str
    description: str
    request: type[R]
    answer: type[Model] | None
    """Its JSON answer, if it has one."""
    errors: tuple[Code, ...]
    plan: Callable[[Context, R], Job[A] | Errand[A]]

    async def accept(self, context: Context, request: R) -> Job[A] | Errand[A]:
        """Check the request and charge for it."""
        if size := _pack_size(request):
            context.charge(COSTLY + WORK_PER_PACK_CHARACTER * size)
            job = await context.service.workshop.in_thread(partial(self.plan, context, request))
        else:
            job = self.plan(context, request)
        context.charge(job.work, job.advice)
        return job

    async def carry_out(self, context: Context, request: R, job: Job[A] | Errand[A], pack: Callable[[A], T]) -> T:
        """The answer, packed for its transport in whichever thread or process did the work."""
        if isinstance(job, Errand):
            return pack(await job.run())
        run, workshop = job.run, context.service.workshop
        if job.heavy or job.work > HEAVY:
            return await workshop.in_process(partial(_elsewhere, self.name, context.settings, request, pack))
        return pack(run()) if job.work < COSTLY else await workshop.in_thread(lambda: pack(run()))

    def here(self, context: Context, request: R) -> A:
        """Run a job in this process, with no budget."""
        job = self.plan(context, request)
        if isinstance(job, Errand):
            raise TypeError(f"{self.name} needs a running service.")
        return job.run()


def _pack_size(request: Any) -> int:
    """The characters of all the inline packs in a request."""
    fields = request.__dict__
    # In a search, `pack` is only an id.
    size = len(fields["pack"]) if fields.get("pack") and "q" not in fields else 0
    for name in () if _HOLD_PACKS.isdisjoint(fields) else _HOLD_PACKS:
        size += _pack_size(fields[name]) if fields.get(name) else 0
    return size


def _elsewhere(name: str, settings: Settings, request: Model, pack: Callable[[Any], T]) -> T:
    # A job is a closure and cannot be pickled, so the other process plans it again.
    from tabletopo.operations.index import OPERATIONS

    return pack(OPERATIONS[name].here(Context(Service(settings)), request))


def operation(name: str, *errors: Code) -> Callable[[Callable[[Context, R], Job[A] | Errand[A]]], Operation[R, A]]:
    """Declare an operation. Its request, its answer and its description come from the function."""

    def declare(plan: Callable[[Context, R], Job[A] | Errand[A]]) -> Operation[R, A]:
        hints = get_type_hints(plan)
        job = get_args(hints["return"])[0] if get_args(hints["return"])[1:] else hints["return"]
        (answer,) = get_args(job)
        answers = get_args(answer) if isinstance(answer, UnionType) else (answer,)
        model = next((each for each in answers if each is not File), None)
        return Operation(name, cleandoc(plan.__doc__ or ""), hints["request"], model, errors, plan)

    return declare
