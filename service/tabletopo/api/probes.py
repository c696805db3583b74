"""Health, readiness and metrics."""

from typing import Literal

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tabletopo.api.responses import respond
from tabletopo.api.telemetry import Telemetry
from tabletopo.faults import Refusal
from tabletopo.model import Model
from tabletopo.operations.answers import Json, encoded
from tabletopo.operations.service import Service


class Health(Model):
    """Whether a worker can serve."""

    status: Literal["ok", "degraded", "draining"]
    """`degraded` serves all but sessions, and still answers 200, so that a load balancer keeps the worker."""
    reason: str | None = None
    """Why it is not `ok`."""


def probe_routes(service: Service, telemetry: Telemetry) -> list[Route]:
    async def alive(request: Request) -> Response:
        return await respond(request, encoded(Health(status="ok")))

    async def ready(request: Request) -> Response:
        health = await _readiness(service)
        return await respond(request, encoded(health), status=503 if health.status == "draining" else 200)

    async def metrics(request: Request) -> Response:
        return await respond(request, Json(telemetry.metrics()), media_type=CONTENT_TYPE_LATEST)

    return [Route("/healthz", alive), Route("/readyz", ready), Route("/metrics", metrics)]


async def _readiness(service: Service) -> Health:
    if service.watching.draining:
        return Health(status="draining", reason="The server is stopping.")
    try:
        await service.store.check()
    except Refusal as refused:
        return Health(status="degraded", reason=str(refused))
    return Health(status="ok")
