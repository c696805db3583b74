"""Handing over a session's seats, and asking which one a token holds."""

from functools import partial

from pydantic import Field
from pydantic_core import from_json, to_json

from tabletopo.jobs import COSTLY
from tabletopo.model import Model
from tabletopo.operations.answers import Json
from tabletopo.operations.context import Context
from tabletopo.operations.operation import STORE_ERRORS, AsyncJob, Route, operation
from tabletopo.operations.resources import Resources
from tabletopo.operations.session_documents import JoinedSession, SeatToken
from tabletopo.operations.sessions import READING_WORK, SessionRequest
from tabletopo.sessions import join_codes
from tabletopo.sessions.actions import PlayerName
from tabletopo.sessions.documents import JoinCode, Player
from tabletopo.sessions.tokens import seat_of

CODE_WORK = COSTLY
"""Each code that is made or tried counts towards the rate limit, which is what keeps one from being guessed."""


class JoinRequest(Model):
    """One device's claim of a seat."""

    code: str = Field(max_length=40)
    """The join code, in any letter case, with or without spaces and dashes."""
    request_id: str = Field(min_length=16, max_length=128)
    """Random text that nobody else could guess, such as a UUID. A retry with the same gets the same token."""
    name: PlayerName | None = None
    """The player's name. Left out, the seat keeps any that it has."""


@operation(
    "seat",
    "Sessions",
    routes=(Route("GET", "/v1/sessions/{id}/seat", "getSeat"),),
    errors=(*STORE_ERRORS, "bad-token"),
)
def seat(resources: Resources, request: SessionRequest) -> AsyncJob[Json[Player]]:
    """The seat that your token holds."""
    return AsyncJob(READING_WORK, partial(_read_seat, request.id))


async def _read_seat(session_id: str, context: Context) -> Json[Player]:
    session = await context.service.sessions.load(session_id, context.address)
    return Json(session.players[seat_of(context.token, session.token_hashes) - 1])


@operation(
    "createJoinCode",
    "Sessions",
    routes=(Route("POST", "/v1/sessions/{id}/join-codes", "createJoinCode"),),
    graphql="mutation",
    errors=(*STORE_ERRORS, "bad-token"),
)
def create_join_code(resources: Resources, request: SessionRequest) -> AsyncJob[JoinCode]:
    """A short code for your token's seat: to invite a player, or to move to another device."""
    return AsyncJob(CODE_WORK, partial(_invite, request.id))


async def _invite(session_id: str, context: Context) -> JoinCode:
    session = await context.service.sessions.load(session_id, context.address)
    own_seat = seat_of(context.token, session.token_hashes)
    return await context.service.ledger.invite(session, own_seat)


@operation(
    "joinSession",
    "Sessions",
    routes=(Route("POST", "/v1/join", "joinSession"),),
    graphql="mutation",
    errors=(*STORE_ERRORS, "over-quota", "illegal"),
    example={"code": "K7QM-4XPD", "requestId": "make-this-text-a-random-one", "name": "Sam"},
)
def join_session(resources: Resources, request: JoinRequest) -> AsyncJob[Json[JoinedSession]]:
    """Claim a seat with a join code. You get a new token, and the seat's earlier one stops working."""
    return AsyncJob(CODE_WORK, partial(_join, request.but(code=join_codes.plain_code(request.code))))


async def _join(request: JoinRequest, context: Context) -> Json[JoinedSession]:
    joining = await join_codes.look_up(context.service.store, request.code, request.request_id)
    session = await context.service.ledger.join(joining, request.name, context)
    own = SeatToken(seat=joining.invitation.seat, token=joining.token)
    return Json(to_json(from_json(session.view()) | own.model_dump()))
