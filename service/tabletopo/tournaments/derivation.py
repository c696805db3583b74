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


def reveal_of(secret: str, number: int, mode: Mode, beacon: str | None) -> Reveal:
    secret = unicodedata.normalize("NFC", secret).strip(" \t\r\n")
    event = sha256(b"tabletopo/tournament/1\x00" + secret.encode()).digest()
    box_key = child(event, "box").hex() if mode == "own-box" else None
    return Reveal(round=number, key=child(event, f"round/{number}").hex(), box_key=box_key, beacon=beacon)


def seed_of(key: str, table: int, beacon: str | None) -> str:
    # The letter keeps a spreadsheet from reading a seed as a number.
    return "t" + child(bytes.fromhex(key), f"table/{table}/{beacon or ''}")[:12].hex()


def canonical(announcement: Announcement) -> bytes:
    """The settings as JSON with sorted keys, no spaces, no nulls, and whole numbers without a point."""

    def plain(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: plain(each) for key, each in value.items() if each is not None}
        if isinstance(value, list | tuple):
            return [plain(each) for each in value]
        return int(value) if isinstance(value, float) and value.is_integer() else value

    settings = plain(announcement.model_dump(exclude={"commitments"}))
    return json.dumps(settings, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def commitment_of(settings: bytes, reveal: Reveal) -> str:
    opening = f"tabletopo/tournament-commit/1\0{reveal.round}\0{reveal.key}\0{reveal.box_key or ''}\0"
    return sha256(opening.encode() + settings).hexdigest()


def spelled(beacon: str, spelling: Spelling) -> str:
    """A beacon in its one spelling, so that an organiser cannot try several."""
    text = beacon.strip().lower()
    if spelling == "numbers" and re.fullmatch(r"[0-9]{1,30}(?:[\s,;-]+[0-9]{1,30})*", text):
        return ",".join(map(str, sorted(map(int, re.findall(r"[0-9]+", text)))))
    text = "".join(text.split()).removeprefix("0x" if spelling == "hex" else "")
    if spelling != "numbers" and re.fullmatch(r"[0-9a-f]+" if spelling == "hex" else r"[0-9]+", text):
        return text
    raise refusal("invalid", f"The beacon is announced as {spelling}, and this is not.", rule="beacon", where="beacon")


def is_guessable(secret: str, name: str) -> bool:
    """A rough test. Anyone who has the announcement can try billions of secrets against it."""
    rest = secret.lower().replace(name.lower(), "")
    for run in ("abcdefghijklmnopqrstuvwxyz", "qwertyuiopasdfghjklzxcvbnm"):
        rest = re.sub("|".join(run[at : at + 4] for at in range(len(run) - 3)), "", rest)
    words = set(re.findall(r"[^\W\d_]{3,}", rest))
    bits = sum(min(12, 2.5 * len(word)) if len(word) < 13 else 3 * len(word) for word in words)
    bits += 3.3 * len(re.sub(r"[^\W\d_]{3,}|[\s-]|(.)\1{2,}|0?12345\d*|(?:19|20)\d\d\b", "", rest))
    return bits < 70 or len(set(rest)) < 10
