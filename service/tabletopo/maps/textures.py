"""Filling a shape with a look, in inches. Pictures are not frozen, but one board always gives the same picture."""

import math
from collections.abc import Iterator
from hashlib import sha256
from itertools import product

import numpy as np
import shapely

from tabletopo.battlefield import geometry
from tabletopo.battlefield.geometry import XY, Floats, Points
from tabletopo.battlefield.measures import Shape, polygon
from tabletopo.dice.stream import WORD, Stream
from tabletopo.maps import linework
from tabletopo.maps.svg import WHITE, mix, shape, tag
from tabletopo.maps.symbols import SYMBOLS
from tabletopo.packs.looks import Look

RIM_WIDTH = 0.12
_ACCENT_LIGHTENING = 0.4
"""The share of white in the accent of a look that names none."""

_TILE_SIDE = 18
_TILE_OVERHANG = 2
"""How far beyond a tile a symbol may stand and still show in it."""
_TREES_ACROSS_A_TILE = 9
_SYMBOLS_ACROSS_A_TILE = 6
_PLACE_IN_A_CELL = (0.1, 0.9)
_FLOOR_SYMBOL_SIZES = (0.95, 1.45)
_TREE_SHADES = (0, 0.3, 0.6, 0.85)
"""How far a tree's colour is moved towards the ground's."""

_MOST_BLOTCHES = 160
_SQUARE_INCHES_PER_BLOTCH = 45
_BLOTCH_RADII = (2.5, 7)
_BLOTCH_CORNERS = 9
_BLOTCH_CORNER_REACH = (0.55, 1)

_MOST_SYMBOLS = 160
_MOST_SYMBOLS_ACROSS_AND_DOWN = 150
"""So that a long thin piece is not searched at too many points."""
_ROW_SPACING = 0.86
"""In spacings. Every other row is shifted by a half, so symbols stand as on a honeycomb."""
_WORDS_IN_A_BLOCK = 8
_JITTER = 0.44
"""The whole range, in spacings."""
_SMALLEST_SYMBOL = 0.72
_SYMBOL_SIZE_RANGE = 0.4


class Painter:
    """Paints shapes, and collects the definitions of the symbols and tiles that it used."""

    def __init__(self) -> None:
        self._definitions: dict[str, str] = {}

    def definitions(self) -> str:
        return tag("defs", *self._definitions.values())

    def ground(self, outline: Points, look: Look) -> str:
        """A whole board's floor, from a tile that repeats."""
        stream = _stream_from(look.fill)
        symbols = [] if look.texture == "plain" else list(self._floor_symbols(look, stream))
        tile_id = f"floor{look.fill.removeprefix('#')}"
        self._definitions[tile_id] = tag(
            "pattern", *symbols, id=tile_id, width=_TILE_SIDE, height=_TILE_SIDE, patternUnits="userSpaceOnUse"
        )
        blotches = "" if look.texture in ("canopy", "plain") else _blotches(outline, look, stream)
        tiles = shape(outline, fill=f"url(#{tile_id})", opacity=None if look.texture == "canopy" else 0.75)
        return shape(outline, fill=look.fill) + blotches + tiles

    def patch(self, outline: Points, look: Look, path: Points | None = None, *, avoid: Shape | None = None) -> str:
        """A shape with its rim and its texture. `path` is its centre line, and no symbol stands in `avoid`."""
        body = shape(outline, fill=look.fill, stroke=look.ink, stroke_width=RIM_WIDTH)
        return body + self._texture(outline, look, path, avoid)

    def _texture(self, outline: Points, look: Look, path: Points | None, avoid: Shape | None) -> str:
        area = polygon(outline)
        accent = _accent(look)
        match look.texture:
            case "plain":
                return ""
            case "contours":
                return linework.contours(area, accent, look.ink)
            case "depths":
                return linework.cliff_edge(outline, accent, _stream_from(outline)) + linework.depths(area, look.ink)
            case "hatch":
                return linework.hatching(area, accent)
            case "log":
                return linework.boards(area, _first_side(outline), look.ink)
            case "planks":
                return linework.boards(area, geometry.left_of(_first_side(outline)), look.ink)
            case "paving":
                direction = geometry.heading(path[0], path[-1]) if path else _first_side(outline)
                return linework.paving(area, direction, look.ink)
            case "roof" if len(outline) == 4:
                return linework.hipped_roof(outline, look.ink)
            case "water" if path:
                return linework.deep_water(area, look.ink) + linework.current(area, path, accent)
            case "water":
                return linework.deep_water(area, look.ink) + self._strewn_symbols(area, look, avoid)
        return self._strewn_symbols(area, look, avoid)

    def _define_symbol(self, markup: str, look: Look) -> str:
        """A reference to the symbol in this look's colours."""
        coloured = markup.format(ink=look.ink, accent=_accent(look), fill=look.fill)
        symbol_id = "s" + sha256(coloured.encode()).hexdigest()[:6]
        self._definitions[symbol_id] = tag("g", coloured, id=symbol_id)
        return f"#{symbol_id}"

    def _floor_symbols(self, look: Look, stream: Stream) -> Iterator[str]:
        """One symbol somewhere in each cell of a tile."""
        is_canopy = look.texture == "canopy"
        symbol = SYMBOLS.get(look.texture, SYMBOLS["scree"])
        cells_across = _TREES_ACROSS_A_TILE if is_canopy else _SYMBOLS_ACROSS_A_TILE
        for cell in stream.shuffled(range(cells_across * cells_across)):
            column, row = divmod(cell, cells_across)
            x = (column + stream.between(*_PLACE_IN_A_CELL)) * _TILE_SIDE / cells_across
            y = (row + stream.between(*_PLACE_IN_A_CELL)) * _TILE_SIDE / cells_across
            colours = look
            if is_canopy:
                colours = look.but(accent=mix(_accent(look), look.fill, stream.pick(_TREE_SHADES)))
            reference = self._define_symbol(symbol.markup, colours)
            size = stream.between(*_FLOOR_SYMBOL_SIZES)
            degrees = stream.die(360) if symbol.turns else 0
            for point in _seamless_copies(x, y):
                yield _use(reference, point, size, degrees)

    def _strewn_symbols(self, area: Shape, look: Look, avoid: Shape | None) -> str:
        """Symbols on a jittered honeycomb round the area's middle, wherever they fit within it."""
        if avoid is not None:
            area = area.difference(avoid)
        if area.is_empty:
            return ""
        symbol = SYMBOLS.get(look.texture, SYMBOLS["stones"])
        left, top, right, bottom = area.bounds
        spacing = max(
            symbol.spacing,
            math.sqrt(area.area / _MOST_SYMBOLS),
            (right - left + bottom - top) / _MOST_SYMBOLS_ACROSS_AND_DOWN,
        )
        last_column = int((right - left) / spacing / 2) + 1
        last_row = int((bottom - top) / spacing / (2 * _ROW_SPACING)) + 1
        column_grid, row_grid = np.meshgrid(
            np.arange(-last_column, last_column + 1), np.arange(-last_row, last_row + 1)
        )
        columns = column_grid.ravel()
        rows = row_grid.ravel()
        x_draws, y_draws, size_draws, turn_draws = _draws(_stream_from(area.bounds), len(rows))
        xs = (left + right) / 2 + (columns + rows % 2 / 2 + _JITTER * x_draws - _JITTER / 2) * spacing
        ys = (top + bottom) / 2 + (rows * _ROW_SPACING + _JITTER * y_draws - _JITTER / 2) * spacing
        fits = shapely.contains_xy(area.buffer(-symbol.rim_gap, quad_segs=2), xs, ys)
        reference = self._define_symbol(symbol.markup, look)
        marks = []
        for index in np.flatnonzero(fits):
            size = _SMALLEST_SYMBOL + _SYMBOL_SIZE_RANGE * size_draws[index]
            degrees = int(360 * turn_draws[index]) if symbol.turns else 0
            marks.append(_use(reference, (xs[index], ys[index]), size, degrees))
        return "".join(marks)


def _draws(stream: Stream, symbols: int) -> Floats:
    """Four rows of numbers from 0 up to 1, with a column for each symbol."""
    words = np.frombuffer(stream.blocks(math.ceil(4 * symbols / _WORDS_IN_A_BLOCK)), dtype=">u4")
    return words[: 4 * symbols].reshape(4, symbols).astype(np.float64) / WORD


def _stream_from(subject: object) -> Stream:
    """Random numbers that are always the same for one outline or colour."""
    return Stream(sha256(repr(subject).encode()).digest())


def _accent(look: Look) -> str:
    return look.accent or mix(look.fill, "#ffffff", _ACCENT_LIGHTENING)


def _first_side(outline: Points) -> XY:
    return geometry.heading(outline[0], outline[1])


def _seamless_copies(x: float, y: float) -> Iterator[XY]:
    """A point of a tile and, if it is near an edge, the same point of the tiles beyond the opposite edge."""
    for x_shift, y_shift in product((-_TILE_SIDE, 0, _TILE_SIDE), repeat=2):
        copy = x + x_shift, y + y_shift
        if min(copy) > -_TILE_OVERHANG and max(copy) < _TILE_SIDE + _TILE_OVERHANG:
            yield copy


def _blotches(board_outline: Points, look: Look, stream: Stream) -> str:
    """Faint, uneven patches, light and dark in turn, so that a bare floor does not look like paper."""
    width, depth = board_outline[2]
    count = min(_MOST_BLOTCHES, int(width * depth / _SQUARE_INCHES_PER_BLOTCH))
    marks = []
    for index in range(count):
        centre = stream.between(0, width), stream.between(0, depth)
        radius = stream.between(*_BLOTCH_RADII)
        corners = []
        for corner in range(_BLOTCH_CORNERS):
            reach = radius * stream.between(*_BLOTCH_CORNER_REACH)
            corners.append(geometry.step(centre, geometry.direction(corner / _BLOTCH_CORNERS), reach))
        if index % 2:
            marks.append(shape(corners, fill=look.ink, opacity=0.11))
        else:
            marks.append(shape(corners, fill=WHITE, opacity=0.07))
    return "".join(marks)


def _use(reference: str, point: XY, size: float, degrees: int) -> str:
    """A placed symbol. A map has thousands, and nothing in one needs escaping, so it does not go through `tag`."""
    x, y = point
    rotation = f"rotate({degrees})" if degrees else ""
    return f'<use href="{reference}" transform="translate({x:.2f} {y:.2f})scale({size:.2f}){rotation}"/>'
