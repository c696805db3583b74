"""What a client needs to draw a board from its JSON."""

import pytest
from shapely import Polygon

from tests.clients import Game

TRAILS = 30


def things_on(layout):
    for piece in layout["pieces"]:
        yield from (piece, *piece["crossings"], *piece["parts"])


@pytest.mark.parametrize("seed", [23, 59])
def test_cleared_ground_lies_under_trails_and_its_settlement_over_them(rest, seed):
    pieces = {piece["id"]: piece for piece in rest("layout", theme="jungle", seed=seed)["pieces"]}
    clearings = [piece for piece in pieces.values() if piece["kind"] == "cleared-ground"]
    assert clearings
    for clearing in clearings:
        settlement = pieces[clearing["anchor"]]
        assert Polygon(clearing["outline"]).covers(Polygon(settlement["outline"]))
        assert clearing["layer"] < TRAILS < settlement["layer"]


@pytest.mark.parametrize("theme", ["jungle", "underway", "lost-dwarf-realm", "deathburgh"])
@pytest.mark.parametrize("version", [1, 2])
def test_a_feature_is_in_the_catalogue_with_the_same_traits(rest, theme, version):
    features = {feature["id"]: feature for feature in rest("features", packVersion=version)}
    for thing in things_on(rest("layout", theme=theme, seed="catachan", generator=version)):
        feature = features[thing["feature"]]
        assert [thing[key] for key in ("kind", "cover", "sight")] == [
            feature[key] for key in ("kind", "cover", "sight")
        ]


def test_a_sessions_pieces_have_both_though_its_log_does_not(api):
    game = Game(api, seed="catachan", theme="jungle", rolls=3)
    layout = game.play_out()["state"]["layout"]
    placed = [piece for event in api("sessionEvents", id=game.id) for piece in event.get("pieces", ())]
    assert placed and all(piece["layer"] and piece["feature"] for piece in placed)
    assert all(thing["feature"].endswith(f"/{thing['kind']}") for thing in things_on(layout))
    assert layout["pieces"] and all(piece["layer"] for piece in layout["pieces"])
