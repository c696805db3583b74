"""Refusals as RFC 9457 problems."""

from http import HTTPStatus

from tabletopo.api.exchange import Reply
from tabletopo.faults import Code, Fault, Refusal, refusal
from tabletopo.model import Model

PROBLEM = "application/problem+json"
STATUSES: dict[Code, int] = {
    "unreadable": 400,
    "bad-token": 401,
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
    401: [(b"www-authenticate", b"Bearer")],
    413: [(b"connection", b"close")],
    429: [(b"retry-after", b"60")],
    503: [(b"retry-after", b"1")],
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


def problem(refused: Refusal) -> Reply:
    status = STATUSES[refused.code]
    body = Problem(
        title=HTTPStatus(status).phrase, status=status, code=refused.code, detail=str(refused), faults=refused.faults
    )
    return Reply(
        body.model_dump_json().encode(),
        PROBLEM.encode(),
        status,
        headers=[*_HEADERS.get(status, ())],
        code=refused.code,
    )
