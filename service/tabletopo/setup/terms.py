"""The terms of a set-up: what a caller asks for, and the same with every default filled in."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from tabletopo.battlefield.board import Board, Deployment, Inches
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import snap
from tabletopo.battlefield.play.passage import USUAL_PASSAGE
from tabletopo.battlefield.scenarios import FittedScenario, fit
from tabletopo.dice.stream import Seed
from tabletopo.model import AddedLater, Model, Named
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.features import kind_of, kinds_of
from tabletopo.packs.fixed_lists import listed_counts
from tabletopo.packs.scenarios import Scenario
from tabletopo.packs.tables import Entry
from tabletopo.packs.themes import KindCount
from tabletopo.setup.lots import LineRoom, lots_of
from tabletopo.setup.stock import StockList
from tabletopo.setup.supply import Supply

Symmetry = Annotated[Literal["none", "rotational"], Named("Symmetry", "Whether one half of a board repeats the other.")]
ScenarioIds = Annotated[str, StringConstraints(min_length=1, max_length=400, to_lower=True)]


class BoardShape(Model):
    """The size of a board, and how full it is."""

    width: Inches | None = None
    """Inches from west to east: 20 to 240 by default. Left out, the theme's."""
    depth: Inches | None = None
    """Inches from north to south: 20 to 240 by default. Left out, the theme's."""
    rolls: int | None = Field(None, ge=0, le=1_000_000)
    """How many times to roll, or in a theme with a quota how many pieces to place. Left out, as the rules say."""
    long_features: bool = False
    """Whether the placer may make pieces so long that they need both players' consent."""
    deployment: Deployment = "longEdges"
    """Where the zones run."""
    deployment_depth: Inches | None = None
    """How deep the zones are. Left out, the theme's."""
    gap: Annotated[Inches, Field(le=24)] = 2
    """The inches that the placer keeps between pieces that are not meant to meet."""
    symmetry: Symmetry = "none"
    """`rotational` makes half the rolls and twins each piece. Not for sessions."""


class BoardOptions(BoardShape):
    """What sort of board to set up, and from what."""

    stock: StockList = Field(default_factory=list)
    """The pieces at hand, as in `low-hill:2,chasm:0` or `2 hills`. A roll that cannot be built is rerolled."""
    stock_only: bool = False
    """Whether kinds that `stock` does not list are missing, not unlimited."""
    arrangement: Seed | None = None
    """A second seed: the same pieces in the same sizes, placed anew."""
    balance: bool = False
    """Whether to search for the fairest placement of the same rolls. Not for sessions."""
    scenario: AddedLater[ScenarioIds] = None
    """A scenario's id, or up to six with commas: the first is drawn, and the terrain suits all. Generator 2."""
    openness: AddedLater[float] = Field(None, ge=0, le=1)
    """The wanted share of clear lines of sight between the zones, from 0 to 1. Generator 2."""
    passage: AddedLater[float] = Field(None, ge=1, le=12)
    """The inches across the widest base that must get through. Left out, the theme's, or 2. Generator 2."""
    snap: AddedLater[bool] = None
    """Whether pieces stand on whole inches and at multiples of 15 degrees. Left out, they do. Generator 2."""


@dataclass(frozen=True)
class Terms:
    """A theme's rules, and options in which nothing is left to a default."""

    rules: ThemeRules
    options: BoardOptions
    chosen: tuple[Scenario, ...] = ()
    """The scenarios that `options.scenario` names, as their packs draw them."""
    match_twins: bool = field(default=False, kw_only=True)
    """Whether twins must be real pieces of near sizes. Generator 1 makes up a size for any that have no equal."""

    @cached_property
    def board(self) -> Board:
        return Board(width=self.options.width or 0, depth=self.options.depth or 0)

    @cached_property
    def stock(self) -> Supply:
        options = self.options
        lots = lots_of(options.stock, self.rules, self.line_room, match_twins=self.match_twins and self.copies == 2)
        return Supply(self.rules, lots, options.stock_only, self.copies, self.board.longest / 2)

    @property
    def line_room(self) -> LineRoom:
        return LineRoom(self.board, self.copies, self.options.long_features)

    @cached_property
    def scenarios(self) -> tuple[FittedScenario, ...]:
        """The zones and objectives on this board. There is at least one: the first is drawn, and all are scored."""
        strips = self.board.zones(self.options.deployment, self.options.deployment_depth or 0)
        if not self.chosen:
            return (FittedScenario(None, tuple(strips)),)
        return tuple(fit(scenario, self.board, strips) for scenario in self.chosen)

    @cached_property
    def empty_field(self) -> Battlefield:
        drawn = self.scenarios[0]
        scenario = self.chosen[0] if self.chosen else None
        return Battlefield(self.rules, self.board, drawn.zones, objectives=drawn.objectives, scenario=scenario)

    @property
    def openness(self) -> float | None:
        """The wanted share of clear lines, if the caller has a wish."""
        return self.options.openness

    @property
    def passage(self) -> float:
        """The inches across the widest base that must get through."""
        return self.options.passage or self.rules.theme.passage or USUAL_PASSAGE

    @property
    def snap(self) -> bool:
        return self.options.snap is not False

    @cached_property
    def listed(self) -> dict[str, int]:
        """How many of each kind the theme's fixed list puts on this board. Empty in a theme without one."""
        return listed_counts(self.rules, self.board.width, self.board.depth)

    @property
    def copies(self) -> int:
        """How many pieces one placement makes."""
        return 2 if self.options.symmetry == "rotational" else 1

    @property
    def quota_kinds(self) -> list[str]:
        """The kinds of the theme's quota, from the commonest to the rarest, or of its list. Empty with a table."""
        quota = self.rules.theme.quota
        return kinds_of(quota.features) if quota else list(self.listed)

    @property
    def opening_kinds(self) -> list[str]:
        """The kinds that a roll can place on an empty board."""
        offered = (kind for entry in self.rules.table.entries if not entry.reroll for kind in entry.kinds)
        return [kind for kind in dict.fromkeys(offered) if not self.rules[kind].band]

    @property
    def most_rolls(self) -> int:
        """Its rolls or, where a quota is yet to be rolled, the most pieces that it can have."""
        rolls = self.options.rolls
        return self.rules.table.entries[-1].max if rolls is None else rolls

    def turns(self, count: int) -> int:
        """The turns that it takes to make so many rolls, or place so many pieces."""
        return math.ceil(self.pieces(count) / self.copies)

    def pieces(self, count: int) -> int:
        """A quota's count, which on a symmetric board is odd."""
        if self.rules.theme.quota and self.copies == 2 and count % 2 == 0:
            return count - 1
        return count

    def splits(self, count: int, used: Sequence[str] = ()) -> list[dict[str, int]]:
        """Each way to end with a quota's count of pieces, from those used so far and the stock."""
        if self.listed:
            return [self.listed] if self._can_reach(self.listed, used) else []
        kinds = self.quota_kinds
        splits = [dict(zip(kinds, counts, strict=True)) for counts in _falling_sums(self.pieces(count), len(kinds))]
        return [split for split in splits if self._can_reach(split, used)]

    def _can_reach(self, split: dict[str, int], used: Sequence[str]) -> bool:
        for kind, count in split.items():
            if not max(used.count(kind), self._least(kind)) <= count <= self.left(kind):
                return False
        # On a symmetric board every piece has a twin, but for the one at the centre.
        odd_kinds = [kind for kind, count in split.items() if count % 2 == 1]
        if self.copies == 1 or not odd_kinds:
            return True
        return len(odd_kinds) == 1 and self._may_stand_at_centre(odd_kinds[0])

    def _may_stand_at_centre(self, kind: str) -> bool:
        if self.rules[kind].movement != "impassable":
            return True
        centre = snap(self.board.centre)
        return all(objective.at != centre for scenario in self.scenarios for objective in scenario.objectives)

    @cached_property
    def _counts(self) -> dict[str, KindCount]:
        return {kind_of(count.feature): count for count in self.rules.theme.counts or ()}

    def _least(self, kind: str) -> int:
        return self._counts[kind].least if kind in self._counts else 0

    def left(self, kind: str, used: Sequence[str] = ()) -> float:
        """How many more of a kind both the stock and the theme allow."""
        in_stock = self.stock.left(kind, used)
        most = self._counts[kind].most if kind in self._counts else None
        return in_stock if most is None else min(in_stock, most - used.count(kind))

    def _placements_owed(self, used: Sequence[str]) -> dict[str, int]:
        """How many more turns must place each kind of which the theme demands some, as far as the stock goes."""
        owed = {}
        for kind, count in self._counts.items():
            short = math.ceil((count.least - used.count(kind)) / self.copies)
            if short > 0 and self.in_stock(kind, used):
                owed[kind] = short
        return owed

    def kinds_allowed(self, entry: Entry, index: int, used: Sequence[str]) -> list[str]:
        """The kinds of an entry that roll `index` may place. The last rolls go to kinds that the board still lacks."""
        kinds = [kind for kind in entry.kinds if self.in_stock(kind, used)]
        owed = self._placements_owed(used)
        turns_left = self.turns(self.options.rolls or 0) - index
        if owed and sum(owed.values()) >= turns_left:
            return [kind for kind in kinds if kind in owed]
        return kinds

    def in_stock(self, kind: str, used: Sequence[str]) -> bool:
        """Whether the stock can supply one more placement of a kind, and the theme allows it."""
        return self.left(kind, used) >= self.copies

    def can_build(self, entry: Entry, index: int, used: Sequence[str]) -> bool:
        """Whether the stock can supply what an entry of the theme's table calls for."""
        if self.quota_kinds:
            return bool(self.splits(entry.min))
        return any(not self.rules[kind].band for kind in self.kinds_allowed(entry, index, used))

    def placements_left(self, used: Sequence[str]) -> float:
        """How many more turns the stock can supply."""
        counts = [self.left(kind, used) for kind in self.opening_kinds]
        if math.inf in counts:
            return math.inf
        return sum(count // self.copies for count in counts)


@lru_cache(maxsize=512)
def _falling_sums(total: int, parts: int, below: float = math.inf) -> list[tuple[int, ...]]:
    """The ways to write a total as so many whole numbers, each less than the one before."""
    if parts == 1:
        return [(total,)] if total < below else []
    sums = []
    for first in range(total // parts, int(min(total + 1, below))):
        for rest in _falling_sums(total - first, parts - 1, below=first):
            sums.append((first, *rest))
    return sums
