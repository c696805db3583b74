import json

import graphql as gql
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.clients import SCHEMA, Game, Graph


def ask(http, query, **variables):
    return http.post("/graphql", json={"query": query, "variables": variables}).json()


def without_nulls(value):
    """REST leaves out some fields that are null."""
    if isinstance(value, dict):
        return {key: without_nulls(part) for key, part in value.items() if part is not None}
    return [without_nulls(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize(
    ("operation", "fields"),
    [
        *((name, {}) for name in ("tables", "features", "themes", "packs")),
        ("rolls", {"table": "jungle", "seed": "both", "count": 60}),
        ("diceOdds", {"expression": "3d6kl2"}),
        ("layout", {"theme": "jungle", "seed": "catachan"}),
        (
            "layout",
            {"theme": "underway", "seed": "x", "stock": [{"kind": "scree", "footprint": {"length": 9, "width": 7}}]},
        ),
        ("plan", {"name": "Open", "secret": "s", "tables": 2, "rounds": [{"theme": "jungle"}]}),
        ("importTables", {"text": "1-2 Rats\n3 Bats"}),
    ],
)
def test_both_transports_give_the_same_values(rest, http, operation, fields):
    assert without_nulls(Graph(http)(operation, **fields)) == without_nulls(rest(operation, **fields))


SELECTIONS = """query($more: Boolean!, $seed: String = "catachan") {
  __typename
  a: rolls(table: "jungle", seed: $seed, count: 2) { seed ...Dice rolls { entry { name } } link @include(if: $more) }
  ... on Query { a: rolls(table: "jungle", seed: $seed, count: 2) { __typename rolls { entry { lowest: min } } } }
  b: diceOdds(expression: "d2") @skip(if: $more) { mean }
  __type(name: "Cover") { enumValues { name } }
}
fragment Dice on Rolls { rolls { dice } }"""


@pytest.mark.parametrize("more", [True, False])
def test_selections_agree_with_the_reference_executor(rest, http, more):
    values = {
        "rolls": lambda _, **asked: rest("rolls", **asked),
        "diceOdds": lambda _, **asked: rest("diceOdds", **asked),
    }
    expected = gql.graphql_sync(SCHEMA, SELECTIONS, values, variable_values={"more": more})
    assert json.dumps(ask(http, SELECTIONS, more=more)) == json.dumps({"data": expected.data})


def test_introspection_gives_the_committed_schema(http):
    served = gql.build_client_schema(ask(http, gql.get_introspection_query(one_of=True))["data"])
    printed = [gql.print_schema(gql.lexicographic_sort_schema(schema)) for schema in (served, SCHEMA)]
    assert printed[0] == printed[1]


def test_one_refusal_does_not_cost_the_other_fields(http):
    answer = ask(http, '{ bad: table(id: "none") { id } good: table(id: "jungle") { id } }')
    assert answer["data"] == {"bad": None, "good": {"id": "jungle"}}
    assert [(each["path"], each["extensions"]["code"]) for each in answer["errors"]] == [(["bad"], "not-found")]


def aliased(field, count):
    return " ".join(f"a{n}: {field}" for n in range(count))


BATCH = 'rolls(table: "jungle", count: 10000)'
DOUBLING = '{ table(id: "jungle") { ...F0 } }' + "".join(
    f"fragment F{n} on Table {{ ...F{n + 1} ...F{n + 1} }}" for n in range(40)
)


@pytest.mark.parametrize(
    ("query", "code", "cause"),
    [
        ("{" + aliased(BATCH + "{ seed }", 40) + "}", "too-costly", "times the work"),
        (
            "{ ...F } fragment F on Query {" + aliased('layout(theme: "jungle", balance: true) { seed }', 90) + "}",
            "too-costly",
            "times the work",
        ),
        ("{" + BATCH + "{" + aliased("rolls { entry { text } }", 19) + "} }", "too-costly", "fewer aliases"),
        ('{ session(id: "x") {' + aliased("version", 21) + "} }", "invalid", "aliases of one field"),
        (
            'query($s: String = "s") { plan(name: "a", tables: 1, rounds: [], secret: $s) { secret } }',
            "invalid",
            "no default",
        ),
        (DOUBLING + "fragment F40 on Table { id }", "invalid", "Too many"),
        ("{" + BATCH + "{ rolls {" + "followUps {" * 10 + "id" + "}" * 13, "invalid", "levels in a query"),
        ("{ packs { id } }" + " " * 16 * 1024, "invalid", "bytes in a query"),
        ("{ a" * 4000, "unreadable", "nest"),
        ("{" + aliased("__typename", 101) + "}", "invalid", "root fields"),
        ("query A { __typename } query B { __typename }", "invalid", "operationName"),
        ("query($id: String!) { table(id: $id) { id } }", "invalid", "$id"),
        ("{ packs { idd } }", "invalid", "Did you mean 'id'"),
        ("{ packs", "unreadable", "Syntax Error"),
        ('{ plan(name: "a", tables: 1, rounds: [], secret: "s") { secret } }', "invalid", "as a variable"),
        ('mutation { joinSession(code: "K7QM-4XPD", requestId: "r") { token } }', "invalid", "a code as a variable"),
        ('mutation($c: String = "K7QM") { joinSession(code: $c, requestId: "r") { seat } }', "invalid", "no default"),
        ('subscription { sessionEvents(id: "x") { version } }', "invalid", "needs a WebSocket"),
    ],
    ids=range(18),
)
def test_a_request_is_refused_whole(http, query, code, cause):
    answer = ask(http, query)
    assert ("data" in answer, answer["errors"][0]["extensions"]["code"]) == (False, code)
    assert cause in answer["errors"][0]["message"]


def test_a_request_over_its_budget_is_refused_before_any_work(rest, http):
    """A move comes first, since it would leave a trace."""
    game = Game(rest, "warlord-terrain")
    lock = f'act(id: "{game.id}", requestId: "a", action: {{ lock: {{}} }}) {{ version }}'
    large = '{ theme: "jungle", seed: "1", width: 240, depth: 240, rolls: 100, balance: true }'
    create = f'createSession(procedure: "toxic-river", options: {{ parameters: {large} }}) {{ id }}'

    def send(fields):
        headers = {"Authorization": f"Bearer {game.tokens[1]}"}
        return http.post("/graphql", json={"query": f"mutation {{ {fields} }}"}, headers=headers).json()

    refused = send(f"{lock} {aliased(create, 20)}")
    assert ("data" in refused, refused["errors"][0]["extensions"]["code"]) == (False, "too-costly")
    assert rest("session", id=game.id)["version"] == 1
    assert send(lock) == {"data": {"act": {"version": 2}}}


def test_queries_as_apollo_writes_them(http, rest):
    events = SCHEMA.get_possible_types(SCHEMA.type_map["SessionEvent"])
    spreads = " ".join(f"... on {each} {{ ...F{each} __typename }}" for each in events)
    fragments = " ".join(f"fragment F{each} on {each} {{ version __typename }}" for each in events)
    made = ask(http, 'mutation { createSession(procedure: "toxic-river") { ...S } } fragment S on AnySession { id }')
    query = f"query($id: String!) {{ sessionEvents(id: $id) {{ {spreads} }} }} {fragments}"
    assert ask(http, query, id=made["data"]["createSession"]["id"])["data"]["sessionEvents"][0]["version"] == 1


def test_one_operations_switch_may_be_anothers_point(http):
    query = "query A($x: Boolean!) { __typename @skip(if: $x) }"
    query += " query B($x: Point!) { sight(from: $x, to: $x) { distance } }"
    answer = http.post("/graphql", json={"query": query, "operationName": "B", "variables": {"x": [1, 2]}}).json()
    assert answer["errors"][0]["extensions"]["code"] == "invalid"


@pytest.mark.parametrize(("query", "part"), [("{ __typename }", '"Query"'), ("{ none }", '"line":1,"column":3')])
def test_a_client_of_event_streams_gets_every_answer_as_one(http, query, part):
    text = http.post("/graphql", json={"query": query}, headers={"Accept": "text/event-stream"}).text
    assert (text.startswith("event: next"), part in text, "event: complete" in text) == (True, True, True)


def test_get_takes_queries_but_no_mutations_or_secrets(http):
    assert http.get("/graphql", params={"query": "{ packs { id } }"}).json()["data"]["packs"]
    for query in (
        'mutation { createSession(procedure: "x") { id } }',
        '{ plan(name: "a", tables: 1, rounds: []) { secret } }',
    ):
        assert http.get("/graphql", params={"query": query}).status_code == 405


def socket(server):
    return connect(
        f"ws://127.0.0.1:{server.port}/graphql",
        subprotocols=["graphql-transport-ws"],
        origin="https://example.org",
        proxy=None,
    )


def exchange(connection, **message):
    connection.send(json.dumps(message))
    return json.loads(connection.recv(10))


def test_a_subscription_follows_a_session_to_its_end(server, rest):
    game = Game(rest, "warlord-terrain")
    follow = f'subscription {{ sessionEvents(id: "{game.id}") {{ version type }} }}'
    lock = f'mutation {{ act(id: "{game.id}", requestId: "a", action: {{ lock: {{}} }}) {{ version }} }}'
    with socket(server) as watcher, socket(server) as player:
        assert exchange(watcher, type="connection_init") == {"type": "connection_ack"}
        heard = [exchange(watcher, type="subscribe", id="w", payload={"query": follow})]
        exchange(player, type="connection_init", payload={"Authorization": f"Bearer {game.tokens[2]}"})
        assert exchange(player, type="subscribe", id="p", payload={"query": lock})["payload"] == {
            "data": {"act": {"version": 2}}
        }
        game.act("lock", 1)
        heard += [json.loads(watcher.recv(10)) for _ in range(3)]
        refused = exchange(watcher, type="subscribe", id="w", payload={"query": follow.replace(game.id, "none")})
    assert [each["payload"]["data"]["sessionEvents"]["type"] for each in heard[:3]] == [
        "created",
        "deck-locked",
        "revealed",
    ]
    assert (heard[3], refused["payload"][0]["extensions"]["code"]) == ({"id": "w", "type": "complete"}, "not-found")
    streamed = server.http.post("/graphql", json={"query": follow}, headers={"Accept": "text/event-stream"}).text
    assert (streamed.count("event: next"), streamed.count("event: complete")) == (3, 1)


@pytest.mark.parametrize(
    ("message", "code"), [("nonsense", 4400), ('{"type": "subscribe", "id": "1", "payload": {}}', 4401)]
)
def test_a_socket_that_breaks_the_protocol_is_closed(server, message, code):
    with socket(server) as connection, pytest.raises(ConnectionClosed) as closed:
        connection.send(message)
        connection.recv(10)
    assert closed.value.rcvd.code == code


@pytest.mark.parametrize(
    ("payload", "code"), [({}, "invalid"), ({"query": "{"}, "unreadable"), ({"query": "{ none }"}, "invalid")]
)
def test_a_bad_operation_gets_an_error_and_leaves_its_socket_open(server, payload, code):
    with socket(server) as connection:
        exchange(connection, type="connection_init", payload=None)
        refused = exchange(connection, type="subscribe", id="1", payload=payload)
        assert (refused["type"], refused["payload"][0]["extensions"]["code"]) == ("error", code)
        assert exchange(connection, type="ping") == {"type": "pong"}


def test_a_socket_runs_a_hundred_operations_at_once(server, rest):
    follow = {"query": f'subscription {{ sessionEvents(id: "{Game(rest, "toxic-river").id}", after: 1) {{ type }} }}'}
    with socket(server) as connection:
        exchange(connection, type="connection_init")
        for number in range(100):
            connection.send(json.dumps({"type": "subscribe", "id": str(number), "payload": follow}))
        refused = exchange(connection, type="subscribe", id="more", payload=follow)
    assert (refused["id"], refused["payload"][0]["extensions"]["code"]) == ("more", "overloaded")
