"""Boards and positions under generator 2 and pack version 2."""

from tabletopo.dice.hand import HandDice
from tabletopo.dice.stream import root
from tabletopo.generator.placers import placer_for
from tabletopo.limits import DEFAULT_LIMITS
from tabletopo.setup.actions import RollAction
from tabletopo.setup.agreeing import agree_terms
from tabletopo.setup.state import apply, start
from tabletopo.setup.terms import BoardOptions
from tests.boards import LIBRARY

PLACER = placer_for(2)
KEY = root("second")


def empty(theme, **options):
    catalogue = LIBRARY.catalogue(2)
    asked = BoardOptions.model_validate(options)
    return start(agree_terms(catalogue.rules(theme), asked, DEFAULT_LIMITS, catalogue.scenarios))


def after(state, action, *faces):
    """The set-up after the waiting player's action, with any dice rolled by hand."""
    return apply(state, PLACER.carry_out(state, state.waiting_for, action, KEY, HandDice(faces)))


def rolled(state, *faces):
    return after(state, RollAction(), *faces)


def as_json(state):
    return state.layout().model_dump(mode="json")
