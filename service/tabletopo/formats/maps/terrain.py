"""The board itself, drawn in inches: in colour, or in black and white for a printer."""

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.measures import polygon, union
from tabletopo.battlefield.pieces import Piece, Trail
from tabletopo.formats.maps.textures import Painter
from tabletopo.formats.svg import mix, shape, stroke, tag
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.features import Look

ZONE_COLOURS = ("#2b6cb0", "#c53030")


def look_of(rules: ThemeRules, kind: str, variant: str | None = None) -> Look:
    form = rules[kind].variant(variant)
    return form.look if form and form.look else rules[kind].look


def _in_layers(field: Battlefield) -> tuple[list[Piece], list[Piece], list[Piece]]:
    """Pieces that trails run over, roads, and all the rest."""
    rules = field.rules
    under = [piece for piece in field.pieces if rules[piece.kind].trails_cross and not piece.path]
    roads = [piece for piece in field.pieces if rules[piece.kind].trails_cross and piece.path]
    rest = [piece for piece in field.pieces if not rules[piece.kind].trails_cross]
    return (
        sorted(under, key=lambda piece: not rules[piece.kind].band),
        roads,
        sorted(rest, key=lambda each: not each.path),
    )


def _overrun(trail: Trail) -> list[g.XY]:
    """A trail drawn a little past both ends, so that it meets a curved rim without a chink."""
    path = trail.path
    return [g.step(path[0], g.heading(path[1], path[0]), 0.7), *path, g.step(path[-1], g.heading(*path[-2:]), 0.7)]


def _on_board(field: Battlefield, layers: list[str]) -> str:
    clip = tag("clipPath", tag("rect", width=field.board.width, height=field.board.depth), id="board")
    return clip + tag("g", *layers, clip_path="url(#board)")


def in_colour(field: Battlefield, painter: Painter) -> str:
    rules, theme = field.rules, field.rules.theme
    floor = rules[theme.ground.feature].look if theme.ground else theme.look
    under, roads, rest = _in_layers(field)
    layers = [painter.ground(field.board.outline, floor)]
    shadow = mix(floor.ink, "#000000", 0.45)
    halos = [shape(piece.outline, stroke=shadow, stroke_width=0.7) for piece in field.pieces]
    halos += [stroke(_overrun(trail), shadow, trail.width + 0.6) for trail in field.trails]
    layers.append(tag("g", *halos, opacity=0.55 if theme.ground else 0.16))

    def painted(piece: Piece) -> str:
        parts = union(polygon(part.outline) for part in piece.parts if part.outline) if piece.parts else None
        return painter.patch(piece.outline, look_of(rules, piece.kind, piece.variant), piece.path, avoid=parts)

    layers += map(painted, under)
    if theme.trails:
        look = rules[theme.trails.feature].look
        layers += [stroke(_overrun(trail), look.ink, trail.width + 0.12) for trail in field.trails]
        layers += [stroke(_overrun(trail), look.fill, trail.width - 0.12) for trail in field.trails]
        layers += [stroke(each.path, look.ink, 0.1, stroke_dasharray=".5 .6", opacity=0.6) for each in field.trails]
    layers += map(painted, roads + rest)
    for piece in field.pieces:
        layers += [painter.patch(each.outline, rules[each.kind].look) for each in piece.crossings if each.outline]
        layers += [painter.patch(each.outline, rules[each.kind].look) for each in piece.parts if each.outline]
    return _on_board(field, layers)


def in_black(field: Battlefield, scale: float) -> str:
    """Outlines only, with impassable ground grey. `scale` is the points to an inch."""
    fine = 0.7 / scale

    def outlined(outline: g.Points, movement: str, width: float = fine) -> str:
        fill = {"impassable": "#c4c4c4", "open": "#fff"}.get(movement, "#ececec")
        return shape(outline, fill=fill, stroke="#000", stroke_width=width)

    under, roads, rest = _in_layers(field)
    layers = [outlined(piece.outline, piece.movement) for piece in under]
    layers += [stroke(trail.path, "#000", trail.width + fine) for trail in field.trails]
    layers += [stroke(trail.path, "#fff", trail.width - fine) for trail in field.trails]
    layers += [outlined(piece.outline, piece.movement, 1.4 * fine) for piece in roads + rest]
    for piece in field.pieces:
        layers += [outlined(each.outline, "open") for each in piece.crossings if each.outline]
        layers += [outlined(each.outline, each.movement) for each in piece.parts if each.outline]
    dashes = f"{4 * fine:.3f} {4 * fine:.3f}"
    layers += [stroke(g.closed(zone.outline), "#555", fine, stroke_dasharray=dashes) for zone in field.zones]
    return _on_board(field, layers) + stroke(g.closed(field.board.outline), "#000", 2 * fine, stroke_linecap="square")


def zones(field: Battlefield, scale: float) -> str:
    """The deployment zones, tinted. `scale` is the pixels to an inch."""
    marks = []
    for zone, colour in zip(field.zones, ZONE_COLOURS, strict=False):
        rim, dashes = g.closed(zone.outline), f"{9 / scale:.3f} {6 / scale:.3f}"
        marks += [
            shape(zone.outline, fill=colour, opacity=0.07),
            stroke(rim, "#fff", 3.4 / scale, opacity=0.6, stroke_dasharray=dashes),
            stroke(rim, colour, 1.8 / scale, stroke_dasharray=dashes),
        ]
    return tag("g", *marks, clip_path="url(#board)")
