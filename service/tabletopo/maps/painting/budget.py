"""What is drawn as a flat shape, so that a heap of terrain takes no longer to paint than its price says."""

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.measures import polygon
from tabletopo.battlefield.pieces import Piece

MOST_PAINTED_FITTINGS = 1000
MOST_COATS = 4
"""How many times over a board may be painted. Terrain that does not overlap comes to far less."""
_COST_OF_A_BOX = 0.25
"""A renderer also works through the whole box round an outline, at this share of the cost of painting it."""


def has_too_many_fittings(field: Battlefield) -> bool:
    return sum(len(piece.parts) + len(piece.crossings) for piece in field.pieces) > MOST_PAINTED_FITTINGS


def too_much_to_paint(field: Battlefield) -> set[str]:
    """The ids of the pieces for which no paint is left, once the smaller ones have had theirs."""
    board_area = field.board.width * field.board.depth
    coats = {piece.id: _coats(piece, board_area) for piece in field.pieces}
    used = 0.0
    unpainted = set()
    for piece_id in sorted(coats, key=lambda piece_id: coats[piece_id]):
        used += coats[piece_id]
        if used > MOST_COATS:
            unpainted.add(piece_id)
    return unpainted


def _coats(piece: Piece, board_area: float) -> float:
    """The work of painting a piece with its crossings and parts, where the whole board counts 1."""
    outlines = [crossing.outline for crossing in piece.crossings] + [part.outline for part in piece.parts]
    shapes = [piece.shape, *(polygon(outline) for outline in outlines if outline)]
    return sum(min(1.0, (shape.area + _COST_OF_A_BOX * shape.envelope.area) / board_area) for shape in shapes)
