"""What `/docs` fills in works when it is sent."""

import pytest

from tests.contract.test_schemas import OPERATIONS


def send_example(http, name, session=None, token=None, **changes):
    method, path, operation = OPERATIONS[name]
    examples = {place: {} for place in ("path", "query")}
    for parameter in operation.get("parameters", ()):
        if "example" in parameter:
            examples[parameter["in"]][parameter["name"]] = parameter["example"]
    body = {}
    if "requestBody" in operation:
        media_type, content = next(iter(operation["requestBody"]["content"].items()))
        body = {"json" if media_type == "application/json" else "content": content["example"]}
    if changes:
        body["json"] = body["json"] | changes
    url = path.format(**examples["path"] or {"id": session})
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return http.request(method, url, params=examples["query"], headers=headers, **body)


@pytest.mark.parametrize("name", OPERATIONS)
def test_every_operation_has_an_example_that_works(http, name):
    _, path, _ = OPERATIONS[name]
    session = {}
    if path.startswith("/v1/sessions/"):
        session = send_example(http, "createSession").json()
        session["token"] = session["creatorToken"] if "delete" in name.lower() else session["seats"][0]["token"]
    if path.startswith("/v1/packs/{id}"):
        session = send_example(http, "savePack").json()
    if path.startswith("/v1/boards/{id}"):
        session = send_example(http, "saveBoard").json()
    changes = {}
    if name == "joinSession":
        made = send_example(http, "createSession").json()
        changes["code"] = send_example(http, "createJoinCode", made["id"], made["seats"][1]["token"]).json()["code"]
    answer = send_example(http, name, session.get("id"), session.get("token"), **changes)
    assert answer.is_success, answer.text


@pytest.mark.parametrize(
    ("name", "verdict"), [("verifyTournament", "valid"), ("checkPack", "valid"), ("checkLayout", "legal")]
)
def test_an_example_that_is_judged_passes(http, name, verdict):
    assert send_example(http, name).json()[verdict] is True
