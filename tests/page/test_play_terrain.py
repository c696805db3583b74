"""A terrain set-up, played with fingers and keys."""

import math
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.boards import circle
from tests.clients import Game
from tests.page.browsing import (
    assert_accessible,
    assert_in_view,
    button,
    download,
    drag,
    enlarge_text,
    heading,
    press,
    press_on,
    tap,
)
from tests.page.network import Held
from tests.page.playing import bar, code_shown, confirm, expect_heading, join, seated, session_of, start

HILL, STREAM = [4, 4], [2, 2]
PREVIEWS = "**/actions"


def length_of(path):
    return sum(math.dist(*leg) for leg in pairwise(path))


def set_up(rest, theme="jungle", **options):
    return Game(rest, seed="fingers", theme=theme, generator=2, handDice=True, review=True, **options)


def roll_for(rest, game, theme, kind, *more):
    entry = next(entry for entry in rest("table", id=theme)["entries"] if kind in entry["kinds"])
    game.act("roll", dice=[entry["min"] // 2, entry["min"] - entry["min"] // 2, *more])


def layout_of(rest, game):
    return rest("session", id=game.id)["state"]["layout"]


def suggestions(page):
    return page.get_by_role("group", name="Suggestions").get_by_role("button")


def take_a_turn(page, now):
    """Does the first thing that the page offers."""
    choice = now["choices"][0]
    kind = choice["action"]["type"]
    if kind in ("roll", "skip"):
        press(page, choice["label"])
    elif kind == "consent":
        press(page, "Agree")
    else:
        press(page, choice["label"])
        confirm(page)


def play_out(rest, phones):
    session = session_of(phones[0])
    now = rest("session", id=session)
    while now["state"]["phase"] != "review":
        take_a_turn(phones[now["waitingFor"][0] - 1], now)
        now = rest("session", id=session, after=now["version"], wait=20)
    return now


def test_two_phones_set_up_a_jungle_with_control_points(device, rest):
    host, guest = device("/?view=play"), device("/?view=play")
    start(host, "Terrain set-up", seed="s2", Scenario="control-points")
    join(guest, code_shown(host))
    expect_heading(guest, "Waiting for Red to roll")
    layout = play_out(rest, [host, guest])["state"]["layout"]
    assert layout["trails"] and layout["objectives"]

    press(host, "Accept the table")
    expect(bar(guest)).to_contain_text("Red has accepted the table.")
    press(guest, "Accept the table")
    expect_heading(host, "The table is set")
    expect(host.get_by_text(layout["play"]["verdict"])).to_be_visible()
    host.get_by_text("Sheets, pictures and files").click()
    assert download(host, "Set-up sheet").path().read_bytes().startswith(b"%PDF")
    assert_accessible(host)
    press(host, "Open in Battlefield")
    expect(host).to_have_url(re.compile("view=battlefield&board="))


def test_every_theme_takes_a_first_piece_by_a_tap_and_is_finished_on_one_device(device, rest):
    page = device("/?view=play")
    for theme in rest("themes", packVersion=2):
        page.goto("/?view=play")
        start(page, "Terrain set-up", seed="every", one_device=True, Theme=theme["id"])
        if not theme["pieces"]:
            press_on(bar(page).get_by_role("button", name="Roll"))
        expect_heading(page, "Red’s turn to place")
        expect(button(page, "Confirm")).to_be_disabled()
        tap(page, theme["width"] / 2 - 4, theme["depth"] / 2 - 4)
        confirm(page)
        expect(button(page, "Undo")).to_be_visible()
    press(page, "Let the server finish")
    press(page, "Yes, finish")
    expect_heading(page, "The table is set")


def test_a_stream_and_its_trails_are_drawn_with_a_finger(device, rest):
    game = set_up(rest, rolls=1)
    game.act("roll", dice=STREAM)
    red, blue = seated(device, game, 1), seated(device, game, 2)
    drag(red, (22, 1.5), (25, 10), (21, 24), (24, 36), (20, 46))
    expect(bar(red)).to_contain_text("That is legal.")
    tap(red, 21.5, 24)
    confirm(red)
    (stream,) = layout_of(rest, game)["pieces"]
    assert (stream["path"][0][1], stream["path"][-1][1]) == (0, 48)
    assert math.dist(stream["crossings"][0]["at"], (21.5, 24)) < 1

    expect_heading(blue, "Your turn to lay trails")
    drag(blue, (21, 23), (14, 21), (8, 22), (1.5, 24))
    expect(bar(blue)).to_contain_text("to the west edge")
    scrolled = blue.evaluate("scrollY")
    drag(blue, (23, 24), (45, 22), (71, 24))
    expect(bar(blue)).to_contain_text(re.compile(r"Trail t2 is (49|50)\.\d+ in long; it must be 12 to 36 in"))
    assert_in_view(bar(blue).get_by_role("alert"))
    expect(button(blue, "Confirm")).to_be_disabled()
    assert blue.evaluate("scrollY") == scrolled
    drag(blue, (23, 24), (28, 22), (31, 12), (32, 1))
    expect(bar(blue)).to_contain_text("to the north edge")
    confirm(blue)
    assert [trail["to"] for trail in layout_of(rest, game)["trails"]] == ["west", "north"]


def test_the_last_trail_is_previewed_and_can_be_undone(device, rest):
    game = set_up(rest, rolls=2)
    game.act("roll", dice=[3, 4, 1])
    game.act("place", kind="clearing", outline=circle(19, 24, 12))
    game.act("roll", dice=HILL)
    game.act("place", outline=circle(42, 24, 8))
    red, blue = seated(device, game, 1), seated(device, game, 2)
    drag(red, (21, 24), (28, 25), (36, 24))
    expect(bar(red)).to_contain_text(re.compile(r"13(\.\d)? in to Barren hill p2"))
    expect(red.locator(".map-line.ghost")).to_be_visible()
    confirm(red)
    press(blue, "Accept the table")
    expect(bar(red)).to_contain_text("has accepted")
    press(red, "Undo")
    expect_heading(red, "Your turn to lay trails")
    tap(red, 19, 47)
    confirm(red)
    expect(button(blue, "Accept the table")).to_be_visible()
    assert [trail["to"] for trail in layout_of(rest, game)["trails"]] == ["south"]


def test_a_long_chasm_is_refused_and_a_short_one_stands(device, rest):
    game = set_up(rest, "dead-cavern")
    roll_for(rest, game, "dead-cavern", "chasm")
    red, blue = seated(device, game, 1), seated(device, game, 2)
    red.get_by_label("Length, in").fill("44")
    tap(red, 30, 20)
    expect(bar(red)).to_contain_text("Player 2 must agree to its length.")
    confirm(red)
    expect(bar(blue)).to_contain_text(re.compile(r"chasm is (44|43\.[89]|44\.[12]) in long.*it may be 36 in"))
    assert_accessible(blue)
    press(blue, "Refuse")
    expect(bar(red)).to_contain_text("Player 2 refused the long one. It may be 36 in at most.")
    drag(red, (1, 24), (25, 20), (50, 24))
    expect(bar(red)).to_contain_text("consent was refused")
    drag(red, (1, 24), (15, 20), (30, 24))
    confirm(red)
    assert length_of(layout_of(rest, game)["pieces"][0]["path"]) == pytest.approx(31, abs=1)


def test_the_second_crossing_of_a_long_river_is_sited_with_the_first_in_sight(device, rest):
    game = set_up(rest, "fungal-forest")
    roll_for(rest, game, "fungal-forest", "river")
    red, blue = seated(device, game, 1), seated(device, game, 2)
    drag(red, (0, 20), (20, 26), (45, 20), (71, 26))
    expect(bar(red)).to_contain_text("must agree")
    tap(red, 20, 26)
    confirm(red)
    press(blue, "Agree")
    expect_heading(blue, "Your turn to site a crossing")
    expect(blue.locator(".play-crossing")).to_have_count(1)
    tap(blue, 22, 27)
    expect(bar(blue).get_by_role("alert")).to_contain_text("6 in")
    blue.get_by_label("Ford").check()
    tap(blue, 55, 24)
    expect(blue.locator(".play-crossing")).to_have_count(2)
    confirm(blue)
    crossings = layout_of(rest, game)["pieces"][0]["crossings"]
    assert [(each["kind"], round(each["at"][0] / 5) * 5) for each in crossings] == [("bridge", 20), ("ford", 55)]


def test_a_waterfall_s_stream_is_drawn_from_its_rim(device, rest):
    game = set_up(rest, "underway")
    roll_for(rest, game, "underway", "waterfall", 1)
    game.act("place", outline=circle(30, 24, 6))
    page = seated(device, game, 1)
    expect(button(page, "Add no stream")).to_be_visible()
    drag(page, (30, 25), (31, 34), (28, 47))
    confirm(page)
    assert layout_of(rest, game)["pieces"][1]["anchor"] == "p1"


def test_the_form_that_is_picked_is_the_one_placed_and_it_turns(device, rest):
    game = set_up(rest)
    game.act("roll", dice=[1, 1, 6])
    page = seated(device, game, 1)
    suggestions(page).filter(has_text="Tar pits").first.click()
    tap(page, 15, 24)
    expect(bar(page)).to_contain_text("Tar pits. That is legal.")
    ghost = page.locator(".map-area.ghost")
    unturned = ghost.get_attribute("points")
    press(page, "Turn it")
    expect(ghost).not_to_have_attribute("points", unturned)
    confirm(page)
    assert layout_of(rest, game)["pieces"][0]["name"] == "Tar pits"
    tap(page, 15, 24)
    expect(page.locator(".piece-facts")).to_contain_text("Tar pits")


def test_a_stream_tapped_onto_a_clearing_gets_the_amount_and_a_way_out(device, rest):
    game = set_up(rest)
    game.act("roll", dice=[3, 4, 1])
    game.act("place", kind="clearing", outline=circle(36, 24, 12))
    game.act("roll", dice=STREAM)
    page = seated(device, game, 2)
    tap(page, 36, 24)
    alert = bar(page).get_by_role("alert")
    expect(alert).to_contain_text(re.compile(r"overlaps Clearing p1 by \d.*draw the line with your finger"))
    expect(alert).not_to_contain_text("send a path")
    assert_in_view(alert)


def test_only_the_latest_preview_is_shown_and_confirmed(device, rest):
    game = set_up(rest)
    game.act("roll", dice=HILL)
    page = seated(device, game, 1)
    expect(button(page, "Confirm")).to_be_disabled()
    slow = Held(page, PREVIEWS)
    tap(page, 12, 24)
    slow.wait_for(1)
    tap(page, 60, 24)
    slow.wait_for(2)
    expect(button(page, "Confirm")).to_be_disabled()
    slow.answer(1)
    slow.answer(0)
    slow.stop()
    game.act("rename", 2, name="Blue")
    expect(page.get_by_role("region", name="Players")).to_contain_text("Blue")
    confirm(page)
    assert min(x for x, _ in layout_of(rest, game)["pieces"][0]["outline"]) > 50


def test_a_double_tap_on_confirm_is_one_move(device, rest):
    page = device("/?view=play")
    start(page, "Terrain set-up", seed="s2", one_device=True)
    press(page, "Roll 2D6")
    page.wait_for_timeout(500)
    suggestions(page).first.click()
    expect(button(page, "Confirm")).to_be_enabled()
    page.wait_for_timeout(500)
    box = button(page, "Confirm").bounding_box()
    page.mouse.dblclick(box["x"] + 20, box["y"] + 20, delay=120)
    expect_heading(page, "Blue’s turn to roll")
    page.wait_for_timeout(500)
    events = rest("sessionEvents", id=session_of(page))
    assert [event["type"] for event in events] == ["created", "rolled", "placed"]


def test_a_road_is_rolled_by_hand_and_drawn_by_keyboard_in_large_text(device, rest):
    game = set_up(rest)
    page = seated(device, game, 1)
    enlarge_text(page)
    page.get_by_label("Your own dice").fill("55")
    page.keyboard.press("Enter")
    expect_heading(page, "Your turn to place")
    expect(heading(page)).to_be_focused()
    table, foot = page.get_by_role("application").bounding_box(), bar(page).bounding_box()
    assert foot["y"] > table["y"] + 0.8 * table["height"], "The bar hides the map."
    for key in ["Tab", *["Shift+ArrowUp"] * 4, "Space", *["Shift+ArrowDown"] * 8, "Space"]:
        page.keyboard.press(key)
    expect(bar(page)).to_contain_text("Road, 48 in long. That is legal.")
    assert_in_view(button(page, "Confirm"))
    assert_accessible(page)
    button(page, "Confirm").press("Enter")
    expect_heading(page, "Waiting for Player 2 to roll")
    assert {x for x, _ in layout_of(rest, game)["pieces"][0]["path"]} == {36}


def test_a_control_point_out_of_place_is_refused_in_words(device, rest):
    game = Game(rest, seed="s", theme="deathburgh", scenario="control-points", rolls=5)
    while game.state["phase"] == "place":
        game.take_first()
    page = seated(device, game, 2)
    press(page, "Roll for the number of control points")
    expect_heading(page, "Your turn to place a control point")
    tap(page, 10, 10)
    expect(bar(page)).to_contain_text("from the centre")
    suggestions(page).first.click()
    confirm(page)
    expect(page.locator(".map-objective")).to_have_count(1)


@pytest.mark.parametrize(
    ("theme", "kind", "stroke", "verdict"),
    [
        ("jungle", "ravine", [(50, 47), (52, 38), (49, 29)], r"Ravine, (19|20)(\.\d)? in long\. That is legal"),
        ("dead-cavern", "rock-wall", [(10, 10), (30, 14), (55, 10)], r"rock wall, 4\d(\.\d)? in long.*must agree"),
    ],
)
def test_each_sort_of_line_can_be_drawn(device, rest, theme, kind, stroke, verdict):
    game = set_up(rest, theme)
    roll_for(rest, game, theme, kind)
    page = seated(device, game, 1)
    expect(button(page, "Confirm")).to_be_disabled()
    drag(page, *stroke)
    expect(bar(page)).to_contain_text(re.compile(verdict))


def test_a_drawn_course_outlasts_a_change_of_piece(device, rest):
    game = set_up(rest, "putrid-pit")
    roll_for(rest, game, "putrid-pit", "river")
    page = seated(device, game, 1)
    expect(button(page, "Confirm")).to_be_disabled()
    drag(page, (10, 1), (14, 14), (30, 14), (34, 1))
    page.get_by_label("Piece", exact=True).select_option("river/")
    confirm(page)
    (piece,) = layout_of(rest, game)["pieces"]
    assert piece["kind"] == "river"
    assert piece["path"][0] + piece["path"][-1] == pytest.approx([10, 0, 34, 0], abs=0.5)


def test_a_settlement_is_turned_with_its_huts_and_gets_cleared_ground_and_a_road(device, rest):
    game = set_up(rest)
    game.act("roll", dice=[1, 2, 1])
    red, blue = seated(device, game, 1), seated(device, game, 2)
    tap(red, 30, 24)
    press(red, "Turn it")
    confirm(red)
    blue.get_by_label("Your own dice").fill("3 4 1")
    press(blue, "Roll 2D6")
    blue.get_by_label("Piece", exact=True).select_option(label="Cleared ground")
    tap(blue, 31, 25)
    confirm(blue)
    red.get_by_label("Your own dice").fill("5 5")
    press(red, "Roll 2D6")
    expect_heading(red, "Your turn to place")
    drag(red, (71, 20), (50, 22), (31, 24))
    confirm(red)
    settlement, ground, road = layout_of(rest, game)["pieces"]
    assert settlement["parts"]
    assert ground["anchor"] == road["anchor"] == settlement["id"]


def test_a_preview_that_a_request_to_finish_overtakes_is_asked_again(device, rest):
    game = set_up(rest)
    game.act("roll", dice=HILL)
    page = seated(device, game, 1)
    expect(button(page, "Confirm")).to_be_disabled()
    slow = Held(page, PREVIEWS)
    tap(page, 12, 24)
    slow.wait_for(1)
    game.act("finish", 2)
    slow.stop()
    slow.answer(0)
    expect(bar(page)).to_contain_text("That is legal.")


def test_each_piece_and_trail_is_labelled_once_as_the_referee_calls_it(device, rest):
    game = set_up(rest, rolls=1)
    game.act("roll", dice=[3, 4, 1])
    game.act("place", kind="clearing", outline=circle(20, 24, 12))
    game.take_first()
    page = seated(device, game, 1)
    expect(page.locator(".map-label")).to_have_text(["NORTH", "SOUTH", "Clearing p1", "t1"])


@pytest.mark.parametrize("phase", ["place", "trails"])
def test_suggestions_stay_under_the_finger_when_one_is_previewed(device, rest, phase):
    game = set_up(rest)
    game.act("roll", dice=[3, 4, 1])
    while game.state["phase"] != phase:
        game.take_first()
    (seat,) = rest("session", id=game.id)["waitingFor"]
    page = seated(device, game, seat)
    first = suggestions(page).first
    top = "button => button.getBoundingClientRect().top + scrollY"
    before = first.evaluate(top)
    first.click()
    expect(button(page, "Confirm")).to_be_enabled()
    assert first.evaluate(top) == before
