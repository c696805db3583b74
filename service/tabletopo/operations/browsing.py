"""A request to look through the catalogue, which a saved pack may join."""

from typing import Self

from pydantic import PrivateAttr

from tabletopo.operations.resources import Resources
from tabletopo.packs.catalogue import Catalogue
from tabletopo.packs.inline import Versioned, WithPack
from tabletopo.saved_ids import AnyId


class Browsing(Versioned):
    pack_id: AnyId | None = None
    """The id of a saved pack of your own, which is then in the catalogue too."""

    # In a search, `pack` is a filter, so the text that the runner fetches has no field to go in.
    _pack_text: str | None = PrivateAttr(None)

    def with_pack_text(self, text: str) -> Self:
        copy = self.but()
        copy._pack_text = text
        return copy

    def inline_packs(self) -> list[str]:
        return [] if self._pack_text is None else [self._pack_text]

    def catalogue(self, resources: Resources) -> Catalogue:
        return resources.catalogue(WithPack(pack=self._pack_text, pack_id=self.pack_id, pack_version=self.pack_version))
