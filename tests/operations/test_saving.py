"""Saved packs and boards, by both APIs."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest
import yaml

from tests.boards import box
from tests.clients import Game, Refused
from tests.servers import ROOT

DESERT = (ROOT / "docs/examples/desert.yaml").read_text()
IN_THE_DESERT = {"theme": "desert", "seed": "dune", "rolls": 3}
CAVE = {"theme": "underway", "seed": "deep", "rolls": 3}
RULINGS = {
    "checkLayout": {},
    "sight": {"from": [2, 3], "to": [70, 44]},
    "move": {"model": {"movement": 200}, "path": [[0, 0], [72, 48], [0, 48], [72, 0]], "seed": "s"},
    "reach": {"from": [1, 1], "model": {"movement": 20}},
    "view": {"from": [1, 1]},
    "route": {"from": [1, 1], "to": [30, 2], "model": {"movement": 40}, "seed": "s"},
}
NO_SUCH_ID = "a" * 20


def refusal_of(api, operation, **fields):
    with pytest.raises(Refused) as refused:
        api(operation, **fields)
    return refused.value.code, refused.value.faults[0]["where"]


def one_piece(**fields):
    piece = {"id": "p1", "kind": "scree", "outline": box(20, 20, 28, 26)} | fields
    return {"theme": "underway", "board": {"width": 48, "depth": 48}, "pieces": [piece]}


@pytest.fixture
def desert(api):
    return api("savePack", pack=DESERT)["id"]


def test_a_pack_comes_back_as_it_was_saved(api, desert):
    assert api("pack", id=desert.upper()) == {"id": desert, "pack": DESERT, "data": yaml.safe_load(DESERT)}


def test_an_id_comes_from_the_content(api, rest, desert):
    data = yaml.safe_load(DESERT)
    backwards = json.dumps(dict(reversed(data.items())), indent=3)
    assert rest("savePack", pack=DESERT)["id"] == desert
    assert api("savePack", pack=backwards) == rest("savePack", pack=data)
    assert api("savePack", pack=DESERT.replace("Dunes", "Drifts"))["id"] != desert


def test_saving_answers_201_and_says_where(http):
    for path, body in (("/v1/packs", {"pack": DESERT}), ("/v1/boards", {"layout": one_piece()})):
        answer = http.post(path, json=body)
        assert (answer.status_code, answer.headers["location"]) == (201, f"{path}/{answer.json()['id']}")
        fetched = http.get(answer.headers["location"])
        assert fetched.headers["cache-control"] == "public, max-age=86400"
        assert http.get(fetched.url, headers={"If-None-Match": fetched.headers["etag"]}).status_code == 304


def test_a_pack_with_a_fault_is_not_saved(api):
    with pytest.raises(Refused, match="wady"):
        api("savePack", pack=DESERT.replace("[wadi]", "[wady]"))


def test_a_pack_that_needs_later_packs_is_saved(api, rest):
    first, second = ({each["id"] for each in rest("features", packVersion=version)} for version in (1, 2))
    later = next(each for each in rest("features", packVersion=2) if each["id"] in second - first and each["area"])
    pack = DESERT.replace("underground/boulders", later["id"])
    assert api("savePack", pack=pack)["id"]
    assert refusal_of(api, "savePack", pack=pack, packVersion=1)[0] == "invalid"


def test_rolls_from_a_saved_pack_have_a_link(api, http, desert):
    rolled = api("rolls", table="desert", seed="s", count=5, packId=desert)
    assert rolled["rolls"] == api("rolls", table="desert", seed="s", count=5, pack=DESERT)["rolls"]
    assert (http.get(rolled["link"]).json(), rolled["replay"]) == (rolled, None)
    assert api("lookup", table="desert", roll=4, packId=desert)["entry"]["name"] == "Oasis"


@pytest.mark.parametrize("generator", [1, 2])
def test_a_layout_from_a_saved_pack_has_a_link_and_needs_no_pack_beside_it(api, http, desert, generator):
    layout = api("layout", **IN_THE_DESERT, generator=generator, packId=desert)
    assert layout["pieces"] == api("layout", **IN_THE_DESERT, generator=generator, pack=DESERT)["pieces"]
    assert (layout["packId"], layout["replay"]) == (desert, None)
    assert http.get(layout["link"]).json() == layout
    assert api("checkLayout", layout=layout)["legal"]
    assert api("checkLayout", parameters=IN_THE_DESERT, packId=desert)["legal"]
    assert api("checkLayout", parameters=IN_THE_DESERT | {"packId": desert})["legal"]


def test_a_replay_with_a_saved_pack_gives_its_layout_again(api, desert):
    stock = [{"kind": "dunes", "count": 2, "footprint": {"length": 10, "width": 8}}]
    layout = api("layout", **IN_THE_DESERT, stock=stock, packId=desert)
    assert layout["link"] is None
    assert api("layout", **layout["replay"])["pieces"] == layout["pieces"]


def test_a_tournament_on_a_saved_pack_has_links_and_an_announcement_that_needs_no_store(api, http, desert):
    plan = api("plan", name="Open", secret="s", tables=1, rounds=[{"theme": "desert"}], packId=desert)
    (first,) = plan["rounds"]
    link = first["tables"][0]["link"]
    assert parse_qs(urlsplit(link).query)["packId"] == [desert]
    assert http.get(link).json()["theme"] == "desert"
    assert plan["announcement"]["pack"] == DESERT
    assert api("verify", announcement=plan["announcement"], reveal=first["reveal"])["tables"] == first["tables"]


def test_a_session_takes_a_saved_pack(api, desert):
    game = Game(api, seed="s", theme="desert", rolls=2, packId=desert)
    inline = Game(api, seed="s", theme="desert", rolls=2, pack=DESERT)
    assert game.play_out()["state"]["layout"]["pieces"] == inline.play_out()["state"]["layout"]["pieces"] != []


def test_a_saved_board_comes_back_whole(api, http):
    layout = api("layout", theme="jungle", seed="catachan", generator=2)
    saved = api("saveBoard", layout=layout)
    assert api("board", id=saved["id"]) == http.get(saved["link"]).json() == layout | {"link": saved["link"]}
    assert saved["pageLink"] == f"/?board={saved['id']}"


def test_the_same_board_gets_the_same_id_however_it_is_given(api):
    layout = api("layout", **CAVE)
    saved = api("saveBoard", layout=layout)
    misnamed = layout | {"pieces": [piece | {"name": "Mine", "layer": 0} for piece in layout["pieces"]]}
    for board in (
        {"parameters": CAVE},
        {"board": saved["id"]},
        {"layout": api("board", id=saved["id"])},
        {"layout": misnamed | {"fairness": None, "legend": []}},
    ):
        assert api("saveBoard", **board) == saved
    assert api("saveBoard", layout=layout | {"pieces": layout["pieces"][1:]}) != saved


def test_a_draft_is_saved_unless_it_cannot_be_measured(api):
    overhanging = api("saveBoard", layout=one_piece(outline=box(44, 20, 52, 26)))
    assert not api("checkLayout", board=overhanging["id"])["legal"]
    assert refusal_of(api, "saveBoard", layout=one_piece(kind="castle")) == ("illegal", "p1")


def test_a_board_takes_its_pack_along(api, http, desert):
    layout = api("layout", **IN_THE_DESERT, pack=DESERT)
    saved = api("saveBoard", layout=layout)
    assert api("saveBoard", layout=layout | {"replay": None}, pack=DESERT) == saved
    board = api("board", id=saved["id"])
    assert (board["packId"], board["replay"], board["pieces"]) == (desert, None, layout["pieces"])
    assert http.get(saved["link"], params={"format": "svg"}).text.startswith("<svg")


@pytest.mark.parametrize("parameters", [CAVE, IN_THE_DESERT | {"pack": DESERT}], ids=["our pack", "own pack"])
def test_a_board_or_a_session_serves_wherever_a_layout_does(api, http, parameters):
    options = {name: value for name, value in parameters.items() if name != "seed"}
    game = Game(api, seed="s", **options)
    layout = game.play_out()["state"]["layout"]
    sent = {"layout": layout} | ({"pack": DESERT} if "pack" in parameters else {})
    saved = api("saveBoard", session=game.id)
    assert api("saveBoard", **sent) == saved
    for named in ({"board": saved["id"]}, {"session": game.id}):
        for operation, fields in RULINGS.items():
            assert api(operation, **named, **fields) == api(operation, **sent, **fields)
        edited = api("editLayout", **named, edits=[{"type": "remove", "piece": "p1"}])["layout"]
        assert edited["pieces"] == layout["pieces"][1:]
        assert http.post("/v1/layouts/render", json=named).text == http.post("/v1/layouts/render", json=sent).text


def test_a_session_starts_from_a_saved_board_with_its_pack_and_its_own_data(api, desert):
    layout = one_piece(kind="dunes", outline=box(20, 20, 30, 28), **{"x-shelf": "B4"}) | {"theme": "desert"}
    board = api("saveBoard", layout=layout, packId=desert)["id"]
    game = Game(api, seed="s", board=board, rolls=2)
    finished = game.play_out()["state"]["layout"]
    assert finished["pieces"][0] == api("board", id=board)["pieces"][0]
    assert (finished["pieces"][0]["x-shelf"], finished["packId"]) == ("B4", desert)
    assert api("checkLayout", layout=finished) == api("checkLayout", session=game.id)


def test_a_river_is_taken_from_a_saved_board(api):
    layout = api("layout", theme="putrid-pit", seed="s")
    layout["pieces"] = [
        {
            "id": "p1",
            "kind": "polluted-watercourse",
            "path": [[0, 24], [72, 24]],
            "width": 3,
            "outline": box(0, 22.5, 72, 25.5),
        }
    ]
    board = api("saveBoard", layout=layout)["id"]
    assert Game(api, "toxic-river", board=board).state == Game(api, "toxic-river", layout=layout).state


def test_a_session_is_read_as_it_stands_and_gives_no_seed_away(api, http):
    game = Game(api, theme="underway", rolls=2)
    empty = api("saveBoard", session=game.id)
    assert api("checkLayout", session=game.id) == api("checkLayout", layout=game.state["layout"])
    while not game.state["layout"]["pieces"]:
        game.take_first()
    assert api("checkLayout", session=game.id) == api("checkLayout", layout=game.state["layout"])
    begun = api("saveBoard", session=game.id)
    assert (begun != empty, api("board", id=begun["id"])["seed"]) == (True, None)
    for name, value, kept in (("session", game.id, "no-store"), ("board", begun["id"], "public, max-age=300")):
        query = f'{{ checkLayout({name}: "{value}") {{ legal }} }}'
        assert http.get("/graphql", params={"query": query}).headers["cache-control"] == kept


def test_an_id_that_names_nothing_is_refused_by_its_field(api, desert):
    assert refusal_of(api, "pack", id=NO_SUCH_ID) == ("not-found", "id")
    assert refusal_of(api, "board", id=desert) == ("not-found", "id")
    assert refusal_of(api, "layout", theme="desert", packId=NO_SUCH_ID) == ("not-found", "packId")
    assert refusal_of(api, "checkLayout", board=NO_SUCH_ID) == ("not-found", "board")
    assert refusal_of(api, "checkLayout", session=NO_SUCH_ID) == ("not-found", "session")
    assert refusal_of(api, "checkLayout", session=Game(api, "warlord-terrain").id) == ("not-found", "session")


def test_two_boards_or_two_packs_are_refused(api, desert):
    board = api("saveBoard", layout=one_piece())["id"]
    session = Game(api, theme="underway").id
    assert refusal_of(api, "checkLayout", board=board, layout=one_piece()) == ("invalid", "board")
    assert refusal_of(api, "checkLayout", board=board, session=session) == ("invalid", "session")
    assert refusal_of(api, "checkLayout", board=board, parameters=CAVE) == ("invalid", "layout")
    assert refusal_of(api, "checkLayout") == ("invalid", "layout")
    assert refusal_of(api, "layout", theme="desert", packId=desert, pack=DESERT + "#") == ("invalid", "packId")


def test_own_data_on_a_piece_survives_saving(api):
    own = {"x-shelf": "B4 <&>", "x-model": {"scale": 1.5, "tags": [1, None, "é"]}, "x-none": None}
    saved = api("saveBoard", layout=one_piece(**own))
    (piece,) = api("board", id=saved["id"])["pieces"]
    assert {key: value for key, value in piece.items() if key.startswith("x-")} == own
    assert saved != api("saveBoard", layout=one_piece())


def test_own_data_and_the_pack_survive_edits(api, desert):
    layout = one_piece(kind="dunes", outline=box(20, 20, 30, 28), **{"x-shelf": "B4"}) | {"theme": "desert"}
    board = api("saveBoard", layout=layout, packId=desert)["id"]
    for edit in ({"type": "move", "by": [2, 1]}, {"type": "turn", "degrees": 30}, {"type": "reroll"}):
        edited = api("editLayout", board=board, edits=[edit | {"piece": "p1"}])["layout"]
        board = api("saveBoard", layout=edited)["id"]
        assert (edited["pieces"][0]["x-shelf"], edited["packId"]) == ("B4", desert)
        assert edited["pieces"] == api("board", id=board)["pieces"]


def test_own_data_on_a_piece_has_a_limit(api):
    fitting = "a" * (2048 - len('{"x-a":""}'))
    assert api("checkLayout", layout=one_piece(**{"x-a": fitting}))["legal"]
    assert refusal_of(api, "checkLayout", layout=one_piece(**{"x-a": fitting + "a"})) == ("invalid", "layout.pieces[0]")


def test_other_unknown_fields_of_a_piece_are_still_refused(rest, http):
    with pytest.raises(Refused, match=r'There is no field "layout.pieces\[0\].shelf"'):
        rest("checkLayout", layout=one_piece(shelf="B4"))
    query = "query($layout: LayoutInput) { checkLayout(layout: $layout) { legal } }"
    for own_data in ({"kind": "chasm"}, ["x-a"]):
        answer = http.post("/graphql", json={"query": query, "variables": {"layout": one_piece(ownData=own_data)}})
        assert "keys start with x-" in answer.json()["errors"][0]["message"]


def test_own_data_in_a_pack_changes_no_board_and_has_a_limit(api):
    data = yaml.safe_load(DESERT) | {"x-author": {"club": "Ours"}}
    data["features"][0]["x-model"] = "dunes.glb"
    data["tables"][0]["entries"][0]["x-page"] = 12
    saved = api("savePack", pack=json.dumps(data))["id"]
    assert api("pack", id=saved)["data"] == data
    assert (
        api("layout", **IN_THE_DESERT, packId=saved)["pieces"] == api("layout", **IN_THE_DESERT, pack=DESERT)["pieces"]
    )
    with pytest.raises(Refused, match="x- data may have 65,536 bytes"):
        api("savePack", pack=json.dumps(data | {"x-more": "a" * 65_536}))
    with pytest.raises(Refused, match="too large for JSON"):
        api("savePack", pack='{"id": "a", "name": "A", "x-size": 1e999}')


def test_own_data_comes_back_on_a_feature_and_on_an_entry_wherever_it_is_rolled(api):
    data = yaml.safe_load(DESERT)
    data["features"][0] |= {"x-model": "dunes.glb", "look": {"fill": "#e8c37c", "x-unread": 1}}
    for entry in data["tables"][0]["entries"]:
        entry["x-page"] = {"for": str(entry["roll"])}
    data["tables"].append({"id": "erg", "name": "Erg", "variantOf": "desert", "entries": [{"roll": 2, "name": "Sand"}]})
    saved = api("savePack", pack=json.dumps(data))["id"]

    features = api("features", packId=saved, pack="desert")
    assert [feature.get("x-model") for feature in features] == ["dunes.glb", None, None]
    pages = [entry.get("x-page") for entry in api("table", id="erg", packId=saved)["entries"]]
    assert pages == [{"for": "1"}, None, {"for": "2-3"}, {"for": "4"}, {"for": "5-6"}]

    layout = api("layout", **IN_THE_DESERT, packId=saved)
    edited = api("editLayout", layout=layout, edits=[{"type": "reroll", "piece": "p1"}])["layout"]
    rolls = [
        *api("rolls", table="desert", seed="a", count=3, packId=saved)["rolls"],
        *api("board", id=api("saveBoard", layout=edited)["id"])["rolls"],
        *Game(api, theme="desert", rolls=3, packId=saved).play_out()["state"]["layout"]["rolls"],
    ]
    page_of = {1: "1", 2: "2-3", 3: "2-3", 4: "4", 5: "5-6", 6: "5-6"}
    assert len(rolls) == 9
    assert [roll["entry"]["x-page"] for roll in rolls] == [{"for": page_of[roll["total"]]} for roll in rolls]


def test_a_saved_pack_joins_the_catalogue(api, desert):
    drawn = {piece["feature"] for piece in api("layout", theme="desert", seed="dune", packId=desert)["pieces"]}
    assert drawn - {feature["id"] for feature in api("features")}
    assert drawn <= {feature["id"] for feature in api("features", packId=desert.upper(), table="desert")}
    for listing in ("tables", "themes", "packs"):
        assert [each["id"] for each in api(listing, packId=desert, pack="desert")] == ["desert"]
        assert "desert" not in [each["id"] for each in api(listing)]
    assert refusal_of(api, "scenarios", packId=NO_SUCH_ID) == ("not-found", "packId")


def test_a_small_pack_whose_variants_repeat_a_long_table_is_too_costly_to_list(rest):
    entries = [{"roll": roll, "features": ["dunes"]} for roll in range(1, 1001)]
    variants = [{"id": f"v{number}", "name": "V", "variantOf": "long", "entries": []} for number in range(100)]
    pack = {
        "id": "repeats",
        "name": "Repeats",
        "features": [{"kind": "dunes", "name": "Dunes", "text": "sand " * 200}],
        "tables": [{"id": "long", "name": "Long", "dice": "d1000", "entries": entries}, *variants],
    }
    saved = rest("savePack", pack=pack)["id"]
    with pytest.raises(Refused, match="too-costly"):
        rest("tables", packId=saved)


def test_a_json_pack_may_stand_beside_its_own_id(api):
    text = json.dumps(yaml.safe_load(DESERT), indent=1)
    saved = api("savePack", pack=text)["id"]
    assert api("layout", **IN_THE_DESERT, pack=text, packId=saved)["packId"] == saved
