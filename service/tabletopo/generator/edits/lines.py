"""Giving a line that was carried, turned or drawn the ends and the crossings that its kind calls for."""

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import INWARD, Board
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.measures import TOUCH, gap, point_shape
from tabletopo.battlefield.outlines import line_outline
from tabletopo.battlefield.pieces import Crossing, Piece
from tabletopo.battlefield.referee.crossings import AT_MIDPOINT, ON_LINE, open_sites
from tabletopo.battlefield.referee.lines import is_long
from tabletopo.generator.edits import paths
from tabletopo.generator.edits.motions import Motion, redrawn
from tabletopo.packs.features import CrossingRule, Line, kinds_of

LEAST_SQUARENESS = 0.5
"""The sine of the flattest angle at which a line is run on to an edge, without a turn towards it."""
BEND_LEG = 2
"""Inches between the points of such a turn."""
BEND_PULL = 0.3
"""How hard each of those legs is pulled towards the edge, where 1 would halve the angle."""
MOST_BEND_LEGS = 4
CHANGE_OF_ENDS = 0.3
"""A line with one end on an edge takes its tip there instead, if that has less than this share of the way to go."""
CROSSING_FROM_END = 2
"""Inches from an end within which a crossing would hang off the board."""
CROSSINGS_APART = 3
"""Inches within which two crossings would lie on one another."""


def terminus_of(field: Battlefield, piece: Piece) -> Piece | None:
    """The piece at which a line ends, in place of an edge."""
    rule = field.rules[piece.kind].line
    if not (rule and rule.ends_at and piece.path):
        return None
    kinds = kinds_of(rule.ends_at)
    loose_ends = [end for end in (piece.path[0], piece.path[-1]) if not field.board.edges_at(end)]
    for other in field.pieces:
        if other.id == piece.id or other.kind not in kinds:
            continue
        if any(gap(other.shape, point_shape(end)) <= TOUCH for end in loose_ends):
            return other
    return None


def moved_line(field: Battlefield, piece: Piece, rule: Line, by: XY) -> Piece:
    return _carried(field, piece, rule, Motion(by))


def turned_line(field: Battlefield, piece: Piece, rule: Line, degrees: float) -> Piece:
    path = piece.path or ()
    terminus = terminus_of(field, piece)
    edge_ends = [end for end in (path[0], path[-1]) if field.board.edges_at(end)]
    if terminus:
        pivot = path[0] if _starts_at(path, terminus) else path[-1]
    elif rule.ends == "oneEdge" and len(edge_ends) == 1:
        pivot = edge_ends[0]
    else:
        pivot, _ = geometry.point_at(path, geometry.length(path) / 2)
    return _carried(field, piece, rule, Motion(degrees=degrees, pivot=geometry.snap(pivot)))


def _carried(field: Battlefield, piece: Piece, rule: Line, motion: Motion) -> Piece:
    carried = redrawn(piece, motion)
    was_cut_by_an_edge = any(field.board.inset(corner) <= TOUCH for corner in piece.outline)
    if rule.ends == "free" and not was_cut_by_an_edge:
        return carried
    if rule.ends == "oneEdge" and not field.board.edges_at((piece.path or ())[0]):
        carried = carried.but(path=(carried.path or ())[::-1])
    return fitted_line(field.board, carried, rule, terminus_of(field, piece))


def fitted_line(board: Board, piece: Piece, rule: Line, terminus: Piece | None) -> Piece:
    """The line with its ends on edges, or one at its `terminus`. One that is off the board is left for the referee."""
    path = piece.path or ()
    if rule.ends != "free":
        on_board = paths.cut_to_board(board, path)
        if on_board is None:
            return piece
        path = _with_ends(board, on_board, rule, terminus)
    return along(board, piece, rule, path)


def along(board: Board, piece: Piece, rule: Line, path: Points) -> Piece:
    """The line on another course. Its crossings stay where they can, and otherwise move as little as they must."""
    if len(path) < 2:
        return piece.but(path=None)
    piece = piece.but(path=path, outline=line_outline(path, piece.width or 0, board, tapers=rule.tapers))
    return _with_crossings(board, piece, rule, rule.crossings) if rule.crossings else piece


def _with_ends(board: Board, path: Points, rule: Line, terminus: Piece | None) -> Points:
    if terminus:
        if _starts_at(path, terminus):
            return _from_edge_to(board, path[::-1], terminus)[::-1]
        return _from_edge_to(board, path, terminus)
    if rule.ends != "oneEdge":
        return run_to_edge(board, run_to_edge(board, path[::-1])[::-1])
    if board.edges_at(path[0]) or board.edges_at(path[-1]):
        return path
    from_its_start = run_to_edge(board, path[::-1])[::-1]
    from_its_tip = run_to_edge(board, path)
    added = [geometry.length(longer) - geometry.length(path) for longer in (from_its_start, from_its_tip)]
    return from_its_tip if added[1] < CHANGE_OF_ENDS * added[0] else from_its_start


def _starts_at(path: Points, terminus: Piece) -> bool:
    return gap(terminus.shape, point_shape(path[0])) < gap(terminus.shape, point_shape(path[-1]))


def _from_edge_to(board: Board, path: Points, terminus: Piece) -> Points:
    path = run_to_edge(board, path[::-1])[::-1]
    if _arrives(path, terminus):
        return path
    # Aimed at the heart of its terminus and cut at the rim, it arrives squarely.
    path = paths.up_to(paths.bent(path, path[0], geometry.middle(terminus.outline)), terminus.outline)
    if len(path) < 2 or _arrives(path, terminus):
        return path
    return paths.bent(path, path[0], paths.nearest_on_rim(terminus.outline, path[-1]))


def _arrives(path: Points, terminus: Piece) -> bool:
    """Whether a path ends on the rim of a piece, and has not met it before."""
    from_rim = geometry.locate(geometry.closed(terminus.outline), path[-1]).away
    beyond_rim = geometry.length(path) - geometry.length(paths.up_to(path, terminus.outline))
    return from_rim <= TOUCH and beyond_rim <= 2 * TOUCH


def following(board: Board, piece: Piece, rule: Line, old_terminus: Piece, terminus: Piece) -> Piece:
    """A line whose terminus has moved. That end goes along, and the other stays on its edge."""
    path = piece.path or ()
    is_reversed = _starts_at(path, old_terminus)
    inward = path[::-1] if is_reversed else path
    if _arrives(inward, terminus) or board.overhang(inward) > 0:
        return piece
    inward = _from_edge_to(board, inward, terminus)
    return along(board, piece, rule, inward[::-1] if is_reversed else inward)


def run_to_edge(board: Board, path: Points, outward: XY | None = None) -> Points:
    """The path with its last point on an edge. It turns towards `outward`, or the edge ahead, if it runs too flat."""
    if board.edges_at(path[-1]):
        return path
    outward = outward or _outward_ahead(board, path)
    points = list(path)
    heading = paths.last_heading(path)
    for _ in range(MOST_BEND_LEGS):
        if geometry.dot(heading, outward) >= LEAST_SQUARENESS:
            break
        heading = geometry.heading((0, 0), geometry.step(heading, outward, BEND_PULL))
        if paths.inches_to_edge(board, points[-1], heading) < 2 * BEND_LEG:
            break
        points.append(geometry.snap(geometry.step(points[-1], heading, BEND_LEG)))
    end = geometry.step(points[-1], heading, paths.inches_to_edge(board, points[-1], heading))
    # The last leg already points there, so it is lengthened, and a line that is often moved gains no points.
    is_in_line = heading == paths.last_heading(path)
    return paths.without_stubs(geometry.snapped([*points[:-1], end] if is_in_line else [*points, end]))


def _outward_ahead(board: Board, path: Points) -> XY:
    """The way off the board by the nearest edge that a path is not leaving behind."""
    heading = paths.last_heading(path)
    insets = board.distances(path[-1])
    ahead = [edge for edge in insets if geometry.dot(heading, INWARD[edge]) < 0]
    x, y = INWARD[min(ahead, key=insets.__getitem__)]
    return -x, -y


def _with_crossings(board: Board, piece: Piece, line: Line, rule: CrossingRule) -> Piece:
    """A line that has become long, or short, also gains or loses crossings as its rule says."""
    path = piece.path or ()
    wanted = piece.own_crossings
    count = max(rule.least, min(len(wanted), rule.most or len(wanted)))
    if line.long and line.long.crossings and is_long(board, line, path):
        count = len(line.long.crossings)
    for number in range(len(wanted), count):
        at, _ = geometry.point_at(path, geometry.length(path) * (number + 1) / (count + 1))
        wanted.append(Crossing(kind=kinds_of(rule.features)[0], at=geometry.snap(at)))

    piece = piece.but(crossings=[])
    for crossing in wanted[:count]:
        sited = crossing if _may_stay(piece, rule, crossing.at) else crossing.but(at=_site(piece, rule, crossing.at))
        piece = piece.but(crossings=[*piece.crossings, sited])
    return piece


def _may_stay(piece: Piece, rule: CrossingRule, at: XY) -> bool:
    path = piece.path or ()
    length = geometry.length(path)
    inches_along, inches_off = geometry.locate(path, at)
    if rule.midpoint:
        return inches_off < ON_LINE and abs(inches_along - length / 2) < AT_MIDPOINT - TOUCH
    from_end = min(inches_along, length - inches_along)
    is_apart = all(geometry.distance(at, other.at) >= rule.apart for other in piece.crossings)
    return inches_off < ON_LINE and from_end >= max(rule.from_end, CROSSING_FROM_END) and is_apart


def _site(piece: Piece, rule: CrossingRule, wanted: XY) -> XY:
    """The nearest legal site, and one with room to use it if there is any."""
    roomy = rule.but(from_end=max(rule.from_end, CROSSING_FROM_END), apart=max(rule.apart, CROSSINGS_APART))
    sites = open_sites(piece, roomy) or open_sites(piece, rule)
    return min(sites, key=lambda site: geometry.distance(site, wanted), default=wanted)
