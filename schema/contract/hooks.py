"""What schemathesis cannot learn from Tabletopo's schemas."""

from typing import Any
from urllib.parse import urlencode

import schemathesis
from hypothesis import strategies
from schemathesis.graphql import nodes

SMALLEST_DEFAULT_BOARD = 36
LONGEST_WAIT = 30
BRIEF_WAIT = 0.01
LONGEST_QUERY = 15_000
"""Bytes. It leaves room for the path and the headers."""

_INCHES = strategies.integers(0, SMALLEST_DEFAULT_BOARD).map(nodes.Int)
_POINT = strategies.lists(_INCHES, min_size=2, max_size=2).map(nodes.List)
schemathesis.graphql.scalar("Point", _POINT)
schemathesis.graphql.scalar("Path", strategies.lists(_POINT, min_size=2, max_size=5).map(nodes.List))

_seat_tokens: dict[str, dict[int, str]] = {}
_creator_tokens: dict[str, str] = {}
_next_seats: dict[str, int] = {}
"""All three are by session id."""


@schemathesis.hook
def filter_case(context: Any, case: Any) -> bool:
    """A URL may have 16 kB in all, which no schema can say. The HTTP server refuses a longer one, in plain text."""
    return not isinstance(case.query, dict) or len(urlencode(case.query, errors="replace")) <= LONGEST_QUERY


@schemathesis.hook
def before_call(context: Any, case: Any, kwargs: Any) -> None:
    """A long poll on a session that nobody plays would only slow the run."""
    wait = case.query.get("wait") if isinstance(case.query, dict) else None
    if isinstance(wait, int | float) and 0 < wait <= LONGEST_WAIT:
        case.query["wait"] = BRIEF_WAIT


@schemathesis.hook
def after_call(context: Any, case: Any, response: Any) -> None:
    """Note a session's tokens, and whose turn its first choice is."""
    operation = case.operation.label
    gives_a_session = operation in ("POST /v1/sessions", "GET /v1/sessions/{id}", "POST /v1/sessions/{id}/actions")
    if not gives_a_session or response.status_code not in (200, 201) or case.method.upper() not in ("GET", "POST"):
        return
    session = response.json()
    if "seats" in session:
        _seat_tokens[session["id"]] = {seat["seat"]: seat["token"] for seat in session["seats"]}
        _creator_tokens[session["id"]] = session["creatorToken"]
    if session["choices"]:
        _next_seats[session["id"]] = session["choices"][0]["seat"]


_DELETIONS = ["deleteSession", "postDeleteSession"]


@schemathesis.auth(refresh_interval=None).apply_to(operation_id=["act", "getSeat", "createJoinCode", *_DELETIONS])
class SessionToken:
    def get(self, case: Any, context: Any) -> str:
        session = str(case.path_parameters.get("id"))
        if case.method.upper() == "DELETE" or case.path.endswith("/delete"):
            return _creator_tokens.get(session, "none")
        return _seat_tokens.get(session, {}).get(_next_seats.get(session, 1), "none")

    def set(self, case: Any, token: str, context: Any) -> None:
        case.headers["Authorization"] = f"Bearer {token}"


@schemathesis.check
def refused_and_not_crashed(context: Any, response: Any, case: Any) -> None:
    """schemathesis takes any GraphQL error for a failure, though most of what it sends should be refused."""
    if case.path.endswith("/graphql"):
        assert response.status_code in (200, 429)
        for error in response.json().get("errors", ()):
            assert error["extensions"]["status"] < 500, error["message"]
