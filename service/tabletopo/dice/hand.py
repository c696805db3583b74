"""Dice that a player rolled on the table."""

from collections.abc import Sequence

from tabletopo.faults import Refusal, refusal


class HandDice:
    """Gives a player's faces in order, and refuses one that no such die shows."""

    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = faces
        self._used = 0

    def die(self, sides: int) -> int:
        number = self._used + 1
        if number > len(self._faces):
            message = f"This roll needs another die: add a D{sides} as die {number}."
            raise _wrong_dice(message, measured=len(self._faces), limit=number)
        face = self._faces[self._used]
        if not 1 <= face <= sides:
            message = f"Die {number} is a D{sides}, which cannot show {face}."
            raise _wrong_dice(message, measured=face, limit=sides if face > 0 else 1)
        self._used = number
        return face

    def close(self) -> None:
        """Refuse faces that were left over."""
        given = len(self._faces)
        if given > self._used:
            message = f"This roll takes {self._used} dice, and {given} were given."
            raise _wrong_dice(message, measured=given, limit=self._used)


def _wrong_dice(message: str, *, measured: int, limit: int) -> Refusal:
    return refusal("invalid", message, rule="hand-dice", where="dice", measured=measured, limit=limit)
