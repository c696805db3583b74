"""Editing and `keep`, through both APIs."""

from urllib.parse import quote

import pytest

from tests.boards import area, box, position
from tests.clients import Refused
from tests.editing import add, amended, move, reroll
from tests.servers import ROOT

DESERT = (ROOT / "docs/examples/desert.yaml").read_text()


def outlines(layout):
    return {piece["id"]: piece["outline"] for piece in layout["pieces"]}


def test_a_refused_drag_is_accepted_at_its_nearest(api):
    layout = position("underway", area("scree", box(10, 20, 18, 26)))
    edits = [move("p1", -13, 4)]
    with pytest.raises(Refused) as caught:
        api("editLayout", layout=layout, edits=edits)
    assert (caught.value.status, caught.value.code) == (422, "illegal")
    answer = api("editLayout", layout=layout, edits=amended(edits, caught.value.faults))
    assert (outlines(answer["layout"]), answer["changed"]) == ({"p1": box(0, 24, 8, 30)}, ["p1"])


def test_a_saved_board_of_a_callers_pack_is_edited_and_edited_again(api):
    pack_id = api("savePack", pack=DESERT)["id"]
    layout = api("layout", theme="desert", seed="a", rolls=3, packId=pack_id)
    board_id = api("saveBoard", layout=layout)["id"]
    first = api("editLayout", board=board_id, edits=[add("oasis")])
    second = api("editLayout", layout=first["layout"], edits=[reroll("p4", kind="dunes")])
    assert (first["changed"], second["changed"]) == (["p4"], ["p4"])
    assert api("checkLayout", layout=second["layout"])["legal"]


def test_a_link_keeps_pieces_of_another_link(http):
    first = http.get("/v1/layouts?theme=jungle&seed=catachan").json()
    second = http.get(f"/v1/layouts?theme=jungle&seed=b&keep=p3,p4&keepFrom={quote(first['link'])}").json()
    third = http.get(f"/v1/layouts?theme=jungle&seed=c&keep=p3&keepFrom={quote(second['link'])}").json()
    assert (second["generator"], outlines(second)["p4"]) == (2, outlines(first)["p4"])
    assert outlines(third)["p3"] == outlines(first)["p3"]
    assert http.get(third["link"]).json() == third


def test_whole_pieces_of_an_edited_board_are_kept(api):
    edited = api("editLayout", layout=position("underway"), edits=[add("pillars", at=[30, 20], piece="keep")])["layout"]
    layout = api("layout", theme="underway", seed="a", keep=edited["pieces"])
    assert (outlines(layout)["keep"], layout["link"]) == (outlines(edited)["keep"], None)
    assert outlines(api("layout", **layout["replay"])) == outlines(layout)


def test_pieces_of_a_saved_board_are_kept_by_their_ids(api):
    edits = [add("oasis", at=[30, 20], piece="Palms", **{"x-shelf": "B4"}), add("dunes", at=[55, 30])]
    edited = api("editLayout", layout=position("desert"), pack=DESERT, edits=edits)["layout"]
    link = api("saveBoard", layout=edited, pack=DESERT)["link"]
    layout = api("layout", theme="desert", seed="b", keep=[{"id": "palms"}], keepFrom=f"https://example.org{link}")
    (palms,) = (piece for piece in layout["pieces"] if piece["id"] == "Palms")
    assert (palms["outline"], palms["x-shelf"]) == (outlines(edited)["Palms"], "B4")
    assert outlines(edited)["p1"] not in outlines(layout).values()
    assert api("layout", **layout["replay"])["pieces"] == layout["pieces"]
    with pytest.raises(Refused, match='no piece "p9"'):
        api("layout", theme="desert", seed="b", keep=[{"id": "p9"}], keepFrom=link)


def test_a_kept_band_of_a_saved_board_brings_what_it_surrounds(rest):
    first = rest("layout", theme="jungle", seed="catachan")
    band = next(piece for piece in first["pieces"] if piece["kind"] == "cleared-ground")
    second = rest("layout", theme="jungle", seed="b", keep=band["id"], keepFrom=rest("saveBoard", layout=first)["link"])
    assert outlines(second)[band["anchor"]] == outlines(first)[band["anchor"]]
