"""Keys, seeds and commitments, `tournament/1`. Released algorithms are never edited: see docs/tournaments.md."""

import json
import re
import unicodedata
from hashlib import sha256
from typing import Any

from tabletopo.dice.stream import child
from tabletopo.faults import refusal
from tabletopo.tournaments.documents import Announcement, Mode, Reveal, Spelling

VERSION = 1
_SEED_BYTES = 12


def reveal_of(secret: str, number: int, mode: Mode, beacon: str | None, set_up_in: int = 1) -> Reveal:
    """`set_up_in` is the round for which this one's terrain is set up."""
    secret = unicodedata.normalize("NFC", secret).strip(" \t\r\n")
    event_key = sha256(b"tabletopo/tournament/1\x00" + secret.encode()).digest()
    box_key = None
    if mode == "own-box":
        box_key = child(event_key, "box").hex()
    elif mode == "standing":
        box_key = child(event_key, f"box/{set_up_in}").hex()
    return Reveal(round=number, key=child(event_key, f"round/{number}").hex(), box_key=box_key, beacon=beacon)


def seed_of(key: str, table: int, beacon: str | None) -> str:
    table_key = child(bytes.fromhex(key), f"table/{table}/{beacon or ''}")
    # The letter keeps a spreadsheet from reading a seed as a number.
    return "t" + table_key[:_SEED_BYTES].hex()


def canonical(announcement: Announcement) -> bytes:
    """The settings as JSON with sorted keys, no spaces, no nulls, and whole numbers without a point."""
    settings = _canonical_value(announcement.model_dump(exclude={"commitments"}))
    return json.dumps(settings, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def _canonical_value(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _canonical_value(member) for key, member in value.items() if member is not None}
    if isinstance(value, list | tuple):
        return [_canonical_value(item) for item in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value


def commitment_of(settings: bytes, reveal: Reveal) -> str:
    opening = f"tabletopo/tournament-commit/1\0{reveal.round}\0{reveal.key}\0{reveal.box_key or ''}\0"
    board = b"" if reveal.layout_text is None else b"\0" + reveal.layout_text.encode()
    return sha256(opening.encode() + settings + board).hexdigest()


def canonical_beacon(beacon: str, spelling: Spelling) -> str:
    """A beacon in its one spelling, so that an organiser cannot try several."""
    text = beacon.strip().lower()
    unspaced = "".join(text.split())
    match spelling:
        case "numbers" if re.fullmatch(r"[0-9]{1,30}(?:[\s,;-]+[0-9]{1,30})*", text):
            numbers = sorted(int(digits) for digits in re.findall(r"[0-9]+", text))
            return ",".join(str(number) for number in numbers)
        case "hex" if re.fullmatch(r"(?:0x)?[0-9a-f]+", unspaced):
            return unspaced.removeprefix("0x")
        case "digits" if re.fullmatch(r"[0-9]+", unspaced):
            return unspaced
    raise refusal("invalid", f"The beacon is announced as {spelling}, and this is not.", rule="beacon", where="beacon")
