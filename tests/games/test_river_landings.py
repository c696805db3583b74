"""The quick search of the banks, against measuring at every mark."""

import math
import random

import pytest
import shapely

from tabletopo.dice.hand import HandDice
from tabletopo.games.toxic_river import moves
from tabletopo.games.toxic_river.actions import FallAction, FallPlan, LandAction
from tabletopo.games.toxic_river.banks import Banks
from tabletopo.games.toxic_river.river import Enemy, River
from tabletopo.games.toxic_river.shore import Shore
from tabletopo.games.toxic_river.state import Battle, apply
from tests.boards import CATALOGUE, circle

KEY = bytes(32)
SHORTCUT = [6, 3]


def random_river(luck):
    path = [(4.0 * number, 24 + luck.uniform(-3, 3)) for number in range(6)]
    terrain = [circle(luck.uniform(0, 20), luck.uniform(17, 24), luck.uniform(0.5, 4)) for _ in range(4)]
    return River(path=path, width=2, crossings=[], terrain=terrain, board=None)


def fits(river, terrain, enemy, point, base):
    spot = shapely.Point(point)
    is_dry = spot.distance(shapely.LineString(river.path)) >= (river.width + base) / 2 - 0.1137
    keeps_off = math.dist(point, enemy.at) - (base + enemy.base) / 2 > 1.000001
    return is_dry and keeps_off and spot.distance(terrain) > base / 2 - 0.000001


@pytest.mark.parametrize("seed", range(4))
def test_the_stretches_are_the_marks_at_which_a_base_fits(seed):
    luck = random.Random(seed)
    river = random_river(luck)
    terrain = shapely.union_all([shapely.Polygon(outline) for outline in river.terrain])
    enemy = Enemy(at=(luck.uniform(0, 20), 21), base=1, seat=None)
    banks = Banks(river)
    # What is learnt of one base is used for the next, be it wider or narrower.
    for base in (1.0, 2.0, 0.9, 0.2):
        found = set()
        for stretch in Shore(banks, base, [enemy], []).stretches_near(10, ["left"], leeway=10):
            found.update(range(round(stretch.start * 100), round(stretch.end * 100) + 1))
        points = {mark: river.beside(mark / 100, "left", base) for mark in range(2001)}
        expected = {mark for mark, point in points.items() if fits(river, terrain, enemy, point, base)}
        assert found == expected
        assert 0 < len(expected) < len(points)


def test_finishing_is_the_same_as_landing_one_by_one():
    """All take a shortcut at 45 of 48 inches. There is room for four, so the last two slide and are then lost."""
    river = River(path=((0, 24), (48, 24)), width=4, crossings=[], terrain=[], board=None)
    battle = Battle(river, CATALOGUE.table("toxic-river"), CATALOGUE.roller, seats=1)
    action = FallAction(fighters=[FallPlan(name=f"f{number}", along=45) for number in range(6)])
    battle = apply(battle, moves.fall(battle, 1, action, KEY, HandDice(SHORTCUT * 6)))

    finished = moves.end_battle(battle, KEY).fighters
    assert [fighter.at for fighter in finished] == [(45, 26.5), (46, 26.5), (47, 26.5), (48, 26.5), None, None]
    assert [reason.rule for reason in finished[-1].reasons] == ["fall", "table", "slide", "off-board"]

    for name in ("f0", "f1", "f2", "f3"):
        battle = apply(battle, moves.land(battle, 1, LandAction(fighter=name), KEY))
    assert list(battle.fighters.values()) == finished
