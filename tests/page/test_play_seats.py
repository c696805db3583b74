"""Joining, watching, coming back and finishing, on a network that fails."""

import json
import re

from playwright.sync_api import expect

from tests.clients import Game
from tests.page.browsing import HOSTILE, assert_accessible, assert_in_view, button, enlarge_text, press, press_on, scan
from tests.page.network import Held, lose_answer, refuse
from tests.page.playing import bar, code_shown, expect_heading, join, seat_link, seated, session_of, start

POLLS = re.compile(r"/v1/sessions/\w+\?after=")


def hosted(device):
    host = device("/?view=play")
    start(host, "Terrain set-up", seed="s2")
    return host


def log_of(rest, session):
    return [event["type"] for event in rest("sessionEvents", id=session)]


def test_a_guest_scans_the_code_and_scanning_it_again_returns_to_the_seat(device):
    host = hosted(device)
    assert_accessible(host)
    link = scan(host.locator(".qr").screenshot())
    guest = device(link)
    expect(guest.get_by_text("Terrain set-up, with Red.")).to_be_visible()
    guest.get_by_label("Your name").fill(HOSTILE)
    press(guest, "Join")
    expect(host.get_by_text(f"{HOSTILE} joined the game.")).to_be_visible()
    expect_heading(guest, "Waiting for Red to roll")
    assert guest.url == host.url
    expect(host.get_by_role("region", name="Players")).to_contain_text(HOSTILE)
    expect(host.locator(".play-code")).to_have_count(0)

    guest.goto("/")
    guest.goto(link)
    expect_heading(guest, "Waiting for Red to roll")
    late = device(link)
    press(late, "Join")
    expect(late.get_by_role("alert")).to_contain_text("Another device has used this code.")
    press(late, "Just watch")
    expect(late.get_by_text("You are watching.")).to_be_visible()


def test_a_typed_code_outlasts_a_slip_and_a_lost_answer(device):
    code = code_shown(hosted(device))
    guest = device("/?view=play")
    join(guest, "2222-2222")
    expect(guest.get_by_role("alert")).to_contain_text("No game has this code.")
    lose_answer(guest, "**/v1/join")
    join(guest, code.lower().replace("-", " "))
    expect(guest.get_by_role("alert")).to_contain_text("No connection")
    guest.reload()
    join(guest, code)
    expect_heading(guest, "Waiting for Red to roll")


def test_a_host_is_asked_before_holding_both_seats(device, rest):
    host = hosted(device)
    host.goto(host.get_by_label("Invitation link").input_value())
    expect(host.get_by_text("This device already has a seat in that game.")).to_be_visible()
    press(host, "Back to my seat")
    press(host, "Play this seat here")
    press(host, "Cancel")
    expect_heading(host, "Your turn to roll")
    assert log_of(rest, session_of(host)) == ["created"]
    press(host, "Play this seat here")
    press(host, "Yes, share this device")
    expect_heading(host, "Red’s turn to roll")

    press(host, "Move Player 2 to another phone")
    join(device("/?view=play"), code_shown(host))
    expect_heading(host, "Your turn to roll")


def test_a_seat_moves_to_another_phone_and_the_first_then_watches(device, rest):
    old = seated(device, Game(rest, theme="jungle"), 1)
    press(old, "Move Player 1 to another phone")
    new = device(scan(old.locator(".qr").screenshot()))
    press(new, "Join")
    expect(old.get_by_text("Your seat is now on another device.")).to_be_visible()
    expect(button(old, "Roll 2D6")).to_have_count(0)
    press(new, "Roll 2D6")
    expect_heading(old, "Waiting for Player 1 to place")


def test_a_game_is_continued_from_the_lobby_and_can_be_forgotten(device):
    page = hosted(device)
    page.goto("/?view=play")
    enlarge_text(page)
    expect(page.get_by_text("Red and Player 2")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Continue").click()
    expect_heading(page, "Your turn to roll")
    page.go_back()
    press(page, "Forget")
    press(page, "Yes, forget it")
    expect(page.get_by_role("link", name="Continue")).to_have_count(0)


def test_a_cut_off_invitation_does_not_spoil_the_whole_one(device, rest):
    game = Game(rest, theme="jungle")
    page = device(seat_link(game, 1)[:-6])
    expect_heading(page, "This invitation does not work")
    page.goto(seat_link(game, 1))
    expect_heading(page, "Your turn to roll")
    assert "token" not in page.url
    page.goto(seat_link(game, 2))
    expect_heading(page, "Play for Player 2 too?")
    press(page, "No, back to my seat")
    expect_heading(page, "Your turn to roll")
    page.goto(f"/?view=play&session={game.id[:-4]}&fbclid=x")
    expect_heading(page, "There is no such game")


def test_a_game_that_the_first_page_kept_goes_on(device, rest):
    game = Game(rest, theme="jungle")
    unanswered = {"seat": 1, "body": {"requestId": "1-2-3-4", "expectedVersion": 1, "action": {"type": "roll"}}}
    kept = {"tokens": {1: game.tokens[1]}, "guest": {"seat": 2, "token": game.tokens[2]}, "pending": unanswered}
    page = device("/?view=play")
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [f"session/{game.id}", json.dumps(kept)])
    page.reload()
    page.get_by_role("link", name="Continue").click()
    expect_heading(page, "Your turn to place")
    expect(page.get_by_text("Invite Player 2")).to_be_visible()


def test_a_move_is_made_once_though_its_answer_is_lost_refused_or_cut_off_by_a_reload(device, rest):
    game = Game(rest, seed="s2", theme="jungle")
    page = seated(device, game, 1)
    refuse(page, "**/actions")
    lose_answer(page, "**/actions")
    press(page, "Roll 2D6")
    expect_heading(page, "Your turn to place")
    page.wait_for_function("key => !JSON.parse(localStorage[key]).pending", arg=f"session/{game.id}")
    assert log_of(rest, game.id) == ["created", "rolled"]

    press_on(page.get_by_role("group", name="Suggestions").get_by_role("button").first)
    expect(button(page, "Confirm")).to_be_enabled()
    page.context.set_offline(True)
    press(page, "Confirm")
    assert_in_view(page.get_by_text("No connection. Trying again"))
    page.goto("about:blank")
    page.context.set_offline(False)
    page.goto(f"/?view=play&session={game.id}")
    expect_heading(page, "Waiting for Player 2 to roll")
    assert log_of(rest, game.id) == ["created", "rolled", "placed"]


def test_a_late_poll_does_not_turn_the_game_back(device, rest):
    game = Game(rest, theme="jungle")
    page = seated(device, game, 1)
    polls = Held(page, POLLS)
    game.act("rename", 2, name="Blue")
    polls.wait_for(1)
    game.act("rename", 2, name="Blue team")
    overtaken = polls.routes[0].fetch()
    press(page, "Roll 2D6")
    expect_heading(page, "Your turn to place")
    polls.routes[0].fulfill(response=overtaken)
    polls.wait_for(2)
    expect_heading(page, "Your turn to place")


def test_the_loser_of_a_race_is_told_in_plain_words(device, rest):
    game = Game(rest, "toxic-river")
    page = device(seat_link(game, 1), before=lambda page: Held(page, POLLS))
    expect_heading(page, "Turn 1")
    game.act("end-turn", 2)
    press(page, "End turn 1")
    expect(bar(page)).to_contain_text("Someone else moved first.")
    expect_heading(page, "Turn 2")
    press(page, "End turn 2")
    expect(bar(page).get_by_role("alert")).to_have_count(0)


def test_a_request_to_finish_is_withdrawn_declined_and_agreed(device, rest):
    game = Game(rest, theme="deathburgh")
    red, blue = seated(device, game, 1), seated(device, game, 2)
    press(blue, "Rename Player 2")
    blue.get_by_label("Name", exact=True).fill("Blue")
    press(blue, "Save")
    for answerer, answer in ((blue, "Withdraw the request"), (red, "Decline, and play on"), (red, "Agree to finish")):
        press(blue, "Let the server finish")
        press(blue, "Yes, ask the others")
        assert_in_view(red.get_by_text("Blue would like to let the server finish."))
        assert_in_view(button(blue, "Withdraw the request"))
        press(answerer, answer)
        if answer.startswith("Decline"):
            expect(blue.get_by_text("Your request to finish was declined.")).to_be_visible()
        for page in (red, blue):
            expect(page.locator(".play-request")).to_have_count(0)
    expect_heading(blue, "The table is set")
