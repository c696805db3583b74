"""The Warlord reveal."""

from hashlib import sha256

from playwright.sync_api import expect

from tests.page.browsing import assert_accessible, enlarge_text, press
from tests.page.playing import code_shown, expect_heading, join, session_of, start


def seed_for(rest, effect):
    """A seed whose terrain has an effect, and that terrain."""
    for seed in map(str, range(200)):
        (roll,) = rest("rolls", table="warlord-terrain", seed=seed)["rolls"]
        if effect in [each["type"] for each in roll["entry"]["effects"]]:
            return seed, roll["entry"]
    raise AssertionError(f"No terrain has {effect}")


def test_two_phones_lock_their_decks_and_only_then_see_the_terrain(device, rest):
    seed, terrain = seed_for(rest, "max-width")
    red, blue = device("/?view=play"), device("/?view=play")
    start(red, "Warlord reveal", seed=seed)
    join(blue, code_shown(red))
    red.get_by_text("Seal the deck’s list").click()
    red.get_by_label("The deck’s list").fill("3 Knight\n1  Archer\n")
    press(red, "Lock my deck")
    expect(blue.get_by_text("Locked and sealed")).to_be_visible()
    assert terrain["name"] not in red.content() + blue.content()
    assert_accessible(blue)
    press(blue, "Lock my deck")
    for page in (red, blue):
        expect(page.get_by_text(terrain["text"])).to_be_visible()
    decks = rest("session", id=session_of(red))["state"]["decks"]
    assert [deck["deckHash"] for deck in decks] == [sha256(b"1 archer\n3 knight").hexdigest(), None]

    blue.get_by_text("Check a deck against its seal").click()
    for text, verdict in (("1 archer\n3 KNIGHT", "the list that Red locked"), ("1 archer", "Nobody locked this")):
        blue.get_by_label("The list to check").fill(text)
        expect(blue.get_by_text(verdict)).to_be_visible()

    blue.get_by_label("An act").select_option("advance")
    expect(blue.get_by_text("Allowed.", exact=True)).to_be_visible()
    widest = next(each["amount"] for each in terrain["effects"] if each["type"] == "max-width")
    for _ in range(int(widest)):
        press(blue, "More: Characters already in the rank")
    expect(blue.get_by_text("Not allowed.")).to_be_visible()


def test_three_players_share_a_device_and_can_ask_about_every_act(device):
    page = device("/?view=play&game=warlord-terrain")
    press(page, "More: Players")
    page.get_by_label("This one device").check()
    press(page, "Start")
    for seat in (1, 2, 3):
        press(page, f"Lock Player {seat}’s deck")
    expect_heading(page, "The terrain is revealed")
    enlarge_text(page)
    acts = page.get_by_label("An act")
    for index in reversed(range(acts.locator("option").count())):
        with page.expect_response("**/v1/rulings/warlord") as ruling:
            acts.select_option(index=index)
        assert ruling.value.ok
    expect(page.locator(".stale")).to_have_count(0)
    assert_accessible(page)
