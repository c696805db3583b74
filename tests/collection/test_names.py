"""Names and short forms, wherever a stock is taken."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletopo.faults import Refusal
from tabletopo.setup.naming import kind_named, stock_kinds
from tabletopo.setup.stock import Footprint, StockItem, as_text
from tabletopo.setup.terms import BoardOptions
from tests.boards import LIBRARY
from tests.generator.second import empty

CATALOGUE = LIBRARY.catalogue(2)


def stock_of(short_form):
    return BoardOptions.model_validate({"stock": short_form}).stock


@pytest.mark.parametrize(
    ("theme", "kind", "names"),
    [
        ("countryside", "hill", "Hills|low hill|LOW-HILLS|hil|hlil|Hill (large)|Hill B|Hill 2|Hill with tower"),
        ("countryside", "building", "Farmhouse|farm house|biulding|buildng|Houses|Old mill"),
        ("countryside", "ruin", "Ruins|riun|Ruined building|Large stone ruin"),
        ("countryside", "wall", "Stone walls|wall section|Wall, long|hedges"),
        ("countryside", None, "Hill fort|well|bridge|bunker|food|ruined-wall|?"),
        ("fungal-forest", "low-hill", "Hills|low hill|lowhill|Low_Hill|hill, low"),
        ("fungal-forest", "river", "Rivers|River section|river bends|Straight river"),
        ("fungal-forest", "bridge", "Bridges|River bridge"),
        ("jungle", "hill", "Hills|Jungle hill"),
        ("jungle", "dangerous-terrain", "marsh|Tar pit|dangerous terrain"),
        ("ruins", "large-ruin", "Ruin (large)|large ruins"),
        ("ruins", None, "ruin"),
    ],
)
def test_a_name_finds_its_kind_and_no_other(theme, kind, names):
    found = {name: kind_named(name, CATALOGUE.rules(theme)) for name in names.split("|")}
    assert found == dict.fromkeys(found, kind)


@pytest.mark.parametrize("theme", CATALOGUE.book.themes)
def test_every_name_that_a_pack_gives_finds_its_kind(theme):
    rules = CATALOGUE.rules(theme)
    for kind in stock_kinds(rules):
        names = [kind, kind.upper(), rules[kind].name, *(rules[kind].also_called or ())]
        assert {kind_named(name, rules) for name in names} == {kind}


@pytest.mark.parametrize(
    "stock", ["Low hill: 2, Chasms: 0", "2 hills; 0 chasm", "hills x2,chasm=0", "2x low hills\nchasm 0"]
)
def test_any_spelling_gives_the_very_layout_that_the_ids_give(http, stock):
    asked = {"theme": "fungal-forest", "seed": "a"}
    by_id = http.get("/v1/layouts", params={**asked, "stock": "low-hill:2,chasm:0"}).json()
    assert http.get("/v1/layouts", params={**asked, "stock": stock}).json() == by_id
    assert http.post("/v1/layouts", json={**asked, "stock": {"Low hills": 2, "Chasm": 0}}).json() == by_id


def test_a_session_takes_names(rest):
    options = {"theme": "fungal-forest", "stock": "2 Hills", "stockOnly": True, "rolls": 2}
    created = rest("createSession", procedure="terrain-setup", options=options)
    token = created["seats"][0]["token"]
    rest(
        "act",
        token,
        id=created["id"],
        requestId="first-roll",
        expectedVersion=created["version"],
        action={"type": "roll"},
    )
    due = rest("session", token, id=created["id"])["state"]["due"]
    assert due["kinds"] == ["low-hill"]


def test_a_short_form_gives_names_sizes_and_stand_ins():
    assert stock_of("3 Ruin 8 x 6, Old mill 10x12.7cm as building: 1, river 12x4 in sections x5") == [
        StockItem(kind="ruin", count=3, name="Ruin", footprint=Footprint(length=8, width=6)),
        StockItem(kind="building", count=1, name="Old mill", footprint=Footprint(length=3.94, width=5)),
        StockItem(kind="river", count=5, name="river", footprint=Footprint(length=12, width=4), sections=True),
    ]
    with pytest.raises(ValueError, match="is not a kind and a count"):
        stock_of("hill 12 x 8")


@given(
    st.none() | st.text("ab c,:=x5", min_size=1, max_size=12),
    st.none() | st.builds(Footprint, length=st.sampled_from([12.0, 7.87]), width=st.just(0.75)),
    st.sampled_from([None, True]),
)
def test_a_link_holds_an_item_exactly_or_not_at_all(name, footprint, sections):
    item = StockItem(kind="river", count=2, name=name, footprint=footprint, sections=sections)
    text = as_text([item])
    if name is None or name.isalpha():
        assert text is not None
    assert text is None or stock_of(text) == [item]


def test_unknown_kinds_are_refused_first_and_once():
    with pytest.raises(Refusal) as refused:
        empty("ruins", rolls=3, stock="bunker:1,2 ruins,bunker:2")
    bunker, ruin, rolls = refused.value.faults
    assert bunker.message.startswith('There is no kind "bunker" in ruins.')
    assert "could be corner-ruin, large-ruin or small-ruin" in ruin.message
    assert rolls.where == "rolls"
