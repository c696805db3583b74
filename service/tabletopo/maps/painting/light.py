"""The one light, and what it does to a colour."""

from functools import lru_cache

import numpy as np

from tabletopo.maps.painting.figures import Spots

SUN = complex(-0.6, -0.8)
"""The way to the light."""
SHADOW = "#000000"
"""Faint layers are rounded to 8 bits before they blend, so a stack of any other dark colour drifts in hue."""
SUNLIGHT = "#fff8e2"

# For red, green and blue. Light is warm and shade is cool.
_GAIN_IN_LIGHT = (0.62, 0.58, 0.42)
_LIFT_IN_LIGHT = (80, 76, 58)
_LOSS_IN_SHADE = (1.0, 0.97, 0.88)
_BRIGHTEST = 255
_STEPS_OF_FACING = 2
"""To each side of neutral. Faces that share a step share a path."""


@lru_cache(maxsize=4096)
def toned(colour: str, light: float) -> str:
    """A colour in shade or in light: -1 is nearly black, and 1 is glaring."""
    channels = bytes.fromhex(colour[1:])
    if light < 0:
        values = [value * (1 + light * loss) for value, loss in zip(channels, _LOSS_IN_SHADE, strict=True)]
    else:
        changes = zip(channels, _GAIN_IN_LIGHT, _LIFT_IN_LIGHT, strict=True)
        values = [value + light * (value * gain + lift) for value, gain, lift in changes]
        values = _without_glare(values)
    return "#" + bytes(max(0, round(value)) for value in values).hex()


def _without_glare(values: list[float]) -> list[float]:
    """A colour too bright to show pales towards white. To cut off each channel alone would turn sand to lemon."""
    kept = _BRIGHTEST / max(_BRIGHTEST, *values)
    dimmed = [value * kept for value in values]
    return [value * kept + _BRIGHTEST * (1 - kept) for value in dimmed]


def facing(normals: Spots) -> np.ndarray:
    """How squarely each face looks at the light, from -1 to 1 in a few steps."""
    cosines = np.cos(np.angle(normals) - np.angle(SUN))
    steps: np.ndarray = np.rint(cosines * _STEPS_OF_FACING) / _STEPS_OF_FACING
    return steps
