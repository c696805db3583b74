"""Moving areas so that both halves of the board hold about the same of everything."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from tabletopo.battlefield.deriving import with_derived_fields
from tabletopo.battlefield.fairness import AREAS, CUSHION
from tabletopo.battlefield.geometry import signed_area
from tabletopo.battlefield.pieces import Piece
from tabletopo.dice.stream import Stream
from tabletopo.generator.v1.areas import site_area
from tabletopo.generator.v1.curves import Floats, totals
from tabletopo.generator.v1.cutouts import Cutout
from tabletopo.generator.v1.space import Space, discs_of

ROUNDS = 2
WEIGHT = 3.0
"""How much evenness counts against spread."""


def rebalance(space: Space, cutouts: Sequence[Cutout], stream: Stream) -> None:
    """Lift each area in turn, and put it down where it evens the halves best and still fills empty ground."""
    anchors = {piece.anchor for piece in space.pieces.values()}
    holdings = {key: _holdings(space, piece) for key, piece in space.pieces.items()}
    scale = np.cumsum([np.zeros(len(AREAS) + 1), *holdings.values()], axis=0)[-1] + CUSHION * space.board.area
    for cutout in [cutout for _ in range(ROUNDS) for cutout in stream.shuffled(cutouts)]:
        key, area = cutout.order.id, space.terms.rules[cutout.order.kind].area
        if area is None or key not in space.pieces or key in anchors:
            continue
        old = space.pieces[key]
        space.remove(key)
        leads = [holdings[other] * _lead(space, piece) for other, piece in space.pieces.items()]
        rest = np.cumsum([np.zeros(len(scale)), *leads], axis=0)[-1]
        taste = partial(_evenness, space, rest / scale, holdings[key] / scale, cutout.radius)
        space.add(site_area(space, cutout, area, stream, taste) or old)


def _evenness(space: Space, rest: Floats, own: Floats, radius: float, centres: Floats) -> Floats:
    return -WEIGHT * totals(np.abs(rest + _leads(space, centres, radius)[:, None] * own))


def _holdings(space: Space, piece: Piece) -> Floats:
    """A piece's area under each heading of the fairness report."""
    rules, piece = space.terms.rules, with_derived_fields(space.terms.rules, piece)
    size = abs(signed_area(piece.outline))
    holdings = [size * counts(piece, piece.height) for counts in AREAS.values()]
    for part in piece.parts:
        for number, counts in enumerate(AREAS.values()):
            holdings[number] += abs(signed_area(part.outline or ())) * (
                counts(part, None) - counts(piece, piece.height)
            )
    return np.array([*holdings, size * bool(rules.theme.ground and not rules[piece.kind].overgrown)])


def _leads(space: Space, centres: Floats, radius: float | Floats) -> Floats:
    """How far a disc favours the first side: 1 when wholly in its half, 0 on the halfway line."""
    axis = int(space.sides[0] == "north")
    share = np.clip((space.whole.high[axis] / 2 - centres[:, axis]) / (0.9 * radius), -1, 1)
    return np.asarray(share * (1.27 - 0.27 * share * share))


def _lead(space: Space, piece: Piece) -> float:
    discs = discs_of(piece.outline, piece.path, piece.width)
    return float(totals(_leads(space, discs[:, :2], discs[:, 2]))) / len(discs)
