import pytest
from playwright.sync_api import expect, sync_playwright

from tests.page.browsing import PHONE
from tests.servers import program

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def device(browser, server):
    """Opens a page on a device of its own: a phone, unless told otherwise. Options are those of a browser context.

    `before` is called with the page before it loads. No page may crash, break the CSP or ask another host.
    """
    contexts, complaints = [], []

    def check_console(line):
        if "Content Security Policy" in line.text:
            complaints.append(line.text)

    def check_request(request):
        if not request.url.startswith((server.url, "blob:", "data:")):
            complaints.append(request.url)

    def opened(path="/", width=PHONE["width"], height=PHONE["height"], before=None, **options):
        viewport = {"width": width, "height": height}
        context = browser.new_context(base_url=server.url, viewport=viewport, has_touch=True, **options)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: complaints.append(error.stack or str(error)))
        page.on("console", check_console)
        page.on("request", check_request)
        if before:
            before(page)
        page.goto(path)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert complaints == []
