"""Rows past the dice, which only a modifier reaches, and tables on dice that explode or are counted."""

import pytest

from tests.clients import Refused

DAMAGE = ["-1 or less: Unharmed", "0: Scratch", "1-3: Dent", "4-6: Leak", "7-8: Fire", "9+: Wreck"]


def table(dice, rows, *, id="damage", more=""):
    entries = ", ".join("{{roll: {}, name: {}}}".format(*row.split(": ", 1)) for row in rows)
    return f"  - {{id: {id}, name: Damage, dice: '{dice}', {more} entries: [{entries}]}}\n"


def pack(*tables):
    return "id: house\nname: House\ntables:\n" + "".join(tables)


def looked_up(api, text, roll, modifier=0, table="damage"):
    found = api("lookup", table=table, pack=text, roll=roll, modifier=modifier)
    return found["entry"]["name"], found["total"], found["clamped"]


@pytest.mark.parametrize(
    ("roll", "modifier", "name", "total"),
    [
        (6, 0, "Leak", 6),
        (6, 1, "Fire", 7),
        (5, 4, "Wreck", 9),
        (6, 50, "Wreck", 56),
        (1, -1, "Scratch", 0),
        (2, -9, "Unharmed", -7),
    ],
)
def test_a_modifier_reaches_past_the_dice(rest, roll, modifier, name, total):
    assert looked_up(rest, pack(table("d6", DAMAGE)), roll, modifier) == (name, total, False)


def test_a_closed_end_still_stops_a_modifier(rest):
    assert looked_up(rest, pack(table("d6", ["1-6: Leak", "7+: Wreck"])), 1, -3) == ("Leak", 1, True)


def test_such_rows_are_kept_with_no_chance(api):
    saved = api("savePack", pack=pack(table("d6", DAMAGE)))
    found = api("table", id="damage", packId=saved["id"])
    assert (found["openBelow"], found["openAbove"]) == (True, True)
    assert [(entry["min"], entry["max"], entry["odds"]["fraction"]) for entry in found["entries"]] == [
        (-1, -1, "0/1"),
        (0, 0, "0/1"),
        (1, 3, "1/2"),
        (4, 6, "1/2"),
        (7, 8, "0/1"),
        (9, 9, "0/1"),
    ]


def test_odds_under_a_modifier_show_them(api):
    saved = api("savePack", pack=pack(table("d6", DAMAGE)))
    found = api("tableOdds", table="damage", packId=saved["id"], modifier=4)
    assert {entry["roll"]: entry["odds"]["fraction"] for entry in found["entries"]} == {
        "-1 or less": "0/1",
        "0": "0/1",
        "1-3": "0/1",
        "4-6": "1/3",
        "7-8": "1/3",
        "9+": "1/3",
    }


@pytest.mark.parametrize(
    ("dice", "rows", "name"),
    [("d%", ["1-99: A", "100: B"], "B"), ("d10", ["1-9: A", "10: B"], "B"), ("d100-1", ["0: A", "1-99: B"], "A")],
)
def test_00_is_looked_up_as_the_dice_mean_it(rest, http, dice, rows, name):
    saved = rest("savePack", pack=pack(table(dice, rows)))
    assert http.get(f"/v1/tables/damage/lookup?roll=00&packId={saved['id']}").json()["entry"]["name"] == name


def test_faces_rolled_by_hand_are_looked_up(api, http):
    text = pack(table("2d6ro1!", ["2-12: A", "13+: B"]))
    assert api("lookup", table="damage", pack=text, dice=[1, 6, 4, 5])["natural"] == 15
    assert http.get("/v1/tables/toxic-river/lookup?dice=4,1").json()["natural"] == 41
    with pytest.raises(Refused, match="add a D6 as die 3"):
        api("lookup", table="damage", pack=text, dice=[6, 4])
    with pytest.raises(Refused, match="either the total as roll, or the faces as dice"):
        api("lookup", table="damage", pack=text, roll=7, dice=[3, 4])


def test_rolls_reach_them_only_with_a_modifier(rest):
    def names(**options):
        rolls = rest("rolls", table="damage", pack=pack(table("d6", DAMAGE)), seed="hull", **options)["rolls"]
        return {roll["entry"]["name"] for roll in rolls}

    assert names(count=100) == {"Dent", "Leak"}
    assert names(count=3, modifier=3, unique=True) == {"Leak", "Fire", "Wreck"}
    with pytest.raises(Refused, match="Only 2 different entries"):
        names(count=3, unique=True)


def test_the_dice_cannot_show_such_a_row(rest):
    with pytest.raises(Refused, match="1d6 cannot roll 7"):
        looked_up(rest, pack(table("d6", DAMAGE)), 7)


@pytest.mark.parametrize(
    ("dice", "rows", "message"),
    [
        ("d6", ["1-6: A", "7: B"], r"cannot roll 7. If a modifier reaches it, leave the last row open, as in 7\+"),
        ("d6", ["0: A", "1+: B"], "leave the first row open, as in 0 or less"),
        ("d6", ["1-6: A", "900+: B"], "No entry holds 7-899"),
        ("d6", ["1-4: A", "5+: B", "8+: C"], r"5\+ and 8\+ both hold 8"),
        ("d6", ["1-6: A", "7-9: B", "9+: C"], "both hold 9"),
        ("d6", ["1-6: A", "9999999999+: B"], "cannot roll 9999999999"),
        ("d66", ["11-16: A", "17+: B"], "cannot roll 17"),
        ("d6!", ["1-6: A", "7-36: B"], "No entry holds 37-60"),
        ("d6", ["1-6: A, reroll: true", "7+: B"], "no roll would ever end"),
    ],
)
def test_rows_past_the_dice_are_checked_like_any(rest, dice, rows, message):
    text = pack(table(dice, rows))
    with pytest.raises(Refused, match=message):
        looked_up(rest, text, 1)


@pytest.mark.parametrize(
    ("own", "names"),
    [
        ("7: New", "Unharmed Scratch Leak New Fire Wreck Wreck"),
        ("9: New", "Unharmed Scratch Leak Fire Fire New Wreck"),
        ("6+: New", "Unharmed Scratch New New New New New"),
        ("-1: New", "Unharmed Scratch Leak Fire Fire Wreck Wreck"),
        ("0 or less: New", "New New Leak Fire Fire Wreck Wreck"),
    ],
)
def test_a_variant_inherits_them(rest, own, names):
    text = pack(table("d6", DAMAGE), table("d6", [own], id="worse", more="variantOf: damage,"))
    found = [looked_up(rest, text, 1, total - 1, "worse")[0] for total in (-5, 0, 6, 7, 8, 9, 30)]
    assert found == names.split()


def test_a_set_up_has_no_modifier_to_reach_them(rest):
    entries = "[{roll: 1-6, features: [jungle/hill]}, {roll: 7+, features: [jungle/ravine]}]"
    text = pack(f"  - {{id: hills, name: Hills, dice: d6, entries: {entries}}}\n")
    with pytest.raises(Refused, match="Entry 7 of hills needs a modifier"):
        rest("layout", theme="hills", pack=text + "themes: [{id: hills, name: Hills, table: hills}]")


def test_a_modifier_does_not_skip_what_exploding_dice_skip(rest):
    held = pack(table("d6!", ["1-3: Calm", "4-6: Breeze", "7+: Storm"]))
    assert looked_up(rest, held, 5, 1) == ("Breeze", 6, False)
    assert looked_up(rest, held, 60) == ("Storm", 60, False)
    not_held = pack(table("d6!", ["1-5: Calm", "7+: Storm"]))
    assert looked_up(rest, not_held, 5, 1) == ("Storm", 7, False)
    assert looked_up(rest, not_held, 7, -1) == ("Calm", 5, False)


@pytest.mark.parametrize(
    ("dice", "rows", "odds"),
    [
        ("3d6>=4", ["0: A", "1+: B"], ["1/8", "7/8"]),
        ("d6ro1", ["1: A", "2-6: B"], ["1/36", "35/36"]),
        ("1d6!", ["1-3: A", "4-6: B", "7+: C"], ["1/2", "1/3", "1/6"]),
        ("2d6dl1 # best", ["1-5: A", "6: B"], ["25/36", "11/36"]),
        ("d6/2", ["0: A", "1-3: B"], ["1/6", "5/6"]),
        ("d6min3", ["3: A", "4-6: B"], ["1/2", "1/2"]),
        ("d36%", ["11-16: A", "21-36: B"], ["1/3", "2/3"]),
    ],
)
def test_any_dice_can_be_a_tables(rest, dice, rows, odds):
    saved = rest("savePack", pack=pack(table(dice, rows)))
    assert [entry["odds"]["fraction"] for entry in rest("table", id="damage", packId=saved["id"])["entries"]] == odds
    for roll in rest("rolls", table="damage", packId=saved["id"], seed="any", count=30)["rolls"]:
        assert roll["entry"]["min"] <= roll["total"] <= roll["entry"]["max"]
