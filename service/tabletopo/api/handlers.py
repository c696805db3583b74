"""Starlette's exception handlers: every refusal becomes a problem."""

from collections.abc import Callable
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from tabletopo.api.problems import problem_response
from tabletopo.faults import Refusal, refusal, unknown
from tabletopo.operations.context import CallerLeft

PREFLIGHT = {
    "access-control-allow-methods": "GET, POST, DELETE",
    # The wildcard does not cover `authorization`, and older browsers do not know it at all.
    "access-control-allow-headers": "authorization, content-type, if-none-match, last-event-id, x-request-id, *",
    "access-control-max-age": "86400",
    "cache-control": "no-store",
}


async def _refused(request: Request, refused: Refusal) -> Response:
    return problem_response(request, refused)


async def _nobody_listens(request: Request, error: CallerLeft) -> Response:
    return Response(status_code=204)


async def _no_such_route(request: Request, error: HTTPException) -> Response:
    """A preflight passes, so that a page gets to read the problem."""
    if request.method == "OPTIONS":
        return Response(status_code=204, headers=PREFLIGHT | {"allow": "OPTIONS"})
    paths = [route.path for route in request.app.routes]
    return problem_response(request, refusal("not-found", unknown("route", request.scope["path"], set(paths))))


async def _no_such_method(request: Request, error: HTTPException) -> Response:
    """No route takes OPTIONS itself, so a preflight also ends here."""
    route = request.scope["route"]
    methods = sorted(route.methods)
    allow = ", ".join([*methods, "OPTIONS"])
    if request.method == "OPTIONS":
        return Response(status_code=204, headers=PREFLIGHT | {"allow": allow})
    usual_methods = " and ".join(method for method in methods if method != "HEAD")
    response = problem_response(request, refusal("method-not-allowed", f"{route.path} takes {usual_methods}."))
    response.headers["allow"] = allow
    return response


EXCEPTION_HANDLERS: dict[Any, Callable[..., Any]] = {
    Refusal: _refused,
    CallerLeft: _nobody_listens,
    404: _no_such_route,
    405: _no_such_method,
}
