"""Painted maps beside diagrams, in one process and by CPU time: `python -m tests.benchmarks.painting`."""

import time
from functools import partial
from statistics import median

from tabletopo.generator.requests import LayoutRequest, plan_layout
from tabletopo.limits import DEFAULT_LIMITS
from tabletopo.maps import printing
from tabletopo.maps.battle_map import PAGE_WIDTH, bare_map, battle_map
from tests.benchmarks import rig
from tests.boards import LIBRARY

SEEDS = 3
TRIES = 3
MOST_TIMES_A_DIAGRAM = {1200: 3, 3600: 2}
"""By the picture's width in pixels."""
MOST_KILOBYTES = 400
LARGE_BOARD = {"width": 216, "depth": 144}


def painting(folder):
    for theme in LIBRARY.catalogue(2).book.themes:
        boards = [board(theme, seed) for seed in range(SEEDS)]
        for width, target in MOST_TIMES_A_DIAGRAM.items():
            for draw in (bare_png, map_png):
                side_by_side(
                    f"{theme}, {draw.__name__} at {width} px, in diagrams", boards, partial(draw, width), target
                )
        usual = max(kilobytes(*each) for each in boards)
        rig.report(f"{theme}, the SVG's kilobytes", usual, MOST_KILOBYTES)
        large = board(theme, "large", **LARGE_BOARD)
        times_the_area = large[0].board.area / boards[0][0].board.area
        rig.report(f"{theme}, a large board's SVG, in usual ones", kilobytes(*large) / usual, round(times_the_area, 1))


def board(theme, seed, **options):
    request = LayoutRequest(theme=theme, seed=f"b{seed}", generator=2, **options)
    return plan_layout(request, LIBRARY, DEFAULT_LIMITS).build()


def side_by_side(title, boards, draw, target):
    """The median of many pairs, each drawn in turn so that both feel the same noise. It includes building the SVG."""
    pairs = [(seconds(draw, each, flat=False), seconds(draw, each, flat=True)) for each in boards * TRIES]
    painted, diagram = (1000 * median(times) for times in zip(*pairs, strict=True))
    ratio = median(first / second for first, second in pairs)
    rig.report(title, ratio, target, note=f"{painted:.0f} ms against {diagram:.0f}")


def seconds(draw, field_and_layout, *, flat):
    began = time.process_time()
    draw(*field_and_layout, flat=flat)
    return time.process_time() - began


def bare_png(width, field, layout, *, flat):
    pixels_per_inch = width / field.board.width
    size = width, round(field.board.depth * pixels_per_inch)
    return printing.png(bare_map(field, layout.seed, pixels_per_inch, size, flat=flat))


def map_png(width, field, layout, *, flat):
    return printing.png(battle_map(field, layout, "in", flat=flat), width / PAGE_WIDTH)


def kilobytes(field, layout):
    return len(battle_map(field, layout, "in", flat=False).document().encode()) / 1000


if __name__ == "__main__":
    painting(None)
