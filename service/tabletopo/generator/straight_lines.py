"""Where a placer finds no course through a player's point: a straight one, or else what is in the way of that."""

from collections.abc import Callable, Iterator

from tabletopo.battlefield import geometry
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.battlefield.referee.verdicts import fault, illegal
from tabletopo.faults import Fault, Refusal, refusal
from tabletopo.generator.edits.paths import inches_to_edge
from tabletopo.packs.features import Feature, Line
from tabletopo.setup import moves
from tabletopo.setup.actions import LENGTH_TOLERANCE, PlaceAction
from tabletopo.setup.events import SetupEvent
from tabletopo.setup.state import Setup
from tabletopo.setup.straight_trails import shortfall

HEADINGS = 24
SHORTEST_LINE = 10
"""Inches, for a kind whose rules give no length."""
GRID_SLACK = 0.02
OBSTACLE_RULES = (Rule.OVERLAP, Rule.PIECE_DISTANCE)


def finds_no_course(refused: Refusal) -> bool:
    """Whether a placer refused a point because it had no line to put to the referee."""
    return [(each.rule, each.where) for each in refused.faults] == [(Rule.NO_ROOM, "at")]


def check_length(state: Setup, action: PlaceAction) -> None:
    """Refuse a `length` unless it is for a line that the server is to draw through a point on the board."""
    moves.due_now(state)
    if action.kind:
        moves.check_kind(state, action.kind)
    features = [state.terms.rules[kind] for kind in state.open_kinds() if action.kind in (None, kind)]
    own_geometry = (action.outline, action.path, action.crossings, action.parts)
    if action.at is None or any(own_geometry) or not all(feature.line for feature in features):
        message = "A length is for a line that is placed by its `kind` and a point `at` alone."
        raise refusal("invalid", message, rule="invalid-field", where="length")
    outside = state.field.board.overhang((action.at,))
    if outside > 0:
        raise illegal(Rule.ON_BOARD, "at", f"That point is {outside:g} in off the board.", outside, 0)


def place_straight(state: Setup, action: PlaceAction, place: Callable[[PlaceAction], SetupEvent]) -> SetupEvent:
    """`place` carries out an action that has its own path. Refuses with the faults of the course that comes nearest."""
    feature, rule = _line_meant(state, action)
    footprint = state.terms.stock.footprint(feature.kind, state.used)
    width = action.width or (footprint and footprint.width) or (rule.usual_width or rule.width).min
    length = (footprint and footprint.length) or (rule.length.min if rule.length else SHORTEST_LINE)
    paths = sorted(_courses(state, rule, action.at or (0, 0), action.length or length), key=geometry.length)
    if action.length:
        paths = [path for path in paths if abs(geometry.length(path) - action.length) <= LENGTH_TOLERANCE]
    refusals = []
    for path in paths:
        try:
            return place(action.but(kind=feature.kind, at=None, length=None, path=path, width=width))
        except Refusal as refused:
            refusals.append(refused.faults)
    of_length = f" {action.length:g} in long" if action.length else ""
    message = f"No course for a {feature.kind}{of_length} was found through that point."
    if refusals:
        message += " The straight one that comes nearest has the faults that follow."
    headline = fault(Rule.NO_ROOM, "at", f"{message} Try another point, or send a path.")
    raise Refusal("illegal", [headline, *min(refusals, key=_remoteness, default=[])])


def _line_meant(state: Setup, action: PlaceAction) -> tuple[Feature, Line]:
    features = [state.terms.rules[kind] for kind in state.open_kinds() if action.kind in (None, kind)]
    return next((feature, feature.line) for feature in features if feature.line)


def _remoteness(faults: list[Fault]) -> tuple[bool, int, float]:
    """A course that would be legal on an empty board says most about what is in the way."""
    return any(each.rule not in OBSTACLE_RULES for each in faults), *shortfall(faults)


def _courses(state: Setup, rule: Line, at: XY, length: float) -> Iterator[Points]:
    """Straight paths through a point, each as short as its rule for ends and its least length allow."""
    board = state.field.board
    source = state.field.piece(moves.due_now(state).anchor)
    if source:
        start, _ = geometry.nearest_on(geometry.closed(source.outline), at)
        way = geometry.heading(geometry.middle(source.outline), start) if start == at else geometry.heading(start, at)
        yield geometry.snap(start), _reached(at, way, inches_to_edge(board, at, way))
        return
    for number in range(HEADINGS if rule.ends == "oneEdge" else HEADINGS // 2):
        way = geometry.direction(number / HEADINGS)
        back = (-way[0], -way[1])
        behind = inches_to_edge(board, at, back)
        ahead = inches_to_edge(board, at, way)
        if rule.ends == "free":
            behind = min(behind, max(length / 2, length - ahead))
        if rule.ends in ("free", "oneEdge"):
            # Rounding the ends must not leave it short.
            ahead = min(ahead, max(0, length - behind + GRID_SLACK))
        if ahead + behind > 0:
            yield _reached(at, back, behind), _reached(at, way, ahead)


def _reached(point: XY, way: XY, inches: float) -> XY:
    return geometry.snap(geometry.step(point, way, inches))
