"""The terms of a set-up: what a caller asks for, and the same with every default filled in."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Literal

from pydantic import Field

from tabletopo.battlefield.board import Board, Deployment, Inches
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import grid
from tabletopo.battlefield.referee.verdicts import fault, size_faults
from tabletopo.dice.stream import Seed
from tabletopo.faults import Fault, refuse_any, unknown
from tabletopo.limits import Limits
from tabletopo.model import Model, Named
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.features import Span, kinds_of
from tabletopo.packs.tables import Entry
from tabletopo.procedures.setup.stock import Stock, StockList, footprint_faults

Symmetry = Annotated[Literal["none", "rotational"], Named("Symmetry", "Whether one half of a board repeats the other.")]


class BoardShape(Model):
    """The size of a board, and how full it is."""

    width: Inches | None = None
    """Inches from west to east: 24 to 240 by default. Left out, the theme's."""
    depth: Inches | None = None
    """Inches from north to south: 24 to 240 by default. Left out, the theme's."""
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
    """The pieces at hand, as in `low-hill:2,chasm:0`. A roll that cannot be built is rerolled."""
    stock_only: bool = False
    """Whether kinds that `stock` does not list are missing, not unlimited."""
    arrangement: Seed | None = None
    """A second seed: the same pieces in the same sizes, placed anew."""
    balance: bool = False
    """Whether to search for the fairest placement of the same rolls. Not for sessions."""


@dataclass(frozen=True)
class Terms:
    """A theme's rules, and options in which nothing is left to a default."""

    rules: ThemeRules
    options: BoardOptions

    @cached_property
    def board(self) -> Board:
        return Board(width=self.options.width or 0, depth=self.options.depth or 0)

    @cached_property
    def stock(self) -> Stock:
        return Stock(tuple(self.options.stock), self.options.stock_only)

    @cached_property
    def empty_field(self) -> Battlefield:
        zones = self.board.zones(self.options.deployment, self.options.deployment_depth or 0)
        return Battlefield(self.rules, self.board, tuple(zones))

    @property
    def copies(self) -> int:
        """How many pieces one placement makes."""
        return 2 if self.options.symmetry == "rotational" else 1

    @property
    def quota_kinds(self) -> list[str]:
        return kinds_of(self.rules.theme.quota.features) if self.rules.theme.quota else []

    @property
    def standing_kinds(self) -> list[str]:
        """The kinds that a roll can place on an empty board."""
        offered = (kind for entry in self.rules.table.entries if not entry.reroll for kind in entry.kinds)
        return [kind for kind in dict.fromkeys(offered) if not self.rules[kind].band]

    def turns(self, count: int) -> int:
        """The turns that it takes to make so many rolls, or place so many pieces."""
        return math.ceil(self.pieces(count) / self.copies)

    def pieces(self, count: int) -> int:
        """A quota's count, which on a symmetric board is odd."""
        return count - 1 if self.quota_kinds and self.copies == 2 and count % 2 == 0 else count

    def splits(self, count: int, used: Sequence[str] = ()) -> list[dict[str, int]]:
        """Each way to end with a quota's count of pieces, from those used so far and the stock."""
        kinds = self.quota_kinds
        return [
            dict(zip(kinds, split, strict=True))
            for split in _falling_sums(self.pieces(count), len(kinds))
            if all(used.count(kind) <= n <= self.stock.left(kind) for kind, n in zip(kinds, split, strict=True))
            and (self.copies == 1 or sum(n % 2 for n in split) == 1)
        ]

    def can_build(self, entry: Entry, used: Sequence[str]) -> bool:
        if self.quota_kinds:
            return bool(self.splits(entry.min))
        return any(self.stock.left(kind, used) >= self.copies for kind in entry.kinds if not self.rules[kind].band)

    def placements_left(self, used: Sequence[str]) -> float:
        """How many more turns the stock can supply."""
        left = [self.stock.left(kind, used) for kind in self.standing_kinds]
        return math.inf if math.inf in left else sum(count // self.copies for count in left)


@lru_cache(maxsize=512)
def _falling_sums(total: int, parts: int, below: float = math.inf) -> list[tuple[int, ...]]:
    """The ways to write a total as so many whole numbers, each less than the one before."""
    if parts == 1:
        return [(total,)] if total < below else []
    firsts = range(total // parts, int(min(total + 1, below)))
    return [(first, *rest) for first in firsts for rest in _falling_sums(total - first, parts - 1, first)]


def agree_terms(rules: ThemeRules, asked: BoardOptions, limits: Limits) -> Terms:
    """Fill in a theme's defaults, or refuse with everything that stands in the way."""
    theme = rules.theme
    board = Board(
        width=theme.width if asked.width is None else asked.width,
        depth=theme.depth if asked.depth is None else asked.depth,
    )
    refuse_any("invalid", edge_faults(board, limits))
    usual_rolls = None if theme.quota else min(limits.max_pieces, math.ceil(board.longest / theme.inches_per_roll))
    usual_depth = grid(board.usual_zone_depth(theme.zone_depth))
    filled = {
        "width": board.width,
        "depth": board.depth,
        "rolls": usual_rolls if asked.rolls is None else asked.rolls,
        "deployment_depth": usual_depth if asked.deployment_depth is None else asked.deployment_depth,
    }
    terms = Terms(rules, BoardOptions(**asked.fields_of(BoardOptions, **filled)))
    refuse_any("invalid", _option_faults(terms, limits))
    refuse_any("invalid", _shortfalls(terms))
    return terms


def edge_faults(board: Board, limits: Limits) -> Iterator[Fault]:
    edges = Span.model_construct(min=limits.min_edge, max=limits.max_edge)
    yield from size_faults("limit", "width", "The board", board.width, edges, "wide")
    yield from size_faults("limit", "depth", "The board", board.depth, edges, "deep")


def _option_faults(terms: Terms, limits: Limits) -> Iterator[Fault]:
    options, board, rules = terms.options, terms.board, terms.rules
    least, most = (
        (rules.table.entries[0].min, rules.table.entries[-1].max) if terms.quota_kinds else (0, limits.max_pieces)
    )
    if options.rolls is not None and not least <= options.rolls <= most:
        message = f"rolls is {options.rolls}; in this theme it must be {least} to {most}."
        yield fault("limit", "rolls", message, options.rolls, least if options.rolls < least else most)
    depths = Span.model_construct(min=1, max=board.extent(board.sides(options.deployment)[0]) / 2)
    yield from size_faults("limit", "deploymentDepth", "A zone", options.deployment_depth or 0, depths, "deep")
    for item in options.stock:
        if item.kind in rules.kinds and item.kind not in rules.piece_kinds:
            yield fault("stock", "stock", f"Stock counts whole pieces, and {item.kind} is only a part of one.")
        elif item.kind not in rules.piece_kinds:
            yield fault("unknown-id", "stock", f"In {rules.theme.id}: {unknown('kind', item.kind, rules.piece_kinds)}")
        elif item.footprint:
            line = rules[item.kind].line
            short = line and line.long and line.long.consent and not options.long_features
            yield from footprint_faults(rules[item.kind], item.footprint, board.longest * (0.5 if short else 1.5))


def _shortfalls(terms: Terms) -> Iterator[Fault]:
    rolls, stock = terms.options.rolls, terms.stock
    held = ", ".join(f"{stock.left(kind):g} {kind}".replace("inf", "any") for kind in terms.standing_kinds)
    if terms.quota_kinds:
        counts = [entry.min for entry in terms.rules.table.entries] if rolls is None else [rolls]
        if not any(terms.splits(count) for count in counts):
            order = " than ".join(terms.quota_kinds)
            message = f"The stock cannot make {counts[0]} pieces with more {order}. It holds {held}."
            yield fault("stock-shortfall", "stock", message, limit=counts[0])
    elif (supply := terms.placements_left(())) < (turns := terms.turns(rolls or 0)):
        have, need = supply * terms.copies, turns * terms.copies
        message = (
            f"The board needs {need} pieces and the stock can supply {have:g}: {need - have:g} short. It holds {held}."
        )
        yield fault("stock-shortfall", "stock", message, have, need)
