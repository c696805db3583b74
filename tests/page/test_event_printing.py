"""An event's sheets and players' pack, whole or in parts."""

import re

from playwright.sync_api import expect

from tests.page.browsing import assert_accessible, button, download, press
from tests.page.network import Held
from tests.page.organising import begin, field, open_event, plan, text_of

SHEETS = "**/v1/tournaments/sheets"
LARGE = {"name": "Worlds", "tables": 256, "mode": "all-different", "theme": "countryside", "rounds": 2, "secret": "s"}


def test_a_small_event_has_one_file_of_each_and_its_pack_gives_nothing_away(device):
    page = plan(begin(device("/?view=tournament")))
    field(page, "Sheets for").select_option("Round 1")
    sheets = download(page, "Save the sheets")
    assert "Round 1, table 2" in text_of(sheets)
    assert "Round 2, table" not in text_of(sheets)
    expect(page.get_by_text("No QR code: phones need an address")).to_be_visible()

    with page.expect_request("**/v1/tournaments/handbook") as asked:
        bare = download(page, "Save the players’ pack")
    assert not {"revealed", "publishAll"} & asked.value.post_data_json.keys()
    field(page, "Maps in the pack").select_option("Round 1")
    expect(page.get_by_text("It gives those boards away")).to_be_visible()
    with_maps = download(page, "Save the players’ pack")
    assert "Table 2" in text_of(with_maps)
    assert "Table 2" not in text_of(bare)
    assert len({each.suggested_filename for each in (sheets, bare, with_maps)}) == 3


def test_256_tables_are_printed_in_parts_that_carry_on_after_any_interruption(device, server):
    page = open_event(device("/?view=tournament"), LARGE)
    names = []
    page.on("download", lambda each: names.append(each.suggested_filename))
    held = Held(page, SHEETS)

    def answer_quickly(number):
        """Drawing 256 boards is the server's part, and takes minutes."""
        held.wait_for(number + 1)
        held.routes[number].fulfill(body="%PDF", headers={"Tabletopo-Warning": "One, with a comma., Another."})

    field(page, "Sheets for").select_option("Round 2")
    press(page, "Save the sheets")
    parts = server.http.post("/v1/tournaments/parts", json=LARGE | {"round": 2}).json()["parts"]
    assert [table for part in parts for table in part["tables"]] == list(range(1, 257))
    answer_quickly(0)
    expect(page.get_by_label(f"Part 2 of {len(parts)}: {parts[1]['label']}")).to_be_visible()
    expect(page.get_by_text("One, with a comma.", exact=True)).to_be_visible()
    assert_accessible(page)
    press(page, "Stop")
    page.get_by_role("link", name="Tables", exact=True).click()
    page.get_by_role("link", name="Event", exact=True).click()
    expect(field(page, "Sheets for")).to_have_value("2")
    expect(page.get_by_text("Is a part missing?")).to_be_visible()
    press(page, "Carry on")
    held.wait_for(3)
    held.routes[2].abort()
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    press(page, "Try again")
    for number in range(3, len(parts) + 2):
        answer_quickly(number)

    expect(page.get_by_text(f"All {len(parts)} parts are saved.")).to_be_visible()
    expect(button(page, "Save the sheets")).to_be_visible()
    asked = [route.request.post_data_json["part"] for route in held.routes]
    assert asked == [1, 2, 2, *range(2, len(parts) + 1)]
    page.wait_for_timeout(500)
    assert sorted(int(re.search(r"part-(\d+)-of", name)[1]) for name in names) == list(range(1, len(parts) + 1))
