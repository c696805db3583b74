"""Generator 2's boards against their targets: `make sweep`, or `make sweep ARGS="--seeds 20 --only caverns"`."""

import argparse
import os
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from tests.benchmarks import sweep_targets as targets
from tests.benchmarks.sweep_boards import add_board_arguments, build, requests_for
from tests.benchmarks.sweep_sheets import write_sheet
from tests.checker.scenarios import usual_scenario

CAVERNS = ("fungal-forest", "underway", "lost-dwarf-realm", "living-cavern", "dead-cavern", "putrid-pit")
OTHER_THEMES = ("deathburgh", "countryside")
THREE_AT_ONCE = ("long-edges,short-edges,diagonal", "stepped-long,stepped-short,corners")
OPENNESS = (("ruins", 0.05, True), ("ruins", 0.15, True), ("countryside", 0.25, True), ("living-cavern", 0.3, False))
"""A theme, a share of clear lines, and whether its pieces always allow that. A cavern's dice may give no blocker."""
GROUPS = ("ruins", "three", "openness", "caverns", "jungles", "others")
BOARDS_ON_A_SHEET = 25
SEEDS_SHOWN = 6
MARKS = {True: "met", False: "MISSED", None: ""}


class Batch(NamedTuple):
    """One sort of board, to be built for every seed."""

    group: str
    parameters: dict
    measure: Callable
    judge: Callable


def batches(asked):
    """Every batch that the generator can build. Generator 1 has no scenarios, and none of the newer themes."""
    if asked.generator > 1:
        yield from _ruins_batches(asked)
    # A theme's plain strips have no objectives to walk to, so caverns are built with a scenario too.
    for scenario in asked.scenario or ([None, "long-edges"] if asked.generator > 1 else [None]):
        for theme in CAVERNS:
            parameters = {"theme": theme, "scenario": scenario}
            yield Batch("caverns", parameters, targets.measure_sides, partial(targets.judge_sides, has_targets=True))
    for scenario in asked.scenario or [None]:
        yield Batch("jungles", {"theme": "jungle", "scenario": scenario}, targets.measure_jungle, targets.judge_jungle)
        for theme in OTHER_THEMES if asked.generator > 1 else ["deathburgh"]:
            parameters = {"theme": theme, "scenario": scenario}
            yield Batch("others", parameters, targets.measure_sides, partial(targets.judge_sides, has_targets=False))
        for theme, openness, is_within_reach in OPENNESS if asked.generator > 1 else []:
            parameters = {"theme": theme, "scenario": scenario, "openness": openness}
            measure = partial(targets.measure_openness, wanted=openness)
            judge = partial(targets.judge_openness, is_within_reach=is_within_reach)
            yield Batch("openness", parameters, measure, judge)


def _ruins_batches(asked):
    for scenario in asked.scenario or [*targets.PUBLISHED, *THREE_AT_ONCE]:
        names = scenario.split(",")
        if all(name in targets.PUBLISHED for name in names):
            group = "ruins" if len(names) == 1 else "three"
            measure = partial(_measure_ruins, names=names)
            yield Batch(group, {"theme": "ruins", "scenario": scenario}, measure, targets.judge_ruins)


def _measure_ruins(layout, names):
    return targets.measure_ruins(layout, {name: usual_scenario(name, layout["board"]) for name in names})


def survey(measure, parameters):
    built = build(parameters)
    return built, targets.measure_any(built) | measure(built.layout)


def run(batch, asked, pool):
    """Print a batch's rows, and count the targets that it misses."""
    name = " ".join(str(value) for value in (*batch.parameters.values(), asked.symmetry) if value is not None)
    surveys = list(pool.map(partial(survey, batch.measure), requests_for(asked, batch.parameters), chunksize=5))
    boards = [measures for _, measures in surveys]
    rows = [*batch.judge(boards), *targets.judge_any(boards)]
    print(name)
    for row in rows:
        seeds = f"  [{' '.join(row.seeds[:SEEDS_SHOWN])}]" if row.seeds and not row.met else ""
        print(f"  {MARKS[row.met]:7}{row.text}{seeds}", flush=True)
    if asked.sheets:
        print(f"  {'':7}{write_sheet(name, [built for built, _ in surveys[:BOARDS_ON_A_SHEET]])}")
    return sum(row.met is False for row in rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_board_arguments(parser, seeds=200)
    parser.add_argument("--only", action="append", choices=GROUPS, help="a group of targets; may be repeated")
    parser.add_argument("--sheets", action="store_true", help="also draw a contact sheet of each sort of board")
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    asked = parser.parse_args()
    chosen = [batch for batch in batches(asked) if batch.group in (asked.only or GROUPS)]
    if asked.theme:
        chosen = [batch for batch in chosen if batch.parameters["theme"] in asked.theme]
    if not chosen:
        parser.error("no target is set for such boards")
    with ProcessPoolExecutor(asked.processes) as pool:
        missed = sum(run(batch, asked, pool) for batch in chosen)
    print(f"{missed} MISSED" if missed else "Every target is met.")
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
