"""Running many tasks on every core, with no deadline, and showing how far they are."""

import multiprocessing
import operator
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

import typer

from tabletopo.cli.console import warn
from tabletopo.work.processes import collect_seldom

Result = TypeVar("Result")

LINES_IN_A_LOG = 4
"""How often progress is told where there is no terminal to draw a bar on."""


def process_pool(processes: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), collect_seldom)


def run_all(pool: ProcessPoolExecutor, label: str, tasks: Sequence[Callable[[], Result]]) -> list[Result]:
    return with_progress(label, pool.map(operator.call, tasks), len(tasks))


def with_progress(label: str, results: Iterable[Result], count: int) -> list[Result]:
    """Collects results as they come. Progress goes to standard error."""
    if count and sys.stderr.isatty():
        with typer.progressbar(results, count, label, show_pos=True, file=sys.stderr) as bar:
            return list(bar)
    done: list[Result] = []
    for result in results:
        lines_told = LINES_IN_A_LOG * len(done) // count
        done.append(result)
        if LINES_IN_A_LOG * len(done) // count > lines_told:
            warn(f"{label}: {len(done)} of {count}")
    return done
