"""The registry of placers, and what crosses to a work process."""

import pickle
from dataclasses import replace

import pytest

from tabletopo.battlefield.pieces import Piece
from tabletopo.faults import Refusal
from tabletopo.generator.placers import PLACERS
from tabletopo.generator.reports import reporting_work
from tabletopo.generator.requests import LayoutRequest, plan_layout
from tabletopo.limits import DEFAULT_LIMITS
from tests.boards import LIBRARY, box, finished
from tests.worst_boards import WORST_LAYOUT_REQUESTS


class BarePlacer:
    """Leaves every board empty."""

    def work(self, terms):
        return 7

    def complete(self, state, seed):
        return replace(state, completed=True)


def plan(**fields):
    return plan_layout(LayoutRequest(seed="s", **fields), LIBRARY, DEFAULT_LIMITS)


def test_the_version_picks_the_placer(monkeypatch):
    monkeypatch.setitem(PLACERS, 99, BarePlacer())
    bare = plan(theme="fungal-forest", generator=99)
    _, layout = bare.build()
    assert (layout.generator, layout.pieces) == (99, [])
    assert bare.work == 7 + reporting_work(99, bare.terms)

    _, layout = plan(theme="fungal-forest").build()
    assert (layout.generator, len(layout.rolls)) == (1, 8)


def test_an_unknown_version_is_refused():
    with pytest.raises(Refusal, match="There is no generator 99") as refused:
        plan(theme="jungle", generator=99)
    assert [(fault.rule, fault.where) for fault in refused.value.faults] == [("unknown-version", "generator")]


def test_a_plan_builds_the_same_layout_after_pickling():
    original = plan(theme="jungle")
    _, layout = original.build()
    assert pickle.loads(pickle.dumps(original)).build()[1] == layout


def test_a_pickled_setup_leaves_out_cached_geometry():
    state = finished("jungle", "s")
    layout = state.layout()
    pickled = pickle.dumps(state)
    assert b"shapely" not in pickled
    assert pickle.loads(pickled).layout() == layout


def test_a_moved_piece_does_not_keep_its_old_shape():
    piece = Piece(id="p1", kind="lake", outline=box(0, 0, 4, 4))
    assert piece.shape.bounds == (0, 0, 4, 4)
    assert piece.but(outline=((1, 1), (3, 1), (3, 2))).shape.bounds == (1, 1, 3, 2)
    assert piece == Piece(id="p1", kind="lake", outline=box(0, 0, 4, 4))


@pytest.mark.parametrize("name", WORST_LAYOUT_REQUESTS)
def test_the_largest_layouts_are_within_the_budget(name):
    request = LayoutRequest(**WORST_LAYOUT_REQUESTS[name])
    assert plan(theme="jungle").work < plan_layout(request, LIBRARY, DEFAULT_LIMITS).work < DEFAULT_LIMITS.max_work
