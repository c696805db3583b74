"""The board as layers of ground, for asking what lies where."""

from dataclasses import dataclass

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.measures import Shape, band, polygon, union
from tabletopo.battlefield.pieces import Piece
from tabletopo.packs.traits import Traits


@dataclass(frozen=True)
class Patch:
    """Ground of one sort. `owner` is the id of its piece or trail."""

    owner: str
    kind: str
    name: str
    traits: Traits
    shape: Shape
    height: float | None = None


def piece_patches(piece: Piece) -> list[Patch]:
    """A piece's own ground, less its crossings; then those crossings and its parts, which lie on top."""
    spans = [polygon(crossing.outline) for crossing in piece.crossings if crossing.outline]
    bare = piece.shape.difference(union(spans)) if spans else piece.shape
    return [
        Patch(piece.id, piece.kind, piece.name, piece, bare, piece.height),
        *(
            Patch(piece.id, each.kind, each.name, each, polygon(each.outline).intersection(piece.shape))
            for each in piece.crossings
            if each.outline
        ),
        *(Patch(piece.id, each.kind, each.name, each, polygon(each.outline)) for each in piece.parts if each.outline),
    ]


def patches(field: Battlefield) -> list[Patch]:
    """All ground, from the bottom layer up. Where patches overlap, the later one is what a model stands on."""
    rules, theme = field.rules, field.rules.theme
    layers = []
    if theme.ground:
        ground = rules[theme.ground.feature]
        layers.append(
            Patch("", ground.kind, ground.name, ground, polygon(field.board.outline).difference(field.cleared))
        )
    if theme.trails:
        way = rules[theme.trails.feature]
        layers += [Patch(trail.id, way.kind, way.name, way, band(trail.path, trail.width)) for trail in field.trails]
    solid = []
    for piece in field.pieces:
        feature = rules[piece.kind]
        if feature.band or feature.overgrown:
            layers[:0] = piece_patches(piece)
        elif feature.line and feature.line.bridges:
            layers += piece_patches(piece)
        else:
            solid += piece_patches(piece)
    return layers + solid
