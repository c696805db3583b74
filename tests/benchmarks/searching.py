"""Generator 2 beside generator 1, in one process and by CPU time: `python -m tests.benchmarks.searching`."""

import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean

from tabletopo.generator.placers import placer_for
from tabletopo.generator.requests import LayoutRequest, plan_layout
from tabletopo.limits import DEFAULT_LIMITS
from tabletopo.setup.state import start
from tests.benchmarks import rig
from tests.boards import LIBRARY

SEEDS = 20
SCALING_SEEDS = 4
LARGEST = {"width": 240, "depth": 240, "rolls": 100}
ALL_SCENARIOS = "long-edges,short-edges,stepped-long,stepped-short,diagonal,corners"
SCALED_THEMES = {
    "living-cavern": {"width": 228, "depth": 152, "rolls": 80},
    "jungle": {"width": 228, "depth": 152, "rolls": 60},
    "countryside": {"width": 208, "depth": 139, "rolls": 100},
    "ruins": {"width": 150, "depth": 110},
}
"""Boards with up to ten times the pieces, as far as the limits allow, and as much more room."""


def searching(folder):
    for theme in LIBRARY.catalogue(2).book.themes:
        side_by_side(theme)
    for theme, options in SCALED_THEMES.items():
        scaling(theme, options)
    # A fresh process loads the rig anew, which needs to see both cores.
    os.sched_setaffinity(0, {rig.SERVER_CORE, rig.LOAD_CORE})
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as fresh_process:
        rig.report("the largest searched boards, megabytes", fresh_process.submit(peak_megabytes).result(), 300)
    os.sched_setaffinity(0, {rig.LOAD_CORE})


def side_by_side(theme):
    """Seed by seed in turn, so that both generators feel the same noise."""
    searched(theme, "warm")
    balanced(theme, "warm")
    ours = []
    theirs = []
    for seed in range(SEEDS):
        ours.append(searched(theme, seed))
        theirs.append(balanced(theme, seed))
    price = plan(theme, "price").work / 1e6
    note = f"{1000 * fmean(ours):.0f} ms against {1000 * fmean(theirs):.0f}; priced at {1000 * price:.0f}"
    rig.report(f"{theme} searched, in balanced boards", fmean(ours) / fmean(theirs), 1, note=note)


def scaling(theme, options):
    searched(theme, "warm", **options)
    usual = fmean(searched(theme, seed) for seed in range(SEEDS))
    large = fmean(searched(theme, seed, **options) for seed in range(SCALING_SEEDS))
    large_plan = plan(theme, "price", **options)
    times = large_plan.most_rolls / plan(theme, "price").most_rolls
    note = f"{times:.1f}x the pieces took {1000 * large:.0f} ms; priced at {large_plan.work / 1000:.0f}"
    rig.report(f"{theme}, ten times the pieces, in usual boards", large / usual * 10 / times, 15, note=note)


def peak_megabytes():
    for theme in ("underway", "jungle", "countryside"):
        searched(theme, "large", scenario=ALL_SCENARIOS, **LARGEST)
    return rig.megabytes(os.getpid())


def plan(theme, seed, **options):
    return plan_layout(LayoutRequest(theme=theme, seed=f"b{seed}", generator=2, **options), LIBRARY, DEFAULT_LIMITS)


def searched(theme, seed, **options):
    """The seconds for a whole layout, with its `play`."""
    began = time.process_time()
    plan(theme, seed, **options).build()
    return time.process_time() - began


def balanced(theme, seed):
    """The same for generator 1 and the same pieces. It balances only a board without symmetry."""
    began = time.process_time()
    terms = plan(theme, seed, balance=True, symmetry="none").terms
    placer_for(1).complete(start(terms), f"b{seed}").layout()
    return time.process_time() - began


if __name__ == "__main__":
    searching(None)
