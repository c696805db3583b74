"""Writing on a plan what each thing is. Lengths are in points."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from tabletopo.battlefield import geometry
from tabletopo.battlefield.geometry import XY, Floats, Points
from tabletopo.maps.lettering import shortened, wrapped
from tabletopo.maps.sheets.labels import Label, LabelSpace, grown
from tabletopo.maps.svg import BLACK

MOST_NAMED = 60
"""A plan with more pieces and trails has only their ids, each wherever it first finds room."""
NAME_SIZE = 7
LETTER_SIZE = 6.5
_WIDEST_ID = 40
_WIDEST_NAME = 90
_NARROW_NAME = 42
_MOST_NAME_LINES = 3
_BEFORE_A_SIZE = re.compile(r" (?=[0-9.]+ ?x ?[0-9])")
_RIM_GAP = 1.6
_APART = 3
"""A name beside its piece keeps this far from every other, or it could be taken for theirs."""
_SPOTS_ON_A_RIM = 24
_SPOTS_ON_A_PATH = 15
_SHARES_ACROSS = np.linspace(-0.36, 0.36, 7)
_INSIDE = np.array(sorted(((x, y) for x in _SHARES_ACROSS for y in _SHARES_ACROSS), key=lambda spot: np.hypot(*spot)))
"""Spots within a piece, as shares of its box from the middle, best first."""
_ROUND_A_POINT = np.array([geometry.direction(eighths / 8) for eighths in (7, 5, 1, 3, 6, 2, 0, 4)])
"""Where a letter may stand from its dot, best first: the diagonals, beginning at the top right."""
_AT_A_LEADERS_END = np.array([geometry.circle((0, 0), length, corners=16) for length in range(12, 66, 6)]).reshape(
    -1, 2
)
"""Where an id may stand from the point that it names, nearest first."""
_SPOTS_PER_LEADER = 6
"""A leader is tried to one in so many of the spots within a piece."""
_FURTHER_OFF = (0, 2.5, 5, 8)
"""How much farther from its dot a letter may go, if it must."""


@dataclass(frozen=True)
class Subject:
    """A piece or a trail, as it is drawn."""

    id: str
    name: str
    outline: Points
    path: Points | None
    ink: str = BLACK


class Namer:
    def __init__(self, space: LabelSpace, subjects: Sequence[Subject]) -> None:
        self._space = space
        self._subjects = subjects
        self._shapes = np.array([shapely.polygons(subject.outline) for subject in subjects], dtype=object)
        shapely.prepare(self._shapes)
        self._tree = shapely.STRtree(self._shapes)

    def name(self, number: int) -> None:
        """Within it or plainly beside it: its id and name, or else its id. Failing both, its id has a leader."""
        subject = self._subjects[number]
        tag = Label((shortened(subject.id, _WIDEST_ID, NAME_SIZE),), NAME_SIZE, ink=subject.ink)
        within = self._spots_within(number)
        if len(self._subjects) > MOST_NAMED:
            self._space.place(tag, np.vstack([within, _spots_beside(subject.outline, tag)]))
            return
        full = list(_full_names(subject, tag)) if subject.name else []
        for labels in (full, [tag]):
            if any(self._space.place(label, within) for label in labels):
                return
            if any(self._space.place(label, self._spots_apart(number, label)) for label in labels):
                return
        for x, y in within[::_SPOTS_PER_LEADER].tolist():
            if self._space.place_with_leader(tag, _AT_A_LEADERS_END + np.array([x, y]), (x, y)):
                return

    def _spots_within(self, number: int) -> Floats:
        subject = self._subjects[number]
        if subject.path:
            spots, _ = _stations(subject.path, _SPOTS_ON_A_PATH)
            return spots
        corners = np.array(subject.outline)
        spots = geometry.middle(subject.outline) + _INSIDE * np.ptp(corners, axis=0)
        return np.asarray(spots[shapely.contains_xy(self._shapes[number], *spots.T)])

    def _spots_apart(self, number: int, label: Label) -> Floats:
        spots = _spots_beside(self._subjects[number].outline, label)
        boxes = label.boxes(spots)
        surroundings = grown(boxes, _APART)
        crowded, neighbours = self._tree.query(surroundings)
        # The tree's own test would not use the prepared shapes, and is slow on long outlines.
        touches = shapely.intersects(self._shapes[neighbours], surroundings[crowded])
        return np.delete(spots, crowded[touches & (neighbours != number)], axis=0)


def letter(space: LabelSpace, words: str, point: XY, radius: float) -> None:
    """Beside a dot or a ring."""
    label = Label((shortened(words, _WIDEST_ID, LETTER_SIZE, bold=True),), LETTER_SIZE, bold=True)
    spots = [label.beside(np.array([point]), _ROUND_A_POINT, radius + gap) for gap in _FURTHER_OFF]
    space.place(label, np.vstack(spots))


def caption(space: LabelSpace, words: str, outline: Points) -> None:
    """Within a small outline such as a bridge's, or beside it."""
    label = Label((shortened(words, _WIDEST_NAME, LETTER_SIZE),), LETTER_SIZE)
    space.place(label, np.vstack([geometry.middle(outline), _spots_beside(outline, label)]))


def _full_names(subject: Subject, tag: Label) -> Iterator[Label]:
    """From one long line to a narrow column. A size is not broken."""
    (tag_words,) = tag.lines
    name = shortened(subject.name, _WIDEST_NAME, NAME_SIZE)
    column = _BEFORE_A_SIZE.split(name, maxsplit=1)
    if len(column) == 1:
        column = wrapped(subject.name, _NARROW_NAME, NAME_SIZE, _MOST_NAME_LINES) or column
    first, *rest = column
    ways = [(f"{tag_words} {name}",), (tag_words, name), (f"{tag_words} {first}", *rest), (tag_words, *column)]
    for lines in dict.fromkeys(ways):
        yield Label(lines, NAME_SIZE, ink=subject.ink)


def _spots_beside(outline: Points, label: Label) -> Floats:
    """Round its rim, nearest to its middle first."""
    rim = tuple(geometry.closed(geometry.clockwise(outline)))
    points, ways = _stations(rim, _SPOTS_ON_A_RIM)
    spots = label.beside(points, ways[:, ::-1] * (1, -1), _RIM_GAP)
    from_middle = np.hypot(*(points - geometry.middle(outline)).T)
    return np.asarray(spots[from_middle.argsort(kind="stable")])


def _stations(path: Points, count: int) -> tuple[Floats, Floats]:
    """Points spread along a path, from its middle outwards, and its heading at each."""
    length = geometry.stations(path)[-1]
    shares = sorted(((number + 0.5) / count for number in range(count)), key=lambda share: abs(share - 0.5))
    points, ways = zip(*geometry.walk(path, [share * length for share in shares]), strict=True)
    return np.array(points), np.array(ways)
