"""The Battlefield view, and so the client, on a bad network."""

import re

from playwright.sync_api import expect

from tests.page.battlefield import assert_shows, query_of, settled, verdict
from tests.page.browsing import assert_in_view, heading, press
from tests.page.network import Held, refuse

SMALL = "/?theme=deathburgh&seed=a&generator=2"
LAYOUTS = re.compile(r"/v1/layouts\?")
MAPS = re.compile(r"/map\.svg")


def test_a_late_answer_leaves_what_is_being_typed(device):
    page = settled(device(SMALL))
    held = Held(page, LAYOUTS)
    press(page, "New board")
    page.get_by_label("Width, in").press_sequentially("48")
    page.get_by_label("Seed").press_sequentially("kar")
    held.answer()
    page.wait_for_url(re.compile("seed="))
    page.keyboard.type("ak")
    expect(page.get_by_label("Seed")).to_have_value("karak")
    expect(page.get_by_label("Width, in")).to_have_value("48")


def test_answers_out_of_order_leave_the_board_that_was_asked_for_last(device, http):
    page = settled(device(SMALL))
    held = Held(page, LAYOUTS)
    page.get_by_label("Theme").select_option("dead-cavern")
    held.wait_for(1)
    page.get_by_label("Theme").select_option("underway")
    held.answer(1)
    settled(page)
    held.answer(0)
    expect(heading(page)).to_contain_text("The Underway")
    assert_shows(page, http, "/v1/layouts?theme=underway&seed=a&generator=2")


def test_a_refusal_that_says_when_is_tried_again(device, http):
    page = device(SMALL, before=lambda page: refuse(page, LAYOUTS, times=2))
    expect(page.get_by_text("The server is busy")).to_be_visible()
    assert_shows(page, http, SMALL.replace("/", "/v1/layouts"))
    expect(page.get_by_text("The server is busy")).to_have_count(0)


def test_a_server_that_stays_busy_is_given_up_on(device):
    page = device(SMALL, before=lambda page: refuse(page, LAYOUTS, times=5, retry_after=0))
    expect(page.get_by_role("alert")).to_contain_text("too busy")
    press(page, "Try again")
    settled(page)


def test_a_map_that_hangs_gets_a_notice_and_a_retry(device):
    page = settled(device(SMALL, before=lambda page: page.clock.install()))
    held = Held(page, MAPS)
    press(page, "New board")
    held.wait_for(1)
    page.clock.fast_forward(7_000)
    assert_in_view(page.get_by_text("The server is slow to answer"))
    page.clock.fast_forward(25_000)
    expect(page.get_by_role("alert")).to_contain_text("did not answer in time")
    held.stop()
    press(page, "Try again")
    assert query_of(settled(page))["seed"] != "a"


def test_a_lost_connection_is_a_sentence_that_clears_by_itself(device):
    page = settled(device(SMALL))
    page.wait_for_load_state("networkidle")
    page.context.set_offline(True)
    page.get_by_label("Seed").fill("b")
    press(page, "Show this board")
    expect(page.get_by_role("alert")).to_contain_text("No connection to the server")
    expect(verdict(page)).to_contain_text("Out of date")
    page.context.set_offline(False)
    expect(settled(page).get_by_role("alert")).to_have_count(0)
    expect(page.get_by_label("Seed")).to_have_value("b")


def test_a_proxys_error_page_is_a_sentence(device):
    def break_the_proxy(page):
        page.route(LAYOUTS, lambda route: route.fulfill(status=502, body="<h1>502 Bad Gateway</h1>"))

    expect(device(SMALL, before=break_the_proxy).get_by_role("alert")).to_contain_text("not answering properly")
