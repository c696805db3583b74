"""A map's labels. Each stands beside its piece or trail, off the art, and none is left out. Lengths are in pixels."""

from typing import NamedTuple

import numpy as np
import shapely

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.pieces import Piece, Trail
from tabletopo.maps.lettering import shortened, text_width
from tabletopo.maps.markings import objective_width
from tabletopo.maps.painting import regions
from tabletopo.maps.painting.figures import Spots
from tabletopo.maps.painting.patch import Frame
from tabletopo.maps.svg import BLACK, path_data, tag, text

LARGE_SCALE = 8
"""Pixels to an inch above which labels are large."""
SCALE_FOR_NAMES = 6
"""Pixels to an inch above which a piece's label has its name as well as its id."""
_LARGE_SIZE = 12
_SMALL_SIZE = 9
_TRAIL_SIZE_SHARE = 0.85
_WIDEST_NAME = 200
_WIDEST_ID = 60
# In multiples of the font's size.
_PADDING = complex(1, 0.55)
_TEXT_DROP = 0.36

_CORNER_RADIUS = 5
_DARK = "#17151c"
_PALE = "#f6efdc"

_GAPS = np.array([6, 13, 22, 36, 56, 84])
"""How far from a rim a label is tried."""
_PLACES_ROUND_A_RIM = 36
_CELL = 2
"""The side of a cell in the grid that records where there are rims."""
_MOST_POINTS_ON_A_RIM = 4000
_MOST_TRIED_FOR_COVER = 24
"""Of the places that cross no rim, so many are tested for lying wholly on a piece."""
_BETWEEN_PLATES = 2
_ROOM_FOR_AN_OBJECTIVE = 1.2
"""In widths of its disc."""
# What makes a place worse, beside each pixel of gap.
_COST_PER_PIXEL_OFF_CENTRE = 0.1
_COST_ON_A_ZONE_LINE = 20
_COST_AT_A_CROSSING = 40
"""The label would seem to name the bridge."""
_INCHES_ROUND_A_CROSSING = 1


class _Subject(NamedTuple):
    """What a label points at."""

    rim: Spots
    best: complex
    """The point near which its label should stand."""


class _Place(NamedTuple):
    centre: complex
    points_at: complex


class _Plate(NamedTuple):
    markup: str
    box: shapely.Polygon
    leader: shapely.LineString


class _Boxes:
    """Upright boxes, each a centre and a size."""

    def __init__(self) -> None:
        self._centres = np.empty(0, complex)
        self._sizes = np.empty(0, complex)

    def add(self, centre: complex, size: complex) -> None:
        self._centres = np.append(self._centres, centre)
        self._sizes = np.append(self._sizes, size)

    def touch(self, centres: Spots, size: complex) -> np.ndarray:
        """For each of some other boxes, whether it comes too near to any of these."""
        offsets = centres[..., None] - self._centres
        reaches = (size + self._sizes) / 2 + complex(_BETWEEN_PLATES, _BETWEEN_PLATES)
        touches = (np.abs(offsets.real) < reaches.real) & (np.abs(offsets.imag) < reaches.imag)
        return np.asarray(touches.any(axis=-1))


class _LineGrid:
    """Tells at once which of many boxes any of some lines crosses."""

    def __init__(self, size: complex, rims: list[Spots]) -> None:
        self._last = np.array([int(size.imag / _CELL) + 1, int(size.real / _CELL) + 1])
        marked = np.zeros(self._last + 2, np.int32)
        for rim in rims:
            rows, columns = self._cells(regions.paced(rim, _CELL, _MOST_POINTS_ON_A_RIM))
            marked[rows + 1, columns + 1] = 1
        self._sums = marked.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)

    def _cells(self, spots: Spots) -> tuple[np.ndarray, np.ndarray]:
        rows = np.clip(spots.imag / _CELL, 0, self._last[0]).astype(int)
        return rows, np.clip(spots.real / _CELL, 0, self._last[1]).astype(int)

    def crosses(self, centres: Spots, size: complex) -> np.ndarray:
        top, left = self._cells(centres - size / 2)
        bottom, right = self._cells(centres + size / 2 + complex(_CELL, _CELL))
        sums = self._sums
        crossed: np.ndarray = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left] > 0
        return crossed


class _Space:
    """A board's art, and the plates that stand on it so far."""

    def __init__(self, field: Battlefield, scale: float) -> None:
        self._scale = scale
        self._size = complex(field.board.width, field.board.depth) * scale
        # A band is only ground, and the piece within it has nowhere else for its label.
        pieces = [piece for piece in field.pieces if not field.rules[piece.kind].band]
        self._shapes = np.array([piece.shape for piece in pieces], object)
        crossings = [crossing.outline for piece in pieces for crossing in piece.crossings if crossing.outline]
        outlines = [piece.outline for piece in pieces] + crossings
        rims = [regions.spots_of(outline) for outline in outlines]
        rims += [_frame_of(trail).ribbon(trail.width * share) for trail in field.trails for share in (0.15, 0.5)]
        self._art = _LineGrid(self._size, [rim * scale for rim in rims])
        self._zones = _LineGrid(self._size, [regions.spots_of(zone.outline) * scale for zone in field.zones])
        self._crossings = _Boxes()
        for outline in crossings:
            west, north, east, south = shapely.MultiPoint(outline).bounds
            size = complex(east - west, south - north) + 2 * complex(_INCHES_ROUND_A_CROSSING, _INCHES_ROUND_A_CROSSING)
            self._crossings.add(complex(west + east, north + south) / 2 * scale, size * scale)
        self._plates = _Boxes()
        disc = objective_width(field, scale) * _ROOM_FOR_AN_OBJECTIVE
        for objective in field.objectives:
            self._plates.add(complex(*objective.at) * scale, complex(disc, disc))

    def off_the_art(self, subject: _Subject, size: complex) -> _Place | None:
        centres, targets, costs = self._places(subject, size)
        usable = np.flatnonzero(~self._art.crosses(centres, size) & self._is_vacant(centres, size))
        for index in usable[np.argsort(costs[usable], kind="stable")][:_MOST_TRIED_FOR_COVER]:
            inches = centres[index] / self._scale
            if not shapely.contains_xy(self._shapes, inches.real, inches.imag).any():
                return self._take(centres[index], targets[index], size)
        return None

    def anywhere(self, subject: _Subject, size: complex) -> _Place:
        """On a crowded board, a label lies on the art, or at worst on another label."""
        centres, targets, costs = self._places(subject, size)
        centres = self._on_the_board(centres, size)
        index = np.lexsort((costs, ~self._is_vacant(centres, size)))[0]
        return self._take(centres[index], targets[index], size)

    def _take(self, centre: complex, target: complex, size: complex) -> _Place:
        self._plates.add(centre, size)
        return _Place(complex(centre), complex(target))

    def _places(self, subject: _Subject, size: complex) -> tuple[Spots, Spots, np.ndarray]:
        """The centres that a plate might have, the point of the rim that each faces, and how bad each is."""
        rim = regions.paced(subject.rim, _CELL, _PLACES_ROUND_A_RIM)
        normals = regions.outward(rim)
        to_plate_edge = np.abs(normals.real) * size.real / 2 + np.abs(normals.imag) * size.imag / 2
        centres = rim + normals * (to_plate_edge + _GAPS[:, None])
        costs = _GAPS[:, None] + _COST_PER_PIXEL_OFF_CENTRE * np.abs(centres - subject.best)
        costs += _COST_ON_A_ZONE_LINE * self._zones.crosses(centres, size)
        costs += _COST_AT_A_CROSSING * self._crossings.touch(rim, 0)
        return centres.ravel(), np.tile(rim, len(_GAPS)), costs.ravel()

    def _on_the_board(self, centres: Spots, size: complex) -> Spots:
        least = size / 2
        most = self._size - least
        moved: Spots = np.clip(centres.real, least.real, most.real) + 1j * np.clip(centres.imag, least.imag, most.imag)
        return moved

    def _is_vacant(self, centres: Spots, size: complex) -> np.ndarray:
        vacant: np.ndarray = ~self._plates.touch(centres, size) & (centres == self._on_the_board(centres, size))
        return vacant


def name_plates(field: Battlefield, scale: float) -> list[str]:
    """A piece's label is its id and name or, where there is no room for that, its id."""
    space = _Space(field, scale)
    font_size = _LARGE_SIZE if scale > LARGE_SCALE else _SMALL_SIZE
    plates = []
    for piece in field.pieces:
        wordings = [shortened(piece.id, _WIDEST_ID, font_size)]
        if scale > SCALE_FOR_NAMES:
            wordings.insert(0, shortened(f"{piece.id} {piece.label}", _WIDEST_NAME, font_size))
        plate = _plate(space, _piece_subject(piece, scale), wordings, font_size, paper=_DARK, ink=_PALE)
        plates.append((piece.id, plate))
    font_size = round(font_size * _TRAIL_SIZE_SHARE)
    for trail in field.trails:
        wordings = [shortened(trail.id, _WIDEST_ID, font_size)]
        plate = _plate(space, _trail_subject(trail, scale), wordings, font_size, paper=_PALE, ink=_DARK)
        plates.append((trail.id, plate))
    order = _drawing_order([plate for _, plate in plates])
    return [tag("g", plates[number][1].markup, data_label=plates[number][0]) for number in order]


def _drawing_order(plates: list[_Plate]) -> list[int]:
    """A leader goes before the plates that it crosses, so that it passes under them and not through their words."""
    if not plates:
        return []
    boxes = shapely.STRtree([plate.box for plate in plates])
    leaders, crossed = boxes.query([plate.leader for plate in plates], predicate="intersects")
    crosses = np.zeros((len(plates), len(plates)), bool)
    crosses[leaders, crossed] = leaders != crossed
    crossed_by = crosses.sum(axis=0, dtype=float)
    order = []
    for _ in plates:
        number = int(crossed_by.argmin())
        order.append(number)
        crossed_by -= crosses[number]
        crossed_by[number] = np.inf
    return order


def _frame_of(trail: Trail) -> Frame:
    return Frame(regions.spots_of(trail.path), trail.width)


def _piece_subject(piece: Piece, scale: float) -> _Subject:
    """A line's label belongs halfway along it, and an area's below it."""
    rim = regions.spots_of(piece.outline) * scale
    if piece.path:
        return _Subject(rim, complex(*piece.path[len(piece.path) // 2]) * scale)
    return _Subject(rim, complex((rim.real.min() + rim.real.max()) / 2, rim.imag.max()))


def _trail_subject(trail: Trail, scale: float) -> _Subject:
    frame = _frame_of(trail)
    return _Subject(frame.ribbon(trail.width / 2) * scale, complex(frame.at(frame.length / 2, 0)) * scale)


def _plate(space: _Space, subject: _Subject, wordings: list[str], font_size: int, *, paper: str, ink: str) -> _Plate:
    """The first wording that has room, on a plate with a line to its subject."""
    for words in wordings:
        size = complex(text_width(words, font_size), font_size) + _PADDING * font_size
        place = space.off_the_art(subject, size)
        if place:
            break
    centre, target = place or space.anywhere(subject, size)
    corner = centre - size / 2
    foot = complex(
        np.clip(target.real, corner.real + _CORNER_RADIUS, corner.real + size.real - _CORNER_RADIUS),
        np.clip(target.imag, corner.imag, corner.imag + size.imag),
    )
    ends = [(foot.real, foot.imag), (target.real, target.imag)]
    leader = path_data(ends)
    markup = (
        tag("path", d=leader, stroke=BLACK, stroke_width=2.6, stroke_opacity=0.55)
        + tag("path", d=leader, stroke=_PALE, stroke_width=1)
        + tag(
            "rect",
            x=corner.real,
            y=corner.imag,
            width=size.real,
            height=size.imag,
            rx=_CORNER_RADIUS,
            fill=paper,
            fill_opacity=0.88,
            stroke=ink,
            stroke_opacity=0.35,
            stroke_width=0.75,
        )
        + text(words, centre.real, centre.imag + _TEXT_DROP * font_size, font_size, text_anchor="middle", fill=ink)
    )
    box = shapely.box(corner.real, corner.imag, corner.real + size.real, corner.imag + size.imag)
    return _Plate(markup, box, shapely.LineString(ends))
