"""Regions: slow and dangerous ground, the deployment zones and the objectives."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import shapely

from tabletopo.battlefield import effects
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import Points
from tabletopo.battlefield.ground import Patch
from tabletopo.battlefield.measures import Shape, union
from tabletopo.maps import markings, walls
from tabletopo.maps.foundry.values import Document, in_pixels, plain_text
from tabletopo.packs.themes import Pace
from tabletopo.packs.traits import Traits

# Foundry's numbers.
_SHOWN_ON_ITS_LAYER = 0
_TEXT_FOR_ANYONE = 2
_HIGHEST_COST = 5
_COST_STEP = 0.25

_DIFFICULT_COLOUR = "#e08a1e"
_DANGEROUS_COLOUR = "#d61f69"
_DIFFICULT_WORDS = {"difficult": "difficult", "veryDifficult": "very difficult", "unspecified": "cost not given"}
_SLOWING_EFFECTS = (effects.Slows, effects.Toll, effects.CapsMove)
_DANGEROUS_EFFECTS = (effects.Kills, effects.Swallows, effects.Risk)


def regions(field: Battlefield, layers: Sequence[Patch], grid: int, *, with_behaviours: bool) -> list[Document]:
    terrain = _terrain_regions(field, layers, grid, with_behaviours=with_behaviours)
    return [*terrain, *_zone_regions(field, grid), *_objective_regions(field, grid)]


def _hindrances(traits: Traits) -> list[str]:
    """How some ground hinders a model, in a word or two each."""
    words = []
    if traits.movement in _DIFFICULT_WORDS:
        words.append(_DIFFICULT_WORDS[traits.movement])
    elif any(traits.effect(effect) for effect in _SLOWING_EFFECTS):
        words.append("slow")
    if _is_dangerous(traits):
        words.append("dangerous")
    return words


def _is_dangerous(traits: Traits) -> bool:
    return any(traits.effect(effect) for effect in _DANGEROUS_EFFECTS)


def _terrain_regions(
    field: Battlefield, layers: Sequence[Patch], grid: int, *, with_behaviours: bool
) -> Iterator[Document]:
    """One for all of a piece that hinders alike. No two overlap, since Foundry would multiply their costs."""
    pace = field.rules.theme.pace
    by_sort: dict[object, list[Patch]] = {}
    for patch, covers in walls.with_covers(layers, lambda traits: bool(_hindrances(traits))):
        sort = (patch.owner, _cost_per_inch(patch.traits, pace), *_hindrances(patch.traits))
        by_sort.setdefault(sort, []).append(replace(patch, shape=walls.uncovered(patch, covers)))
    for alike in by_sort.values():
        shapes = _polygons(union(patch.shape for patch in alike), field, grid)
        if not shapes:
            continue
        first = alike[0]
        name = f"{first.owner} {first.name} ({', '.join(_hindrances(first.traits))})".lstrip()
        colour = _DANGEROUS_COLOUR if _is_dangerous(first.traits) else _DIFFICULT_COLOUR
        behaviours = list(_behaviours(first, pace)) if with_behaviours else []
        yield _region(name, colour, shapes, behaviours)


def _behaviours(patch: Patch, pace: Pace | None) -> Iterator[Document]:
    cost = _cost_per_inch(patch.traits, pace)
    if cost:
        nearest_allowed = min(_HIGHEST_COST, round(cost / _COST_STEP) * _COST_STEP)
        yield {"name": "Cost", "type": "modifyMovementCost", "system": {"difficulties": {"walk": nearest_allowed}}}
    if _is_dangerous(patch.traits):
        warning = {
            "events": ["tokenAnimateIn"],
            "text": plain_text(f"Danger: {patch.name}"),
            "color": _DANGEROUS_COLOUR,
            "visibility": _TEXT_FOR_ANYONE,
        }
        yield {"name": "Warning", "type": "displayScrollingText", "system": warning}


def _cost_per_inch(traits: Traits, pace: Pace | None) -> float | None:
    """None where the rules give no such cost."""
    if pace is None or traits.effect(effects.CapsMove):
        return None
    return {"difficult": pace.difficult, "veryDifficult": pace.very_difficult}.get(traits.movement)


def _polygons(ground: Shape, field: Battlefield, grid: int) -> list[Document]:
    """A hole cuts every shape before it, so an island must come after the larger area that surrounds it."""
    areas = walls.areas_on_board(ground, field)
    areas.sort(key=lambda area: shapely.Polygon(area.exterior).area, reverse=True)
    shapes = []
    for area in areas:
        for index, ring in enumerate(walls.rings(area)):
            shapes.append(_polygon(ring[:-1], grid, is_hole=index > 0))
    return shapes


def _polygon(corners: Points, grid: int, *, is_hole: bool = False) -> Document:
    points = [pixels for corner in in_pixels(corners, grid) for pixels in corner]
    return {"type": "polygon", "points": points, "hole": is_hole}


def _zone_regions(field: Battlefield, grid: int) -> Iterator[Document]:
    for zone, name, colour in zip(field.zones, markings.zone_names(field), markings.ZONE_COLOURS, strict=False):
        yield _region(name, colour, [_polygon(zone.outline, grid)], [])


def _objective_regions(field: Battlefield, grid: int) -> Iterator[Document]:
    radius = max(1, round(markings.objective_inches(field) * grid / 2))
    for objective in field.objectives:
        ((x, y),) = in_pixels([objective.at], grid)
        disc = {"type": "ellipse", "x": x, "y": y, "radiusX": radius, "radiusY": radius, "rotation": 0, "hole": False}
        yield _region(f"Objective {objective.id}", markings.OBJECTIVE_COLOUR, [disc], [])


def _region(name: str, colour: str, shapes: list[Document], behaviours: list[Document]) -> Document:
    return {
        "name": plain_text(name),
        "color": colour,
        "shapes": shapes,
        "behaviors": behaviours,
        "visibility": _SHOWN_ON_ITS_LAYER,
        "locked": True,
    }
