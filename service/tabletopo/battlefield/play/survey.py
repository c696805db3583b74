"""Every measure of a board, with the pieces behind each, before any of it is put into words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tabletopo.battlefield.board import Objective
from tabletopo.battlefield.effects import GrantsToken, Kills, Risk, Slows, Swallows
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.measures import gap, in_tenths, in_thousandths, line, polygon
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.play.documents import ScenarioPlay, SidePlay
from tabletopo.battlefield.play.lattice import Mask
from tabletopo.battlefield.play.passage import BaseRoom, Cut, Passage, cut_in
from tabletopo.battlefield.play.sight import blockers_of, sight_between
from tabletopo.battlefield.play.terrain import Terrain
from tabletopo.battlefield.play.walking import WALKER, Floor
from tabletopo.packs.effects import TypedEffect

PRIZE_EFFECTS = (GrantsToken,)
HAZARD_EFFECTS = (Kills, Swallows, Slows, Risk)


@dataclass(frozen=True)
class SideSurvey:
    play: SidePlay
    zone: Mask
    cut: Cut | None


@dataclass(frozen=True)
class Survey:
    """A board with one pair of zones."""

    play: ScenarioPlay
    sides: list[SideSurvey]
    objectives: Sequence[Objective]
    passage: Passage
    """Of the widest base."""
    is_parted: bool
    """Whether not even a walker gets from zone to zone."""


class Surveyor:
    """It measures one board's terrain once, for any number of scenarios."""

    def __init__(self, field: Battlefield, widest_base: float) -> None:
        self.widest_base = widest_base
        self.terrain = Terrain(field)
        self.prizes = areas_with(field.pieces, PRIZE_EFFECTS)
        self.hazards = areas_with(field.pieces, HAZARD_EFFECTS)
        self._blockers = blockers_of(field.pieces)
        self._floor = Floor(self.terrain)
        self._wide_room = BaseRoom(self.terrain, widest_base)

    @cached_property
    def _walkers_room(self) -> BaseRoom:
        return BaseRoom(self.terrain, WALKER)

    def survey(self, field: Battlefield, scenario_id: str | None) -> Survey:
        """Only the field's zones and objectives are read."""
        terrain = self.terrain
        outlines = [field.zone_outline(edge) for edge in field.sides]
        zones = [terrain.cells.inside(outline) for outline in outlines]
        sight = sight_between(field.board, outlines, self._blockers)
        goals = [objective.at for objective in field.objectives]

        sides = []
        for seat, edge in enumerate(field.sides):
            zone = zones[seat]
            cut = cut_in(terrain, zone)
            walks = self._floor.walks(outlines[seat], zone, goals)
            side = SidePlay(
                side=edge,
                hidden=in_thousandths(sight.hidden[seat]),
                exposure=in_thousandths(sight.exposure[seat]),
                cut=cut is not None,
                objective_walks=[None if walk is None else in_tenths(walk) for walk in walks],
                prize_distances=_distances(outlines[seat], self.prizes),
                hazard_distances=_distances(outlines[seat], self.hazards),
                cover=in_tenths(terrain.area(zone & terrain.cover)),
                high_ground=in_tenths(terrain.area(zone & terrain.high_ground)),
            )
            sides.append(SideSurvey(side, zone, cut))

        passage = self._wide_room.passage(zones, field.objectives)
        is_parted = not passage.crosses and not self._walkers_room.passage(zones, []).crosses
        play = ScenarioPlay(
            scenario=scenario_id,
            clear_lines=in_thousandths(sight.clear_lines),
            passable=passage.is_open,
            sides=[side.play for side in sides],
        )
        return Survey(play, sides, field.objectives, passage, is_parted)


def areas_with(pieces: Sequence[Piece], effect_types: Sequence[type[TypedEffect]]) -> list[Piece]:
    """A line is left out. It runs past both sides, so no one distance says whom it troubles."""
    names = {effect_type.name for effect_type in effect_types}
    return [piece for piece in pieces if not piece.path and any(effect.type in names for effect in piece.effects)]


def _distances(zone: Points, pieces: list[Piece]) -> list[float]:
    # A caller's zone may have just two corners, and enclose nothing.
    shape = line(zone) if polygon(zone).is_empty else polygon(zone)
    return [in_tenths(gap(shape, piece.shape)) for piece in pieces]
