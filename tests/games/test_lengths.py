"""A player chooses how long a line is, and what form a piece takes."""

import math
from itertools import pairwise

import pytest

from tests.clients import Game, Refused


def length_of(piece):
    return sum(math.dist(*leg) for leg in pairwise(piece["path"]))


def rolled(api, theme, kind, generator=2, **options):
    """A game in which the first roll has just given a kind."""
    entry = next(entry for entry in api("table", id=theme)["entries"] if kind in entry["kinds"])
    game = Game(api, seed="lengths", theme=theme, handDice=True, generator=generator, **options)
    game.act("roll", dice=[entry["min"] // 2, entry["min"] - entry["min"] // 2])
    return game


@pytest.mark.parametrize("generator", [1, 2])
@pytest.mark.parametrize("kind", ["chasm", "rock-wall"])
def test_a_line_beyond_half_the_board_asks_for_consent(api, kind, generator):
    game = rolled(api, "dead-cavern", kind, generator)
    assert game.state["due"]["longestShort"] == 72 / 2
    game.act("place", kind=kind, at=[30, 20], length=42)
    assert game.state["phase"] == "consent"
    assert length_of(game.state["proposal"]) == pytest.approx(42, abs=0.25)

    game.act("consent", agree=False)
    with pytest.raises(Refused) as refused:
        game.act("place", kind=kind, at=[30, 20], length=42)
    assert "consent" in [fault["rule"] for fault in refused.value.faults]
    game.act("place", kind=kind, at=[30, 20], length=25)
    assert length_of(game.state["layout"]["pieces"][0]) == pytest.approx(25, abs=0.25)


@pytest.mark.parametrize("kind", ["chasm", "rock-wall"])
def test_a_long_line_is_suggested_last_until_it_is_refused(rest, kind):
    def suggested():
        return [choice["action"] for choice in game.now["choices"] if choice["action"]["type"] == "place"]

    game = rolled(rest, "dead-cavern", kind)
    *short, long = suggested()
    assert max(map(length_of, short)) <= 36 < length_of(long)
    game.send(long)
    game.act("consent", agree=False)
    assert max(map(length_of, suggested())) <= 36


@pytest.mark.parametrize("generator", [1, 2])
def test_a_length_that_cannot_be_had_is_refused(rest, generator):
    game = rolled(rest, "jungle", "ravine", generator)
    with pytest.raises(Refused) as refused:
        game.act("place", at=[30, 10], length=30)
    assert ("length", 24) in [(fault["rule"], fault["limit"]) for fault in refused.value.faults]

    game = rolled(rest, "jungle", "stream", generator)
    with pytest.raises(Refused, match="No course for a stream 20 in long"):
        game.act("place", at=[36, 24], length=20)


@pytest.mark.parametrize(
    ("kind", "fields"), [("stream", {"path": [[9, 0], [9, 48]]}), ("stream", {}), ("hill", {"at": [9, 9]})]
)
def test_only_a_line_at_a_point_takes_a_length(rest, kind, fields):
    with pytest.raises(Refused) as refused:
        rolled(rest, "jungle", kind).act("place", length=48, **fields)
    assert refused.value.faults[0]["where"] == "length"


def test_each_form_that_is_due_can_be_placed_under_its_name(api):
    hazards = api("table", id="jungle-dangerous-terrain")["entries"]
    hazard = next(entry for entry in hazards if "tar-pits" in entry["variants"])
    game = Game(api, theme="jungle", handDice=True, generator=2)
    game.act("roll", dice=[1, 1, hazard["min"]])
    forms = game.state["due"]["forms"]
    assert [form["name"] for form in forms] == ["Boiling mud", "Tar pits"]
    for form in forms:
        action = {"type": "place", "kind": form["kind"], "variant": form["variant"], "at": [30, 24]}
        assert game.send(action, dryRun=True)["state"]["layout"]["pieces"][0]["name"] == form["name"]
