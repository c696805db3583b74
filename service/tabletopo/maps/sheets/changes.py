"""What has to be done to a table to turn one board into the next."""

from dataclasses import dataclass

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.pieces import Piece, Trail


@dataclass(frozen=True)
class Changes:
    pieces: tuple[Piece, ...]
    trails: tuple[Trail, ...]
    """What must be put down. The rest of the new board stands already."""
    lifted: tuple[str, ...] = ()
    """The names of what must first be taken off."""
    new_zones: bool = True
    new_objectives: bool = True
    keeps_terrain: bool = False
    """Whether anything stands already."""


def changes_to(field: Battlefield, before: Battlefield | None) -> Changes:
    """With no board `before`, the table is bare."""
    if before is None or before.board != field.board:
        return Changes(field.pieces, field.trails)
    standing = {*map(_identity, before.pieces), *map(_identity, before.trails)}
    wanted = {*map(_identity, field.pieces), *map(_identity, field.trails)}
    if not standing & wanted:
        return Changes(field.pieces, field.trails)
    lifted = [f"{piece.id} {piece.label}" for piece in before.pieces if _identity(piece) not in wanted]
    lifted += [f"{trail.id} Trail" for trail in before.trails if _identity(trail) not in wanted]
    return Changes(
        pieces=tuple(piece for piece in field.pieces if _identity(piece) not in standing),
        trails=tuple(trail for trail in field.trails if _identity(trail) not in standing),
        lifted=tuple(lifted),
        new_zones={zone.outline for zone in field.zones} != {zone.outline for zone in before.zones},
        new_objectives=field.objectives != before.objectives,
        keeps_terrain=True,
    )


def _identity(thing: Piece | Trail) -> object:
    """All that shows on the table."""
    if isinstance(thing, Trail):
        return thing.path, thing.width
    crossings = tuple((crossing.kind, crossing.at) for crossing in thing.crossings)
    parts = tuple((part.kind, part.path or part.outline) for part in thing.parts)
    return thing.label, thing.outline, crossings, parts
