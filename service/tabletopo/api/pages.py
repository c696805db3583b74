"""The table-side page and the two explorers. None of them asks anything of another host."""

from functools import cache
from pathlib import Path

from tabletopo.api.exchange import Call, Handler, Reply
from tabletopo.faults import find

STATIC = Path(__file__).with_name("static")
MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}
STRICT = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'"
STRICT += "; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
# Swagger UI and GraphiQL set styles inline, and embed their icons and fonts.
FOR_EXPLORERS = STRICT.replace("style-src 'self'", "style-src 'self' 'unsafe-inline'; font-src data:").replace(
    "blob:", "blob: data:"
)


@cache
def _files() -> dict[str, Path]:
    return {
        path.relative_to(STATIC).as_posix().lower(): path for path in STATIC.rglob("*") if path.suffix in MEDIA_TYPES
    }


def static_file(name: str) -> Reply:
    path, policy = find(_files(), name, "file"), FOR_EXPLORERS if name.startswith("explorers/") else STRICT
    headers = [(b"content-security-policy", policy.encode()), (b"referrer-policy", b"no-referrer")]
    return Reply(
        path.read_bytes(), f"{MEDIA_TYPES[path.suffix]}; charset=utf-8".encode(), cache=b"no-cache", headers=headers
    )


def _page(name: str | None) -> dict[str, Handler]:
    async def handle(call: Call) -> Reply:
        return static_file(name or call.path_values["name"])

    return {"GET": handle}


PAGES = {"/": _page("index.html"), "/docs": _page("explorers/rest.html"), "/static/{name:path}": _page(None)}
