"""Ticks and numbers along a board's north and west edges."""

from collections.abc import Iterator

from tabletopo.battlefield.board import Board
from tabletopo.maps.legend import CENTIMETRES_PER_INCH
from tabletopo.maps.svg import BLACK, stroke, text

_STEPS = {"in": (3, 6, 12, 24), "cm": (10, 20, 50)}
_LONGEST_STEP = 100
_ROUNDING_SLACK = 0.01
"""So that the last tick of a board is not lost to a float just under its length."""

# In multiples of the font's size.
_CLOSEST_TICKS = 3.8
_TICK_LENGTH = 0.5
_TICK_WIDTH = 1 / 11
_NUMBER_GAP = 0.8
_HALF_DIGIT_HEIGHT = 0.35


def rulers(board: Board, scale: float, units: str, font_size: float, ink: str = BLACK, gap: float = 0) -> Iterator[str]:
    """They lie a gap outside the board, whose corner is the origin. `scale` is the page's units to an inch."""
    unit_length = scale / CENTIMETRES_PER_INCH if units == "cm" else scale
    roomy_steps = [step for step in _STEPS[units] if step * unit_length >= _CLOSEST_TICKS * font_size]
    step = min(roomy_steps, default=_LONGEST_STEP)

    def readings(inches: float) -> range:
        return range(0, int(inches * scale / unit_length + _ROUNDING_SLACK) + 1, step)

    tick_end = -gap - _TICK_LENGTH * font_size
    tick_width = _TICK_WIDTH * font_size
    number_edge = -gap - _NUMBER_GAP * font_size
    for reading in readings(board.width):
        x = reading * unit_length
        yield stroke([(x, -gap), (x, tick_end)], ink, tick_width)
        yield text(str(reading), x, number_edge, font_size, text_anchor="middle")
    for reading in readings(board.depth):
        y = reading * unit_length
        yield stroke([(-gap, y), (tick_end, y)], ink, tick_width)
        yield text(str(reading), number_edge, y + _HALF_DIGIT_HEIGHT * font_size, font_size, text_anchor="end")
