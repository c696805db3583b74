"""What an organiser does in the Event view, and the files that pass from there to Verify."""

import io
import json

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.page.browsing import button, download, press
from tests.servers import ROOT

PLAN = "**/v1/tournaments/plan"
MISMATCH = "This no longer matches your announcement"


def field(page, label):
    return page.get_by_label(label, exact=True)


def begin(page, name="Winter Open", tables=2):
    press(page, "New event")
    field(page, "Event name").fill(name)
    field(page, "Tables").fill(str(tables))
    return page


def plan(page, label="Plan the event"):
    press(page, label)
    expect(button(page, "Save the announcement")).to_be_visible()
    return page


def follow(page, link):
    page.get_by_role("link", name=link).click()


def round_fields(page, number):
    page.locator("summary", has_text=f"Round {number}").click()
    return page.get_by_role("group", name=f"Round {number}", exact=True)


def saved(page, label):
    return json.loads(download(page, label).path().read_text())


def reveal_of(page, number):
    press(page, f"Reveal round {number}")
    reveal = saved(page, "Save the reveal")
    press(page, "Close")
    return reveal


def as_file(content, name="file.json"):
    text = content if isinstance(content, str) else json.dumps(content)
    return {"name": name, "mimeType": "application/octet-stream", "buffer": text.encode()}


def open_event(page, content):
    field(page, "Or open a saved event file").set_input_files(as_file(content))
    return page


def text_of(pdf):
    """That of a downloaded PDF, with one space between its words."""
    pages = PdfReader(io.BytesIO(pdf.path().read_bytes())).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def released(route):
    """The request and the answer of the first release's first good call to a route."""
    calls = json.loads((ROOT / "tests/promises/v1/calls.json").read_text())["calls"]
    return next((asked, answer) for _, path, asked, status, answer in calls if (path, status) == (route, 200))
