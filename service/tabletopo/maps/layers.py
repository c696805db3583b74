"""The order in which pieces are drawn, and the group that names each."""

from typing import NamedTuple

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.layers import Layer, layer_of
from tabletopo.battlefield.pieces import Piece
from tabletopo.maps.svg import tag


class Layers(NamedTuple):
    """Pieces in the order in which they are drawn."""

    under_trails: list[Piece]
    over_trails: list[Piece]


def layers(field: Battlefield) -> Layers:
    ordered = sorted(field.pieces, key=lambda piece: layer_of(field.rules[piece.kind]))
    under_trails = [piece for piece in ordered if layer_of(field.rules[piece.kind]) < Layer.TRAILS]
    return Layers(under_trails, ordered[len(under_trails) :])


def piece_group(piece: Piece, markup: str) -> str:
    """All of a piece with its crossings and parts, under names by which a page can select or move it."""
    return tag("g", markup, id=f"piece-{piece.id}", data_piece=piece.id, data_kind=piece.kind)
