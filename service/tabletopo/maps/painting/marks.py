"""Fills and strokes as short SVG. Inches are written as whole hundredths, each point relative to the last.

Only numbers and checked colours come here, so nothing needs escaping.
"""

from collections.abc import Iterable

import numpy as np

from tabletopo.maps.painting.figures import Spots
from tabletopo.maps.painting.light import toned

UNITS_PER_INCH = 100

Figures = Spots | Iterable[Spots]
"""One figure, an array with a row for each of several, or a list of either."""


def polygons(figures: Figures) -> str:
    """The path data of closed figures."""
    return "".join(_straight(rows, "z") for rows in _batches(figures))


def polylines(figures: Figures) -> str:
    return "".join(_straight(rows, "") for rows in _batches(figures))


def curves(figures: Figures) -> str:
    """The path data of closed figures with every corner rounded off."""
    return "".join(_rounded(rows) for rows in _batches(figures))


def scallops(figures: Figures, bulge: float = 0.55) -> str:
    """The path data of clockwise figures with every side bowed out, by a share of its length."""
    return "".join(_bowed(rows, bulge) for rows in _batches(figures))


def _batches(figures: Figures) -> list[Spots]:
    arrays = [figures] if isinstance(figures, np.ndarray) else figures
    return [array.reshape(-1, array.shape[-1]).astype(complex) for array in arrays if array.size]


def _straight(rows: Spots, end: str) -> str:
    steps = np.rint(rows * UNITS_PER_INCH)
    steps[:, 1:] = steps[:, 1:] - steps[:, :-1]
    return _written("M%d %dl" + " ".join(["%d %d"] * (rows.shape[1] - 1)) + end, steps)


def _rounded(rows: Spots) -> str:
    around = np.concatenate([rows[:, -1:], rows, rows[:, :1]], axis=1)
    return _arcs((around[:, :-1] + around[:, 1:]) / 2, rows)


def _bowed(rows: Spots, bulge: float) -> str:
    ends = np.concatenate([rows, rows[:, :1]], axis=1)
    return _arcs(ends, rows + np.diff(ends) * (0.5 - 1j * bulge))


def _arcs(ends: Spots, controls: Spots) -> str:
    """Curves from each end to the next, each drawn towards its control."""
    count, corners = controls.shape
    controls = np.rint(controls * UNITS_PER_INCH)
    ends = np.rint(ends * UNITS_PER_INCH)
    steps = np.empty((count, 1 + 2 * corners), complex)
    steps[:, 0] = ends[:, 0]
    steps[:, 1::2] = controls - ends[:, :-1]
    steps[:, 2::2] = ends[:, 1:] - ends[:, :-1]
    return _written("M%d %dq" + " ".join(["%d %d"] * (2 * corners)) + "z", steps)


def _written(template: str, steps: Spots) -> str:
    numbers = np.ascontiguousarray(steps).view(float).astype(int).ravel().tolist()
    return (template * len(steps) % tuple(numbers)).replace(" -", "-")


def fill(data: str, colour: str, alpha: float = 1) -> str:
    if not data:
        return ""
    # `opacity` would cost a layer of its own.
    opacity = f' fill-opacity="{alpha:.2g}"' if alpha < 1 else ""
    return f'<path d="{data}" fill="{colour}"{opacity}/>'


def line(data: str, colour: str, width: float, alpha: float = 1, dashes: tuple[float, ...] = ()) -> str:
    if not data:
        return ""
    more = f' stroke-opacity="{alpha:.2g}"' if alpha < 1 else ""
    if dashes:
        lengths = " ".join(f"{dash * UNITS_PER_INCH:.0f}" for dash in dashes)
        more += f' stroke-dasharray="{lengths}"'
    return f'<path d="{data}" fill="none" stroke="{colour}" stroke-width="{width * UNITS_PER_INCH:.4g}"{more}/>'


def oval(at: complex, radius: float, colour: str, alpha: float = 1, squash: float = 1) -> str:
    """`squash` is its height as a share of its width."""
    x, y, across, down = (round(each * UNITS_PER_INCH) for each in (at.real, at.imag, radius, radius * squash))
    opacity = f' fill-opacity="{alpha:.2g}"' if alpha < 1 else ""
    return f'<ellipse cx="{x}" cy="{y}" rx="{across}" ry="{down}" fill="{colour}"{opacity}/>'


def faces(rows: Spots, colour: str, lights: np.ndarray, alpha: float = 1) -> str:
    """Polygons of one colour, each in its own light. There is a path for each light, so there should be few."""
    lights = np.round(lights, 2)
    levels = sorted(set(lights.ravel().tolist()))
    return "".join(fill(polygons(rows[lights == light]), toned(colour, light), alpha) for light in levels)
