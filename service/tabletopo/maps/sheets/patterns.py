"""The patterns by which kinds of terrain are told apart without colour. Lengths are in points."""

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.geometry import Points
from tabletopo.maps.svg import BLACK, WHITE, id_of, shape, tag

_TILE = 6
_INK = "#777"
_INK_WIDTH = 0.45
_IMPASSABLE_GREY = "#d0d0d0"
_SWATCH_LINE = 0.5

_TILES = {
    "blank": "",
    "rising": "M-1,1l2,-2M0,6l6,-6M5,7l2,-2",
    "rings": "M1.8,3a1.2,1.2 0 1 0 2.4,0a1.2,1.2 0 1 0 -2.4,0",
    "waves": "M0,3q1.5,-2 3,0t3,0",
    "grid": "M0,3h6M3,0v6",
    "rows": "M0,1.5h6M0,4.5h6",
    "ticks": "M1.5,2l1.5,2l1.5,-2",
    "lattice": "M0,0l6,6M0,6l6,-6",
    "specks": "M1,1.5h1M4,4.5h1",
    "columns": "M1.5,0v6M4.5,0v6",
    "falling": "M-1,5l2,2M0,0l6,6M5,-1l2,2",
    "crosses": "M2,3h2M3,2v2",
}
_USUAL_TILES = {
    "plain": "blank",
    "grass": "blank",
    "contours": "rising",
    "canopy": "rings",
    "toadstools": "rings",
    "water": "waves",
    "paving": "grid",
    "hatch": "rows",
    "planks": "rows",
    "spikes": "ticks",
    "fronds": "ticks",
    "roof": "lattice",
    "scree": "specks",
    "rocks": "falling",
    "bones": "crosses",
}
"""By texture, so that a hill looks the same on every sheet."""


class Patterns:
    """A fill for each kind on a board. No two are alike, unless there are more kinds than tiles."""

    def __init__(self, field: Battlefield) -> None:
        features = {piece.kind: field.rules[piece.kind] for piece in field.pieces}
        tiles: dict[str, str] = {}
        for kind, feature in sorted(features.items()):
            usual = _USUAL_TILES.get(feature.look.texture)
            if usual and usual not in tiles.values():
                tiles[kind] = usual
        spare = [tile for tile in reversed(_TILES) if tile not in tiles.values()] or list(_TILES)
        for number, kind in enumerate(sorted(features.keys() - tiles.keys())):
            tiles[kind] = spare[number % len(spare)]
        self._tiles = {kind: _TILES[tile] for kind, tile in tiles.items()}
        self._impassable = {kind for kind, feature in features.items() if feature.movement == "impassable"}
        self._definitions: dict[str, str] = {}

    def filled(self, outline: Points, kind: str, line_width: float, *, impassable: bool) -> str:
        """Impassable ground is grey. That is no part of the pattern, where it would show the seams of the tiles."""
        ground = plain_fill(impassable=impassable)
        if not self._tiles[kind]:
            return shape(outline, fill=ground, stroke=BLACK, stroke_width=line_width)
        tile = tag("path", d=self._tiles[kind], fill="none", stroke=_INK, stroke_width=_INK_WIDTH)
        name = id_of(tile)
        self._definitions[name] = tag(
            "pattern", tile, id=name, width=_TILE, height=_TILE, patternUnits="userSpaceOnUse"
        )
        return shape(outline, fill=ground) + shape(outline, fill=f"url(#{name})", stroke=BLACK, stroke_width=line_width)

    def swatch(self, kind: str, side: float) -> str:
        square = (0.0, 0.0), (side, 0.0), (side, side), (0.0, side)
        return self.filled(square, kind, _SWATCH_LINE, impassable=kind in self._impassable)

    def definitions(self) -> str:
        """Of the fills that have been asked for so far."""
        return tag("defs", *self._definitions.values())


def plain_fill(*, impassable: bool) -> str:
    return _IMPASSABLE_GREY if impassable else WHITE
