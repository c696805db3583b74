"""Who sits at a session: their tokens and names, who wants to finish, and who keeps the others waiting."""

from dataclasses import dataclass, field, replace

from tabletopo.sessions.events import Created, FinishAsked, FinishDeclined, FinishWithdrawn, Renamed, SeatClaimed
from tabletopo.sessions.records import Record


@dataclass(frozen=True)
class Seating:
    token_hashes: list[str]
    finish_alone_after: int | None
    """The seconds of silence after which a seat need not be waited for. None is for ever."""
    names: dict[int, str] = field(default_factory=dict)
    claimed: frozenset[int] = frozenset()
    finishing: tuple[int, ...] = ()
    """The seats whose requests to finish stand."""
    silent_since: dict[int, float] = field(default_factory=dict)
    """For each seat that is awaited: the Unix time since which it has been so, and has done nothing."""
    finished_alone: int | None = None

    @property
    def seats(self) -> range:
        return range(1, len(self.token_hashes) + 1)

    def yet_to_agree(self, seat: int) -> list[int]:
        """The others who have not asked to finish."""
        return [other for other in self.seats if other != seat and other not in self.finishing]

    def alone_from(self, seat: int) -> float | None:
        """The Unix time from which a seat can finish without the others, unless one of them acts first."""
        others = self.yet_to_agree(seat)
        if self.finish_alone_after is None or not others or any(other not in self.silent_since for other in others):
            return None
        return max(self.silent_since[other] for other in others) + self.finish_alone_after

    def after(self, record: Record) -> "Seating":
        event = record.event
        seat = event.seat or 0
        match event:
            case Created():
                return replace(self, names=dict(enumerate(event.names or (), start=1)))
            case FinishAsked():
                return replace(self, finishing=(*self.finishing, seat))
            case FinishWithdrawn():
                return replace(self, finishing=tuple(other for other in self.finishing if other != seat))
            case FinishDeclined():
                return replace(self, finishing=())
            case Renamed():
                return self._named(seat, event.name)
            case SeatClaimed():
                return self._named(seat, event.player_name)._claimed(seat, record.token_hash or "")
        return replace(self, finished_alone=seat) if record.alone else self

    def _named(self, seat: int, name: str | None) -> "Seating":
        return replace(self, names=self.names | {seat: name}) if name else self

    def _claimed(self, seat: int, token_hash: str) -> "Seating":
        token_hashes = list(self.token_hashes)
        token_hashes[seat - 1] = token_hash
        return replace(self, token_hashes=token_hashes, claimed=self.claimed | {seat})

    def awaiting(self, in_turn: list[int], acted: int | None, now: float) -> "Seating":
        """With the clocks set after an event. One runs on a seat's turn, and while it owes an answer to a finish."""
        to_answer = [seat for seat in self.seats if self.finishing and seat not in self.finishing]
        silent_since = {}
        for seat in (*in_turn, *to_answer):
            silent_since[seat] = now if seat == acted else self.silent_since.get(seat, now)
        return replace(self, silent_since=silent_since)
