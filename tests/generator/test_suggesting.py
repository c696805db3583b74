import random
from itertools import combinations

import pytest
from shapely import LineString, Point, Polygon

from tabletopo.dice.hand import HandDice
from tabletopo.dice.stream import roll_stream, root
from tabletopo.generator.v1.assisting import carry_out
from tabletopo.generator.v1.suggesting import suggest
from tabletopo.setup.actions import PlaceAction, RollAction
from tabletopo.setup.state import apply
from tests.boards import THEMES, empty
from tests.umpire import unexcused

KEY = root("suggest")


def rolled(theme, *faces):
    state = empty(theme)
    return apply(state, carry_out(state, 1, RollAction(), KEY, HandDice(faces)))


@pytest.mark.parametrize("theme", [*THEMES, "jungle"])
@pytest.mark.parametrize("options", [{"longFeatures": True}, {"width": 24, "depth": 30}])
def test_every_suggestion_succeeds_and_any_of_them_ends_in_a_legal_board(theme, options):
    state, key, luck = empty(theme, **options), root(f"{theme}{options}"), random.Random(1)
    while state.phase != "done":
        dice = roll_stream(key, len(state.rolls))
        events = [carry_out(state, state.waiting_for, each.action, key, dice) for each in suggest(state, key)]
        state = apply(state, luck.choice(events))
    made = state.layout().model_dump(mode="json")
    assert not unexcused(made)


def test_suggested_places_are_distinct():
    centres = [Polygon(each.action.outline).centroid for each in suggest(rolled("jungle", 4, 4), KEY)]
    assert len(centres) == 3
    assert min(one.distance(other) for one, other in combinations(centres, 2)) > 5


@pytest.mark.parametrize(
    ("theme", "faces"), [("jungle", (2, 2)), ("jungle", (5, 5)), ("jungle", (5, 6)), ("dead-cavern", (4, 4))]
)
def test_a_line_is_shaped_through_a_point(theme, faces):
    placed = carry_out(rolled(theme, *faces), 1, PlaceAction(at=(25, 12)), KEY, HandDice([]))
    assert LineString(placed.pieces[0].path).distance(Point(25, 12)) < 0.5


def test_a_stream_laid_over_a_road_lists_a_crossing_that_owes_no_trails():
    state = rolled("jungle", 5, 5)
    for action, faces in ((PlaceAction(path=((0, 24), (72, 24))), ()), (RollAction(), (2, 2))):
        state = apply(state, carry_out(state, 1, action, KEY, HandDice(faces)))
    state = apply(state, carry_out(state, 2, PlaceAction(path=((30, 0), (30, 48))), KEY, HandDice([])))
    assert [(each.kind, each.at) for each in state.field.pieces[1].crossings if each.road] == [("bridge", (30, 24))]
    assert state.owed == {"p2": 2}
