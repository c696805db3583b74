"""Batches of candidate curves. Only exactly rounded operations are used, in a fixed order: see `geometry`."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.board import EDGES, INWARD
from tabletopo.dice.stream import WORD, Stream

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]

_SINES = np.array(g.SINES)


class Gates(NamedTuple):
    """Points at which a curve can start or end, each with the way that a curve leaves it."""

    points: Floats
    ways: Floats

    def where(self, chosen: NDArray[np.bool_] | Indexes) -> "Gates":
        return Gates(self.points[chosen], self.ways[chosen])


def joined(gates: list[Gates]) -> Gates:
    return Gates(np.concatenate([each.points for each in gates]), np.concatenate([each.ways for each in gates]))


def gates_of(places: list[tuple[g.XY, g.XY]]) -> Gates:
    both = np.array(places, dtype=float).reshape(-1, 2, 2)
    return Gates(both[:, 0], both[:, 1])


def along(path: Sequence[g.XY], marks: Callable[[float], Floats]) -> Gates:
    """Gates on a path, facing its left. `marks` turns its length into their distances along it."""
    points = np.array(path)
    legs = points[1:] - points[:-1]
    spans = np.maximum(norms(legs), 1e-9)
    ends = np.cumsum(spans)
    wanted = marks(float(ends[-1]))
    leg = np.minimum(np.searchsorted(ends, wanted), len(legs) - 1)
    ways = legs[leg] / spans[leg, None]
    return Gates(points[leg + 1] - ways * (ends[leg] - wanted)[:, None], ways[:, ::-1] * (1, -1))


@lru_cache(maxsize=512)
def rim_gates(outline: g.Points) -> Gates:
    """Gates about every two inches round an outline, facing out."""

    def marks(total: float) -> Floats:
        count = max(8, min(32, int(total / 2)))
        return (np.arange(count) + 0.37) * total / count

    return along(g.closed(g.clockwise(outline)), marks)


@lru_cache(maxsize=512)
def side_gates(path: g.Points, reach: float, margin: float) -> Gates:
    """Gates along both sides of a strip, facing out, and `margin` clear of its ends."""
    points, ways = along(
        path, lambda total: min(margin, total / 2) + 2.0 * np.arange(max(0, total / 2 - margin) // 1 + 1)
    )
    return joined([Gates(points + reach * ways, ways), Gates(points - reach * ways, -ways)])


@lru_cache(maxsize=64)
def edge_gates(width: float, depth: float, margin: float, spacing: float) -> tuple[Gates, ...]:
    """Gates along each edge in turn, facing in, and `margin` clear of the corners."""
    found = []
    for edge in EDGES:
        run = (width if edge in ("north", "south") else depth) - 2 * margin
        count = int(run / spacing) + 1
        marks = [margin + run * (number + 0.5) / count for number in range(count)]
        spots = {"north": (1, 0.0), "east": (0, width), "south": (1, depth), "west": (0, 0.0)}
        axis, level = spots[edge]
        found.append(gates_of([((mark, level) if axis else (level, mark), INWARD[edge]) for mark in marks]))
    return tuple(found)


def uniform(stream: Stream, count: int) -> Floats:
    """Numbers from 0 up to 1."""
    return np.frombuffer(stream.blocks(-(-count // 8)), dtype=">u4")[:count].astype(np.float64) / WORD


def sine(turns: Floats) -> Floats:
    return _SINES[np.floor(turns * g.STEPS_IN_A_TURN + 0.5).astype(np.intp) % g.STEPS_IN_A_TURN]


def directions(turns: Floats) -> Floats:
    return np.stack([sine(turns + 0.25), sine(turns)], axis=-1)


def dots(one: Floats, other: Floats) -> Floats:
    return one[..., 0] * other[..., 0] + one[..., 1] * other[..., 1]


def norms(vectors: Floats) -> Floats:
    return np.sqrt(dots(vectors, vectors))


def units(vectors: Floats) -> Floats:
    return vectors / np.maximum(norms(vectors), 1e-9)[..., None]


def totals(values: Floats) -> Floats:
    """Sums along the last axis, added strictly from left to right."""
    return np.cumsum(values, axis=-1)[..., -1]


def distances(points: Floats, others: Floats) -> Floats:
    """From each of `points` to each of `others`, along a new last axis."""
    found = squared_distances(points, others)
    return np.sqrt(found, out=found)


def squared_distances(points: Floats, others: Floats) -> Floats:
    dx, dy = points[..., 0, None] - others[:, 0], points[..., 1, None] - others[:, 1]
    dx *= dx
    dy *= dy
    dx += dy
    return dx


def lengths(curves: Floats) -> Floats:
    return totals(norms(curves[:, 1:] - curves[:, :-1]))


def best_first(scores: Floats) -> Indexes:
    """A tie goes to the earlier candidate."""
    return np.argsort(-scores, kind="stable")


def pairings(starts: Gates, ends: Gates) -> tuple[Floats, Floats, Floats]:
    """For every start and end: the distance, and how squarely each faces the other, from -1 to 1."""
    dx, dy = ends.points[:, 0] - starts.points[:, :1], ends.points[:, 1] - starts.points[:, 1:]
    chords = np.maximum(np.sqrt(dx * dx + dy * dy), 1e-9)
    leaving = (dx * starts.ways[:, :1] + dy * starts.ways[:, 1:]) / chords
    return chords, leaving, -(dx * ends.ways[:, 0] + dy * ends.ways[:, 1]) / chords


@lru_cache(maxsize=128)
def shares(count: int) -> Floats:
    return np.arange(count) / (count - 1)


def sweeps(starts: Gates, ends: Gates, count: int, ease: tuple[float, float] = (0.6, 0.6)) -> Floats:
    """Smooth curves of `count` points from gate to gate. At an ease of 0, a curve leaves its gate squarely."""
    chord = ends.points - starts.points
    span, way = norms(chord)[:, None], units(chord)
    leaving, arriving = units(starts.ways + ease[0] * way) * span, units(ease[1] * way - ends.ways) * span
    t = shares(count)[:, None]
    rise, out, back = t * t * (3 - 2 * t), t * (1 - t) * (1 - t), t * t * (t - 1)
    return starts.points[:, None] + rise * chord[:, None] + out * leaving[:, None] + back * arriving[:, None]


def meanders(curves: Floats, waves: Floats, phases: Floats) -> Floats:
    """Sideways shifts of about an inch that wind each curve so many times, and die away at its ends."""
    t = shares(curves.shape[1])
    near_end = np.minimum(1, np.minimum(t, 1 - t) * np.maximum(2.5, 2.2 * waves[:, None]))
    turns = waves[:, None] * t + phases[:, None]
    sway = (sine(turns) + 0.3 * sine(0.57 * turns + 5.3 * phases[:, None]) + 0.1 * sine(2.3 * turns)) * near_end
    sway *= near_end * (3 - 2 * near_end)
    ahead = np.empty_like(curves)
    ahead[:, 1:-1], ahead[:, 0], ahead[:, -1] = curves[:, 2:] - curves[:, :-2], 0, 0
    ahead = units(ahead)
    return np.stack([ahead[..., 1] * sway, -ahead[..., 0] * sway], axis=-1)


def sharpest(curves: Floats) -> Floats:
    """Each curve's greatest curvature, in turns of a radian per inch."""
    legs = curves[:, 1:] - curves[:, :-1]
    ways = units(legs)
    return np.asarray((norms(ways[:, 1:] - ways[:, :-1]) / np.maximum(norms(legs[:, 1:]), 1e-9)).max(axis=1))


def as_path(curve: Floats) -> g.Points:
    return g.snapped(curve.tolist())
