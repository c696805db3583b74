"""The Event view's form: from a spreadsheet to a plan."""

import pytest
from playwright.sync_api import expect

from tests.page.browsing import HOSTILE, assert_accessible, assert_in_view, button, enlarge_text, heading, press
from tests.page.network import Held
from tests.page.organising import PLAN, as_file, begin, field, follow, plan, reveal_of, round_fields, saved
from tests.tablefiles.files import workbook

CLUB = "kind,count,length,width\nhill,20,12,8\nwood,24,10,7\nruin,12,8,6\nbuilding,14,5,4\nwall,40,6,0.75\n"


@pytest.fixture
def page(device):
    return begin(device("/?view=tournament"))


def upload(page, text):
    field(page, "The club’s spreadsheet").set_input_files(as_file(text, "club.csv"))


def test_a_spreadsheet_and_a_schedule_become_the_announcement(page):
    field(page, "Event name").fill(HOSTILE)
    field(page, "Tables").fill("11")
    upload(page, CLUB)
    expect(page.get_by_text("The collection: 110 pieces")).to_be_visible()
    expect(page.get_by_text("22 more would fill all 11 tables")).to_be_visible()
    final = round_fields(page, 3)
    field(final, "Name").fill("Final")
    field(final, "Time").fill("16:00")
    field(final, "Scenario").select_option("Corners")
    field(final, "Set the tables up anew").check()
    expect(page.get_by_text("16:00 · Corners · Countryside")).to_be_visible()
    assert_accessible(page)
    enlarge_text(page)
    assert_accessible(page)

    announcement = saved(plan(page), "Save the announcement")
    expect(heading(page)).to_have_text(HOSTILE)
    assert_accessible(page)
    assert (announcement["mode"], announcement["generator"], announcement["stockOnly"]) == ("standing", 2, True)
    assert sum(item["count"] for item in announcement["stock"]) == 110
    schedule = [(each["name"], each["scenario"], each["reset"]) for each in announcement["rounds"]]
    assert schedule == [(None, "long-edges", True), (None, "short-edges", False), ("Final", "corners", True)]


def test_a_workbook_is_read_and_a_bad_count_is_refused_in_the_forms_words(page):
    rows = [["Our terrain"], ["Piece", "Qty", "Size (cm)"], ["Hügel", 4, "25.4 x 12.7"], ["Woods", 6, "25.4 x 25.4"]]
    file = {"name": "club.xlsx", "mimeType": "application/octet-stream", "buffer": workbook(rows)}
    field(page, "The club’s spreadsheet").set_input_files(file)
    expect(page.get_by_text("The collection: 10 pieces")).to_be_visible()
    page.get_by_label("Counts as: Hügel").select_option("Hill")
    page.get_by_label("How many: Woods").fill("-1")
    expect(page.get_by_text("Each count in the collection is a whole number")).to_be_visible()
    page.get_by_label("How many: Woods").fill("6")
    page.get_by_label("Stock only").uncheck()
    expect(page.get_by_text('turn on "stock only"')).to_be_visible()
    stock = saved(plan(page), "Save the announcement")["stock"]
    read = [(item["name"], item["count"], item["footprint"]["length"], item["footprint"]["width"]) for item in stock]
    assert read == [("Hügel", 4, 10, 5), ("Woods", 6, 10, 10)]


def test_a_collection_that_suits_no_theme_is_refused_in_the_forms_words(page):
    upload(page, "Name,Count\nZiggurat,4\n")
    expect(page.get_by_text("No theme has these pieces. Choose what each counts as.")).to_be_visible()


def test_pasted_rows_can_be_corrected_and_a_bad_file_loses_nothing(page):
    page.get_by_text("Or paste its cells").click()
    field(page, "Rows of terrain").fill("Name\tCount\tSize\nHills\t8\t10x7\nZiggurat\t4\t6x6\nGazebo\t2\t3x3\n")
    press(page, "Read these rows")
    expect(page.get_by_text('There is no kind "ziggurat" in countryside')).to_be_visible()
    page.get_by_label("Counts as: Ziggurat").select_option("Ruin")
    page.get_by_label("Leave out: Gazebo").click()
    page.get_by_label("How many: Hills").fill("6")
    field(page, "Add pieces by hand").select_option("Wood")
    press(page, "Add")
    upload(page, "")
    expect(page.get_by_role("alert")).to_be_visible()
    stock = saved(plan(page), "Save the announcement")["stock"]
    assert [(item.get("name"), item["count"]) for item in stock] == [("Hills", 6), ("Ziggurat", 4), (None, 2)]
    assert [item["kind"] for item in stock[1:]] == ["ruin", "wood"]


def test_each_mode_works_with_the_default_rounds(page):
    modes = {"Each table keeps its pieces": "own-box", "One map a round": "same-map", "All different": "all-different"}
    for label, mode in modes.items():
        page.get_by_label(label).check()
        assert saved(plan(page), "Save the event file")["mode"] == mode
        follow(page, "Settings")


def test_a_late_plan_is_dropped_so_that_files_are_of_one_plan(page):
    held = Held(page, PLAN)
    press(page, "Plan the event")
    held.wait_for()
    field(page, "Tables").fill("3")
    held.stop()
    for number in reversed(range(len(held.routes))):
        held.answer(number)
    expect(field(page, "Tables")).to_have_value("3")
    plan(page)
    assert saved(page, "Save the event file")["tables"] == saved(page, "Save the announcement")["tables"] == 3


def test_files_are_out_of_date_after_a_change(page):
    follow(plan(page), "Settings")
    field(page, "Tables").fill("12")
    follow(page, "Publish and print")
    expect(page.get_by_text("Out of date")).to_be_visible()
    expect(page.locator("[inert]").get_by_text("Save the announcement")).to_be_attached()
    press(page, "Undo the changes")
    assert saved(page, "Save the announcement")["tables"] == 2


def test_a_refusal_is_in_view_and_in_the_forms_words(page):
    field(round_fields(page, 2), "A board of your own").fill("http://localhost/?theme=jungle&seed=" + "long" * 10)
    field(page, "Event name").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("That link is not of a saved board.")
    assert_in_view(page.get_by_role("alert"))
    field(page, "A board of your own").nth(1).fill("")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_saved_board_goes_into_the_event_file_and_its_reveal(page, server):
    layout = server.http.get("/v1/layouts", params={"theme": "countryside", "seed": "own"}).json()
    receipt = server.http.post("/v1/boards", json={"layout": layout}).json()
    last = round_fields(page, 3)
    field(last, "A board of your own").fill(server.url + receipt["pageLink"] + "&fbclid=x")
    field(last, "Scenario").select_option("Corners")
    event = saved(plan(page), "Save the event file")
    assert event["rounds"][2]["layout"]["pieces"] == layout["pieces"]
    assert reveal_of(page, 3)["boardId"] == receipt["id"]
    press(page, "Boards of round 3")
    expect(page.get_by_text("All 2 tables are alike")).to_be_visible()
    corners = server.http.get("/v1/layouts", params={"theme": "countryside", "seed": "own", "scenario": "corners"})
    outline = " ".join(f"{x:g},{y:g}" for x, y in corners.json()["zones"][0]["outline"])
    expect(page.locator(".map-zone").first).to_have_attribute("points", outline)


def test_an_event_is_planned_by_keyboard_alone(device):
    page = device("/?view=tournament")
    button(page, "New event").press("Enter")
    expect(page.get_by_role("heading", name="Your event")).to_be_focused()
    for keys in ("Keys", "4"):
        page.keyboard.press("Tab")
        page.keyboard.type(keys)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Keys")).to_be_focused()
    expect(page.get_by_text("4 tables, 3 rounds")).to_be_visible()
