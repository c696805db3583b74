"""Who may act, and the event that an action causes."""

import hmac
from hashlib import sha256
from typing import Any

from pydantic import Field

from tabletopo.battlefield.pieces import Label
from tabletopo.dice.hand import HandDice
from tabletopo.faults import either, find, refusal, refuse_over
from tabletopo.model import Model
from tabletopo.operations.sessions.documents import Action
from tabletopo.operations.sessions.folding import Folded
from tabletopo.procedures.actions import ChooseAction, FinishAction
from tabletopo.procedures.events import Event, FinishAsked


class SessionRequest(Model):
    id: Label
    """The session's id."""


class ActRequest(SessionRequest):
    """One seat's action."""

    request_id: str = Field(min_length=1, max_length=128)
    """Any text that this seat has not used in this session. Send the same again to retry: it is applied once."""
    expected_version: int | None = Field(None, ge=0, le=2**31 - 1)
    """The version that the seat last saw. Only `finish` and `lock` may go without."""
    action: Action
    """What to do."""
    dry_run: bool = False
    """Whether only to show what would happen. It is refused for whatever draws dice or finishes."""

    @property
    def digest(self) -> str:
        # Defaults are left out, so that a field added in a later release does not change it.
        return sha256(f"{self.action.type} {self.model_dump_json(exclude_defaults=True)}".encode()).hexdigest()


def token_hash(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def seat_of(session: Folded, token: str | None) -> int:
    for seat, known in enumerate(session.opening.token_hashes, start=1):
        if token and hmac.compare_digest(known, token_hash(token)):
            return seat
    raise refusal("bad-token", "This action needs a seat's token, as `Authorization: Bearer <token>`.")


def action_meant(session: Folded, seat: int, request: ActRequest) -> Any:
    """The action itself, once the version and the turn have been checked."""
    action, procedure, expected = request.action, session.procedure, request.expected_version
    if expected is None and not (procedure.in_any_order or isinstance(action, FinishAction)):
        raise refusal("invalid", "expectedVersion is required.", rule="missing-field", where="expectedVersion")
    if expected not in (None, session.version) and not procedure.in_any_order:
        message = f"The session is at version {session.version}, not {expected}. Fetch it, and decide again."
        raise refusal("stale-version", message, where="expectedVersion", measured=expected, limit=session.version)
    if session.finished:
        raise refusal("session-finished", "The session is finished.")
    if isinstance(action, ChooseAction):
        choice = find(
            {each.id: each for each in session.choices}, action.id, "choice", code="illegal", where="action.id"
        )
        if choice.seat != seat:
            raise refusal("not-your-turn", f"That choice is for seat {choice.seat}, and you are seat {seat}.")
        action = choice.action
    if isinstance(action, FinishAction):
        if seat in session.state.finishing:
            raise refusal("illegal", f"Seat {seat} has already asked to finish.", rule="finish")
    elif not isinstance(action, procedure.actions):
        raise refusal("illegal", f"A {session.opening.procedure} session has no action {action.type}.", where="action")
    elif not procedure.may_act(session.state, seat, action):
        raise refusal(
            "not-your-turn", f"The session waits for seat {either(map(str, session.waiting_for))}, not {seat}."
        )
    elif session.full:
        raise refusal(
            "illegal", "The session's log is full. Every seat can still finish.", rule="limit", limit=session.version
        )
    if request.dry_run and (completes(session, action) or procedure.draws_dice(session.state, action)):
        raise refusal("illegal", "A dry run cannot draw dice or finish a session.", rule="dry-run", where="dryRun")
    return action


def completes(session: Folded, action: Any) -> bool:
    return isinstance(action, FinishAction) and len(session.state.finishing) + 1 == session.opening.rules.seats


def event_for(session: Folded, seat: int, action: Any) -> Event:
    """For any action but one that `completes` the session."""
    if isinstance(action, FinishAction):
        return FinishAsked()
    refuse_over(_longest_path(action), session.settings.max_points, "points in a path", "action")
    hand = None if getattr(action, "dice", None) is None else HandDice(action.dice)
    if hand and not session.opening.rules.hand_dice:
        raise refusal("illegal", "This session was not created with handDice.", rule="hand-dice", where="dice")
    event = session.procedure.act(session.opening, session.state, seat, action, hand)
    if hand:
        hand.close()
    return event


def _longest_path(value: Any) -> int:
    if isinstance(value, Model | list):
        return max(map(_longest_path, value if isinstance(value, list) else vars(value).values()), default=0)
    return len(value) if isinstance(value, tuple) else 0
