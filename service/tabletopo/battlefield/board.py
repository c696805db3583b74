"""The board, its edges and its deployment zones."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from tabletopo.battlefield.geometry import XY, Path, Point, Points, grid, middle
from tabletopo.battlefield.measures import TOUCH
from tabletopo.model import Model, Named
from tabletopo.packs.themes import Theme

Edge = Annotated[Literal["north", "east", "south", "west"], Named("Edge", "An edge of the board. North is y = 0.")]
Deployment = Annotated[
    Literal["longEdges", "shortEdges", "none"], Named("Deployment", "The edges along which the armies set up.")
]
Inches = Annotated[float, Field(ge=0, le=10_000), AfterValidator(grid)]

EDGES: tuple[Edge, ...] = ("north", "east", "south", "west")
INWARD: dict[Edge, XY] = {"north": (0.0, 1.0), "east": (-1.0, 0.0), "south": (0.0, -1.0), "west": (1.0, 0.0)}
OPPOSITE: dict[Edge, Edge] = {"north": "south", "east": "west", "south": "north", "west": "east"}
ON_EDGE = TOUCH + 1e-9
"""Inches within which a point lies on an edge, with room for the error of subtracting two coordinates."""
LEAST_ZONE_DEPTH = 1
"""Inches."""
SAME_OFFSET = 0.001
"""The share of the board within which two zones lie as far apart from west to east as from north to south."""


class Zone(Model):
    """Where one army sets up."""

    side: Edge | None = None
    """The edge along which it runs, or that its player sits at."""
    outline: Path
    """Its corners."""


class Objective(Model):
    """A point that the armies fight over."""

    id: Annotated[str, StringConstraints(min_length=1, max_length=64)]
    """Its id on this board."""
    at: Point
    """Its centre."""


class Board(Model):
    """The table top."""

    width: Inches
    """Inches from west to east, along x."""
    depth: Inches
    """Inches from north to south, along y."""

    @property
    def longest(self) -> float:
        return max(self.width, self.depth)

    @property
    def shortest(self) -> float:
        return min(self.width, self.depth)

    @property
    def area(self) -> float:
        return self.width * self.depth

    @property
    def centre(self) -> XY:
        return self.width / 2, self.depth / 2

    @property
    def outline(self) -> Points:
        return self.along("north", self.depth)

    def distances(self, point: XY) -> dict[Edge, float]:
        """How far inside each edge a point lies."""
        return {"north": point[1], "east": self.width - point[0], "south": self.depth - point[1], "west": point[0]}

    def nearest_edge(self, point: XY) -> Edge:
        distances = self.distances(point)
        return min(distances, key=distances.__getitem__)

    def inset(self, point: XY) -> float:
        """How far a point lies inside the nearest edge, on the grid. It is negative off the board."""
        return grid(min(self.distances(point).values()))

    def edges_at(self, point: XY) -> list[Edge]:
        """The edges on which a point lies: two at a corner."""
        return [edge for edge, inside in self.distances(point).items() if abs(inside) <= ON_EDGE]

    def overhang(self, points: Points) -> float:
        """How far the points reach beyond the board."""
        xs, ys = zip(*points, strict=True)
        return grid(max(0, -min(xs), -min(ys), max(xs) - self.width, max(ys) - self.depth))

    def opposite(self, point: XY) -> XY:
        """Where a point lands when the board is turned half round."""
        return grid(self.width - point[0]), grid(self.depth - point[1])

    def along(self, edge: Edge, reach: float) -> Points:
        """The strip that runs along an edge."""
        left = grid(self.width - reach) if edge == "east" else 0.0
        right = grid(reach) if edge == "west" else self.width
        top = grid(self.depth - reach) if edge == "south" else 0.0
        bottom = grid(reach) if edge == "north" else self.depth
        return (left, top), (right, top), (right, bottom), (left, bottom)

    def extent(self, edge: Edge) -> float:
        """The distance from an edge to the one opposite."""
        return self.depth if edge in ("north", "south") else self.width

    def sides(self, deployment: Deployment) -> tuple[Edge, Edge]:
        """The two edges on which the players sit. On a square board, north and south count as long."""
        north_is_long = self.width >= self.depth
        wants_long = deployment != "shortEdges"
        if north_is_long == wants_long:
            return "north", "south"
        return "west", "east"

    def usual_zone_depth(self, theme: Theme, deployment: Deployment = "longEdges") -> float:
        """The depth that keeps a theme's zones as far apart as it demands, or else half of a small board."""
        apart = theme.whole_board.zones_apart if theme.whole_board else None
        if apart is None:
            return min(theme.zone_depth, self.shortest / 4)
        side, _ = self.sides(deployment)
        return max(LEAST_ZONE_DEPTH, (self.extent(side) - apart) / 2)

    def zones(self, deployment: Deployment, depth: float) -> list[Zone]:
        if deployment == "none":
            return []
        return [Zone(side=side, outline=self.along(side, depth)) for side in self.sides(deployment)]

    def sides_of(self, zones: Sequence[Zone]) -> list[Edge]:
        """The edge of each zone's player, by the outlines alone. Two zones always get opposite edges."""
        if len(zones) != 2:
            return [self.side_of(zone) for zone in zones]
        first_x, first_y = middle(zones[0].outline)
        second_x, second_y = middle(zones[1].outline)
        east = (second_x - first_x) / self.width
        south = (second_y - first_y) / self.depth
        if abs(east) > abs(south) + SAME_OFFSET:
            return ["west", "east"] if east > 0 else ["east", "west"]
        return ["north", "south"] if south >= 0 else ["south", "north"]

    def side_of(self, zone: Zone) -> Edge:
        """The edge that a zone belongs to, by its outline alone."""
        x, y = middle(zone.outline)
        east = x / self.width - 0.5
        south = y / self.depth - 0.5
        if abs(east) > abs(south):
            return "east" if east > 0 else "west"
        return "south" if south > 0 else "north"
