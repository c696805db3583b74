"""Suggestions for the player whose turn it is. They see the board and the roll just made, and no dice to come."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice

from tabletopo.battlefield import geometry as g
from tabletopo.battlefield.board import Board
from tabletopo.battlefield.passage import zones_connect
from tabletopo.battlefield.pieces import Crossing, Piece
from tabletopo.battlefield.referee.crossings import open_sites
from tabletopo.dice.stream import Stream
from tabletopo.faults import Refusal
from tabletopo.generator.suggestions import Suggestion
from tabletopo.generator.v1.arranging import site
from tabletopo.generator.v1.cutouts import Order, cut
from tabletopo.generator.v1.space import Space
from tabletopo.generator.v1.trailing import hardest_first, route_all
from tabletopo.packs.features import kinds_of
from tabletopo.setup import actions as a
from tabletopo.setup import moves
from tabletopo.setup.state import Setup, apply, open_variants, rolled_trails
from tabletopo.setup.terms import Terms

OFFERED = 3
TRIES = 12
DISTINCT = 1 / 6
"""The share of the longest edge that lies between two suggestions of one kind."""


def suggest(state: Setup, key: bytes) -> list[Suggestion]:
    """A few good, distinct moves. Each will succeed, and the first always brings the end nearer."""
    stream = suggestion_stream(state, key)
    if state.phase == "roll":
        return [Suggestion("roll", f"Roll {state.terms.rules.table.dice.upper()}", a.RollAction())]
    if state.phase == "place":
        return list(_placements(state, stream))
    if state.phase == "consent":
        return [
            Suggestion("agree", "Agree to the long piece", a.ConsentAction(agree=True)),
            Suggestion("refuse", "Refuse it, and ask for a short one", a.ConsentAction(agree=False)),
        ]
    if state.phase == "crossing":
        return [
            Suggestion(
                f"cross-{number}",
                f"{state.terms.rules[each.kind].name} {whereabouts(state.field.board, each.at)}",
                a.CrossAction(kind=each.kind, at=each.at),
            )
            for number, each in enumerate(crossing_ideas(state, stream), start=1)
        ]
    return list(_trails(state, key)) if state.phase == "trails" else []


def suggestion_stream(state: Setup, key: bytes) -> Stream:
    return Stream(key, f"suggestion/{state.next_id}/{len(state.trailed)}")


def trail_stream(key: bytes, source: Piece, number: int, version: int = 0) -> Stream:
    """The stream for a piece's `number`th trail. Suggestions and the check of a player's leeway read the same one."""
    return Stream(key, f"suggestion/trail/{source.id}/{number}/{version}")


def whereabouts(board: Board, point: g.XY) -> str:
    down = ("north", "", "south")[max(0, min(2, int(3 * point[1] / board.depth)))]
    across = ("west", "", "east")[max(0, min(2, int(3 * point[0] / board.width)))]
    return f"in the {'-'.join(filter(None, (down, across))) or 'middle'} ({point[0]:.0f}, {point[1]:.0f})"


def order_for(state: Setup, kind: str, variant: str | None, anchor: str | None = None) -> Order:
    due = moves.due_now(state)
    footprint = state.terms.stock.footprint(kind, state.used)
    return Order(
        state.next_id, kind, variant, due.anchor or anchor, footprint, due.short_only, trails=rolled_trails(due.roll)
    )


def without_gap(state: Setup) -> Terms:
    """The terms for a last resort: players need not keep the placer's gap."""
    return Terms(state.terms.rules, state.terms.options.but(gap=0.1))


def placers_share(state: Setup, piece: Piece) -> Piece:
    """A long piece less the crossing that the other player sites."""
    line = state.terms.rules[piece.kind].line
    if line and line.long and line.long.crossings and g.length(piece.path or ()) > state.field.board.longest / 2:
        return piece.but(crossings=piece.crossings[: line.long.crossings.count("placer")])
    return piece


def piece_ideas(state: Setup, stream: Stream) -> list[Piece]:
    """Legal pieces for the turn, with every open kind among them if it fits. None means that no room was found."""
    due, terms = moves.due_now(state), state.terms
    orders = [
        order_for(state, kind, variant, anchor)
        for kind in state.open_kinds()
        for variant in _or_none(open_variants(terms, due.roll, kind))
        for anchor in _or_none([piece.id for piece in state.anchors(kind)][:2])
    ]
    wanted, expected = max(OFFERED, min(6, len(orders))), len(state.field.pieces) + state.turns_left
    good: list[Piece] = []
    passable: list[Piece] = []
    for last_resort in (False, True):
        space = Space(without_gap(state) if last_resort else terms, state.field, expected)
        for number, order in enumerate(islice(cycle(orders), TRIES)):
            lean = -1.0 if last_resort else -number / TRIES if number > len(good) + 2 else 0
            piece = site(space, cut(terms, order, stream, lean, 6 if last_resort else 2), stream)
            if piece and all(_distinct(piece, other, state.field.board) for other in good + passable):
                piece = placers_share(state, piece)
                if (playable := _plays_well(state, piece, stream)) is not None:
                    (good if playable else passable).append(piece)
                if playable and terms.rules[piece.kind].area:
                    # With this place taken, the next idea looks elsewhere.
                    space.add(piece.but(id=f"idea-{number}"))
            if len(good) == wanted:
                break
        if good or passable:
            break
    return good or passable[:wanted]


def _or_none(options: list[str]) -> list[str | None]:
    return [*options] if options else [None]


def _distinct(one: Piece, other: Piece, board: Board) -> bool:
    if (one.kind, one.variant) != (other.kind, other.variant):
        return True
    return g.distance(g.middle(one.outline), g.middle(other.outline)) >= DISTINCT * board.longest


def _plays_well(state: Setup, piece: Piece, stream: Stream) -> bool | None:
    """Whether a piece leaves the board crossable and its trails routable. None if it is not even legal."""
    try:
        placed = moves.place(state, piece)
    except Refusal:
        return None
    after = apply(replace(state, history=()), placed)
    if placed.awaiting:
        return True
    piece = placed.pieces[0]
    routes = route_all(after, piece, [stream] * count) if (count := after.trails_of(piece)) else []
    return all(found.tidy for found in routes) and zones_connect(after.field)


def _placements(state: Setup, stream: Stream) -> Iterator[Suggestion]:
    pieces, rules = piece_ideas(state, stream), state.terms.rules
    for number, piece in enumerate(pieces, start=1):
        feature = rules[piece.kind]
        form, inner = feature.variant(piece.variant), state.field.piece(piece.anchor) if feature.band else None
        spot = g.point_at(piece.path, g.length(piece.path) / 2)[0] if piece.path else g.middle(piece.outline)
        where = f"round {inner.title}" if inner else whereabouts(state.field.board, spot)
        action = a.PlaceAction(
            kind=piece.kind,
            variant=piece.variant,
            outline=None if piece.path else piece.outline,
            path=piece.path,
            width=piece.width,
            height=piece.height,
            anchor=piece.anchor,
            crossings=[a.CrossingPlan(kind=each.kind, at=each.at) for each in piece.crossings] if piece.path else None,
            parts=[a.PartPlan(kind=each.kind, outline=each.outline, path=each.path) for each in piece.parts] or None,
        )
        yield Suggestion(f"place-{number}", f"{(form or feature).name} {where}", action)
    if optional := moves.due_now(state).addition:
        yield Suggestion("skip", f"Add no {rules[optional].name.lower()}", a.SkipAction())
    elif not pieces:
        yield Suggestion("skip", "Pass: no room was found", a.SkipAction())


def crossing_ideas(state: Setup, stream: Stream) -> list[Crossing]:
    """Legal sites for the other player's crossing, the most open first."""
    piece = moves.proposed(state)
    line = state.terms.rules[piece.kind].line
    if not (line and line.crossings):
        return []
    sites = open_sites(piece, line.crossings)
    spread = list(dict.fromkeys(sites[int(share * len(sites))] for share in (0.5, 0.25, 0.75)))
    kinds = stream.shuffled(kinds_of(line.crossings.features))
    return [Crossing(kind=kind, at=at) for at, kind in zip(spread, cycle(kinds))]


def _trails(state: Setup, key: bytes) -> Iterator[Suggestion]:
    sources = hardest_first(state)[: OFFERED + 1]
    for source, count in sources:
        seen: list[list[str]] = []
        for version in range(OFFERED if len(sources) == 1 else 1):
            routes = route_all(state, source, [trail_stream(key, source, number, version) for number in range(count)])
            ends = [found.trail.to if found.trail else "nowhere" for found in routes]
            if sorted(ends) in seen or (version and any(found.leeway for found in routes)):
                continue
            seen.append(sorted(ends))
            plans = [
                a.TrailPlan(to=r.trail.to, path=r.trail.path) if r.trail else a.TrailPlan(waive=True) for r in routes
            ]
            label = f"Trails from {source.title} to {', '.join(ends)}"
            yield Suggestion(f"trails-{source.id}-{len(seen)}", label, a.TrailsAction(source=source.id, trails=plans))
