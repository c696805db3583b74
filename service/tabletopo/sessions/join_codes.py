"""Short codes with which a device claims a seat.

A code names the token that it is to replace. The log decides who replaces it first, so a code never changes.
"""

import hmac
import math
import re
import secrets
import time
import unicodedata
from base64 import urlsafe_b64encode
from dataclasses import dataclass
from hashlib import sha256

from tabletopo.faults import Refusal, quoted, refusal
from tabletopo.model import Model
from tabletopo.sessions.documents import JoinCode
from tabletopo.sessions.records import time_text
from tabletopo.sessions.snapshots import Snapshot
from tabletopo.sessions.tokens import TOKEN_BYTES
from tabletopo.store.log import Store

ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Without 0, 1, I, L, O and U, which are taken for one another or for V."""
GROUP = 4
LENGTH = 2 * GROUP
SECONDS_FOR_RETRIES = 60 * 60
"""A code is remembered this long after it expires, for a claim whose answer was lost."""
_SEPARATORS = re.compile("[\\s\\-\N{HYPHEN}-\N{HORIZONTAL BAR}\N{MINUS SIGN}]")
"""A phone's keyboard may turn a hyphen into any dash."""


class Invitation(Model):
    """What is stored under a code."""

    session_id: str
    seat: int
    token_hash: str
    """The seat's, when the code was made."""
    expires: int
    """In Unix time."""


@dataclass(frozen=True)
class Joining:
    """One device's try with a code."""

    invitation: Invitation
    token: str
    """The same for each retry, and for no other request."""

    def check(self, session: Snapshot) -> None:
        """Refuse unless the code can still claim its seat."""
        invitation = self.invitation
        if session.token_hashes[invitation.seat - 1] != invitation.token_hash:
            raise _no_such_code("code-used", "This join code's seat has been claimed. Ask for a new code.")
        if time.time() >= invitation.expires:
            raise _no_such_code("code-expired", "This join code has expired. Ask for a new one.")


async def invite(store: Store, session: Snapshot, seat: int, seconds: float) -> JoinCode:
    """A fresh code for a seat. It and any others for that seat work until one is used."""
    expires = math.ceil(time.time() + seconds)
    invitation = Invitation(
        session_id=session.id, seat=seat, token_hash=session.token_hashes[seat - 1], expires=expires
    )
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
        if await store.put_document(_key(code), invitation.model_dump_json().encode(), seconds + SECONDS_FOR_RETRIES):
            return JoinCode(code=f"{code[:GROUP]}-{code[GROUP:]}", seat=seat, expires_at=time_text(expires))


async def look_up(store: Store, code: str, request_id: str) -> Joining:
    """`code` is as `plain_code` gives it."""
    stored = await store.get_document(_key(code))
    if stored is None:
        raise _no_such_code("unknown-code", "There is no such join code. Check it, or ask for a new one.")
    invitation = Invitation.model_validate_json(stored)
    # Only a token's hash is ever stored, so a retry has to arrive at the same token by itself.
    secret = hmac.digest(f"{code} {invitation.token_hash}".encode(), request_id.encode(), "sha256")
    return Joining(invitation, urlsafe_b64encode(secret[:TOKEN_BYTES]).decode())


def plain_code(typed: str) -> str:
    """A code in capitals, without spaces or dashes. Refuses what cannot be one."""
    code = _SEPARATORS.sub("", unicodedata.normalize("NFKC", typed)).upper()
    stray = next((character for character in code if character not in ALPHABET), None)
    if stray:
        message = f"A join code has no {quoted(stray)}: only the digits 2 to 9, and letters other than I, L, O and U."
        raise refusal("invalid", message, rule="invalid-field", where="code")
    if len(code) != LENGTH:
        message = f"A join code has {LENGTH} letters and digits, and this has {len(code)}."
        raise refusal("invalid", message, rule="invalid-field", where="code", measured=len(code), limit=LENGTH)
    return code


def _key(code: str) -> str:
    return f"join:{sha256(code.encode()).hexdigest()}"


def _no_such_code(rule: str, message: str) -> Refusal:
    return refusal("not-found", message, rule=rule, where="code")
