"""Clear lines, hidden ground and exposure."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon

from tests.checker.ground import is_ruin, table_of, zones_of

SPACING = 3
FIRST_POINT = (1.47, 1.04)
"""Where the grid starts. It is off the whole inches, along which lines would graze the sides of snapped pieces."""
EXPOSURE_SPACING = 1.49
"""A 3 in grid is out by over a point in the gap between two exposures, which is a third of the gap allowed."""
EXPOSURE_FIRST_POINT = (0.71, 0.77)


class Sight(NamedTuple):
    clear_lines: float
    hidden: list[float]
    """For each zone."""


def sight_between_zones(layout, first_point=FIRST_POINT):
    ours, theirs = (grid_in(zone, first_point) for zone in zones_of(layout))
    clear = clear_between(layout, ours, theirs)
    return Sight(float(clear.mean()), [float((~clear.any(axis=1)).mean()), float((~clear.any(axis=0)).mean())])


def exposures(layout):
    """For each zone, the share of it that a model on the front of the other zone sees, on average."""
    zones = zones_of(layout)
    shares = []
    for zone, enemy_zone in (zones, zones[::-1]):
        clear = clear_between(
            layout, front_of(layout, enemy_zone), grid_in(zone, EXPOSURE_FIRST_POINT, EXPOSURE_SPACING)
        )
        shares.append(float(clear.mean()))
    return shares


def grid_in(zone, first_point, spacing=SPACING):
    _, _, east, south = zone.bounds
    xs, ys = np.meshgrid(np.arange(first_point[0], east, spacing), np.arange(first_point[1], south, spacing))
    inside = shapely.contains_xy(zone, xs, ys)
    return np.column_stack([xs[inside], ys[inside]])


def front_of(layout, zone):
    """Points just inside those sides of a zone that are not the table's edge."""
    front = zone.buffer(-0.11, join_style="mitre").exterior.intersection(table_of(layout).buffer(-0.2))
    count = max(1, round(front.length / EXPOSURE_SPACING))
    shares = (np.arange(count) + 0.5) / count
    return shapely.get_coordinates(shapely.line_interpolate_point(front, shares, normalized=True))


def clear_between(layout, viewers, targets):
    """Whether each viewer, by row, sees each target, by column."""
    starts = np.repeat(viewers, len(targets), axis=0)
    ends = np.tile(targets, (len(viewers), 1))
    lines = shapely.linestrings(np.stack([starts, ends], axis=1))
    clear = np.ones(len(lines), dtype=bool)
    for piece in layout["pieces"]:
        for ground in (piece, *piece["parts"]):
            if ground is not piece and is_ruin(ground) and is_ruin(piece):
                continue  # A ruin and its walls are one.
            is_hill = ground is piece and piece["raised"]
            if is_hill or ground["sight"] not in ("clear", "unspecified"):
                clear[clear] = ~_blocks(ground, is_hill, lines[clear], starts[clear], ends[clear])
    return clear.reshape(len(viewers), len(targets))


def _blocks(ground, is_hill, lines, starts, ends):
    shape = Polygon(ground["outline"])
    shapely.prepare(shape)
    crosses = shapely.intersects(shape, lines)
    if ground["sight"] == "blocked":
        return crosses
    ends_inside = shapely.contains_xy(shape, *starts.T) | shapely.contains_xy(shape, *ends.T)
    blocked = np.zeros(len(lines), dtype=bool)
    if is_hill or is_ruin(ground):
        blocked = crosses & ~ends_inside
    if ground["sight"] == "screened" and ground["sightDepth"] is not None:
        blocked[crosses] |= _runs_too_deep(shape, ground["sightDepth"], lines[crosses], ends_inside[crosses])
    return blocked


def _runs_too_deep(wood, depth, lines, ends_inside):
    # Cutting a line is slow. One that passes from outside through the heart of the wood and out again needs no cutting.
    heart = wood.buffer(-depth / 2 - 0.01)
    shapely.prepare(heart)
    too_deep = shapely.intersects(heart, lines) & ~ends_inside
    too_deep[~too_deep] = shapely.length(shapely.intersection(lines[~too_deep], wood)) > depth
    return too_deep
