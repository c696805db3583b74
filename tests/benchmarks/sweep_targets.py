"""What generator 2's boards should be like. Each sort of board has a measure of one board, and a judge of many."""

import math
from statistics import fmean, median
from typing import NamedTuple

from tests.checker import ground, lines, sight, variety, walking
from tests.umpire import unexcused


class Medians(NamedTuple):
    clear_lines: float
    hidden: float


PUBLISHED = {
    "long-edges": Medians(0.039, 0.44),
    "short-edges": Medians(0.020, 0.71),
    "stepped-long": Medians(0.033, 0.49),
    "stepped-short": Medians(0.024, 0.69),
    "diagonal": Medians(0.006, 0.75),
    "corners": Medians(0.009, 0.86),
}
"""Of Games Workshop's 45 layouts for Warhammer 40,000, as the wh40kdc package (Alpaca Software) gives them."""
WIDE_BASE = 4
NEAR_CENTRE = 3
OPENNESS_TOLERANCE = 0.03
SHIFTED_GRIDS = ((0.47, 1.54), (1.47, 2.54), (2.47, 0.54))
"""On an open board one grid alone can be out by more than that tolerance, so openness is the mean of three."""
SAMPLING_ERROR = 0.015
"""By this much the checker's grid and `play`'s may differ, so a miss that is no larger need not be owned up to."""
BARE_QUARTER = 4
"""Square inches of terrain."""
CAVERN_GAPS = {
    "prizes, in": 2,
    "hazards, in": 2,
    "walk to objectives, in": 2.5,
    "cover in the zone, sq in": 6,
    "high ground in the zone, sq in": 6,
    "exposure, points": 4,
}
"""The most that the sides may differ, at the 90th percentile."""
MOST_LIKENESS = 0.8
"""The share of their terrain that the two most alike boards may have in common."""
USUAL_LIKENESS = 0.5
UMPIRED_RULES = {"off the board", "overlap", "trail end", "trail clearance", "wrong jungleCover", "crossing site"}
"""The umpire's rules that hold in every theme and version of the packs."""


class Row(NamedTuple):
    text: str
    met: bool | None = None
    """None for a figure that has no target."""
    seeds: tuple[str, ...] = ()
    """Those of the boards that fall short."""


def share_row(text, boards, passes, least=None):
    """How many boards pass a test, against the least share that should."""
    failed = tuple(board["seed"] for board in boards if not passes(board))
    passed = len(boards) - len(failed)
    text = f"{text}: {passed} of {len(boards)}"
    if least is None or not boards:
        return Row(text, None, failed)
    return Row(f"{text} (target {least:.0%})", passed >= least * len(boards), failed)


def percentile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1]


def says(layout, words):
    findings = (layout.get("play") or {}).get("findings", [])
    return any(words in finding for finding in findings)


def measure_any(built):
    layout = built.layout
    breaches = {rule for rule, _ in unexcused(layout)} & UMPIRED_RULES
    return {
        "seed": layout["seed"],
        "milliseconds": built.milliseconds,
        "legal": not (built.unexcused or breaches),
        "clean": not layout["deviations"],
        "cells": variety.terrain_cells(layout),
        "centre": ground.distance_from_centre(layout) <= NEAR_CENTRE,
        "quarters": min(ground.terrain_in_quarters(layout)) >= BARE_QUARTER,
        "walkable": walking.gets_through(layout, walking.WALKER),
        "has_bridge": any(piece["crossings"] for piece in layout["pieces"]),
        "needless_bridges": lines.needless_bridges(layout),
    }


def judge_any(boards):
    yield share_row("legal, or says where not", boards, lambda board: board["legal"], 1)
    yield share_row("no deviation", boards, lambda board: board["clean"])
    yield share_row("a 1 in base gets everywhere that matters", boards, lambda board: board["walkable"])
    yield share_row("terrain in every quarter", boards, lambda board: board["quarters"])
    bridged = [board for board in boards if board["has_bridge"]]
    if bridged:
        yield share_row("no needless bridge", bridged, lambda board: not board["needless_bridges"], 1)
    if len(boards) > 1:
        yield _variety_row([board["cells"] for board in boards])
    times = [board["milliseconds"] for board in boards]
    yield Row(f"CPU: median {median(times):.0f} ms, 90th percentile {percentile(times, 0.9):.0f} ms")


def _variety_row(cells):
    likenesses = variety.likenesses(cells)
    text = (
        f"seeds differ: two boards share {median(likenesses):.0%} of their terrain, and at most {max(likenesses):.0%}"
        f" (targets {USUAL_LIKENESS:.0%}, {MOST_LIKENESS:.0%}); {variety.busiest_spot(cells):.0%} use the busiest spot"
    )
    return Row(text, bool(median(likenesses) <= USUAL_LIKENESS and max(likenesses) <= MOST_LIKENESS))


def measure_ruins(layout, scenarios):
    """`scenarios` holds the zones and objectives of each one that is scored, by id."""
    measures = {"sight": {}, "wide_base": True}
    for name, scenario in scenarios.items():
        seen = sight.sight_between_zones(layout | scenario)
        measures["sight"][name] = Medians(seen.clear_lines, fmean(seen.hidden))
        measures["wide_base"] &= walking.gets_through(layout | scenario, WIDE_BASE)
    return measures


def _is_as_good(ours, name):
    return ours.clear_lines <= PUBLISHED[name].clear_lines and ours.hidden >= PUBLISHED[name].hidden


def judge_ruins(boards):
    names = list(boards[0]["sight"])
    for name in names:
        sights = [board["sight"][name] for board in boards]
        ours = Medians(median(seen.clear_lines for seen in sights), median(seen.hidden for seen in sights))
        theirs = PUBLISHED[name]
        text = (
            f"{name}: median {ours.clear_lines:.1%} clear and {ours.hidden:.0%} hidden"
            f" (publisher {theirs.clear_lines:.1%} and {theirs.hidden:.0%})"
        )
        yield Row(text, _is_as_good(ours, name))

    def beats_publisher(board):
        return all(_is_as_good(board["sight"][name], name) for name in names)

    is_single = len(names) == 1
    yield share_row("as good as the publisher's medians", boards, beats_publisher, 0.9 if is_single else None)
    yield share_row("a 4 in base gets through", boards, lambda board: board["wide_base"], 1)
    yield share_row("terrain near the centre", boards, lambda board: board["centre"], 0.85 if is_single else None)


def measure_openness(layout, wanted):
    clear_lines = fmean(sight.sight_between_zones(layout, first).clear_lines for first in SHIFTED_GRIDS)
    return {"clear": clear_lines, "miss": abs(clear_lines - wanted), "says_so": says(layout, "openness")}


def judge_openness(boards, is_within_reach):
    yield Row(f"clear lines: median {median(board['clear'] for board in boards):.1%}")
    least = 0.95 if is_within_reach else None
    yield share_row("within 3 points", boards, lambda board: board["miss"] <= OPENNESS_TOLERANCE, least)
    missed = [board for board in boards if board["miss"] > OPENNESS_TOLERANCE + SAMPLING_ERROR]
    yield share_row("a plain miss says so", missed, lambda board: board["says_so"], 1)


def measure_sides(layout):
    exposure, other_exposure = sight.exposures(layout)
    cover, other_cover = ground.cover_in_zones(layout)
    high_ground, other_high_ground = ground.high_ground_in_zones(layout)
    gaps = {
        "prizes, in": ground.largest_gap(*ground.distances_to(layout, ground.USEFUL_EFFECTS)),
        "hazards, in": ground.largest_gap(*ground.distances_to(layout, ground.HARMFUL_EFFECTS)),
        "walk to objectives, in": ground.largest_gap(*walking.objective_walks(layout)),
        "cover in the zone, sq in": abs(cover - other_cover),
        "high ground in the zone, sq in": abs(high_ground - other_high_ground),
        "exposure, points": 100 * abs(exposure - other_exposure),
    }
    return {"gaps": gaps, "cut_zones": sum(walking.cut_zones(layout)), "says_cut": says(layout, " cut ")}


def judge_sides(boards, has_targets):
    for name, most in CAVERN_GAPS.items():
        gaps = {board["seed"]: board["gaps"][name] for board in boards if board["gaps"][name] is not None}
        if gaps:
            gap = percentile(gaps.values(), 0.9)
            text = f"gap in {name}: {gap:.1f} at the 90th percentile of {len(gaps)}"
            wide = tuple(seed for seed in gaps if gaps[seed] > most)
            yield Row(f"{text} (target {most})", gap <= most, wide) if has_targets else Row(text)
    one_cut = [board for board in boards if board["cut_zones"] == 1]
    text = f"just one zone cut: {len(one_cut)} of {len(boards)} (target under 5%)"
    yield Row(text, len(one_cut) < 0.05 * len(boards), tuple(board["seed"] for board in one_cut))
    yield share_row("one cut zone says so", one_cut, lambda board: board["says_cut"], 1)
    yield share_row("neither zone cut", boards, lambda board: not board["cut_zones"])
    yield share_row("terrain near the centre", boards, lambda board: board["centre"])


def measure_jungle(layout):
    return {
        "allowed": lines.dice_allow_a_route(layout),
        "route": lines.has_route(layout),
        "tangles": lines.tangles(layout) + lines.knots(layout),
        "dead_ends": lines.trails_to_nowhere(layout),
    }


def judge_jungle(boards):
    allowed = [board for board in boards if board["allowed"]]
    yield share_row("a route from zone to zone, where the dice allow", allowed, lambda board: board["route"], 0.99)
    yield share_row("no tangle", boards, lambda board: not board["tangles"], 1)
    yield share_row("no trail to nowhere", boards, lambda board: not board["dead_ends"], 1)
