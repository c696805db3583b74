"""Standing the kept pieces on an empty board."""

from collections.abc import Sequence
from itertools import chain, islice

from tabletopo.battlefield.deriving import twin_piece
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.pieces import Piece
from tabletopo.battlefield.referee.forms import measurable_field
from tabletopo.battlefield.referee.pieces import piece_faults
from tabletopo.battlefield.referee.whole import obstruction_faults
from tabletopo.faults import MOST_FAULTS, refusal, refuse_any
from tabletopo.generator.edits.following import is_central, stood
from tabletopo.setup.state import twin_id
from tabletopo.setup.terms import Terms


def standing_field(terms: Terms, kept: Sequence[Piece]) -> Battlefield:
    """With their bridges and, on a symmetric board, their twins. Refuses pieces that are not legal there."""
    ids = {piece.id for piece in kept}
    unbound = [_without_ties_beyond(piece, ids, is_symmetric=terms.copies == 2) for piece in kept]
    field, faults = measurable_field(terms.empty_field, unbound, ())
    refuse_any("illegal", faults)
    if terms.copies == 2:
        field = _with_twins(field)
    by_piece = (piece_faults(field, piece, field.pieces[:number]) for number, piece in enumerate(field.pieces))
    refuse_any("illegal", islice(chain(chain.from_iterable(by_piece), obstruction_faults(field)), MOST_FAULTS))
    return field


def _without_ties_beyond(piece: Piece, ids: set[str], *, is_symmetric: bool) -> Piece:
    """The ids of the pieces that are not kept will go to others."""
    return piece.but(
        anchor=piece.anchor if piece.anchor in ids else None,
        twin_of=piece.twin_of if is_symmetric and piece.twin_of in ids else None,
        crossings=[crossing for crossing in piece.crossings if crossing.road is None or crossing.road in ids],
    )


def _with_twins(field: Battlefield) -> Battlefield:
    """A twin that was not kept is made. The placer tells twins by their ids, so a kept one must be named its way."""
    paired = [piece for piece in field.pieces if not is_central(field.board, piece)]
    twin_ids = {piece.id: piece.id for piece in field.pieces} | {piece.id: twin_id(piece.id) for piece in paired}
    done: set[str] = set()
    for piece in sorted(paired, key=lambda piece: piece.twin_of is not None):
        if piece.id in done:
            continue
        image = twin_piece(field.board, piece, twin_ids)
        twin = field.piece(image.id)
        if piece.twin_of or not image.id or (twin and (twin.kind, twin.outline) != (image.kind, image.outline)):
            message = f"On a symmetric board, the twin of {piece.id} must be its mirror image, with the id {image.id}."
            raise refusal("invalid", message, rule="invalid-field", where="keep")
        field = field.with_pieces(twin.but(twin_of=piece.id)) if twin else stood(field, image)
        done.add(image.id)
    return field
