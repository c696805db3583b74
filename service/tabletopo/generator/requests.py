"""A request for a layout, and the layout that answers it."""

from dataclasses import dataclass

from pydantic import Field

from tabletopo.battlefield import layout as documents
from tabletopo.battlefield.field import Battlefield
from tabletopo.battlefield.pieces import Kind
from tabletopo.dice.seeds import readable_seed
from tabletopo.dice.stream import Seed
from tabletopo.faults import refusal
from tabletopo.generator.placer import VERSIONS, complete
from tabletopo.limits import Limits
from tabletopo.links import link
from tabletopo.model import Model
from tabletopo.packs.catalogue import Catalogue
from tabletopo.packs.inline import WithPack
from tabletopo.procedures.setup.state import start
from tabletopo.procedures.setup.terms import BoardOptions, Terms, agree_terms


class LayoutRequest(BoardOptions, WithPack):
    """The parameters of a layout."""

    theme: Kind
    """The theme's id."""
    seed: Seed | None = None
    """Any text. Left out, the service makes one and returns it."""
    generator: int = Field(1, ge=1, le=9999)
    """The version of the placer. Left out, it is 1 for good."""

    @property
    def link(self) -> str | None:
        """A URL that pins all of it, if one can."""
        if self.pack is not None or any(item.footprint for item in self.stock):
            return None
        stock = ",".join(f"{item.kind}:{item.count}" for item in self.stock) or None
        return link("/v1/layouts", {"theme": self.theme, "seed": self.seed, **self.model_dump(), "stock": stock})


class Layout(documents.Layout):
    """A battlefield, in inches from its top-left corner. It is legal, or its `deviations` say where it is not."""

    replay: LayoutRequest | None = None
    """Where no URL can hold the request: the body to post to `/v1/layouts` for this layout again."""


class OnBoard(Model):
    layout: Layout | None = None
    """The board, as any layout. Only its kinds, choices and geometry are read."""
    parameters: LayoutRequest | None = None
    """In place of `layout`: the parameters of one, with its seed."""


@dataclass(frozen=True)
class Commission:
    """A request that has been accepted, with nothing left to a default."""

    terms: Terms
    request: LayoutRequest

    @property
    def seed(self) -> str:
        return self.request.seed or ""

    def build(self) -> tuple[Battlefield, Layout]:
        state, url = complete(start(self.terms), self.seed), self.request.link
        versions = {"generator": self.request.generator, "pack_version": self.request.pack_version}
        fields = state.layout().fields_of(documents.Layout, seed=self.seed, link=url, **versions)
        return state.field, Layout(**fields, replay=None if url else self.request)


def check_generator(version: int) -> None:
    if version not in VERSIONS:
        message = f"There is no generator {version}. Known: {', '.join(map(str, VERSIONS))}."
        raise refusal("invalid", message, rule="unknown-version", where="generator")


def commission(request: LayoutRequest, catalogue: Catalogue, limits: Limits) -> Commission:
    check_generator(request.generator)
    terms = agree_terms(catalogue.rules(request.theme), request, limits)
    filled = terms.options.fields_of(BoardOptions, theme=terms.rules.theme.id, seed=request.seed or readable_seed())
    return Commission(terms, LayoutRequest(**request.fields_of(LayoutRequest, **filled)))
