"""Every game with turns. A new one is a folder beside this file, and a line here."""

from typing import Any

from tabletopo.battlefield.effects import EFFECTS as TERRAIN_EFFECTS
from tabletopo.games.terrain_setup.procedure import TerrainSetup
from tabletopo.games.toxic_river.procedure import ToxicRiver
from tabletopo.games.warlord.procedure import WarlordTerrain
from tabletopo.packs.effects import KnownEffects
from tabletopo.procedures.procedure import Procedure

_GAMES: list[Procedure[Any, Any, Any]] = [
    TerrainSetup(),
    ToxicRiver(),
    WarlordTerrain(),
]
PROCEDURES = {game.name: game for game in _GAMES}

KNOWN_EFFECTS = KnownEffects((*TERRAIN_EFFECTS, *(effect for game in _GAMES for effect in game.effects)))
"""Every type of effect that a pack may use."""
