"""Links, saved boards, files, and the QR codes on printed sheets."""

import subprocess

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.page.battlefield import assert_shows, panel, picture, settled
from tests.page.browsing import button, download, heading, press, press_on, scan
from tests.page.network import refuse
from tests.servers import ROOT, Server, program

SMALL = "/?theme=deathburgh&seed=a&generator=2"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It knows its own address, as a club's does, so its sheets have QR codes."""
    running = Server(tmp_path_factory.mktemp("server"))
    running.environment["TABLETOPO_PUBLIC_URL"] = running.url
    with running:
        yield running


def scan_printed(sheet):
    command = [program("pdftoppm"), "-png", "-r", "200", "-singlefile", sheet]
    return scan(subprocess.run(command, capture_output=True, check=True).stdout)


def remove_a_piece(page):
    panel(page, "Pieces")
    press_on(page.locator(".battlefield-legend button").first)
    press(page, "Remove")
    expect(button(page, "Not saved")).to_be_visible()


@pytest.mark.parametrize(
    "address",
    [
        "/?theme=deathburgh&seed=старый+мир",
        "/?theme=countryside&seed=a&rolls=3&scenario=diagonal,corners&drawn=corners&stock=Old+mill+5x4+as+building:1",
    ],
)
def test_a_printed_sheets_qr_code_opens_its_board(device, address):
    page = settled(device(address))
    panel(page, "Share")
    scanned = device(scan_printed(download(page, "Set-up sheet").path()))
    assert picture(scanned) == picture(page)
    assert scanned.get_by_label("Scenario").input_value() == ("corners" if "drawn" in address else "")


def test_the_sheet_of_an_edited_board_opens_it_as_edited(device):
    page = device(SMALL)
    unedited = picture(page)
    remove_a_piece(page)
    panel(page, "Share")
    scanned = device(scan_printed(download(page, "Set-up sheet").path()))
    assert picture(scanned) == picture(page) != unedited


def test_a_saved_board_is_shared_by_its_code_and_found_again(device):
    page = settled(device(f"{SMALL}&fbclid=x", permissions=["clipboard-read", "clipboard-write"]))
    remove_a_piece(page)
    edited = picture(page)
    press(page, "Not saved")
    press(page, "Save")
    press(page, "Copy link")
    expect(button(page, "Copied")).to_be_visible()
    link = scan(page.locator(".qr").screenshot())
    assert link == page.url == page.evaluate("navigator.clipboard.readText()")
    assert picture(device(link)) == edited
    page.goto(SMALL)
    panel(page, "Share")
    page.get_by_role("link", name="Deathburgh, a, edited").click()
    assert picture(page) == edited


def test_a_link_is_copied_without_https_too(device):
    def without_clipboard(page):
        page.add_init_script("window.real = navigator.clipboard; delete Navigator.prototype.clipboard")

    page = settled(device(SMALL, before=without_clipboard, permissions=["clipboard-read"]))
    panel(page, "Share")
    press(page, "Copy link")
    expect(button(page, "Copied")).to_be_visible()
    assert page.evaluate("real.readText()") == page.url


def test_every_file_has_a_name_of_its_own(device):
    page = settled(device("/?theme=deathburgh&seed=один&generator=2"))
    panel(page, "Share")
    labels = ["Set-up sheet", "PDF", "SVG", "PNG", "PNG, board only", "Universal VTT", "Foundry scene", "JSON"]
    files = [download(page, label) for label in labels]
    panel(page, "Centimetres")
    files.append(download(page, "Set-up sheet"))
    assert "cm" in PdfReader(files[-1].path()).pages[0].extract_text()
    page.goto("/?theme=deathburgh&seed=два&generator=2")
    panel(page, "Share")
    files += [download(page, "Set-up sheet"), download(page, "JSON")]
    names = [file.suggested_filename for file in files]
    assert len(set(names)) == len(names), names
    assert all(name.startswith("deathburgh-") for name in names), names


def test_a_refused_file_is_told_and_not_saved(device):
    page = settled(device(SMALL))
    panel(page, "Share")
    saved = []
    page.on("download", lambda file: saved.append(file))
    refuse(page, "**/sheet.pdf?*", retry_after=None)
    press(page, "Set-up sheet")
    expect(page.get_by_role("alert")).to_contain_text("too busy")
    assert saved == []


def test_a_board_of_ones_own_pack_opens_and_leads_to_more_like_it(device, rest, http):
    pack = (ROOT / "docs/examples/desert.yaml").read_text()
    saved = rest("saveBoard", parameters={"theme": "desert", "seed": "dune", "generator": 2, "rolls": 3}, pack=pack)
    page = device(saved["pageLink"])
    assert_shows(page, http, saved["link"])
    first = picture(page)
    press(page, "New board")
    assert picture(page) != first
    expect(heading(page)).to_contain_text("Desert")


def test_a_link_to_no_board_says_so_and_offers_another(device):
    page = device("/?board=../gone")
    expect(page.get_by_role("alert")).to_contain_text("There is no")
    press(page, "New board")
    settled(page)
