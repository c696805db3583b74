import json
from collections import Counter
from fractions import Fraction

import pytest

from tests.clients import Refused
from tests.servers import ROOT

CAVERNS = ["fungal-forest", "underway", "lost-dwarf-realm", "living-cavern", "putrid-pit"]
ROWS = """
river/lake torrent river/lake river/lake stream/river
stream waterfall stream stream mine-head
boulders stream boulders boulders fungus-patch
toadstools boulders pillars rock-wall rockfall
stalagmites pillars stalagmites stalagmites rockfall
low-hill pillars low-hill low-hill stalagmites
chasm stalagmites chasm chasm gas-pocket
scree chasm scree scree vegetation
ruin scree ruin bones polluted-watercourse
bones side-passage/side-chamber abandoned-mine plateau warpstone
plateau abandoned-mine ruined-road ruin warpstone
"""
KINDS = dict(zip(CAVERNS, zip(*(row.split() for row in ROWS.strip().splitlines()), strict=True), strict=True))
KINDS["dead-cavern"] = ("chasm", "chasm", *KINDS["living-cavern"][2:])
CLEARING = "clearing/cleared-ground"
KINDS["jungle"] = (
    *("dangerous-terrain", "settlement", "stream", CLEARING, "hill", CLEARING),
    *("barren-hill", CLEARING, "road", "ravine", "overgrown-ruins"),
)


def test_all_ten_tables_are_listed(api):
    others = {"jungle-dangerous-terrain", "warlord-terrain", "toxic-river"}
    assert {table["id"] for table in api("tables")} == {*KINDS, *others}


@pytest.mark.parametrize("table", KINDS)
def test_every_total_gives_the_printed_feature(rest, table):
    found = tuple("/".join(rest("lookup", table=table, roll=roll)["entry"]["kinds"]) for roll in range(2, 13))
    assert found == KINDS[table]


def test_odds_are_exact(api):
    def feature(table, kind):
        return next(each["odds"]["fraction"] for each in api("table", id=table)["features"] if each["kind"] == kind)

    assert feature("UNDERWAY", "pillars") == "11/36"
    assert feature("dead-cavern", "chasm") == "2/9"
    assert feature("jungle", "clearing") == "7/18"
    assert api("table", id="warlord-terrain")["entries"][-1]["odds"] == {"fraction": "9/20", "probability": 0.45}
    ways = [Fraction(entry["odds"]["fraction"]) * 36 for entry in api("table", id="toxic-river")["entries"]]
    assert ways == [6, 18, 3, 3, 1, 1, 1, 1, 1, 1]


def test_tables_and_features_can_be_filtered(api):
    def ids(**filters):
        return [table["id"] for table in api("tables", **filters)]

    assert ids(dice="D 66") == ["toxic-river"]
    assert ids(q="VENUS mantrap") == ["jungle-dangerous-terrain"]
    assert ids(pack="jungle", dice="2d6") == ["jungle"]
    assert ids(effect="swallows") == ["putrid-pit"]
    impassable = api("features", table="putrid-pit", movement="impassable")
    assert {feature["kind"] for feature in impassable} == {"river", "stalagmites", "polluted-watercourse"}
    assert [theme["id"] for theme in api("themes", q="skirmish")] == ["deathburgh"]
    assert [pack["id"] for pack in api("packs", q="necromunda")] == ["toxic-river"]


def test_an_unknown_id_gets_the_nearest(api):
    with pytest.raises(Refused, match=r"not-found.*Did you mean jungle"):
        api("table", id="jungel")


@pytest.mark.parametrize("roll", [17, 30, 10, 67])
def test_a_d66_has_no_such_roll(api, roll):
    with pytest.raises(Refused, match=f"d66 cannot roll {roll}"):
        api("lookup", table="toxic-river", roll=roll)


@pytest.mark.parametrize(
    ("table", "roll", "modifier", "total", "clamped"),
    [
        ("jungle", 7, 2, 9, False),
        ("jungle", 11, 5, 12, True),
        ("jungle", 3, -1, 2, False),
        ("toxic-river", 16, 1, 21, False),
    ],
)
def test_a_modifier_moves_along_the_table(api, table, roll, modifier, total, clamped):
    found = api("lookup", table=table, roll=roll, modifier=modifier)
    assert (found["natural"], found["total"], found["clamped"]) == (roll, total, clamped)


def test_rolls_match_the_vectors(api):
    for vector in json.loads((ROOT / "tests/dice/vectors.json").read_text())["rolls"]:
        where = {"seed": vector["seed"], "start": vector["index"]}
        expression = "+".join(f"d{sides}" for sides in vector["sides"])
        assert api("diceRolls", expression=expression, **where)["rolls"][0]["dice"] == vector["faces"]
        if vector["sides"][:2] == [6, 6]:
            assert api("rolls", table="jungle", **where)["rolls"][0]["dice"] == vector["faces"][:2]


def test_a_follow_up_takes_the_next_dice(api):
    (roll,) = api("rolls", table="jungle", seed="forêt")["rolls"]
    assert (roll["dice"], roll["entry"]["choice"]) == ([3, 2], True)
    assert [(each["id"], each["dice"], each["total"]) for each in roll["followUps"]] == [("trails", [3], 3)]


def test_each_sort_of_follow_up_is_reported(rest):
    def follow_ups(table):
        rolls = rest("rolls", table=table, seed="sorts", count=600)["rolls"]
        return [(roll["total"], each) for roll in rolls for each in roll["followUps"]]

    river = follow_ups("toxic-river")
    assert {each["status"] for total, each in river if total <= 16} == {"deferred"}
    assert {(each["status"], each["table"]) for total, each in river if 21 <= total <= 46} == {
        ("external", "toxic-recovery")
    }
    assert {each["total"] for total, each in river if 51 <= total <= 53} == {4, 5, 6}
    assert {each["total"] for _, each in follow_ups("underway") if each["adds"]} == {1, 2}
    hazards = {each["total"]: each["entry"]["name"] for total, each in follow_ups("jungle") if total == 2}
    assert hazards[3] == "Venus mantrap"


def test_the_dice_are_fair(rest):
    totals = Counter(roll["total"] for roll in rest("rolls", table="underway", seed="fair", count=10_000)["rolls"])
    expected = {total: 10_000 * (6 - abs(total - 7)) / 36 for total in range(2, 13)}
    assert sum((totals[total] - mean) ** 2 / mean for total, mean in expected.items()) < 29.6  # chi-squared, p = 0.001


def test_a_link_gives_the_same_rolls(api, http):
    made = api("rolls", table="Jungle", count=4, modifier=-1)
    assert http.get(made["link"]).json() == made
    assert api("rolls", table="jungle", seed=made["seed"], start=3, modifier=-1)["rolls"] == made["rolls"][3:]
    awkward = api("diceRolls", expression="2d6 + 1", seed="a&b=c #+%")
    assert http.get(awkward["link"]).json() == awkward


def test_unique_draws_each_entry_once(api, http):
    made = api("rolls", table="warlord-terrain", seed="u", count=12, unique=True)
    assert sorted(roll["entry"]["min"] for roll in made["rolls"]) == list(range(1, 13))
    assert {each["reason"] for roll in made["rolls"] for each in roll["rerolls"]} == {"unique"}
    assert http.get(made["link"]).json() == made
    with pytest.raises(Refused, match="Only 12 different entries"):
        api("rolls", table="warlord-terrain", count=13, unique=True)
    with pytest.raises(Refused, match="no start"):
        api("rolls", table="warlord-terrain", start=1, unique=True)


def test_dice_odds(api):
    odds = api("diceOdds", expression="2D20 kh 1")
    assert (odds["min"], odds["max"], odds["mean"]) == (1, 20, 13.825)
    assert odds["totals"][-1] == {"total": 20, "odds": {"fraction": "39/400", "probability": 0.0975}, "atLeast": 0.0975}
    with pytest.raises(Refused, match="too-costly"):
        api("diceOdds", expression="1000d10000")


@pytest.mark.parametrize(
    ("expression", "remark"),
    [
        ("d666", "d666 is one die of 666 sides. For a die for each digit, write d666%."),
        ("1d6x6", "x6 multiplies by 6"),
        ("1d6!", "at most 9 times"),
        ("10d6!>=4", "write !6>=4"),
        ("2d6>=5", "does not test a total"),
        ("d6/2", "rounds down"),
    ],
)
def test_an_answer_says_how_it_read_what_may_be_meant_otherwise(rest, expression, remark):
    for operation in ("diceRolls", "diceOdds"):
        assert remark in " ".join(rest(operation, expression=expression)["remarks"])


def test_a_label_stays_with_its_dice_and_changes_none(api, http):
    labelled = api("diceRolls", expression="2W6x10 # Gold & <Gems>", seed="loot")
    assert (labelled["expression"], labelled["label"], labelled["remarks"]) == ("2d6*10", "Gold & <Gems>", [])
    assert labelled["rolls"] == api("diceRolls", expression="2d6*10", seed="loot")["rolls"]
    assert http.get(labelled["link"]).json() == labelled
