import re

import pytest
from playwright.sync_api import expect

from tests.page.browsing import assert_accessible, assert_in_view, button, download, enlarge_text, heading, press, scan
from tests.page.network import Held, refuse

TABLES = "/?view=tables"


def result(page):
    return page.locator(".tables-result")


def marked_row(page):
    return page.locator("tr[aria-current]")


def open_table(page, name):
    page.get_by_role("link", name="By game").click()
    page.get_by_role("link", name=re.compile(f"^{name}")).first.click()
    expect(heading(page)).to_have_text(name)


def look_up(page, total):
    if not page.get_by_label("Total of your dice").is_visible():
        page.get_by_text("Use your own dice, or a seed").click()
    page.get_by_label("Total of your dice").fill(str(total))
    press(page, "Look up")


def roll_that_gives(rest, table, is_wanted):
    """The address of the first such roll of one seed, and the roll."""
    rolls = rest("rolls", table=table, seed="words", count=2000)["rolls"]
    roll = next(filter(is_wanted, rolls))
    return f"{TABLES}&table={table}&seed=words&start={roll['index']}", roll


def test_a_released_link_shows_its_roll_and_goes_on_from_it(device):
    page = device(f"{TABLES}&table=jungle&seed=catachan&fbclid=x")
    expect(page.locator(".die")).to_have_text(["2", "2"])
    press(page, "Roll 2D6")
    expect(marked_row(page)).to_contain_text("Road")
    expect(result(page)).to_contain_text("Roll 2 of the seed “catachan”")
    assert_in_view(result(page))
    expect(device(page.url).locator(".die")).to_have_text(["6", "4"])
    widths = [bar.bounding_box()["width"] for bar in page.locator(".tables-bar").all()]
    assert [round(6 * width / max(widths)) for width in widths] == [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    page.go_back()
    expect(page.locator(".die")).to_have_text(["2", "2"])


def test_tables_are_grouped_by_game_and_found_by_a_result(device):
    page = device(TABLES)
    games = page.get_by_role("heading", level=2)
    expect(games).to_contain_text(["Necromunda", "Warhammer 40,000", "Warhammer Fantasy", "Warlord", "Any game"])
    page.get_by_label("Find a table or a result").fill("VENUS")
    expect(games).to_have_text(["Warhammer 40,000"])
    expect(page.locator(".tables-choices strong")).to_have_text(["Jungle dangerous terrain"])


def test_with_no_seed_every_roll_has_fresh_dice(device):
    page = device(TABLES)
    seeds = []
    for name in ("The Underway", "Dead Cavern"):
        open_table(page, name)
        for _ in range(2):
            press(page, "Roll 2D6")
            expect(result(page)).to_be_visible()
            seeds.append(re.search("seed=([^&]+)", page.url)[1])
            page.reload()
    assert len(set(seeds)) == 4


def test_a_late_roll_is_never_shown_under_another_table(device):
    page = device(f"{TABLES}&table=jungle")
    rolls = Held(page, "**/rolls?*")
    press(page, "Roll 2D6")
    rolls.wait_for(1)
    open_table(page, "Toxic river")
    rolls.answer(0)
    expect(result(page)).to_have_count(0)
    expect(marked_row(page)).to_have_count(0)


def test_answers_out_of_order_leave_the_last_roll_and_what_is_typed(device, rest):
    page = device(f"{TABLES}&table=warlord-terrain&seed=order")
    expect(result(page)).to_be_visible()
    rolls = Held(page, "**/rolls?*")
    press(page, "Roll D20")
    press(page, "Roll D20")
    page.get_by_text("Use your own dice, or a seed").click()
    page.get_by_label("Seed").fill("half typ")
    expect(marked_row(page)).to_have_count(0)
    rolls.answer(1)
    rolls.answer(0)
    _, earlier, later = rest("rolls", table="warlord-terrain", seed="order", count=3)["rolls"]
    assert earlier["total"] != later["total"]
    expect(page.locator(".die")).to_have_text([str(later["total"])])
    expect(page.get_by_label("Seed")).to_have_value("half typ")


@pytest.mark.parametrize(
    ("table", "total", "further", "words"),
    [
        ("underway", 3, 6, "No stream."),
        ("underway", 3, 1, "You may add the stream."),
        ("toxic-river", 55, 7, "Carried 7 in downstream, to the same bank."),
        ("jungle", 7, 2, "2 trails leave it."),
        ("toxic-river", 12, None, "Roll again at the end of the turn"),
    ],
)
def test_a_result_says_what_happens(device, rest, table, total, further, words):
    def is_wanted(roll):
        return roll["total"] == total and roll["followUps"][0]["total"] == further

    address, _ = roll_that_gives(rest, table, is_wanted)
    expect(result(device(address))).to_contain_text(words)


def test_a_modifier_moves_the_roll_on_show_and_the_odds(device):
    page = device(f"{TABLES}&table=jungle&seed=catachan")
    odds = Held(page, "**/odds?*")
    button(page, "More: Modifier").click()
    odds.wait_for(1)
    button(page, "More: Modifier").click()
    odds.answer(1)
    odds.answer(0)
    expect(result(page)).to_contain_text("Rolled 4, and +2 makes 6")
    expect(page.get_by_role("heading", name="Odds with +2")).to_be_visible()
    expect(page.get_by_role("row", name="Overgrown ruins")).to_contain_text("1/6")


def test_dice_rolled_by_hand_are_looked_up(device):
    page = device(f"{TABLES}&table=toxic-river")
    expect(page.locator("hgroup")).to_contain_text("Necromunda")
    look_up(page, 55)
    expect(result(page)).to_contain_text("Strong Currents")
    expect(result(page)).to_contain_text("Roll D6+3 for the distance.")
    assert_in_view(result(page))
    look_up(page, 17)
    expect(page.get_by_role("alert")).to_contain_text("each digit from 1 to 6")
    expect(result(page)).to_have_count(0)


def test_a_busy_server_is_asked_again_and_a_lost_one_is_told(device):
    page = device(f"{TABLES}&table=jungle")
    refuse(page, "**/rolls?*")
    press(page, "Roll 2D6")
    expect(result(page)).to_be_visible()
    page.context.set_offline(True)
    press(page, "Roll 2D6")
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    expect(marked_row(page)).to_have_count(0)
    page.context.set_offline(False)
    expect(marked_row(page)).to_have_count(1)


def test_a_roll_is_shared_by_its_code_and_a_table_is_downloaded(device):
    page = device(f"{TABLES}&table=jungle")
    press(page, "Roll 2D6")
    press(page, "Share this roll")
    other = device(scan(page.locator(".qr").screenshot()))
    expect(other.locator(".die")).to_have_text(page.locator(".die").all_inner_texts())
    other.get_by_text("Download for another tool").click()
    file = download(other, "CSV")
    assert file.suggested_filename == "jungle-csv.csv"
    assert "Overgrown ruins" in file.path().read_text()


@pytest.mark.parametrize(
    ("query", "words"),
    [("table=nowhere", "not on this server"), ("packId=abc", "cut short"), ("table=x&packId=abc", "cut short")],
)
def test_a_broken_link_says_so_plainly(device, query, words):
    expect(device(f"{TABLES}&{query}").get_by_role("alert")).to_contain_text(words)


def test_any_dice_are_rolled_by_keyboard_with_their_odds(device, rest):
    page = device(f"{TABLES}&section=dice")
    page.get_by_label("Dice", exact=True).fill("4d6dl1+1 # Strength & <b>")
    page.keyboard.press("Enter")
    expect(page.locator("s.die")).to_have_count(1)
    seed = re.search("seed=([^&]+)", page.url)[1]
    (roll,) = rest("diceRolls", expression="4d6dl1+1", seed=seed)["rolls"]
    expect(page.locator(".tables-total")).to_have_text(f"{roll['total']} Strength & <b>")
    expect(marked_row(page).get_by_role("rowheader")).to_have_text(str(roll["total"]))
    expect(page.get_by_role("row", name=re.compile("^19 "))).to_contain_text("7/432")
    press(page, "D66")
    page.go_back()
    expect(page.get_by_label("Dice", exact=True)).to_have_value("4d6dl1+1 # Strength & <b>")


def test_dice_that_we_do_not_read_or_cannot_count_say_so_once(device):
    page = device(f"{TABLES}&section=dice&dice=10d6>4&seed=a")
    expect(page.get_by_role("alert")).to_have_text([re.compile("Write >=")])
    page.get_by_label("Dice", exact=True).fill("900d666")
    press(page, "Roll")
    expect(result(page)).to_contain_text("write d666%")
    expect(page.get_by_text("too many for exact odds")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_screen_is_accessible_with_large_text(device, scheme):
    screens = {
        "": "Necromunda",
        "&table=toxic-river&seed=a&modifier=1": "Odds with +1",
        "&section=dice&dice=30d6ro1>=4&seed=a": "Odds of",
    }
    for query, shown in screens.items():
        page = device(TABLES + query, color_scheme=scheme)
        expect(page.get_by_role("heading", name=shown)).to_be_visible()
        expect(page.locator(".loading")).to_have_count(0)
        page.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true; })")
        assert_accessible(page)
        enlarge_text(page)
        assert_accessible(page)
