"""One GraphQL request cannot take a worker for itself, however it multiplies its work."""

import pytest

from tests import worst_rulings
from tests.servers import Server

SEEDED_ROLLS = 'diceRolls(expression: "d6", seed: "a", count: 10000) { rolls { total } }'
SEEDED_LAYOUT = 'layout(theme: "deathburgh", seed: "a") { seed }'
MANY_QUICK_FIELDS = " ".join(f'a{n}: diceRolls(expression: "d6", count: 100) {{ seed }}' for n in range(50))
INTROSPECTION = "__schema { types { name fields { name } } }"


def test_a_large_variable_is_paid_for_each_time_that_it_is_used(http):
    stars = worst_rulings.layout(worst_rulings.stars())
    fields = " ".join(f"a{n}: sight(layout: $stars, from: [1, 1], to: [2, 2]) {{ __typename }}" for n in range(100))
    query = f"query($stars: LayoutInput) {{ {fields} }}"
    answer = http.post("/graphql", json={"query": query, "variables": {"stars": stars}}).json()
    assert "data" not in answer
    assert answer["errors"][0]["extensions"]["code"] == "too-costly"


@pytest.fixture(scope="module")
def strict_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("strict"), rate_limit=4, trusted_proxies="127.0.0.1") as server:
        yield server


@pytest.mark.parametrize(
    ("fields", "address", "is_costly"),
    [
        (SEEDED_LAYOUT, "192.0.2.1", False),
        (SEEDED_ROLLS, "192.0.2.2", True),
        (MANY_QUICK_FIELDS, "192.0.2.3", True),
        (f"{SEEDED_LAYOUT} {INTROSPECTION}", "192.0.2.4", True),
    ],
    ids=["a kept answer", "selecting from a large one", "many quick fields", "introspection beside a kept answer"],
)
def test_work_in_the_web_worker_counts_towards_the_rate_limit(strict_server, fields, address, is_costly):
    def ask():
        body = {"query": f"{{ {fields} }}"}
        return strict_server.http.post("/graphql", json=body, headers={"X-Forwarded-For": address}).text

    first, *_, last = [ask() for _ in range(6)]
    assert ("errors" in first, "rate-limited" in last) == (False, is_costly)
