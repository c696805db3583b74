"""What follows from a piece's kind and geometry: its name and traits, the outlines of its fittings, and its bridges."""

from collections.abc import Mapping

from tabletopo.battlefield import geometry
from tabletopo.battlefield.board import Board
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.layers import layer_of
from tabletopo.battlefield.outlines import crossing_outline
from tabletopo.battlefield.pieces import Crossing, Part, Piece
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.features import kinds_of
from tabletopo.packs.traits import Traits

MOST_BRIDGES = 20
"""The crossings that one road can add to one stream."""
SAME_BRIDGE = 0.5
"""Inches within which a crossing that is already listed serves a meeting of a road and a stream."""


def with_derived_fields(rules: ThemeRules, piece: Piece, others: Mapping[str, Piece] | None = None) -> Piece:
    """The piece with nothing kept but its kinds, choices and geometry, and the rest worked out from those.

    All its kinds must be the theme's. `others` holds the roads that its crossings carry, by id.
    """
    feature = rules[piece.kind]
    derived = feature.fields_of(Traits, name=feature.name, feature=feature.id, layer=layer_of(feature).value)
    if variant := feature.variant(piece.variant):
        derived["name"] = variant.name
        derived["movement"] = variant.movement or feature.movement
    crossings = [_derived_crossing(rules, piece, crossing, others or {}) for crossing in piece.crossings]
    parts = [_derived_part(rules, part) for part in piece.parts]
    return piece.but(**derived, crossings=crossings, parts=parts)


def _derived_crossing(rules: ThemeRules, piece: Piece, crossing: Crossing, others: Mapping[str, Piece]) -> Crossing:
    feature = rules[crossing.kind]
    road = others.get(crossing.road) if crossing.road else None
    outline = crossing_outline(piece, crossing.at, feature.size, road)
    return crossing.but(**feature.fields_of(Traits), name=feature.name, feature=feature.id, outline=outline)


def _derived_part(rules: ThemeRules, part: Part) -> Part:
    feature = rules[part.kind]
    outline = part_outline(rules, part)
    return part.but(**feature.fields_of(Traits), name=feature.name, feature=feature.id, outline=outline)


def with_unstored_fields(rules: ThemeRules, piece: Piece) -> Piece:
    """A piece from a session's log, with its layer and its features, which the log leaves out."""
    if piece.feature:
        return piece
    feature = rules[piece.kind]
    return piece.but(
        feature=feature.id,
        layer=layer_of(feature).value,
        crossings=[crossing.but(feature=rules[crossing.kind].id) for crossing in piece.crossings],
        parts=[part.but(feature=rules[part.kind].id) for part in piece.parts],
    )


def part_outline(rules: ThemeRules, part: Part) -> Points | None:
    """A wall's outline follows from its path and its kind's thickness. Any other part has its own."""
    if part.path:
        return geometry.strip(part.path, rules[part.kind].size)
    return part.outline


def with_piece(field: Battlefield, piece: Piece, bridge: str | None = None) -> Battlefield:
    """The field with a piece added. Wherever a road and a stream now cross, the stream gains a crossing.

    That crossing is of the kind `bridge` if the road allows it, and otherwise of the first kind that it does.
    """
    rules = field.rules
    pieces = {other.id: other for other in (*field.pieces, piece)}
    changed_ids = [piece.id]
    for road, water in _roads_and_waters(field, piece):
        water_now = pieces[water.id]
        added = _missing_bridges(rules, road, water_now, bridge)
        if added:
            pieces[water.id] = water_now.but(crossings=[*water_now.crossings, *added])
            changed_ids.append(water.id)
    changed = [with_derived_fields(rules, pieces[piece_id], pieces) for piece_id in dict.fromkeys(changed_ids)]
    return field.with_pieces(*changed)


def _roads_and_waters(field: Battlefield, piece: Piece) -> list[tuple[Piece, Piece]]:
    """Each pair of a new piece and one on the field of which the first may pass over the second."""
    if not piece.path:
        return []
    pairs = []
    for other in field.pieces:
        if may_bridge(field.rules, piece, other):
            pairs.append((piece, other))
        if may_bridge(field.rules, other, piece):
            pairs.append((other, piece))
    return pairs


def _missing_bridges(rules: ThemeRules, road: Piece, water: Piece, wanted_kind: str | None) -> list[Crossing]:
    kinds = bridge_kinds(rules, road)
    kind = wanted_kind if wanted_kind in kinds else kinds[0]
    listed = [crossing.at for crossing in water.crossings if crossing.road == road.id]
    missing = []
    for meeting in geometry.meetings(water.path or (), road.path or ())[:MOST_BRIDGES]:
        if all(geometry.distance(meeting, at) > SAME_BRIDGE for at in listed):
            missing.append(Crossing(kind=kind, at=meeting, road=road.id))
    return missing


def bridge_kinds(rules: ThemeRules, road: Piece) -> list[str]:
    """The kinds of crossing by which a piece may pass over water."""
    line = rules[road.kind].line
    return kinds_of(line.bridges) if line else []


def may_bridge(rules: ThemeRules, road: Piece, water: Piece) -> bool:
    """Whether the first piece is one that may pass over the second."""
    if road.id == water.id or not road.path or not water.path:
        return False
    over = rules[road.kind].line
    under = rules[water.kind].line
    return bool(over and over.bridges and under and under.crossings)


def twin_piece(board: Board, piece: Piece, twin_ids: Mapping[str, str]) -> Piece:
    """The piece as it stands when the board is turned half round."""

    def turned(points: Points | None) -> Points | None:
        if points is None:
            return None
        return tuple(board.opposite(point) for point in points)

    return piece.but(
        id=twin_ids[piece.id],
        twin_of=piece.id,
        anchor=twin_ids[piece.anchor] if piece.anchor else None,
        outline=turned(piece.outline),
        path=turned(piece.path),
        crossings=[crossing.but(at=board.opposite(crossing.at)) for crossing in piece.own_crossings],
        parts=[part.but(outline=turned(part.outline), path=turned(part.path)) for part in piece.parts],
    )
