"""Giving a piece the name, traits and derived outlines that its kind implies."""

from collections.abc import Mapping

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.outlines import crossing_outline
from tabletopo.battlefield.pieces import Crossing, Part, Piece
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.features import kind_of
from tabletopo.packs.traits import Traits


def dressed(rules: ThemeRules, piece: Piece, others: Mapping[str, Piece] | None = None) -> Piece:
    """The piece with nothing kept but its kinds, choices and geometry. All its kinds must be the theme's."""
    feature = rules[piece.kind]
    facts = feature.fields_of(Traits) | {"name": feature.name}
    if variant := feature.variant(piece.variant):
        facts |= {"name": variant.name, "movement": variant.movement or feature.movement}
    crossings = [_crossing(rules, piece, each, (others or {}).get(each.road or "")) for each in piece.crossings]
    return piece.but(**facts, crossings=crossings, parts=[_part(rules, part) for part in piece.parts])


def _crossing(rules: ThemeRules, piece: Piece, crossing: Crossing, road: Piece | None) -> Crossing:
    feature = rules[crossing.kind]
    outline = crossing_outline(piece, crossing.at, feature.size, road)
    return crossing.but(**feature.fields_of(Traits), name=feature.name, outline=outline)


def _part(rules: ThemeRules, part: Part) -> Part:
    feature = rules[part.kind]
    outline = g.strip(part.path, feature.size) if part.path else part.outline
    return part.but(**feature.fields_of(Traits), name=feature.name, outline=outline)


def with_piece(field: Battlefield, piece: Piece, bridge: str | None = None) -> Battlefield:
    """The field with a piece added. Wherever a road and a stream now cross, the stream gains a crossing."""
    rules = field.rules
    pieces = {other.id: other for other in field.pieces} | {piece.id: piece}
    changed = [piece.id]
    for other in field.pieces if piece.path else ():
        for road, water in ((piece, other), (other, piece)):
            if not may_bridge(rules, road, water):
                continue
            kinds = bridge_kinds(rules, road)
            kind = bridge if bridge in kinds else kinds[0]
            listed = [crossing for crossing in pieces[water.id].crossings if crossing.road == road.id]
            added = [
                Crossing(kind=kind, at=point, road=road.id)
                for point in g.meetings(water.path or (), road.path or ())[:20]
                if all(g.distance(point, crossing.at) > 0.5 for crossing in listed)
            ]
            if added:
                pieces[water.id] = pieces[water.id].but(crossings=[*pieces[water.id].crossings, *added])
                changed.append(water.id)
    return field.with_pieces(*(dressed(rules, pieces[piece_id], pieces) for piece_id in dict.fromkeys(changed)))


def bridge_kinds(rules: ThemeRules, road: Piece) -> list[str]:
    line = rules[road.kind].line
    return [kind_of(feature_id) for feature_id in line.bridges] if line else []


def may_bridge(rules: ThemeRules, road: Piece, water: Piece) -> bool:
    """Whether the first piece is one that may pass over the second."""
    over, under = rules[road.kind].line, rules[water.kind].line
    return bool(
        road.id != water.id and road.path and water.path and over and over.bridges and under and under.crossings
    )


def twin_piece(field: Battlefield, piece: Piece, twin_ids: Mapping[str, str]) -> Piece:
    """The piece as it stands when the board is turned half round."""

    def turned(points: g.Points | None) -> g.Points | None:
        return points and tuple(field.board.opposite(point) for point in points)

    return piece.but(
        id=twin_ids[piece.id],
        twin_of=piece.id,
        anchor=piece.anchor and twin_ids[piece.anchor],
        outline=turned(piece.outline),
        path=turned(piece.path),
        crossings=[crossing.but(at=field.board.opposite(crossing.at)) for crossing in piece.own_crossings],
        parts=[part.but(outline=turned(part.outline), path=turned(part.path)) for part in piece.parts],
    )
