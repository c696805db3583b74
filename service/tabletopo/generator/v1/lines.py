"""Siting rivers, chasms, walls and roads. Each is wound until it has exactly its cutout's length."""

from collections.abc import Iterator, Sequence

import numpy as np

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.board import EDGES
from tabletopo.battlefield.deriving import may_bridge
from tabletopo.battlefield.measures import is_sound, line, overlap
from tabletopo.battlefield.outlines import line_outline
from tabletopo.battlefield.pieces import Crossing, Piece
from tabletopo.dice.stream import Stream
from tabletopo.generator.v1 import curves as c
from tabletopo.generator.v1.curves import Floats, Gates
from tabletopo.generator.v1.cutouts import Cutout
from tabletopo.generator.v1.space import Space
from tabletopo.packs.features import CrossingRule, Line

PAIRS = 96
FINALISTS = 16
SPACING = 1.5

CROWDED = 12
"""Among more pieces than this most courses hit one, so it pays to test a few of their points before the rest."""
ONE_STAGE = (slice(None),)
SKETCH_STAGES = (slice(4, 5), slice(2, 7, 4), slice(1, 9, 2), slice(0, 9, 8))
"""Each of a sketch's nine points once, from its middle outwards."""
CURVE_STAGES = (slice(0, None, 8), slice(None))
"""Every eighth point of a curve, then all."""


def site_line(space: Space, cutout: Cutout, rule: Line, stream: Stream, near: g.XY | None = None) -> Piece | None:
    """The best of some random courses: the one that fills most empty ground, or that passes `near` a point."""
    anchor = space.pieces.get(cutout.order.anchor or "")
    # A road that cannot reach its clearing still runs between edges. A waterfall's stream has no such choice.
    anchors = [anchor, anchor, None, None] if rule.bridges else [anchor] * 4
    for attempt, source in enumerate(anchors):
        for path in _courses(space, cutout, rule, source, stream, near, tight=attempt % 2 == 1):
            order, outline = cutout.order, line_outline(path, cutout.width, space.board, tapers=rule.tapers)
            piece = Piece(
                id=order.id, kind=order.kind, variant=order.variant, outline=outline, path=path, width=cutout.width
            )
            if not is_sound(outline) or (source and overlap(piece.shape, source.shape) > 0.01):
                continue
            if (met := _roads_met(space, piece)) is None or not space.keeps_gap(
                piece, [*met, source.id if source else ""]
            ):
                continue
            taken = [point for points in met.values() for point in points]
            piece = with_crossings(space, piece, rule.crossings, cutout.crossings, stream, taken)
            if len(piece.crossings) == len(cutout.crossings):
                consent = bool(rule.long and rule.long.consent and g.length(path) > space.board.longest / 2)
                return piece.but(anchor=source and source.id, consent=consent)
    return None


def _courses(
    space: Space, cutout: Cutout, rule: Line, source: Piece | None, stream: Stream, near: g.XY | None, *, tight: bool
) -> Iterator[g.Points]:
    length, reach = cutout.length, cutout.width / 2
    probe = Piece(id="new", kind=cutout.order.kind, outline=space.board.outline, path=space.board.outline)
    crossable = [key for key, other in space.pieces.items() if _may_meet(space, probe, other)]
    ignoring = [*crossable, source.id] if source else crossable
    starts, ends = _ends(space, cutout, rule, source, stream, PAIRS * (3 if tight or near else 1), near)
    ease = (0.0 if source else 0.8, 0.8)

    # A rough sketch is enough to drop the courses that are too long or too short, or that run into something.
    sketches = c.sweeps(starts, ends, 9, ease)
    straightness = c.lengths(sketches) / length
    least = 0.975 - (0.25 if tight else 0.16) * rule.winding - (0.03 if tight else 0)
    fitting = (straightness >= least) & (straightness <= 0.996 - (0.01 if tight else 0.06) * rule.winding)
    chosen = np.flatnonzero(fitting)
    crowded = len(space.pieces) > CROWDED
    for points in SKETCH_STAGES if crowded else ONE_STAGE:
        clearance = space.clearance(sketches[chosen, points], tight=True, ignoring=ignoring).min(axis=1)
        chosen = chosen[clearance > reach + 0.7 * space.gap]
    if near:
        chosen = chosen[
            c.best_first(-c.norms(c.sweeps(starts.where(chosen), ends.where(chosen), 25) - near).min(axis=1))
        ]
    if not len(chosen := chosen[: FINALISTS * (2 if tight else 1)]):
        return
    count = max(7, min(120, int(length / SPACING)))
    curves = _wound(
        c.sweeps(starts.where(chosen), ends.where(chosen), count, ease), cutout, rule, stream, squared=bool(source)
    )

    good = (np.abs(c.lengths(curves) - length) < 0.03) & (c.sharpest(curves) < 1 / (reach + 1.0))
    good &= _keeps_to_the_board(space, curves, reach, length)
    for points in CURVE_STAGES if crowded else ONE_STAGE:
        clearance = space.clearance(curves[good, points], tight=tight, ignoring=ignoring).min(axis=1)
        good[good] = clearance >= reach + space.gap - 0.1
    if not len(curves := curves[good]):
        return
    if near:
        scores = -c.norms(curves - near).min(axis=1)
    else:
        gains = space.gains(curves[:, :: max(3, count // 12)], reach)
        scores = gains / max(1e-9, gains.max()) + 0.5 * c.uniform(stream, len(curves))
    for number in c.best_first(scores)[:6]:
        yield c.as_path(curves[number])


def _ends(
    space: Space, cutout: Cutout, rule: Line, source: Piece | None, stream: Stream, count: int, near: g.XY | None
) -> tuple[Gates, Gates]:
    """Random pairs of a start and an end that lie about the right distance apart."""
    board, length, region = space.board, cutout.length, space.region
    by_edge = c.edge_gates(board.width, board.depth, min(7.0, board.shortest / 6), max(1.0, board.longest / 30))
    edges = np.concatenate([np.full(len(gates.points), number) for number, gates in enumerate(by_edge)])
    rim = c.joined(list(by_edge))
    # Sliding every gate along its edge keeps boards from sharing the same few river mouths.
    rim = Gates(rim.points + np.abs(rim.ways[:, ::-1]) * stream.between(-0.9, 0.9), rim.ways)
    usable = (region.inside(rim.points) >= 0) & np.isin(edges, [EDGES.index(edge) for edge in space.edges])
    rim, edges = rim.where(usable), edges[usable]
    draws = c.uniform(stream, 4 * count).reshape(4, count)
    if source or rule.ends in ("twoEdges", "anyEdges"):
        starts = c.rim_gates(source.outline) if source else rim
        chords, leaving, arriving = c.pairings(starts, rim)
        fitting = (chords < length) & (chords > (0.87 - 0.16 * rule.winding) * length) & (arriving > 0.45)
        fitting &= (leaving > 0.8) if source else (leaving > 0.45) & (edges[:, None] < edges)
        pairs = np.argwhere(fitting)
        pairs = pairs[(draws[0] * len(pairs)).astype(np.intp)] if len(pairs) else pairs
        return starts.where(pairs[:, 0]), rim.where(pairs[:, 1])
    chords = length * (0.992 - rule.winding * (0.06 + 0.12 * draws[0]))
    if rule.ends == "oneEdge":
        starts = rim.where((draws[1] * len(edges)).astype(np.intp))
        ways = c.units(starts.ways + starts.ways[:, ::-1] * (2.4 * draws[2, :, None] - 1.2))
    else:
        ways = c.directions(draws[1])
        middles = np.array(near) if near else region.low + draws[2:].T * (region.high - region.low)
        starts = Gates(middles - ways * chords[:, None] / 2, ways)
    ends = Gates(starts.points + ways * chords[:, None], -ways)
    margin = cutout.width / 2 + 1.5
    inside = (region.inside(ends.points) > margin) & (
        (region.inside(starts.points) > margin) | (rule.ends == "oneEdge")
    )
    return starts.where(inside), ends.where(inside)


def _wound(sweeps: Floats, cutout: Cutout, rule: Line, stream: Stream, *, squared: bool) -> Floats:
    """The curves, each made to meander just enough to have the cutout's length."""
    count, length = len(sweeps), cutout.length
    wavelength = (11 + 3.5 * cutout.width) * (2 - rule.winding) * (0.8 + 0.5 * c.uniform(stream, count))
    sway = c.meanders(sweeps, np.maximum(0.8, length / wavelength), c.uniform(stream, count))
    if squared:
        # The first leg leaves its source along the rim's normal, so that the square end lies flat against it.
        start = sweeps[:, 0]
        way = c.units(4 * (sweeps[:, 1] - start) - (sweeps[:, 2] - start))
        sweeps[:, 1], sway[:, 1] = start + way * c.norms(sweeps[:, 1] - start)[:, None], 0
    base = c.lengths(sweeps)
    wanted, strength = np.maximum(length - base, 0), np.ones(count)
    for _ in range(4):
        added = c.lengths(sweeps + sway * strength[:, None, None]) - base
        strength *= np.sqrt(np.clip(wanted / np.maximum(added, 1e-6), 0.1, 9))
    return sweeps + sway * strength[:, None, None]


def _keeps_to_the_board(space: Space, curves: Floats, reach: float, length: float) -> np.ndarray:
    """A line leaves an edge briskly, and then stays well inside."""
    t = c.shares(curves.shape[1])
    wanted = np.minimum(reach + 1.2, 0.5 * length * np.minimum(t, 1 - t)) - 1e-6
    good = (space.whole.inside(curves) >= wanted).all(axis=1)
    if space.terms.copies == 2:
        cut_short = space.region.high < space.whole.high
        good &= (curves[..., cut_short] <= space.region.high[cut_short] - 1.5 * reach).all(axis=(1, 2))
    return np.asarray(good)


def _may_meet(space: Space, one: Piece, other: Piece) -> bool:
    return may_bridge(space.terms.rules, one, other) or may_bridge(space.terms.rules, other, one)


def _roads_met(space: Space, piece: Piece) -> dict[str, list[g.XY]] | None:
    """Where a line crosses each that it may. None if it does so aslant, twice, or near a ford or an end."""
    path, met = piece.path or (), {}
    for other in space.pieces.values():
        if other.path and _may_meet(space, piece, other) and line(path).intersects(line(other.path)):
            points = g.meetings(path, other.path)
            if len(points) != 1 or any(g.distance(points[0], each.at) < 8 for each in other.crossings):
                return None
            ways = [g.point_at(course, g.locate(course, points[0])[0])[1] for course in (path, other.path)]
            ends = (path[0], path[-1], other.path[0], other.path[-1])
            if abs(g.dot(*ways)) > 0.55 or any(g.distance(points[0], end) < 6 for end in ends):
                return None
            met[other.id] = points
    return met


def with_crossings(
    space: Space,
    piece: Piece,
    rule: CrossingRule | None,
    kinds: Sequence[str],
    stream: Stream,
    taken: Sequence[g.XY] = (),
) -> Piece:
    """The line with as many of these crossings as it has room for, where both banks are most open."""
    if rule is None or not kinds:
        return piece
    path, reach = piece.path or (), (piece.width or 0) / 2
    total = g.stations(path)[-1]
    shares = [0.5] if rule.midpoint else [0.14 + 0.045 * number for number in range(17)]
    marks = [share * total for share in shares if rule.from_end + 0.1 <= share * total <= total - rule.from_end - 0.1]
    sites = c.gates_of([(point, g.left_of(way)) for point, way in g.walk(path, marks)])
    out = np.array([-1.0, 1.0])[:, None, None] * sites.ways * (reach + (6 if rule.trails else 2.5))
    room = np.minimum(space.clearance(sites.points + out, tight=True), space.whole.inside(sites.points + out)).min(
        axis=0
    )
    scores = np.minimum(room, 8 if rule.trails else 3) + 1.5 * c.uniform(stream, len(marks))
    crossings = list(piece.crossings)
    for number, kind in enumerate(kinds, start=1):
        off_centre = np.abs(np.array(marks) / total - number / (len(kinds) + 1))
        for best in c.best_first(scores - 12 * off_centre):
            site = g.snap(sites.points[best].tolist())
            apart = all(g.distance(site, each.at) >= max(rule.apart, 3) for each in crossings)
            if apart and all(g.distance(site, point) >= 8 for point in taken):
                crossings.append(Crossing(kind=kind, at=site))
                break
    return piece.but(crossings=crossings)
