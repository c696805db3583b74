import io
import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.clients import Game

HOSTILE = "<img src=x onerror=alert(1)>"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def download(page, name, role="button"):
    with page.expect_download() as saved:
        page.get_by_role(role, name=name, exact=True).click()
    return saved.value.path()


def tap(page, x, y):
    board = page.locator(".board").bounding_box()
    page.locator(".board").click(position={"x": board["width"] * x / 72, "y": board["height"] * y / 48})


def heading(page):
    return page.get_by_role("heading", level=1)


@pytest.mark.parametrize("view", ["battlefield", "tables", "play", "tournament", "verify"])
def test_each_view_fits_a_phone(device, view):
    page = device(f"/?view={view}")
    expect(heading(page)).to_be_visible()
    page.wait_for_load_state("networkidle")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_address_is_always_a_link_to_the_map(device):
    page = device()
    first = page.locator(".map").get_attribute("src")
    press(page, "Reroll")
    expect(page.locator(".map")).not_to_have_attribute("src", first)
    page.get_by_label("Theme").select_option("deathburgh")
    expect(page.get_by_label("Width, in")).to_have_value("36")
    expect(device(page.url).locator(".map")).to_have_attribute("src", page.locator(".map").get_attribute("src"))
    expect(page.get_by_text(re.compile("imbalance 0"))).to_be_visible()
    assert download(page, "Set-up sheet", "link").read_bytes().startswith(b"%PDF")
    page.get_by_label("Width, in").fill("7")
    page.keyboard.press("Tab")
    expect(page.get_by_role("alert")).to_contain_text("it must be 24 to 240")


def test_a_table_shows_its_odds_and_rolls(device):
    page = device("/?view=tables&table=jungle&seed=catachan")
    expect(page.locator(".die")).to_have_text(["2", "2"])
    press(page, "Roll")
    expect(page.locator("tr.rolled")).to_contain_text("Road")
    expect(device(page.url).locator(".die")).to_have_text(["6", "4"])
    widths = [bar.bounding_box()["width"] for bar in page.locator(".bar").all()]
    assert [round(6 * width / max(widths)) for width in widths] == [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]


def test_two_phones_set_up_a_jungle_though_one_goes_offline(device, rest):
    host = device("/?view=play")
    host.route("**/v1/sessions", lambda route: route.continue_(post_data=route.request.post_data_json | {"seed": "s2"}))
    press(host, "Start")
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(host.locator(".qr").screenshot())))
    assert code.text == host.get_by_label("Their link", exact=True).input_value()
    guest, session = device(code.text), parse_qs(urlsplit(host.url).query)["session"][0]
    expect(heading(guest)).to_have_text("Player 1 is to roll")
    assert "token" in urlsplit(code.text).fragment and guest.url == host.url

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    presses = 0
    while (now := rest("session", id=session))["status"] == "active":
        page, phase = (host, guest)[now["waitingFor"][0] - 1], now["state"]["phase"]
        expect(heading(page)).to_have_text(re.compile(f"Your turn to .*{phase}"))
        if phase != "roll":
            page.locator(".choices button").first.click()
            expect(page.locator(".ghost, .ghost-trail").first).to_be_attached()
        if now["version"] == 3:
            guest.context.set_offline(True)
        if now["version"] == 7:
            guest.route("**/actions", lose_the_answer)
        press(page, "Roll 2D6" if phase == "roll" else "Confirm")
        presses += 1
        if now["version"] == 3:
            expect(guest.get_by_text("No connection")).to_be_visible()
            assert rest("session", id=session)["version"] == 3
            guest.context.set_offline(False)
        rest("session", id=session, after=now["version"], wait=20)
        if now["version"] == 7:
            guest.unroute_all(behavior="ignoreErrors")
            guest.reload()
    for page in (host, guest):
        expect(heading(page)).to_have_text("The table is set")
    assert (now["version"], len(now["state"]["layout"]["rolls"])) == (presses + 1, 6)


def test_taps_and_keys_give_previews_and_faults(device, rest):
    game = Game(rest, theme="jungle", handDice=True, rolls=2)
    game.act("roll", dice=[3, 4, 1])
    game.act("place", at=[20, 24])
    game.act("roll", dice=[4, 4])
    link = f"/?view=play&session={game.id}#seat={{}}&token={{}}"
    page = device(link.format(2, game.tokens[2]))
    expect(heading(page)).to_have_text("Your turn to place")
    tap(page, 21, 24)
    expect(page.get_by_text(re.compile("overlaps Clearing p1"))).to_be_visible()
    expect(page.get_by_role("button", name="Confirm")).to_be_disabled()
    for key in [*["Shift+ArrowRight"] * 5, "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_text("That is legal.")).to_be_visible()
    page.get_by_role("button", name="Confirm").press("Enter")
    expect(heading(page)).to_have_text("Player 1 is to lay trails")
    other = device(link.format(1, game.tokens[1]))
    expect(heading(other)).to_have_text("Your turn to lay trails")
    tap(other, 20, 47)
    press(other, "Confirm")
    expect(heading(page)).to_have_text("The table is set")
    layout = rest("session", id=game.id)["state"]["layout"]
    assert layout["trails"][0]["to"] == "south"
    assert min(x for x, _ in layout["pieces"][1]["outline"]) == pytest.approx(46.5, abs=1.5)


def test_both_seats_on_one_device(device):
    page = device("/?view=play")
    page.get_by_label("Players use").select_option("one")
    press(page, "Start")
    expect(heading(page)).to_have_text("Player 1’s turn to roll")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Let the server finish")
    expect(heading(page)).to_have_text("The table is set")


def test_an_organiser_prints_and_a_player_verifies(device):
    page = device("/?view=tournament", width=1280)
    page.get_by_label("Event name").fill(HOSTILE)
    page.get_by_label("Tables").fill("2")
    press(page, "Drop a round")
    press(page, "Plan the event")
    event, announcement, reveal = (download(page, name) for name in ("Event file", "Announcement", "Reveal 2"))
    assert "Round 2, table 2" in PdfReader(download(page, "All sheets as PDF")).pages[-1].extract_text()
    assert json.loads(event.read_text())["secret"] not in page.url + announcement.read_text()
    page.reload()
    page.get_by_label("Or open a saved event file").set_input_files(event)
    assert download(page, "Announcement").read_text() == announcement.read_text()
    player = device("/?view=verify")
    player.get_by_label("Open the announcement from a file").set_input_files(announcement)
    for text, verdict in (
        (reveal.read_text(), f"Valid. Round 2 of {HOSTILE}"),
        (reveal.read_text().replace(": 2", ": 1"), "Not valid"),
    ):
        player.get_by_label("Reveal", exact=True).fill(text)
        press(player, "Verify")
        expect(player.get_by_role("status")).to_contain_text(verdict)


def test_the_explorers_work_without_the_internet(device):
    expect(device("/docs", width=1280).get_by_text("Roll on a table").first).to_be_visible()
    graphiql = device("/graphql", width=1280)
    graphiql.locator(".graphiql-execute-button").click()
    expect(graphiql.locator(".result-window")).to_contain_text("Stream")
