"""What a web worker remembers of a session, and the steps by which a work process makes it.

The web worker holds only bytes. It never runs a game's code, so no game can hold up its event loop.
"""

import pickle
import time
import zlib
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from tabletopo.jobs import UNITS_PER_SECOND
from tabletopo.limits import Limits
from tabletopo.sessions import turns
from tabletopo.sessions.actions import SeatAction
from tabletopo.sessions.documents import Session
from tabletopo.sessions.events import FinishAsked, SeatClaimed
from tabletopo.sessions.position import Position, first_position
from tabletopo.sessions.records import AnyProcedure, Procedures, Record, write_record

Result = TypeVar("Result")

FASTEST_COMPRESSION = 1
BYTES_BESIDES_CONTENT = 1_000


@dataclass(frozen=True)
class Snapshot:
    id: str
    procedure: AnyProcedure
    has_own_pack: bool
    token_hashes: list[str]
    players: list[bytes]
    """The JSON of each."""
    version: int
    explained_version: int
    """Events up to this one can be shown whole only by replaying the log."""
    finished_version: int | None
    closed: bool
    """Whether nothing more can happen in its game. A finished session may still have something to note."""
    is_ending: bool
    """Whether its last event finished it, or asked to."""
    log_sizes: "array[int]"
    """The bytes in its log at each version, from 0."""
    expires_at: str
    last_record: bytes
    """Tells whether the store still holds this version, or has lost it and logged another."""
    last_event: bytes
    """As JSON, for all the watchers who are in step."""
    compressed_view: bytes
    compressed_position: bytes
    view_work: float
    """The units of work that its view took, but for its choices. The next version's will take about as many."""
    choices_work: float
    """The units that those took. They hang on the phase, so they foretell only a step that leaves the game as it is."""

    @property
    def whole_view_work(self) -> float:
        return self.view_work + self.choices_work

    @property
    def finished(self) -> bool:
        return self.finished_version is not None

    @property
    def log_size(self) -> int:
        return self.log_sizes[-1]

    @property
    def size(self) -> int:
        contents = (*self.players, self.last_record, self.last_event, self.compressed_view, self.compressed_position)
        return BYTES_BESIDES_CONTENT + sum(map(len, contents)) + len(self.log_sizes) * self.log_sizes.itemsize

    def view(self) -> bytes:
        """The session as JSON."""
        return zlib.decompress(self.compressed_view)

    def position(self) -> Position:
        position: Position = pickle.loads(zlib.decompress(self.compressed_position))
        return position


@dataclass(frozen=True)
class Quote:
    """A move was not made, since it would take this much work."""

    work: float


@dataclass(frozen=True)
class Claim:
    """A seat passes to a new token."""

    seat: int
    token_hash: str
    name: str | None


def replay(records: list[bytes], procedures: Procedures, limits: Limits) -> Snapshot:
    """The session after a whole log."""
    position = first_position(records[0], procedures, limits).after(records[1:])
    return _snapshot(position, [0], records)


def catch_up(known: Snapshot, records: list[bytes]) -> Snapshot:
    """The session after the records that follow a known version."""
    return _snapshot(known.position().after(records), known.log_sizes, records)


def play(known: Snapshot, seat: int, move: turns.Move, days: float, most_work: float) -> Snapshot | Quote:
    """The session after a move, with the record to store. The move is only priced if it takes over `most_work`."""
    position = known.position()
    action = turns.checked_action(position, seat, move, time.time())
    is_of_the_game = not isinstance(action, SeatAction)
    work = known.view_work + (turns.work_of(position, action) if is_of_the_game else known.choices_work)
    if work > most_work:
        return Quote(work)
    record = _stamped(position, turns.record_of(position, seat, action), seat, days)
    hide_seed = move.dry_run and not position.finished
    return _snapshot(position.after([record]), known.log_sizes, [record], hide_seed=hide_seed)


def claim(known: Snapshot, claimed: Claim, days: float, most_work: float) -> Snapshot | Quote:
    """The same for the claim of a seat."""
    position = known.position()
    turns.check_room(position)
    if known.whole_view_work > most_work:
        return Quote(known.whole_view_work)
    unstamped = Record(event=SeatClaimed(player_name=claimed.name), token_hash=claimed.token_hash)
    record = _stamped(position, unstamped, claimed.seat, days)
    return _snapshot(position.after([record]), known.log_sizes, [record])


def _stamped(position: Position, record: Record, seat: int, days: float) -> bytes:
    is_timed = position.seating.finish_alone_after is not None
    return write_record(record, position.version + 1, seat, days, is_timed=is_timed)


def _snapshot(
    position: Position, earlier_sizes: Sequence[int], new_records: list[bytes], *, hide_seed: bool = False
) -> Snapshot:
    log_sizes = array("Q", earlier_sizes)
    for record in new_records:
        log_sizes.append(log_sizes[-1] + len(record))
    _, choices_work = _timed(lambda: position.choices)
    (session, view, pickled), view_work = _timed(lambda: _encoded(position, hide_seed=hide_seed))
    return Snapshot(
        id=position.opening.id,
        procedure=position.procedure,
        has_own_pack=position.has_own_pack,
        token_hashes=position.seating.token_hashes,
        players=[player.model_dump_json().encode() for player in session.players],
        version=position.version,
        explained_version=position.explained_version,
        finished_version=position.finished_version,
        closed=position.closed,
        is_ending=position.finished_version == position.version or isinstance(position.last_event, FinishAsked),
        log_sizes=log_sizes,
        expires_at=position.expires_at,
        last_record=new_records[-1],
        last_event=position.event_json(position.last_event),
        compressed_view=view,
        compressed_position=pickled,
        view_work=view_work,
        choices_work=choices_work,
    )


def _encoded(position: Position, *, hide_seed: bool) -> tuple[Session, bytes, bytes]:
    """The view, and compressed: its JSON and the position. Choices that have been found go along with that."""
    session = position.view(hide_seed=hide_seed)
    view = zlib.compress(session.model_dump_json().encode(), FASTEST_COMPRESSION)
    return session, view, zlib.compress(pickle.dumps(position), FASTEST_COMPRESSION)


def _timed(call: Callable[[], Result]) -> tuple[Result, float]:
    """Its result, and the units of work that it took."""
    began = time.process_time()
    result = call()
    return result, (time.process_time() - began) * UNITS_PER_SECOND
