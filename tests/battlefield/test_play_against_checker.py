"""`play` works on cells and with its own arithmetic. Here it is set against exact geometry."""

import json
import math

import numpy as np
import pytest
import shapely

from tabletopo.battlefield.board import Board
from tabletopo.battlefield.play.lattice import Lattice
from tabletopo.battlefield.play.regions import numbered_regions, widened
from tabletopo.battlefield.play.report import measure_play
from tabletopo.games.registry import KNOWN_EFFECTS
from tabletopo.generator.requests import LayoutRequest, plan_layout
from tabletopo.limits import DEFAULT_LIMITS
from tabletopo.packs.library import load_library
from tests.checker import ground, sight, walking

CELL_ERROR = 4
"""Square inches: half a cell, along 32 in of rim."""
BOARDS = [
    ("ruins", "diagonal"),
    ("ruins", "stepped-short"),
    ("dead-cavern", "long-edges"),
    ("fungal-forest", "corners"),
    ("underway", "short-edges"),
    ("putrid-pit", "stepped-long"),
    ("countryside", "long-edges"),
    ("jungle", "diagonal"),
]


def built(**parameters):
    request = LayoutRequest.model_validate_json(json.dumps({"generator": 2} | parameters))
    field, layout = plan_layout(request, load_library(KNOWN_EFFECTS), DEFAULT_LIMITS).build()
    return field, layout.model_dump(mode="json")


def grids_from_each_corner(layout):
    size = np.array([layout["board"]["width"], layout["board"]["depth"]])
    xs, ys = np.meshgrid(np.arange(1.5, size[0], 3), np.arange(1.5, size[1], 3))
    # A hair closer than 3 in, or a point could lie just on the side of a snapped piece.
    points = np.column_stack([xs.ravel(), ys.ravel()]) * 0.9996
    grids = points, size - points
    return [grid[shapely.contains_xy(zone, *grid.T)] for grid, zone in zip(grids, ground.zones_of(layout), strict=True)]


@pytest.mark.parametrize(("theme", "scenario"), BOARDS)
def test_play_agrees_with_the_checker(theme, scenario):
    field, layout = built(theme=theme, scenario=scenario, seed="second opinion")
    report = measure_play(field, passage=4)

    def of_sides(name):
        return [getattr(side, name) for side in report.sides]

    # Here the checker is given the manual's grid, so the two differ only in lines that graze a corner.
    clear = sight.clear_between(layout, *grids_from_each_corner(layout))
    assert report.clear_lines == pytest.approx(clear.mean(), abs=0.012)
    assert of_sides("hidden") == pytest.approx([1 - clear.any(axis=1).mean(), 1 - clear.any(axis=0).mean()], abs=0.06)
    assert of_sides("cut") == walking.cut_zones(layout)
    assert of_sides("cover") == pytest.approx(ground.cover_in_zones(layout), abs=CELL_ERROR)
    assert of_sides("high_ground") == pytest.approx(ground.high_ground_in_zones(layout), abs=CELL_ERROR)
    for name, effects in (("prize_distances", ground.USEFUL_EFFECTS), ("hazard_distances", ground.HARMFUL_EFFECTS)):
        assert np.allclose(of_sides(name), ground.distances_to(layout, effects), atol=0.06)
    for walks, exact in zip(of_sides("objective_walks"), walking.objective_walks(layout), strict=True):
        assert [math.inf if walk is None else walk for walk in walks] == pytest.approx(exact, abs=0.8, rel=0.04)
    assert walking.gets_through(layout, 4) <= report.passable <= walking.gets_through(layout, 3.4)


@pytest.mark.parametrize("theme", ["ruins", "dead-cavern"])
def test_a_symmetric_board_is_the_same_for_both_sides(theme):
    field, _ = built(theme=theme, scenario="corners", symmetry="rotational", seed="twins")
    one, other = measure_play(field).sides
    assert (one.hidden, one.exposure, one.cut) == (other.hidden, other.exposure, other.cut)
    assert one.cover == pytest.approx(other.cover, abs=0.5)
    assert sorted(one.objective_walks) == pytest.approx(sorted(other.objective_walks), abs=0.2)


@pytest.mark.parametrize("seed", range(5))
def test_a_lattice_finds_the_points_in_a_star_that_overhangs_the_board(seed):
    luck = np.random.default_rng(seed)
    angles = np.linspace(0, math.tau, 30, endpoint=False)
    radii = luck.uniform(2, 25, len(angles))
    star = np.column_stack([15 + radii * np.cos(angles), 11 + radii * np.sin(angles)])
    cells = Lattice.of_cells(Board(width=30, depth=22), 0.5)
    xs, ys = np.meshgrid(np.arange(0.25, 30, 0.5), np.arange(0.25, 22, 0.5))
    assert np.array_equal(cells.inside(tuple(map(tuple, star))), shapely.contains_xy(shapely.Polygon(star), xs, ys))


@pytest.mark.parametrize("reach", [0, 1, 1.5, 3.5, 40])
def test_widening_takes_in_just_the_cells_within_reach(reach):
    mask = np.random.default_rng(1).random((12, 17)) < 0.02
    cells = np.argwhere(np.ones_like(mask))
    nearest = np.linalg.norm(cells[:, None] - np.argwhere(mask), axis=2).min(axis=1)
    assert np.array_equal(widened(mask, reach).ravel(), nearest <= reach)


@pytest.mark.parametrize("seed", range(5))
def test_regions_are_the_separate_parts_of_the_union_of_their_cells(seed):
    mask = np.random.default_rng(seed).random((20, 25)) < 0.6
    rows, columns = np.nonzero(mask)
    parts = shapely.get_parts(shapely.union_all(shapely.box(columns, rows, columns + 1, rows + 1)))
    numbers = numbered_regions(mask)
    assert not numbers[~mask].any()
    assert sorted(np.unique(numbers[mask], return_counts=True)[1]) == sorted(shapely.area(parts))
