import re

from playwright.sync_api import expect

from tests.page.browsing import HOSTILE, assert_accessible, assert_in_view, button, enlarge_text, heading, press, scan
from tests.page.network import Held

IMPORT = "/?view=tables&section=import"
DAMAGE = f"D6\tDamage\n1-3\tDent\n4-6\tLeak\n7+\tWreck {HOSTILE}"
TWO_TABLES = "# Wind\n\n|d4|Wind|\n|-|-|\n|1-4|Calm|\n\n# Rain\n\n|d2|Rain|\n|-|-|\n|1|Dry|\n|2|Wet|\n"


def paste(page, text):
    page.get_by_label("Paste a table").fill(text)
    press(page, "Read it")


def upload(page, name, content):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def results(page):
    return page.locator(".tables-entries tbody tr")


def test_a_pasted_table_is_read_saved_rolled_and_shared(device):
    page = device(IMPORT)
    paste(page, DAMAGE)
    expect(results(page)).to_contain_text(["Dent", "Leak", "Needs a modifier"])
    assert_in_view(button(page, "Save and roll"))
    press(page, "Save and roll")
    for _ in range(6):
        button(page, "More: Modifier").click()
    press(page, "Roll D6")
    expect(page.locator(".tables-result h2")).to_contain_text("Wreck")
    name = heading(page).inner_text()
    press(page, "Share the table")
    other = device(scan(page.locator(".qr").screenshot()))
    expect(results(other).last).to_contain_text(re.compile(r"7\+.*100%", re.DOTALL))
    expect(other.locator("main img")).to_have_count(0)
    page.goto("/?view=tables")
    page.get_by_role("link", name=name, exact=True).click()
    press(page, "Take off this device")
    page.get_by_role("link", name="By game").click()
    expect(page.get_by_role("heading", name="Necromunda")).to_be_visible()
    expect(page.get_by_role("heading", name="Your own")).to_have_count(0)


def test_columns_and_rows_are_corrected(device):
    page = device(IMPORT)
    paste(page, "d4\tA\tB\n1\tp. 12\tBog\n2\tp. 13\tCrag\n3-4\tp. 14\tFen")
    page.get_by_text(re.compile("^Correct ")).click()
    assert_in_view(page.get_by_label("Column 3"))
    page.get_by_label("Column 3").select_option("A table of its own")
    expect(page.get_by_text("3 results on D4")).to_have_count(2)
    page.get_by_label("Column 2").select_option("Leave out")
    expect(results(page).locator("td:first-of-type")).to_have_text(["Bog", "Crag", "Fen"])
    page.get_by_label("Row 3").select_option("Leave out")
    expect(page.get_by_role("alert")).to_contain_text("No entry holds 2")
    expect(button(page, "Save and roll")).to_have_count(0)
    assert_accessible(page)
    enlarge_text(page)
    assert_accessible(page)
    press(page, "Undo my corrections")
    expect(results(page)).to_contain_text(["p. 12", "p. 13", "p. 14"])


def test_the_results_of_a_long_table_move_to_another_column_in_one_step(device):
    page = device(IMPORT)
    paste(page, "\n".join(["d100\tA\tB", *(f"{roll}\tShelf {roll}\tRelic {roll}" for roll in range(1, 101))]))
    expect(results(page)).to_have_count(100)
    correcting = page.get_by_text(re.compile("^Correct "))
    assert_in_view(correcting)
    correcting.click()
    expect(page.get_by_label("Column 3")).to_have_accessible_description("B · Relic 1 · Relic 2")
    page.get_by_label("Column 3").select_option("Result")
    expect(results(page).first.get_by_role("cell").first).to_have_text(re.compile("^Relic 1.*Shelf 1"))
    expect(page.get_by_text("100 results on D100")).to_have_count(1)


def test_a_table_that_cannot_be_read_is_mended_with_its_dice(device):
    page = device(IMPORT)
    paste(page, "3-5 Bog\n6-8 Crag")
    expect(page.get_by_role("alert")).to_contain_text("dice")
    expect(page.get_by_role("alert")).not_to_contain_text("`")
    page.get_by_label("Its dice").fill("d6+2")
    page.keyboard.press("Enter")
    expect(results(page)).to_contain_text(["50%", "50%"])


def test_the_other_likely_reading_is_one_tap_away(device):
    page = device(IMPORT)
    upload(page, "loot.csv", b'name,weight\nCoin,"1,000"\nGem,1\n')
    expect(results(page).first).to_contain_text("1000/1001")
    press(page, "It is 1")
    expect(results(page).first).to_contain_text("50%")


def test_a_late_or_old_reading_is_never_saved_and_the_text_is_not_lost(device):
    page = device(IMPORT)
    readings = Held(page, "**/v1/imports?*")
    upload(page, "old.txt", b"1-6 Old")
    readings.wait_for(1)
    upload(page, "weather.md", TWO_TABLES.encode("utf-16"))
    readings.answer(1)
    readings.answer(0)
    readings.stop()
    expect(results(page)).to_contain_text(["Calm"])
    press(page, "Remove the file")
    paste(page, TWO_TABLES)
    expect(results(page)).to_contain_text(["Calm"])
    page.get_by_label("Paste a table").fill(TWO_TABLES.replace("Calm", "Gale"))
    expect(page.get_by_text("Out of date")).to_be_visible()
    expect(button(page, "Save and roll")).to_be_disabled()
    page.reload()
    press(page, "Read it")
    expect(results(page)).to_contain_text(["Gale"])
    press(page, "Save and roll")
    expect(page.locator(".tables-choices strong")).to_have_text(["Wind", "Rain"])


def test_a_file_that_is_refused_clears_the_last_reading(device):
    page = device(IMPORT)
    paste(page, DAMAGE)
    expect(results(page)).to_have_count(3)
    upload(page, "photo.png", b"\x89PNG\r\n\x1a\n" + bytes(100))
    assert_in_view(page.get_by_role("alert"))
    expect(results(page)).to_have_count(0)
    expect(button(page, "Save and roll")).to_have_count(0)
