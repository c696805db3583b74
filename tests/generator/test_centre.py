"""The piece at the centre of a symmetric board."""

import pytest
import shapely

from tests.boards import LIBRARY
from tests.generator.editor import call, unexcused

BOARDS = [{"scenario": scenario} for scenario in LIBRARY.catalogue(2).scenarios]
BOARDS += [{"width": 36.25, "depth": 36.01}, {"scenario": "corners", "width": 24, "depth": 24}]


@pytest.mark.parametrize("options", BOARDS, ids=str)
@pytest.mark.parametrize("seed", "abd")
def test_it_keeps_its_distance_from_any_zones_and_is_never_lost(options, seed):
    layout = call("layout", theme="deathburgh", seed=seed, generator=2, symmetry="rotational", **options)
    rolled = layout["rolls"][0]["total"]
    assert len(layout["pieces"]) == (rolled if rolled % 2 else rolled - 1)
    assert unexcused(layout) == []
    centre = shapely.Point(layout["board"]["width"] / 2, layout["board"]["depth"] / 2)
    assert sum(shapely.Polygon(piece["outline"]).contains(centre) for piece in layout["pieces"]) == 1
