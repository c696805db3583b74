"""Strawberry's types, derived from the operations' models."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from inspect import cleandoc
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NewType, Optional, Union, get_args, get_origin

import strawberry
from pydantic.alias_generators import to_camel
from pydantic.fields import FieldInfo

from tabletopo.faults import refusal
from tabletopo.model import AlsoTakes, Model, Named
from tabletopo.own_data import WithOwnData, is_own_key, own_data_in

SCALARS = (str, int, float, bool)
TAG_DESCRIPTION = "Which member of its union this is."
OWN_DATA = "own_data"
"""GraphQL cannot spell an `x-` key, so there they stand together in this field."""
JSON_OBJECT = Named("JsonObject", "Any JSON object.")


@dataclass(frozen=True)
class Field:
    """A field of a type, or an argument of a root field."""

    name: str
    """As GraphQL and JSON spell it."""
    type: Any
    description: str
    default: Any = strawberry.UNSET
    stands_for: tuple[str, str] | None = None
    """For a flag that only GraphQL has: the field and the word that REST would take for it."""
    read_json: Callable[[Any], Any] | None = None
    """For a field that only GraphQL has: how its value is found in what REST would give."""


class DefaultNumber(int):
    """An argument's default. GraphQL fills it in, and its type tells that the caller left the argument out."""


class DefaultText(str):
    """As `DefaultNumber`."""


class Input:
    """The base of every input type."""

    def as_json(self) -> dict[str, Any]:
        """What REST would take for this. A null is a field that was left out."""
        raise NotImplementedError


def as_json(value: Any) -> Any:
    """One of Strawberry's argument values as plain JSON."""
    if isinstance(value, Input):
        return value.as_json()
    if isinstance(value, StrEnum):
        return value.value
    if isinstance(value, list):
        return [as_json(item) for item in value]
    return value


def given_values(fields: dict[str, Field], values: Mapping[str, Any]) -> dict[str, Any]:
    """Values by their Python names, as JSON by their names on the wire."""
    given: dict[str, Any] = {}
    words = {}
    for name, value in values.items():
        field = fields[name]
        if value is None or value is strawberry.UNSET or isinstance(value, DefaultNumber | DefaultText):
            continue
        if name == OWN_DATA:
            given |= _checked_own_data(value)
        elif field.stands_for is None:
            given[field.name] = as_json(value)
        elif value:
            wire_name, word = field.stands_for
            words[wire_name] = word
    return given | words


def _checked_own_data(value: Any) -> dict[str, Any]:
    if not (isinstance(value, dict) and all(is_own_key(key) for key in value)):
        raise refusal(
            "invalid", "ownData is an object whose keys start with x-.", rule="invalid-field", where="ownData"
        )
    return value


def nullable(graphql_type: Any) -> Any:
    return Optional[graphql_type]  # noqa: UP045, since not every type here takes `|`.


class Types:
    """Makes each named type once."""

    def __init__(self) -> None:
        self.objects: list[type] = []
        self.scalars: dict[Any, Any] = {}
        self._made: dict[str, Any] = {}
        self._interfaces: dict[type[Model], type] = {}

    def of(self, annotation: Any, metadata: Iterable[Any] = (), *, is_input: bool = False) -> Any:
        origin = get_origin(annotation)
        members = get_args(annotation)
        if origin is Annotated:
            return self.of(members[0], [*members[1:], *metadata], is_input=is_input)
        if origin in (Union, UnionType) and NoneType in members:
            (member,) = (member for member in members if member is not NoneType)
            return nullable(self.of(member, metadata, is_input=is_input))
        for note in metadata:
            if isinstance(note, Named):
                return self._named(note, origin, members, is_input=is_input)
        if origin is dict:
            return self._named(JSON_OBJECT, origin, members, is_input=is_input)
        if origin is list:
            return list[self.of(members[0], is_input=is_input)]  # type: ignore[misc]
        if origin is Literal:
            # A literal with no name has values, such as `toxic-river`, that no enum could spell.
            return str
        if annotation in SCALARS:
            return annotation
        return self._input(annotation) if is_input else self._object(annotation)

    def arguments(self, model: type[Model]) -> dict[str, Field]:
        """A model's fields as inputs, by their Python names, the required ones first."""
        fields = [(name, field) for name, field in model.model_fields.items() if not _is_tag(name, field)]
        fields.sort(key=lambda named: not named[1].is_required())
        arguments = {}
        for name, field in fields:
            arguments[name] = self._argument(name, field)
            arguments |= _word_flags(name, field)
        return arguments | self._own_data_field(model)

    def interface(self, named: Named, base: type[Model], members: Iterable[type[Model]], **more: Field) -> type:
        declared = _declare(type(named.name, (), {}), more | self._fields(base))
        interface = strawberry.interface(declared, description=named.description)
        for member in members:
            self._interfaces[member] = interface
            self._object(member)
        return interface

    def _named(self, named: Named, origin: Any, members: tuple[Any, ...], *, is_input: bool) -> Any:
        is_union = origin in (Union, UnionType)
        name = f"{named.name}Input" if is_union and is_input else named.name
        if name not in self._made:
            if origin is Literal:
                self._made[name] = _enum(named, members)
            elif origin in (tuple, dict):
                self._made[name] = self._scalar(named)
            elif is_input:
                self._made[name] = self._one_of(name, named.description, members)
            else:
                self._made[name] = self._abstract(named, members)
        return self._made[name]

    def _scalar(self, named: Named) -> Any:
        scalar = NewType(named.name, object)  # type: ignore[misc]
        self.scalars[scalar] = strawberry.scalar(name=named.name, description=named.description)
        return scalar

    def _abstract(self, named: Named, members: tuple[type[Model], ...]) -> Any:
        """Members that share fields, as events do, get an interface, so that those fields need no fragment."""
        bases: tuple[Any, ...] = members[0].__mro__
        shared = next(base for base in bases if all(issubclass(member, base) for member in members))
        if shared.model_fields:
            return self.interface(named, shared, members, type=Field("type", str, TAG_DESCRIPTION))
        objects = tuple(self._object(member) for member in members)
        return Annotated[Union[objects], strawberry.union(named.name, description=named.description)]  # noqa: UP007

    def _object(self, model: type[Model]) -> Any:
        name = model.__name__
        if name not in self._made:
            bases = (self._interfaces[model],) if model in self._interfaces else ()
            # The class is noted before its fields are read, since some models hold themselves.
            self._made[name] = type(name, bases, {"is_type_of": staticmethod(_recogniser(model))})
            declared = _declare(self._made[name], self._fields(model))
            self.objects.append(strawberry.type(declared, description=_description(model)))
        return self._made[name]

    def _fields(self, model: type[Model]) -> dict[str, Field]:
        fields = {
            name: Field(
                field.alias or name, self.of(field.annotation, field.metadata), field.description or TAG_DESCRIPTION
            )
            for name, field in model.model_fields.items()
            if not field.exclude
        }
        return fields | self._own_data_field(model)

    def _own_data_field(self, model: type[Model]) -> dict[str, Field]:
        if not issubclass(model, WithOwnData):
            return {}
        description = "Data of your own, under keys that start with `x-`. In REST, they stand beside the other fields."
        return {OWN_DATA: Field("ownData", self.of(dict[str, Any] | None), description, read_json=own_data_in)}

    def _input(self, model: type[Model]) -> Any:
        name = f"{model.__name__}Input"
        if name not in self._made:
            fields: dict[str, Field] = {}
            self._made[name] = type(name, (Input,), {"as_json": lambda given: given_values(fields, vars(given))})
            fields |= self.arguments(model)
            strawberry.input(_declare(self._made[name], fields), description=_description(model))
        return self._made[name]

    def _argument(self, name: str, field: FieldInfo) -> Field:
        graphql_type = self.of(field.annotation, field.metadata, is_input=True)
        if not field.is_required():
            graphql_type = nullable(graphql_type)
        return Field(field.alias or name, graphql_type, field.description or "", _default_of(field))

    def _one_of(self, name: str, description: str, members: tuple[type[Model], ...]) -> type:
        """One field for each member, named after its `type`. A member with nothing else takes `true`."""
        fields = {}
        tags = {}
        for member in members:
            tag = member.model_fields["type"].default
            key = to_camel(tag.replace("-", "_"))
            has_more_than_its_tag = len(member.model_fields) > 1
            graphql_type = self._input(member) if has_more_than_its_tag else bool
            fields[key] = Field(key, nullable(graphql_type), _description(member))
            tags[key] = tag

        def as_tagged_json(given: Input) -> dict[str, Any]:
            for key, value in given_values(fields, vars(given)).items():
                if value is True:
                    return {"type": tags[key]}
                if value is not False:
                    return {"type": tags[key], **value}
            return {}

        declared = _declare(type(name, (Input,), {"as_json": as_tagged_json}), fields)
        return strawberry.input(declared, description=description, one_of=True)


def _default_of(field: FieldInfo) -> Any:
    if type(field.default) is int:
        return DefaultNumber(field.default)
    if type(field.default) is str:
        return DefaultText(field.default)
    return field.default if isinstance(field.default, SCALARS) else strawberry.UNSET


def _word_flags(name: str, field: FieldInfo) -> dict[str, Field]:
    """`generator` also takes `latest`, so it gets the flag `latestGenerator`."""
    flags = {}
    for note in field.metadata:
        if isinstance(note, AlsoTakes):
            flag = f"{note.word}_{name}"
            stands_for = (field.alias or name, note.word)
            flags[flag] = Field(to_camel(flag), nullable(bool), note.description, stands_for=stands_for)
    return flags


def _enum(named: Named, values: tuple[str, ...]) -> Any:
    members = StrEnum(named.name, {value: value for value in values})  # type: ignore[misc]
    return strawberry.enum(members, description=named.description)


def _declare(cls: type, fields: dict[str, Field]) -> type:
    """Give a class the annotations and the field objects that one written by hand would have."""
    cls.__annotations__ = {name: field.type for name, field in fields.items()}
    for name, field in fields.items():
        declared = strawberry.field(
            name=field.name,
            description=field.description,
            default=field.default,
            metadata={"read_json": field.read_json},
        )
        setattr(cls, name, declared)
    return cls


def _description(model: type[Model]) -> str:
    return cleandoc(model.__doc__ or "")


def _is_constant(field: FieldInfo) -> bool:
    return get_origin(field.annotation) is Literal and len(get_args(field.annotation)) == 1


def _is_tag(name: str, field: FieldInfo) -> bool:
    return name == "type" and _is_constant(field)


def _recogniser(model: type[Model]) -> Callable[[Any, object], bool]:
    """In JSON, a member of a union is told by its constant field."""
    constants = {field.alias: field.default for field in model.model_fields.values() if _is_constant(field)}

    def is_type_of(value: Any, info: object) -> bool:
        if isinstance(value, dict):
            return all(value[name] == constant for name, constant in constants.items())
        return isinstance(value, model)

    return is_type_of
