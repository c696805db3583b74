"""All that a model can get to in one move."""

from collections.abc import Sequence

import numpy as np
import shapely

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import distance
from tabletopo.battlefield.ground import Patch
from tabletopo.battlefield.measures import Shape, point_shape, union
from tabletopo.rulings.areas.documents import Reach, ReachRuling
from tabletopo.rulings.areas.fans import fans
from tabletopo.rulings.areas.regions import mended, regions
from tabletopo.rulings.areas.search import search
from tabletopo.rulings.areas.smoothing import smoothed
from tabletopo.rulings.areas.waypoints import footing, spacing_for, waypoints
from tabletopo.rulings.areas.zones import Zones, zones_of
from tabletopo.rulings.bases import NORTH, Regiment, RoundBase
from tabletopo.rulings.contacts import FORGIVEN_OVERLAPS, Body, contact_patches, standing_room
from tabletopo.rulings.courses import layers_of
from tabletopo.rulings.exposing import refuse_if_too_intricate
from tabletopo.rulings.flying import bars_flight, bars_landing, explain_bar_to_flight, explain_flight
from tabletopo.rulings.going import Going
from tabletopo.rulings.movement import explain_footprint, going_on
from tabletopo.rulings.reasons import Reasoning
from tabletopo.rulings.walking import explain_bar

LEAST_GAIN = 0.03
"""The inches that a fan must add to the start's own, to be worth merging."""
NEAR = 0.15
"""The inches from the area within which ground is said to have shaped it."""


def rule_on_reach(field: Battlefield, asked: Reach) -> ReachRuling:
    """The start must lie on the board."""
    refuse_if_too_intricate(field)
    reasoning = Reasoning()
    body = _body(going_on(field, asked), asked, reasoning)
    movement = asked.model.movement
    x, y = asked.source
    bounds = x - movement, y - movement, x + movement, y + movement
    contacts = contact_patches(body, layers_of(field), asked.models, bounds)
    start = point_shape(asked.source)
    contacts = [patch for patch in contacts if shapely.dwithin(patch.shape, start, movement + NEAR)]
    area = _area(body, contacts, standing_room(body, field.board))
    met = start if area.is_empty else area
    shapely.prepare(met)
    _explain(body, [patch for patch in contacts if shapely.dwithin(met, patch.shape, NEAR)], reasoning)
    return ReachRuling(area=regions(area), reasons=reasoning.reasons)


def _body(going: Going, asked: Reach, reasoning: Reasoning) -> Body:
    """A regiment with no facing is taken as the circle round its corners, but for what it already stands that near."""
    body = Body.facing(going, asked.source, NORTH)
    explain_footprint(body, reasoning)
    footprint = asked.model.footprint
    if not (isinstance(body.base, Regiment) and footprint and footprint.facing is None):
        return body
    message = "With no facing, a regiment is given room to face any way. Supply its facing for all its reach."
    reasoning.add_ruling("facing", message)
    spare = (body.base.diagonal - body.base.narrowest) / 2
    overlaps = [spare * share / 4 + FORGIVEN_OVERLAPS[-1] for share in range(5)]
    return Body(going, asked.source, RoundBase(body.base.diagonal), overlaps)


def _area(body: Body, contacts: Sequence[Patch], room: Shape) -> Shape:
    going = body.going
    spacing = spacing_for(going.model.movement, room)
    zones = Zones(zones_of(body, contacts), spacing)
    start = footing(zones, room, body.start)
    if start is None:
        return shapely.Polygon()
    movement = going.model.movement - distance(body.start, (start[0], start[1])) + 1e-6
    stops = waypoints(zones, room, np.array([start]), spacing, movement)
    polygons = fans(zones, stops, search(zones, stops, movement, movement), movement, spacing)
    if not len(polygons):
        return shapely.Polygon()
    area = _merged(mended(polygons))
    no_place_to_end = [patch.shape for patch in contacts if bars_landing(going, patch) or going.death_on(patch)]
    if no_place_to_end:
        area = area.difference(union(no_place_to_end))
    return area if room.contains(area) else area.intersection(room)


def _merged(polygons: np.ndarray) -> Shape:
    first: Shape = polygons[0]
    later = polygons[1:]
    if not len(later):
        return first
    nearly_first = first.buffer(LEAST_GAIN, quad_segs=1)
    shapely.prepare(nearly_first)
    gains = later[~shapely.covers(nearly_first, later)]
    return smoothed(union([first, *gains])) if len(gains) else first


def _explain(body: Body, met: Sequence[Patch], reasoning: Reasoning) -> None:
    going = body.going
    if going.flies:
        explain_flight(reasoning)
    for patch in met:
        death = going.death_on(patch)
        if going.flies and bars_flight(going, patch):
            explain_bar_to_flight(patch, reasoning)
        elif death:
            reasoning.add_reason(patch, death.rule, death.message)
        elif going.class_of(patch) == "impassable":
            explain_bar(patch, reasoning)
        elif not going.flies:
            going.explain_toll(patch, reasoning)
            going.explain_slowing(patch, reasoning)
            going.explain_pace(patch, reasoning)
            going.explain_cap(patch, reasoning, starts_inside=bool(shapely.contains_xy(patch.shape, *body.start)))
        if going.class_of(patch) == "obstacle":
            reasoning.add_reason(patch, "obstacle", "a move cannot end on an obstacle.", "ruling")
