"""The dice stream, `dice/1`. Released algorithms are never edited: see docs/dice.md."""

import struct
import unicodedata
from collections.abc import Sequence
from hashlib import sha256
from typing import Annotated, Protocol, TypeVar

from pydantic import BeforeValidator, WithJsonSchema

T = TypeVar("T")

WORD = 2**32
LONGEST_SEED = 200
_WORDS_PER_BLOCK = 8
_eight_words = struct.Struct(">8I").unpack


def normal_seed(seed: object) -> str:
    """A seed in the one spelling that is hashed."""
    if isinstance(seed, bool) or not isinstance(seed, str | int):
        raise ValueError("a seed is text or a whole number")
    text = unicodedata.normalize("NFC", str(seed)).strip(" \t\r\n")
    if not 1 <= len(text) <= LONGEST_SEED:
        raise ValueError(f"a seed has 1 to {LONGEST_SEED} characters, and this has {len(text)}")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ValueError("a seed must be valid Unicode") from None
    return text


Seed = Annotated[
    str,
    BeforeValidator(normal_seed),
    WithJsonSchema({"type": ["string", "integer"], "minLength": 1}, mode="validation"),
]


def root(seed: str) -> bytes:
    """The key from which all of a normalised seed's streams descend."""
    return sha256(b"tabletopo/dice/1\x00" + seed.encode()).digest()


def child(key: bytes, label: str) -> bytes:
    return sha256(key + b"\x01" + label.encode()).digest()


def commitment(seed: str) -> str:
    """A digest that pins a seed without showing it."""
    return sha256(b"tabletopo/commit/1\x00" + seed.encode()).hexdigest()


class Dice(Protocol):
    """Where faces come from: a stream, or a player's own hand."""

    def die(self, sides: int) -> int: ...


class Stream:
    """The words of one key, read in order."""

    __slots__ = ("_block", "_key", "_read", "_words")

    def __init__(self, key: bytes, label: str | None = None) -> None:
        """Read `key`, or its child `label`."""
        self._key = key if label is None else child(key, label)
        self._block = 0
        self._words: tuple[int, ...] = ()
        self._read = _WORDS_PER_BLOCK

    def word(self) -> int:
        if self._read == _WORDS_PER_BLOCK:
            self._words = _eight_words(sha256(self._key + b"\x00" + self._block.to_bytes(4)).digest())
            self._block += 1
            self._read = 0
        self._read += 1
        return self._words[self._read - 1]

    def die(self, sides: int) -> int:
        word = self.word()
        # The last few words would favour the low faces, so they are passed over.
        while word >= WORD - WORD % sides:
            word = self.word()
        return word % sides + 1

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * (self.word() / WORD)

    def chance(self, probability: float) -> bool:
        return self.word() < probability * WORD

    def pick(self, options: Sequence[T]) -> T:
        return options[self.die(len(options)) - 1]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.word())

    def blocks(self, count: int) -> bytes:
        """The next whole blocks of eight words, for callers that draw in bulk."""
        first = self._block
        self._block += count
        prefix = self._key + b"\x00"
        return b"".join([sha256(prefix + block.to_bytes(4)).digest() for block in range(first, self._block)])


def roll_stream(key: bytes, index: int) -> Stream:
    """The words of roll `index` under a seed's root."""
    return Stream(key, f"roll/{index}")
