import json

import graphql as gql
import jsonschema
import pytest
import yaml

from tabletopo.cli.server import schemas
from tests.clients import SCHEMA
from tests.servers import ROOT

OPENAPI = json.loads((ROOT / "schema/openapi.json").read_text())
OPERATIONS = {
    operation["operationId"]: (method.upper(), path, operation)
    for path, methods in OPENAPI["paths"].items()
    for method, operation in methods.items()
}


def test_the_committed_schemas_have_not_drifted(http):
    assert [name for name, text in schemas().items() if (ROOT / "schema" / name).read_text() != text] == [], (
        "Run make schema."
    )
    assert http.get("/openapi.json").json() == OPENAPI


def test_all_of_openapi_is_described():
    operations = [operation for path in OPENAPI["paths"].values() for operation in path.values()]
    things = {each["operationId"]: each for each in operations} | OPENAPI["components"]["schemas"]
    things |= {
        f"{name}.{key}": field for name, each in things.items() for key, field in each.get("properties", {}).items()
    }
    things |= {f"{each['operationId']}.{p['name']}": p for each in operations for p in each.get("parameters", ())}
    assert [name for name, thing in things.items() if not thing.get("description")] == []


def test_all_of_graphql_is_described_and_only_coordinates_and_own_data_are_scalars():
    things = {name: each for name, each in SCHEMA.type_map.items() if not name.startswith("__")}
    assert {name for name, each in things.items() if gql.is_scalar_type(each)} == {
        "String",
        "Int",
        "Float",
        "Boolean",
        "Point",
        "Path",
        "JsonObject",
    }
    for members in ("fields", "args"):
        things |= {
            f"{name}.{key}": one for name, each in things.items() for key, one in getattr(each, members, {}).items()
        }
    assert [name for name, thing in things.items() if not thing.description] == []
    assert list(SCHEMA.mutation_type.fields) == [
        "createSession",
        "act",
        "deleteSession",
        "createJoinCode",
        "joinSession",
        "savePack",
        "saveBoard",
    ]


@pytest.mark.parametrize(
    "file", [*ROOT.glob("tables/*/*.yaml"), ROOT / "docs/examples/desert.yaml"], ids=lambda file: file.name
)
def test_the_pack_schema_takes_our_packs_and_refuses_a_misspelling(file):
    schema, pack = json.loads((ROOT / "schema/pack.schema.json").read_text()), yaml.safe_load(file.read_text())
    jsonschema.validate(pack | {"x-author": {"any": "thing"}}, schema)
    assert not jsonschema.Draft202012Validator(schema).is_valid(pack | {"tabels": []})
