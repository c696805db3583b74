"""Good places for the piece or the crossing that is due. They see the board and the last roll, and no dice to come."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import IntEnum
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np

from tabletopo.battlefield import geometry
from tabletopo.battlefield.pieces import Crossing, Piece
from tabletopo.dice.stream import Stream
from tabletopo.faults import Refusal
from tabletopo.generator.v1 import suggesting as first_generator
from tabletopo.generator.v1.cutouts import Cutout, Order
from tabletopo.generator.v1.suggesting import order_for, placers_share
from tabletopo.generator.v2.advice.ways import Ways
from tabletopo.generator.v2.areas.placing import best_places
from tabletopo.generator.v2.areas.roles import role_of
from tabletopo.generator.v2.drafting import cut_from_stock
from tabletopo.generator.v2.groundwork import site_cutout
from tabletopo.generator.v2.lines.crossings import crossing_choices, openings_of
from tabletopo.generator.v2.lines.siting import DISTINCT, good_lines
from tabletopo.generator.v2.lines.survey import Survey
from tabletopo.generator.v2.trails.hubs import hub_sites
from tabletopo.generator.v2.trails.planning import plan_trails
from tabletopo.setup import moves
from tabletopo.setup.state import Setup, apply, open_variants

OFFERED = 3
MOST_ORDERS = 6
"""The most choices of kind, variant and anchor that each get a suggestion."""
MOST_ANCHORS = 2
PLACES_PER_IDEA = 4
"""How many places are looked at for each idea wanted, as some are too like another."""
USUAL_LINES = 2
"""How many lines a board is expected to have, which sets how long each is drawn."""
CROWDED_LINES = 6
"""The same, in the last resort."""
SIZES = ((0, USUAL_LINES), (-0.5, USUAL_LINES), (-1, CROWDED_LINES))
"""The lean and the lines expected. While every place would shut a way, the next is tried."""


class Merit(IntEnum):
    """Of a legal place. Less is better."""

    GOOD = 0
    CRAMPS_TRAILS = 1
    SHUTS_A_WAY = 2


class Idea(NamedTuple):
    piece: Piece
    merit: Merit


def piece_ideas(state: Setup, stream: Stream) -> list[Piece]:
    """Legal pieces for the turn, with every open kind among them if it fits. None means that no room was found."""
    orders = _orders(state)
    wanted = -(-OFFERED // max(1, len(orders)))
    survey = Survey(state.terms, state.field)
    ways = Ways(state)
    ideas: list[Idea] = []
    for lean, lines in SIZES:
        by_order = []
        for order in orders:
            places = _places(state, survey, cut_from_stock(state, order, stream, lean, lines), wanted, stream)
            by_order.append(_best_ideas(state, ways, places, wanted, stream))
        ideas += [found[rank] for rank in range(wanted) for found in by_order if rank < len(found)]
        if not ideas or any(idea.merit < Merit.SHUTS_A_WAY for idea in ideas):
            break
    if all(idea.merit is Merit.SHUTS_A_WAY for idea in ideas):
        # Players need keep neither the placer's gap nor its sizes.
        survey = Survey(state.terms, state.field, gap=0)
        for order in orders:
            smallest = site_cutout(survey, cut_from_stock(state, order, stream, -1, CROWDED_LINES), stream).piece
            ideas += _best_ideas(state, ways, [smallest] if smallest else [], 1, stream)
    if state.terms.listed:
        # Every piece of the list must stand, and a large one that is left for last finds only bad places.
        ideas.sort(key=lambda idea: -round(idea.piece.shape.area))
    ideas.sort(key=lambda idea: idea.merit is Merit.SHUTS_A_WAY)
    return [idea.piece for idea in ideas[: max(OFFERED, len(orders))]]


def _orders(state: Setup) -> list[Order]:
    """Each choice that the turn allows. Where there are too many, every kind comes before any second variant."""
    roll = moves.due_now(state).roll
    numbered = []
    for kind in state.open_kinds():
        variants: list[str | None] = [*open_variants(state.terms, roll, kind)]
        anchors: list[str | None] = [piece.id for piece in state.anchors(kind)[:MOST_ANCHORS]]
        choices = [(variant, anchor) for variant in variants or [None] for anchor in anchors or [None]]
        numbered += [(number, order_for(state, kind, *choice)) for number, choice in enumerate(choices)]
    return [order for _, order in sorted(numbered, key=lambda pair: pair[0])][:MOST_ORDERS]


def _best_ideas(state: Setup, ways: Ways, places: Iterable[Piece], wanted: int, stream: Stream) -> list[Idea]:
    """Up to so many distinct, good places for one cutout, or else the least bad of the legal ones."""
    good: list[Idea] = []
    flawed: list[Idea] = []
    least_apart = DISTINCT * state.field.board.longest
    for piece in islice(places, PLACES_PER_IDEA * wanted):
        middle = geometry.middle(piece.outline)
        if any(geometry.distance(middle, geometry.middle(other.piece.outline)) < least_apart for other in good):
            continue
        if idea := _judged(state, ways, piece, stream):
            (flawed if idea.merit else good).append(idea)
        if len(good) == wanted or sum(idea.merit is Merit.CRAMPS_TRAILS for idea in flawed) == wanted:
            break
    return good or sorted(flawed, key=lambda idea: idea.merit)[:1]


def _places(state: Setup, survey: Survey, cutout: Cutout, wanted: int, stream: Stream) -> Iterator[Piece]:
    feature = state.terms.rules[cutout.order.kind]
    if feature.line:
        yield from (line.piece for line in good_lines(survey, cutout, stream, wanted))
    elif feature.area and cutout.order.trails and not feature.area.against_edge:
        yield from hub_sites(survey, cutout, feature.area, stream)
    elif feature.area:
        yield from best_places(state, cutout, stream, PLACES_PER_IDEA * wanted)
    else:
        yield from filter(None, [site_cutout(survey, cutout, stream).piece])


def _judged(state: Setup, ways: Ways, piece: Piece, stream: Stream) -> Idea | None:
    """None unless the placing player may place it. It comes without what is the other player's to add."""
    share = placers_share(state, piece)
    try:
        placed = moves.place(state, share)
    except Refusal:
        return None
    after = apply(replace(state, history=()), placed)
    if role_of(placed.pieces[0]).stops_wide_bases and not ways.are_kept_by(after.field):
        return Idea(share, Merit.SHUTS_A_WAY)
    return Idea(share, Merit.GOOD if _trails_fit(after, share, stream) else Merit.CRAMPS_TRAILS)


def _trails_fit(after: Setup, piece: Piece, stream: Stream) -> bool:
    count = after.owed.get(piece.id)
    if not count:
        return True
    flaws = plan_trails(after, {piece.id: count}, stream, steer=False).flaws
    return not (flaws.concessions or flaws.tangles)


def crossing_ideas(state: Setup, stream: Stream) -> list[Crossing]:
    """Legal sites for the other player's crossing, the one that serves the armies best first."""
    piece = moves.proposed(state)
    line = state.terms.rules[piece.kind].line
    if not (line and line.crossings):
        return []
    kinds = stream.shuffled(state.terms.stock.crossings_at_hand(piece.kind, (*state.field.pieces, piece)))
    survey = Survey(state.terms, state.field)
    bridges = [crossing.at for crossing in piece.crossings if crossing.road]
    choices = crossing_choices(survey, piece, kinds[:1], stream, OFFERED, bridges)
    if not choices:
        # On a cramped line the only legal sites may lie between those that were tried.
        ideas = first_generator.crossing_ideas(state, stream)
        return [idea if idea.kind in kinds else idea.but(kind=kinds[0]) for idea in ideas]
    if piece.movement == "impassable":
        barriers = survey.barriers().joined(survey.barrier_of(piece))
        walks = [
            survey.walk_grid.cost(barriers.joined(openings_of(survey, choice, piece.width or 0))) for choice in choices
        ]
        costs = [choice.cost + sum(walk) for choice, walk in zip(choices, walks, strict=True)]
        choices = [choices[number] for number in np.argsort(costs, kind="stable")]
    return [choice.crossings[0].but(kind=kind) for choice, kind in zip(choices, cycle(kinds))]
