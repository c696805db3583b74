"""What players do in the Play view, whatever the game."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.page.browsing import button, heading, press


def session_of(page):
    return parse_qs(urlsplit(page.url).query)["session"][0]


def seat_link(game, seat):
    """An invitation as version 1.0 of the page made it."""
    return f"/?view=play&session={game.id}#seat={seat}&token={game.tokens[seat]}"


def seated(device, game, seat, **options):
    page = device(seat_link(game, seat), **options)
    expect(page.get_by_role("region", name="Players")).to_be_visible()
    return page


def start(page, game, seed=None, name="Red", one_device=False, **choices):
    """Starts a game from the lobby. `choices` are options of lists, by the list's label."""
    if seed:
        page.route("**/v1/sessions", lambda to: to.continue_(post_data=to.request.post_data_json | {"seed": seed}))
    page.get_by_role("link", name=game).click()
    for label, value in choices.items():
        page.get_by_label(label).select_option(value)
    page.get_by_label("Your name").fill(name)
    if one_device:
        page.get_by_label("This one device").check()
        page.get_by_label("Player 2’s name").fill("Blue")
    press(page, "Start")
    expect(page.get_by_role("region", name="Players")).to_be_visible()


def code_shown(page):
    return page.locator(".play-code").inner_text()


def join(page, code, name="Blue"):
    page.get_by_label("Code", exact=True).fill(code)
    page.get_by_label("Your name").fill(name)
    press(page, "Join")


def bar(page):
    return page.locator(".play-bar")


def confirm(page):
    """Waits for the referee to allow the preview, and then for the move to be made."""
    expect(button(page, "Confirm")).to_be_enabled()
    with page.expect_response(lambda answer: '"dryRun"' not in (answer.request.post_data or '"dryRun"')) as made:
        press(page, "Confirm")
    assert made.value.ok


def expect_heading(page, text):
    expect(heading(page)).to_have_text(text)
