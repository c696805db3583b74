"""The secret is never lost, reused or put in an address, and a change to an announced event is never silent."""

import pytest
from playwright.sync_api import expect

from tests.page.browsing import assert_accessible, assert_in_view, button, download, heading, press
from tests.page.organising import (
    MISMATCH,
    begin,
    field,
    follow,
    open_event,
    plan,
    released,
    reveal_of,
    round_fields,
    saved,
)

NO_STORAGE = "Storage.prototype.setItem = () => { throw new DOMException('Full', 'QuotaExceededError'); }"


@pytest.fixture
def page(device):
    return plan(begin(device("/?view=tournament")))


def secret_of(page):
    return saved(page, "Save the event file")["secret"]


def test_it_outlives_a_reload_and_is_in_no_address(page):
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    announcement = saved(page, "Save the announcement")
    page.reload()
    expect(page.get_by_text("Not saved yet.")).to_be_visible()
    assert saved(page, "Save the announcement") == announcement
    assert secret_of(page) not in f"{addresses} {page.url} {announcement}"
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()


def test_a_wrong_file_is_named_and_loses_nothing(page):
    secret, announcement = secret_of(page), saved(page, "Save the announcement")
    follow(page, "All events")
    for content, words in (
        (announcement, "It is the announcement of an event"),
        ({"pieces": []}, "is not an event file"),
        ("kind,count\nhill,2", "is not an event file"),
        ('{"name": "Cut', "cut short"),
        ({"name": "Odd", "tables": 2, "rounds": [{"theme": "moon"}]}, "moon"),
    ):
        expect(open_event(page, content).get_by_role("alert")).to_contain_text(words)
    follow(page, "Winter Open")
    assert secret_of(page) == secret


def test_another_name_gets_another_secret_and_the_announced_event_stays(page):
    first = download(page, "Save the announcement")
    secret = secret_of(page)
    follow(page, "Settings")
    field(page, "Event name").fill("Зимний кубок")
    assert secret_of(plan(page, "Plan as a new event")) != secret
    assert download(page, "Save the announcement").suggested_filename.startswith("зимний-кубок-")
    follow(page, "All events")
    follow(page, "Winter Open")
    again = download(page, "Save the announcement")
    assert (again.suggested_filename, again.path().read_text()) == (first.suggested_filename, first.path().read_text())


def test_no_other_event_can_have_it(page):
    secret = secret_of(page)
    press(page, "Start another event like this one")
    field(page, "Event name").fill("Spring Open")
    page.get_by_text("I have a secret already").click()
    field(page, "Secret").fill(secret)
    press(page, "Plan the event")
    expect(page.get_by_role("alert")).to_contain_text("That is the secret of Winter Open.")
    field(page, "Secret").fill("")
    assert secret_of(plan(page)) != secret


def test_a_change_to_an_opened_event_is_warned_of_and_can_be_amended_or_undone(page, device):
    event, announcement = saved(page, "Save the event file"), saved(page, "Save the announcement")
    other = open_event(device("/?view=tournament"), event)
    follow(other, "Settings")
    field(round_fields(other, 2), "Scenario").select_option("Corners")
    assert_in_view(other.get_by_role("link", name=MISMATCH))
    assert_accessible(other)
    plan(other, "Amend this event")
    expect(other.get_by_text(MISMATCH)).to_be_visible()
    assert secret_of(other) == event["secret"]
    press(other, "Go back to what was announced")
    assert saved(other, "Save the announcement") == announcement


def test_once_the_draw_is_out_an_event_cannot_be_amended(device):
    page = begin(device("/?view=tournament"))
    page.get_by_label("Let a public draw").check()
    field(page, "Which draw").fill("The lottery")
    field(page, "When it is drawn").fill("Friday")
    announcement = saved(plan(page), "Save the announcement")
    expect(button(page, "Save the sheets")).to_have_count(0)
    field(page, "What was drawn").fill("seven")
    press(page, "Use this draw")
    expect(page.get_by_role("alert")).to_contain_text("not the sort of value that the announced draw gives")
    expect(page.get_by_text("Drawn numbers, as in 7 19 42.")).to_be_visible()
    field(page, "What was drawn").fill("42 7 19")
    press(page, "Use this draw")
    assert reveal_of(page, 1)["beacon"] == "7,19,42"
    assert saved(page, "Save the announcement") == announcement

    follow(page, "Settings")
    field(page, "Tables").fill("3")
    expect(page.get_by_text("too late to amend it")).to_be_visible()
    expect(button(page, "Amend this event")).to_have_count(0)
    press(page, "Plan as a new event")
    expect(page.get_by_role("alert")).to_contain_text("A new event needs a later one.")


def test_a_released_event_file_gives_its_released_files(device):
    event, released_plan = released("/v1/tournaments/plan")
    page = open_event(device("/?view=tournament&utm_source=x"), event)
    commitments = released_plan["announcement"]["commitments"]
    assert saved(page, "Save the announcement")["commitments"] == commitments
    follow(page, "Settings")
    expect(page.get_by_text("The collection: 4 pieces")).to_be_visible()
    assert saved(plan(page), "Save the announcement")["commitments"] == commitments
    assert released_plan["rounds"][1]["reveal"].items() <= reveal_of(page, 2).items()


def test_what_the_form_does_not_show_stays_in_an_opened_event(device, server):
    entries = [{"roll": "1-3", "name": "Rain"}, {"roll": "4-6", "name": "Sun"}]
    pack = {
        "name": "Club",
        "id": "club",
        "tables": [{"id": "weather", "name": "Weather", "dice": "d6", "entries": entries}],
    }
    rounds = [{"theme": "weather"}, {"theme": "jungle", "gap": 3}]
    event = {"name": "Own pack", "tables": 2, "pack": pack, "rounds": rounds, "secret": "s"}
    announcement = server.http.post("/v1/tournaments/plan", json=event).json()["announcement"]
    page = open_event(device("/?view=tournament"), event)
    follow(page, "Settings")
    assert saved(plan(page), "Save the announcement") == announcement


def test_a_browser_that_keeps_nothing_says_so_and_asks_before_leaving(device):
    page = plan(begin(device("/?view=tournament", before=lambda page: page.add_init_script(NO_STORAGE))))
    expect(page.get_by_role("alert")).to_contain_text("Save its event file before you leave.")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()


def test_removing_an_event_asks_first(page):
    address = page.url
    follow(page, "All events")
    press(page, "Remove Winter Open")
    expect(page.get_by_role("dialog")).to_contain_text("Its secret goes with it.")
    assert_accessible(page)
    press(page, "Remove it from this device")
    page.goto(address)
    expect(page.get_by_text("That event is not on this device.")).to_be_visible()
    expect(heading(page)).to_have_text("Run an event")
