"""Whether a suggested piece would shut a way that the widest base has so far."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.play.passage import BaseRoom
from tabletopo.battlefield.play.terrain import Terrain
from tabletopo.setup.state import Setup


class Shut(NamedTuple):
    """What the widest base cannot do, counted over all scenarios, gravest first. Less is better."""

    crossings: int
    objectives: int


class Ways:
    """It measures as the report on play does, which is finer than the search's own estimate."""

    def __init__(self, state: Setup) -> None:
        self._terms = state.terms
        self._field = state.field

    def are_kept_by(self, field: Battlefield) -> bool:
        """`field` is the same board with more on it."""
        shut = self._shut_on(field)
        return not any(shut) or shut <= self._shut_so_far

    @cached_property
    def _shut_so_far(self) -> Shut:
        return self._shut_on(self._field)

    def _shut_on(self, field: Battlefield) -> Shut:
        terrain = Terrain(field)
        room = BaseRoom(terrain, self._terms.passage)
        passages = []
        for scenario in self._terms.scenarios:
            deployed = replace(field, zones=scenario.zones)
            zones = [terrain.cells.inside(deployed.zone_outline(edge)) for edge in deployed.sides]
            passages.append(room.passage(zones, scenario.objectives))
        return Shut(sum(not each.crosses for each in passages), sum(len(each.out_of_reach) for each in passages))
