"""The search's picture of a piece: a body that it may move, or a fixture that it must work round."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from tabletopo.battlefield import geometry
from tabletopo.battlefield.deriving import with_derived_fields
from tabletopo.battlefield.geometry import XY, Floats
from tabletopo.battlefield.landmarks import Figure, landmarks_of
from tabletopo.battlefield.pieces import Piece
from tabletopo.generator.v1.cutouts import Cutout
from tabletopo.generator.v2.areas import hulls
from tabletopo.generator.v2.areas.hulls import Ints, Units
from tabletopo.generator.v2.areas.roles import Role, role_of, shapes_role
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.features import Area
from tabletopo.setup.terms import Terms

MOST_FACES = 8
"""The sides of a hull that sight is tested against: one for each bit of a byte."""
EVEN_FACES = hulls.EVERY_DIRECTION[:: hulls.DIRECTIONS // MOST_FACES]
"""The faces of a round hull, which is taken for an octagon."""
GROUND_POINTS = 48
"""About so many points stand for a body's ground."""
RIM_POINTS = 12
CONCAVE = 0.85
"""A piece that fills less than this share of its hull may have room for another in its hollow."""
SLENDER = 3
"""How many times longer than it is broad a piece must be, to count as a wall."""
STRETCH = 4.5
"""Inches of a line that one hull stands for."""
MITRE = 0.05
"""Inches by which the bank of a line can stand out beyond half its width, at a bend."""


class Body:
    """An area that is yet to be placed, drawn about its middle."""

    def __init__(self, terms: Terms, cutout: Cutout, area: Area) -> None:
        self.cutout = cutout
        self.kind = cutout.order.kind
        self.area = area
        self.role = _role(terms.rules, cutout)
        self.square_inches = abs(geometry.signed_area(cutout.outline))
        self.radius = cutout.radius
        self.reach = hulls.reach_of(cutout.outline)
        self.least_reach = float(self.reach.min())
        self.landmarks = landmarks_of(cutout.outline)
        corners = self.landmarks.hull
        self.is_concave = _is_concave(cutout.outline, corners)
        is_real_oblong = self.landmarks.figure is Figure.OBLONG and cutout.order.footprint is not None
        self.shows_its_turn = self.landmarks.figure is Figure.CORNERED or is_real_oblong
        """Whether standing it askew is plain to see, and takes care with a tape measure."""
        self.faces = _faces(corners)
        """The directions in which the sides of its hull look."""

    @property
    def turns_freely(self) -> bool:
        """Turning a piece askew rounds its corners again, which one of an exact size cannot afford."""
        return self.area.form != "circle" and self.area.across.min != self.area.across.max

    @property
    def is_low_wall(self) -> bool:
        return self.role.screen is None and self.radius > SLENDER * self.least_reach

    @property
    def is_confined(self) -> bool:
        """Whether its rules keep it to a part of the board."""
        return self.area.against_edge or self.area.outside_zones or self.area.spacing is not None

    @cached_property
    def screening_parts(self) -> list[Floats]:
        """The reach of each of its parts that stops sight, if the whole of it does not."""
        return [hulls.reach_of(part) for part in self.role.screen.parts] if self.role.screen else []

    @cached_property
    def ground(self) -> Floats:
        """A row of xs and a row of ys, spread evenly over it."""
        low = np.min(self.cutout.outline, axis=0)
        size = np.max(self.cutout.outline, axis=0) - low
        spacing = math.sqrt(size[0] * size[1] / GROUND_POINTS)
        columns, rows = (max(2, round(side / spacing)) for side in size.tolist())
        row, column = np.divmod(np.arange(rows * columns), columns)
        xs = low[0] + (column + 0.5) / columns * size[0]
        ys = low[1] + (row + 0.5) / rows * size[1]
        inside = hulls.depths_outside(self.cutout.outline, xs, ys) < 0
        return np.array([xs[inside], ys[inside]]) if inside.any() else self.rim

    @cached_property
    def heart(self) -> Floats:
        """Of those points, the one that is deepest within it."""
        xs, ys = self.ground
        return self.ground[:, [int(hulls.depths_outside(self.cutout.outline, xs, ys).argmin())]]

    @cached_property
    def rim(self) -> Floats:
        """A row of xs and a row of ys: its outermost corners."""
        corners = self.landmarks.hull
        return np.array(corners[:: math.ceil(len(corners) / RIM_POINTS)]).T


def _role(rules: ThemeRules, cutout: Cutout) -> Role:
    # Working out a part's outline is dear, and most parts make no difference.
    parts = tuple(part for part in cutout.parts if shapes_role(rules[part.kind]))
    return role_of(with_derived_fields(rules, replace(cutout, parts=parts).stood((0, 0), (1, 0))))


def _is_concave(outline: geometry.Points, hull: list[XY]) -> bool:
    return abs(geometry.signed_area(outline)) < CONCAVE * geometry.signed_area(hull)


def _faces(corners: list[XY]) -> Ints:
    if len(corners) > MOST_FACES:
        return EVEN_FACES
    outwards = [geometry.left_of(geometry.heading(start, end)) for start, end in pairwise(geometry.closed(corners))]
    xs, ys = np.array(outwards).T
    return hulls.nearest_direction(xs, ys)


@dataclass(frozen=True)
class Fixture:
    """A piece that stays where it is."""

    piece: Piece
    role: Role
    reaches: Units
    """A column for its hull or, if it is a line, for each stretch of it."""
    faces: Ints
    is_concave: bool = False

    @property
    def square_inches(self) -> int:
        return round(abs(geometry.signed_area(self.piece.outline)))


def fixture_of(piece: Piece, centre: XY) -> Fixture:
    """`piece` has its derived fields, and `centre` is the board's."""
    if piece.path:
        reaches = hulls.reaches_of(hulls.stretches(piece.path, STRETCH), centre, (piece.width or 0) / 2 + MITRE)
        return Fixture(piece, role_of(piece), reaches, EVEN_FACES)
    corners = geometry.hull(piece.outline)
    reaches = hulls.reaches_of([corners], centre)
    return Fixture(piece, role_of(piece), reaches, _faces(corners), _is_concave(piece.outline, corners))
