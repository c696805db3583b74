import pytest

from tests.boards import area, box, position, strip


def report(rest, *pieces):
    return rest("checkLayout", layout=position("living-cavern", *pieces))["fairness"]


def test_each_side_gets_the_area_in_its_half(rest):
    boulders, lake = area("boulders", box(10, 22, 18, 28)), area("lake", box(30, 2, 38, 8))
    north, south = report(rest, boulders, lake, area("low-hill", box(50, 40, 58, 46)))["sides"]
    assert [north[key] for key in ("cover", "slow", "impassable", "hills")] == [16, 16, 48, 0]
    assert [south[key] for key in ("cover", "slow", "impassable", "hills", "hillArea")] == [32, 32, 0, 1, 48]


def test_imbalance_follows_the_manual(rest):
    # Slow ground gives 48 / (48 + 1% of 3456). Both zones are in full view, which gives 0. The mean is of those two.
    assert report(rest, area("scree", box(10, 2, 18, 8)))["imbalance"] == pytest.approx(48 / 82.56 / 2, abs=0.0006)
    assert report(rest, area("scree", box(10, 2, 18, 8)), area("bones", box(30, 30, 38, 36)))["imbalance"] == 0


def test_a_wall_hides_a_zone(rest):
    assert [side["exposure"] for side in report(rest)["sides"]] == [1, 1]
    assert [side["exposure"] for side in report(rest, strip("rock-wall", [[0, 24], [72, 24]], 1))["sides"]] == [0, 0]


@pytest.mark.parametrize(("end", "connected"), [(69.8, True), (70.2, False)])
def test_zones_connect_through_a_gap_of_two_inches(rest, end, connected):
    found = report(rest, strip("rock-wall", [[0, 24], [end, 24]], 1))
    assert (found["connected"], found["imbalance"] == 1) == (connected, not connected)
