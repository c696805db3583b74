"""Checking a round against its announcement. It builds no board."""

import re
from contextlib import suppress

from pydantic import Field

from tabletopo.faults import Refusal
from tabletopo.model import Model
from tabletopo.tournaments import derivation, handmade
from tabletopo.tournaments.disclosure import disclosure
from tabletopo.tournaments.documents import Announcement, BeaconSource, Mode, Reveal, Round
from tabletopo.tournaments.hall import Hall
from tabletopo.tournaments.pack_digests import pack_digests
from tabletopo.tournaments.planning import TableDraw, table_draws

_KEY = re.compile("[0-9a-f]{64}")


class Verification(Model):
    """Whether a round was fixed when the announcement was made."""

    valid: bool
    """Whether the reveal opens the announcement's commitment."""
    reason: str | None = None
    """Why not."""
    beacon: str | None = None
    """The beacon that was used. Compare it with its source: the service cannot."""
    tables: list[TableDraw] = Field(default_factory=list)
    """What each table must have, if it is valid."""


def why_reveal_is_invalid(announcement: Announcement, reveal: Reveal) -> str | None:
    """Why a reveal does not open an announcement. None if it does."""
    rounds = len(announcement.rounds)
    if announcement.derivation != derivation.VERSION:
        return f"There is no derivation {announcement.derivation}."
    if len(announcement.commitments) != rounds:
        return f"The announcement has {rounds} rounds and {len(announcement.commitments)} commitments."
    if not 1 <= reveal.round <= rounds:
        return f"The announcement has {rounds} rounds, and this reveals round {reveal.round}."
    if not _has_keys_of(announcement.mode, reveal):
        return "The reveal's keys do not suit this mode: each is 64 hex digits, and own-box and standing have a boxKey."
    commitment = derivation.commitment_of(derivation.canonical(announcement), reveal)
    if commitment != announcement.commitments[reveal.round - 1]:
        changed = (
            "a setting, the secret, the round or its board"
            if reveal.layout_text
            else "a setting, the secret or the round"
        )
        return f"The commitment for round {reveal.round} does not match: {changed} was changed."
    board_fault = _why_board_is_invalid(announcement.rounds[reveal.round - 1], reveal)
    return board_fault or _why_beacon_is_invalid(announcement.beacon_source, reveal.beacon)


def _has_keys_of(mode: Mode, reveal: Reveal) -> bool:
    if not _KEY.fullmatch(reveal.key):
        return False
    if mode in ("own-box", "standing"):
        return bool(reveal.box_key and _KEY.fullmatch(reveal.box_key))
    return reveal.box_key is None


def _why_beacon_is_invalid(source: BeaconSource | None, beacon: str | None) -> str | None:
    if source is None and beacon is None:
        return None
    if source is None or beacon is None:
        return "Only one of the announcement and the reveal has a beacon."
    with suppress(Refusal):
        if derivation.canonical_beacon(beacon, source.spelling) == beacon:
            return None
    return f"The beacon is not in its announced spelling, {source.spelling}."


def _why_board_is_invalid(game_round: Round, reveal: Reveal) -> str | None:
    if bool(game_round.hand_made) != (reveal.layout_text is not None):
        return "Only one of the announcement and the reveal has a hand-made board."
    if reveal.board_id and reveal.board_id != handmade.board_id(reveal.layout_text or ""):
        return "The saved board that the reveal names is not the one that was committed to."
    return None


def verdict(announcement: Announcement, hall: Hall, reveal: Reveal) -> Verification:
    """On a reveal that opens its announcement, with what each table must have."""
    if announcement.disclosure != disclosure(hall):
        return Verification(valid=False, reason="The announcement misstates what its reveals give away.")
    announced = set(announcement.pack_digests or ())
    differing = sorted({pack.id for pack in announced ^ set(pack_digests(hall) or ())})
    if differing:
        reason = f"These packs are not here as they were when the event was announced: {', '.join(differing)}."
        return Verification(valid=False, reason=reason)
    return Verification(valid=True, beacon=reveal.beacon, tables=table_draws(hall, reveal))
