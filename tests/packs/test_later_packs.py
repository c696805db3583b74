"""Our later packs never get in the way of an operator's."""

from tabletopo.games.registry import KNOWN_EFFECTS
from tabletopo.packs.library import load_library

OWN_RUINS = """
id: club
name: Club
themes: [{id: ruins, name: Our club's ruins, table: underway, scenario: corners}]
"""


def test_an_operators_theme_keeps_an_id_that_we_took_later(tmp_path):
    (tmp_path / "club.yaml").write_text(OWN_RUINS)
    library = load_library(KNOWN_EFFECTS, (tmp_path,))
    assert [library.catalogue(version).rules("ruins").theme.pack for version in (1, 2)] == ["club", "club"]
    assert "countryside" in library.catalogue(2).book.themes
