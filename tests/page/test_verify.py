"""The Verify view."""

import json

import pytest
from playwright.sync_api import expect

from tests.page.browsing import HOSTILE, assert_accessible, assert_in_view, enlarge_text, press, scan, tap
from tests.page.network import Held
from tests.page.organising import as_file, field, follow, open_event, released

EVENT = {"name": HOSTILE, "tables": 3, "mode": "standing", "theme": "countryside", "rounds": 2, "secret": "secret"}


@pytest.fixture(scope="module")
def plan(server):
    return server.http.post("/v1/tournaments/plan", json=EVENT).json()


@pytest.fixture
def page(device):
    return device("/?view=verify")


def give(page, *contents):
    field(page, "Open either file, or both").set_input_files([as_file(content) for content in contents])


def verdict(page):
    return page.locator(".verdict h2")


def test_it_takes_its_files_in_either_order_and_shows_each_tables_board(page, plan, server):
    second = plan["rounds"][1]
    give(page, second["reveal"])
    give(page, plan["announcement"])
    expect(verdict(page)).to_have_text("Valid")
    assert_in_view(verdict(page))
    expect(page.locator(".verdict")).to_contain_text(f"Round 2 of {HOSTILE}")
    expect(page.locator(".verdict")).to_contain_text("could have tried many plans")

    field(page, "Table").select_option("Table 3")
    page.reload()
    expect(page.get_by_role("application", name="The board of table 3")).to_be_visible()
    layout = server.http.get(second["tables"][2]["link"]).json()
    piece = next(each for each in layout["pieces"] if each["kind"] == "hill")
    tap(page, *(sum(along) / len(along) for along in zip(*piece["outline"], strict=True)))
    expect(page.locator(".piece-facts")).to_contain_text(piece["name"])
    assert_accessible(page)
    enlarge_text(page)
    assert_accessible(page)
    follow(page, "Open this board")
    assert f"seed={layout['seed']}" in page.url


def test_a_verdict_never_outlives_its_files(page, plan):
    reveal = plan["rounds"][0]["reveal"]
    give(page, plan["announcement"], reveal)
    expect(verdict(page)).to_have_text("Valid")
    held = Held(page, "**/v1/tournaments/verify")
    give(page, plan["rounds"][1]["reveal"])
    held.wait_for(1)
    expect(verdict(page)).to_have_count(0)
    give(page, reveal | {"key": "0" * 64})
    held.answer(1)
    held.answer(0)
    expect(verdict(page)).to_have_text("Not valid")
    expect(page.get_by_text("What your table must have")).to_have_count(0)


def test_a_released_round_is_valid_only_if_its_draw_is_true(page):
    proof, _ = released("/v1/tournaments/verify")
    give(page, proof["announcement"], proof["reveal"] | {"beacon": "badbad"})
    expect(verdict(page)).to_have_text("Valid only if the draw was badbad")
    expect(page.locator(".verdict")).to_contain_text("that drand, at round 1, gave exactly that")
    expect(page.locator(".verdict.good")).to_have_count(0)


def test_a_wrong_file_gets_one_sentence_and_is_not_sent(page, plan):
    reveal = plan["rounds"][0]["reveal"]
    give(page, plan["announcement"], reveal)
    expect(verdict(page)).to_have_text("Valid")
    sent = []
    page.on("request", lambda request: sent.append(request.post_data or ""))
    for content, words in ((EVENT, "own event file"), ([1], "neither an announcement"), ('{"round": 1', "cut short")):
        give(page, content)
        expect(page.get_by_role("alert")).to_contain_text(words)
        expect(verdict(page)).to_have_count(0)
    press(page, "Dismiss")
    expect(verdict(page)).to_have_text("Valid")
    assert not any("secret" in body for body in sent)
    give(page, plan["announcement"] | {"rounds": [None, 5], "tables": "many"})
    expect(page.get_by_role("alert").locator("p")).to_contain_text(["The announcement has been edited"])


def test_text_from_a_chat_may_come_in_two_halves(page, plan):
    box = field(page, "Or paste either one")
    box.fill(f"Round one is on! ```{json.dumps(plan['rounds'][0]['reveal'])}``` Have fun")
    expect(box).to_have_value("")
    announcement = json.dumps(plan["announcement"])
    box.fill(announcement[:400])
    expect(page.get_by_role("alert")).to_contain_text("cut short")
    page.keyboard.insert_text(announcement[400:])
    expect(verdict(page)).to_have_text("Valid")


def test_a_player_who_has_the_announcement_scans_each_reveal(page, plan, device):
    give(page, plan["announcement"])
    expect(page.get_by_text("2 rounds, plan")).to_be_visible()
    organiser = open_event(device("/?view=tournament"), EVENT)
    for number in (1, 2):
        press(organiser, f"Reveal round {number}")
        page.goto(scan(organiser.locator(".qr").screenshot()))
        expect(page.locator(".verdict.good")).to_contain_text(f"Round {number} of")
        assert "key" not in page.url
        press(organiser, "Close")
