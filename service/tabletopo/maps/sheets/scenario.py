"""Measuring what a scenario marks: deployment zones and objectives."""

from itertools import cycle
from string import ascii_uppercase

from tabletopo.battlefield import geometry
from tabletopo.battlefield.field import Battlefield
from tabletopo.maps.markings import zone_names
from tabletopo.maps.sheets.steps import Step, punctuated
from tabletopo.maps.sheets.tape import length_words, nearest_edges, point_words, readings_to
from tabletopo.maps.sheets.waypoints import waypoints

MOST_ZONE_POINTS = 12
ZONE_STRAY = 0.4
"""Inches by which straight lines between the points given may miss a zone's rim."""
_LETTERS = [letter for letter in ascii_uppercase if letter not in "NESW"]
"""Those four name the edges."""


def measure_zones(field: Battlefield, units: str) -> list[Step]:
    """Plain strips by their depth, and other zones by their corners, in order."""
    depth = _strip_depth(field)
    if depth is not None:
        sides = " and the ".join(field.board.sides_of(field.zones))
        return [Step("Deployment zones", [f"{length_words(depth, units)} deep, from the {sides}."])]
    letters = cycle(_LETTERS)
    steps = []
    for zone, name in zip(field.zones, zone_names(field), strict=True):
        corners = waypoints(tuple(geometry.closed(zone.outline)), MOST_ZONE_POINTS, ZONE_STRAY)[:-1]
        dots = []
        phrases = []
        for corner in corners:
            if corner in field.board.outline:
                across, down = nearest_edges(field.board, corner)
                phrases.append(f"{down}-{across} corner")
            else:
                letter = next(letters)
                dots.append((letter, corner))
                phrases.append(f"{letter}: {point_words(field.board, corner, units)}")
        phrases[0] = phrases[0][0].upper() + phrases[0][1:]
        steps.append(Step(name, punctuated(phrases), dots=dots))
    return steps


def measure_objectives(field: Battlefield, units: str, *, with_arrows: bool) -> Step:
    phrases = [f"{objective.id}: {point_words(field.board, objective.at, units)}" for objective in field.objectives]
    arrows = [reading for objective in field.objectives for reading in readings_to(field.board, objective.at)]
    return Step("Objectives, to their centres", punctuated(phrases), arrows if with_arrows else [])


def _strip_depth(field: Battlefield) -> float | None:
    """The depth of the zones, if they are plain strips that are alike."""
    board = field.board
    depths = set()
    for zone, side in zip(field.zones, board.sides_of(field.zones), strict=True):
        depth = geometry.grid(max(board.distances(corner)[side] for corner in zone.outline))
        if set(zone.outline) != set(board.along(side, depth)):
            return None
        depths.add(depth)
    return depths.pop() if len(depths) == 1 else None
