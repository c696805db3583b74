"""Health, readiness and metrics."""

from typing import Literal

from prometheus_client import CONTENT_TYPE_LATEST

from tabletopo.api.exchange import Call, Handler, Reply
from tabletopo.api.telemetry import Telemetry
from tabletopo.faults import Refusal
from tabletopo.model import Model


class Health(Model):
    """Whether a worker can serve."""

    status: Literal["ok", "degraded", "draining"]
    """`degraded` serves all but sessions, and still answers 200, so that a load balancer keeps the worker."""
    reason: str | None = None
    """Why it is not `ok`."""


async def _alive(_: Call) -> Reply:
    return Reply(Health(status="ok").model_dump_json().encode())


async def _ready(call: Call) -> Reply:
    service, health = call.context.service, Health(status="ok")
    if service.ledger.draining:
        return Reply(Health(status="draining", reason="The server is stopping.").model_dump_json().encode(), status=503)
    try:
        await service.store.check()
    except Refusal as refused:
        health = Health(status="degraded", reason=str(refused))
    return Reply(health.model_dump_json().encode())


def probes(telemetry: Telemetry) -> dict[str, dict[str, Handler]]:
    async def metrics(_: Call) -> Reply:
        return Reply(telemetry.metrics(), CONTENT_TYPE_LATEST.encode())

    return {"/healthz": {"GET": _alive}, "/readyz": {"GET": _ready}, "/metrics": {"GET": metrics}}
