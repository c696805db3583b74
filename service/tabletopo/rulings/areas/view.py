"""All that can be seen from a point."""

import shapely

from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.measures import Shape, union
from tabletopo.rulings.areas.documents import View, ViewRuling
from tabletopo.rulings.areas.regions import regions
from tabletopo.rulings.areas.shadows import Shadows
from tabletopo.rulings.exposing import refuse_if_too_intricate
from tabletopo.rulings.scene import Scene

NEAR = 0.1
"""The inches from what may be seen within which a piece is said to have shaped it."""


def rule_on_view(field: Battlefield, asked: View) -> ViewRuling:
    """The viewer must stand on the board."""
    refuse_if_too_intricate(field)
    scene = Scene(field, asked, asked.target_height)
    shadows = Shadows(scene)
    views = [shadows.seen_from(lookout) for lookout in scene.lookouts()]
    clear = _joined([clearly for clearly, _ in views])
    possible = _joined([possibly for _, possibly in views])
    in_doubt = possible if possible.is_empty else possible.difference(clear)

    if len(views) > 1:
        shadows.add_ruling("footprint", "A model sees from its middle, and from points round its footprint.")
    if scene.heights:
        shadows.add_ruling("height", f"The viewer's eyes are {scene.eye_level:g} in above the table.")
    seen = clear if possible.is_empty else possible
    shapely.prepare(seen)
    unseen = {screen.patch.owner for screen in shadows.screens}
    unseen -= {screen.patch.owner for screen in shadows.screens if shapely.dwithin(seen, screen.patch.shape, NEAR)}
    reasons = [reason for reason in shadows.reasons if seen.is_empty or reason.piece not in unseen]
    return ViewRuling(area=regions(clear), unspecified=regions(in_doubt), reasons=reasons)


def _joined(shapes: list[Shape]) -> Shape:
    return shapes[0] if len(shapes) == 1 else union(shapes)
