"""Creating, watching and playing sessions."""

import secrets
from collections.abc import AsyncGenerator
from functools import partial

from pydantic import Field

from tabletopo.dice.seeds import hidden_seed
from tabletopo.dice.stream import Seed, commitment
from tabletopo.faults import Code, Fault, refusal, refuse_any
from tabletopo.formats.files import File
from tabletopo.generator.requests import Layout
from tabletopo.model import Model
from tabletopo.operations.boards import brought
from tabletopo.operations.context import COSTLY, Context, Service
from tabletopo.operations.layouts import Drawing, drawn
from tabletopo.operations.operation import Errand, operation
from tabletopo.operations.sessions import documents as d
from tabletopo.operations.sessions.folding import PROCEDURES, record_of
from tabletopo.operations.sessions.procedure import Opening, Rules, SessionOptions
from tabletopo.operations.sessions.turns import ActRequest, SessionRequest, token_hash
from tabletopo.packs.inline import WithPack
from tabletopo.settings import Settings

STORED: tuple[Code, ...] = ("not-found", "store-unavailable")
REFUSED: tuple[Code, ...] = (
    "bad-token",
    "stale-version",
    "not-your-turn",
    "session-finished",
    "illegal",
    "request-reused",
)
READING = COSTLY - 1
"""Playing and watching count towards the budget of a request, and not towards the rate limit."""


class CreateSessionRequest(Model):
    """A session to begin."""

    procedure: d.ProcedureName
    """What to play."""
    options: SessionOptions = SessionOptions()
    """Its settings."""
    seed: Seed | None = None
    """Left out, the server makes one that nobody knows until the session is finished."""


class FollowRequest(SessionRequest):
    after: int | None = Field(None, ge=0, le=2**31 - 1)
    """The version that you already have."""


class WatchRequest(FollowRequest):
    wait: float = Field(0, ge=0, le=30)
    """Seconds to wait for a version later than `after`."""


class SessionLayoutRequest(Drawing, SessionRequest):
    pass


def _rules(settings: Settings, request: CreateSessionRequest) -> Rules:
    context, options = Context(Service(settings)), request.options
    field = brought(context, options, options.pack).field() if options.layout or options.parameters else None
    return PROCEDURES[request.procedure].rules(options, context.catalogue(options), field, settings)


@operation("createSession", *STORED, "illegal")
def create_session(context: Context, request: CreateSessionRequest) -> Errand[d.NewSession]:
    """Begin a session. The answer holds every seat's token, once."""
    procedure, options, service = PROCEDURES[request.procedure], request.options, context.service
    foreign = [
        field.alias
        for name, field in SessionOptions.model_fields.items()
        if name not in {*procedure.options, *WithPack.model_fields}
        and getattr(options, name) != field.get_default(call_default_factory=True)
    ]
    message = f"A {request.procedure} session takes no option"
    refuse_any(
        "invalid", (Fault(rule="unknown-field", where=f"options.{n}", message=f"{message} {n}.") for n in foreign)
    )
    # Refuses a bad pack before the work is queued.
    context.catalogue(options)
    board = brought(context, options, options.pack) if options.layout or options.parameters else None

    def first_record(tokens: list[str], rules: Rules) -> bytes:
        opening = Opening(
            id=secrets.token_hex(16),
            procedure=request.procedure,
            seed=request.seed or hidden_seed(),
            seed_source="server" if request.seed is None else "creator",
            token_hashes=list(map(token_hash, tokens[: rules.seats])),
            rules=rules.but(
                hand_dice=options.hand_dice, pack_version=options.pack_version, inline_pack=bool(options.pack)
            ),
        )
        created = d.Created(procedure=request.procedure, commitment=commitment(opening.seed))
        return record_of(created, 1, None, service.settings, opening)

    async def run() -> d.NewSession:
        tokens = [secrets.token_urlsafe(24) for _ in range(options.seats)]
        settle = service.workshop.in_process if board else service.workshop.at_table
        session = await service.ledger.create(
            first_record(tokens, await settle(partial(_rules, service.settings, request)))
        )
        seats = [d.Seat(seat=seat, token=token) for seat, token in enumerate(tokens, start=1)]
        return d.NewSession(**session.fields_of(d.Session), seats=seats)

    return Errand(20 * COSTLY + (board.work if board else 0), run)


@operation("session", *STORED)
def session(context: Context, request: WatchRequest) -> Errand[d.Session]:
    """A session as it stands. With `after` and `wait` this is a long poll."""
    ledger = context.service.ledger

    async def run() -> d.Session:
        return await ledger.view(await ledger.wait(request.id.lower(), request.after, context.patience(request.wait)))

    return Errand(READING, run)


@operation("act", *STORED, *REFUSED)
def act(context: Context, request: ActRequest) -> Errand[d.Session]:
    """Take an action with a seat's token, and get the session after it. A retry gets the first answer."""
    # The last seat to finish sets the placer to work, so that counts as a costly call.
    finishes = getattr(request.action, "id", request.action.type).startswith("finish")
    return Errand(
        20 * COSTLY if finishes else READING,
        partial(context.service.ledger.act, request.but(id=request.id.lower()), context.token),
    )


@operation("sessionEvents", *STORED)
def session_events(context: Context, request: WatchRequest) -> Errand[d.EventList]:
    """A session's log, from the event after `after`."""
    ledger, after = context.service.ledger, request.after or 0

    async def run() -> d.EventList:
        return d.EventList(
            events=await ledger.events(
                await ledger.wait(request.id.lower(), after, context.patience(request.wait)), after
            )
        )

    return Errand(READING, run)


async def follow_session(context: Context, request: FollowRequest) -> AsyncGenerator[d.SessionEvent, None]:
    """Every event after `after`, once and in order, until the session is finished."""
    await context.service.ledger.load(request.id.lower())
    context.service.ledger.check_room_to_watch()
    return context.service.ledger.follow(request.id.lower(), request.after or 0)


@operation("sessionLayout", *STORED)
def session_layout(context: Context, request: SessionLayoutRequest) -> Errand[Layout | File]:
    """The board of a terrain set-up as it stands: as JSON, or as a map, a set-up sheet or a VTT file."""
    service = context.service

    async def run() -> Layout | File:
        folded = await service.ledger.load(request.id.lower())
        if not isinstance(state := (await service.ledger.view(folded)).state, d.SetupState):
            raise refusal("not-found", f"A {state.procedure} session has no layout.", where="id")
        if request.format == "json":
            return state.layout
        work = partial(drawn, folded.state.field, state.layout, request.format, request, service.settings)
        return await service.workshop.in_process(work)

    return Errand(READING + request.work, run)
