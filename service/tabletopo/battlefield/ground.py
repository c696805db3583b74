"""The board as layers of ground, for asking what lies where."""

from dataclasses import dataclass

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.measures import Shape, polygon, trail_shape, union
from tabletopo.battlefield.pieces import Piece
from tabletopo.packs.traits import Traits


@dataclass(frozen=True)
class Patch:
    """Ground of one sort. `owner` is the id of its piece or trail, and empty for the theme's own ground."""

    owner: str
    kind: str
    name: str
    traits: Traits
    shape: Shape
    height: float | None = None


def piece_patches(piece: Piece) -> list[Patch]:
    """A piece's own ground, less its crossings; then those crossings and its parts, which lie on top."""
    crossing_shapes = []
    on_top = []
    for crossing in piece.crossings:
        if crossing.outline:
            shape = polygon(crossing.outline)
            crossing_shapes.append(shape)
            on_top.append(Patch(piece.id, crossing.kind, crossing.name, crossing, shape.intersection(piece.shape)))
    for part in piece.parts:
        if part.outline:
            on_top.append(Patch(piece.id, part.kind, part.name, part, part.shape))

    own_ground = piece.shape.difference(union(crossing_shapes)) if crossing_shapes else piece.shape
    return [Patch(piece.id, piece.kind, piece.name, piece, own_ground, piece.height), *on_top]


def impassable_patches(piece: Piece) -> list[Patch]:
    if piece.movement != "impassable" and all(part.movement != "impassable" for part in piece.parts):
        return []
    return [patch for patch in piece_patches(piece) if patch.traits.movement == "impassable"]


def patches(field: Battlefield) -> list[Patch]:
    """All ground, from the bottom layer up. Where patches overlap, the later one is what a model stands on."""
    underneath: list[Patch] = []
    roads: list[Patch] = []
    on_top: list[Patch] = []
    for piece in field.pieces:
        feature = field.rules[piece.kind]
        if feature.band or feature.overgrown:
            underneath = piece_patches(piece) + underneath
        elif feature.line and feature.line.bridges:
            roads += piece_patches(piece)
        else:
            on_top += piece_patches(piece)
    return underneath + _theme_ground(field) + _trail_patches(field) + roads + on_top


def _theme_ground(field: Battlefield) -> list[Patch]:
    """The jungle or the like, in a theme that has it."""
    rule = field.rules.theme.ground
    if rule is None:
        return []
    feature = field.rules[rule.feature]
    shape = polygon(field.board.outline).difference(field.cleared)
    return [Patch("", feature.kind, feature.name, feature, shape)]


def _trail_patches(field: Battlefield) -> list[Patch]:
    rule = field.rules.theme.trails
    if rule is None:
        return []
    feature = field.rules[rule.feature]
    return [
        Patch(trail.id, feature.kind, feature.name, feature, trail_shape(trail.path, trail.width))
        for trail in field.trails
    ]
