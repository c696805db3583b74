"""Choosing a board, and the address as its record."""

import re

import pytest
from playwright.sync_api import expect

from tests.page.battlefield import assert_shows, panel, picture, query_of, settled, verdict
from tests.page.browsing import HOSTILE, assert_accessible, assert_in_view, button, enlarge_text, heading, press, tap

SMALL = "/?theme=deathburgh&seed=a&generator=2"


def test_a_first_visit_gets_a_board_of_generator_2_and_a_link_to_it(device, http):
    page = settled(device())
    asked = query_of(page)
    assert asked.keys() == {"theme", "seed", "generator"}
    assert_shows(page, http, f"/v1/layouts?theme=jungle&seed={asked['seed']}&generator=2")
    assert_in_view(page.locator(".map-frame"))
    assert_in_view(button(page, "New board"))


@pytest.mark.parametrize("tracker", ["", "&fbclid=x&utm_source=y&somethingNew=z"])
def test_a_link_of_the_first_release_keeps_its_board_and_gains_a_verdict(device, http, rest, tracker):
    query = "theme=putrid-pit&seed=a1&balance=true"
    page = device(f"/?{query}{tracker}")
    assert_shows(page, http, f"/v1/layouts?{query}")
    play = rest("checkLayout", layout=http.get(f"/v1/layouts?{query}").json())["play"]
    expect(verdict(page)).to_have_text(play["verdict"])
    expect(page.get_by_role("listitem")).to_have_text(play["findings"])


def test_an_address_as_the_first_release_wrote_it_keeps_its_board_and_its_options(device, http):
    query = (
        "theme=fungal-forest&seed=a1&packVersion=1&width=72&depth=48&rolls=3&longFeatures=true&deployment=shortEdges"
        "&deploymentDepth=12&gap=2&symmetry=rotational&stock=low-hill:2,chasm:0&stockOnly=false&arrangement=x"
        "&balance=false&generator=1"
    )
    page = device(f"/?{query}")
    assert_shows(page, http, f"/v1/layouts?{query}")
    press(page, "New board")
    kept = {"generator": "2", "deployment": "shortEdges", "symmetry": "rotational", "stock": "low-hill:2,chasm:0"}
    assert query_of(settled(page)).items() >= kept.items()


def test_its_own_tab_leaves_the_board_as_it_is(device):
    page = settled(device(SMALL))
    page.get_by_role("link", name="Battlefield").click()
    assert query_of(settled(page))["seed"] == "a"


def test_back_and_undo_return_to_the_last_board(device):
    page = device(SMALL)
    first = picture(page)
    press(page, "New board")
    second = picture(page)
    assert second != first
    for step, expected in [
        (page.go_back, first),
        (page.go_forward, second),
        (lambda: press(page, "Undo"), first),
        (lambda: press(page, "Redo"), second),
        (page.reload, second),
    ]:
        step()
        assert picture(page) == expected


def test_a_double_tap_makes_one_board(device):
    page = settled(device(SMALL))
    button(page, "New board").dblclick(delay=50)
    settled(page).go_back()
    assert query_of(page)["seed"] == "a"


def test_what_is_typed_outlives_the_main_button_and_a_change_of_theme(device, http):
    page = settled(device(SMALL))
    page.get_by_label("Width, in").fill("40")
    page.get_by_label("Seed").fill(HOSTILE)
    expect(verdict(page)).to_contain_text("Out of date")
    press(page, "Show this board")
    settled(page).get_by_label("Theme").select_option("dead-cavern")
    expect(heading(page)).to_have_text("Dead Cavern 40 × 48 in")
    page.get_by_label("Seed").press("Enter")
    assert query_of(settled(page)) == {"theme": "dead-cavern", "seed": HOSTILE, "width": "40", "generator": "2"}


def test_a_links_spelt_out_defaults_do_not_follow_it_to_another_theme(device, http):
    link = http.get("/v1/layouts?theme=deathburgh&seed=a&generator=2").json()["link"]
    page = settled(device(link.replace("/v1/layouts", "/")))
    page.get_by_label("Theme").select_option("ruins")
    assert_shows(page, http, "/v1/layouts?theme=ruins&seed=a")


def test_a_scenario_is_drawn_and_judged(device, http):
    page = settled(device("/?theme=countryside&seed=a&rolls=4"))
    expect(page.get_by_label("Scenario")).to_have_value("long-edges")
    page.get_by_label("Scenario").select_option("corners")
    layout = http.get("/v1/layouts?theme=countryside&seed=a&rolls=4&scenario=corners").json()
    assert_shows(page, http, layout["link"])
    expect(verdict(page)).to_contain_text(layout["play"]["verdict"].removesuffix("."))
    scenarios = {scenario["id"]: scenario for scenario in http.get("/v1/scenarios").json()["scenarios"]}
    expect(page.get_by_text(scenarios["corners"]["text"])).to_be_visible()
    expect(page.locator(".map-objective")).to_have_count(5)
    assert page.locator(".map-zone").first.evaluate("(zone) => zone.points.length") == len(
        layout["zones"][0]["outline"]
    )


def test_another_of_a_boards_scenarios_is_drawn_on_the_same_terrain(device):
    page = settled(device("/?theme=countryside&seed=a&rolls=4&scenario=diagonal,corners&drawn=corners"))
    expect(page.get_by_label("Scenario")).to_have_value("corners")
    page.get_by_label("Scenario").select_option("diagonal")
    assert query_of(settled(page)).items() >= {"scenario": "diagonal,corners", "drawn": "diagonal"}.items()
    page.get_by_label("Scenario").select_option("short-edges")
    assert "drawn" not in query_of(settled(page))


def test_a_refused_change_is_in_view_and_marks_the_map(device):
    page = settled(device(SMALL))
    page.get_by_text("More options").click()
    page.get_by_label("Width, in").fill("7")
    page.get_by_label("Arrangement").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("it must be 20 to 240")
    assert_in_view(page.get_by_role("alert"))
    expect(verdict(page)).to_contain_text("Out of date")
    expect(page.get_by_label("Width, in")).to_have_value("7")
    press(page, "Undo")
    expect(settled(page).get_by_role("alert")).to_have_count(0)


def test_a_refused_number_is_named_as_its_field_is(device):
    page = settled(device(SMALL))
    panel(page, "Measure")
    page.get_by_label("Move, in").fill("5000")
    tap(page, 2, 2)
    expect(page.get_by_role("alert")).to_have_text("The move should be at most 1000.")
    panel(page, "Board")
    page.get_by_text("More options").click()
    page.get_by_label("Strip depth").fill("-1")
    press(page, "Show this board")
    expect(page.get_by_role("alert")).to_have_text("The strip depth should be at least 0.")


def test_stock_is_picked_from_the_themes_list_and_kept_until_asked(device, http):
    page = settled(device("/?theme=fungal-forest&seed=a&generator=2&rolls=3"))
    page.get_by_text("The pieces you own").click()
    page.get_by_label("Low hill", exact=True).select_option("2")
    page.get_by_label("Chasm", exact=True).select_option("0")
    press(page, "Show this board")
    assert_shows(page, http, "/v1/layouts?theme=fungal-forest&seed=a&generator=2&rolls=3&stock=low-hill:2,chasm:0")
    page.get_by_label("Theme").select_option("deathburgh")
    expect(page.get_by_role("alert")).to_contain_text("no place in this theme")
    assert query_of(page)["stock"] == "low-hill:2,chasm:0"
    press(page, "Leave them out")
    assert_shows(page, http, "/v1/layouts?theme=deathburgh&seed=a&generator=2")


def test_a_clubs_list_becomes_the_stock(device, http):
    page = settled(device("/?theme=countryside&seed=a&rolls=3"))
    page.get_by_text("The pieces you own").click()
    sheet = b"Piece;Count;Size\nHill;2;10x8\nWood;1;9x7\n"
    page.get_by_label("Or open your club’s list").set_input_files({"name": "a.csv", "mimeType": "", "buffer": sheet})
    expect(page.get_by_label("I own nothing else")).to_be_checked()
    press(page, "Show this board")
    layout = http.get("/v1/layouts", params=query_of(settled(page))).json()
    assert sorted(piece["kind"] for piece in layout["pieces"]) == ["hill", "hill", "wood"]


@pytest.mark.parametrize(
    ("scheme", "width", "is_large"), [("light", 390, True), ("dark", 390, False), ("light", 1366, False)]
)
def test_every_panel_is_accessible(device, scheme, width, is_large):
    page = settled(device("/?theme=underway&seed=a&generator=2&rolls=3", width=width, color_scheme=scheme))
    if is_large:
        enlarge_text(page)
    for fold in page.locator("summary").all():
        fold.click()
    assert_accessible(page)
    panel(page, "Pieces")
    page.get_by_role("button", name=re.compile(" p1$")).click()
    assert_accessible(page)
    panel(page, "Measure")
    tap(page, 2, 2)
    expect(page.locator(".battlefield-hidden")).to_be_attached()
    assert_accessible(page)
    panel(page, "Share")
    assert_accessible(page)
