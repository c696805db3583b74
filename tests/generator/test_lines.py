"""Generator 2's rivers, chasms, walls and roads."""

import json

import pytest
from shapely import LineString, Point, Polygon

from tabletopo.generator.v2.lines.curves import control_points
from tabletopo.setup.actions import PlaceAction
from tests.benchmarks.sweep_boards import build
from tests.boards import unexcused_faults
from tests.checker.lines import needless_bridges
from tests.checker.walking import cut_zones, gets_through, objective_walks
from tests.generator.second import PLACER, after, as_json, empty, rolled

SCENARIOS = ["long-edges", "short-edges", "stepped-long", "stepped-short", "diagonal", "corners"]


def only(theme, stock, seed="a", **options):
    """A finished, legal board of nothing but some lines, each a kind with its count or a stock item."""
    items = [{"kind": kind, "count": count} for kind, count in stock.items()] if isinstance(stock, dict) else stock
    rolls = sum(item["count"] for item in items)
    state = PLACER.complete(empty(theme, stock=items, stockOnly=True, rolls=rolls, **options), seed)
    assert unexcused_faults(state) == []
    assert "no-room" not in [deviation.rule for deviation in state.deviations]
    return as_json(state)


def walk_gap(layout):
    first, second = (sorted(walks) for walks in objective_walks(layout))
    return max(abs(one - other) for one, other in zip(first, second, strict=True))


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_barriers_leave_a_fair_board_whose_bridges_are_needed(scenario):
    layout = only("living-cavern", {"chasm": 2, "rock-wall": 1}, scenario, scenario=scenario)
    assert cut_zones(layout) == [False, False]
    assert walk_gap(layout) <= 2.5
    assert needless_bridges(layout) == []


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_polluted_watercourse_lies_as_near_to_one_zone_as_to_the_other(scenario):
    layout = only("putrid-pit", {"polluted-watercourse": 1}, scenario, scenario=scenario)
    water = Polygon(layout["pieces"][0]["outline"])
    first, second = (water.distance(Polygon(zone["outline"])) for zone in layout["zones"])
    assert abs(first - second) <= 2
    assert sum(cut_zones(layout)) != 1


def test_a_line_cuts_no_lone_zone_of_any_scenario_that_is_scored():
    scored = ["long-edges", "short-edges", "diagonal"]
    for seed in "abc":
        layout = only("dead-cavern", {"chasm": 2}, seed, scenario=",".join(scored))
        for scenario in scored:
            zones = as_json(empty("dead-cavern", scenario=scenario))["zones"]
            assert sum(cut_zones(layout | {"zones": zones})) != 1


@pytest.mark.parametrize("seed", "abc")
def test_a_base_too_wide_for_any_bridge_still_gets_through(seed):
    layout = only("underway", {"torrent": 1, "chasm": 2}, seed, scenario="short-edges", passage=5)
    assert gets_through(layout, 5)


@pytest.mark.parametrize("size", [{}, {"width": 22, "depth": 30}, {"width": 240, "depth": 120}])
def test_a_line_runs_through_at_most_five_points_on_whole_inches(size):
    layout = only("living-cavern", {"stream": 1, "chasm": 1, "rock-wall": 1}, **size)
    for piece in layout["pieces"]:
        points = control_points(piece["path"])
        assert 3 <= len(points) <= 5
        assert all(x % 1 == y % 1 == 0 for x, y in points)
        # Drawn straight from point to point, it strays from the true line by a small share of its length.
        curve = LineString(piece["path"])
        assert curve.hausdorff_distance(LineString(points)) < 0.05 * curve.length


@pytest.mark.parametrize(
    ("theme", "kind", "length", "width"),
    [
        ("fungal-forest", "river", 30, 3.5),
        ("fungal-forest", "stream", 60, 1.5),
        ("fungal-forest", "stream", 96, 2),
        ("dead-cavern", "chasm", 10.5, 2),
        ("lost-dwarf-realm", "ruined-road", 18, 4),
        ("jungle", "road", 48, 4),
        ("jungle", "road", 52, 3),
    ],
)
def test_a_real_piece_keeps_its_length_and_width(theme, kind, length, width):
    stock = [{"kind": kind, "count": 1, "footprint": {"length": length, "width": width}}]
    [piece] = only(theme, stock)["pieces"]
    assert LineString(piece["path"]).length == pytest.approx(length, abs=0.1)
    assert piece["width"] == width


def test_only_long_features_makes_a_line_that_needs_consent():
    def chasms(**options):
        return [only("dead-cavern", {"chasm": 1}, seed, **options)["pieces"][0] for seed in "abcd"]

    assert all(LineString(chasm["path"]).length <= 36 and not chasm["consent"] for chasm in chasms())
    long_ones = [chasm for chasm in chasms(longFeatures=True) if LineString(chasm["path"]).length > 36]
    assert long_ones
    assert all(chasm["consent"] and len(chasm["crossings"]) == 1 for chasm in long_ones)


def test_twin_lines_keep_the_gap_from_each_other():
    layout = only("fungal-forest", {"stream": 2, "chasm": 2}, symmetry="rotational", gap=3)
    shapes = [Polygon(piece["outline"]) for piece in layout["pieces"]]
    assert len(shapes) == 4
    assert min(one.distance(other) for one in shapes for other in shapes if one is not other) >= 2.99


def test_a_waterfalls_stream_runs_from_the_players_basin_to_an_edge():
    state = after(rolled(empty("underway", rolls=1), 1, 2, 1), PlaceAction(at=(30, 20)))
    done = PLACER.complete(state, "a")
    basin, stream = done.field.pieces
    assert basin == state.field.pieces[0]
    assert Polygon(basin.outline).distance(Point(stream.path[0])) < 0.05
    assert unexcused_faults(done) == []


def test_a_road_is_bridged_over_the_players_stream():
    stock = [{"kind": "stream", "count": 1}, {"kind": "road", "count": 1}]
    state = rolled(empty("jungle", stock=stock, stockOnly=True, rolls=2), 2, 2)
    done = PLACER.complete(after(state, PlaceAction(path=((0, 24), (72, 24)))), "a")
    stream, road = done.field.pieces
    assert stream.path == ((0, 24), (72, 24))
    assert [crossing.road for crossing in stream.crossings] == [None, road.id]
    assert unexcused_faults(done) == []


@pytest.mark.parametrize(
    "line",
    [
        {"width": {"min": 0.25, "max": 0.25}, "length": {"min": 2, "max": 3}, "winding": 1},
        {"width": {"min": 10, "max": 12}, "ends": "oneEdge", "winding": 0},
        {"width": {"min": 1, "max": 1}, "ends": "anyEdges", "winding": 0},
        {"width": {"min": 1, "max": 1}, "length": {"min": 12, "max": 12}},
    ],
)
def test_a_callers_own_line_finds_room(line):
    pack = {
        "id": "mine",
        "version": 1,
        "name": "Mine",
        "features": [{"kind": "ditch", "name": "Ditch", "movement": "impassable", "line": line}],
        "tables": [
            {"id": "ditches", "name": "Ditches", "dice": "d2", "entries": [{"roll": "1-2", "features": ["ditch"]}]}
        ],
        "themes": [{"id": "ditched", "name": "Ditched", "table": "ditches"}],
    }
    board = build({"pack": json.dumps(pack), "theme": "ditched", "generator": 2, "rolls": 2, "seed": "a"})
    assert [piece["kind"] for piece in board.layout["pieces"]] == ["ditch", "ditch"]
    assert board.unexcused == []


@pytest.mark.parametrize("at", [(12, 24), (34, 8), (50, 38), (20, 36)])
def test_a_road_lies_flush_against_its_clearing(at):
    state = after(rolled(empty("jungle"), 3, 4, 1), PlaceAction(kind="clearing", at=(34, 24)))
    clearing, road = after(rolled(state, 5, 5), PlaceAction(at=at, anchor="p1")).field.pieces
    assert Polygon(clearing.outline).distance(Point(road.path[0])) < 0.05
    assert Polygon(clearing.outline).intersection(Polygon(road.outline)).area < 0.05
