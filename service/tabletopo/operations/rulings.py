"""Rulings on movement, sight and Warlord acts."""

from pydantic import Field

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.pieces import Caption, Kind
from tabletopo.dice.seeds import readable_seed
from tabletopo.dice.stream import Seed, root
from tabletopo.faults import find, refusal, refuse_over
from tabletopo.formats.files import slug
from tabletopo.generator.requests import OnBoard
from tabletopo.model import Model
from tabletopo.operations.boards import brought
from tabletopo.operations.context import Context
from tabletopo.operations.operation import Job, operation
from tabletopo.operations.rolls import LookupRequest, lookup
from tabletopo.packs.inline import PackText, WithPack
from tabletopo.rulings.movement import Move, Progress, rule_on_move
from tabletopo.rulings.sight import SightLine, SightRuling, rule_on_sight
from tabletopo.rulings.warlord import WarlordRuling, rule_on_act
from tabletopo.rulings.warlord_acts import WarlordAct


class OwnRules(Model):
    pack: PackText | None = None
    """The pack that has the board's theme, if that is your own."""


class MoveRequest(Move, OnBoard, OwnRules):
    """A move on a board."""

    seed: Seed | None = None
    """The seed of any dice that the move calls for. Left out, the service makes one."""


class SightRequest(SightLine, OnBoard, OwnRules):
    """A line of sight on a board."""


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


def _within(field: Battlefield, points: Points, where: str) -> Battlefield:
    if (beyond := field.board.overhang(points)) > 0:
        message = f"`{where}` reaches {beyond:g} in beyond the board."
        raise refusal("illegal", message, rule="on-board", where=where, measured=beyond, limit=0)
    return field


@operation("move", "not-found", "illegal")
def move(context: Context, request: MoveRequest) -> Job[MoveRuling]:
    """How far a model gets along a path, what each stretch costs, and what happens on the way."""
    refuse_over(len(request.path), context.settings.max_points, "points in a path", "path")
    board, seed = brought(context, request, request.pack), request.seed or readable_seed()

    def run() -> MoveRuling:
        progress = rule_on_move(_within(board.field(), request.path, "path"), request, root(seed))
        rolled = any(incident.totals for incident in progress.incidents)
        return MoveRuling(**progress.fields_of(Progress), seed=seed if rolled else None)

    return Job(board.work * (1 + len(request.path) / 20), run, heavy=True)


@operation("sight", "not-found", "illegal")
def sight(context: Context, request: SightRequest) -> Job[SightRuling]:
    """Whether one point can be seen from another, and what shelters a model there."""
    board = brought(context, request, request.pack)

    def run() -> SightRuling:
        return rule_on_sight(_within(_within(board.field(), (request.source,), "from"), (request.to,), "to"), request)

    return Job(board.work, run, heavy=True)


@operation("warlord", "not-found")
def warlord(context: Context, request: WarlordRequest) -> Job[WarlordRuling]:
    """Whether a Warlord terrain allows an act, and what it does to the numbers."""
    if (request.terrain is None) == (request.roll is None):
        raise refusal("invalid", "Give either the terrain's name or its roll.", where="terrain")
    if request.roll is not None:
        terrain = lookup.here(
            context, LookupRequest(**request.fields_of(WithPack), table=request.table, roll=request.roll)
        ).entry
    else:
        entries = context.catalogue(request).table(request.table).entries
        name = request.terrain or ""
        terrain = find({slug(each.name) or each.name.lower(): each for each in entries}, slug(name) or name, "terrain")
    return Job(200, lambda: rule_on_act(terrain, request.act))
