"""What is wrong with a board for both players alike."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.measures import gap, point_shape
from tabletopo.battlefield.play.advantages import cut_sentence
from tabletopo.battlefield.play.survey import Survey, Surveyor
from tabletopo.battlefield.play.terrain import Terrain
from tabletopo.battlefield.play.wording import inches, listed, percent

OPENNESS_TOLERANCE = 0.03
BARE_CENTRE = 6
"""Inches from the middle of the board to the nearest piece: a move, so a model there cannot reach shelter."""
BARE_QUARTER = 2
"""Square inches of terrain. It is less than the smallest piece of any shipped theme."""


class Flaw(NamedTuple):
    summary: str
    """A few words for the verdict."""
    sentence: str


def scenario_flaws(surveyor: Surveyor, survey: Survey, openness: float | None) -> Iterator[Flaw]:
    yield from _passage_flaws(surveyor, survey)
    if all(side.cut for side in survey.sides):
        yield Flaw("both zones are cut", " ".join(cut_sentence(side) for side in survey.sides))
    yield from _stranded_objectives(surveyor.terrain, survey)
    clear_lines = survey.play.clear_lines
    if openness is not None and round(abs(clear_lines - openness), 3) > OPENNESS_TOLERANCE:
        sentence = (
            f"No way was found to give an openness of {percent(openness)} with these pieces:"
            f" {percent(clear_lines)} of the lines between the zones are clear."
        )
        yield Flaw("it is more open than asked" if clear_lines > openness else "it is less open than asked", sentence)


def _passage_flaws(surveyor: Surveyor, survey: Survey) -> Iterator[Flaw]:
    base = f"base {surveyor.widest_base:g} in wide"
    if survey.is_parted:
        yield Flaw("the armies cannot meet", "No model can walk from one zone to the other.")
    elif not survey.passage.crosses:
        yield Flaw(f"a {base} cannot cross", f"A {base} cannot get from one zone to the other.")
    elif survey.passage.out_of_reach:
        names = listed([f"objective {objective.id}" for objective in survey.passage.out_of_reach])
        yield Flaw(f"a {base} cannot reach every objective", f"A {base} cannot get near {names}.")


def _stranded_objectives(terrain: Terrain, survey: Survey) -> Iterator[Flaw]:
    stranded = []
    for objective in survey.objectives:
        cells = terrain.cells.around(objective.at, terrain.cell)
        barred = terrain.impassable[cells]
        if barred.size and barred.all():
            mask = np.zeros_like(terrain.impassable)
            mask[cells] = True
            stranded.append(f"objective {objective.id} in {terrain.pieces_on(mask)[0].title}")
    if stranded:
        yield Flaw("an objective is on impassable ground", f"No model can stand on {listed(stranded)}.")


def bare_ground(field: Battlefield, terrain: Terrain) -> Iterator[Flaw]:
    """A theme with ground of its own, such as jungle, is bare nowhere."""
    if field.rules.theme.ground:
        return
    if not field.pieces:
        yield Flaw("the board is bare", "There is no terrain on the board.")
        return
    centre = point_shape(field.board.centre)
    nearest = min(field.pieces, key=lambda piece: gap(centre, piece.shape))
    distance = gap(centre, nearest.shape)
    if distance > BARE_CENTRE:
        sentence = f"The centre is bare: the nearest piece, {nearest.title}, is {inches(distance)} away."
        yield Flaw("the centre is bare", sentence)

    north, south = np.vsplit(terrain.covered, 2)
    quarters = [*np.hsplit(north, 2), *np.hsplit(south, 2)]
    names = ("north-west", "north-east", "south-west", "south-east")
    bare = [name for name, quarter in zip(names, quarters, strict=True) if terrain.area(quarter) < BARE_QUARTER]
    if len(bare) == 1:
        yield Flaw("a quarter is bare", f"The {bare[0]} quarter is bare.")
    elif bare:
        yield Flaw(f"{len(bare)} quarters are bare", f"The {listed(bare)} quarters are bare.")
