"""Areas against single rulings, on generated boards of every theme. The tolerances are the manual's."""

import math
import random
from functools import cache

import pytest
import shapely

from tabletopo.battlefield.geometry import snap
from tabletopo.faults import validated
from tabletopo.generator.requests import LayoutRequest, plan_layout
from tabletopo.limits import DEFAULT_LIMITS
from tabletopo.rulings.areas.documents import Journey, Reach, View
from tabletopo.rulings.areas.reach import rule_on_reach
from tabletopo.rulings.areas.route import rule_on_route
from tabletopo.rulings.areas.view import rule_on_view
from tabletopo.rulings.heights import usual_heights, with_usual_heights
from tabletopo.rulings.move_documents import Move
from tabletopo.rulings.movement import rule_on_move
from tabletopo.rulings.sight import rule_on_sight
from tabletopo.rulings.sight_documents import SightLine
from tests.boards import LIBRARY, shape_of

THEMES = list(LIBRARY.catalogue(2).book.themes)
MOVE_TOLERANCE = 0.25
SIGHT_TOLERANCE = 0.1
KEY = bytes(32)
SIZES = [{}, {"base": 1.5}, {"footprint": {"diameter": 1.25}}, {"footprint": {"width": 3, "depth": 1.5, "facing": 70}}]
NUDGES = [(x * SIGHT_TOLERANCE, y * SIGHT_TOLERANCE) for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1), (0, 0))]


@cache
def board(theme):
    field = plan_layout(LayoutRequest(theme=theme, seed="agree"), LIBRARY, DEFAULT_LIMITS).finished().field
    return with_usual_heights(field, usual_heights(LIBRARY))


def on_board(field, x, y):
    return snap((min(max(x, 0), field.board.width), min(max(y, 0), field.board.depth)))


def near_a_piece(field, luck):
    x, y = luck.choice(luck.choice(field.pieces).outline)
    return on_board(field, x + luck.uniform(-4, 4), y + luck.uniform(-4, 4))


def bystanders(field, start, luck):
    places = [(start[0] + luck.choice([-1, 1]) * luck.uniform(3, 8), start[1] + luck.uniform(-8, 8)) for _ in range(2)]
    return [{"id": "other", "at": on_board(field, *at), "footprint": {"diameter": 2}} for at in places]


def movers(field, luck):
    for size in SIZES:
        start = near_a_piece(field, luck)
        traits = luck.choice([[], [], ["infantry"], ["fanatic"], ["flying"]])
        model = {"movement": luck.choice([4, 6, 8, 12]), "traits": traits, "count": 20, **size}
        costs = {"unspecified": 2, "difficult": 3, "obstacle": 0.25}
        yield start, {"model": model, "costs": costs, "models": luck.choice([[], bystanders(field, start, luck)])}


def wander(field, start, movement, luck):
    path = [start]
    angle = luck.uniform(0, math.tau)
    for _ in range(luck.randint(1, 4)):
        angle += luck.gauss(0, 0.7)
        inches = luck.uniform(0.3, 0.7 * movement)
        path.append(on_board(field, path[-1][0] + inches * math.cos(angle), path[-1][1] + inches * math.sin(angle)))
    return path


def reached(field, start, fields):
    area = shape_of(rule_on_reach(field, validated(Reach, fields | {"from": start})).model_dump()["area"])
    assert area.is_valid
    return area


def route(field, start, end, fields):
    return rule_on_route(field, validated(Journey, fields | {"from": start, "to": end}), KEY)


@pytest.mark.parametrize("theme", THEMES)
def test_every_move_ends_within_reach_and_no_route_costs_more(theme):
    field, luck = board(theme), random.Random(theme)
    judged = 0
    for start, fields in movers(field, luck):
        area = reached(field, start, fields)
        for _ in range(12):
            path = wander(field, start, fields["model"]["movement"], luck)
            if len(set(path)) == 1:
                continue
            moved = rule_on_move(field, validated(Move, fields | {"path": path}), KEY)
            if moved.stop == "removed" or moved.distance == 0:
                continue
            judged += 1
            assert area.distance(shapely.Point(moved.end)) <= MOVE_TOLERANCE, (start, fields, path)
            if moved.stop == "arrived":
                assert route(field, start, moved.end, fields).cost <= moved.spent + MOVE_TOLERANCE, (fields, path)
    assert judged >= 10


@pytest.mark.parametrize("theme", THEMES)
def test_a_move_along_a_route_gets_to_the_very_rim_of_reach(theme):
    field, luck = board(theme), random.Random(theme)
    judged = 0
    for start, fields in movers(field, luck):
        rim = reached(field, start, fields).buffer(-0.05).boundary
        for _ in range(0 if rim.is_empty else 5):
            end = snap(rim.interpolate(luck.random(), normalized=True).coords[0])
            way = route(field, start, end, fields)
            moved = rule_on_move(field, validated(Move, fields | {"path": way.path}), KEY)
            judged += 1
            assert math.dist(moved.end, end) <= MOVE_TOLERANCE, (start, fields, end)
            assert (moved.end, moved.spent, moved.stop) == (way.end, way.spent, way.stop)
    assert judged >= 5


def viewers(field, luck):
    told = {"sightDepth": 3, "unspecifiedBlocks": luck.random() < 0.5}
    yield {}, None
    yield told | {"model": {"footprint": luck.choice([{"diameter": 2}, {"width": 4, "depth": 2}])}}, None
    yield told | {"model": {"height": 6}}, 0.5
    yield {"model": {"height": 1}}, 7


def sight(field, start, end, fields, height):
    line = fields | {"from": on_board(field, *start), "to": on_board(field, *end), "target": {"height": height}}
    return rule_on_sight(field, validated(SightLine, line)).sight


@pytest.mark.parametrize("theme", THEMES)
def test_a_view_holds_what_sight_finds_clear(theme):
    field, luck = board(theme), random.Random(theme)
    met = set()
    for more, height in viewers(field, luck):
        start = near_a_piece(field, luck)
        fields = more | {"models": bystanders(field, start, luck)}
        view = rule_on_view(field, validated(View, fields | {"from": start, "targetHeight": height})).model_dump()
        areas = {"clear": shape_of(view["area"]), "unspecified": shape_of(view["unspecified"])}
        assert all(area.is_valid for area in areas.values())
        for _ in range(30):
            x, y = near_a_piece(field, luck)
            shown = next((name for name, area in areas.items() if shapely.intersects_xy(area, x, y)), "blocked")
            met.add(shown)
            lines = (((start[0] + a, start[1] + b), (x + c, y + d)) for a, b in NUDGES[::-1] for c, d in NUDGES[::-1])
            assert any(sight(field, *line, fields, height) == shown for line in lines), (start, fields, x, y)
    assert len(met) > 1
