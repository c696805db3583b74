"""The quick measures of intricate shapes, against GEOS's own on shapes small enough for it."""

import random

import pytest
import shapely
from shapely import LineString, Polygon

from tabletopo.battlefield.intricate import is_intricate, is_tangled, shared_area
from tabletopo.battlefield.layout import Layout
from tabletopo.battlefield.measures import grown, shrunk
from tabletopo.battlefield.pricing import judging_work
from tabletopo.faults import MOST_FAULTS
from tabletopo.limits import DEFAULT_LIMITS
from tests.boards import area, box, circle, finished, position
from tests.worst_boards import board, disc, heap, scribbled_trails, star, stars


@pytest.mark.parametrize("seed", range(20))
def test_the_shared_area_is_exact(seed):
    luck = random.Random(seed)
    one = star(120, 120, points=2 * luck.randint(3, 40), turn=luck.random())
    x, y = luck.uniform(110, 130), luck.uniform(115, 125)
    others = [one, star(x, y, points=60), disc(x, y, points=90)[::-1], box(120, y - 3, 126, y + 3)]
    for other in map(Polygon, others):
        assert shared_area(Polygon(one), other) == pytest.approx(Polygon(one).intersection(other).area, abs=1e-8)


def test_an_intricate_shape_grows_and_shrinks_as_a_plain_one_does():
    shape = Polygon(star(20, 20, across=24, points=120))
    assert is_intricate(shape)
    assert grown(shape, 1).symmetric_difference(shape.buffer(1)).area < 0.2
    assert shrunk(shape, 1).symmetric_difference(shape.buffer(-1)).area < 0.2
    assert shrunk(shape, 1).area > 10


def test_a_crowded_generated_board_is_plain():
    field = finished("jungle", "crowded", rolls=20).field
    assert not any(is_intricate(piece.shape) for piece in field.pieces)
    assert not is_tangled([piece.outline for piece in field.pieces] + [trail.path for trail in field.trails])


def test_the_cleared_ground_of_a_tangled_board_is_near_the_truth(rest):
    outlines = [star(x - 90, y - 96, across=40, points=100) for x, y in heap(24)]
    path = [[2, 2], [70, 40], [70, 10]]
    assert is_tangled(outlines)
    pieces = [area("clearing", outline) for outline in outlines]
    verdict = rest(
        "checkLayout", layout=position("jungle", *pieces, trails=[{"from": "p1", "to": "east", "path": path}])
    )

    cleared = shapely.union_all([*map(Polygon, outlines), LineString(path).buffer(1, cap_style="flat")])
    halves = [cleared.intersection(shapely.box(0, top, 72, top + 24)).area for top in (0, 24)]
    assert [side["cleared"] for side in verdict["fairness"]["sides"]] == pytest.approx(halves, rel=0.01)
    assert verdict["jungleCover"] == pytest.approx(1 - sum(halves) / (72 * 48), abs=0.003)


def test_the_referee_stops_at_the_most_faults_that_it_can_list(rest):
    faults = rest("checkLayout", layout=board("jungle", [area("clearing", circle(x, y, 12)) for x, y in heap(30)]))
    assert [fault["rule"] for fault in faults["faults"]] == ["overlap"] * MOST_FAULTS


def test_two_stars_overlap_by_their_true_area(rest):
    layout = stars("living-cavern", "lake", [(100, 100), (108, 100)])
    one, other = (Polygon(piece["outline"]) for piece in layout["pieces"])
    (fault,) = rest("checkLayout", layout=layout)["faults"]
    assert fault["measured"] == pytest.approx(one.intersection(other).area, abs=0.005)


def test_a_scribbled_trail_is_only_said_to_cross_itself(rest):
    faults = rest("checkLayout", layout=scribbled_trails(2))["faults"]
    assert [(fault["where"], fault["rule"]) for fault in faults if fault["where"] in ("t1", "t2")] == [
        ("t1", "trail-path"),
        ("t2", "trail-path"),
    ]


def test_an_intricate_layout_costs_more_than_a_plain_one_with_as_many_points():
    plain = board("jungle", [area("clearing", disc(x, y)) for x, y in heap(40)])
    prices = [judging_work(Layout.model_validate(each)) for each in (plain, stars("jungle", "clearing", heap(40)))]
    assert 3 * prices[0] < prices[1] < DEFAULT_LIMITS.max_work
