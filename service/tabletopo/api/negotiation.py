"""What a client's `Accept`, `Accept-Encoding` and `If-None-Match` headers ask for."""

from functools import lru_cache

from starlette.requests import Request

JSON = "application/json"
EVENT_STREAM = "text/event-stream"
REMEMBERED_HEADERS = 64


@lru_cache(maxsize=REMEMBERED_HEADERS)
def _qualities(header: str) -> dict[str, float]:
    """Each name in a header such as `gzip;q=0.5, br`, with its weight."""
    qualities = {}
    for item in header.lower().split(","):
        name, *parameters = item.split(";")
        qualities[name.strip()] = _quality(parameters)
    return qualities


def _quality(parameters: list[str]) -> float:
    for parameter in parameters:
        name, _, value = parameter.partition("=")
        if name.strip() == "q":
            try:
                return float(value)
            except ValueError:
                return 0
    return 1


def _whole_header(request: Request, name: str) -> str:
    """A list may be spread over several lines."""
    return ",".join(request.headers.getlist(name))


def accepted_types(request: Request) -> dict[str, float]:
    """The weight of each media type that the client names. A wildcard is just another name."""
    return _qualities(_whole_header(request, "accept"))


def names_type(request: Request, media_type: str) -> bool:
    return accepted_types(request).get(media_type, 0) > 0


def takes_gzip(request: Request) -> bool:
    encodings = _qualities(_whole_header(request, "accept-encoding"))
    return encodings.get("gzip", encodings.get("*", 0)) > 0


def already_has(request: Request, entity_tag: str) -> bool:
    """By the weak comparison that `If-None-Match` calls for."""
    header = _whole_header(request, "if-none-match")
    if not header:
        return False
    tags = [tag.strip().removeprefix("W/") for tag in header.split(",")]
    return "*" in tags or entity_tag.removeprefix("W/") in tags
