"""Rulings on movement, sight and Warlord acts."""

from dataclasses import dataclass
from functools import partial

from pydantic import Field

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.pieces import Caption, Kind
from tabletopo.dice.seeds import readable_seed
from tabletopo.dice.stream import Seed, root
from tabletopo.faults import find, refusal, refuse_over
from tabletopo.files import slug
from tabletopo.games.warlord.acts import WarlordAct
from tabletopo.games.warlord.rulings import WarlordRuling, rule_on_act
from tabletopo.generator.given import GivenBoard, OnBoard, given_board
from tabletopo.jobs import Job
from tabletopo.operations.layouts import EXAMPLE_LAYOUT
from tabletopo.operations.operation import Route, kept_as_catalogue, kept_if_seeded, operation
from tabletopo.operations.resources import Resources
from tabletopo.operations.rolls import LookupRequest, lookup
from tabletopo.packs.inline import WithPack
from tabletopo.packs.tables import Entry
from tabletopo.rulings.areas.documents import Journey, Reach, ReachRuling, View, ViewRuling, Way
from tabletopo.rulings.areas.reach import rule_on_reach
from tabletopo.rulings.areas.route import rule_on_route
from tabletopo.rulings.areas.view import rule_on_view
from tabletopo.rulings.heights import UsualHeights, usual_heights, with_usual_heights
from tabletopo.rulings.move_documents import Move, Moving, Progress
from tabletopo.rulings.movement import rule_on_move
from tabletopo.rulings.sight import rule_on_sight
from tabletopo.rulings.sight_documents import SightLine, SightRuling
from tabletopo.rulings.work import BoardSize, contact_work, move_work, reach_work, route_work, sight_work, view_work

WARLORD_WORK = 200


class MoveRequest(Move, OnBoard):
    """A move on a board."""

    seed: Seed | None = None
    """The seed of any dice that the move calls for. Left out, the service makes one."""


class SightRequest(SightLine, OnBoard):
    """A line of sight on a board."""


class ReachRequest(Reach, OnBoard):
    """A model that is about to move on a board."""


class ViewRequest(View, OnBoard):
    """A viewer on a board."""


class RouteRequest(Journey, OnBoard):
    """A model that wants to get somewhere on a board."""

    seed: Seed | None = None
    """The seed of any dice that the move calls for. Left out, the service makes one."""


class WarlordRequest(WithPack):
    """An act under a Warlord terrain."""

    terrain: Caption | None = None
    """The terrain's name, in any letter case, such as `Dwarven Caves` or `dwarven-caves`."""
    roll: int | None = Field(None, ge=-(2**31), le=2**31 - 1)
    """In place of `terrain`: what the die showed."""
    table: Kind = "warlord-terrain"
    """The table that has the terrain."""
    act: WarlordAct
    """What the player proposes."""


class MoveRuling(Progress):
    """How far a model gets, and what happens to it."""

    seed: str | None
    """The seed of its dice, if any were rolled. The same request with this seed gives the same ruling."""


class RouteRuling(Way):
    """The cheapest way to a point, and what happens to a model on it in this move."""

    seed: str | None
    """The seed of its dice, if any were rolled. The same request with this seed gives the same ruling."""


@dataclass(frozen=True)
class _BoardInPlay:
    given: GivenBoard
    heights: UsualHeights

    @classmethod
    def of(cls, request: OnBoard, resources: Resources) -> "_BoardInPlay":
        given = given_board(request, request.pack, resources.library, resources.limits)
        walks = isinstance(request, Moving) and not request.model.flies
        return cls(given, {} if walks else usual_heights(resources.library))

    @property
    def size(self) -> BoardSize:
        return BoardSize(self.given.size.area, self.given.pieces, self.given.points)

    def field(self, places: dict[str, Points]) -> Battlefield:
        """Refuses any of the places, which go by the names of their fields, that is off the board."""
        field = self.given.field()
        for where, points in places.items():
            beyond = field.board.overhang(points)
            if beyond > 0:
                message = f"`{where}` reaches {beyond:g} in beyond the board."
                raise refusal("illegal", message, rule="on-board", where=where, measured=beyond, limit=0)
        return with_usual_heights(field, self.heights)


@operation(
    "move",
    "Rulings",
    routes=(Route("POST", "/v1/rulings/move", "ruleOnMove"),),
    errors=("not-found", "illegal"),
    lifetime=kept_if_seeded,
    example={"layout": EXAMPLE_LAYOUT, "model": {"movement": 6}, "path": [[18, 23], [30, 23]]},
)
def move(resources: Resources, request: MoveRequest) -> Job[MoveRuling]:
    """How far a model gets along a path, what each stretch costs, and what happens on the way."""
    refuse_over(len(request.path), resources.limits.max_points, "points in a path", "path")
    board = _BoardInPlay.of(request, resources)
    seed = request.seed or readable_seed()
    wanted = Move(**request.fields_of(Move))
    work = move_work(board.size.points, len(request.path)) + contact_work(board.size, wanted)
    return Job(board.given.work + work, partial(_rule_on_move, board, wanted, seed))


def _rule_on_move(board: _BoardInPlay, wanted: Move, seed: str) -> MoveRuling:
    field = board.field({"path": wanted.path})
    progress = rule_on_move(field, wanted, root(seed))
    return MoveRuling(**progress.fields_of(Progress), seed=_seed_if_used(progress, seed))


def _seed_if_used(progress: Progress, seed: str) -> str | None:
    return seed if any(incident.totals for incident in progress.incidents) else None


@operation(
    "sight",
    "Rulings",
    routes=(Route("POST", "/v1/rulings/sight", "ruleOnSight"),),
    errors=("not-found", "illegal"),
    lifetime=kept_as_catalogue,
    example={"layout": EXAMPLE_LAYOUT, "from": [10, 23], "to": [24, 23]},
)
def sight(resources: Resources, request: SightRequest) -> Job[SightRuling]:
    """Whether one point can be seen from another, and what shelters a model there."""
    board = _BoardInPlay.of(request, resources)
    line = SightLine(**request.fields_of(SightLine))
    return Job(board.given.work + sight_work(board.size, line), partial(_rule_on_sight, board, line))


def _rule_on_sight(board: _BoardInPlay, line: SightLine) -> SightRuling:
    return rule_on_sight(board.field({"from": (line.source,), "to": (line.to,)}), line)


@operation(
    "reach",
    "Rulings",
    routes=(Route("POST", "/v1/rulings/reach", "ruleOnReach"),),
    errors=("not-found", "illegal"),
    lifetime=kept_as_catalogue,
    example={"layout": EXAMPLE_LAYOUT, "from": [10, 23], "model": {"movement": 6, "footprint": {"diameter": 1}}},
)
def reach(resources: Resources, request: ReachRequest) -> Job[ReachRuling]:
    """All that a model can get to in one move, as outlines to shade."""
    board = _BoardInPlay.of(request, resources)
    asked = Reach(**request.fields_of(Reach))
    return Job(board.given.work + reach_work(board.size, asked), partial(_rule_on_reach, board, asked))


def _rule_on_reach(board: _BoardInPlay, asked: Reach) -> ReachRuling:
    return rule_on_reach(board.field({"from": (asked.source,)}), asked)


@operation(
    "view",
    "Rulings",
    routes=(Route("POST", "/v1/rulings/view", "ruleOnView"),),
    errors=("not-found", "illegal"),
    lifetime=kept_as_catalogue,
    example={"layout": EXAMPLE_LAYOUT, "from": [10, 23]},
)
def view(resources: Resources, request: ViewRequest) -> Job[ViewRuling]:
    """All that can be seen from a point, as outlines to shade."""
    board = _BoardInPlay.of(request, resources)
    asked = View(**request.fields_of(View))
    return Job(board.given.work + view_work(board.size, asked), partial(_rule_on_view, board, asked))


def _rule_on_view(board: _BoardInPlay, asked: View) -> ViewRuling:
    return rule_on_view(board.field({"from": (asked.source,)}), asked)


@operation(
    "route",
    "Rulings",
    routes=(Route("POST", "/v1/rulings/route", "ruleOnRoute"),),
    errors=("not-found", "illegal"),
    lifetime=kept_if_seeded,
    example={"layout": EXAMPLE_LAYOUT, "from": [10, 23], "to": [24, 23], "model": {"movement": 6}},
)
def route(resources: Resources, request: RouteRequest) -> Job[RouteRuling]:
    """The cheapest way to a point, how far along it a model gets in this move, and what happens on it."""
    board = _BoardInPlay.of(request, resources)
    seed = request.seed or readable_seed()
    asked = Journey(**request.fields_of(Journey))
    return Job(board.given.work + route_work(board.size, asked), partial(_rule_on_route, board, asked, seed))


def _rule_on_route(board: _BoardInPlay, asked: Journey, seed: str) -> RouteRuling:
    way = rule_on_route(board.field({"from": (asked.source,), "to": (asked.to,)}), asked, root(seed))
    return RouteRuling(**way.fields_of(Way), seed=_seed_if_used(way, seed))


@operation(
    "warlord",
    "Rulings",
    routes=(Route("POST", "/v1/rulings/warlord", "ruleOnWarlord"),),
    errors=("not-found",),
    lifetime=kept_as_catalogue,
    example={"terrain": "High Winds", "act": {"type": "strike", "kind": "ranged"}},
)
def warlord(resources: Resources, request: WarlordRequest) -> Job[WarlordRuling]:
    """Whether a Warlord terrain allows an act, and what it does to the numbers."""
    return Job(WARLORD_WORK, partial(rule_on_act, _terrain(resources, request), request.act))


def _terrain(resources: Resources, request: WarlordRequest) -> Entry:
    if request.roll is not None and request.terrain is None:
        rolled = LookupRequest(**request.fields_of(WithPack), table=request.table, roll=request.roll)
        return lookup.here(resources, rolled).entry
    if request.terrain is not None and request.roll is None:
        entries = resources.catalogue(request).table(request.table).entries
        by_name = {_plain_name(entry.name): entry for entry in entries}
        return find(by_name, slug(request.terrain) or request.terrain, "terrain")
    raise refusal("invalid", "Give either the terrain's name or its roll.", where="terrain")


def _plain_name(name: str) -> str:
    """A name in another script has no slug."""
    return slug(name) or name.lower()
