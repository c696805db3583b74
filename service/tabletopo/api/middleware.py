"""What every response gets: a request id, open CORS, a line in the log, and a problem in place of a crash.

Starlette's CORS middleware leaves its header off an answer to a request with no `Origin`, which a cache would then
hand to a browser, and it answers a preflight otherwise than version 1.0 did.
"""

import re
import secrets
from itertools import count
from time import perf_counter

from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tabletopo.api.problems import crash, problem_response
from tabletopo.api.telemetry import REQUEST_ID, Telemetry

SAFE_REQUEST_ID = re.compile(rb"[\w.-]{1,64}")
OPEN_TO_ANY_ORIGIN = [(b"access-control-allow-origin", b"*"), (b"vary", b"Origin")]
EXPOSE_ALL_HEADERS = (b"access-control-expose-headers", b"*")
CLOSE = (b"connection", b"close")
ABSOLUTE_TARGETS = ("http://", "https://")
"""A request line may name the whole URL, as it does through a forward proxy."""


class Envelope:
    def __init__(self, app: ASGIApp, telemetry: Telemetry) -> None:
        self._app = app
        self._telemetry = telemetry
        self._worker_id = secrets.token_hex(4)
        self._numbers = count()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        if scope["path"].startswith(ABSOLUTE_TARGETS):
            scope["path"] = "/" + "".join(scope["path"].split("/", maxsplit=3)[3:])
        # A trailing slash makes no difference, and there are no redirects.
        scope["path"] = scope["path"].removesuffix("/") or "/"
        headers = dict(scope["headers"])
        scope[REQUEST_ID] = self._request_id(headers.get(b"x-request-id"))
        if scope["type"] == "websocket":
            await self._app(scope, receive, send)
            return
        added = [*OPEN_TO_ANY_ORIGIN, (b"x-request-id", scope[REQUEST_ID].encode())]
        if b"origin" in headers:
            added.append(EXPOSE_ALL_HEADERS)
        if scope["http_version"] == "1.0":
            added.append(CLOSE)
        await self._answer(scope, receive, send, added)

    def _request_id(self, given: bytes | None) -> str:
        if given and SAFE_REQUEST_ID.fullmatch(given):
            return given.decode()
        return f"{self._worker_id}-{next(self._numbers):x}"

    async def _answer(self, scope: Scope, receive: Receive, send: Send, added: list[tuple[bytes, bytes]]) -> None:
        began = perf_counter()
        has_started = False

        async def send_with_headers(message: Message) -> None:
            nonlocal has_started
            if message["type"] == "http.response.start":
                has_started = True
                message["headers"] = [*message["headers"], *added]
                self._telemetry.answered(scope, message["status"], perf_counter() - began)
            await send(message)

        try:
            await self._app(scope, receive, send_with_headers)
        except Exception as error:
            # Left to the server, it would be logged with its message, which may hold a secret.
            self._telemetry.crashed(scope, error)
            if not has_started:
                response = problem_response(Request(scope), crash())
                await response(scope, receive, send_with_headers)
