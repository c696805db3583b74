"""Trails, painted all together so that those which meet run into one another."""

import numpy as np

from tabletopo.maps.painting.figures import Spots, lumps, wobbled
from tabletopo.maps.painting.ground import Ground
from tabletopo.maps.painting.light import SHADOW, SUN, toned
from tabletopo.maps.painting.marks import fill, line, polygons, polylines
from tabletopo.maps.painting.patch import Frame
from tabletopo.maps.svg import mix
from tabletopo.packs.looks import Paint

_STEP = 0.45
_MOST_STEPS = 12_000
"""Along all the trails together."""
_LONGEST_PAINTED = 24_000
"""Inches of trail, more than any legal board has. Beyond that they are scribbles, and get one stroke each."""
_RIM = 0.06


def trails(ground: Ground, frames: list[Frame], paint: Paint) -> str:
    """Verges in the accent, and earth that is paler where it is most trodden."""
    if not frames:
        return ""
    colour = paint.colour or ground.colour
    length = sum(frame.length for frame in frames)
    if length > _LONGEST_PAINTED:
        return "".join(line(polylines(frame.centre_line), colour, frame.width) for frame in frames)
    verge = mix(colour, paint.accent or ground.colour, 0.7)
    step = max(_STEP, length / _MOST_STEPS)
    whole = [frame.ribbon(frame.width / 2) for frame in frames]
    rims = [frame.ribbon(frame.width / 2 + _RIM) for frame in frames]
    marks = [fill(polygons(rims), toned(verge, -0.6)), fill(polygons(whole), verge)]
    for share, light in ((0.36, -0.14), (0.27, 0), (0.1, 0.08)):
        worn = [_worn(ground, frame, share, step) for frame in frames]
        marks.append(fill(polygons(worn), toned(colour, light)))
    spots = np.concatenate([_spots_on(ground, frame, step) for frame in frames])
    pebbles = lumps(ground.luck, spots, ground.luck.uniform(0.04, 0.12, len(spots)), 4)
    marks.append(fill(polygons(pebbles - SUN * 0.05), SHADOW, 0.3))
    marks.append(fill(polygons(pebbles), toned(colour, 0.22)))
    return "".join(marks)


def _worn(ground: Ground, frame: Frame, share: float, step: float) -> Spots:
    along = np.linspace(0, frame.length, int(frame.length / step) + 2)
    sides = np.concatenate([frame.at(along, -share), frame.at(along[::-1], share)])
    return wobbled(ground.luck, sides, frame.width * 0.15, 2.2)


def _spots_on(ground: Ground, frame: Frame, step: float) -> Spots:
    count = int(frame.length / step * 0.8)
    return frame.at(ground.luck.uniform(0, frame.length, count), ground.luck.uniform(-0.4, 0.4, count))
