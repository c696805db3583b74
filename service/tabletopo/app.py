"""The service as one ASGI application."""

import asyncio
import signal
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache, partial
from types import FrameType

from pydantic_core import to_json
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from tabletopo.api.graphql.view import GraphQLView
from tabletopo.api.handlers import EXCEPTION_HANDLERS
from tabletopo.api.middleware import Envelope
from tabletopo.api.open_files import raise_file_limit, warn_when_short_of_files
from tabletopo.api.pages import PAGE_ROUTES
from tabletopo.api.probes import probe_routes
from tabletopo.api.responses import respond
from tabletopo.api.rest.endpoint import rest_routes
from tabletopo.api.rest.openapi import openapi
from tabletopo.api.telemetry import Telemetry
from tabletopo.model import Model
from tabletopo.operations.answers import Json, Lifetime
from tabletopo.operations.service import Service
from tabletopo.settings import Settings
from tabletopo.work.processes import collect_seldom


def create_app(settings: Settings | None = None) -> Starlette:
    service = Service(settings or Settings())
    telemetry = Telemetry(service.settings.log_level)
    graphql = GraphQLView(service, telemetry)
    routes: list[BaseRoute] = [
        Route("/graphql", graphql, methods=["GET", "POST"]),
        *rest_routes(service),
        WebSocketRoute("/graphql", graphql),
        Route("/openapi.json", _openapi),
        *probe_routes(service, telemetry),
        *PAGE_ROUTES,
    ]
    app = Starlette(
        routes=routes,
        middleware=[Middleware(Envelope, telemetry)],
        exception_handlers=EXCEPTION_HANDLERS,
        lifespan=partial(_lifespan, service, telemetry),
    )
    app.router.redirect_slashes = False
    return app


@cache
def _openapi_json() -> Json[Model]:
    return Json(to_json(openapi()))


async def _openapi(request: Request) -> Response:
    response = await respond(request, await asyncio.to_thread(_openapi_json), Lifetime.CATALOGUE)
    response.headers["cache-control"] = "no-cache"
    return response


@asynccontextmanager
async def _lifespan(service: Service, telemetry: Telemetry, app: Starlette) -> AsyncIterator[None]:
    most_files = raise_file_limit()
    await service.workers.start()
    collect_seldom()
    _before_stopping(service.watching.drain)
    warning = asyncio.create_task(warn_when_short_of_files(most_files, telemetry)) if most_files else None
    telemetry.started(service.store.name, most_files)
    yield
    if warning:
        warning.cancel()
    await service.close()


def _before_stopping(drain: Callable[[], None]) -> None:
    """The server waits for open requests before it tells the application to stop, so long polls must hear sooner."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()

    def handle(server_handler: Callable[[int, FrameType | None], object], number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(drain)
        server_handler(number, frame)

    for number in (signal.SIGTERM, signal.SIGINT):
        server_handler = signal.getsignal(number)
        if callable(server_handler):
            signal.signal(number, partial(handle, server_handler))
