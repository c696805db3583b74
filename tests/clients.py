"""One way to call an operation over either transport, so that every scenario runs through both."""

import base64
from itertools import count

import graphql as gql
from pydantic.alias_generators import to_camel

from tests.servers import ROOT

SCHEMA = gql.build_schema((ROOT / "schema/schema.graphql").read_text())
GETS = {
    "tables": "/v1/tables",
    "table": "/v1/tables/{id}",
    "lookup": "/v1/tables/{table}/lookup",
    "rolls": "/v1/tables/{table}/rolls",
    "diceRolls": "/v1/dice/rolls",
    "diceOdds": "/v1/dice/odds",
    "features": "/v1/features",
    "themes": "/v1/themes",
    "packs": "/v1/packs",
    "session": "/v1/sessions/{id}",
    "sessionEvents": "/v1/sessions/{id}/events",
}
POSTS = {
    "rolls": "/v1/rolls",
    "lookup": "/v1/lookups",
    "layout": "/v1/layouts",
    "checkLayout": "/v1/layouts/check",
    "checkPack": "/v1/packs/check",
    "createSession": "/v1/sessions",
    "act": "/v1/sessions/{id}/actions",
    **{name: f"/v1/rulings/{name}" for name in ("move", "sight", "warlord")},
    **{name: f"/v1/tournaments/{name}" for name in ("plan", "verify")},
}
LISTS = {"tables": "tables", "features": "features", "themes": "themes", "packs": "packs", "sessionEvents": "events"}


class Refused(Exception):
    def __init__(self, problem):
        super().__init__(f"{problem['code']}: " + " ".join(fault["message"] for fault in problem["faults"]))
        self.code, self.status, self.faults = problem["code"], problem["status"], problem["faults"]


def _bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


class Rest:
    def __init__(self, http):
        self.http = http

    def __call__(self, operation, /, token=None, **fields):
        if operation == "importTables":
            content = base64.b64decode(fields.pop("base64")) if "base64" in fields else fields.pop("text").encode()
            answer = self.http.post("/v1/imports", params=fields, content=content)
        else:
            posted = operation in POSTS and (operation not in GETS or "pack" in fields)
            template = (POSTS if posted else GETS)[operation]
            rest = {key: value for key, value in fields.items() if f"{{{key}}}" not in template}
            sent = {"json": rest} if posted else {"params": rest}
            answer = self.http.request(
                "POST" if posted else "GET", template.format(**fields), headers=_bearer(token), **sent
            )
        if answer.is_error:
            raise Refused(answer.json())
        return answer.json()[LISTS[operation]] if operation in LISTS else answer.json()


def everything(sort, above=()):
    """A selection of every field."""
    sort = gql.get_named_type(sort)
    if gql.is_abstract_type(sort):
        return (
            "{" + " ".join(f"...on {each}{everything(each, above)}" for each in SCHEMA.get_possible_types(sort)) + "}"
        )
    if not gql.is_object_type(sort):
        return ""
    if above.count(sort) == 2:
        return "{__typename}"
    return "{" + " ".join(name + everything(field.type, (*above, sort)) for name, field in sort.fields.items()) + "}"


def _one_of(value):
    rest = {key: each for key, each in value.items() if key != "type"}
    return {
        to_camel(value["type"].replace("-", "_")): rest if value["type"] not in ("finish", "undo", "skip") else True
    }


class Graph:
    def __init__(self, http):
        self.http = http

    def __call__(self, operation, /, token=None, **fields):
        root = SCHEMA.query_type if operation in SCHEMA.query_type.fields else SCHEMA.mutation_type
        field = root.fields[operation]
        declared = ", ".join(f"${name}: {argument.type}" for name, argument in field.args.items())
        passed = ", ".join(f"{name}: ${name}" for name in field.args)
        query = f"{root.name.lower()}({declared}) {{ {operation}({passed}) {everything(field.type)} }}"
        variables = {key: _one_of(value) if key in ("action", "act") else value for key, value in fields.items()}
        answer = self.http.post(
            "/graphql", json={"query": query, "variables": variables}, headers=_bearer(token)
        ).json()
        if "errors" in answer:
            raise Refused(answer["errors"][0]["extensions"])
        return answer["data"][operation]


class Game:
    """A session, played from every seat."""

    ids = count()

    def __init__(self, api, procedure="terrain-setup", seed=None, **options):
        self.api = api
        self.now = api("createSession", procedure=procedure, options=options, **({"seed": seed} if seed else {}))
        self.id, self.tokens = self.now["id"], {each["seat"]: each["token"] for each in self.now.pop("seats")}

    @property
    def state(self):
        return self.now["state"]

    def send(self, action, seat=None, **request):
        request = {
            "requestId": f"r{next(self.ids)}",
            "expectedVersion": self.now["version"],
            "action": action,
        } | request
        after = self.api("act", id=self.id, token=self.tokens[seat or self.now["waitingFor"][0]], **request)
        self.now = self.now if request.get("dryRun") else after
        return after

    def act(self, sort, seat=None, **fields):
        return self.send({"type": sort, **fields}, seat)

    def take_first(self):
        choice = self.now["choices"][0]
        return self.send(choice["action"], choice["seat"])

    def play_out(self):
        while self.now["status"] == "active":
            self.take_first()
        return self.now
