"""Reach, view and route beside a generator 1 layout, by processor time: `python -m tests.benchmarks.areas`.

Each call is timed whole, from reading its fields to encoding its answer. It brings its board as a layout, and stands
within 4 in of a piece, where there is most to work out.
"""

import math
import random
from functools import partial
from statistics import fmean

from tabletopo.operations.answers import encoded
from tabletopo.work.processes import collect_seldom
from tests.benchmarks.prices import answer_of, job_of
from tests.benchmarks.rig import processor_time, report
from tests.boards import THEMES

BOARDS = 20
MOVEMENTS = (4, 6, 8, 12)
BASE = {"diameter": 1.25}
COSTS = {"unspecified": 2, "difficult": 2}


def areas(folder):
    collect_seldom()
    for theme in THEMES:
        side_by_side(theme)


def side_by_side(theme):
    """Board by board in turn, so that both feel the same noise."""
    luck = random.Random(theme)
    seconds = {"layout": [], "reach": [], "view": [], "route": []}
    for seed in range(BOARDS):
        layout = answer_of("layout", {"theme": theme, "seed": f"a{seed}"})
        calls = [("layout", {"theme": theme, "seed": f"b{seed}"})]
        for movement in MOVEMENTS:
            calls += rulings(layout, movement, luck)
        for name, fields in calls:
            seconds[name].append(processor_time(partial(call, name, fields)))
    usual = fmean(seconds.pop("layout"))
    for name, times in seconds.items():
        note = f"{1000 * fmean(times):.1f} ms against {1000 * usual:.1f}"
        report(f"{theme} {name}, in generator 1 layouts", fmean(times) / usual, 1, note=note)


def rulings(layout, movement, luck):
    x, y = luck.choice(luck.choice(layout["pieces"])["outline"])
    x, y = on_board(layout, x + luck.uniform(-4, 4), y + luck.uniform(-4, 4))
    angle = luck.uniform(0, math.tau)
    away = luck.uniform(0.5, 2) * movement
    standing = {"layout": layout, "from": [x, y]}
    moving = standing | {"model": {"movement": movement, "footprint": BASE}, "costs": COSTS}
    yield "reach", moving
    yield "view", standing | {"model": {"height": 1.5}, "sightDepth": 6}
    yield "route", moving | {"to": on_board(layout, x + away * math.cos(angle), y + away * math.sin(angle))}


def on_board(layout, x, y):
    return [min(max(x, 1), layout["board"]["width"] - 1), min(max(y, 1), layout["board"]["depth"] - 1)]


def call(name, fields):
    encoded(job_of(name, fields).run())


if __name__ == "__main__":
    areas(None)
