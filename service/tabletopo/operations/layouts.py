"""Making, judging and drawing layouts."""

from functools import partial
from typing import Literal

from tabletopo.battlefield.fairness import Fairness, fairness
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.play.documents import Play
from tabletopo.battlefield.referee.whole import board_faults
from tabletopo.faults import MOST_FAULTS, Fault
from tabletopo.files import File
from tabletopo.generator.given import GivenBoard, OnBoard, given_board
from tabletopo.generator.requests import Layout, LayoutPlan, LayoutRequest, plan_layout
from tabletopo.generator.versions import LatestVersion
from tabletopo.jobs import COSTLY, Job
from tabletopo.links import board_link
from tabletopo.maps.rendering import MapFormat, MapOptions, drawing_work, render
from tabletopo.model import Model
from tabletopo.operations.answers import Lifetime
from tabletopo.operations.board_files import DRAWN_FILES, LAYOUT_JSON, file_routes
from tabletopo.operations.operation import AsyncJob, Route, kept_as_catalogue, kept_if_seeded, operation
from tabletopo.operations.resources import Resources
from tabletopo.operations.saved_sheets import needs_saving, saved_sheet
from tabletopo.settings import Settings

MAP_FILES = ("svg", "png", "pdf", "uvtt", "json")
EXAMPLE_PARAMETERS = {"theme": "jungle", "seed": "catachan"}
EXAMPLE_LAYOUT = {
    "theme": "underway",
    "board": {"width": 48, "depth": 48},
    "pieces": [{"id": "p1", "kind": "scree", "outline": [[20, 20], [28, 20], [28, 26], [20, 26]]}],
}


class Drawing(MapOptions):
    format: Literal["json", MapFormat] = "json"
    """`uvtt` and `dd2vtt` are a Universal VTT file, and `foundry` a Foundry scene."""


class LayoutFileRequest(Drawing, LayoutRequest):
    """The parameters of a layout, and any options of the file that is asked for."""


class CheckLayoutRequest(OnBoard):
    """A board to judge."""


class RenderRequest(CheckLayoutRequest, MapOptions):
    """A layout to draw."""

    format: MapFormat = "svg"
    """`uvtt` and `dd2vtt` are a Universal VTT file, and `foundry` a Foundry scene."""


class LayoutVerdict(Model):
    """What the referee finds."""

    legal: bool
    """Whether no rule is broken. A layout's own `deviations` excuse nothing."""
    faults: list[Fault]
    """Every broken rule."""
    fairness: Fairness
    """How evenly the board treats the players."""
    play: Play
    """How the board plays, and whom it favours."""
    jungle_cover: float | None
    """The share of the board that is jungle, in a theme that has it."""


def session_layout_link(session_id: str) -> str:
    return f"/v1/sessions/{session_id}/layout"


def draw(
    field: Battlefield,
    layout: Layout,
    wanted: MapFormat,
    options: MapOptions,
    settings: Settings,
    served_at: str | None = None,
) -> File:
    options = options.but(base_url=options.base_url or settings.public_url)
    return render(field, layout, wanted, options, settings.max_pixels, served_at)


def _kept_if_pinned(request: LayoutRequest) -> Lifetime:
    """A later release may give another board for `latest`."""
    if isinstance(request.generator, LatestVersion):
        return min(Lifetime.CATALOGUE, kept_if_seeded(request))
    return kept_if_seeded(request)


@operation("layout", "Layouts", errors=("not-found",), lifetime=_kept_if_pinned, example=EXAMPLE_PARAMETERS)
def layout(resources: Resources, request: LayoutRequest) -> Job[Layout]:
    """A whole legal battlefield. Add `&format=svg` or the like to its link for a file."""
    plan = plan_layout(request, resources.library, resources.limits)
    return Job(max(COSTLY, plan.work), partial(_build, plan))


def _build(plan: LayoutPlan) -> Layout:
    _, built = plan.build()
    return built


@operation(
    "layoutFile",
    "Layouts",
    routes=(
        Route("GET", "/v1/layouts", "getLayout", files=MAP_FILES),
        Route("POST", "/v1/layouts", "postLayout", files=MAP_FILES),
        *file_routes("/v1/layouts", "getLayout", "A whole legal battlefield"),
        LAYOUT_JSON.route("POST", "/v1/layouts", "postLayout", "A whole legal battlefield"),
    ),
    graphql=None,
    errors=("not-found",),
    lifetime=_kept_if_pinned,
    example=EXAMPLE_PARAMETERS,
)
def layout_file(resources: Resources, request: LayoutFileRequest) -> Job[Layout | File] | AsyncJob[Layout | File]:
    """A whole legal battlefield: as JSON, or as a map, a set-up sheet or a VTT file."""
    plan = plan_layout(request, resources.library, resources.limits)
    if request.format != "json" and needs_saving(resources, plan.request.link, request.format, request):
        board = given_board(OnBoard(parameters=plan.request), None, resources.library, resources.limits)
        return saved_sheet(resources, board, request.format, request)
    return layout_job(resources, plan, request)


def layout_job(resources: Resources, plan: LayoutPlan, request: Drawing) -> Job[Layout | File]:
    """It saves nothing, so it needs no running service."""
    if request.format == "json":
        return Job(max(COSTLY, plan.work), partial(_build, plan))
    drawing = drawing_work(plan.terms.board, plan.most_rolls, request.format, request, resources.limits.max_pixels)
    return Job(
        max(COSTLY, plan.work + drawing), partial(_build_and_draw, plan, request.format, request, resources.settings)
    )


def _build_and_draw(plan: LayoutPlan, wanted: MapFormat, options: MapOptions, settings: Settings) -> File:
    field, built = plan.build()
    return draw(field, built, wanted, options, settings)


@operation(
    "checkLayout",
    "Layouts",
    routes=(Route("POST", "/v1/layouts/check", "checkLayout"),),
    errors=("not-found",),
    lifetime=kept_as_catalogue,
    example={"layout": EXAMPLE_LAYOUT},
)
def check_layout(resources: Resources, request: CheckLayoutRequest) -> Job[LayoutVerdict]:
    """Judge any layout, such as one in which a piece was moved."""
    board = given_board(request, request.pack, resources.library, resources.limits)
    generating = board.work if request.parameters else 0
    return Job(max(COSTLY, generating + board.price_judging()), partial(_judge, board))


def _judge(board: GivenBoard) -> LayoutVerdict:
    field, faults = board.lay_out()
    faults = [*faults, *board_faults(field)][:MOST_FAULTS]
    return LayoutVerdict(
        legal=not faults,
        faults=faults,
        fairness=fairness(field),
        play=board.measure_play(field),
        jungle_cover=field.ground_cover(),
    )


@operation(
    "renderLayout",
    "Layouts",
    routes=(
        Route("POST", "/v1/layouts/render", "renderLayout", files=MAP_FILES),
        *(file.route("POST", "/v1/layouts", "render", "Any layout, legal or not") for file in DRAWN_FILES),
    ),
    graphql=None,
    errors=("not-found", "illegal"),
    lifetime=kept_as_catalogue,
    example={"layout": EXAMPLE_LAYOUT},
)
def render_layout(resources: Resources, request: RenderRequest) -> Job[File] | AsyncJob[File]:
    """Draw any layout, legal or not. For the QR code of its sheet, a layout that is sent is saved."""
    board = given_board(request, request.pack, resources.library, resources.limits)
    if needs_saving(resources, board.link or _stored_at(request), request.format, request):
        return saved_sheet(resources, board, request.format, request)
    drawing = drawing_work(board.size, board.pieces, request.format, request, resources.limits.max_pixels, board.points)
    run = partial(_measure_and_draw, board, request, resources.settings)
    return Job(board.work + board.price_judging() + drawing, run)


def _measure_and_draw(board: GivenBoard, request: RenderRequest, settings: Settings) -> File:
    field, measured = board.measured()
    return draw(field, measured, request.format, request, settings, board.link or _stored_at(request))


def _stored_at(request: OnBoard) -> str | None:
    """A layout that is sent has no route, whatever its `link` says."""
    if request.board:
        return board_link(request.board)
    if request.session:
        return session_layout_link(request.session)
    return None
