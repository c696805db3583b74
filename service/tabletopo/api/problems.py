"""Refusals as RFC 9457 problems."""

from http import HTTPStatus

from starlette.requests import Request
from starlette.responses import Response

from tabletopo.api.telemetry import note_refusal
from tabletopo.faults import Code, Fault, Refusal, refusal
from tabletopo.model import Model

PROBLEM = "application/problem+json"
STATUSES: dict[Code, int] = {
    "unreadable": 400,
    "bad-token": 401,
    "over-quota": 403,
    "not-found": 404,
    "method-not-allowed": 405,
    "stale-version": 409,
    "not-your-turn": 409,
    "session-finished": 409,
    "too-large": 413,
    "invalid": 422,
    "illegal": 422,
    "too-costly": 422,
    "request-reused": 422,
    "rate-limited": 429,
    "internal-error": 500,
    "overloaded": 503,
    "store-unavailable": 503,
}
_HEADERS = {
    401: {"www-authenticate": "Bearer"},
    413: {"connection": "close"},
    429: {"retry-after": "60"},
    503: {"retry-after": "1"},
}


class Problem(Model):
    """Why a request was refused."""

    type: str = "about:blank"
    """Always `about:blank`: go by `code`."""
    title: str
    """The phrase of the status."""
    status: int
    """The HTTP status."""
    code: Code
    """A stable name for the cause."""
    detail: str
    """The first faults, in plain words."""
    faults: list[Fault]
    """Every fault."""


def crash() -> Refusal:
    return refusal("internal-error", "The service failed. Its log has the cause, under this answer's X-Request-Id.")


def refusal_headers(status: int) -> dict[str, str]:
    return {"cache-control": "no-store", "x-content-type-options": "nosniff", **_HEADERS.get(status, {})}


def problem_json(refused: Refusal) -> str:
    status = STATUSES[refused.code]
    title = HTTPStatus(status).phrase
    document = Problem(title=title, status=status, code=refused.code, detail=str(refused), faults=refused.faults)
    return document.model_dump_json()


def problem_response(request: Request, refused: Refusal) -> Response:
    note_refusal(request.scope, refused.code)
    status = STATUSES[refused.code]
    return Response(problem_json(refused), status, refusal_headers(status), PROBLEM)
