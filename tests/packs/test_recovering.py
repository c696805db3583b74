"""A pack that is written out again from a session's rules gives the boards that the first gave."""

import pytest
import yaml

from tabletopo.packs.catalogue import table_id_of
from tabletopo.packs.inline import WithPack
from tabletopo.saved.recovering import recovered_pack
from tabletopo.sessions.documents import SessionPack
from tests.generator.editor import RESOURCES, call
from tests.servers import ROOT

DESERT = yaml.safe_load((ROOT / "docs/examples/desert.yaml").read_text())
FINDS = {"id": "finds", "name": "Finds", "dice": "d2", "entries": [{"roll": "1-2", "features": ["well"]}]}
DIGGING = {
    "roll": "1-6",
    "features": ["dunes"],
    "followUps": [{"id": "find", "table": "finds"}, {"id": "curse", "table": "curses"}],
}
PACKS = {
    "plain": DESERT,
    "quota": DESERT
    | {"themes": [{"id": "desert", "name": "Desert", "quota": {"dice": "d3+2", "features": ["dunes", "oasis"]}}]},
    "follow-ups": DESERT
    | {
        "external": [{"id": "curses", "name": "curses"}],
        "features": [*DESERT["features"], {"kind": "well", "name": "Well"}],
        "tables": [DESERT["tables"][0] | {"entries": [DIGGING]}, FINDS],
    },
    "another pack's table": DESERT | {"themes": [{"id": "desert", "name": "Desert", "table": "underway"}]},
}


@pytest.mark.parametrize("pack", PACKS.values(), ids=PACKS)
def test_a_recovered_pack_gives_the_same_board(pack):
    book = RESOURCES.catalogue(WithPack(pack=pack)).book
    theme = book.themes["desert"]
    kept = book.excerpt([table_id_of(theme)], theme)
    rules = SessionPack(
        pack=None, tables=list(kept.tables.values()), features=list(kept.features.values()), themes=[theme]
    )
    first, again = (call("layout", theme="desert", seed="a", pack=each) for each in (pack, recovered_pack(rules)))
    assert (again["pieces"], again["legend"]) == (first["pieces"], first["legend"])
