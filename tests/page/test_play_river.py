"""A battle beside a toxic river."""

import re

import pytest
from playwright.sync_api import expect

from tests.clients import Game
from tests.page.browsing import (
    HOSTILE,
    assert_accessible,
    assert_in_view,
    button,
    drag,
    enlarge_text,
    heading,
    press,
    tap,
)
from tests.page.playing import bar, expect_heading, seated, session_of


def faces(rest, name):
    """The tens and the units of a result on the river's table."""
    entry = next(entry for entry in rest("table", id="toxic-river")["entries"] if entry["name"] == name)
    return " ".join(str(entry["min"]))


def fall(page, name, at, dice):
    tap(page, *at)
    page.get_by_label("Fighter", exact=True).fill(name)
    page.get_by_label("Your own dice").fill(dice)
    press(page, "Roll for the fall")


def fighters_of(rest, session):
    return rest("session", id=session)["state"]["fighters"]


def test_a_fighter_is_followed_downstream_and_landed_by_its_owner(device, rest):
    game = Game(rest, "toxic-river", handDice=True)
    red, blue = seated(device, game, 1), seated(device, game, 2)
    # It falls from the north, which is the left bank. An even 6 in takes it to the right one.
    fall(red, HOSTILE, (20, 20), f"{faces(rest, 'Strong Currents')} 3")
    expect_heading(blue, f"Waiting for Player 1 to land {HOSTILE}")
    expect(blue.get_by_text("Carried 6 in downstream")).to_be_visible()
    track = [point.split(",") for point in blue.locator(".river-track").get_attribute("points").split()]
    assert [float(inches) for inches in track[0] + track[-1]] == pytest.approx([20, 21.5, 26, 26.5], abs=0.2)

    tap(red, 40, 30)
    expect(bar(red)).to_contain_text(re.compile(r"on the right bank at (27|26\.9|27\.1) in, pinned"))
    assert_accessible(red)
    press(red, "Land here")
    expect_heading(blue, "Turn 1")
    assert fighters_of(rest, game.id)[0]["at"] == pytest.approx([27, 26.5], abs=0.2)


def test_a_stuck_fighter_rolls_again_and_its_recovery_is_noted_after_the_end(device, rest):
    game = Game(rest, "toxic-river", handDice=True)
    red, blue = seated(device, game, 1), seated(device, game, 2)
    enlarge_text(red)
    fall(red, "Vex", (10, 28), "5")
    assert_in_view(bar(red).get_by_role("alert"))
    fall(red, "Vex", (10, 28), faces(rest, "Stuck Under"))
    expect(blue.get_by_text("Player 1: 1 as seriously injured")).to_be_visible()
    blue.get_by_label("Your own dice").fill(faces(rest, "Lost in the Goo"))
    press(blue, "End turn 1")
    expect(blue.get_by_text("A roll on Toxic Recovery is due.")).to_be_visible()
    press(blue, "End the battle")
    press(blue, "Yes, ask the others")
    press(red, "Agree to finish")
    expect_heading(red, "The battle is over")
    assert_accessible(red)
    red.get_by_label("Vex’s Toxic Recovery").fill("A bad cough")
    press(red, "Note the result")
    expect(blue.get_by_text("A bad cough")).to_be_visible()


def test_two_fall_into_a_drawn_river_on_one_device_and_an_enemy_is_in_the_way(device, rest):
    page = device("/?view=play&game=toxic-river")
    drag(page, (47, 10), (30, 10), (20, 20), (1, 20))
    tap(page, 8, 21)
    page.get_by_label("This one device").check()
    page.get_by_label("We may roll our own dice").check()
    assert_accessible(page)
    press(page, "Start")
    expect_heading(page, "Turn 1")
    river = rest("session", id=session_of(page))["state"]["river"]
    assert (river["path"][0][0], river["path"][-1][0]) == (48, 0)
    assert river["crossings"][0]["at"] == pytest.approx([8, 20], abs=0.3)

    page.get_by_label("Models in the way").check()
    tap(page, 40, 13)
    page.get_by_label("Who falls in").check()
    tap(page, 40, 6)
    press(page, "Another falls too")
    page.get_by_label("Owner").last.select_option("2")
    page.get_by_label("Seriously injured").last.check()
    page.get_by_label("Your own dice").fill(faces(rest, "Taking a Shortcut"))
    press(page, "Roll for the fall")
    expect_heading(page, "Player 1’s turn to land Fighter 1")
    expect(page.get_by_text("it slides downstream")).to_be_visible()
    press(page, "Land here")
    expect(button(page, "End turn 1")).to_be_visible()
    first, second = fighters_of(rest, session_of(page))
    assert first["at"][0] < 39
    assert (second["owner"], second["status"]) == (2, "outOfAction")


@pytest.mark.parametrize("along", [0.2, 47.8])
def test_a_name_at_the_river_s_end_stays_on_the_map(device, rest, along):
    page = seated(device, Game(rest, "toxic-river", handDice=True), 1)
    enlarge_text(page)
    fall(page, "MAD MOWGAW WOMM", (along, 20), faces(rest, "Stuck Under"))
    name = page.locator(".river-token.stuck text").bounding_box()
    frame = page.get_by_role("application").bounding_box()
    assert frame["x"] <= name["x"]
    assert name["x"] + name["width"] <= frame["x"] + frame["width"]


def test_who_plays_is_asked_before_the_start_button(device):
    page = device("/?view=play&game=toxic-river")
    start = button(page, "Start").bounding_box()
    for label in ("This one device", "Your name", "We may roll our own dice"):
        field = page.get_by_label(label).bounding_box()
        assert field["y"] + field["height"] < start["y"]


def test_a_roll_that_is_due_and_the_end_of_the_battle_are_in_view(device, rest):
    page = seated(device, Game(rest, "toxic-river", seats=1, handDice=True), 1)
    fall(page, "Vex", (10, 28), faces(rest, "Lost in the Goo"))
    assert_in_view(page.get_by_text("Out of action. Still to roll: Toxic Recovery."))
    press(page, "End the battle")
    press(page, "Yes, finish")
    expect_heading(page, "The battle is over")
    assert_in_view(heading(page))


def test_the_keyboard_keeps_its_place_after_a_fall_with_no_landing(device, rest):
    page = seated(device, Game(rest, "toxic-river", handDice=True), 1)
    heading(page).focus()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    page.get_by_label("Your own dice").fill(faces(rest, "Lost in the Goo"))
    page.keyboard.press("Enter")
    expect(button(page, "End turn 1")).to_be_visible()
    expect(heading(page)).to_be_focused()


def test_a_table_s_stream_is_offered_before_its_road(device, rest):
    game = Game(rest, theme="jungle", rolls=2, handDice=True)
    game.act("roll", dice=[5, 5])
    game.act("place", path=[[10, 0], [10, 48]], width=4)
    game.act("roll", dice=[2, 2])
    game.act("place", path=[[45, 0], [45, 48]], width=2)
    page = device(f"/?view=play&game=toxic-river&setup={game.id}")
    expect(page.get_by_label("The toxic one")).to_have_value("p2")
    press(page, "Start")
    expect_heading(page, "Turn 1")
    assert rest("session", id=session_of(page))["state"]["river"]["path"] == [[45, 0], [45, 48]]


def test_a_stream_of_a_finished_table_becomes_the_river(device, rest):
    game = Game(rest, theme="putrid-pit", rolls=1, handDice=True)
    entry = next(entry for entry in rest("table", id="putrid-pit")["entries"] if "river" in entry["kinds"])
    game.act("roll", dice=[entry["min"] // 2, entry["min"] - entry["min"] // 2])
    game.act("place", kind="river", path=[[30, 0], [30, 48]])
    page = seated(device, game, 1)
    page.get_by_role("link", name="Play a toxic river on it").click()
    press(page, "Turn the flow")
    press(page, "Start")
    expect_heading(page, "Turn 1")
    assert rest("session", id=session_of(page))["state"]["river"]["path"] == [[30, 48], [30, 0]]
