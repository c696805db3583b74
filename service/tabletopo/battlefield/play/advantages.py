"""Which side a board favours, and why."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tabletopo.battlefield.board import Edge
from tabletopo.battlefield.effects import Kills
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.play.documents import SidePlay
from tabletopo.battlefield.play.lattice import Mask
from tabletopo.battlefield.play.survey import SideSurvey, Survey, Surveyor
from tabletopo.battlefield.play.terrain import Terrain
from tabletopo.battlefield.play.wording import MOST_NAMED, inches, listed, percent, square_inches

# The least gap between the sides that is worth a finding. Such a gap has a weight of 1.
WALK_GAP = 4
"""Inches: most of a move, which can decide who stands on an objective first."""
PRIZE_GAP = 4
"""Inches, for the same reason."""
HAZARD_GAP = 8
"""Inches. An army can walk round a hazard, so it takes more to matter."""
AREA_GAP = 15
"""Square inches of cover or high ground: about the room that one unit needs."""
EXPOSURE_GAP = 0.08
HIDDEN_GAP = 0.2

MOST_WEIGHT = 4
"""That of a way that only one side has. No single gap counts for more."""
CUT_WEIGHT = 3
"""An army that must set up in two halves can be beaten one half at a time."""


class Advantage(NamedTuple):
    side: Edge
    weight: float
    """From 1, where it is just worth a word, to `MOST_WEIGHT`."""
    subject: str
    """What it is in, for the verdict."""
    sentence: str


def advantages(surveyor: Surveyor, survey: Survey) -> list[Advantage]:
    """The weightiest comes first."""
    found: list[Advantage] = []
    terrain = surveyor.terrain
    for ours, theirs in (survey.sides, survey.sides[::-1]):
        found += _whole_zone(ours, theirs)
        found += _nearer_prizes(surveyor.prizes, ours.play, theirs.play)
        found += _shorter_walk(survey, ours.play, theirs.play)
        found += _farther_hazards(surveyor.hazards, ours.play, theirs.play)
        found += _more_ground("cover", terrain, terrain.cover, ours, theirs)
        found += _more_ground("high ground", terrain, terrain.high_ground, ours, theirs)
        found += _better_hidden(ours.play, theirs.play)
    return sorted(found, key=lambda advantage: -advantage.weight)


def cut_sentence(side: SideSurvey) -> str:
    """For a side whose zone is cut."""
    assert side.cut
    pieces = listed([piece.title for piece in side.cut.pieces])
    areas = listed([square_inches(area) for area in side.cut.areas])
    return f"{side.play.side.title()}'s zone is cut by {pieces} into parts of {areas}, with no crossing inside it."


def _whole_zone(ours: SideSurvey, theirs: SideSurvey) -> Iterator[Advantage]:
    if theirs.cut and not ours.cut:
        sentence = f"{cut_sentence(theirs)} {ours.play.side.title()}'s is whole."
        yield Advantage(ours.play.side, CUT_WEIGHT, "a cut zone", sentence)


class _Lead(NamedTuple):
    """Where one side is most ahead, when each side's distances are ranked from the nearest."""

    gap: float
    ours: int
    """The index of the thing at that rank for us."""
    theirs: int


def _lead(ours: Sequence[float], theirs: Sequence[float]) -> _Lead:
    """Ranking sets each side's home objective against the other's, and so on outward."""
    our_order = sorted(range(len(ours)), key=ours.__getitem__)
    their_order = sorted(range(len(theirs)), key=theirs.__getitem__)
    best = _Lead(0, 0, 0)
    for our_index, their_index in zip(our_order, their_order, strict=True):
        if theirs[their_index] > ours[our_index] + best.gap:
            best = _Lead(round(theirs[their_index] - ours[our_index], 1), our_index, their_index)
    return best


def _weight(gap: float, least_gap: float) -> float:
    return min(MOST_WEIGHT, gap / least_gap)


def _diminishing_weight(gap: float, least_gap: float) -> float:
    """Where twice as much is not twice as good: the first wood shelters the unit that needs it most."""
    return min(MOST_WEIGHT, math.sqrt(gap / least_gap))


def _shorter_walk(survey: Survey, ours: SidePlay, theirs: SidePlay) -> Iterator[Advantage]:
    our_walks = [math.inf if walk is None else walk for walk in ours.objective_walks]
    their_walks = [math.inf if walk is None else walk for walk in theirs.objective_walks]
    lead = _lead(our_walks, their_walks)
    if lead.gap < WALK_GAP:
        return
    our_goal = survey.objectives[lead.ours].id
    their_goal = survey.objectives[lead.theirs].id
    sentence = f"{ours.side.title()} walks {inches(our_walks[lead.ours])} to objective {our_goal}, and {theirs.side} "
    if lead.gap == math.inf:
        sentence += "has no way"
    else:
        sentence += f"must walk {inches(their_walks[lead.theirs])}"
    sentence += " to it." if our_goal == their_goal else f" to its counterpart, {their_goal}."
    yield Advantage(ours.side, _weight(lead.gap, WALK_GAP), "objectives", sentence)


def _nearer_prizes(prizes: list[Piece], ours: SidePlay, theirs: SidePlay) -> Iterator[Advantage]:
    gap = _lead(ours.prize_distances, theirs.prize_distances).gap
    if gap >= PRIZE_GAP:
        places = _places(prizes, ours.side, ours.prize_distances, theirs.side, theirs.prize_distances)
        sentence = f"{ours.side.title()} has the better of the prizes: {places}."
        yield Advantage(ours.side, _weight(gap, PRIZE_GAP), "prizes", sentence)


def _farther_hazards(hazards: list[Piece], ours: SidePlay, theirs: SidePlay) -> Iterator[Advantage]:
    gap = _lead(theirs.hazard_distances, ours.hazard_distances).gap
    if gap >= HAZARD_GAP:
        places = _places(hazards, theirs.side, theirs.hazard_distances, ours.side, ours.hazard_distances)
        sentence = f"{theirs.side.title()} has the worst of the hazards: {places}."
        yield Advantage(ours.side, _diminishing_weight(gap, HAZARD_GAP), "hazards", sentence)


def _places(pieces: list[Piece], near_side: Edge, nears: list[float], far_side: Edge, fars: list[float]) -> str:
    """Where the pieces lie that are nearer to one side, starting with the most one-sided."""
    leaning = [(piece, near, far) for piece, near, far in zip(pieces, nears, fars, strict=True) if near < far]
    leaning.sort(key=lambda place: place[1] - place[2])
    places = []
    for piece, near, far in leaning[:MOST_NAMED]:
        whereabouts = f"{inches(near)} from" if near else "in"
        places.append(f"{_with_victims(piece)} is {whereabouts} {near_side}'s zone and {inches(far)} from {far_side}'s")
    return "; ".join(places)


def _with_victims(piece: Piece) -> str:
    """A hazard to one sort of model says so, since many an army has none of that sort."""
    kills = piece.effect(Kills)
    return f"{piece.title}, deadly to {kills.trait} models," if kills else piece.title


def _more_ground(
    subject: str, terrain: Terrain, ground: Mask, ours: SideSurvey, theirs: SideSurvey
) -> Iterator[Advantage]:
    our_area = terrain.area(ground & ours.zone)
    their_area = terrain.area(ground & theirs.zone)
    if our_area - their_area < AREA_GAP:
        return
    pieces = listed([piece.title for piece in terrain.pieces_on(ground & ours.zone)])
    sentence = (
        f"{ours.play.side.title()} has more {subject} in its zone: {square_inches(our_area)}, on {pieces},"
        f" against {square_inches(their_area) if their_area else 'none'} for {theirs.play.side}."
    )
    yield Advantage(ours.play.side, _diminishing_weight(our_area - their_area, AREA_GAP), subject, sentence)


def _better_hidden(ours: SidePlay, theirs: SidePlay) -> Iterator[Advantage]:
    """The two measures tell of the same thing, so only the weightier is given."""
    by_exposure = _weight(round(theirs.exposure - ours.exposure, 3), EXPOSURE_GAP)
    by_hiding = _weight(round(ours.hidden - theirs.hidden, 3), HIDDEN_GAP)
    if by_exposure >= max(1, by_hiding):
        sentence = (
            f"{ours.side.title()} is better screened: the enemy's front rank sees {percent(ours.exposure)} of its zone,"
            f" against {percent(theirs.exposure)} of {theirs.side}'s."
        )
        yield Advantage(ours.side, by_exposure, "sight", sentence)
    elif by_hiding >= 1:
        sentence = (
            f"{ours.side.title()} has more room to hide: {percent(ours.hidden)} of its zone is out of the enemy's"
            f" sight, against {percent(theirs.hidden)} of {theirs.side}'s."
        )
        yield Advantage(ours.side, by_hiding, "sight", sentence)
