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
    """No long waits."""
    if (
        isinstance(case.query, dict)
        and isinstance(case.query.get("wait"), int | float)
        and 0 < case.query["wait"] <= 30
    ):
        case.query["wait"] = 0.01


@schemathesis.auth(refresh_interval=None).apply_to(operation_id="act")
class FirstSeat:
    def get(self, case, context):
        return TOKENS.get(str(case.path_parameters.get("id")), "none")

    def set(self, case, token, context):
        case.headers["Authorization"] = f"Bearer {token}"


@schemathesis.check
def refused_and_not_crashed(context, response, case):
    """schemathesis takes any GraphQL error for a failure, though most of what it sends should be refused."""
    if case.path == "/graphql":
        assert response.status_code == 200
        assert all(error["extensions"]["status"] < 500 for error in response.json().get("errors", ()))


@schemathesis.hook
def after_call(context, case, response):
    if response.status_code == 201:
        TOKENS[response.json()["id"]] = response.json()["seats"][0]["token"]
