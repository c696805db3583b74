"""Giving an area its buildings, walls, columns, sides and openings."""

from itertools import pairwise

import numpy as np
import shapely

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.measures import polygon
from tabletopo.battlefield.pieces import Part
from tabletopo.battlefield.referee.parts import sides_of
from tabletopo.dice.stream import Stream
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.features import Feature, PartRule

OPENING = 3.0
"""The width of a doorway or a gap, where the side has room for it."""


def furnished(
    rules: ThemeRules, kind: str, variant: str | None, outline: Points, front: XY, stream: Stream
) -> list[Part]:
    """Parts for an outline. An entrance goes on the side that looks most towards `front`."""
    parts: list[Part] = []
    for rule in rules[kind].part_rules(variant):
        features = [rules[feature_id] for feature_id in rule.features]
        first = features[0]
        if rule.layout == "scattered":
            parts += _scattered(rule, first, outline, stream)
            continue
        if rule.layout == "adjoining":
            paths = _adjoining(rule, outline, [part.outline for part in parts if part.outline], stream)
        else:
            paths = _along_rim(rule, outline, first.size, front, stream)
        for number, path in enumerate(paths[: rule.most]):
            needed = number == 0 and rule.layout == "sides"
            if len(points := g.snapped(path)) > 1:
                parts.append(Part(kind=(first if needed else stream.pick(features)).kind, path=points))
    return parts


def _widest_spot(outline: Points) -> tuple[XY, float]:
    """The middle and the radius of a large circle within an outline."""
    shape, low, high = polygon(outline), np.min(outline, axis=0), np.max(outline, axis=0)
    shares = [0.5, 0.35, 0.65, 0.2, 0.8]
    spots = low + np.array([(x, y) for x in shares for y in shares]) * (high - low)
    room = shapely.distance(shape.exterior, shapely.points(spots)) * shapely.contains_xy(shape, *spots.T)
    tenths = np.floor(room * 10 + 0.0137)
    best = int(np.argmax(tenths))
    return (float(spots[best, 0]), float(spots[best, 1])), max(0.5, float(tenths[best]) / 10)


def _scattered(rule: PartRule, feature: Feature, outline: Points, stream: Stream) -> list[Part]:
    least = max(1, rule.least)
    count = least - 1 + stream.die(max(least, rule.most or least + 2) - least + 1)
    centre, room = _widest_spot(outline)
    is_round = bool(feature.fitting and feature.fitting.round)
    if is_round and len(outline) == 4 and (rule.most or 6) >= 6 >= least and room > 1.5 * feature.size:
        spots = _colonnade(outline, 3 if count > 4 else 2)
        return [Part(kind=feature.kind, outline=g.snapped(g.circle(spot, feature.size / 2, 12))) for spot in spots]
    # Parts stand in a ring, as large as lets them keep clear of one another and of the rim.
    half_step = g.direction(0.5 / count)[1] if count > 1 else 0
    size = min(1.15 * feature.size, 1.8 * room * half_step / (1 + half_step) if count > 1 else 1.2 * room)
    radius = min(0.92 * room - size / 2, 1.2 * size) if count > 1 else 0.15 * room
    first, parts = stream.between(0, 1), []
    for number in range(count):
        spot = g.step(centre, g.direction(first + number / count), radius)
        facing = g.direction(first + number / count + stream.between(-0.04, 0.04))
        scale = size * stream.between(0.88, 1)
        shape = g.circle(spot, scale / 2, 12) if is_round else g.box(spot, facing, 0.58 * scale, 0.81 * scale)
        parts.append(Part(kind=feature.kind, outline=g.snapped(shape)))
    return parts


def _colonnade(corners: Points, pairs: int) -> list[XY]:
    """Two rows of spots down the length of a four-sided outline."""

    def between(one: XY, other: XY, share: float) -> XY:
        return g.step(one, g.heading(one, other), share * g.distance(one, other))

    a, b, c, d = corners
    alongs = [0.18 + 0.64 * number / (pairs - 1) for number in range(pairs)]
    return [between(between(a, b, along), between(d, c, along), row) for along in alongs for row in (0.2, 0.8)]


def _adjoining(rule: PartRule, outline: Points, buildings: list[Points], stream: Stream) -> list[list[XY]]:
    """Fences from building to building, or where there are none, two corners of old wall."""
    allowance = (rule.length or 12) - 0.1
    walls: list[list[XY]] = []
    for one, other in list(pairwise(buildings))[:2]:
        ends = min(((start, end) for start in one for end in other), key=lambda pair: g.distance(*pair))
        if 0.5 < g.distance(*ends) <= allowance:
            allowance -= g.distance(*ends) + 0.02
            walls.append(list(ends))
    if buildings:
        return walls
    (centre, room), first = _widest_spot(outline), stream.between(0, 1)
    for turn in (first, first + 0.5):
        corner, arm = g.step(centre, g.direction(turn), 0.8 * room), min(allowance / 4 - 0.02, 0.85 * room)
        arms = [g.step(corner, g.direction(turn + slant), arm * stream.between(0.75, 1)) for slant in (0.375, 0.625)]
        walls.append([arms[0], corner, arms[1]])
    return walls


def _along_rim(rule: PartRule, outline: Points, thickness: float, front: XY, stream: Stream) -> list[list[XY]]:
    corners = g.clockwise(outline)
    inset = g.offset([corners[-1], *corners, corners[0]], [-thickness / 2 - 0.03] * (len(corners) + 2))[1:-1]
    rim = g.closed(inset)
    lap, twice = g.stations(rim)[-1], rim + rim[1:]
    if rule.layout == "sides":
        first = stream.between(0, lap)
        ends = [first + lap * side / 4 for side in range(5)]
        return [_without_stubs(g.stretch(twice, start, end)) for start, end in pairwise(ends)]
    sides = sides_of(outline)
    if rule.layout != "gapped":
        sides = [max(sides, key=lambda side: g.dot(g.middle(side), front))]
    openings = []
    for start, end in sides:
        span, share = g.distance(start, end), stream.between(0.42, 0.58) if rule.layout == "gapped" else 0.5
        at, half = g.locate(rim, g.step(start, g.heading(start, end), share * span))[0], min(OPENING, 0.55 * span) / 2
        openings.append(((at - half) % lap, (at - half) % lap + 2 * half))
    openings.sort()
    if rule.layout == "entrance":
        return [g.stretch(twice, *openings[0])]
    starts = [low for low, _ in openings[1:]] + [openings[0][0] + lap]
    return [g.stretch(twice, high, low) for (_, high), low in zip(openings, starts, strict=True) if low > high + 0.2]


def _without_stubs(path: list[XY]) -> list[XY]:
    """A very short leg at an end would fold a wall's outline over itself."""
    inner = [point for point in path[1:-1] if min(g.distance(point, path[0]), g.distance(point, path[-1])) > 0.4]
    return [path[0], *inner, path[-1]]
