"""The boards that the sweep and the contact sheets look at."""

import json
import time
from typing import NamedTuple

from tabletopo.battlefield.referee.whole import board_faults
from tabletopo.games.registry import KNOWN_EFFECTS
from tabletopo.generator.requests import LayoutRequest, plan_layout
from tabletopo.limits import DEFAULT_LIMITS
from tabletopo.packs.library import load_library
from tests.boards import excuse_for


class Built(NamedTuple):
    layout: dict
    """As JSON."""
    milliseconds: float
    """Of CPU."""
    unexcused: list[str]
    """The referee's faults that no deviation owns up to."""
    colours: dict[str, str]
    """The fill of each kind, and of the ground under the key `""`."""


def build(parameters):
    request = LayoutRequest.model_validate_json(json.dumps(parameters))
    library = load_library(KNOWN_EFFECTS)
    began = time.process_time()
    field, layout = plan_layout(request, library, DEFAULT_LIMITS).build()
    milliseconds = 1000 * (time.process_time() - began)

    excuses = {(deviation.rule, deviation.piece) for deviation in layout.deviations}
    unexcused = [fault.message for fault in board_faults(field) if excuse_for(field, fault) not in excuses]
    return Built(layout.model_dump(mode="json"), milliseconds, unexcused, _colours(field))


def _colours(field):
    theme = field.rules.theme
    colours = {"": field.rules[theme.ground.feature].look.fill if theme.ground else theme.look.fill}
    for piece in field.pieces:
        for ground in (piece, *piece.crossings, *piece.parts):
            colours[ground.kind] = field.rules[ground.kind].look.fill
    return colours


def add_board_arguments(parser, seeds):
    parser.add_argument("--seeds", type=int, default=seeds, help="how many boards of each sort")
    parser.add_argument("--first-seed", type=int, default=0, help="seeds are sweep-0, sweep-1 and so on")
    parser.add_argument("--theme", action="append", help="may be repeated")
    parser.add_argument("--scenario", action="append", help="may be repeated; join several with commas")
    parser.add_argument("--symmetry", choices=["none", "rotational"])
    parser.add_argument("--generator", type=int, default=2)
    parser.add_argument("--options", type=json.loads, default={}, help="more parameters, as JSON")


def requests_for(asked, parameters):
    """The parameters of each seed's board, with those of the command line added."""
    shared = {"generator": asked.generator, "symmetry": asked.symmetry} | parameters | asked.options
    shared = {name: value for name, value in shared.items() if value is not None}
    numbers = range(asked.first_seed, asked.first_seed + asked.seeds)
    return [shared | {"seed": f"sweep-{number}"} for number in numbers]


def themes_for(asked):
    return asked.theme or list(load_library(KNOWN_EFFECTS).catalogue(asked.generator).book.themes)
