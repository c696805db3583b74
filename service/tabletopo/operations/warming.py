"""Making a process as quick on its first board as on its hundredth."""

from tabletopo.generator.requests import LayoutRequest, plan_layout
from tabletopo.maps.rendering import MapOptions, render
from tabletopo.operations.resources import Resources
from tabletopo.settings import Settings

SMALL_BOARDS = [
    LayoutRequest(theme="jungle", seed="warm", width=36, depth=36, rolls=1, generator=version) for version in (1, 2)
]


def load_packs(settings: Settings) -> None:
    Resources(settings)


def draw_small_boards(settings: Settings) -> None:
    """Loads what geometry and lettering load on first use."""
    resources = Resources(settings)
    for request in SMALL_BOARDS:
        field, layout = plan_layout(request, resources.library, resources.limits).build()
        render(field, layout, "svg", MapOptions(), settings.max_pixels)
