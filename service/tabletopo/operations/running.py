"""Running an operation. It is first accepted, which checks and prices it, and only then carried out."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from typing import Any, TypeVar

from tabletopo.faults import Refusal
from tabletopo.jobs import COSTLY, Job, Pickled, PlannedJob, finished_job
from tabletopo.model import Model
from tabletopo.operations.answers import Answer, Lifetime, encoded
from tabletopo.operations.context import Context
from tabletopo.operations.fetching import with_stored_things
from tabletopo.operations.naming import names_a_session
from tabletopo.operations.operation import AsyncJob, Operation
from tabletopo.operations.registry import OPERATIONS
from tabletopo.operations.resources import Resources, pack_work

Result = TypeVar("Result")
AnyJob = Job[Any] | AsyncJob[Any]

QUICK_BULK = 20 * COSTLY
"""The answer of a job with more is large enough to be worth a process, and keeping."""
LARGE_REQUEST = 64 * 1024
"""Bytes. Checking a larger request can take more than a few milliseconds."""
OUR_OWN_TROUBLE = ("overloaded", "store-unavailable")
"""The refusals that cost a caller nothing."""


@dataclass(slots=True)
class Accepted:
    job: AnyJob
    lifetime: Lifetime
    is_quick: bool
    """Whether the job can run on the event loop."""
    key: bytes | None
    """Under which its answer is shared, if it is."""


async def accept(operation: Operation[Any, Any], context: Context, request: Model) -> Accepted:
    """Fetch what a request names in the store, check it, and take its price from the budget."""
    lifetime = operation.declared.lifetime(request)
    is_shared = bool(lifetime)
    if names_a_session(request):
        # Its answer is still shared, since the key holds the session's board as it stands.
        lifetime = Lifetime.NONE
    request = await with_stored_things(request, context)
    is_slow_to_plan = operation.declared.slow_to_plan or context.size > LARGE_REQUEST or request.inline_packs()
    if is_slow_to_plan:
        job = await _plan_in_a_process(operation, context, request, is_shared)
        is_quick = False
    else:
        job = operation.plan(context.service.resources, request)
        is_quick = isinstance(job, Job) and job.work < COSTLY and job.bulk < QUICK_BULK
    context.spend(job.charge, job.advice)
    if is_quick or (isinstance(job, AsyncJob) and not job.is_shared):
        is_shared = False
    key = _key(operation, request) if is_shared else None
    return Accepted(job, lifetime, is_quick, key)


async def carry_out(accepted: Accepted, context: Context) -> Model | Answer:
    """Only a quick job gives a model. Any other answer is already encoded."""
    job = accepted.job
    if accepted.is_quick and isinstance(job, Job):
        context.tally.count_work(job.charge)
        result: Model | Answer = job.run()
        return result
    answers = context.service.answers
    kept = answers.kept(accepted.key)
    if kept:
        context.tally.refund_unless_worked()
        return kept
    answering = context.share(answers, accepted.key, partial(_answer, job, context), job.charge)
    answer = await _off_the_loop(answering, context)
    context.tally.settle()
    return answer


async def _answer(job: AnyJob, context: Context) -> Answer:
    if isinstance(job, AsyncJob):
        return encoded(await job.run(context))
    return await context.service.workers.in_process(partial(_run, job.run), context.address, job.work)


def _run(run: Callable[[], Any]) -> Answer:
    return encoded(run())


async def _off_the_loop(work: Coroutine[Any, Any, Result], context: Context) -> Result:
    try:
        return await context.unless_gone(work)
    except Refusal as refused:
        if refused.code in OUR_OWN_TROUBLE:
            context.tally.refund()
        raise


def _key(operation: Operation[Any, Any], request: Model) -> bytes:
    """A digest, so that the cache holds no secret. A field that is left out can differ from its default."""
    return sha256(f"{operation.name} {request.model_dump_json(exclude_unset=True)}".encode()).digest()


async def _plan_in_a_process(
    operation: Operation[Any, Any], context: Context, request: Model, is_shared: bool
) -> AnyJob:
    service = context.service
    work = pack_work(request.inline_packs())
    context.spend(work)
    plan = partial(_plan, operation.name, service.resources, request)
    start = partial(service.workers.in_process, plan, context.address, work)
    key = _key(operation, request) if is_shared else None
    planned = await _off_the_loop(context.share(service.plans, key, start, work), context)
    job: AnyJob = planned.job
    return job


def _plan(name: str, resources: Resources, request: Model) -> PlannedJob[AnyJob]:
    job = OPERATIONS[name].plan(resources, request)
    if isinstance(job, AsyncJob):
        start = Pickled(job.run)
        return PlannedJob(replace(job, run=start), size=len(start.content))
    if job.work < COSTLY:
        # A quick answer is less to carry than the pack from which it comes.
        job = replace(job, run=finished_job(job.work, encoded(job.run())).run)
    run = Pickled(job.run)
    return PlannedJob(replace(job, run=run), size=len(run.content))
