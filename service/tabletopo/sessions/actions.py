"""What a seat can do in a session of any game, besides `choose` and `finish`."""

import unicodedata
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, StringConstraints

from tabletopo.procedures.actions import Action, ChooseAction, FinishAction

CONTROLS_AND_LINE_BREAKS = ("Cc", "Zl", "Zp")
"""Unicode's categories. Some clients would end a line of a stream at any of these."""
SPACES_AND_UNSEEN_MARKS = ("Zs", "Cf")
DIRECTION_SWITCHES = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
"""Unicode's classes of the marks that turn all the text that follows, even beyond the name."""


def _fit_to_show(name: str) -> str:
    for character in name:
        is_control = unicodedata.category(character) in CONTROLS_AND_LINE_BREAKS
        if is_control or unicodedata.bidirectional(character) in DIRECTION_SWITCHES:
            raise ValueError(f"a name has no control characters or line breaks, and this has U+{ord(character):04X}")
    if all(unicodedata.category(character) in SPACES_AND_UNSEEN_MARKS for character in name):
        raise ValueError("a name needs a character that can be seen")
    return name


PlayerName = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40), AfterValidator(_fit_to_show)
]


class WithdrawFinishAction(Action):
    """Take back one's own request to finish."""

    type: Literal["withdraw-finish"] = "withdraw-finish"

    needs_version: ClassVar[bool] = False


class DeclineFinishAction(Action):
    """Say no to the other seats' requests to finish. They can ask again."""

    type: Literal["decline-finish"] = "decline-finish"

    needs_version: ClassVar[bool] = False


class RenameAction(Action):
    """Give one's own name, or change it."""

    type: Literal["rename"] = "rename"
    name: PlayerName
    """What the others see."""

    needs_version: ClassVar[bool] = False


SeatAction = ChooseAction | FinishAction | WithdrawFinishAction | DeclineFinishAction | RenameAction
