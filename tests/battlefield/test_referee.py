"""Positions on a 72 x 48 board, and the faults that the referee finds in each."""

import copy

import pytest

from tests.boards import THEMES, area, box, circle, position, strip

WHOLE_BOARD = {"jungle-cover", "trail-count", "piece-count", "quota"}


def faults(api, layout, ignoring=WHOLE_BOARD):
    found = api("checkLayout", layout=layout)["faults"]
    return [(each["rule"], each["measured"], each["limit"]) for each in found if each["rule"] not in ignoring]


def at(kind, *points):
    return {"crossings": [{"kind": kind, "at": point} for point in points]}


def walls(kind, *paths):
    return [{"kind": kind, "path": path} for path in paths]


SOUTHWARD, CORNER = [[30, 0], [30, 48]], [[10, 0], [10, 10], [0, 10]]
ROOM = walls("chamber-wall", [[10.3, 0], [10.3, 5.7], [13, 5.7]], [[15, 5.7], [17.7, 5.7], [17.7, 0]])
DOOR = walls("door", [[13, 5.7], [15, 5.7]])
HUTS = [area("building", box(11, 11, 13, 13)), area("building", box(15, 11, 17, 13))]
FUNGAL, JUNGLE, PIT = "fungal-forest", "jungle", "putrid-pit"
PIECES = [
    (FUNGAL, strip("river", CORNER, 3, **at("ford", [10, 5])), []),
    (FUNGAL, strip("river", CORNER, 3), [("crossing-count", 0, 1)]),
    (FUNGAL, strip("river", CORNER, 5, **at("ford", [10, 5])), [("width", 5, 4)]),
    (FUNGAL, strip("river", CORNER, 3, **at("ford", [10, 1])), [("crossing-site", 1, 2)]),
    (FUNGAL, strip("river", SOUTHWARD, 3, **at("ford", [30, 9], [30, 20])), [("consent", 48, 36)]),
    (FUNGAL, strip("river", SOUTHWARD, 3, consent=True, **at("ford", [30, 9])), [("crossing-count", 1, 2)]),
    (FUNGAL, strip("stream", [[30, 0], [30, 44]], 2), [("ends", 4, 0)]),
    (FUNGAL, strip("stream", SOUTHWARD, 2, **at("ford", [30, 9], [30, 20])), [("crossing-count", 2, 1)]),
    (FUNGAL, strip("stream", [[10, 0], [10, 9], [20, 9], [20, 0]], 2), [("ends", 1, 2)]),
    (PIT, strip("stream", [[10, 0], [10, 9], [20, 9], [20, 0]], 2), []),
    (PIT, strip("polluted-watercourse", SOUTHWARD, 2, **at("ford", [30, 9])), [("crossing-kind", None, None)]),
    (PIT, area("mine-head", circle(9, 9, 3)), [("size", 3, 2)]),
    (FUNGAL, strip("chasm", [[30, 0], [30, 36]], 3), []),
    (FUNGAL, strip("chasm", [[30, 5], [30, 20]], 3), [("ends", 5, 0)]),
    (FUNGAL, strip("chasm", [[30, 0], [30, 20]], 3) | {"outline": box(50, 0, 53, 20)}, [("outline", None, None)]),
    (FUNGAL, area("scree", [[10, 10], [18, 16], [18, 10], [10, 16]]), [("outline", None, None)]),
    (FUNGAL, area("clearing", box(10, 10, 18, 16)), [("unknown-kind", None, None)]),
    (
        FUNGAL,
        area(
            "plateau",
            box(10, 10, 18, 16),
            parts=walls("sheer-side", [[10.5, 10.5], [17.5, 10.5], [17.5, 15.5], [10.5, 15.5], [10.5, 11.1]]),
        ),
        [("parts", 0, 1)],
    ),
    (
        FUNGAL,
        area("ruin", box(10, 10, 18, 16), parts=walls("ruined-wall", [[10, 10.3], [18, 10.3]])),
        [("wall-gap", 0, 1)],
    ),
    ("underway", area("side-chamber", box(10, 0, 18, 6), parts=ROOM + DOOR), []),
    ("underway", area("side-chamber", box(10, 0, 18, 6), parts=ROOM), [("parts", 0, 1)]),
    (JUNGLE, area("settlement", box(10, 10, 18, 16), parts=HUTS + walls("wall", [[13, 12], [15, 12]])), []),
    (JUNGLE, area("settlement", box(10, 10, 18, 16), parts=HUTS[:1]), [("parts", 1, 2)]),
    (
        JUNGLE,
        area(
            "overgrown-ruins", box(10, 10, 18, 16), parts=walls("wall", [[10.5, 11], [17, 11]], [[10.5, 14], [17, 14]])
        ),
        [("wall-length", 13, 12)],
    ),
    (JUNGLE, strip("ravine", [[30, 0], [30, 26]], 3, **at("fallen-tree", [30, 13])), [("length", 26, 24)]),
    (JUNGLE, strip("ravine", [[30, 0], [30, 20]], 3, **at("fallen-tree", [30, 13])), [("crossing-site", 3, 0.5)]),
    ("deathburgh", area("impassable", box(10, 11, 14, 14)), [("in-zone", 4, 0)]),
]


@pytest.mark.parametrize(("theme", "piece", "expected"), PIECES)
def test_one_piece(rest, theme, piece, expected):
    assert faults(rest, position(theme, piece)) == expected


@pytest.mark.parametrize(
    ("other", "to", "path", "expected"),
    [
        (area("hill", box(20, 21, 28, 27)), "p2", [[16, 24], [20, 24]], [("trail-length", 4, 12)]),
        (area("hill", box(20, 21, 28, 27)), "east", [[16, 24], [72, 24]], [("trail-length", 56, 36)]),
        (area("hill", box(6, 32, 14, 38)), "south", [[10, 30], [10, 48]], []),
        (area("barren-hill", box(10.5, 32, 18.5, 38)), "south", [[10, 30], [10, 48]], [("trail-clearance", 0.5, 1)]),
        (area("hill", box(50, 5, 58, 11)), "south", [[10, 30], [10, 45]], [("trail-end", 3, 0)]),
        (area("hill", box(50, 5, 58, 11)), "south", [[10, 32], [10, 48]], [("trail-start", 2, 0)]),
        (strip("stream", [[0, 40], [72, 40]], 2, **at("ford", [10, 40])), "south", [[10, 30], [10, 48]], []),
        (
            strip("stream", [[0, 40], [72, 40]], 2, **at("ford", [40, 40])),
            "south",
            [[10, 30], [10, 48]],
            [("trail-crossing", 2, 0)],
        ),
    ],
)
def test_a_trail_from_a_clearing(rest, other, to, path, expected):
    layout = position(
        JUNGLE, area("clearing", circle(10, 24, 12)), other, trails=[{"from": "p1", "to": to, "path": path}]
    )
    assert faults(rest, layout) == expected


def test_zones_are_the_themes_unless_they_are_given(api):
    layout = position("deathburgh", area("impassable", box(10, 31, 14, 34)), width=36, depth=36)
    assert faults(api, layout | {"zones": [{"outline": box(0, 0, 1, 1)}] * 2}) == [("zones", 1, 0)]
    del layout["zones"]
    assert faults(api, layout) == [("in-zone", 4, 0)]


def test_deathburghs_quotas(rest):
    pieces = [area("obstacle", box(2, 20, 4, 21)), *(area("impassable", box(x, 20, x + 4, 23)) for x in (10, 20))]
    assert faults(rest, position("deathburgh", *pieces), ()) == [("piece-count", 3, 5), ("quota", 1, 3)]


@pytest.mark.parametrize("theme", THEMES)
def test_our_own_layouts_come_back_legal(api, theme):
    layout = api("layout", theme=theme, seed="round trip")
    verdict = api("checkLayout", layout=layout)
    assert (verdict["legal"], verdict["fairness"]) == (True, layout["fairness"])


def test_only_kinds_choices_and_geometry_are_trusted(rest):
    honest = position(FUNGAL, area("lake", box(66, 10, 74, 16)))
    forged = copy.deepcopy(honest) | {"jungleCover": 0.7, "deviations": [{"rule": "no-room", "message": "Excused"}]}
    forged["pieces"][0] |= {"movement": "open", "cover": "hard", "name": "Lawn"}
    assert rest("checkLayout", layout=forged) == rest("checkLayout", layout=honest)
    assert faults(rest, forged) == [("on-board", 2, 0)]
