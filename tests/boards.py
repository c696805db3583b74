"""Boards and positions for tests."""

from tabletopo.generator.placer import complete
from tabletopo.limits import DEFAULT_LIMITS
from tabletopo.packs.library import load_library
from tabletopo.procedures.setup.state import start
from tabletopo.procedures.setup.terms import BoardOptions, agree_terms

CATALOGUE = load_library().catalogue()
THEMES = list(CATALOGUE.book.themes)


def empty(theme, **options):
    return start(agree_terms(CATALOGUE.rules(theme), BoardOptions.model_validate(options), DEFAULT_LIMITS))


def finished(theme, seed, **options):
    return complete(empty(theme, **options), seed)
