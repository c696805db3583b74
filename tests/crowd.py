"""Many clients at once, each on a connection of its own. httpx is too slow to play hundreds of them."""

import asyncio
import json
import resource
from dataclasses import dataclass

_, _MOST_FILES = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (min(_MOST_FILES, 10_000), _MOST_FILES))


@dataclass
class Reply:
    status: int
    content: bytes

    def json(self):
        return json.loads(self.content)


class Client:
    """`async with` opens and closes its connection."""

    def __init__(self, server, address=None):
        self.port = server.port
        self.headers = {"Host": "x"} | ({"X-Forwarded-For": address} if address else {})

    async def __aenter__(self):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        return self

    async def __aexit__(self, *_):
        self.writer.close()
        await self.writer.wait_closed()

    def send(self, path, body=None, token=None):
        content = b"" if body is None else json.dumps(body).encode()
        headers = self.headers | {"Content-Length": len(content)}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        lines = [f"{'GET' if body is None else 'POST'} {path} HTTP/1.1"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        self.writer.write("\r\n".join([*lines, "", ""]).encode() + content)

    async def receive(self):
        status_line, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = dict(line.lower().split(": ", 1) for line in lines)
        return Reply(int(status_line.split()[1]), await self.reader.readexactly(int(headers.get("content-length", 0))))

    async def call(self, path, body=None, token=None):
        self.send(path, body, token)
        return await self.receive()

    async def take_first_choice(self, session, tokens):
        choice = session["choices"][0]
        version = session["version"]
        body = {"requestId": str(version), "expectedVersion": version, "action": choice["action"]}
        return await self.call(f"/v1/sessions/{session['id']}/actions", body, tokens[choice["seat"]])


async def call_once(server, path, body=None, address=None):
    async with Client(server, address) as client:
        return await client.call(path, body)


def all_at_once(server, paths, body=None):
    async def call_all():
        return await asyncio.gather(*(call_once(server, path, body) for path in paths))

    return asyncio.run(call_all())


def tokens_of(new_session):
    return {seat["seat"]: seat["token"] for seat in new_session["seats"]}
