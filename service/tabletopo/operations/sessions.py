"""Creating, watching, playing and deleting sessions."""

from collections.abc import AsyncGenerator
from functools import partial
from hashlib import sha256
from typing import Annotated, Any

from pydantic import Field, StringConstraints
from pydantic_core import from_json, to_json

from tabletopo.battlefield.board import Board
from tabletopo.dice.stream import Seed
from tabletopo.faults import Code, refusal
from tabletopo.files import File
from tabletopo.games.registry import PROCEDURES
from tabletopo.games.terrain_setup.procedure import TerrainSetup, layout_so_far
from tabletopo.generator.requests import Layout
from tabletopo.jobs import COSTLY, Job, Pickled
from tabletopo.maps.rendering import MapFormat, MapOptions, drawing_work
from tabletopo.model import Model
from tabletopo.operations.answers import Answer, Json
from tabletopo.operations.board_files import file_routes
from tabletopo.operations.context import Context
from tabletopo.operations.layouts import MAP_FILES, Drawing, draw, session_layout_link
from tabletopo.operations.operation import STORE_ERRORS, AsyncJob, Route, operation
from tabletopo.operations.resources import Resources
from tabletopo.operations.session_documents import (
    Action,
    DeletedSession,
    EventList,
    NewSession,
    ProcedureName,
    Seat,
    Session,
    SessionOptions,
    Tokens,
)
from tabletopo.sessions.actions import PlayerName
from tabletopo.sessions.beginning import Arrangements
from tabletopo.sessions.documents import SessionPack
from tabletopo.sessions.history import Bookmark, Update, events_work
from tabletopo.sessions.snapshots import Snapshot
from tabletopo.sessions.turns import Move
from tabletopo.settings import Settings

MOVE_ERRORS: tuple[Code, ...] = (
    "bad-token",
    "over-quota",
    "stale-version",
    "not-your-turn",
    "session-finished",
    "illegal",
    "request-reused",
)
READING_WORK = COSTLY - 1
"""Playing and watching count towards the budget of a request, and not towards the rate limit."""
OPENING_WORK = 20_000
MOST_SEATS = 8
LAST_VERSION = 2**31 - 1

SessionId = Annotated[str, StringConstraints(min_length=1, max_length=64, to_lower=True)]


class CreateSessionRequest(Model):
    """A session to begin."""

    procedure: ProcedureName
    """What to play."""
    options: SessionOptions = SessionOptions()
    """Its settings."""
    seed: Seed | None = None
    """Left out, the server makes one that nobody knows until the session is finished."""
    names: list[PlayerName] = Field(default_factory=list, max_length=MOST_SEATS)
    """The players' names, from seat 1 on. Any that is left out can be given later."""
    invite: list[Annotated[int, Field(ge=1, le=MOST_SEATS)]] = Field(default_factory=list, max_length=MOST_SEATS)
    """The seats for which to make a join code, as in `[2]`."""

    @property
    def arrangements(self) -> Arrangements:
        return Arrangements(
            seed=self.seed,
            names=self.names,
            invited=sorted(set(self.invite)),
            finish_alone_after=self.options.finish_alone_after,
            pack=next(iter(self.inline_packs()), None),
        )

    def game_options(self) -> Model:
        options: Model = self.options.for_game(PROCEDURES[self.procedure])
        return options

    def inline_packs(self) -> list[str]:
        return self.game_options().inline_packs()


class SessionRequest(Model):
    id: SessionId
    """The session's id."""


class ActRequest(SessionRequest):
    """One seat's action."""

    request_id: str = Field(min_length=1, max_length=128)
    """Any text that this seat has not used in this session. Send the same again to retry: it is applied once."""
    expected_version: int | None = Field(None, ge=0, le=LAST_VERSION)
    """The version that the seat last saw. `lock`, `rename` and the actions about finishing may go without."""
    action: Action
    """What to do."""
    dry_run: bool = False
    """Whether only to show what would happen. It is refused for whatever draws dice, and never shows a hidden seed."""

    @property
    def digest(self) -> str:
        # Defaults are left out, so that a field added in a later release does not change it.
        return sha256(f"{self.action.type} {self.model_dump_json(exclude_defaults=True)}".encode()).hexdigest()


class AfterRequest(SessionRequest):
    after: int | None = Field(None, ge=0, le=LAST_VERSION)
    """The version that you already have."""


class WatchRequest(AfterRequest):
    wait: float = Field(0, ge=0, le=30)
    """Seconds to wait for a version later than `after`."""


class FollowRequest(AfterRequest):
    after_at: str | None = Field(None, max_length=40)
    """The `at` of your event at version `after`. If the log now has another event there, you are told."""

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self.after or 0, at=self.after_at)


class EventsRequest(FollowRequest, WatchRequest):
    pass


class SessionLayoutRequest(Drawing, SessionRequest):
    pass


@operation(
    "createSession",
    "Sessions",
    routes=(Route("POST", "/v1/sessions", "createSession", status=201),),
    graphql="mutation",
    errors=(*STORE_ERRORS, "illegal", "over-quota"),
    example={"procedure": "terrain-setup", "options": {"theme": "jungle"}},
)
def create_session(resources: Resources, request: CreateSessionRequest) -> AsyncJob[Json[NewSession]]:
    """Begin a session. The answer holds every seat's token, once."""
    rules = PROCEDURES[request.procedure].plan(request.game_options(), resources.library, resources.limits)
    rules = Job(OPENING_WORK + rules.work, Pickled(rules.run))
    return AsyncJob(rules.work, partial(_create, request.procedure, rules, request.arrangements))


async def _create(procedure: str, rules: Job[Any], asked: Arrangements, context: Context) -> Json[NewSession]:
    begun, codes = await context.service.ledger.create(PROCEDURES[procedure], rules, asked, context.address)
    seats = [Seat(seat=seat, token=token) for seat, token in enumerate(begun.seat_tokens, start=1)]
    tokens = Tokens(seats=seats, join_codes=codes, creator_token=begun.creator_token)
    return Json(to_json(from_json(begun.session.view()) | tokens.model_dump()))


@operation(
    "session", "Sessions", routes=(Route("GET", "/v1/sessions/{id}", "getSession", streams=True),), errors=STORE_ERRORS
)
def session(resources: Resources, request: WatchRequest) -> AsyncJob[Json[Session]]:
    """A session as it stands. With `after` and `wait` this is a long poll."""
    return AsyncJob(READING_WORK, partial(_read, request))


async def _read(request: WatchRequest, context: Context) -> Json[Session]:
    seconds = context.patience(request.wait)
    snapshot = await context.service.watching.wait(request.id, request.after, seconds, context.address)
    return Json(snapshot.view())


@operation(
    "act",
    "Sessions",
    routes=(Route("POST", "/v1/sessions/{id}/actions", "act"),),
    graphql="mutation",
    errors=(*STORE_ERRORS, *MOVE_ERRORS),
    example={"requestId": "my-first-move", "expectedVersion": 1, "action": {"type": "roll"}},
)
def act(resources: Resources, request: ActRequest) -> AsyncJob[Json[Session]]:
    """Take an action with a seat's token, and get the session after it. A retry gets the first answer."""
    # What an action costs hangs on the session, so the ledger charges for a costly one once it has read that.
    return AsyncJob(READING_WORK, partial(_act, request))


async def _act(request: ActRequest, context: Context) -> Json[Session]:
    move = Move(
        session_id=request.id,
        request_id=request.request_id,
        digest=request.digest,
        action=request.action,
        expected_version=request.expected_version,
        dry_run=request.dry_run,
    )
    return Json(await context.service.ledger.act(move, context))


@operation(
    "sessionEvents",
    "Sessions",
    routes=(Route("GET", "/v1/sessions/{id}/events", "getEvents", streams=True),),
    errors=(*STORE_ERRORS, "stale-version"),
)
def session_events(resources: Resources, request: EventsRequest) -> AsyncJob[Json[EventList]]:
    """A session's log, from the event after `after`. If the log no longer holds that event, you must start again."""
    return AsyncJob(READING_WORK, partial(_read_events, request))


async def _read_events(request: EventsRequest, context: Context) -> Json[EventList]:
    watching = context.service.watching
    bookmark = request.bookmark
    snapshot = await watching.wait(request.id, bookmark.version, context.patience(request.wait), context.address)
    context.spend(events_work(snapshot, bookmark.version))
    events = await context.service.sessions.history.events_after(snapshot, bookmark, context)
    return Json(b'{"events":[%s]}' % b",".join(event.json for event in events))


async def follow_events(context: Context, request: FollowRequest) -> AsyncGenerator[Update, None]:
    """Every event after `after`, once and in order, until the session is finished."""
    await _admit_watcher(context, request.id)
    return context.service.watching.follow_events(request.id, request.bookmark, context)


async def follow_session(context: Context, request: AfterRequest) -> AsyncGenerator[Update, None]:
    """The session as it stands, unless it is at version `after`, and again as it changes, until it is finished."""
    await _admit_watcher(context, request.id)
    return context.service.watching.follow_session(request.id, request.after, context.address)


async def _admit_watcher(context: Context, session_id: str) -> None:
    await context.service.sessions.load(session_id, context.address)
    context.service.watching.check_room()


@operation(
    "sessionPack", "Sessions", routes=(Route("GET", "/v1/sessions/{id}/pack", "getSessionPack"),), errors=STORE_ERRORS
)
def session_pack(resources: Resources, request: SessionRequest) -> AsyncJob[Json[SessionPack]]:
    """The rules by which a session is played, with its creator's own pack if it has one."""
    return AsyncJob(READING_WORK, partial(_read_pack, request.id))


async def _read_pack(session_id: str, context: Context) -> Json[SessionPack]:
    sessions = context.service.sessions
    snapshot = await sessions.load(session_id, context.address)
    return Json(await sessions.history.pack(snapshot, context))


@operation(
    "sessionLayout",
    "Sessions",
    routes=(
        Route("GET", "/v1/sessions/{id}/layout", "getSessionLayout", files=MAP_FILES),
        *file_routes("/v1/sessions/{id}", "getSessionLayout", "The board of a terrain set-up as it stands"),
    ),
    graphql=None,
    errors=STORE_ERRORS,
)
def session_layout(resources: Resources, request: SessionLayoutRequest) -> AsyncJob[Json[Layout] | File]:
    """The board of a terrain set-up as it stands: as JSON, or as a map, a set-up sheet or a VTT file."""
    return AsyncJob(READING_WORK, partial(_read_layout, request))


async def _read_layout(request: SessionLayoutRequest, context: Context) -> Any:
    service = context.service
    snapshot = await service.sessions.load(request.id, context.address)
    if not isinstance(snapshot.procedure, TerrainSetup):
        raise refusal("not-found", f"A {snapshot.procedure.name} session has no layout.", where="id")
    layout = from_json(snapshot.view())["state"]["layout"]
    if request.format == "json":
        return Json(to_json(layout))
    board = Board(**layout["board"])
    work = drawing_work(board, len(layout["pieces"]), request.format, request, service.settings.max_pixels)
    # All who watch a table get one drawing of each version of its board.
    key = sha256(snapshot.last_record + request.model_dump_json().encode()).digest()
    context.spend(work)
    drawing = partial(_draw_board, snapshot, request.format, request, service.settings)
    start = partial(service.workers.in_process, drawing, context.address, work)
    return await context.share(service.answers, key, start, max(COSTLY, work))


def _draw_board(snapshot: Snapshot, wanted: MapFormat, options: MapOptions, settings: Settings) -> Answer:
    position = snapshot.position()
    layout = layout_so_far(position.opening, position.state)
    return draw(position.state.field, layout, wanted, options, settings, session_layout_link(position.opening.id))


@operation(
    "deleteSession",
    "Sessions",
    routes=(
        Route("DELETE", "/v1/sessions/{id}", "deleteSession"),
        Route("POST", "/v1/sessions/{id}/delete", "postDeleteSession"),
    ),
    graphql="mutation",
    errors=(*STORE_ERRORS, "bad-token"),
)
def delete_session(resources: Resources, request: SessionRequest) -> AsyncJob[DeletedSession]:
    """Delete a session with its `creatorToken`. It no longer counts towards the quota of the address that made it."""
    return AsyncJob(READING_WORK, partial(_delete, request.id))


async def _delete(session_id: str, context: Context) -> DeletedSession:
    await context.service.ledger.delete(session_id, context.token)
    return DeletedSession(id=session_id)
