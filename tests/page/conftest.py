import pytest
from playwright.sync_api import expect, sync_playwright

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
    """Opens a page in a browser context of its own. No page may crash, break the CSP or ask another host."""
    contexts, complaints = [], []

    def opened(path="/", width=360):
        contexts.append(browser.new_context(base_url=server.url, viewport={"width": width, "height": 780}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on("console", lambda line: complaints.extend([line.text] * ("Content Security Policy" in line.text)))
        ours = (server.url, "blob:", "data:")
        page.on("request", lambda request: complaints.extend([request.url] * (not request.url.startswith(ours))))
        page.goto(path)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert complaints == []
