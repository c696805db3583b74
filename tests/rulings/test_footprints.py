"""Models with size, on the move. Each goes east along y = 20 from x = 10, unless told otherwise."""

import pytest

from tests import worst_rulings
from tests.boards import area, box, circle, position, strip
from tests.clients import Refused

EAST = [[10, 20], [30, 20]]


def walk(api, layout, path=EAST, movement=20, more=(), **model):
    return api("move", layout=layout, path=path, model={"movement": movement, **model}, **dict(more))


def outcome(ruling):
    return ruling["distance"], ruling["stop"]


def across(kind, left, right, **more):
    return area(kind, box(left, 10, right, 30), **more)


def slit(width):
    """Between two lakes, from x = 16 to 18."""
    banks = box(16, 10, 18, 20 - width / 2), box(16, 20 + width / 2, 18, 30)
    return position("fungal-forest", *(area("lake", bank) for bank in banks))


def test_a_footprint_does_not_pass_a_slit_that_a_base_does(api):
    assert outcome(walk(api, slit(0.2), base=4)) == (20, "arrived")
    assert outcome(walk(api, slit(0.2), footprint={"diameter": 4})) == (pytest.approx(4, abs=0.02), "impassable")


@pytest.mark.parametrize(
    ("footprint", "distance"),
    [
        ({"diameter": 4}, 20),
        ({"diameter": 5}, 4.5),  # The corners of the gap make a 3, 4, 5 triangle with its middle.
        ({"width": 4, "depth": 6}, 20),
        ({"width": 5, "depth": 2}, 5),
        ({"width": 5, "depth": 2, "facing": 90}, 5),
        ({"width": 5, "depth": 2, "facing": 0}, 20),
        ({"width": 2, "depth": 5, "facing": 180}, 5),
    ],
)
def test_what_fits_a_gap_of_four(rest, footprint, distance):
    assert walk(rest, slit(4), footprint=footprint)["distance"] == pytest.approx(distance, abs=0.02)


def test_a_regiment_that_faces_aslant_meets_a_wall_with_its_corner(rest):
    ruling = walk(
        rest, position("fungal-forest", across("lake", 16, 18)), footprint={"width": 4, "depth": 2, "facing": 30}
    )
    assert ruling["distance"] == pytest.approx(6 - (2 * 3**0.5 / 2 + 1 / 2), abs=0.01)


def test_a_model_that_was_stopped_by_a_wall_can_leave_it(rest):
    layout = position("fungal-forest", area("lake", [[16, 10], [30, 10], [30, 30], [19.3, 30]]))
    for footprint in ({"diameter": 1.26}, {"width": 3, "depth": 1.1, "facing": 77}):
        end = walk(rest, layout, footprint=footprint)["end"]
        assert walk(rest, layout, [end, [10, 20]], footprint=footprint)["stop"] == "arrived"


@pytest.mark.parametrize(
    ("theme", "pieces", "movement", "distance", "stop"),
    [
        ("fungal-forest", [across("scree", 13, 14)], 10, 7, "spent"),  # It overlaps the scree for 3 in.
        ("putrid-pit", [across("rockfall", 12, 13), across("fungus-patch", 14, 20)], 13, 5, "spent"),
        ("putrid-pit", [across("gas-pocket", 12, 13), across("rockfall", 13, 20)], 7, 4, "spent"),
        ("deathburgh", [across("difficult", 13, 20)], 9, 4, "capped"),
        ("deathburgh", [across("difficult", 10.5, 20)], 9, 9, "spent"),
        ("deathburgh", [across("obstacle", 13, 14)], 7.5, 5.5, "spent"),
        ("deathburgh", [across("obstacle", 13, 14)], 6.5, 2, "obstacle"),
        ("deathburgh", [across("obstacle", 13, 14), across("impassable", 15, 20)], 20, 2, "obstacle"),
        ("deathburgh", [across("obstacle", 13, 14), across("difficult", 14, 20)], 6.5, 2, "obstacle"),
    ],
)
def test_a_round_base_of_two_is_on_all_that_it_overlaps(rest, theme, pieces, movement, distance, stop):
    ruling = walk(rest, position(theme, *pieces), movement=movement, footprint={"diameter": 2})
    assert outcome(ruling) == (distance, stop)


def test_a_footprint_stays_on_the_board(rest):
    ruling = walk(rest, position("underway"), [[10, 20], [0, 20]], footprint={"diameter": 3})
    assert (*outcome(ruling), ruling["reasons"][-1]["rule"]) == (8.5, "impassable", "on-board")


@pytest.mark.parametrize(
    ("footprint", "y", "survivors"),
    [
        ({"diameter": 2}, 20, 0),
        ({"diameter": 2}, 21.5, 1),
        ({"diameter": 2.5}, 20, 1),
        ({"width": 5, "depth": 1}, 20, 1),
    ],
)
def test_a_mine_head_takes_a_footprint_that_fits_and_passes_over_it(rest, footprint, y, survivors):
    layout = position("putrid-pit", area("mine-head", circle(15, y, 2)))
    assert walk(rest, layout, footprint=footprint)["survivors"] == survivors


def polluted(path, **more):
    return position("putrid-pit", strip("polluted-watercourse", path, 2, **more))


def test_infantry_die_when_their_base_touches_polluted_water(api):
    beside = polluted([[0, 21.75], [72, 21.75]])
    sizes = [{}, {"base": 1}, {"base": 2}, {"footprint": {"diameter": 2}}]
    assert [walk(api, beside, traits=["infantry"], **size)["survivors"] for size in sizes] == [1, 1, 0, 0]
    ahead = polluted([[15, 0], [15, 48]])
    assert outcome(walk(api, ahead, traits=["infantry"], base=2)) == (3, "removed")


def test_a_base_that_is_left_out_is_the_one_that_the_schemas_give(api):
    grazing = polluted([[0, 21.3], [72, 21.3]])
    left_out, given = (walk(api, grazing, traits=["infantry"], **size) for size in ({}, {"base": 1}))
    assert (left_out["stop"], left_out) == ("removed", given)


def test_the_base_counts_for_nothing_else(rest):
    bridged = polluted([[15, 0], [15, 48]], crossings=[{"kind": "bridge", "at": [15, 20]}])
    assert outcome(walk(rest, bridged, traits=["infantry"], base=2)) == (20, "arrived")
    assert outcome(walk(rest, polluted([[0, 21.75], [72, 21.75]]), traits=["cavalry"], base=2)) == (20, "arrived")
    wood = position("fungal-forest", area("stalagmites", box(12, 20.5, 18, 26)))
    assert walk(rest, wood, traits=["fanatic"], base=2)["survivors"] == 1
    assert walk(rest, wood, traits=["fanatic"], footprint={"diameter": 2})["survivors"] == 0


def test_other_models_are_in_the_way(api):
    others = {"models": [{"id": "ogre", "at": [20, 20], "footprint": {"diameter": 2}}]}
    ruling = walk(api, position("underway"), more=others, footprint={"diameter": 3})
    assert (*outcome(ruling), ruling["reasons"][-1]["piece"]) == (pytest.approx(7.5, abs=0.02), "impassable", "ogre")
    assert walk(api, position("underway"), more=others)["distance"] == pytest.approx(8.5, abs=0.02)
    assert walk(api, position("underway"), more=others, traits=["flying"])["distance"] == 20


@pytest.mark.parametrize(
    ("theme", "piece", "distance", "stop"),
    [
        ("fungal-forest", across("lake", 12, 16), 10, "spent"),
        ("fungal-forest", across("scree", 12, 28), 10, "spent"),
        ("fungal-forest", across("lake", 17, 25), 7, "impassable"),
        ("deathburgh", across("obstacle", 19, 21), 9, "obstacle"),
        ("deathburgh", across("difficult", 12, 25), 10, "spent"),
        ("putrid-pit", strip("polluted-watercourse", [[15, 0], [15, 48]], 2), 10, "spent"),
        ("putrid-pit", area("mine-head", circle(15, 20, 2)), 10, "spent"),
        ("putrid-pit", area("mine-head", circle(20, 20, 2)), 10, "removed"),
        ("living-cavern", strip("rock-wall", [[15, 5], [15, 35]], 2), 4, "impassable"),
    ],
)
@pytest.mark.parametrize("version", [1, 2])
def test_only_the_landing_and_the_ceiling_matter_to_a_flyer(rest, version, theme, piece, distance, stop):
    layout = position(theme, piece) | {"packVersion": version}
    ruling = walk(rest, layout, movement=10, traits=["infantry", "flying"])
    assert outcome(ruling) == (distance, stop)
    assert (ruling["spent"], ruling["reasons"][0]["basis"]) == (distance, "ruling")


@pytest.mark.parametrize("footprint", [{}, {"width": 2}, {"diameter": 1, "depth": 2}, {"diameter": 1, "facing": 0}])
def test_a_footprint_has_one_shape(api, footprint):
    with pytest.raises(Refused, match="either a diameter alone, or a width and a depth"):
        walk(api, position("underway"), footprint=footprint)


def test_an_intricate_board_is_refused_only_for_what_is_new(rest):
    layout = polluted([[15, 0], [15, 48]])
    layout["pieces"].append({"id": "cog", **area("rockfall", worst_rulings.rim(50, 24, [11, 9]))})
    assert walk(rest, layout, traits=["infantry"], base=1)["stop"] == "removed"
    with pytest.raises(Refused, match="zigzag or cross too often"):
        walk(rest, layout, footprint={"diameter": 1})
