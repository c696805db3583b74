import copy
import json

import graphql as gql
import pytest

from tests.clients import SCHEMA
from tests.promises.compatibility import OpenApiComparison, differences
from tests.promises.digests import RELEASES
from tests.promises.freeze import flags
from tests.servers import ROOT

OPENAPI = json.loads((ROOT / "schema/openapi.json").read_text())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


@each_release
def test_a_released_call_gets_the_same_answer(http, release):
    for method, path, body, status, recorded in json.loads((release / "calls.json").read_text())["calls"]:
        answer = http.request(method, path, json=body)
        assert (answer.status_code, list(differences(recorded, answer.json()))) == (status, []), path


@each_release
def test_openapi_has_no_breaking_change(release):
    assert list(OpenApiComparison(json.loads((release / "openapi.json").read_text()), OPENAPI).breaks()) == []


@each_release
def test_graphql_has_no_breaking_change(release):
    released = gql.build_schema((release / "schema.graphql").read_text())
    dangerous = gql.find_dangerous_changes(released, SCHEMA)
    assert (
        gql.find_breaking_changes(released, SCHEMA) == [each for each in dangerous if "DEFAULT" in each.type.name] == []
    )


@each_release
def test_every_released_command_and_flag_stays(release):
    for command, released in json.loads((release / "calls.json").read_text())["commands"]:
        assert set(released) <= set(flags()[command])


@pytest.mark.parametrize(
    ("change", "breaks"),
    [
        (lambda paths, _: paths.pop("/v1/rolls"), True),
        (lambda paths, _: paths["/v1/dice/rolls"]["get"]["parameters"].pop(), True),
        (lambda _, types: types["Trail"]["properties"].pop("width"), True),
        (lambda _, types: types["Trail"]["properties"].update(width={"type": "string"}), True),
        (lambda _, types: types["Trail"]["properties"].update(width={"type": ["number", "null"]}), True),
        (lambda _, types: types["ActRequest"]["required"].append("dryRun"), True),
        (lambda _, types: types["Tournament"]["properties"]["tables"].update(maximum=100), True),
        (lambda _, types: types["Deployment"]["enum"].remove("none"), True),
        (lambda _, types: types["ActionInput"]["oneOf"].pop(), True),
        (lambda _, types: types["Trail"]["properties"].update(colour={"type": "string"}), False),
        (lambda _, types: types["Tournament"]["properties"]["tables"].update(maximum=999), False),
    ],
)
def test_the_comparison_tells_a_break_from_an_addition(change, breaks):
    later = copy.deepcopy(OPENAPI)
    change(later["paths"], later["components"]["schemas"])
    assert bool(list(OpenApiComparison(OPENAPI, later).breaks())) is breaks
