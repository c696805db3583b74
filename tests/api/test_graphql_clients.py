"""What the usual clients send: persisted queries, batches and the newer media type."""

import json
import re
import subprocess
from hashlib import sha256
from pathlib import Path

import pytest

from tests.clients import Game
from tests.servers import ROOT, program

NODE = Path(__file__).with_name("node")
NEWER_TYPE = "application/graphql-response+json"


@pytest.fixture(scope="module")
def node():
    subprocess.run([program("npm"), "install", "--silent", "--no-package-lock"], cwd=NODE, check=True)

    def run(script, *arguments):
        done = subprocess.run([program("node"), script, *arguments], cwd=NODE, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


def test_the_audit_of_graphql_http(node, server):
    results = node("audit.js", f"{server.url}/graphql")
    required = [result for result in results if result["name"].startswith(("MUST", "SHOULD"))]
    assert len(required) > 30
    # Version 1.0 reads a body as JSON whatever its Content-Type says.
    assert [result["name"] for result in required if result["status"] != "ok"] == [
        "SHOULD respond with 4xx status code if content-type is not supplied on POST requests"
    ]


def test_apollo_client_and_graphql_sse(node, server, rest):
    game = Game(rest, "warlord-terrain")
    game.play_out()
    dice = [rest("rolls", table="jungle", seed=seed)["rolls"][0]["dice"] for seed in "ab"]
    unknown, registered, known = ["GET", "no-store"], ["POST", "no-store"], ["GET", "public, max-age=86400"]
    assert node("clients.js", f"{server.url}/graphql", game.id) == {
        "persisted": {"dice": dice, "requests": [unknown, registered, known]},
        "batched": {"dice": dice, "requests": [["POST", "no-store"]]},
        "streamed": ["created", "deck-locked", "revealed"],
    }


def test_the_manuals_cache_setting_keeps_two_boards_apart(node, server, rest):
    (setting,) = re.findall(r"```js\n(const cache = .*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    game = Game(rest, "warlord-terrain")
    cached = node("cache.js", f"{server.url}/graphql", setting, game.id, game.tokens[1])
    kinds = [piece["kind"] for piece in rest("layout", theme="jungle", seed="catachan")["pieces"]]
    assert cached["ours"] == kinds != cached["usual"]
    assert cached["version"] == 2


def persisted(query):
    return {"persistedQuery": {"version": 1, "sha256Hash": sha256(query.encode()).hexdigest()}}


def by_hash(http, query):
    return http.get("/graphql", params={"extensions": json.dumps(persisted(query))})


@pytest.mark.parametrize(
    ("query", "claimed"),
    [
        ("{ themes { id } }", "{ packs { name } }"),
        ('{ plan(name: "a", tables: 1, rounds: [], secret: "s") { secret } }',) * 2,
    ],
    ids=["another query's hash", "a secret in its text"],
)
def test_a_query_is_not_kept_under_a_false_hash_or_with_a_secret(http, query, claimed):
    refused = http.post("/graphql", json={"query": query, "extensions": persisted(claimed)}).json()
    assert refused["errors"][0]["extensions"]["code"] == "invalid"
    assert by_hash(http, claimed).json()["errors"][0]["message"] == "PersistedQueryNotFound"


def test_a_persisted_mutation_still_goes_only_by_post(http):
    mutation = 'mutation { createSession(procedure: "toxic-river") { version } }'
    assert http.post("/graphql", json={"query": mutation, "extensions": persisted(mutation)}).json()["data"]
    assert by_hash(http, mutation).status_code == 405
    assert http.post("/graphql", json={"extensions": persisted(mutation)}).json()["data"]


SEEDED = 'a: rolls(table: "jungle", seed: "1") { seed }'


@pytest.mark.parametrize(
    ("fields", "cache_control"),
    [
        (SEEDED, "public, max-age=86400"),
        (SEEDED + " packs { id }", "public, max-age=300"),
        (SEEDED + ' rolls(table: "jungle") { seed }', "no-store"),
        (SEEDED + ' table(id: "none") { id }', "no-store"),
    ],
)
def test_a_get_may_be_kept_as_long_as_all_its_fields_may(http, fields, cache_control):
    answer = http.get("/graphql", params={"query": f"{{ {fields} }}"})
    assert answer.headers["cache-control"] == cache_control
    again = http.get(answer.url, headers={"If-None-Match": answer.headers.get("etag", "*")})
    assert again.status_code == (200 if cache_control == "no-store" else 304)


def codes_of(batch):
    return [result["errors"][0]["extensions"]["code"] if "errors" in result else None for result in batch.json()]


def test_each_operation_of_a_batch_has_its_own_result_in_order(http, rest):
    game = Game(rest, "warlord-terrain")
    lock = f'mutation {{ act(id: "{game.id}", requestId: "a", action: {{ lock: {{}} }}) {{ version }} }}'
    read = f'{{ session(id: "{game.id}") {{ version }} }}'
    operations = [{"query": read}, {"query": "{"}, 7, {"query": lock}, {"query": read}]
    batch = http.post("/graphql", json=operations, headers={"Authorization": f"Bearer {game.tokens[1]}"})
    assert codes_of(batch) == [None, "unreadable", "invalid", None, None]
    assert [batch.json()[number]["data"]["session"]["version"] for number in (0, 4)] == [1, 2]


def test_a_batch_has_one_budget(http):
    million_dice = {"query": '{ a: diceRolls(expression: "100d6", count: 10000) { seed } }'}
    assert codes_of(http.post("/graphql", json=[million_dice])) == [None]
    assert codes_of(http.post("/graphql", json=[million_dice] * 3)) == [None, None, "too-costly"]


def test_a_batch_has_the_root_fields_of_one_query(http):
    sixty = {"query": "{" + " ".join(f"a{number}: __typename" for number in range(60)) + "}"}
    assert codes_of(http.post("/graphql", json=[sixty] * 2)) == [None, "invalid"]
    assert "operations in a batch" in http.post("/graphql", json=[sixty] * 101).json()["errors"][0]["message"]


@pytest.mark.parametrize(
    ("accept", "media_type", "status"),
    [
        ("*/*", "application/json", 200),
        (f"{NEWER_TYPE}, application/json", NEWER_TYPE, 400),
        (f"{NEWER_TYPE};q=0.5, application/json", "application/json", 200),
        (f"{NEWER_TYPE};q=0", "application/json", 200),
    ],
)
def test_the_status_of_a_bad_query_follows_the_media_type(http, accept, media_type, status):
    refused = http.post("/graphql", json={"query": "{ none }"}, headers={"Accept": accept})
    partly_refused = http.post("/graphql", json={"query": '{ table(id: "none") { id } }'}, headers={"Accept": accept})
    assert (refused.status_code, refused.headers["content-type"]) == (status, media_type)
    assert (partly_refused.status_code, partly_refused.headers["content-type"]) == (200, media_type)
