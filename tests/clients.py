"""One way to call an operation over either transport, so that every scenario runs through both."""

import base64
from itertools import count

import graphql as gql
from pydantic.alias_generators import to_camel

from tests.servers import ROOT

SCHEMA = gql.build_schema((ROOT / "schema/schema.graphql").read_text())
LONG_SELECTION = 600
GETS = {
    "tables": "/v1/tables",
    "table": "/v1/tables/{id}",
    "lookup": "/v1/tables/{table}/lookup",
    "rolls": "/v1/tables/{table}/rolls",
    "tableOdds": "/v1/tables/{table}/odds",
    "diceRolls": "/v1/dice/rolls",
    "diceOdds": "/v1/dice/odds",
    "features": "/v1/features",
    "themes": "/v1/themes",
    "stockKinds": "/v1/themes/{theme}/kinds",
    "packs": "/v1/packs",
    "scenarios": "/v1/scenarios",
    "pack": "/v1/packs/{id}",
    "board": "/v1/boards/{id}",
    "session": "/v1/sessions/{id}",
    "sessionEvents": "/v1/sessions/{id}/events",
    "sessionPack": "/v1/sessions/{id}/pack",
    "seat": "/v1/sessions/{id}/seat",
}
POSTS = {
    "rolls": "/v1/rolls",
    "lookup": "/v1/lookups",
    "layout": "/v1/layouts",
    "checkLayout": "/v1/layouts/check",
    "editLayout": "/v1/layouts/edit",
    "checkPack": "/v1/packs/check",
    "savePack": "/v1/packs",
    "saveBoard": "/v1/boards",
    "createSession": "/v1/sessions",
    "act": "/v1/sessions/{id}/actions",
    "createJoinCode": "/v1/sessions/{id}/join-codes",
    "joinSession": "/v1/join",
    "deleteSession": "/v1/sessions/{id}/delete",
    **{name: f"/v1/rulings/{name}" for name in ("move", "sight", "reach", "view", "route", "warlord")},
    **{name: f"/v1/tournaments/{name}" for name in ("plan", "verify")},
    "tournamentParts": "/v1/tournaments/parts",
}
UPLOADS = {"importTables": "/v1/imports", "collection": "/v1/collections"}
LISTS = {name: name for name in ("tables", "features", "themes", "scenarios", "packs")} | {"sessionEvents": "events"}
LISTS["stockKinds"] = "kinds"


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
        if operation in UPLOADS:
            content = base64.b64decode(fields.pop("base64")) if "base64" in fields else fields.pop("text").encode()
            answer = self.http.post(UPLOADS[operation], params=fields, content=content)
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


def everything(sort, fragments, above=(), known=()):
    """A selection of every field but those known. Long ones go in `fragments`, which keeps a query within the limit."""
    sort = gql.get_named_type(sort)
    if gql.is_abstract_type(sort):
        shared = list(getattr(sort, "fields", ()))
        members = [each for each in SCHEMA.get_possible_types(sort) if each.fields.keys() - shared]
        parts = [f"...on {each}{everything(each, fragments, above, shared)}" for each in members]
        return "{" + " ".join(shared + parts) + "}"
    if not gql.is_object_type(sort):
        return ""
    if above.count(sort) == 2:
        return "{__typename}"
    wanted = {name: field for name, field in sort.fields.items() if name not in known}
    fields = " ".join(name + everything(field.type, fragments, (*above, sort)) for name, field in wanted.items())
    if len(fields) > LONG_SELECTION:
        fields = "..." + fragments.setdefault(f"on {sort}{{{fields}}}", f"F{len(fragments)}")
    return f"{{{fields}}}"


def _one_of(value):
    rest = {key: each for key, each in value.items() if key != "type"}
    has_no_fields = value["type"] in ("finish", "withdraw-finish", "decline-finish", "undo", "skip")
    return {to_camel(value["type"].replace("-", "_")): True if has_no_fields else rest}


def _gathered(value):
    """GraphQL takes the `x-` keys of an object in its `ownData`."""
    if isinstance(value, list):
        return [_gathered(item) for item in value]
    if not isinstance(value, dict):
        return value
    own = {key: each for key, each in value.items() if key.startswith("x-")}
    fields = {key: _gathered(each) for key, each in value.items() if key not in own}
    return fields | {"ownData": own} if own else fields


def _spread(fields):
    """An object as REST gives it."""
    own = fields.pop("ownData", None) or {}
    return fields | own


class Graph:
    def __init__(self, http):
        self.http = http

    def __call__(self, operation, /, token=None, **fields):
        root = SCHEMA.query_type if operation in SCHEMA.query_type.fields else SCHEMA.mutation_type
        field = root.fields[operation]
        declared = ", ".join(f"${name}: {argument.type}" for name, argument in field.args.items())
        passed = ", ".join(f"{name}: ${name}" for name in field.args)
        fragments = {}
        query = f"{root.name.lower()}({declared}) {{ {operation}({passed}) {everything(field.type, fragments)} }}"
        query += "".join(f"fragment {name} {body}" for body, name in fragments.items())
        variables = {key: _one_of(value) if key in ("action", "act") else value for key, value in fields.items()}
        if "edits" in fields:
            variables["edits"] = [_one_of(edit) for edit in fields["edits"]]
        answer = self.http.post(
            "/graphql", json={"query": query, "variables": _gathered(variables)}, headers=_bearer(token)
        ).json(object_hook=_spread)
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
        self.creator_token = self.now.pop("creatorToken")
        del self.now["joinCodes"]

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
