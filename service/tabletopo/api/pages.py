"""The table-side page and the two explorers. None of them asks anything of another host."""

import base64
import hashlib
from functools import partial
from pathlib import Path
from typing import Any

from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.routing import Route
from starlette.staticfiles import StaticFiles

from tabletopo.api.negotiation import takes_gzip
from tabletopo.api.responses import SENT_WHOLE, WORTH_COMPRESSING
from tabletopo.faults import quoted, refusal

STATIC = Path(__file__).with_name("static")
FILES = StaticFiles(directory=STATIC)


def _import_map_source() -> str:
    """An import map cannot be a file of its own, so the policy allows the page's by its hash."""
    page = (STATIC / "index.html").read_text(encoding="utf-8")
    import_map = page.partition('<script type="importmap">')[2].partition("</script>")[0]
    digest = hashlib.sha256(import_map.encode()).digest()
    return f"'sha256-{base64.b64encode(digest).decode()}'"


PAGE_POLICY = {
    "default-src": "'none'",
    "script-src": f"'self' {_import_map_source()}",
    "style-src": "'self'",
    "img-src": "'self' blob:",
    "connect-src": "'self'",
    "base-uri": "'none'",
    "form-action": "'none'",
    "frame-ancestors": "'none'",
}
# Swagger UI and GraphiQL set styles inline, and embed their icons and fonts.
EXPLORER_POLICY = PAGE_POLICY | {
    "style-src": "'self' 'unsafe-inline'",
    "img-src": "'self' blob: data:",
    "font-src": "data:",
}


async def static_file(name: str, request: Request, vary: str | None = None) -> Any:
    """A response, which is wrapped in Starlette's compression where that is wanted."""
    try:
        response = await FILES.get_response(name, request.scope)
    except HTTPException:
        raise refusal("not-found", f"There is no file {quoted(name)}.", rule="unknown-id", where="file") from None
    policy = EXPLORER_POLICY if name.startswith("explorers/") else PAGE_POLICY
    response.headers["content-security-policy"] = "; ".join(f"{part} {sources}" for part, sources in policy.items())
    response.headers["referrer-policy"] = "no-referrer"
    response.headers["x-content-type-options"] = "nosniff"
    response.headers["cache-control"] = "no-cache"
    if vary:
        response.headers["vary"] = vary
    # A client that stalls in the middle of a larger file would hold a compressor's memory.
    is_small = int(response.headers.get("content-length", 0)) <= SENT_WHOLE
    if is_small and takes_gzip(request):
        return GZipMiddleware(response, minimum_size=WORTH_COMPRESSING)
    response.headers.add_vary_header("Accept-Encoding")
    return response


async def _named_file(request: Request) -> Any:
    return await static_file(request.path_params["name"], request)


PAGE_ROUTES = [
    Route("/", partial(static_file, "index.html")),
    Route("/docs", partial(static_file, "explorers/rest.html")),
    Route("/static/{name:path}", _named_file),
]
