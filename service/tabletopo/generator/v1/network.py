"""What a new trail would be worth: the jungle's paths as a network to fight over."""

from tabletopo.battlefield.board import EDGES, Edge
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.pieces import Piece


def is_hub(field: Battlefield, piece: Piece) -> bool:
    """Whether a piece is open ground at which trails meet: a clearing, a settlement or a road."""
    rules, feature = field.rules, field.rules[piece.kind]
    if feature.line:
        return bool(feature.line.bridges)
    entries = (entry for entry in rules.table.entries if piece.kind in entry.kinds)
    return any(follow_up.id == "trails" for entry in entries for follow_up in entry.follow_ups)


def unreached_sides(field: Battlefield) -> list[Edge]:
    """The sides whose zone no trail, road or clearing enters."""
    ways = [(trail.path, 2.0) for trail in field.trails]
    ways += [(piece.outline, 1.5) for piece in field.pieces if is_hub(field, piece)]
    sides = []
    for zone in field.zones:
        side = field.board.side_of(zone)
        axis, sign = int(side in ("north", "south")), 1 if side in ("north", "west") else -1
        front = max(sign * corner[axis] for corner in zone.outline)
        if not any(sign * point[axis] < front - depth for points, depth in ways for point in points):
            sides.append(side)
    return sides


def worths(field: Battlefield, source: Piece) -> dict[str, float]:
    """How good each place is as the end of a trail from `source`."""
    links = [(trail.source, trail.id) for trail in field.trails]
    links += [(trail.id, trail.to) for trail in field.trails if trail.to not in EDGES]
    links += [(piece.id, piece.anchor) for piece in field.pieces if piece.anchor]
    joined, size = {source.id}, 0
    while size < len(joined):
        size = len(joined)
        joined.update(*(link for link in links if link[0] in joined or link[1] in joined))
    ends = [trail.to for trail in field.trails]
    neighbours = [trail.source for trail in field.trails if trail.to == source.id]
    neighbours += [trail.to for trail in field.trails if trail.source == source.id]
    worth: dict[str, float] = {edge: (2.4 if edge in field.sides else 1.5) - 1.2 * ends.count(edge) for edge in EDGES}
    for piece in field.pieces:
        if piece.id in neighbours:
            worth[piece.id] = -3
        elif is_hub(field, piece):
            worth[piece.id] = 1.2 if piece.id in joined else 3.6
        elif piece.movement in ("open", "difficult") and not field.rules[piece.kind].overgrown:
            worth[piece.id] = 1.0 if piece.id in ends else 2.2
        else:
            worth[piece.id] = -1.5
    for trail in field.trails:
        beside = trail.to == source.id or trail.source in neighbours or trail.to in neighbours
        worth[trail.id] = -1.5 if beside else 0.4 if trail.id in joined else 3.0
    return worth
