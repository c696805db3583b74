"""The order in which pieces are drawn, so that none hides what stands on it."""

from enum import IntEnum

from tabletopo.packs.features import Feature


class Layer(IntEnum):
    """From the bottom up. The numbers are given to callers, and leave room for more."""

    BANDS = 10
    CROSSED_AREAS = 20
    """Those that a trail may run over."""
    TRAILS = 30
    ROADS = 40
    LINES = 50
    AREAS = 60


def layer_of(feature: Feature) -> Layer:
    """The layer of a piece of this feature. Its crossings and parts are drawn straight after it."""
    if feature.band:
        return Layer.BANDS
    if feature.line:
        return Layer.ROADS if feature.trails_cross else Layer.LINES
    return Layer.CROSSED_AREAS if feature.trails_cross else Layer.AREAS
