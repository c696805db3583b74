"""Where no course is found for a line or a trail, the refusal says what is in the way."""

import pytest

from tests.boards import box, circle
from tests.clients import Game, Refused

HILL, STREAM = [4, 4], [2, 2]
CLEARING_WITH_ONE_TRAIL = [3, 4, 1]
pytestmark = pytest.mark.parametrize("generator", [1, 2])


def jungle(api, generator, *placements, **options):
    game = Game(api, seed="in-the-way", theme="jungle", handDice=True, generator=generator, packVersion=1, **options)
    for dice, fields in placements:
        game.act("roll", dice=dice)
        game.act("place", **fields)
    return game


def faults_of(game, sort, **fields):
    with pytest.raises(Refused) as refused:
        game.act(sort, **fields)
    return refused.value.faults


def test_a_stream_through_a_hill_names_it_and_the_overlap(api, generator):
    game = jungle(api, generator, (HILL, {"outline": box(31, 21, 41, 27)}))
    game.act("roll", dice=STREAM)
    headline, cause = faults_of(game, "place", at=[36, 24], width=2)
    assert (headline["rule"], headline["where"]) == ("no-room", "at")
    # The shortest way over the hill is 6 in long, and the stream is 2 in wide.
    assert (cause["rule"], cause["measured"], cause["limit"]) == ("overlap", 12, 0)
    assert game.state["layout"]["pieces"][0]["name"] + " p1" in cause["message"]


def test_a_stream_goes_straight_through_a_gap_that_takes_no_bend(rest, generator):
    hills = [(HILL, {"outline": box(left, 19, left + 6, 29)}) for left in (28.99, 37.01)]
    game = jungle(rest, generator, *hills, gap=6)
    game.act("roll", dice=STREAM)
    layout = game.act("place", at=[36, 24], width=2)["state"]["layout"]
    assert layout["pieces"][2]["path"] == [[36, 0], [36, 48]]


def test_a_trail_to_an_edge_that_is_walled_off_names_the_wall(api, generator):
    wall = [(HILL, {"outline": box(left, 0, left + 10, 6)}) for left in (0, 10)]
    clearing = (CLEARING_WITH_ONE_TRAIL, {"kind": "clearing", "outline": circle(7, 26, 12)})
    game = jungle(api, generator, *wall, clearing, width=20, depth=40, rolls=3)
    headline, *causes = faults_of(game, "trails", **{"from": "p3"}, trails=[{"to": "north", "at": [7, 0]}])
    assert headline["rule"] == "trail-route"
    assert [(cause["measured"], "p1" in cause["message"]) for cause in causes] == [(6, True)]


def test_a_trail_to_the_far_side_of_a_second_stream_names_that_stream(rest, generator):
    near = (STREAM, {"path": [[40, 0], [40, 48]], "width": 2, "crossings": [{"at": [40, 5]}]})
    far = (STREAM, {"path": [[43, 0], [43, 48]], "width": 2, "crossings": [{"at": [43, 44]}]})
    game = jungle(rest, generator, near, far, rolls=2)
    trails = [{"to": "west"}, {"to": "east", "at": [72, 5]}]
    _, cause = faults_of(game, "trails", **{"from": "p1"}, trails=trails)
    assert (cause["rule"], cause["measured"], "Stream p2" in cause["message"]) == ("trail-crossing", 2, True)
