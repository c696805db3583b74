"""What a person does with the page, and sees on it."""

import io
import time

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.servers import ROOT

PHONE = {"width": 390, "height": 720}
HOSTILE = "<img src=x onerror=alert(1)>"
AXE = ROOT / "node_modules/axe-core/axe.min.js"
DOUBLE_TAP_SECONDS = 0.5

_last_press = {}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def heading(page):
    return page.get_by_role("heading", level=1)


def press(page, name):
    press_on(button(page, name))


def press_on(locator):
    """Presses a button, and never so soon after the last that it is the second half of a double tap."""
    page = locator.page
    too_soon = _last_press.get(page, 0) + DOUBLE_TAP_SECONDS - time.monotonic()
    page.wait_for_timeout(1000 * max(0, too_soon))
    locator.click()
    _last_press[page] = time.monotonic()


def download(page, name):
    """Playwright's download, which has a `path()` and a `suggested_filename`."""
    with page.expect_download() as saved:
        press(page, name)
    return saved.value


def pixel_of(page, at):
    """Where a point of the board is on the screen, at the map's present zoom."""
    overlay = page.locator(".map-overlay")
    overlay.scroll_into_view_if_needed()
    return overlay.evaluate(
        """(svg, [east, south]) => {
            const { x, y } = new DOMPoint(east, south).matrixTransform(svg.getScreenCTM());
            return [x, y];
        }""",
        list(at),
    )


def tap(page, x, y):
    """Taps the map with a finger, in inches."""
    page.touchscreen.tap(*pixel_of(page, (x, y)))


def drag(page, *points):
    """Draws a finger across the map through some points, in inches."""
    touch(page, *([pixel_of(page, point)] for point in points))


def touch(page, *moments):
    """Puts fingers down, moves them and lifts them. Each moment has a pixel for each finger."""
    screen = page.context.new_cdp_session(page)
    for number, fingers in enumerate(moments):
        points = [{"id": finger, "x": x, "y": y} for finger, (x, y) in enumerate(fingers)]
        screen.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if number else "touchStart", "touchPoints": points}
        )
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    screen.detach()


def scan(picture):
    """The text of the one QR code in a PNG."""
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(picture)), formats=zxingcpp.BarcodeFormat.QRCode)
    return code.text


def enlarge_text(page):
    page.evaluate("document.documentElement.style.fontSize = '200%'")


def assert_in_view(locator):
    expect(locator).to_be_in_viewport(ratio=0.99)


def assert_accessible(page):
    """The page needs no scrolling sideways, and axe finds no serious fault in it."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    page.evaluate(AXE.read_text())
    violations = page.evaluate("axe.run().then((results) => results.violations)")
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    assert not serious, [
        (each["id"], node["html"], node["failureSummary"]) for each in serious for node in each["nodes"]
    ]
