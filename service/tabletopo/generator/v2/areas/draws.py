"""Random whole numbers in bulk."""

from hashlib import shake_256

import numpy as np

from tabletopo.dice.stream import Stream
from tabletopo.generator.v2.areas.hulls import Ints

BITS = 16
"""In one draw. Scaling a draw down biases it by one part in 65,536, which no search can feel."""
WHOLE = 1 << BITS


def draw(stream: Stream, rows: int, count: int) -> Ints:
    """Rows of so many draws, each from 0 up to `WHOLE`."""
    raw = shake_256(stream.blocks(1)).digest(rows * count * BITS // 8)
    return np.frombuffer(raw, dtype="<u2").astype(np.int64).reshape(rows, count)


def below(draws: Ints, bound: int | Ints) -> Ints:
    """The draws, scaled to run from 0 up to a bound."""
    return (draws * bound) >> BITS
