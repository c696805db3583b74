"""Handing a collection out to the tables, a kind at a time, so that they get like sets."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, repeat

from tabletopo.packs.features import Feature, Line, kinds_of
from tabletopo.packs.vocabulary import LONGEST_NAME
from tabletopo.setup.lots import LineRoom, Makeup, joined
from tabletopo.setup.near_sizes import Sets, near_sets, square_inches
from tabletopo.setup.stock import StockItem

MOST_SIZES_NAMED = 3
CROSSINGS_PER_LINE = 2
"""The most of one kind that a table is dealt for each of its lines."""


@dataclass(frozen=True)
class Pile:
    """All that a collection has of one kind."""

    feature: Feature
    items: Sequence[StockItem]
    room: LineRoom
    """That of the first round which can use them."""
    most: int
    """The most that one board could use."""

    @property
    def whole(self) -> list[StockItem]:
        return [item for item in self.items if not item.sections]

    @property
    def sections(self) -> list[StockItem]:
        return [item for item in self.items if item.sections]


@dataclass
class Hand:
    """What one table has been dealt so far."""

    items: list[StockItem] = field(default_factory=list)
    turns: int = 0
    """Its pieces, lines or pairs."""
    ground: int = 0
    """The square inches that they cover."""
    lines: dict[str, tuple[Line, int]] = field(default_factory=dict)
    """By kind, their shape and their turns."""
    crossings: Counter[str] = field(default_factory=Counter)
    """By kind, their turns."""

    def add_line(self, feature: Feature) -> None:
        if feature.line:
            _, count = self.lines.get(feature.kind, (None, 0))
            self.lines[feature.kind] = feature.line, count + 1

    def add(self, makeup: Makeup) -> None:
        self.items += makeup
        self.turns += 1
        self.ground += _ground(makeup)


def _ground(makeup: Makeup) -> int:
    return round(sum(item.count * square_inches(item) for item in makeup))


def _largest_first(piles: Sequence[Pile]) -> list[Pile]:
    """Small things are dealt last, to even out the large."""
    return sorted(piles, key=lambda pile: (-max(square_inches(item) for item in pile.items), pile.feature.kind))


def deal_hands(piles: Sequence[Pile], tables: int, copies: int) -> list[Hand]:
    """No table gets two turns fewer than another, of a kind or in all. The largest go to those with the least ground.

    With two `copies`, a turn is a pair of twins.
    """
    hands = [Hand() for _ in range(tables)]
    for pile in _largest_first(piles):
        makeups = islice(_turns_in(pile, copies), tables * math.ceil(pile.most / copies))
        while one_round := list(islice(makeups, tables)):
            neediest = sorted(hands, key=lambda hand: (hand.turns, hand.ground))[: len(one_round)]
            for hand, makeup in zip(sorted(neediest, key=lambda hand: hand.ground), one_round, strict=True):
                hand.add(makeup)
                hand.add_line(pile.feature)
    return hands


def _turns_in(pile: Pile, copies: int) -> Iterator[Makeup]:
    """What a table can be given at one time, the largest first. Sections go out as whole lines."""
    sets, _ = near_sets(pile.feature, pile.whole, copies)
    if pile.feature.line:
        room = LineRoom(pile.room.board, copies, pile.room.long_features)
        for lot in joined(pile.feature.line, pile.sections, room):
            sections = tuple(item.but(count=item.count * copies) for item in lot.makeups[0])
            sets.append(Sets(sections, lot.count // copies))
    for members, times in sorted(sets, key=lambda each: -_ground(each.members)):
        yield from repeat(members, times)


def deal_alike(piles: Sequence[Pile], tables: int, copies: int) -> tuple[list[StockItem], list[Hand]]:
    """The stock of a map that all tables share, and the real pieces with which each builds it, in the same order."""
    shared: list[StockItem] = []
    hands = [Hand() for _ in range(tables)]
    for pile in _largest_first(piles):
        sets, _ = near_sets(pile.feature, pile.whole, tables * copies)
        places = (members for members, times in sets for members in repeat(members, times))
        for members in islice(places, math.ceil(pile.most / copies)):
            shared.append(_standing_for(members, pile.feature).but(count=copies))
            pieces = (piece for member in members for piece in repeat(member.but(count=1), member.count))
            for hand in sorted(hands, key=lambda hand: hand.ground):
                hand.add(tuple(islice(pieces, copies)))
        sections = [item.but(count=item.count // tables) for item in pile.sections if item.count >= tables]
        shared += sections
        for hand in hands:
            hand.items += sections
    return shared, hands


def _standing_for(members: Makeup, feature: Feature) -> StockItem:
    """The largest of some near pieces, under a name that fits them all: "Hill 12 x 8 or Hill 9 x 6"."""
    largest = members[0]
    labels = list(dict.fromkeys(member.real(1, feature.name).label for member in members))
    if len(labels) == 1:
        return largest
    name = " or ".join(labels)
    if len(labels) > MOST_SIZES_NAMED or len(name) > LONGEST_NAME:
        name = f"any {feature.kind} of about" if largest.size else f"any {feature.kind}"
    return largest.but(name=name)


def deal_crossings(piles: Sequence[Pile], hands: Sequence[Hand], copies: int) -> None:
    """Crossings follow the lines that can use them: first those that the rules demand, and then some to spare."""
    turns = [_turns_in(pile, copies) for pile in piles]
    for wanted_by in (_crossings_lacked, _crossings_welcome):
        for pile, makeups in zip(piles, turns, strict=True):
            kind = pile.feature.kind
            while (most := max(wants := [wanted_by(hand, kind) for hand in hands])) > 0:
                neediest = [hand for hand, want in zip(hands, wants, strict=True) if want == most]
                one_round = list(islice(makeups, len(neediest)))
                if not one_round:
                    break
                for hand, makeup in zip(neediest, one_round, strict=False):
                    hand.items += makeup
                    hand.crossings[kind] += 1


def _crossings_lacked(hand: Hand, kind: str) -> int:
    """How many more a table's lines must have, of those that this kind would serve."""
    rules = [(line.crossings, count) for line, count in hand.lines.values() if line.crossings]
    served = [(rule, count) for rule, count in rules if kind in kinds_of(rule.features)]
    serving = {each for rule, _ in served for each in kinds_of(rule.features)}
    return sum(rule.least * count for rule, count in served) - sum(hand.crossings[each] for each in serving)


def _crossings_welcome(hand: Hand, kind: str) -> int:
    users = 0
    for line, count in hand.lines.values():
        if kind in kinds_of([*line.bridges, *(line.crossings.features if line.crossings else ())]):
            users += count
    return CROSSINGS_PER_LINE * users - hand.crossings[kind]
