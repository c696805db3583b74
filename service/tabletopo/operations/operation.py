"""Declaring an operation: one function that checks a request and prices it, and how each API offers it."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from inspect import cleandoc
from types import UnionType
from typing import Any, Generic, Literal, Protocol, TypeVar, Union, get_args, get_origin, get_type_hints

from tabletopo.faults import Code
from tabletopo.files import File
from tabletopo.jobs import USUAL_ADVICE, Job
from tabletopo.model import Model
from tabletopo.operations.answers import Json, Lifetime
from tabletopo.operations.context import Context
from tabletopo.operations.naming import naming_fields
from tabletopo.operations.resources import Resources

Request = TypeVar("Request", bound=Model)
Result = TypeVar("Result")
Result_co = TypeVar("Result_co", covariant=True)

Tag = Literal["Tables", "Dice", "Layouts", "Sessions", "Rulings", "Tournaments", "Packs"]

STORE_ERRORS: tuple[Code, ...] = ("not-found", "store-unavailable")
"""What any request can get that names something in the store."""


@dataclass(slots=True)
class AsyncJob(Generic[Result_co]):
    """Work that waits for the store or for other processes. Like a `Job`, it can be pickled."""

    work: float
    run: Callable[[Context], Awaitable[Result_co]]
    discount: float = 0
    """Units of its work that are not taken from the budget, since they are done in parts that give way to others."""
    advice: str = USUAL_ADVICE
    is_shared: bool = True
    """False if every caller must run it, even though a client may keep its answer."""

    @property
    def charge(self) -> float:
        return self.work - self.discount


Plan = Callable[[Resources, Request], Job[Result] | AsyncJob[Result]]


@dataclass(frozen=True, kw_only=True)
class OnlyFile:
    """How a route narrows an operation that gives many sorts of file, down to one media type."""

    description: str
    presets: Mapping[str, Any]
    """Values for fields of the request, in camelCase. A caller may overrule any that is not also omitted."""
    omitted: frozenset[str]
    """The fields that the route does not take, in camelCase."""


@dataclass(frozen=True)
class Route:
    """One way to call an operation over REST."""

    method: Literal["GET", "POST", "DELETE"]
    path: str
    name: str
    """Its `operationId`."""
    _: KW_ONLY
    id_field: str = "id"
    """The field of the request that `{id}` in the path fills."""
    status: int = 200
    files: tuple[str, ...] = ()
    """The extensions of the files that it can give."""
    upload: type[Model] | None = None
    """If its body is a file: the options that go in the query string."""
    streams: bool = False
    """Whether it can give server-sent events."""
    only_file: OnlyFile | None = None
    """If it gives just one sort of answer: that of `files`, or with none, its operation's JSON."""

    @property
    def omitted(self) -> frozenset[str]:
        return self.only_file.omitted if self.only_file else frozenset()


class Seeded(Protocol):
    @property
    def seed(self) -> str | None: ...


def never_kept(request: object) -> Lifetime:
    return Lifetime.NONE


def kept_as_catalogue(request: object) -> Lifetime:
    return Lifetime.CATALOGUE


def kept_if_seeded(request: Seeded) -> Lifetime:
    return Lifetime.NONE if request.seed is None else Lifetime.SEEDED


@dataclass(frozen=True)
class Declaration:
    """A decorator. The operation's request, answer and description come from the function that it is put on."""

    name: str
    """Its field in GraphQL."""
    tag: Tag
    _: KW_ONLY
    routes: tuple[Route, ...] = ()
    graphql: Literal["query", "mutation"] | None = "query"
    errors: tuple[Code, ...] = ()
    """The refusals that it can give, besides those that any operation can."""
    lifetime: Callable[[Any], Lifetime] = never_kept
    example: Mapping[str, Any] = field(default_factory=dict)
    """A small request that works, in camelCase."""
    slow_to_plan: bool = False
    """Whether even checking a small request can take more than a few milliseconds."""

    def __call__(self, plan: Plan[Request, Result]) -> "Operation[Request, Result]":
        hints = get_type_hints(plan)
        # An operation that only sometimes waits gives `Job[Result] | AsyncJob[Result]`.
        job, *_ = _options_in(hints["return"])
        (result,) = get_args(job)
        declared = self
        if naming_fields(hints["request"]):
            declared = replace(self, errors=tuple(dict.fromkeys((*self.errors, *STORE_ERRORS))))
        return Operation(declared, cleandoc(plan.__doc__ or ""), hints["request"], _document_in(result), plan)


operation = Declaration


def _options_in(hint: Any) -> tuple[Any, ...]:
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def _document_in(result: Any) -> type[Model] | None:
    """The model of the JSON answer in a type such as `Layout`, `Json[Session]` or `Table | File`."""
    for option in _options_in(result):
        if option is not File:
            document: type[Model] = get_args(option)[0] if get_origin(option) is Json else option
            return document
    return None


@dataclass(frozen=True)
class Operation(Generic[Request, Result]):
    declared: Declaration
    description: str
    request: type[Request]
    answer: type[Model] | None
    """Its JSON answer, if it has one."""
    plan: Plan[Request, Result]

    @property
    def name(self) -> str:
        return self.declared.name

    def here(self, resources: Resources, request: Request) -> Result:
        """Run its job in this process, with no budget and no deadline."""
        job = self.plan(resources, request)
        if isinstance(job, AsyncJob):
            raise TypeError(f"{self.name} needs a running service.")
        return job.run()


class Listing(Model):
    """An answer that is one list. REST wraps it in an object, so that it can gain fields, and GraphQL gives it bare."""
