"""The map under a finger or the keys: learning about pieces, changing them, and measuring."""

import re

import pytest
from playwright.sync_api import expect

from tests.page.battlefield import TWO_SCREES, panel, query_of, settled, verdict
from tests.page.browsing import assert_in_view, button, drag, pixel_of, press, tap, touch
from tests.page.network import Held


@pytest.fixture
def page(device, rest):
    return settled(device(rest("saveBoard", layout=TWO_SCREES)["pageLink"]))


def saved_layout(page, rest):
    panel(page, "Share")
    press(page, "Save")
    expect(button(page, "Saved in your boards")).to_be_visible()
    return rest("board", id=query_of(page)["board"])


def expect_chosen(page, west, north, east, south):
    """The outline of the chosen piece is this rectangle, from whichever corner it starts."""
    corners = "|".join(f"{x},{y}" for x in (west, east) for y in (north, south))
    expect(page.locator(".map-area.chosen")).to_have_attribute("points", re.compile(rf"^(({corners}) ?){{4}}$"))


def covers(page, selector, at):
    shape = page.locator(selector)
    return shape.evaluate("(shape, [x, y]) => shape.isPointInFill(new DOMPoint(x, y))", list(at))


def test_a_tap_tells_what_a_piece_does_in_text_that_can_be_read(page):
    tap(page, 14, 23)
    rule = page.locator(".piece-facts").get_by_text("Difficult ground (half speed).")
    assert_in_view(rule)
    assert rule.evaluate("(text) => getComputedStyle(text).fontSize") == "16px"
    expect(page.get_by_role("heading", name="Scree")).to_contain_text("a · 10 in across")
    tap(page, 24, 5)
    expect(page.locator(".piece-facts")).to_have_count(0)


def test_a_piece_is_dragged_turned_and_removed_and_all_is_undone(page):
    tap(page, 14, 23)
    drag(page, (14, 23), (15, 20), (16, 15))
    expect_chosen(page, 12, 12, 20, 18)
    press(page, "Turn clockwise")
    # The corner (-4, -3) from the middle (16, 15), turned by 15 degrees, is (12.91, 11.07).
    expect(page.locator(".map-area.chosen")).to_have_attribute("points", re.compile(r"12\.91,11\.07"))
    press(page, "Remove")
    expect(button(page, "Scree a")).to_have_count(0)
    for _ in range(3):
        press(page, "Undo")
    expect_chosen(page, 10, 20, 18, 26)
    expect(button(page, "Not saved")).to_have_count(0)


def test_a_drop_that_breaks_a_rule_goes_as_near_as_it_may_and_says_why(page, rest):
    tap(page, 14, 23)
    drag(page, (14, 23), (8, 23), (1, 23))
    expect(page.get_by_text("as near as the rules allow")).to_have_text(re.compile(r"3 in beyond the board\.$"))
    assert_in_view(page.get_by_text("as near as the rules allow"))
    press(page, "Undo")
    assert page.get_by_text("as near as the rules allow").count() == 0
    press(page, "Redo")
    west = min(x for x, _ in saved_layout(page, rest)["pieces"][0]["outline"])
    assert west == pytest.approx(0, abs=0.1)


def test_edits_outlive_a_reload_and_another_tab_but_are_not_claimed_by_a_copied_address(page, device):
    tap(page, 14, 23)
    press(page, "Move 1 in east")
    expect_chosen(page, 11, 20, 19, 26)
    page.reload()
    page.get_by_role("link", name="Verify").click()
    page.get_by_role("link", name="Battlefield").click()
    tap(settled(page), 14, 23)
    expect_chosen(page, 11, 20, 19, 26)
    expect(device(page.url).get_by_text("changes that were not saved")).to_be_visible()


def test_every_tap_on_an_arrow_counts_though_answers_are_slow(page):
    tap(page, 14, 23)
    held = Held(page, "**/edit")
    for count, way in enumerate(["east", "east", "north"], start=1):
        button(page, f"Move 1 in {way}").tap()
        held.wait_for(count)
    expect(verdict(page)).to_have_text("Changing the board…")
    held.answer(2)
    held.answer(0)
    expect_chosen(page, 12, 19, 20, 25)


def test_a_piece_chosen_from_the_list_has_its_buttons_next_for_the_keyboard(page):
    panel(page, "Pieces")
    button(page, "Scree b").press("Enter")
    expect_chosen(page, 30, 20, 38, 26)
    page.keyboard.press("Tab")
    expect(button(page, "Move 1 in west")).to_be_focused()
    assert_in_view(page.locator(".map-frame"))


def test_an_edit_that_undo_overtook_is_dropped(page):
    tap(page, 14, 23)
    press(page, "Move 1 in east")
    expect_chosen(page, 11, 20, 19, 26)
    held = Held(page, "**/edit")
    press(page, "Move 1 in north")
    held.wait_for(1)
    press(page, "Undo")
    held.answer()
    expect_chosen(page, 10, 20, 18, 26)
    expect(button(page, "Redo")).to_be_enabled()


@pytest.mark.parametrize("theme", ["ruins", "underway"])
def test_a_locked_piece_stays_while_the_rest_is_made_anew(device, rest, theme):
    before = rest("layout", theme=theme, seed="a", generator=2)["pieces"]
    locked = next(piece for piece in before if not piece["path"] and not piece["anchor"])
    page = settled(device(f"/?theme={theme}&seed=a&generator=2"))
    panel(page, "Pieces")
    press(page, f"{locked['name']} {locked['id']}")
    press(page, "Lock")
    expect(button(page, "Remove")).to_be_disabled()
    panel(page, "Board")
    page.get_by_label("Seed").fill("b")
    press(page, "Show this board")
    after = [piece["outline"] for piece in saved_layout(settled(page), rest)["pieces"]]
    assert locked["outline"] in after
    assert sum(piece["outline"] in after for piece in before) < len(before) / 2


def test_a_piece_is_rerolled_and_another_added(device, rest):
    before = rest("layout", theme="deathburgh", seed="a", generator=2, rolls=5)["pieces"]
    page = settled(device("/?theme=deathburgh&seed=a&generator=2&rolls=5"))
    panel(page, "Pieces")
    press(page, f"{before[0]['name']} p1")
    press(page, "Reroll")
    expect(button(page, "Not saved")).to_be_visible()
    page.get_by_label("Another piece").select_option("obstacle")
    press(page, "Add it")
    expect(page.locator(".piece-facts")).to_contain_text("Obstacle p6")
    after = saved_layout(page, rest)["pieces"]
    assert [old["outline"] == new["outline"] for old, new in zip(before, after[:5], strict=True)] == [False] + [
        True
    ] * 4


def test_a_piece_is_chosen_dragged_and_put_back_by_keyboard(page):
    page.get_by_role("application").focus()
    # The cursor starts at the middle, (24, 18).
    for key in ["Shift+ArrowLeft", "Shift+ArrowLeft", "Shift+ArrowDown", "Enter"]:
        page.keyboard.press(key, delay=30)
    expect(page.locator(".map-place")).to_have_text("12 in east, 24 in south")
    for key in ["Space", "ArrowRight", "Escape", "Space", "Shift+ArrowUp", "ArrowLeft", "Space"]:
        page.keyboard.press(key, delay=30)
    expect_chosen(page, 9, 14, 17, 20)
    page.keyboard.press("Control+z")
    expect_chosen(page, 10, 20, 18, 26)
    button(page, "Move 1 in south").press("Enter")
    expect_chosen(page, 10, 21, 18, 27)
    expect(button(page, "Move 1 in south")).to_be_focused()


def test_a_pinch_zooms_about_the_fingers_and_taps_stay_true(page):
    x, y = pixel_of(page, (34, 23))
    inch = pixel_of(page, (35, 23))[0] - x
    touch(page, *([(x - gap, y), (x + gap, y)] for gap in (20, 30, 45, 60)))
    page.wait_for_timeout(200)
    assert pixel_of(page, (34, 23)) == pytest.approx([x, y], abs=2)
    assert pixel_of(page, (35, 23))[0] - x == pytest.approx(3 * inch, abs=2)
    touch(page, [(100, y - 90)], [(130, y - 90)], [(160, y - 90)])
    page.wait_for_timeout(200)
    assert pixel_of(page, (34, 23)) == pytest.approx([x + 60, y], abs=2)
    corner = page.locator(".map-picture").bounding_box()
    assert [corner["x"], corner["y"]] == pytest.approx(pixel_of(page, (0, 0)), abs=1)
    tap(page, 31, 21)
    expect_chosen(page, 30, 20, 38, 26)


def test_a_models_reach_is_shorter_through_difficult_ground(page):
    panel(page, "Measure")
    page.get_by_label("Move, in").fill("8")
    tap(page, 20.5, 23)
    expect(page.get_by_text("Scree: each inch costs 2 of Movement.")).to_be_visible()
    # Westward, its base meets the scree after 2 in, and the other 6 take it 3 in.
    places = [(16, 23), (15, 23), (20.5, 15.5), (20.5, 14.5)]
    assert [covers(page, ".battlefield-reach", at) for at in places] == [True, False, True, False]
    page.get_by_label("It flies").check()
    expect(page.get_by_text("each inch costs 2")).to_have_count(0)
    assert covers(page, ".battlefield-reach", (13, 23))


def test_a_models_view_ends_at_a_building_and_follows_it(device, rest):
    house = {"id": "h", "kind": "building", "outline": [[20, 15], [26, 15], [26, 21], [20, 21]]}
    layout = TWO_SCREES | {"theme": "countryside", "pieces": [house]}
    page = settled(device(rest("saveBoard", layout=layout)["pageLink"]))
    panel(page, "Measure")
    tap(page, 10, 18)
    assert [covers(page, ".battlefield-hidden", at) for at in [(40, 18), (23, 33)]] == [True, False]
    drag(page, (10, 18), (15, 10), (23, 4))
    expect(page.locator(".battlefield-model")).to_have_attribute("cy", "4")
    page.wait_for_timeout(200)
    assert [covers(page, ".battlefield-hidden", at) for at in [(40, 18), (23, 33)]] == [False, True]


def test_players_are_asked_only_what_the_game_leaves_open_and_their_answer_holds(device, rest):
    page = settled(device(rest("saveBoard", layout=TWO_SCREES | {"theme": "jungle", "pieces": []})["pageLink"]))
    panel(page, "Measure")
    tap(page, 24, 18)
    page.get_by_label("Sight into jungle").fill("5")
    page.get_by_label("Speed in jungle").select_option("Half speed")
    expect(page.get_by_role("listitem")).to_contain_text(["each inch costs 2", "more than 5 in"])
    assert [covers(page, ".battlefield-reach", at) for at in [(26.5, 18), (27.5, 18)]] == [True, False]
    assert [covers(page, ".battlefield-hidden", at) for at in [(28, 18), (30, 18)]] == [False, True]
    expect(page.get_by_label("Speed in difficult ground")).to_have_count(0)


def test_players_agree_whether_one_hill_is_seen_over_from_another(device, rest):
    hills = [piece | {"kind": "low-hill"} for piece in TWO_SCREES["pieces"]]
    layout = TWO_SCREES | {"theme": "fungal-forest", "pieces": hills}
    page = settled(device(rest("saveBoard", layout=layout)["pageLink"]))
    panel(page, "Measure")
    tap(page, 14, 23)
    assert covers(page, ".battlefield-unsure", (44, 23))
    page.get_by_label("Ground with no rule for sight").select_option("Blocks it")
    expect(page.get_by_text("it is taken to block sight")).to_be_visible()
    assert covers(page, ".battlefield-hidden", (44, 23))
