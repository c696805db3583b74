"""Every weight of the score. A board's cost is the sum, and a hundred is about the least that a player would notice."""

import math
from typing import NamedTuple

import numpy as np

from tabletopo.generator.v2.areas.hulls import Bools, Ints

STEEPER = 3
"""How many times more a unit costs beyond a weight's limit. It keeps one large fault from buying small merits."""


class Weight(NamedTuple):
    each: int
    """The cost of one unit."""
    free: float = 0
    """The units that cost nothing."""
    limit: float | None = None
    """The units beyond which a player would complain. The search keeps on while any limit is passed."""

    def of(self, amounts: Ints, per_unit: int = 1) -> Ints:
        """The cost of each of some amounts, of which `per_unit` make one unit."""
        charged = np.maximum(amounts - round(self.free * per_unit), 0)
        if self.limit is not None:
            charged += STEEPER * np.maximum(amounts - round(self.limit * per_unit), 0)
        return np.asarray(charged * self.each // per_unit)

    def times(self, count: int) -> int:
        """The cost of a single amount."""
        beyond_limit = 0 if self.limit is None else max(0, count - round(self.limit))
        return (max(0, count - round(self.free)) + STEEPER * beyond_limit) * self.each

    def is_passed(self, amounts: Ints, per_unit: int = 1) -> Bools:
        """Which of the amounts are beyond the limit."""
        return amounts > (math.inf if self.limit is None else self.limit * per_unit)

    def allows(self, amounts: Ints | int, per_unit: int = 1) -> bool:
        """Whether all the amounts are within the limit."""
        return not self.is_passed(np.asarray(amounts), per_unit).any()


# Sight, for each scenario.
CLEAR_LINES = Weight(420, free=0.5)
"""A unit of the square root of the percentage of clear lines, so that 4% to 1% is worth as much as 49% to 36%.
Below 0.25% the armies could not shoot at all."""
SEEN_GROUND = Weight(380, free=2.4)
"""A unit of the square root of the percentage of the zones that is seen. Armies need somewhere to hide."""
OPEN_BOARD_LINES = Weight(170, free=3)
OPEN_BOARD_SEEN = Weight(100, free=7)
"""The same two where screens are few. They could hide an army only by huddling along the midline."""
OPENNESS = Weight(200, free=0.4, limit=1.7)
"""A point by which clear lines miss the caller's wish. It replaces those above, and outweighs looks."""
EXPOSURE_GAP = Weight(90, free=0.3, limit=1.6)
"""A point by which one zone is more open to the enemy's front line than the other."""
HIDDEN_GAP = Weight(20, free=2)
"""A point by which one zone has more hidden ground than the other."""

# What each side has, for each scenario.
ZONE_GROUND_GAP = Weight(30, free=1, limit=4)
"""A square inch more of cover, or of high ground, in one zone. An army starts the game on it."""
HALF_GROUND_GAP = Weight(3, free=10)
"""A square inch more of any sort of ground in one half. Either army can reach it, so it matters far less."""
BARE_ZONE = Weight(110)
"""A percentage point by which a zone has less terrain than its share. An army should not deploy on a bare plain."""
PRIZE_GAP = Weight(300, free=0.3, limit=1.2)
"""An inch by which one side is nearer to a prize. Whoever arrives first takes it."""
HAZARD_GAP = Weight(200, free=0.3, limit=1.3)
"""An inch by which one side is nearer to a hazard."""

# Walking, for each scenario.
WALK_GAP = Weight(150, limit=2)
"""An inch by which one side's walk to an objective is longer than the other's to its match."""
CUT_ZONE = Weight(8_000)
"""A zone that impassable ground parts in two."""
NO_WAY = Weight(50_000)
"""An objective, or the enemy's zone, that a side cannot walk to. No other merit makes up for it."""
NO_PASSAGE = Weight(50_000)
"""A zone or an objective that the widest base cannot reach."""
FENCE = Weight(1_500)
"""A board that the widest base can cross only by its flanks. A wall along the midline is the cheap way to hide."""
POCKETS = Weight(60, free=10)
"""A percentage point of the open floor that the widest base cannot reach. It counts once, whatever the scenarios."""

# Spread.
BARE_GROUND = Weight(3_800)
"""For each piece, the mean square of the distance to terrain, in sides of the square that a piece has to itself."""
BARE_CENTRE = Weight(60, free=2.5, limit=2.92)
"""An inch from the centre to the nearest piece. An empty centre is a killing ground."""
OPEN_CENTRE = Weight(1_800)
"""A centre beyond that limit, by however little: models on it are then more than a step from any terrain."""
THIN_QUARTER = Weight(40, free=9, limit=19)
"""A percentage point by which a quarter holds less than its 25% of the terrain."""

# How each piece stands.
NEAR_EDGE = Weight(160)
"""An inch by which a piece is nearer to an edge than models need to pass behind it."""
ASKEW = Weight(160)
"""A piece with corners that stands askew, beyond the few that a board is allowed. Square ones are quick to set up."""
TOO_SQUARE = Weight(40)
"""A piece short of those few. A board with none looks like a car park."""
OUT_OF_PLAY = Weight(45)
"""An inch by which a prize, a bare hazard or a small low piece is nearer to a zone than where armies meet."""
AT_THE_GATE = Weight(110)
"""An inch by which a piece that may not stand in a zone crowds its front, and so walls the army in."""
END_ON = Weight(30)
"""An inch that a low wall runs towards the enemy. It shelters models only across their line of advance."""
WHIM = Weight(14, free=4)
"""An inch from a place that each piece draws for itself. Without it, a few pieces always make the five of a die."""
ON_RIM = Weight(70)
"""A piece with a side right on an objective's point, so that players must argue whether it lies within."""
JOINT = Weight(40)
"""Taken off for two pieces that abut. Joined pieces make larger shapes, and leave wider streets."""
IN_THE_WAY = Weight(1_200)
"""A piece on the approach to a crossing, or a bare hazard on an objective."""
