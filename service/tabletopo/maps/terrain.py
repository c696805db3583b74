"""The board itself, drawn in inches, in flat colours."""

from collections.abc import Iterator

from tabletopo.battlefield import geometry
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY
from tabletopo.battlefield.measures import polygon, union
from tabletopo.battlefield.pieces import Crossing, Part, Piece, Trail
from tabletopo.maps.layers import layers, piece_group
from tabletopo.maps.svg import clipped, mix, placed, shape, stroke, tag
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
        return clipped(field.board.outline, "".join(marks))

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
