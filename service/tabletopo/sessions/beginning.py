"""The first record of a session."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field

from tabletopo.dice.seeds import hidden_seed
from tabletopo.dice.stream import commitment
from tabletopo.faults import refusal
from tabletopo.procedures.procedure import Rules
from tabletopo.sessions import snapshots, tokens
from tabletopo.sessions.events import Created
from tabletopo.sessions.records import FORMAT, AnyProcedure, Record, StoredOpening, write_record
from tabletopo.sessions.snapshots import Snapshot
from tabletopo.settings import Settings

ID_BYTES = 16


@dataclass(frozen=True)
class Arrangements:
    """What a creator asks for, whatever the game."""

    seed: str | None = None
    names: list[str] = field(default_factory=list)
    invited: list[int] = field(default_factory=list)
    """The seats that get a join code."""
    finish_alone_after: int | None = None
    pack: str | None = None

    @property
    def stored_format(self) -> int:
        return FORMAT if self.names or self.finish_alone_after or self.pack else 1


@dataclass(frozen=True)
class Begun:
    """A new session, with the tokens that are shown only once."""

    session: Snapshot
    seat_tokens: list[str]
    creator_token: str


def begin(procedure: AnyProcedure, settle_rules: Callable[[], Rules], asked: Arrangements, settings: Settings) -> Begun:
    rules = settle_rules()
    _check_seat(len(asked.names), rules, "names")
    _check_seat(max(asked.invited, default=0), rules, "invite")
    seat_tokens = [tokens.new_token() for _ in range(rules.seats)]
    opening = StoredOpening(
        format=max(rules.stored_format, asked.stored_format),
        id=secrets.token_hex(ID_BYTES),
        procedure=procedure.name,
        seed=asked.seed or hidden_seed(),
        seed_source="server" if asked.seed is None else "creator",
        token_hashes=[tokens.token_hash(token) for token in seat_tokens],
        rules=rules,
        finish_alone_after=asked.finish_alone_after,
        pack=asked.pack,
    )
    created = Created(procedure=procedure.name, commitment=commitment(opening.seed), names=asked.names or None)
    is_timed = asked.finish_alone_after is not None
    record = write_record(Record(event=created, opening=opening), 1, None, settings.session_days, is_timed=is_timed)
    session = snapshots.replay([record], {procedure.name: procedure}, settings.limits)
    return Begun(session, seat_tokens, tokens.new_token())


def _check_seat(seat: int, rules: Rules, where: str) -> None:
    if seat > rules.seats:
        message = f"{where} goes up to seat {seat}, and this session's last is {rules.seats}."
        raise refusal("invalid", message, rule="invalid-field", where=where, measured=seat, limit=rules.seats)
