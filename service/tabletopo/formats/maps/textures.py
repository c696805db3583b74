"""Filling a shape with a look. Pictures are not frozen, but one board always gives the same picture."""

import math
from collections.abc import Iterator
from hashlib import sha256
from itertools import pairwise

import numpy as np
import shapely

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.measures import Shape, line, members, polygon
from tabletopo.dice.stream import Stream
from tabletopo.formats.maps.symbols import SYMBOLS
from tabletopo.formats.svg import course, mix, number, shape, stroke, tag
from tabletopo.generator.curves import uniform
from tabletopo.packs.features import Look

MOST_SYMBOLS = 160
MOST_RULINGS = 120
TILE = 18


def _luck(points: object) -> Stream:
    return Stream(sha256(repr(points).encode()).digest())


def _accent(look: Look) -> str:
    return look.accent or mix(look.fill, "#ffffff", 0.4)


class Painter:
    """Paints in inches, and collects the symbols that it used."""

    def __init__(self) -> None:
        self._definitions: dict[str, str] = {}

    def definitions(self) -> str:
        return tag("defs", *self._definitions.values())

    def _symbol(self, markup: str, look: Look) -> str:
        drawn = markup.format(ink=look.ink, accent=_accent(look), fill=look.fill)
        name = "s" + sha256(drawn.encode()).hexdigest()[:6]
        self._definitions[name] = tag("g", drawn, id=name)
        return f"#{name}"

    def ground(self, outline: Points, look: Look) -> str:
        """A whole board's floor, from a tile that repeats."""
        stream, canopy = _luck(look.fill), look.texture == "canopy"
        symbol = SYMBOLS.get(look.texture, SYMBOLS["scree"])
        across = 9 if canopy else 6
        marks = []
        for cell in stream.shuffled(range(across * across)) if look.texture != "plain" else ():
            x, y = ((at + stream.between(0.1, 0.9)) * TILE / across for at in divmod(cell, across))
            shade = look.but(accent=mix(_accent(look), look.fill, stream.pick((0, 0.3, 0.6, 0.85)))) if canopy else look
            name = self._symbol(symbol.markup, shade)
            size, turn = stream.between(0.95, 1.45), 0 if canopy or not symbol.turns else stream.die(360)
            copies = [(x + dx, y + dy) for dx in (-TILE, 0, TILE) for dy in (-TILE, 0, TILE)]
            marks += [_use(name, at, size, turn) for at in copies if min(at) > -2 and max(at) < TILE + 2]
        name = f"floor{look.fill[1:]}"
        self._definitions[name] = tag(
            "pattern", *marks, id=name, width=TILE, height=TILE, patternUnits="userSpaceOnUse"
        )
        return (
            shape(outline, fill=look.fill)
            + _mottling(outline, look, stream)
            + shape(outline, fill=f"url(#{name})", opacity=None if canopy else 0.75)
        )

    def patch(self, outline: Points, look: Look, path: Points | None = None, *, avoid: Shape | None = None) -> str:
        """A shape with its rim and its texture. `path` is its centre line, if it has one."""
        body = shape(outline, fill=look.fill, stroke=look.ink, stroke_width=0.12)
        return body + self.texture(outline, look, path, avoid=avoid)

    def texture(self, outline: Points, look: Look, path: Points | None = None, *, avoid: Shape | None = None) -> str:
        ground, accent = polygon(outline), _accent(look)
        match look.texture:
            case "plain":
                return ""
            case "contours":
                rings = (_inset(ground, step * math.sqrt(ground.area) / 9) for step in (1, 2, 3))
                paint = {"fill": accent, "stroke": look.ink}
                return "".join(tag("path", d=d, fill_opacity=0.3, stroke_width=0.07, **paint) for d in rings if d)
            case "depths":
                deep = tag("path", d=_inset(ground, 0.55), fill=look.ink)
                return _ticks(outline, accent) + deep
            case "hatch":
                return _ruled(ground, g.direction(0.125), 0.45, accent, 0.09)
            case "planks" | "log":
                way = g.heading(*outline[:2])
                return _ruled(ground, way if look.texture == "log" else g.left_of(way), 0.5, look.ink, 0.05)
            case "paving":
                way = g.heading(path[0], path[-1]) if path else g.heading(*outline[:2])
                return "".join(_ruled(ground, each, 1.3, look.ink, 0.035) for each in (way, g.left_of(way)))
            case "roof" if len(outline) == 4:
                return _roof(outline, look)
            case "water" if path:
                return _shallows(ground, look) + _current(ground, path, accent)
        shallows = _shallows(ground, look) if look.texture == "water" else ""
        return shallows + "".join(self._strewn(ground if avoid is None else ground.difference(avoid), look))

    def _strewn(self, ground: Shape, look: Look) -> Iterator[str]:
        if ground.is_empty:
            return
        symbol = SYMBOLS.get(look.texture, SYMBOLS["stones"])
        left, top, right, bottom = ground.bounds
        spacing = max(symbol.spacing, math.sqrt(ground.area / MOST_SYMBOLS), (right - left + bottom - top) / 150)
        columns, rows = int((right - left) / spacing / 2) + 1, int((bottom - top) / spacing / 1.72) + 1
        x, y = (each.ravel() for each in np.meshgrid(np.arange(-columns, columns + 1), np.arange(-rows, rows + 1)))
        luck = uniform(_luck(ground.bounds), 4 * len(x)).reshape(4, -1)
        xs = (left + right) / 2 + (x + y % 2 / 2 + 0.44 * luck[0] - 0.22) * spacing
        ys = (top + bottom) / 2 + (y * 0.86 + 0.44 * luck[1] - 0.22) * spacing
        name = self._symbol(symbol.markup, look)
        for at in np.flatnonzero(shapely.contains_xy(ground.buffer(-symbol.reach, quad_segs=2), xs, ys)):
            yield _use(name, (xs[at], ys[at]), 0.72 + 0.4 * luck[2, at], int(360 * luck[3, at]) * symbol.turns)


def _mottling(outline: Points, look: Look, stream: Stream) -> str:
    """Faint, uneven patches, so that a bare floor does not look like paper."""
    width, depth = outline[2]
    marks = []
    for count in range(0 if look.texture in ("canopy", "plain") else min(160, int(width * depth / 45))):
        centre, size = (stream.between(0, width), stream.between(0, depth)), stream.between(2.5, 7)
        corners = [g.step(centre, g.direction(turn / 9), size * stream.between(0.55, 1)) for turn in range(9)]
        marks.append(shape(corners, fill=look.ink if count % 2 else "#fff", opacity=0.11 if count % 2 else 0.07))
    return "".join(marks)


def _use(name: str, at: XY, size: float, turn: int) -> str:
    turned = f"rotate({turn})" if turn else ""
    return f'<use href="{name}" transform="translate({at[0]:.2f} {at[1]:.2f})scale({size:.2f}){turned}"/>'


def _inset(ground: Shape, inches: float) -> str:
    inner = ground.buffer(-inches * 1.3, quad_segs=3).buffer(inches * 0.3, quad_segs=3).simplify(0.02)
    return "".join(course(part.exterior.coords, closed=True) for part in members(inner))


def _shallows(ground: Shape, look: Look) -> str:
    return tag("path", d=_inset(ground, 0.45), fill=look.ink, opacity=0.22)


def _current(ground: Shape, path: Points, colour: str) -> str:
    reach = ground.area / max(1.0, g.length(path)) / 2
    lanes = (-0.5, 0.05, 0.55) if reach > 1.2 else (-0.3, 0.3)
    marks = []
    for count, lane in enumerate(lanes):
        inside = line(tuple(g.offset(path, [lane * reach] * len(path)))).intersection(ground)
        dashes = f"{number(1.1 + 0.4 * count)} {number(2.3 - 0.3 * count)} .3 1.4"
        marks += [
            stroke(part.coords, colour, 0.08, stroke_dasharray=dashes, stroke_dashoffset=2 * count, opacity=0.8)
            for part in members(inside)
        ]
    return "".join(marks)


def _ruled(ground: Shape, way: XY, spacing: float, colour: str, width: float) -> str:
    left, top, right, bottom = ground.bounds
    centre, reach = ((left + right) / 2, (top + bottom) / 2), math.hypot(right - left, bottom - top) / 2
    spacing = max(spacing, 2 * reach / MOST_RULINGS)
    count = int(reach / spacing) + 1
    starts = (g.step(centre, g.left_of(way), step * spacing) for step in range(-count, count + 1))
    lines = shapely.multilinestrings([[g.step(start, way, -reach), g.step(start, way, reach)] for start in starts])
    d = "".join(course(part.coords) for part in members(ground.intersection(lines)))
    return tag("path", d=d, fill="none", stroke=colour, stroke_width=width)


def _ticks(outline: Points, colour: str) -> str:
    """Short strokes in from a rim, as a map shows a cliff."""
    rim, stream = g.closed(g.clockwise(outline)), _luck(outline)
    total = g.stations(rim)[-1]
    count = min(400, int(total / 0.45))
    ground, marks = polygon(outline), []
    for point, way in g.walk(rim, (total * step / count for step in range(count))):
        end = g.step(point, g.left_of(way), -stream.between(0.3, 0.7))
        marks += [course((point, end))] if shapely.contains_xy(ground, *end) else []
    return tag("path", d="".join(marks), fill="none", stroke=colour, stroke_width=0.09)


def _roof(corners: Points, look: Look) -> str:
    a, b, c, d = corners if g.distance(*corners[:2]) >= g.distance(*corners[1:3]) else (*corners[1:], corners[0])
    hip, ends = 0.42 * g.distance(b, c), (g.middle((a, d)), g.middle((b, c)))
    one, other = g.step(ends[0], g.heading(*ends), hip), g.step(ends[1], g.heading(*ends), -hip)
    ridges = "".join(course(leg) for leg in (*pairwise((a, one, other, b)), (d, one), (c, other)))
    lit = shape((a, b, other, one), fill="#fff", opacity=0.2) + shape((c, d, one, other), fill=look.ink, opacity=0.3)
    return lit + tag("path", d=ridges, fill="none", stroke=look.ink, stroke_width=0.08)
