"""Whether a seat may take an action now, what it costs, and the record that it causes."""

import math
from dataclasses import dataclass

from tabletopo.dice.hand import HandDice
from tabletopo.faults import either, find, refusal, refuse_over
from tabletopo.procedures.actions import Action, ChooseAction, FinishAction
from tabletopo.procedures.events import Event
from tabletopo.sessions.actions import DeclineFinishAction, RenameAction, SeatAction, WithdrawFinishAction
from tabletopo.sessions.events import FinishAsked, FinishDeclined, FinishWithdrawn, Renamed
from tabletopo.sessions.position import Position
from tabletopo.sessions.records import Record


@dataclass(frozen=True)
class Move:
    """An action as a player sent it."""

    session_id: str
    request_id: str
    digest: str
    """Tells a retry from another request under the same id."""
    action: Action
    expected_version: int | None
    dry_run: bool


@dataclass(frozen=True)
class Completion:
    """A request to finish that has nobody left to wait for."""

    alone: bool
    """Whether that is because they are silent."""


def checked_action(position: Position, seat: int, move: Move, now: float) -> Action | Completion:
    """What a move stands for, once its version and its turn have been checked."""
    _check_version(position, move)
    action = move.action
    if position.finished and not _may_follow_the_end(position, action):
        raise refusal("session-finished", "The session is finished.")
    if isinstance(action, ChooseAction):
        action = _chosen_action(position, seat, action.id)
    if isinstance(action, FinishAction):
        return _checked_finish(position, seat, now, dry_run=move.dry_run)
    _check_turn(position, seat, action)
    check_room(position)
    if move.dry_run and not isinstance(action, SeatAction) and position.procedure.draws_dice(position.state, action):
        raise refusal("illegal", "A dry run cannot draw dice.", rule="dry-run", where="dryRun")
    return action


def _may_follow_the_end(position: Position, action: Action) -> bool:
    if isinstance(action, RenameAction):
        return True
    return not position.closed and isinstance(action, position.procedure.actions_after_the_end)


def check_room(position: Position) -> None:
    """Refuse unless the log can take more than `finish`."""
    if position.full:
        message = "The session's log is full. Every seat can still finish."
        raise refusal("illegal", message, rule="limit", limit=position.version)


def _check_version(position: Position, move: Move) -> None:
    expected = move.expected_version
    if position.procedure.in_any_order:
        return
    if expected is None and move.action.needs_version:
        raise refusal("invalid", "expectedVersion is required.", rule="missing-field", where="expectedVersion")
    if expected is not None and not position.played_version <= expected <= position.version:
        message = f"The session is at version {position.version}, not {expected}. Fetch it, and decide again."
        raise refusal("stale-version", message, where="expectedVersion", measured=expected, limit=position.version)


def _chosen_action(position: Position, seat: int, choice_id: str) -> Action:
    choices = {choice.id: choice for choice in position.choices}
    choice = find(choices, choice_id, "choice", code="illegal", where="action.id")
    if choice.seat != seat:
        raise refusal("not-your-turn", f"That choice is for seat {choice.seat}, and you are seat {seat}.")
    return choice.action


def _checked_finish(position: Position, seat: int, now: float, *, dry_run: bool) -> FinishAction | Completion:
    seating = position.seating
    others = seating.yet_to_agree(seat)
    seconds_left = (seating.alone_from(seat) or math.inf) - now
    if not others or seconds_left <= 0:
        if dry_run:
            message = "A dry run cannot draw dice, as the server does to finish a session."
            raise refusal("illegal", message, rule="dry-run", where="dryRun")
        return Completion(alone=bool(others))
    if seat not in seating.finishing:
        return FinishAction()
    message = f"Seat {seat} has already asked to finish."
    wait = seating.finish_alone_after
    if wait is None:
        raise refusal("illegal", message, rule="finish")
    message += f" It can finish alone after {math.ceil(seconds_left):,} more seconds of silence."
    raise refusal("illegal", message, rule="finish", measured=math.floor(wait - seconds_left), limit=wait)


def _check_turn(position: Position, seat: int, action: Action) -> None:
    if isinstance(action, SeatAction):
        _check_answer_to_finish(position.seating.finishing, seat, action)
        return
    procedure = position.procedure
    if not isinstance(action, procedure.actions):
        raise refusal("illegal", f"A {procedure.name} session has no action {action.type}.", where="action")
    if not procedure.may_act(position.state, seat, action):
        awaited = either(str(other) for other in position.waiting_for)
        raise refusal("not-your-turn", f"The session waits for seat {awaited}, not {seat}.")


def _check_answer_to_finish(finishing: tuple[int, ...], seat: int, action: Action) -> None:
    if isinstance(action, WithdrawFinishAction) and seat not in finishing:
        raise refusal("illegal", f"Seat {seat} has no request to finish that stands.", rule="finish")
    if isinstance(action, DeclineFinishAction) and seat in finishing:
        raise refusal("illegal", f"Seat {seat} has itself asked to finish. Send withdraw-finish.", rule="finish")
    if isinstance(action, DeclineFinishAction) and not finishing:
        raise refusal("illegal", "No seat asks to finish, so there is nothing to decline.", rule="finish")


def work_of(position: Position, action: Action | Completion) -> float:
    """The price of a checked action of the game, which is the same whether it was sent or chosen."""
    if isinstance(action, Completion):
        return position.procedure.completion_work(position.opening, position.state)
    return position.procedure.action_work(position.opening, position.state, action)


def record_of(position: Position, seat: int, action: Action | Completion) -> Record:
    """What a checked action causes, yet to be stamped. It refuses one that breaks a rule of the game."""
    match action:
        case Completion():
            return Record(
                event=position.procedure.complete(position.opening, position.state), alone=action.alone or None
            )
        case FinishAction():
            return Record(event=FinishAsked())
        case WithdrawFinishAction():
            return Record(event=FinishWithdrawn())
        case DeclineFinishAction():
            return Record(event=FinishDeclined())
        case RenameAction():
            return Record(event=Renamed(name=action.name))
    return Record(event=_played(position, seat, action))


def _played(position: Position, seat: int, action: Action) -> Event:
    for path in action.paths():
        refuse_over(len(path), position.limits.max_points, "points in a path", "action")
    hand = _hand_dice(position, action)
    event = position.procedure.act(position.opening, position.state, seat, action, hand)
    if hand:
        hand.close()
    return event


def _hand_dice(position: Position, action: Action) -> HandDice | None:
    if action.hand_faces is None:
        return None
    if not position.opening.rules.hand_dice:
        raise refusal("illegal", "This session was not created with handDice.", rule="hand-dice", where="dice")
    return HandDice(action.hand_faces)
