"""The board itself, drawn in inches: in flat colours, or in black and white for a printer."""

from collections.abc import Iterator

from tabletopo.battlefield import geometry
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, Points
from tabletopo.battlefield.measures import polygon, union
from tabletopo.battlefield.pieces import Crossing, Part, Piece, Trail
from tabletopo.maps.layers import layers, piece_group
from tabletopo.maps.svg import BLACK, WHITE, clipped, mix, placed, shape, stroke, tag
from tabletopo.maps.textures import RIM_WIDTH, Painter
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.looks import Look

_SWATCH_INCHES = 2.7
_TRAIL_OVERRUN = 0.7
_SHADOW_DARKENING = 0.45
"""The share of black that is mixed into the floor's ink."""
_PIECE_SHADOW_WIDTH = 0.7
_TRAIL_SHADOW_WIDTH = 0.6
_SHADOW_OPACITY_IN_JUNGLE = 0.55
_SHADOW_OPACITY_ON_BARE_FLOOR = 0.16

_THIN_LINE_POINTS = 0.7
# In multiples of the thin line.
_UPPER_PIECE_LINE = 1.4
_FRAME_LINE = 2
_ZONE_DASH = 4
_FILLS_BY_MOVEMENT = {"impassable": "#c4c4c4", "open": WHITE}
_SLOW_GROUND_FILL = "#ececec"
_ZONE_GREY = "#555"


def look_of(rules: ThemeRules, kind: str, variant: str | None = None) -> Look:
    """A variant's own look, or else its kind's."""
    form = rules[kind].variant(variant)
    return form.look if form and form.look else rules[kind].look


class FlatBoard:
    """A board as a diagram. Its definitions are whole only after all its drawing is done."""

    def __init__(self, field: Battlefield) -> None:
        self._field = field
        self._painter = Painter()

    def definitions(self) -> str:
        return self._painter.definitions()

    def terrain(self) -> str:
        field = self._field
        rules = field.rules
        floor = rules[rules.theme.ground.feature].look if rules.theme.ground else rules.theme.look
        under_trails, over_trails = layers(field)
        marks = [self._painter.ground(field.board.outline, floor), _shadows(field, floor)]
        marks += [self._piece(piece) for piece in under_trails]
        if rules.theme.trails:
            marks += _trails(field, rules[rules.theme.trails.feature].look)
        marks += [self._piece(piece) for piece in over_trails]
        return _clipped_to_board(field, marks)

    def swatch(self, kind: str, variant: str | None) -> str:
        """A sample for a legend, 1 unit square."""
        side = _SWATCH_INCHES
        square = (0.0, 0.0), (side, 0.0), (side, side), (0.0, side)
        return placed(self._painter.patch(square, look_of(self._field.rules, kind, variant)), 0, 0, 1 / side)

    def _piece(self, piece: Piece) -> str:
        """With its symbols kept off its parts."""
        rules = self._field.rules
        parts = union(polygon(part.outline) for part in piece.parts if part.outline) if piece.parts else None
        look = look_of(rules, piece.kind, piece.variant)
        marks = [self._painter.patch(piece.outline, look, piece.path, avoid=parts)]
        fittings: list[Crossing | Part] = [*piece.crossings, *piece.parts]
        marks += [self._painter.patch(each.outline, rules[each.kind].look) for each in fittings if each.outline]
        return piece_group(piece, "".join(marks))


def in_black(field: Battlefield, scale: float) -> str:
    """Outlines only, with impassable ground grey. `scale` is the points to an inch."""
    thin = _THIN_LINE_POINTS / scale
    under_trails, over_trails = layers(field)
    marks = [_outlined(piece.outline, piece.movement, thin) for piece in under_trails]
    # A white line within a wider black one leaves two edges, which open where trails meet.
    marks += [stroke(trail.path, BLACK, trail.width + thin) for trail in field.trails]
    marks += [stroke(trail.path, WHITE, trail.width - thin) for trail in field.trails]
    marks += [_outlined(piece.outline, piece.movement, _UPPER_PIECE_LINE * thin) for piece in over_trails]
    for piece in field.pieces:
        marks += [_outlined(crossing.outline, "open", thin) for crossing in piece.crossings if crossing.outline]
        marks += [_outlined(part.outline, part.movement, thin) for part in piece.parts if part.outline]
    dashes = f"{_ZONE_DASH * thin:.3f} {_ZONE_DASH * thin:.3f}"
    marks += [stroke(geometry.closed(zone.outline), _ZONE_GREY, thin, stroke_dasharray=dashes) for zone in field.zones]
    frame = stroke(geometry.closed(field.board.outline), BLACK, _FRAME_LINE * thin, stroke_linecap="square")
    return _clipped_to_board(field, marks) + frame


def _shadows(field: Battlefield, floor: Look) -> str:
    colour = mix(floor.ink, "#000000", _SHADOW_DARKENING)
    shadows = [shape(piece.outline, stroke=colour, stroke_width=_PIECE_SHADOW_WIDTH) for piece in field.pieces]
    shadows += [stroke(_overrun(trail), colour, trail.width + _TRAIL_SHADOW_WIDTH) for trail in field.trails]
    opacity = _SHADOW_OPACITY_IN_JUNGLE if field.rules.theme.ground else _SHADOW_OPACITY_ON_BARE_FLOOR
    return tag("g", *shadows, opacity=opacity)


def _trails(field: Battlefield, look: Look) -> Iterator[str]:
    """All the rims, then all the surfaces, so that trails which meet run together. Last, a dashed centre line."""
    for trail in field.trails:
        yield stroke(_overrun(trail), look.ink, trail.width + RIM_WIDTH)
    for trail in field.trails:
        yield stroke(_overrun(trail), look.fill, trail.width - RIM_WIDTH)
    for trail in field.trails:
        yield stroke(trail.path, look.ink, width=0.1, stroke_dasharray=".5 .6", opacity=0.6)


def _overrun(trail: Trail) -> list[XY]:
    """A trail drawn a little past both ends, so that it meets a curved rim without a chink."""
    path = trail.path
    before = geometry.step(path[0], geometry.heading(path[1], path[0]), _TRAIL_OVERRUN)
    after = geometry.step(path[-1], geometry.heading(path[-2], path[-1]), _TRAIL_OVERRUN)
    return [before, *path, after]


def _outlined(outline: Points, movement: str, line_width: float) -> str:
    fill = _FILLS_BY_MOVEMENT.get(movement, _SLOW_GROUND_FILL)
    return shape(outline, fill=fill, stroke=BLACK, stroke_width=line_width)


def _clipped_to_board(field: Battlefield, marks: list[str]) -> str:
    return clipped(field.board.outline, "".join(marks))
