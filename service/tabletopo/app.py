"""The service as one ASGI application."""

import asyncio
import signal
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from types import FrameType

from pydantic_core import to_json

from tabletopo.api.exchange import Call, Handler, Reply
from tabletopo.api.gateway import Gateway
from tabletopo.api.graphql.http import graphql_over_http
from tabletopo.api.graphql.schema import schema
from tabletopo.api.graphql.websocket import graphql_over_websocket
from tabletopo.api.pages import PAGES
from tabletopo.api.probes import probes
from tabletopo.api.rest.endpoint import Endpoint
from tabletopo.api.rest.openapi import openapi
from tabletopo.api.rest.routes import ROUTES
from tabletopo.api.telemetry import Telemetry
from tabletopo.operations.context import Service
from tabletopo.operations.workshop import collect_seldom
from tabletopo.settings import Settings


def create_app(settings: Settings | None = None) -> Gateway:
    service = Service(settings or Settings())
    telemetry = Telemetry(service.settings.log_level)
    handlers: dict[str, dict[str, Handler]] = {}
    for route in ROUTES:
        handlers.setdefault(route.path, {})[route.method] = Endpoint(route)
    handlers["/graphql"] = dict.fromkeys(("GET", "POST"), partial(graphql_over_http, telemetry))
    handlers["/openapi.json"] = {"GET": _openapi}
    handlers |= probes(telemetry) | PAGES

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        schema()
        collect_seldom()
        _before_stopping(service.ledger.drain)
        telemetry.started(service.store.name)
        yield
        await service.close()
        telemetry.flush()

    return Gateway(service, telemetry, handlers, partial(graphql_over_websocket, service, telemetry), lifespan)


async def _openapi(call: Call) -> Reply:
    return Reply(to_json(await call.context.service.workshop.in_thread(openapi)), cache=b"no-cache")


def _before_stopping(drain: Callable[[], None]) -> None:
    """The server waits for open requests before it tells the application to stop, so long polls must hear sooner."""
    loop = asyncio.get_running_loop()

    def handle(server: Callable[[int, FrameType | None], object], number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(drain)
        server(number, frame)

    for number in (signal.SIGTERM, signal.SIGINT) if threading.current_thread() is threading.main_thread() else ():
        if callable(server := signal.getsignal(number)):
            signal.signal(number, partial(handle, server))
