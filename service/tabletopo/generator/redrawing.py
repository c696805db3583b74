"""Terrain that was searched for several scenarios, drawn for another of them than the first."""

from dataclasses import replace

from tabletopo.dice.stream import root
from tabletopo.faults import find
from tabletopo.generator.v2.control_points import place_the_rest
from tabletopo.setup.state import Setup
from tabletopo.setup.terms import Terms


def drawing_first(terms: Terms, scenario_id: str | None) -> Terms:
    """The same terms with one of their scenarios first. Refuses an id that is not among them."""
    if scenario_id is None:
        return terms
    by_id = {scenario.id: scenario for scenario in terms.chosen}
    drawn = find(by_id, scenario_id, "scenario of this layout", code="invalid", where="drawn")
    if drawn is terms.chosen[0]:
        return terms
    chosen = (drawn, *(scenario for scenario in terms.chosen if scenario is not drawn))
    options = terms.options.but(scenario=",".join(scenario.id for scenario in chosen))
    return replace(terms, options=options, chosen=chosen)


def redrawn(finished: Setup, scenario_id: str | None, seed: str) -> Setup:
    """The same terrain, with the zones and the objectives of one of its scenarios."""
    terms = drawing_first(finished.terms, scenario_id)
    if terms is finished.terms:
        return finished
    field = replace(terms.empty_field, pieces=finished.field.pieces, trails=finished.field.trails)
    return place_the_rest(replace(finished, terms=terms, field=field, objectives_left=None), root(seed))
