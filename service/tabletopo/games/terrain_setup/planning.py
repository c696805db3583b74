"""Settling the rules of a terrain set-up from its creator's options: for an empty board, or for one that is given."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from tabletopo.battlefield.field import Battlefield
from tabletopo.faults import Fault, refusal, refuse_any
from tabletopo.games.terrain_setup.options import GivenZones, SetupOptions, SetupRules
from tabletopo.generator.given import GivenBoard, given_board
from tabletopo.generator.versions import SEARCHING_GENERATOR, choose_versions
from tabletopo.jobs import Job, finished_job
from tabletopo.limits import Limits
from tabletopo.packs.library import Library
from tabletopo.packs.scenarios import Scenario
from tabletopo.setup.agreeing import agree_terms
from tabletopo.setup.standing import standing_on, with_rolls_left
from tabletopo.setup.terms import Terms

ZONE_OPTIONS = {"scenario", "deployment", "deployment_depth"}


def plan_rules(options: SetupOptions, library: Library, limits: Limits) -> Job[SetupRules]:
    if options.layout or options.parameters or options.board or options.session:
        return _plan_from_board(options, library, limits)
    if not options.theme:
        message = "options.theme is required, unless the session starts from a board."
        raise refusal("invalid", message, rule="missing-field", where="options.theme")
    versions = choose_versions(options, library, limits)
    catalogue = versions.catalogue
    refuse_any("invalid", options.faults())
    # Players place every piece themselves, even in a theme whose layouts are symmetric.
    untwinned = options.but(symmetry="none")
    terms = agree_terms(catalogue.rules(options.theme), untwinned, limits, catalogue.scenarios, versions.generator)
    return finished_job(0, _rules(terms, options.but(generator=versions.generator, pack_version=versions.pack_version)))


def _rules(terms: Terms, options: SetupOptions) -> SetupRules:
    """`options` have their versions settled."""
    return SetupRules(
        book=terms.rules.book,
        theme=terms.rules.theme.id,
        board=terms.options,
        generator=options.generator,
        hand_dice=options.hand_dice,
        review=options.review or None,
        pack_version=options.pack_version,
        inline_pack=options.pack is not None,
        pack_id=options.pack_id,
        scenarios=list(terms.chosen) or None,
    )


def _plan_from_board(options: SetupOptions, library: Library, limits: Limits) -> Job[SetupRules]:
    board = given_board(options, options.pack, library, limits)
    source = options.layout or options.parameters
    assert source is not None, "A board was accepted."
    settled = {"theme": source.theme, "width": board.size.width, "depth": board.size.depth}
    if "pack_version" in source.model_fields_set:
        settled["pack_version"] = source.pack_version
    refuse_any("invalid", [*options.faults(), *_clashes(options, settled)])

    keeps_zones = not ZONE_OPTIONS & options.model_fields_set
    options = options.but(**settled, pack=board.pack, pack_id=options.pack_id or source.pack_id, symmetry="none")
    if keeps_zones and source.scenario:
        options = options.but(scenario=source.scenario)
    if "generator" not in options.model_fields_set and source.generator == SEARCHING_GENERATOR:
        options = options.but(generator=SEARCHING_GENERATOR)
    versions = choose_versions(options, library, limits)
    options = options.but(generator=versions.generator, layout=None, parameters=None)
    settle = partial(_rules_from_board, options, board, versions.catalogue.scenarios, limits, keeps_zones=keeps_zones)
    return Job(board.work + board.price_judging(), settle)


def _clashes(options: SetupOptions, settled: Mapping[str, object]) -> Iterator[Fault]:
    for name, value in settled.items():
        if name in options.model_fields_set and getattr(options, name) != value:
            alias = SetupOptions.model_fields[name].alias
            message = f"The board settles {alias}, as {value}. Leave that option out."
            yield Fault(rule="invalid-field", where=f"options.{alias}", message=message)


def _rules_from_board(
    options: SetupOptions, board: GivenBoard, scenarios: Mapping[str, Scenario], limits: Limits, *, keeps_zones: bool
) -> SetupRules:
    field, layout = board.laid_out()
    terms = agree_terms(field.rules, options.but(rolls=None), limits, scenarios, options.generator)
    if keeps_zones:
        chosen = (field.scenario,) if field.scenario else ()
        terms = replace(terms, options=terms.options.but(scenario=layout.scenario), chosen=chosen)
    else:
        field = replace(terms.empty_field, pieces=field.pieces, trails=field.trails)
    terms = with_rolls_left(terms, list(field.pieces), options.rolls, limits)
    gains_pieces = terms.most_rolls > (len(field.pieces) if terms.quota_kinds else 0)
    return _rules(terms, options.but(pack_version=layout.pack_version)).but(
        standing=standing_on(field, gains_pieces=gains_pieces),
        given_zones=_zones_of(field) if keeps_zones else None,
    )


def _zones_of(field: Battlefield) -> GivenZones:
    """A caller may leave out a zone's side, which the placers need."""
    zones = [zone.but(side=side) for zone, side in zip(field.zones, field.board.sides_of(field.zones), strict=True)]
    return GivenZones(zones=zones, objectives=list(field.objectives))
