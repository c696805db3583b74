"""Mending the trails of an edited board. A trail that is still legal is never touched."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace

from tabletopo.battlefield.pieces import Piece, Trail
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.trails import mouths, trail_faults
from tabletopo.battlefield.referee.verdicts import fault
from tabletopo.battlefield.referee.whole import trails_allowed
from tabletopo.dice.stream import Stream
from tabletopo.faults import Fault, Refusal, refusal
from tabletopo.generator.edits.bending import bent_trails
from tabletopo.generator.edits.excuses import Excuses
from tabletopo.generator.edits.following import twin_ids
from tabletopo.generator.edits.making import free_id, ids_on
from tabletopo.generator.edits.steps import Progress
from tabletopo.generator.edits.terms import setup_of
from tabletopo.generator.edits.twin_trails import mirror_image, twin_trail
from tabletopo.generator.v2.trails.candidates import Wish
from tabletopo.generator.v2.trails.network import Network
from tabletopo.generator.v2.trails.planning import wish_for_cover
from tabletopo.generator.v2.trails.routing import Route, Router
from tabletopo.setup.state import twin_id
from tabletopo.setup.trails import CONCESSIONS, Leeway

MOST_ROUNDS = 6
"""A trail that is mended may break one that joins it, which is then mended in the next round."""
MOST_SEARCHES = 200
"""For the trails of one board. The largest jungle has fewer trails than this in all."""


class Mender:
    """Mends one board's trails. Each keeps its id and its place in the list, and if it can its destination."""

    def __init__(self, progress: Progress, excuses: Excuses, key: bytes, may_concede: Collection[str]) -> None:
        """Where no legal trail is found it refuses, but for sources in `may_concede` the rules give way."""
        self.field = progress.field
        self.routed = 0
        """How many searches it has made."""
        self.waived: list[str] = []
        """For each trail that was left out, its source's id."""
        self._progress = progress
        self._excuses = excuses
        self._before = excuses.field
        self._key = key
        self._may_concede = may_concede
        self._network: Network | None = None
        self._conceded: set[Trail] = set()
        self._broken: dict[str, Trail] = {}
        """The trails that are off the board until they are mended."""

    def mend(self) -> None:
        order = {trail.id: number for number, trail in enumerate(self.field.trails)}
        self._drop_surplus()
        for number in range(MOST_ROUNDS):
            self._lift_broken(rerolled=number == 0)
            was_whole = not self._broken
            while self._broken:
                self._mend_one(self._broken.pop(self._next_broken()))
            if number == 0:
                self._lay_missing()
            trails = sorted(self.field.trails, key=lambda trail: order.get(trail.id, len(order)))
            self.field = replace(self.field, trails=tuple(trails))
            if was_whole:
                return

    def _drop_surplus(self) -> None:
        """Those of a piece that has gone, and those that a piece has more than it may."""
        allowed = {piece.id: trails_allowed(self.field.rules, piece)[1] for piece in self.field.pieces}
        seen: Counter[str] = Counter()
        kept = []
        for trail in self.field.trails:
            seen[trail.source] += 1
            if seen[trail.source] <= allowed.get(trail.source, 0):
                kept.append(trail)
        self.field = replace(self.field, trails=tuple(kept))

    def _lift_broken(self, *, rerolled: bool) -> None:
        field = self.field
        self._network = None
        for number, trail in enumerate(field.trails):
            faults = trail_faults(field, trail, field.trails[:number])
            is_broken = any(not self.admits(trail, broken) for broken in faults)
            if is_broken or (rerolled and trail.id in self._progress.rerolled):
                self._broken[trail.id] = trail
        for trail in list(self._broken.values()):
            if twin := twin_trail(field, trail):
                self._broken[twin.id] = twin
        self.field = replace(field, trails=tuple(trail for trail in field.trails if trail.id not in self._broken))

    def admits(self, trail: Trail, broken: Fault) -> bool:
        """Whether a trail's fault is one that a deviation may own up to."""
        return broken.rule in CONCESSIONS and (trail in self._conceded or self._excuses.covers_trail(trail, broken))

    def _next_broken(self) -> str:
        """One that leads to another broken trail waits for that."""
        ready = (trail.id for trail in self._broken.values() if trail.to not in self._broken)
        return next(ready, next(iter(self._broken)))

    def _mend_one(self, old: Trail) -> None:
        source = self.field.piece(old.source)
        assert source is not None, "A trail without a source has been dropped."
        twin = twin_trail(replace(self.field, trails=tuple(self._broken.values())), old)
        is_rerolled = old.id in self._progress.rerolled
        bends = () if is_rerolled else bent_trails(self._before, self.field, old)
        trail = next((bent for bent in bends if self._is_legal(bent)), None)
        trail = trail or self._routed(source, old.id, None if is_rerolled else old.to)
        if trail is None:
            return
        self.field = self.field.with_trails(trail)
        if twin and self._lay_mirror_image(trail, twin.id, twin.source):
            del self._broken[twin.id]

    def _lay_mirror_image(self, trail: Trail, trail_id: str, source_id: str) -> bool:
        """Whether it could be laid. If not, the twin gets a course of its own."""
        image = mirror_image(self.field, trail, trail_id)
        if trail in self._conceded:
            self._conceded.add(image)
        if image.source != source_id or not self._is_legal(image):
            return False
        self.field = self.field.with_trails(image)
        return True

    def _is_legal(self, trail: Trail) -> bool:
        faults = trail_faults(self.field, trail, self.field.trails)
        return all(broken.rule in CONCESSIONS and trail in self._conceded for broken in faults)

    def _lay_missing(self) -> None:
        twins = twin_ids(self.field)
        for source in self.field.pieces:
            for _ in range(self._shortfall(source)):
                trail = self._routed(source, self._new_id(), None)
                if trail is None:
                    continue
                self.field = self.field.with_trails(trail)
                twin = self.field.piece(twins.get(source.id))
                if twin and self._shortfall(twin):
                    self._lay_mirror_image(trail, twin_id(trail.id), twin.id)

    def _shortfall(self, source: Piece) -> int:
        least, most = trails_allowed(self.field.rules, source)
        if not most:
            return 0
        wanted = min(most, max(least, self._progress.owed.get(source.id, 0)))
        if not self.is_owed_anew(source):
            wanted -= self._excuses.waived(source.id)
        laid = sum(trail.source == source.id for trail in self.field.trails)
        return max(0, wanted - laid - self.waived.count(source.id))

    def is_owed_anew(self, source: Piece) -> bool:
        """Whether a trail of it that was once waived is sought again: it is new, or a line that has changed."""
        return source.id in self._progress.owed or bool(source.path and source.id in self._progress.editors)

    def _new_id(self) -> str:
        return free_id(ids_on(self._before) | ids_on(self.field), "t")

    def _routed(self, source: Piece, trail_id: str, to: str | None) -> Trail | None:
        """A new course, to the same place if a tidy one leads there. None if it is waived."""
        best = Route(None, Leeway.WAIVER)
        for route in self._routes(source, trail_id, to):
            if (route.leeway, route.is_tangled) < (best.leeway, best.is_tangled):
                best = route
            if not (best.leeway or best.is_tangled):
                break
        trail = best.trail.but(id=trail_id) if best.trail else None
        if best.leeway and not (source.id in self._may_concede or best.leeway <= self._excuses.leeway(source.id)):
            raise Refusal("illegal", self._why_not(source, trail))
        if trail is None:
            self.waived.append(source.id)
        elif best.leeway:
            self._conceded.add(trail)
        return trail

    def _routes(self, source: Piece, trail_id: str, to: str | None) -> Iterator[Route]:
        stream = Stream(self._progress.rerolled.get(trail_id, self._key), f"trail/{trail_id}/{self.routed}")
        network = self._current_network()
        wish = wish_for_cover(network.state, 1 + len(self._broken))
        if to and to != source.id and to in network.numbers and self._is_worth_reaching(to):
            yield self._search(network, source, replace(wish, to=to), stream)
        yield self._search(network, source, wish, stream)
        if network.state.terms.copies == 2:
            yield self._search(Network(setup_of(self.field)), source, wish, stream)

    def _search(self, network: Network, source: Piece, wish: Wish, stream: Stream) -> Route:
        self.routed += 1
        if self.routed > MOST_SEARCHES:
            message = (
                f"Mending this board's trails takes more than {MOST_SEARCHES} searches. Make fewer edits at a time."
            )
            raise refusal("too-costly", message, limit=MOST_SEARCHES)
        return Router(network, source, wish, stream, careful=True).route()

    def _current_network(self) -> Network:
        """The last one with the trails laid since, if that is all that has changed."""
        network = self._network
        trails = self.field.trails
        while network and len(network.state.field.trails) < len(trails):
            network.lay(trails[len(network.state.field.trails)])
        if network is None or network.state.field.trails != trails:
            network = Network(setup_of(self.field, twinned=self._are_ids_twinned()))
        self._network = network
        return network

    def _is_worth_reaching(self, to: str) -> bool:
        """An id that has gone to another kind of piece is no longer the same place."""
        old = self._before.piece(to)
        new = self.field.piece(to)
        return old is None or new is None or old.kind == new.kind

    def _are_ids_twinned(self) -> bool:
        """Whether all has a twin, named as the router expects."""
        ids = ids_on(self.field)
        return bool(twin_ids(self.field)) and all(twin_id(name) in ids for name in ids)

    def _why_not(self, source: Piece, best: Trail | None) -> list[Fault]:
        if best:
            faults = list(trail_faults(self.field, best, self.field.trails))
            preface = f"No legal trail was found from {source.title}. At best: "
            if faults:
                return [broken.but(where=source.id, message=preface + broken.message) for broken in faults]
        laid = sum(trail.source == source.id for trail in self.field.trails)
        place = "a crossing of " if mouths(self.field.rules, source) else ""
        message = f"No way was found for a trail from {place}{source.title}."
        return [fault(Rule.TRAIL_ROUTE, source.id, message, laid, laid + 1)]
