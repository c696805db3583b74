"""The pieces that a request keeps: given whole, or named by their ids on another board."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import Path
from tabletopo.battlefield.pieces import Kind, Label, Piece
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import fault
from tabletopo.faults import refuse_any, refuse_over, unknown
from tabletopo.generator.edits.following import twin_ids
from tabletopo.generator.edits.lines import terminus_of
from tabletopo.generator.edits.spelling import as_spelt_in
from tabletopo.limits import OUTLINE_POINTS_PER_PATH_POINT, Limits

MOST_KEPT = 10_000
"""Far above the service's own limits, which are settings."""


class KeptPiece(Piece):
    """A piece that stays put: all of it as a layout has it, or only its `id`."""

    kind: Kind | None = None  # type: ignore[assignment]
    """What it is, such as `clearing`."""
    outline: Path | None = None  # type: ignore[assignment]
    """Its whole footprint."""

    @model_validator(mode="after")
    def _is_whole_or_named(self) -> Self:
        if (self.kind is None) != (self.outline is None):
            raise ValueError("a kept piece has a kind and an outline, or else only an id")
        return self

    @property
    def is_only_named(self) -> bool:
        return self.outline is None

    @property
    def fits_in_a_link(self) -> bool:
        return self.is_only_named and "," not in self.id and self.id == self.id.strip()

    def whole(self) -> Piece | None:
        """None if it is only named."""
        return None if self.is_only_named else Piece(**self.fields_of(Piece)).with_own_data_of(self)


def _read_short_forms(keep: object) -> object:
    if isinstance(keep, str):
        keep = [name.strip() for name in keep.split(",") if name.strip()]
    if isinstance(keep, list):
        return [{"id": item} if isinstance(item, str) else item for item in keep]
    return keep


KeepList = Annotated[
    list[KeptPiece],
    Field(max_length=MOST_KEPT),
    BeforeValidator(_read_short_forms, json_schema_input_type=list[KeptPiece | Label] | str),
]


def check_kept(keep: Sequence[KeptPiece], limits: Limits) -> None:
    """Refuse more pieces or points than a board may have."""
    refuse_over(len(keep), limits.max_pieces, "pieces to keep", "keep")
    for piece in keep:
        paths = [piece.path or piece.outline or (), *(part.path or part.outline or () for part in piece.parts)]
        refuse_over(max(map(len, paths)), limits.max_points, "points in a path", "keep")
        most_outline_points = OUTLINE_POINTS_PER_PATH_POINT * limits.max_points
        refuse_over(len(piece.outline or ()), most_outline_points, "points in an outline", "keep")


def named_pieces(source: Battlefield, ids: Sequence[str], *, with_twins: bool) -> list[Piece]:
    """Those of a board, in its order, each with the piece that it surrounds or ends at. Refuses an unknown id."""
    twins = twin_ids(source) if with_twins else {}
    wanted: set[str] = set()
    waiting = _ids_among(source.pieces, ids)
    while waiting:
        piece = source.piece(waiting.pop())
        if piece is None or piece.id in wanted:
            continue
        wanted.add(piece.id)
        needed = source.piece(piece.anchor) if source.rules[piece.kind].band else terminus_of(source, piece)
        if needed:
            waiting.append(needed.id)
        if piece.id in twins:
            waiting.append(twins[piece.id])
    return [piece for piece in source.pieces if piece.id in wanted]


def made_whole(keep: Sequence[KeptPiece], source: Sequence[Piece]) -> list[KeptPiece]:
    """The same list, with a saved board's pieces in place of their ids, and with their anchors."""
    named = set(_ids_among(source, [piece.id for piece in keep if piece.is_only_named]))
    anchors = {piece.anchor for piece in source if piece.id in named}
    found = [piece for piece in source if piece.id in named or piece.id in anchors]
    whole = [KeptPiece(**piece.fields_of(Piece)).with_own_data_of(piece) for piece in found]
    return whole + [piece for piece in keep if not piece.is_only_named]


def _ids_among(pieces: Sequence[Piece], names: Sequence[str]) -> list[str]:
    """Refuses a name that none of them has, in any letter case."""
    known = [piece.id for piece in pieces]
    ids = [as_spelt_in(known, name) for name in names]
    missing = [name for name in ids if name not in known]
    refuse_any("invalid", [fault(Rule.UNKNOWN_ID, "keep", unknown("piece", name, known)) for name in missing])
    return ids
