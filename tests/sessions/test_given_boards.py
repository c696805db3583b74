"""A session that starts from a board, and a guest who fetches its pack."""

import pytest

from tests.boards import box, circle
from tests.clients import Game, Refused
from tests.servers import ROOT

DESERT = (ROOT / "docs/examples/desert.yaml").read_text()


def shapes(layout):
    return [(piece["id"], piece["kind"], piece["outline"]) for piece in layout["pieces"]]


def assert_legal(rest, layout):
    excused = {deviation["rule"] for deviation in layout["deviations"]}
    excused |= {"trail-count"} if "trail-waived" in excused else set()
    assert {fault["rule"] for fault in rest("checkLayout", layout=layout)["faults"]} <= excused


def test_players_add_to_a_saved_board_and_lay_its_trails_again(api, rest):
    given = rest("layout", theme="jungle", seed="catachan", rolls=4)
    game = Game(api, seed="more", board=api("saveBoard", layout=given)["id"])
    assert (shapes(game.state["layout"]), game.state["layout"]["trails"]) == (shapes(given), [])
    assert (game.state["turnsLeft"], game.state["phase"]) == (2, "roll")
    layout = game.play_out()["state"]["layout"]
    assert shapes(layout)[:4] == shapes(given)
    assert [(piece["id"], piece["rollIndex"]) for piece in layout["pieces"][3:]] == [("p4", None), ("p5", 0), ("p6", 1)]
    old_sources = [trail["from"] for trail in layout["trails"] if trail["from"] not in ("p5", "p6")]
    assert sorted(old_sources) == sorted(trail["from"] for trail in given["trails"]) != []
    assert_legal(rest, layout)


@pytest.mark.parametrize(
    "asked",
    [
        {"theme": "jungle", "deployment": "shortEdges"},
        {"theme": "jungle", "symmetry": "rotational", "generator": 2},
        {"theme": "underway", "scenario": "control-points"},
        {"theme": "deathburgh"},
        {"theme": "ruins"},
    ],
)
def test_a_whole_board_stands_as_it_is(rest, asked):
    given = rest("layout", seed="whole", **asked)
    game = Game(rest, layout=given)
    layout = game.state["layout"]
    assert (game.now["status"], shapes(layout)) == ("finished", shapes(given))
    for field in ("trails", "zones", "objectives", "scenario", "generator", "packVersion", "fairness"):
        assert layout[field] == given[field]
    assert layout["link"] == f"/v1/sessions/{game.id}/layout"


@pytest.mark.parametrize(("theme", "generator"), [("underway", 1), ("jungle", 2), ("deathburgh", 1), ("ruins", 2)])
def test_the_server_finishes_a_board_that_lacks_pieces(rest, theme, generator):
    whole = rest("layout", theme=theme, seed="lacking", generator=generator)
    given = whole | {"pieces": whole["pieces"][1:4], "trails": []}
    game = Game(rest, seed="rest", layout=given)
    game.act("finish", 1)
    layout = game.act("finish", 2)["state"]["layout"]
    assert shapes(layout)[:3] == shapes(given)
    assert len({piece["id"] for piece in layout["pieces"]}) == len(layout["pieces"]) >= 4
    assert_legal(rest, layout)


@pytest.mark.parametrize("generator", [1, 2])
def test_players_place_control_points_on_given_terrain(rest, generator):
    parameters = {"theme": "underway", "seed": "points", "generator": generator}
    game = Game(rest, parameters=parameters, scenario="control-points")
    assert game.state["phase"] == "objectives"
    layout = game.play_out()["state"]["layout"]
    assert (shapes(layout), bool(layout["objectives"])) == (shapes(rest("layout", **parameters)), True)


def drawn(*pieces):
    return {"theme": "jungle", "board": {"width": 72, "depth": 48}, "pieces": list(pieces)}


@pytest.mark.parametrize("generator", [1, 2])
def test_a_board_drawn_by_hand_owes_its_trails_and_keeps_its_ids_and_own_data(rest, generator):
    glade = {"id": "Glade", "kind": "clearing", "outline": circle(36, 24, 12), "x-n": 1}
    zones = [{"outline": box(0, 0, 72, 9)}, {"outline": box(0, 39, 72, 48)}]
    game = Game(rest, layout=drawn(glade) | {"zones": zones}, rolls=0, generator=generator)
    assert game.state["owed"] == [{"piece": "Glade", "count": 1}]
    layout = game.play_out()["state"]["layout"]
    assert (layout["trails"][0]["from"], layout["pieces"][0]["x-n"]) == ("Glade", 1)


def test_a_board_that_cannot_be_played_on_is_refused(api):
    off_the_edge = drawn({"id": "a", "kind": "clearing", "outline": circle(3, 24, 12)})
    for options, cause in (
        ({"layout": off_the_edge}, "3 in beyond the board"),
        ({"layout": drawn(), "theme": "underway"}, "settles theme, as jungle"),
        ({"layout": drawn(), "rolls": 101}, "Too many pieces"),
        ({"layout": drawn(), "stock": [{"kind": "clearing", "count": 1}], "stockOnly": True}, "stock can supply 1"),
        ({}, "theme is required"),
    ):
        with pytest.raises(Refused, match=cause):
            Game(api, **options)


def test_a_placed_piece_keeps_its_own_data(api):
    game = Game(api, theme="jungle", handDice=True)
    game.act("roll", dice=[4, 4])
    game.act("place", outline=box(10, 10, 18, 16), **{"x-model": "hill-3"})
    assert api("session", id=game.id)["state"]["layout"]["pieces"][0]["x-model"] == "hill-3"


def test_a_guest_fetches_the_pack(api, rest):
    pack_id = rest("savePack", pack=DESERT)["id"]
    board = rest("saveBoard", layout=rest("layout", theme="desert", seed="dry", pack=DESERT, rolls=2))["id"]
    for options in ({"theme": "desert", "pack": DESERT}, {"theme": "desert", "packId": pack_id}, {"board": board}):
        game = Game(api, **options)
        game.act("roll")
        fetched = api("sessionPack", id=game.id)
        assert (fetched["pack"], [theme["id"] for theme in fetched["themes"]]) == (DESERT, ["desert"])
        assert game.state["due"]["kinds"][0] in [feature["kind"] for feature in fetched["features"]]
        assert game.state["layout"]["packId"] == (None if "pack" in options else pack_id)
    plain = api("sessionPack", id=Game(api, "warlord-terrain").id)
    assert (plain["pack"], len(plain["tables"])) == (None, 1)


def test_a_session_with_a_saved_pack_has_a_seeded_link(rest, http):
    game = Game(rest, seed="dry", theme="desert", packId=rest("savePack", pack=DESERT)["id"])
    game.act("finish", 1)
    layout = game.act("finish", 2)["state"]["layout"]
    assert layout["link"].startswith("/v1/layouts?")
    assert http.get(layout["link"]).json() == layout


def test_a_river_session_starts_from_a_saved_board(api, rest):
    stream = {"id": "p1", "kind": "stream", "path": [[9, 0], [9, 48]], "width": 2, "outline": box(8, 0, 10, 48)}
    game = Game(api, "toxic-river", board=rest("saveBoard", layout=drawn(stream))["id"])
    assert game.state["river"]["path"] == stream["path"]
