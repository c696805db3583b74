"""Making, judging and drawing layouts."""

from typing import Literal

from tabletopo.battlefield.fairness import Fairness, fairness
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.referee.whole import board_faults
from tabletopo.faults import MOST_FAULTS, Fault
from tabletopo.formats.files import File
from tabletopo.formats.maps.rendering import MapFormat, MapOptions, render
from tabletopo.generator.placer import layout_work
from tabletopo.generator.requests import Layout, LayoutRequest, commission
from tabletopo.model import Model
from tabletopo.operations.boards import brought_layout
from tabletopo.operations.context import Context
from tabletopo.operations.operation import Job, operation
from tabletopo.packs.inline import PackText
from tabletopo.settings import Settings

DRAWING = 500_000


class Drawing(MapOptions):
    format: Literal["json", MapFormat] = "json"
    """`uvtt` is a Universal VTT file, and `foundry` a Foundry scene."""

    @property
    def work(self) -> int:
        return 0 if self.format == "json" else DRAWING


class LayoutFileRequest(Drawing, LayoutRequest):
    """The parameters of a layout, and how to draw it."""


class CheckLayoutRequest(Model):
    """A layout to judge."""

    layout: Layout
    """Any layout. Only its kinds, choices and geometry are trusted."""
    pack: PackText | None = None
    """The pack that has its theme, if that is your own. Left out, the one in the layout's `replay`."""


class RenderRequest(CheckLayoutRequest, MapOptions):
    """A layout to draw."""

    format: MapFormat = "svg"
    """`uvtt` is a Universal VTT file, and `foundry` a Foundry scene."""


class LayoutVerdict(Model):
    """What the referee finds."""

    legal: bool
    """Whether no rule is broken. A layout's own `deviations` excuse nothing."""
    faults: list[Fault]
    """Every broken rule."""
    fairness: Fairness
    """How evenly the board treats the players."""
    jungle_cover: float | None
    """The share of the board that is jungle, in a theme that has it."""


def drawn(field: Battlefield, layout: Layout, wanted: MapFormat, options: MapOptions, settings: Settings) -> File:
    options = options.but(base_url=options.base_url or settings.public_url)
    return render(field, layout, wanted, options, settings.max_pixels)


@operation("layout", "not-found")
def layout(context: Context, request: LayoutRequest) -> Job[Layout]:
    """A whole legal battlefield. Add `&format=svg` or the like to its link for a file."""
    order = commission(request, context.catalogue(request), context.settings)
    return Job(layout_work(order.terms), lambda: order.build()[1], heavy=True)


@operation("layoutFile", "not-found")
def layout_file(context: Context, request: LayoutFileRequest) -> Job[Layout | File]:
    """A whole legal battlefield: as JSON, or as a map, a set-up sheet or a VTT file."""
    order = commission(request, context.catalogue(request), context.settings)

    def run() -> Layout | File:
        field, made = order.build()
        return made if request.format == "json" else drawn(field, made, request.format, request, context.settings)

    return Job(layout_work(order.terms) + request.work, run, heavy=True)


@operation("checkLayout", "not-found")
def check_layout(context: Context, request: CheckLayoutRequest) -> Job[LayoutVerdict]:
    """Judge any layout, such as one in which a piece was moved."""
    board = brought_layout(context, request.layout, request.pack)

    def run() -> LayoutVerdict:
        field, faults = board.furnish()
        faults = [*faults, *board_faults(field)][:MOST_FAULTS]
        return LayoutVerdict(
            legal=not faults, faults=faults, fairness=fairness(field), jungle_cover=field.ground_cover()
        )

    return Job(board.work, run, heavy=True)


@operation("renderLayout", "not-found", "illegal")
def render_layout(context: Context, request: RenderRequest) -> Job[File]:
    """Draw any layout, legal or not. A sheet has no link or QR code, since the board may have been edited."""
    board = brought_layout(context, request.layout, request.pack)

    def run() -> File:
        field = board.field()
        measured = request.layout.but(link=None, fairness=fairness(field), jungle_cover=field.ground_cover())
        return drawn(field, measured, request.format, request, context.settings)

    return Job(DRAWING + 3 * board.work, run, heavy=True)
