"""The ASGI application: routing, CORS, caching, compression and request ids, in one pass."""

import asyncio
import re
import secrets
import zlib
from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager
from itertools import count
from time import perf_counter
from typing import Any

from starlette.routing import Router, compile_path
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tabletopo.api.exchange import JSON, NO_STORE, Call, Handler, Headers, Reply
from tabletopo.api.problems import crash, problem
from tabletopo.api.telemetry import Telemetry
from tabletopo.faults import Refusal, refusal, unknown
from tabletopo.operations.context import Service

Handlers = Mapping[str, Mapping[str, Handler]]
"""By path, then by method."""

ANY_ORIGIN = (b"access-control-allow-origin", b"*")
PREFLIGHT: Headers = [
    (b"access-control-allow-methods", b"GET, POST"),
    (b"access-control-allow-headers", b"authorization, content-type, if-none-match, last-event-id, x-request-id, *"),
    (b"access-control-max-age", b"86400"),
]
WORTH_COMPRESSING = 1400
LARGE = 100_000
_REQUEST_ID = re.compile(rb"[\w.-]{1,64}")


class Gateway:
    def __init__(
        self,
        service: Service,
        telemetry: Telemetry,
        handlers: Handlers,
        websocket: ASGIApp,
        lifespan: Callable[[Any], AbstractAsyncContextManager[None]],
    ) -> None:
        self._service, self._telemetry, self._handlers, self._websocket = service, telemetry, handlers, websocket
        self._lifespan = Router(lifespan=lifespan)
        self._patterns = [(compile_path(path)[0], path) for path in handlers if "{" in path]
        self._ids = map(f"{secrets.token_hex(4)}-{{:x}}".format, count())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await (self._lifespan if scope["type"] == "lifespan" else self._websocket)(scope, receive, send)
            return
        began, call = perf_counter(), Call(scope, receive, self._service)
        given = call.headers.get(b"x-request-id")
        request_id = scope["request_id"] = given.decode() if given and _REQUEST_ID.fullmatch(given) else next(self._ids)
        route = self._route(call)
        try:
            reply = await self._answer(call, route)
        except Refusal as refused:
            reply = problem(refused)
        except Exception as error:
            self._telemetry.crashed(request_id, error)
            reply = problem(crash())
        headers, seconds = [ANY_ORIGIN, (b"x-request-id", request_id.encode())], perf_counter() - began
        if b"origin" in call.headers:
            headers.append((b"access-control-expose-headers", b"*"))
        method = call.method if call.method in ("GET", "POST") else "other"
        if isinstance(reply, Reply):
            await _send(call, reply, headers, send)
            self._telemetry.answered(request_id, method, route or "unknown", reply.status, reply.code, seconds)
        else:
            self._telemetry.answered(request_id, method, route or "unknown", 200, None, seconds)
            await _stream(call, reply, headers, send)

    def _route(self, call: Call) -> str | None:
        path = call.scope["path"]
        path = path.removesuffix("/") or path
        if path in self._handlers and "{" not in path:
            return str(path)
        for pattern, route in self._patterns:
            if match := pattern.match(path):
                call.path_values = match.groupdict()
                return route
        return None

    async def _answer(self, call: Call, route: str | None) -> Reply | ASGIApp:
        handlers = self._handlers[route] if route else {}
        if handler := handlers.get("GET" if call.method == "HEAD" else call.method):
            return await handler(call)
        if call.method != "OPTIONS" and route is None:
            raise refusal("not-found", unknown("route", call.scope["path"], self._handlers))
        allow = (b"allow", ", ".join([*handlers, *["HEAD"] * ("GET" in handlers), "OPTIONS"]).encode())
        if call.method == "OPTIONS":
            return Reply(b"", status=204, headers=[*PREFLIGHT, allow])
        reply = problem(refusal("method-not-allowed", f"{route} takes {' and '.join(handlers)}."))
        reply.headers.append(allow)
        return reply


async def _send(call: Call, reply: Reply, headers: Headers, send: Send) -> None:
    body = reply.body
    headers += reply.headers
    headers.append((b"cache-control", reply.cache))
    if reply.media_type != JSON:
        headers.append((b"x-content-type-options", b"nosniff"))
    if len(body) >= WORTH_COMPRESSING:
        headers.append((b"vary", b"accept-encoding"))
    if reply.cache is not NO_STORE:
        tag = b'"%x-%x"' % (len(body), zlib.crc32(body))
        headers.append((b"etag", b"W/" + tag))
        if tag in call.headers.get(b"if-none-match", b""):
            reply.status, body = 304, b""
    if (
        len(body) >= WORTH_COMPRESSING
        and _takes_gzip(call)
        and reply.media_type not in (b"image/png", b"application/pdf")
    ):
        body = zlib.compress(body, 1, 31) if len(body) < LARGE else await asyncio.to_thread(zlib.compress, body, 1, 31)
        headers.append((b"content-encoding", b"gzip"))
    if reply.status not in (204, 304):
        headers += ((b"content-type", reply.media_type), (b"content-length", b"%d" % len(body)))
    await send({"type": "http.response.start", "status": reply.status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


def _takes_gzip(call: Call) -> bool:
    return bool(re.search(rb"gzip(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))", call.headers.get(b"accept-encoding", b"")))


async def _stream(call: Call, stream: ASGIApp, headers: Headers, send: Send) -> None:
    async def with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], *headers]
        await send(message)

    await stream(call.scope, call.receive, with_headers)
