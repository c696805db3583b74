"""Reading a request, more strictly than Starlette does: nothing is repaired, dropped or left unbounded."""

import asyncio
from functools import lru_cache, partial
from ipaddress import IPv6Address, IPv6Network
from typing import Any
from urllib.parse import parse_qsl

from pydantic_core import from_json
from starlette.requests import ClientDisconnect, HTTPConnection, Request

from tabletopo.faults import Refusal, quoted, refusal
from tabletopo.operations.context import LARGEST_FIGURE, Context
from tabletopo.operations.service import Service
from tabletopo.packs.document import MOST_VALUES, refuse_deep

SECONDS_FOR_A_BODY = 60
WORK_PER_JSON_BYTE = 0.25
LONGEST_NAME = 60
"""Of a caller's parameter, in a fault."""
SUBSCRIBER_PREFIX = 64
"""One IPv6 subscriber has a whole network of this size."""
UTF8_MARK = b"\xef\xbb\xbf"


def context_of(connection: HTTPConnection, service: Service) -> Context:
    client = connection.scope.get("client")
    context = Context(service, _address(client[0]) if client else "")
    authorization = connection.headers.getlist("authorization")
    if authorization:
        context.token = bearer_token(authorization[-1])
    if isinstance(connection, Request):
        context.departure = partial(_departure, connection)
    return context


@lru_cache(maxsize=1024)
def _address(host: str) -> str:
    """What limits count a caller by."""
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or IPv6Network((int(address), SUBSCRIBER_PREFIX), strict=False))


async def _departure(request: Request) -> None:
    while True:
        message = await request.receive()
        if message["type"] == "http.disconnect":
            return


def bearer_token(authorization: str) -> str | None:
    scheme, _, token = authorization.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def read_query(request: Request) -> dict[str, str]:
    try:
        pairs = parse_qsl(request.scope["query_string"].decode(), keep_blank_values=True, errors="strict")
    except UnicodeDecodeError:
        raise refusal("unreadable", "The query string is not UTF-8.") from None
    parameters = {}
    for name, value in pairs:
        if name in parameters:
            raise refusal("invalid", f"The parameter {quoted(name)} is given twice.", where=name[:LONGEST_NAME])
        parameters[name] = value
    return parameters


async def read_body(request: Request, most_bytes: int) -> bytes:
    """Refuses a large body as soon as that shows, be it declared or chunked."""
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > most_bytes:
        raise _too_large(int(declared), most_bytes)
    body = bytearray()
    try:
        async with asyncio.timeout(SECONDS_FOR_A_BODY):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most_bytes:
                    raise _too_large(len(body), most_bytes)
    except (TimeoutError, ClientDisconnect):
        raise refusal("unreadable", "The body did not arrive whole.") from None
    return bytes(body)


def _too_large(size: int, most_bytes: int) -> Refusal:
    message = f"The body has over {most_bytes:,} bytes."
    return refusal("too-large", message, rule="limit", measured=min(size, LARGEST_FIGURE), limit=most_bytes)


def parse_json(text: bytes, context: Context) -> Any:
    """Charges for its size, and refuses JSON that is too deep or has too many values."""
    context.size += len(text)
    context.charge_for_reading(WORK_PER_JSON_BYTE * len(text))
    try:
        data = from_json(text.removeprefix(UTF8_MARK), allow_inf_nan=False)
    except ValueError as error:
        raise refusal("unreadable", f"This is not JSON: {error}.") from None
    brackets = text.count(b"[") + text.count(b"{")
    may_pass_a_limit = len(text) > MOST_VALUES or brackets > context.settings.max_nesting
    if may_pass_a_limit:
        refuse_deep(data, context.settings)
    return data


def as_object(data: Any) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise refusal("invalid", "The JSON must be an object.")
    return data
