"""An answer as a response: cached, compressed and sent in slices, as its size and its request call for."""

import asyncio
import gzip
import zlib
from collections.abc import AsyncIterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from tabletopo.api.negotiation import JSON, already_has, takes_gzip
from tabletopo.files import File
from tabletopo.operations.answers import Answer, Lifetime

WORTH_COMPRESSING = 1400
"""Bytes. Anything smaller fits one packet as it is."""
SENT_WHOLE = 64 * 1024
SLICE = 16 * 1024
"""Bytes. A larger answer goes in slices, so a client that reads slowly does not hold a copy of all of it."""
FASTEST_COMPRESSION = 1
ALREADY_COMPRESSED = ("image/png", "application/pdf")
SHOWN_IN_A_BROWSER = ("svg", "png", "pdf")
CACHE_CONTROL = {lifetime: f"public, max-age={lifetime.value}" for lifetime in Lifetime} | {Lifetime.NONE: "no-store"}


@dataclass
class _Derived:
    """What is worked out once for a large answer, however many callers share it."""

    entity_tag: str
    compressed: asyncio.Future[bytes] | None = None


_derived: WeakKeyDictionary[Answer, _Derived] = WeakKeyDictionary()


async def respond(
    request: Request, answer: Answer, lifetime: Lifetime = Lifetime.NONE, media_type: str = JSON, status: int = 200
) -> Response:
    body = answer.content
    headers = {"cache-control": CACHE_CONTROL[lifetime]}
    if isinstance(answer, File):
        media_type = answer.media_type
        headers |= _file_headers(answer)
    is_compressible = len(body) >= WORTH_COMPRESSING and media_type not in ALREADY_COMPRESSED
    if is_compressible:
        headers["vary"] = "Accept-Encoding"
    if lifetime:
        headers["etag"] = _entity_tag(body) if len(body) < WORTH_COMPRESSING else _derived_from(answer).entity_tag
        if already_has(request, headers["etag"]):
            return Response(status_code=304, headers=headers)
    if is_compressible and takes_gzip(request):
        body = await _compressed(answer)
        headers["content-encoding"] = "gzip"
    if len(body) <= SENT_WHOLE:
        response = Response(body, status, headers, media_type)
    else:
        headers["content-length"] = str(len(body))
        response = StreamingResponse(_slices(body), status, headers, media_type)
    if isinstance(answer, File):
        for warning in answer.warnings:
            response.headers.append("tabletopo-warning", warning)
    return response


def _file_headers(file: File) -> dict[str, str]:
    disposition = "inline" if file.extension in SHOWN_IN_A_BROWSER else "attachment"
    headers = {"content-disposition": f'{disposition}; filename="{file.name}"', "x-content-type-options": "nosniff"}
    if file.extension == "svg":
        headers["content-security-policy"] = "default-src 'none'"
    return headers


def _entity_tag(body: bytes) -> str:
    return f'W/"{len(body):x}-{zlib.crc32(body):x}"'


def _derived_from(answer: Answer) -> _Derived:
    if answer not in _derived:
        _derived[answer] = _Derived(_entity_tag(answer.content))
    return _derived[answer]


async def _compressed(answer: Answer) -> bytes:
    derived = _derived_from(answer)
    if derived.compressed is None:
        loop = asyncio.get_running_loop()
        if len(answer.content) > SENT_WHOLE:
            derived.compressed = loop.run_in_executor(None, gzip.compress, answer.content, FASTEST_COMPRESSION)
        else:
            derived.compressed = loop.create_future()
            derived.compressed.set_result(gzip.compress(answer.content, FASTEST_COMPRESSION))
    return await asyncio.shield(derived.compressed)


async def _slices(body: bytes) -> AsyncIterator[bytes]:
    for start in range(0, len(body), SLICE):
        yield body[start : start + SLICE]
