"""The one table of routes. It drives both the endpoints and the OpenAPI document."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from tabletopo.operations import catalogue, dice, layouts, own_packs, rolls, rulings, tournaments
from tabletopo.operations.operation import Operation
from tabletopo.operations.sessions import operations as sessions
from tabletopo.packs.inline import WithPack


@dataclass(frozen=True)
class Route:
    method: Literal["GET", "POST"]
    path: str
    name: str
    """Its `operationId`."""
    tag: str
    operation: Operation[Any, Any]
    id_field: str = "id"
    """The field of the request that `{id}` in the path fills."""
    status: int = 200
    files: tuple[str, ...] = ()
    """The extensions of the files that it can give."""
    upload: bool = False
    """Whether the body is a file."""
    streams: bool = False

    @cached_property
    def parameters(self) -> dict[str, Any]:
        """The JSON Schema of each parameter of its query string."""
        if self.method == "POST" and not self.upload:
            return {}
        model = own_packs.ImportOptions if self.upload else self.operation.request
        elsewhere = [self.id_field] * ("{id}" in self.path) + ["pack"] * issubclass(model, WithPack)
        fields = model.model_json_schema()["properties"]
        return {name: _in_a_url(schema) for name, schema in fields.items() if name not in elsewhere}


def _in_a_url(schema: dict[str, Any]) -> dict[str, Any]:
    """A URL has no null, and holds a list or a seed as text."""
    forms = [form for form in schema.get("anyOf", [{}]) if form.get("type") not in ("null", "array", "object")]
    merged = {**schema, **forms[0]}
    merged = {
        key: value for key, value in merged.items() if key not in ("anyOf", "title", "$comment") and value is not None
    }
    return merged | ({"type": "string"} if isinstance(merged["type"], list) else {})


MAPS = ("svg", "png", "pdf", "uvtt", "json")
ROUTES = (
    Route("GET", "/v1/tables", "listTables", "Tables", catalogue.tables),
    Route("GET", "/v1/tables/{id}/rolls", "getRolls", "Tables", rolls.rolls, "table"),
    Route("GET", "/v1/tables/{id}", "getTable", "Tables", catalogue.table_file, files=("csv", "md", "txt", "json")),
    Route("GET", "/v1/tables/{id}/lookup", "getLookup", "Tables", rolls.lookup, "table"),
    Route("POST", "/v1/rolls", "postRolls", "Tables", rolls.rolls),
    Route("POST", "/v1/lookups", "postLookup", "Tables", rolls.lookup),
    Route("GET", "/v1/dice/rolls", "getDiceRolls", "Dice", dice.dice_rolls),
    Route("GET", "/v1/dice/odds", "getDiceOdds", "Dice", dice.dice_odds),
    Route("GET", "/v1/features", "listFeatures", "Packs", catalogue.features),
    Route("GET", "/v1/themes", "listThemes", "Packs", catalogue.themes),
    Route("GET", "/v1/packs", "listPacks", "Packs", catalogue.packs),
    Route("POST", "/v1/packs/check", "checkPack", "Packs", own_packs.check_pack),
    Route("POST", "/v1/imports", "importTables", "Packs", own_packs.imports, upload=True),
    Route("GET", "/v1/layouts", "getLayout", "Layouts", layouts.layout_file, files=MAPS),
    Route("POST", "/v1/layouts", "postLayout", "Layouts", layouts.layout_file, files=MAPS),
    Route("POST", "/v1/layouts/check", "checkLayout", "Layouts", layouts.check_layout),
    Route("POST", "/v1/layouts/render", "renderLayout", "Layouts", layouts.render_layout, files=MAPS),
    Route("POST", "/v1/sessions", "createSession", "Sessions", sessions.create_session, status=201),
    Route("GET", "/v1/sessions/{id}", "getSession", "Sessions", sessions.session),
    Route("POST", "/v1/sessions/{id}/actions", "act", "Sessions", sessions.act),
    Route("GET", "/v1/sessions/{id}/events", "getEvents", "Sessions", sessions.session_events, streams=True),
    Route("GET", "/v1/sessions/{id}/layout", "getSessionLayout", "Sessions", sessions.session_layout, files=MAPS),
    Route("POST", "/v1/rulings/move", "ruleOnMove", "Rulings", rulings.move),
    Route("POST", "/v1/rulings/sight", "ruleOnSight", "Rulings", rulings.sight),
    Route("POST", "/v1/rulings/warlord", "ruleOnWarlord", "Rulings", rulings.warlord),
    Route("POST", "/v1/tournaments/plan", "planTournament", "Tournaments", tournaments.plan),
    Route("POST", "/v1/tournaments/sheets", "printTournament", "Tournaments", tournaments.sheets, files=("pdf", "csv")),
    Route("POST", "/v1/tournaments/verify", "verifyTournament", "Tournaments", tournaments.verify),
)
