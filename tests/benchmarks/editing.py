"""An edit against a generator 1 layout of its theme, by processor time, from the JSON sent to the JSON answered."""

import json
import random
from collections import defaultdict
from contextlib import suppress
from statistics import median

from tabletopo.faults import Refusal
from tabletopo.operations.answers import encoded
from tabletopo.work.processes import collect_seldom
from tests.benchmarks.prices import RESOURCES, answer_of, job_of
from tests.benchmarks.rig import processor_time, report
from tests.boards import THEMES
from tests.editing import EDIT_TYPES, random_edit

BOARDS = 30


def seconds_for(operation, fields):
    """With whether it was refused."""
    body = json.dumps(fields)
    answers = []

    def call():
        with suppress(Refusal):
            answers.append(encoded(job_of(operation, json.loads(body)).run()))

    return processor_time(call), not answers


def sort_of(edit, rules):
    """A new line needs a search for its course, so it is counted apart."""
    return "add a line" if edit["type"] == "add" and rules[edit["kind"]].line else edit["type"]


def editing(folder):
    """Each board has left the caches by the time of its edit. A refusal counts with its search for the nearest."""
    collect_seldom()
    by_type = defaultdict(list)
    for theme in THEMES:
        luck = random.Random(theme)
        rules = RESOURCES.library.catalogue().rules(theme)
        boards = [answer_of("layout", {"theme": theme, "seed": f"e{n}"}) for n in range(BOARDS * len(EDIT_TYPES))]
        layouts = []
        edits = defaultdict(list)
        for number, board in enumerate(boards):
            layouts.append(seconds_for("layout", {"theme": theme, "seed": f"l{number}"})[0])
            edit = random_edit(board, rules.piece_kinds, luck, EDIT_TYPES[number % len(EDIT_TYPES)])
            seconds, is_refused = seconds_for("editLayout", {"layout": board, "edits": [edit]})
            edits["refused" if is_refused else sort_of(edit, rules)].append(seconds)
        usual = median(layouts)
        edit_time = median(seconds for times in edits.values() for seconds in times)
        note = f"{1000 * edit_time:.1f} and {1000 * usual:.1f} ms"
        report(f"{theme} edit, to a generator 1 layout", edit_time / usual, 1, note=note)
        for sort, times in edits.items():
            by_type[sort] += [seconds / usual for seconds in times]
    for sort, ratios in sorted(by_type.items()):
        report(f"In all themes, to a generator 1 layout: {sort}", median(ratios), 1, note=f"of {len(ratios)}")
