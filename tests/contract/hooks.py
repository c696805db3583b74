"""What schemathesis cannot learn from the schemas."""

import schemathesis
from hypothesis import strategies as st
from schemathesis.graphql import nodes

POINT = st.lists(st.integers(0, 48).map(nodes.Int), min_size=2, max_size=2).map(nodes.List)
schemathesis.graphql.scalar("Point", POINT)
schemathesis.graphql.scalar("Path", st.lists(POINT, min_size=2, max_size=5).map(nodes.List))
TOKENS = {}


@schemathesis.hook
def before_call(context, case, kwargs):
    """No long waits, and a seat's own token."""
    if (
        isinstance(case.query, dict)
        and isinstance(case.query.get("wait"), int | float)
        and 0 < case.query["wait"] <= 30
    ):
        case.query["wait"] = 0.01
    if token := TOKENS.get(str((case.path_parameters or {}).get("id"))):
        if "Authorization" in (case.headers or {}):
            case.headers["Authorization"] = f"Bearer {token}"


@schemathesis.hook
def after_call(context, case, response):
    if response.status_code == 201:
        TOKENS[response.json()["id"]] = response.json()["seats"][0]["token"]
