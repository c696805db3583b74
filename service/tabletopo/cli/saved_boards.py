"""The saved boards of the server that `--base-url` names. The command line has no store of its own."""

import json
from http.client import HTTPException
from typing import Any, TypeVar
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

from tabletopo.faults import read_as, refusal
from tabletopo.generator.requests import Layout
from tabletopo.model import Model
from tabletopo.operations.saving import BoardReceipt

M = TypeVar("M", bound=Model)

TIMEOUT_SECONDS = 30


def fetch_board(origin: str, board_id: str) -> Layout:
    return _call(f"{origin}/v1/boards/{quote(board_id, safe='')}", None, Layout)


def save_board(origin: str, layout: Layout, pack: str | None) -> str:
    """Its id."""
    body = {"layout": layout.model_dump(mode="json", exclude={"replay"}), "pack": pack}
    return _call(f"{origin}/v1/boards", json.dumps(body).encode(), BoardReceipt).id


def _call(url: str, body: bytes | None, answer: type[M]) -> M:
    request = Request(url, body, {"Content-Type": "application/json", "Accept": "application/json"})
    try:
        with urlopen(request, timeout=TIMEOUT_SECONDS) as response:
            return read_as(answer, json.load(response))
    except HTTPError as error:
        reason = _detail_of(error)
    except (OSError, HTTPException) as error:
        reason = f"The server cannot be reached: {getattr(error, 'reason', error)}."
    except ValueError:
        reason = "The answer is not Tabletopo's."
    raise refusal("invalid", f"{url}: {reason}", where="baseUrl")


def _detail_of(error: HTTPError) -> Any:
    is_problem = error.headers.get_content_type() == "application/problem+json"
    return json.load(error).get("detail") if is_problem else f"The server answered {error.code}."
