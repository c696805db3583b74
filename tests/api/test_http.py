import json
import socket

import pytest

from tests.clients import Game
from tests.servers import eventually

ROLLS = "/v1/tables/jungle/rolls"


def test_a_seeded_get_is_cacheable_and_an_unseeded_one_is_not(http):
    seeded, unseeded = http.get(ROLLS, params={"seed": 0}), http.get(ROLLS)
    assert "public" in seeded.headers["cache-control"]
    assert (unseeded.headers["cache-control"], "etag" in unseeded.headers) == ("no-store", False)
    assert http.get(ROLLS, params={"seed": 0}, headers={"If-None-Match": seeded.headers["etag"]}).status_code == 304
    assert http.get(ROLLS, params={"seed": 1}, headers={"If-None-Match": seeded.headers["etag"]}).status_code == 200
    assert http.post("/v1/rolls", json={"table": "jungle", "seed": 0}).json() == seeded.json()


def test_a_layouts_link_pins_every_option(http):
    options = {"width": 50.5, "depth": 40, "rolls": 4, "longFeatures": True, "deployment": "shortEdges", "gap": 1.25}
    options |= {"deploymentDepth": 9, "stock": "chasm:0,ruin:2", "arrangement": "a b&c", "symmetry": "rotational"}
    made = http.get("/v1/layouts", params={"theme": "Dead-Cavern", **options}).json()
    again = http.get(made["link"])
    assert again.json() == made
    assert set(again.url.params) == {*options, "theme", "seed", "generator", "packVersion", "balance", "stockOnly"}


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code", "cause"),
    [
        ("GET", f"{ROLLS}?cuont=2", None, 422, "invalid", 'no parameter "cuont". Did you mean count'),
        ("GET", f"{ROLLS}?count=1&count=2", None, 422, "invalid", "given twice"),
        ("GET", f"{ROLLS}?count=two&modifier=1.5", None, 422, "invalid", "valid integer. modifier: "),
        ("GET", f"{ROLLS}?seed=%ff", None, 400, "unreadable", "not UTF-8"),
        ("GET", "/v1/dice/rolls?expression=2d6+1", None, 422, "invalid", "%2B"),
        ("GET", "/v1/layouts?theme=jungle&width=nan", None, 422, "invalid", "width"),
        ("GET", "/v1/layouts?theme=jungle&generator=99", None, 422, "invalid", "no generator 99"),
        ("GET", "/v1/layout", None, 404, "not-found", "Did you mean /v1/layouts"),
        ("GET", "/static/..%2f..%2fapp.py", None, 404, "not-found", "no file"),
        ("GET", "/v1/sessions/none/events", None, 404, "not-found", "no session"),
        ("DELETE", "/v1/tables", None, 405, "method-not-allowed", "takes GET"),
        ("POST", "/v1/rolls", b"{", 400, "unreadable", "not JSON"),
        ("POST", "/v1/rolls", b"[]", 422, "invalid", "must be an object"),
        ("POST", "/v1/rolls", b'{"table": "jungle", "pack_version": 1}', 422, "invalid", 'no field "pack_version"'),
        ("POST", "/v1/tournaments/plan?secret=x", b"{}", 422, "invalid", "in the body"),
    ],
)
def test_a_refusal_is_a_problem_that_names_the_cause(http, method, path, body, status, code, cause):
    answer = http.request(method, path, content=body)
    assert (answer.status_code, answer.json()["status"], answer.json()["code"]) == (status, status, code)
    assert cause in answer.json()["detail"]
    assert (answer.headers["content-type"], answer.headers["access-control-allow-origin"]) == (
        "application/problem+json",
        "*",
    )


def test_a_preflight_lets_a_token_through(http):
    answer = http.options("/v1/sessions/x/actions", headers={"Origin": "https://example.org"})
    assert (answer.status_code, "authorization" in answer.headers["access-control-allow-headers"]) == (204, True)


@pytest.mark.parametrize("path", ["/v1/tables/jungle", "/v1/tables"])
@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [
        ("br, GZIP;q=0.1", "gzip"),
        ("*", "gzip"),
        ("identity", None),
        ("gzip;q=0", None),
        ("gzip;Q=0", None),
        ("*, gzip ; q=0.000", None),
    ],
)
def test_large_answers_are_compressed_for_those_who_ask(http, path, accepted, encoding):
    answer = http.get(path, headers={"Accept-Encoding": accepted})
    assert answer.headers.get("content-encoding") == encoding
    assert answer.content == http.get(path, headers={"Accept-Encoding": "identity"}).content


@pytest.mark.parametrize(("accepted", "encoding"), [("gzip, br", "gzip"), ("gzip;Q=0", None)])
def test_the_pages_own_files_are_compressed_too(http, accepted, encoding):
    answer = http.get("/static/page/style.css", headers={"Accept-Encoding": accepted})
    assert (answer.headers.get("content-encoding"), "Accept-Encoding" in answer.headers["vary"]) == (encoding, True)


@pytest.mark.parametrize("path", [f"{ROLLS}?seed=1", "/v1/layouts?theme=deathburgh&seed=1", "/", "/openapi.json"])
def test_if_none_match_takes_a_star_or_a_list(http, path):
    tag = http.get(path).headers["etag"]
    statuses = [http.get(path, headers={"If-None-Match": tags}).status_code for tags in ("*", f'"x", {tag}', '"x"')]
    assert statuses == [304, 304, 200]


def test_a_type_with_no_weight_is_not_wanted(http, rest):
    def type_of(path, accept):
        return http.get(path, headers={"Accept": accept}).headers["content-type"]

    assert type_of("/graphql?query={__typename}", "text/html").startswith("text/html")
    assert type_of("/graphql?query={__typename}", "text/html;q=0, */*") == "application/json"
    assert type_of(f"/v1/sessions/{Game(rest, 'toxic-river').id}/events", "text/event-stream;q=0") == "application/json"


def test_vary_names_each_header_by_which_an_answer_differs(http, rest):
    def varies(path):
        return set(http.get(path).headers.get_list("vary", split_commas=True))

    assert varies(f"{ROLLS}?seed=1") == {"Origin"}
    assert varies("/v1/tables") == {"Origin", "Accept-Encoding"}
    assert varies("/graphql?query={__typename}") == {"Origin", "Accept"}
    assert varies(f"/v1/sessions/{Game(rest, 'toxic-river').id}/events") == {"Origin", "Accept"}


def test_a_post_that_offers_an_upgrade_keeps_its_body(server):
    """Java's client offers HTTP/2 like this."""
    body = '{"table": "jungle"}'
    head = "POST /v1/rolls HTTP/1.1\r\nHost: x\r\nConnection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\n"
    head += f"HTTP2-Settings: AAEAAEAA\r\nContent-Length: {len(body)}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as line:
        line.sendall((head + body).encode())
        assert line.recv(12) == b"HTTP/1.1 200"


def test_a_trailing_slash_makes_no_difference(http):
    assert http.get("/v1/themes/").json() == http.get("/v1/themes").json()


def test_a_body_is_json_whatever_its_content_type(http):
    assert http.post("/v1/rolls", content=b'{"table": "jungle"}', headers={"Content-Type": "text/plain"}).is_success


def test_a_whole_number_may_have_a_point(http):
    assert len(http.post("/v1/rolls", content=b'{"table": "jungle", "count": 3.0}').json()["rolls"]) == 3


@pytest.mark.parametrize("connection", ["keep-alive", "close"])
def test_head_gives_the_headers_of_get(http, connection):
    head, whole = (
        http.request(each, ROLLS + "?seed=1", headers={"Connection": connection}) for each in ("HEAD", "GET")
    )
    assert (head.content, head.headers["content-length"]) == (b"", str(len(whole.content)))


def test_the_log_has_request_ids_and_no_secrets(server, rest, http):
    game = Game(rest, "warlord-terrain")
    seed = game.play_out()["seed"]
    made = http.get(ROLLS, headers={"X-Request-Id": 'x"\tforged'}).headers["x-request-id"]
    assert http.get("/v1/tables/nothing", headers={"X-Request-Id": "trace-7"}).headers["x-request-id"] == "trace-7"
    eventually(lambda: "trace-7" in server.log.read_text())
    lines = {line.get("requestId"): line for line in map(json.loads, server.log.read_text().splitlines())}
    assert (lines["trace-7"]["route"], lines["trace-7"]["code"], lines[made]["status"]) == (
        "/v1/tables/{id}",
        "not-found",
        200,
    )
    told = server.log.read_text() + http.get("/metrics").text
    assert not any(secret in told for secret in (seed, game.id, "forged", *game.tokens.values()))
    stored = b"".join(file.read_bytes() for file in server.folder.glob("sessions.*"))
    assert game.id.encode() in stored and not any(token.encode() in stored for token in game.tokens.values())
