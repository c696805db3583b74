"""Matching the ids in edits to those on the board, in any letter case."""

from collections.abc import Collection, Sequence

from tabletopo.battlefield.field import Battlefield
from tabletopo.generator.edits.documents import AddEdit, Edit
from tabletopo.generator.edits.making import ids_on


def as_spelt_in(known: Collection[str], name: str) -> str:
    """The known id that differs from a name only in its case. The name itself, if there is none or more than one."""
    alike = [other for other in known if other.lower() == name.lower()]
    return alike[0] if len(alike) == 1 else name


def as_spelt_on(field: Battlefield, edits: Sequence[Edit]) -> list[Edit]:
    """An id that an `add` gives is kept as it is typed, and later edits may use it."""
    known = ids_on(field)
    spelt: list[Edit] = []
    for edit in edits:
        if isinstance(edit, AddEdit):
            spelt.append(edit.but(anchor=as_spelt_in(known, edit.anchor)) if edit.anchor else edit)
            if edit.piece:
                known.add(edit.piece)
        else:
            spelt.append(edit.but(piece=as_spelt_in(known, edit.piece)))
    return spelt
