"""How far a model gets along a path, and what happens to it on the way."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import product

from tabletopo.battlefield.effects import Slows, Toll
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import XY, Points, heading, stations
from tabletopo.battlefield.ground import Patch
from tabletopo.battlefield.measures import line
from tabletopo.faults import Fault, find, refuse_any
from tabletopo.rulings.contacts import Body, contact_patches, edge_patch, matters_to_a_move
from tabletopo.rulings.courses import Run, layers_of, runs_along, runs_touching
from tabletopo.rulings.exposing import has_too_many_corners, is_too_intricate, refuse_if_too_intricate
from tabletopo.rulings.flying import Flight
from tabletopo.rulings.going import Going
from tabletopo.rulings.move_documents import Move, Moving, Progress
from tabletopo.rulings.reasons import Reasoning
from tabletopo.rulings.walking import Walk

NEAR_SPELLING = 0.8
"""How alike two traits are, from 0 to 1, when one is taken for a misspelling of the other."""


def rule_on_move(field: Battlefield, move: Move, key: bytes) -> Progress:
    """The path must lie on the board. Any dice come from `key`."""
    check_deposits(field, move.used_deposits)
    body = Body.facing(going_on(field, move), move.path[0], _way_of(move.path))
    layers = layers_of(field)
    path = _legs_within_reach(move, layers)
    if body.base or move.models:
        refuse_if_too_intricate(field)
    elif not _has_a_bank_to_mind(field, body, layers):
        return _progress(field, body, move, runs_along(layers, path), key)
    contacts = contact_patches(body, layers, move.models, line(path).bounds)
    return rule_on_contacts(field, body, move, runs_of(field, body, contacts, layers, path), key)


def _has_a_bank_to_mind(field: Battlefield, body: Body, layers: Sequence[Patch]) -> bool:
    """A model with no footprint is never refused for the board's sake. At worst, only its middle counts."""
    if not any(body.base_against(patch) for patch in layers):
        return False
    return not (is_too_intricate(field) or has_too_many_corners(layers))


def check_deposits(field: Battlefield, deposits: Sequence[str]) -> None:
    pieces = {piece.id.lower(): piece for piece in field.pieces}
    for deposit in deposits:
        find(pieces, deposit, "piece", code="invalid", where="usedDeposits")


def going_on(field: Battlefield, moving: Moving) -> Going:
    """Refuses a trait that looks misspelt."""
    refuse_any("invalid", _misspelt_traits(field, moving.model.traits))
    return Going(moving.model, field.rules.theme.pace, moving.costs)


def runs_of(
    field: Battlefield, body: Body, contacts: Sequence[Patch], layers: Sequence[Patch], path: Points
) -> list[Run]:
    """A path cut wherever the base begins or ceases to touch something. A run's own patch is the worst that it does."""
    going = body.going

    def hindrance(patch: Patch) -> tuple[bool, bool, float, bool]:
        movement = going.class_of(patch)
        return movement == "impassable", movement == "obstacle", going.pace(patch), movement != "open"

    edges = [edge_patch(body, field.board)] if body.base else []
    worst_first = sorted([*contacts, *edges], key=hindrance, reverse=True)
    return runs_touching(worst_first, [patch for patch in layers if not matters_to_a_move(patch)], path)


def rule_on_contacts(field: Battlefield, body: Body, move: Move, runs: Sequence[Run], key: bytes) -> Progress:
    """A wide base is on an obstacle for several runs. If it cannot clear them all, it stops before the first."""
    progress = _progress(field, body, move, runs, key)
    if body.going.flies or progress.stop == "removed":
        return progress
    barrier = None
    for run in reversed([run for run in runs if run.start < progress.distance]):
        has_left_it = barrier is None and run.end <= progress.distance and not _is_held_on(body, runs, run)
        if has_left_it or body.going.class_of(run.patch) != "obstacle":
            break
        barrier = run
    return _progress(field, body, move, runs, key, barrier) if barrier else progress


def _is_held_on(body: Body, runs: Sequence[Run], run: Run) -> bool:
    """Whether a base at the end of a run is still on the same obstacle."""
    following = next((other for other in runs if other.start >= run.end), None)
    return following is None or following.touches(run.patch)


def _progress(
    field: Battlefield, body: Body, move: Move, runs: Sequence[Run], key: bytes, barrier: Run | None = None
) -> Progress:
    if body.going.flies:
        flight = Flight(field.rules, body.going, move, runs, key)
        explain_footprint(body, flight)
        return flight.progress(flight.fly())
    walk = Walk(field.rules, body.going, move, runs, key)
    explain_footprint(body, walk)
    return walk.progress(walk.walk(barrier))


def explain_footprint(body: Body, reasoning: Reasoning) -> None:
    if body.base:
        reasoning.add_ruling("footprint", "A model is on all the ground that its footprint overlaps.")


def _way_of(path: Points) -> XY:
    """From its start to its end, or along its first leg if it comes back."""
    return heading(path[0], path[1] if path[-1] == path[0] else path[-1])


def _misspelt_traits(field: Battlefield, traits: list[str]) -> Iterator[Fault]:
    """A trait that no ground tests is harmless, unless it was meant for one that some ground does."""
    tested = {effect.trait for feature in field.rules.kinds.values() for effect in feature.effects if effect.trait}
    untested = [trait for trait in traits if trait not in tested]
    for trait, meant in product(untested, sorted(tested.difference(traits))):
        if meant in trait or get_close_matches(trait, [meant], cutoff=NEAR_SPELLING):
            message = f"No ground tests the trait {trait}. Did you mean {meant}? If not, leave it out."
            yield Fault(rule="unknown-id", message=message, where="model.traits")


def _legs_within_reach(move: Move, layers: Sequence[Patch]) -> Points:
    """The path, less the legs that start more than an inch beyond the model's Movement."""
    for patch in layers:
        charges: list[Toll | Slows] = [*Toll.among(patch.traits.effects), *Slows.among(patch.traits.effects)]
        if any(charge.cost < 0 for charge in charges):
            return move.path  # Such ground gives Movement back.
    legs = bisect_right(stations(move.path), move.model.movement + 1)
    return move.path[: legs + 1]
