import pytest
from playwright.sync_api import expect

from tests.page.browsing import assert_accessible, enlarge_text, heading
from tests.servers import ROOT

VENDOR = ROOT / "service/tabletopo/api/static/vendor"
ORIGINALS = {
    "preact/preact.module.js": "preact/dist/preact.module.js",
    "preact/hooks.module.js": "preact/hooks/dist/hooks.module.js",
    "signals/signals.module.js": "@preact/signals/dist/signals.module.js",
    "signals/signals-core.module.js": "@preact/signals-core/dist/signals-core.module.js",
    "htm/htm.module.js": "htm/dist/htm.module.js",
    "qrcode-generator/qrcode.js": "qrcode-generator/dist/qrcode.mjs",
}


@pytest.mark.parametrize(("ours", "theirs"), ORIGINALS.items())
def test_a_vendored_library_is_npms_own(ours, theirs):
    assert (VENDOR / ours).read_bytes() == (ROOT / "node_modules" / theirs).read_bytes()


@pytest.mark.parametrize("view", ["battlefield", "tables", "play", "tournament", "verify"])
def test_each_view_suits_a_phone(device, view):
    page = device(f"/?view={view}")
    expect(heading(page)).to_be_visible()
    page.wait_for_load_state("networkidle")
    assert_accessible(page)


def test_with_large_text_the_tabs_wrap(device):
    page = device("/?view=verify")
    expect(heading(page)).to_be_visible()
    enlarge_text(page)
    boxes = [tab.bounding_box() for tab in page.get_by_role("navigation").get_by_role("link").all()]
    assert len({box["y"] for box in boxes}) > 1
    assert max(box["x"] + box["width"] for box in boxes) <= page.viewport_size["width"]


def test_a_view_first_opened_with_no_connection_comes_when_that_is_back(device):
    page = device("/?view=verify")
    expect(heading(page)).to_be_visible()
    page.context.set_offline(True)
    page.get_by_role("link", name="Tables").click()
    expect(page.get_by_role("alert")).to_contain_text("Check your connection")
    page.context.set_offline(False)
    expect(page.get_by_role("heading", name="Necromunda")).to_be_visible()
