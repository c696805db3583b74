"""What the tests of the Battlefield view share."""

import base64
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

SCREE = {"id": "a", "kind": "scree", "outline": [[10, 20], [18, 20], [18, 26], [10, 26]]}
OTHER_SCREE = {"id": "b", "kind": "scree", "outline": [[30, 20], [38, 20], [38, 26], [30, 26]]}
TWO_SCREES = {
    "theme": "underway",
    "packVersion": 2,
    "board": {"width": 48, "depth": 36},
    "pieces": [SCREE, OTHER_SCREE],
}


def query_of(page):
    return dict(parse_qsl(urlsplit(page.evaluate("location.href")).query))


def verdict(page):
    return page.locator(".battlefield-verdict")


def settled(page):
    """Waits until the board that the address asks for is on show."""
    page.wait_for_timeout(100)
    expect(page.locator(".battlefield-stage:not(.outdated) .map-picture")).to_be_visible()
    return page


def panel(page, name):
    page.get_by_role("radio", name=name, exact=True).check()


def picture(page):
    """The bytes of the picture on show. The page's policy forbids fetching its own blobs, so the browser is asked."""
    url = settled(page).locator(".map-picture").get_attribute("src")
    tools = page.context.new_cdp_session(page)
    tools.send("Page.enable")
    frame = tools.send("Page.getFrameTree")["frameTree"]["frame"]["id"]
    page.locator(".map-picture").evaluate("(image) => image.decode()")
    found = tools.send("Page.getResourceContent", {"frameId": frame, "url": url})
    return base64.b64decode(found["content"]) if found["base64Encoded"] else found["content"].encode()


def assert_shows(page, http, link):
    """The map is the very picture of the layout at that link."""
    expected = http.get(f"{link}{'&' if '?' in link else '?'}format=svg&style=plain").raise_for_status().content
    is_same = picture(page) == expected
    assert is_same, f"{page.url} does not show {link}"
