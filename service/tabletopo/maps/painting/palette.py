"""Which paint a feature or a theme takes.

A look that names a paint has that one. A released pack is never edited, and a stored session keeps its own copy of one,
so a look of ours that names none takes the paint of the same look in the newest version. Any other is given a paint
that suits its texture, its colours and its traits.
"""

from functools import cache

from tabletopo.games.registry import KNOWN_EFFECTS
from tabletopo.limits import DEFAULT_LIMITS
from tabletopo.maps.painting.light import toned
from tabletopo.maps.svg import mix
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.features import Feature, FeatureSpec
from tabletopo.packs.library import BUILT_IN, read_sources
from tabletopo.packs.looks import BrushName, Look, Paint, Scatter, StampName, Texture
from tabletopo.packs.pack import PackSpec

_BRUSHES: dict[Texture, BrushName] = {
    "grass": "grass",
    "water": "water",
    "bubbles": "water",
    "contours": "hill",
    "depths": "chasm",
    "paving": "paving",
    "planks": "boards",
    "log": "log",
    "roof": "tiles",
    "cloud": "mist",
    "dunes": "sand",
    "hatch": "ridge",
}
_STAMPS: dict[Texture, list[tuple[StampName, float, float]]] = {
    "canopy": [("tree", 4, 1), ("tree", 2, 0.4)],
    "rocks": [("boulder", 3, 0.6), ("boulder", 1.3, 0.25), ("stones", 1.2, 0.15)],
    "scree": [("stones", 1.6, 0.5)],
    "toadstools": [("toadstool", 3.2, 0.5), ("toadstool", 1.3, 0.25)],
    "spikes": [("spike", 3.2, 0.45), ("spike", 1.6, 0.2)],
    "bones": [("ribs", 3.2, 0.15), ("skull", 1, 0.08), ("bone", 1.6, 0.4)],
    "stones": [("block", 1.7, 0.5), ("stones", 1.2, 0.25)],
    "cloud": [("puff", 3.6, 0.6)],
    "crystals": [("crystal", 2.2, 0.8)],
    "fronds": [("palm", 4, 0.5), ("fern", 1.8, 0.3)],
    "reeds": [("reeds", 1.9, 0.4)],
    "bubbles": [("bubble", 1.5, 0.3)],
    "crates": [("crate", 1.6, 0.4), ("barrel", 1, 0.15), ("beam", 1.8, 0.2)],
}
"""For each texture, its stamps with their inches across and their cover."""
_FLOOR_BRUSHES: dict[Texture, BrushName] = {"canopy": "canopy", "grass": "grass", "dunes": "sand", "paving": "paving"}
_FLOOR_INK = 0.4
"""The share of its ink in a floor's colour. A diagram's floor is too pale to paint on."""
_FLOOR_LITTER = 0.012
_DARKEST_SURFACE = 150
"""The sum of a colour's channels below which a plain area is a hole."""


@cache
def _our_packs() -> dict[str, PackSpec]:
    """The newest version of each."""
    specs = [source.spec for source in read_sources([BUILT_IN], KNOWN_EFFECTS, DEFAULT_LIMITS)]
    return {spec.id: spec for spec in sorted(specs, key=lambda spec: spec.version)}


def _ours(feature: Feature) -> FeatureSpec | None:
    """The newest version of a feature, unless it is not ours or somebody has given it another look."""
    pack = _our_packs().get(feature.pack)
    newest = next((spec for spec in pack.features if spec.kind == feature.kind), None) if pack else None
    return newest if newest and _is_alike(newest.look, feature.look) else None


def is_ours(feature: Feature) -> bool:
    return _ours(feature) is not None


def _is_alike(one: Look, other: Look) -> bool:
    return (one.fill, one.ink, one.accent, one.texture) == (other.fill, other.ink, other.accent, other.texture)


def _look_of(feature: FeatureSpec, variant: str | None) -> Look:
    looks = (form.look for form in feature.variants if form.id == variant and form.look)
    return next(looks, feature.look)


def paint_of(feature: Feature, variant: str | None = None) -> Paint:
    look = _look_of(feature, variant)
    if look.paint:
        return look.paint
    newest = _ours(feature)
    return (newest and _look_of(newest, variant).paint) or _suited_to(look, feature)


def floor_of(rules: ThemeRules) -> Paint:
    """The paint of the bare board. It always has a colour."""
    theme = rules.theme
    if theme.ground:
        feature = rules[theme.ground.feature]
        look = feature.look
        newest = _ours(feature)
        paint = look.paint or (newest and newest.look.paint)
    else:
        look = theme.look
        pack = _our_packs().get(theme.pack)
        later_looks = [spec.look for spec in pack.themes if spec.id == theme.id] if pack else []
        paint = look.paint or next((later.paint for later in later_looks if _is_alike(later, look)), None)
    paint = paint or _floor_suited_to(look)
    return paint.but(colour=paint.colour or look.fill)


def _floor_suited_to(look: Look) -> Paint:
    brush = _FLOOR_BRUSHES.get(look.texture, "earth")
    if brush == "canopy":
        return Paint(brush=brush, colour=look.accent or look.fill)
    colour = mix(look.fill, look.ink, _FLOOR_INK)
    litter = [
        Scatter(stamp=stamp, colour=look.accent or colour, across=1.2, cover=_FLOOR_LITTER)
        for stamp, _, _ in _STAMPS.get(look.texture, [])[-1:]
    ]
    return Paint(brush=brush, colour=colour, accent=toned(look.ink, -0.1), scatter=litter)


def _suited_to(look: Look, feature: Feature) -> Paint:
    brush = _brush_suited_to(look, feature)
    things = look.accent or toned(look.fill, 0.12)
    scatter = [
        Scatter(stamp=stamp, colour=things, across=across, cover=cover)
        for stamp, across, cover in _STAMPS.get(look.texture, [])
    ]
    match brush:
        case "water":
            return Paint(brush=brush, colour=mix(look.fill, look.ink, 0.8), accent=look.fill, scatter=scatter)
        case "chasm":
            return Paint(brush=brush, colour=look.accent or toned(look.fill, 0.4))
        case "shaft":
            return Paint(brush=brush, colour=toned(look.fill, 0.6), accent=look.ink)
        case "earth" if scatter:
            return Paint(brush=brush, colour=mix(look.fill, look.ink, 0.5), accent=look.fill, scatter=scatter)
    return Paint(brush=brush, colour=look.fill, accent=look.accent, scatter=scatter)


def _brush_suited_to(look: Look, feature: Feature) -> BrushName:
    if look.texture == "planks" and feature.fitting:
        return "bridge"
    if feature.raised and look.texture in ("grass", "dunes", "scree"):
        return "hill"
    if look.texture in _BRUSHES:
        return _BRUSHES[look.texture]
    if look.texture != "plain":
        return "earth"
    is_barrier = feature.movement in ("impassable", "obstacle")
    is_round = feature.fitting.round if feature.fitting else bool(feature.area and feature.area.form == "circle")
    if is_round and sum(bytes.fromhex(look.fill[1:])) < _DARKEST_SURFACE:
        return "shaft"
    if feature.fitting and is_barrier:
        return "column" if is_round else "masonry"
    if feature.raised:
        return "mesa"
    if feature.line:
        return "ridge" if is_barrier else "track"
    return "crag" if is_barrier else "earth"
