"""The secrets with which seats act and a creator deletes. Only their hashes are stored."""

import hmac
import secrets
from hashlib import sha256

from tabletopo.faults import refusal

TOKEN_BYTES = 24


def new_token() -> str:
    return secrets.token_urlsafe(TOKEN_BYTES)


def token_hash(token: str | None) -> str:
    return sha256((token or "").encode(errors="replace")).hexdigest()


def matches(token: str | None, stored_hash: str) -> bool:
    return bool(token) and hmac.compare_digest(stored_hash, token_hash(token))


def seat_of(token: str | None, token_hashes: list[str]) -> int:
    for seat, stored_hash in enumerate(token_hashes, start=1):
        if matches(token, stored_hash):
            return seat
    message = "This needs a seat's token, as `Authorization: Bearer <token>`."
    if token:
        message += " One stops working once its seat is claimed with a join code."
    raise refusal("bad-token", message)
