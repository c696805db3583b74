"""A request for a layout, and the layout that answers it."""

from dataclasses import dataclass
from urllib.parse import parse_qsl

from pydantic import Field, ValidationError

from tabletopo.battlefield import layout as documents
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.pieces import Kind, Piece
from tabletopo.dice.seeds import readable_seed
from tabletopo.dice.stream import Seed
from tabletopo.faults import Refusal, field_faults, refusal, refuse_over
from tabletopo.generator.kept.completing import complete_round, keeping_work
from tabletopo.generator.kept.naming import KeepList, check_kept, named_pieces
from tabletopo.generator.placers import Placer, finish, finishing_work, placer_for
from tabletopo.generator.redrawing import drawing_first, redrawn
from tabletopo.generator.reports import report_on, reporting_work
from tabletopo.generator.versions import (
    SEARCHING_GENERATOR,
    BoardRequest,
    GeneratorVersion,
    LatestVersion,
    choose_versions,
)
from tabletopo.limits import Limits
from tabletopo.links import LONGEST_LINK, link
from tabletopo.packs.library import Library
from tabletopo.setup.agreeing import agree_terms
from tabletopo.setup.state import Setup, start
from tabletopo.setup.stock import as_text
from tabletopo.setup.terms import BoardOptions, Terms

LAYOUTS = "/v1/layouts"
MOST_SOURCES = 6
"""The links that one `keepFrom` may hold within one another. Each is a board that must be made again."""


class LayoutRequest(BoardRequest):
    """The parameters of a layout."""

    theme: Kind
    """The theme's id."""
    seed: Seed | None = None
    """Any text. Left out, the service makes one and returns it."""
    generator: GeneratorVersion = 1
    """The version of the placer, or `latest`. Left out, it is 1, or 2 for an option or a theme that needs it."""
    keep: KeepList | None = None
    """Pieces that stay put while the rest are made anew: their ids, as in `p1,p3`, or whole pieces. Generator 2."""
    keep_from: str | None = Field(None, max_length=LONGEST_LINK)
    """The `link` of the layout or saved board with those ids. Left out, this request less `keep` and `arrangement`."""
    drawn: Kind | None = None
    """Which of the ids in `scenario` is drawn. Left out, the first. The terrain is the same whichever it is."""

    def search_options(self) -> list[str]:
        return [*super().search_options(), "keep"] if self.keep else super().search_options()

    @property
    def link(self) -> str | None:
        """A URL that pins all of it, if one can."""
        stock = as_text(self.stock)
        if self.has_unsaved_pack or stock is None:
            return None
        # As released, generator 1 answers a request that has real sizes with `replay`.
        if self.generator < SEARCHING_GENERATOR and any(item.footprint for item in self.stock):
            return None
        if not all(piece.fits_in_a_link for piece in self.keep or ()):
            return None
        keep = ",".join(piece.id for piece in self.keep or ()) or None
        # The theme and the seed are named first so that they lead the query.
        parameters = {"theme": self.theme, "seed": self.seed} | self.model_dump(exclude={"pack", "keep"})
        return link(LAYOUTS, parameters | {"stock": stock or None, "keep": keep})


class Layout(documents.Layout):
    """A battlefield, in inches from its top-left corner. It is legal, or its `deviations` say where it is not."""

    replay: LayoutRequest | None = None
    """Where no URL can hold the request: the body to post to `/v1/layouts` for this layout again."""

    def inline_packs(self) -> list[str]:
        return self.replay.inline_packs() if self.replay else []


@dataclass(frozen=True)
class LayoutPlan:
    """A request that has been accepted, with nothing left to a default."""

    terms: Terms
    request: LayoutRequest
    source: "LayoutPlan | None" = None
    """The board that has the pieces which the request keeps by id."""

    @property
    def seed(self) -> str:
        return self.request.seed or ""

    @property
    def placer(self) -> Placer:
        return placer_for(self.request.generator)

    @property
    def work(self) -> float:
        """The units of work that `build` may take."""
        return self._finishing_work + reporting_work(self.request.generator, self.terms)

    @property
    def _finishing_work(self) -> float:
        work = finishing_work(self.placer, self.terms) + keeping_work(self.terms, self._whole_pieces)
        return work + self.source._finishing_work if self.source else work

    @property
    def _whole_pieces(self) -> list[Piece]:
        return [piece for piece in (kept.whole() for kept in self.request.keep or ()) if piece]

    @property
    def most_rolls(self) -> int:
        return self.terms.most_rolls

    @property
    def drawn_terms(self) -> Terms:
        """With the scenario that is drawn first."""
        return drawing_first(self.terms, self.request.drawn)

    def finished(self) -> Setup:
        return self.as_drawn(self.searched())

    def as_drawn(self, searched: Setup) -> Setup:
        return redrawn(searched, self.request.drawn, self.seed)

    def searched(self) -> Setup:
        """The finished board, with its first scenario."""
        if not self.request.keep:
            return finish(self.placer, start(self.terms), self.seed)
        kept = self._whole_pieces
        if self.source:
            ids = [piece.id for piece in self.request.keep if piece.is_only_named]
            kept += named_pieces(self.source.finished().field, ids, with_twins=self.terms.copies == 2)
        return complete_round(self.terms, kept, self.seed)

    def build(self) -> tuple[Battlefield, Layout]:
        """The finished board, and its document."""
        return self.document(self.finished())

    def document(self, state: Setup, *, with_play: bool = True) -> tuple[Battlefield, Layout]:
        """As `build`, for a board that is already finished."""
        url = self.request.link
        fields = state.layout().fields_of(
            documents.Layout,
            seed=self.seed,
            link=url,
            generator=self.request.generator,
            pack_version=self.request.pack_version,
            pack_id=self.request.pack_id,
            play=report_on(self.request.generator, state) if with_play else None,
        )
        return state.field, Layout(**fields, replay=None if url else self.request)


def plan_layout(request: LayoutRequest, library: Library, limits: Limits, depth: int = 0) -> LayoutPlan:
    """Fill in a request's defaults and its seed, or refuse it. `depth` counts the requests that keep pieces of it."""
    versions = choose_versions(request, library, limits)
    catalogue = versions.catalogue
    terms = agree_terms(catalogue.rules(request.theme), request, limits, catalogue.scenarios, versions.generator)
    seed = request.seed or readable_seed()
    filled = terms.options.fields_of(
        BoardOptions,
        theme=terms.rules.theme.id,
        seed=seed,
        generator=versions.generator,
        pack_version=versions.pack_version,
    )
    check_kept(request.keep or [], limits)
    drawing_first(terms, request.drawn)
    settled = LayoutRequest(**request.fields_of(LayoutRequest, **filled))
    source = _source_request(request, settled)
    if source is None:
        return LayoutPlan(terms, settled)
    refuse_over(depth + 1, MOST_SOURCES, "links within one another", "keepFrom")
    return LayoutPlan(terms, settled, plan_layout(source, library, limits, depth + 1))


def _source_request(request: LayoutRequest, settled: LayoutRequest) -> LayoutRequest | None:
    """That of the board on which `keep` names pieces, if it names any."""
    if not any(piece.is_only_named for piece in request.keep or ()):
        if request.keep_from is not None:
            raise refusal("invalid", "With keepFrom, give ids in keep.", rule="missing-field", where="keep")
        return None
    if request.keep_from is not None:
        return _linked_request(request.keep_from, request)
    if request.seed is None:
        message = "To keep pieces by id, say which board they are on: give its seed, or its link in keepFrom."
        raise refusal("invalid", message, rule="missing-field", where="keepFrom")
    return settled.but(keep=None, arrangement=None)


def _linked_request(url: str, request: LayoutRequest) -> LayoutRequest:
    """A link is only read, and never fetched. It shares the pack of the request that holds it."""
    path, _, query = url.partition("?")
    parameters = dict(parse_qsl(query))
    if not path.endswith(LAYOUTS) or "seed" not in parameters or "pack" in parameters:
        message = f"keepFrom is the link of a layout, as in {LAYOUTS}?theme=jungle&seed=a. Or post the whole pieces."
        raise refusal("invalid", message, rule="invalid-field", where="keepFrom")
    try:
        linked = LayoutRequest.model_validate(parameters, strict=False, by_name=False)
    except ValidationError as error:
        found = [fault for _, fault in field_faults(error)]
        faults = [fault.but(where="keepFrom", message=f"In keepFrom: {fault.message}") for fault in found]
        raise Refusal("invalid", faults) from None
    if isinstance(linked.generator, LatestVersion):
        raise refusal(
            "invalid", "The link in keepFrom must pin its generator, as a layout's own does.", where="keepFrom"
        )
    if linked.pack_id not in (None, request.pack_id):
        raise refusal("invalid", "The link in keepFrom has a packId. Give this request the same.", where="keepFrom")
    return linked.but(pack=request.pack, pack_id=request.pack_id)
