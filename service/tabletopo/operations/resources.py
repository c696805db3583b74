"""What a request is checked against."""

from typing import Any

from tabletopo.games.registry import KNOWN_EFFECTS
from tabletopo.jobs import COSTLY
from tabletopo.packs.catalogue import Catalogue
from tabletopo.packs.inline import WithPack, catalogue_for
from tabletopo.packs.library import load_library
from tabletopo.settings import Settings

WORK_PER_PACK_CHARACTER = 2.5


def pack_work(packs: list[str]) -> float:
    """The units of work in reading and resolving some callers' packs."""
    return COSTLY + WORK_PER_PACK_CHARACTER * sum(len(pack) for pack in packs)


class Resources:
    """The settings, and the packs that they name."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.limits = settings.limits
        self.library = load_library(KNOWN_EFFECTS, settings.tables, self.limits)

    def catalogue(self, request: WithPack) -> Catalogue:
        return catalogue_for(request, self.library, self.limits)

    def __reduce__(self) -> tuple[Any, ...]:
        """Every process has the packs loaded, so only the settings travel."""
        return Resources, (self.settings,)
