"""Plays both seats of a jungle set-up. Whatever fails on the way, no action is lost or doubled."""

import json
import os
import time
import uuid
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

API = os.environ.get("TABLETOPO_URL", "http://127.0.0.1:8000")


def post(path: str, body: dict[str, Any], token: str = "") -> Any:
    """Sends the very same request until it has an answer. A repeated `requestId` gets the first answer again."""
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    request = Request(API + path, json.dumps(body).encode(), headers)
    for attempt in range(12):
        try:
            with urlopen(request, timeout=30) as answer:
                return json.load(answer)
        except HTTPError as error:
            if error.code not in (429, 502, 503, 504):
                raise SystemExit(json.load(error)["detail"]) from None
            time.sleep(int(error.headers.get("Retry-After", 1)))
        except (OSError, HTTPException):
            time.sleep(min(5, 0.2 * 2**attempt))
    raise SystemExit(f"{API} does not answer.")


session = post("/v1/sessions", {"procedure": "terrain-setup", "options": {"theme": "jungle", "generator": 2}})
tokens = {seat["seat"]: seat["token"] for seat in session["seats"]}
while session["status"] == "active":
    choice = session["choices"][0]
    print(f"Seat {choice['seat']}: {choice['label']}")
    action = {"requestId": str(uuid.uuid4()), "expectedVersion": session["version"], "action": choice["action"]}
    session = post(f"/v1/sessions/{session['id']}/actions", action, tokens[choice["seat"]])
print(f"Done at version {session['version']}: {API}{session['state']['layout']['link']}?format=svg")
