"""A player scans the code on a table's sheet."""

from playwright.sync_api import expect

from tests.maps.test_event_sheets import EVENT
from tests.maps.test_sheets import scanned


def is_a_layout(answer):
    return "/v1/layouts" in answer.url and answer.headers.get("content-type", "").startswith("application/json")


def test_a_later_rounds_code_shows_that_table_with_that_rounds_scenario(device, server, http):
    sheets = http.post("/v1/tournaments/sheets", json=EVENT | {"baseUrl": server.url, "round": 2, "table": 2})
    ((url,),) = scanned(sheets.content)
    wanted = http.get(http.post("/v1/tournaments/plan", json=EVENT).json()["rounds"][1]["tables"][1]["link"]).json()
    page = device("/healthz")
    with page.expect_response(is_a_layout) as fetched:
        page.goto(url)
    shown = http.get(fetched.value.url).json()
    assert (shown["scenario"], shown["pieces"]) == ("diagonal", wanted["pieces"])
    expect(page.locator(".map-objective")).to_have_count(len(wanted["objectives"]))
