"""Which generator and which packs a request gets."""

import pytest

from tests.clients import Graph, Refused


def versions(layout):
    return layout["generator"], layout["packVersion"]


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ({}, (1, 1)),
        ({"packVersion": 2}, (1, 2)),
        ({"generator": 2}, (2, 2)),
        ({"generator": 2, "packVersion": 1}, (2, 1)),
        ({"scenario": "diagonal"}, (2, 2)),
        ({"scenario": "diagonal", "packVersion": 1}, (2, 1)),
        ({"openness": 0}, (2, 2)),
        ({"passage": 3}, (2, 2)),
        ({"snap": False}, (2, 2)),
        ({"theme": "countryside"}, (2, 2)),
        ({"theme": "jungle", "packVersion": 2}, (2, 2)),
    ],
)
def test_what_is_left_out_follows_from_the_rest(api, http, asked, expected):
    layout = api("layout", **{"theme": "underway", "seed": "v", "rolls": 2} | asked)
    assert versions(layout) == expected
    assert f"generator={expected[0]}" in layout["link"] and f"packVersion={expected[1]}" in layout["link"]
    assert http.get(layout["link"]).json()["pieces"] == layout["pieces"]


@pytest.mark.parametrize(
    ("asked", "where"),
    [
        ({"scenario": "corners", "snap": True}, ["scenario", "snap"]),
        ({"openness": 0.1, "passage": 2}, ["openness", "passage"]),
        ({"theme": "ruins"}, ["theme"]),
        ({"theme": "deathburgh", "packVersion": 2}, ["theme"]),
    ],
)
def test_generator_1_refuses_what_it_cannot_do(api, asked, where):
    with pytest.raises(Refused, match="needs generator 2") as refused:
        api("layout", **{"theme": "underway", "generator": 1} | asked)
    assert [(fault["rule"], fault["where"]) for fault in refused.value.faults] == [
        ("needs-generator", name) for name in where
    ]


def test_a_new_theme_is_not_in_the_old_packs(api):
    with pytest.raises(Refused, match="new in packVersion 2"):
        api("layout", theme="ruins", packVersion=1)


def test_latest_is_pinned_in_the_link_and_not_cached_for_good(http):
    pinned = http.get("/v1/layouts?theme=underway&seed=v&rolls=2&generator=2")
    latest = http.get("/v1/layouts?theme=underway&seed=v&rolls=2&generator=latest")
    assert latest.json() == pinned.json()

    def max_age(answer):
        return int(answer.headers["cache-control"].rpartition("=")[2])

    assert max_age(latest) <= 3600 < max_age(pinned)
    assert (
        Graph(http)("layout", theme="underway", seed="v", rolls=2, latestGenerator=True)["link"]
        == pinned.json()["link"]
    )
    assert http.get("/v1/layouts?theme=underway&generator=newest").json()["faults"][0]["where"] == "generator"


def test_graphql_tells_a_default_from_the_same_value_given(http):
    query = """query($one: Int) {
      left: layout(theme: "ruins", seed: "v", width: 30, depth: 22) { generator link }
      told: layout(theme: "ruins", seed: "v", width: 30, depth: 22, symmetry: none) { link }
      one: layout(theme: "ruins", generator: $one) { link }
      sight(parameters: {theme: "ruins", seed: "v", width: 30, depth: 22}, from: [0, 0], to: [0, 1]) { distance }
    }"""
    answer = http.post("/graphql", json={"query": query, "variables": {"one": 1}}).json()
    assert "symmetry=rotational" in answer["data"]["left"]["link"]
    assert "symmetry=none" in answer["data"]["told"]["link"]
    assert answer["data"]["sight"] == {"distance": 1}
    assert [error["path"] for error in answer["errors"]] == [["one"]]


def test_a_link_of_generator_1_names_nothing_new(rest):
    assert rest("layout", theme="deathburgh", seed="v")["link"] == (
        "/v1/layouts?theme=deathburgh&seed=v&packVersion=1&width=36&depth=36&longFeatures=false&deployment=longEdges"
        "&deploymentDepth=3&gap=2&symmetry=none&stockOnly=false&balance=false&generator=1"
    )


@pytest.mark.parametrize("theme", ["jungle", "underway", "putrid-pit", "deathburgh"])
def test_both_generators_roll_the_same_dice(rest, theme):
    def dice(generator):
        rolls = rest("layout", theme=theme, seed="same", generator=generator)["rolls"]
        return [(roll["dice"], [follow_up["dice"] for follow_up in roll["followUps"]]) for roll in rolls]

    assert dice(1) == dice(2) != []


@pytest.mark.parametrize(
    ("asked", "expected"), [({}, (1, 1)), ({"generator": 2}, (2, 2)), ({"packVersion": 2}, (2, 2))]
)
def test_an_event_takes_its_versions_as_a_layout_does(api, asked, expected):
    announcement = api("plan", name="Open", tables=1, rounds=[{"theme": "jungle"}], **asked)["announcement"]
    assert (announcement["generator"], announcement["packVersion"]) == expected


def test_an_event_on_generator_1_refuses_what_needs_generator_2(api):
    with pytest.raises(Refused, match="generator 2"):
        api("plan", name="Open", tables=1, rounds=[{"theme": "jungle"}], generator=1, packVersion=2)
