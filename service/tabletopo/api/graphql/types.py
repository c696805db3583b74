"""GraphQL types, derived from the operations' models."""

from collections.abc import Iterable
from inspect import cleandoc
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import graphql as gql
from pydantic.alias_generators import to_camel
from pydantic.fields import FieldInfo

from tabletopo.model import Model, Named

SCALARS = {str: gql.GraphQLString, int: gql.GraphQLInt, float: gql.GraphQLFloat, bool: gql.GraphQLBoolean}
TAG = "Which member of its union this is."


def _about(model: type[Model]) -> str:
    return cleandoc(model.__doc__ or "")


def without_nulls(values: dict[str, Any]) -> dict[str, Any]:
    """An input that is null is one that was left out."""
    return {name: value for name, value in values.items() if value is not None}


class Types:
    """Makes each named type once."""

    def __init__(self) -> None:
        self.made: dict[str, Any] = {}
        self._interfaces: dict[type[Model], gql.GraphQLInterfaceType] = {}

    def of(self, annotation: Any, metadata: Iterable[Any] = (), *, inward: bool = False) -> Any:
        origin, members = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            return self.of(members[0], [*members[1:], *metadata], inward=inward)
        if origin in (Union, UnionType) and NoneType in members:
            (member,) = (each for each in members if each is not NoneType)
            return gql.get_nullable_type(self.of(member, metadata, inward=inward))
        if named := next((each for each in metadata if isinstance(each, Named)), None):
            return gql.GraphQLNonNull(self._named(named, origin, members, inward=inward))
        if origin is list:
            return gql.GraphQLNonNull(gql.GraphQLList(self.of(members[0], inward=inward)))
        # A literal with no name has values, such as `toxic-river`, that no enum could spell.
        if origin is Literal or annotation in SCALARS:
            return gql.GraphQLNonNull(SCALARS.get(annotation, gql.GraphQLString))
        return gql.GraphQLNonNull(self._input(annotation) if inward else self._object(annotation))

    def _named(self, named: Named, origin: Any, members: tuple[Any, ...], *, inward: bool) -> Any:
        name = named.name + "Input" * (inward and origin in (Union, UnionType))
        if name not in self.made:
            if origin is Literal:
                self.made[name] = gql.GraphQLEnumType(
                    name, {each: each for each in members}, description=named.description
                )
            elif origin is tuple:
                self.made[name] = gql.GraphQLScalarType(name, description=named.description)
            else:
                self.made[name] = (self._one_of if inward else self._abstract)(name, named.description, members)
        return self.made[name]

    def _abstract(self, name: str, about: str, members: tuple[type[Model], ...]) -> Any:
        """Members that share fields, as events do, have an interface, so that those need no fragment."""
        base = next(each for each in members[0].__mro__ if all(issubclass(member, each) for member in members))
        objects = [self._object(member) for member in members]
        if base is Model:
            return gql.GraphQLUnionType(name, objects, description=about)
        tag = gql.GraphQLField(gql.GraphQLNonNull(gql.GraphQLString), description=TAG)
        return self.interface(name, about, base, members, type=tag)

    def interface(self, name: str, about: str, base: type[Model], members: Iterable[type[Model]], **more: Any) -> Any:
        self.made[name] = gql.GraphQLInterfaceType(name, lambda: {**more, **self._fields(base)}, description=about)
        self._interfaces |= dict.fromkeys(members, self.made[name])
        return self.made[name]

    def _one_of(self, name: str, about: str, members: tuple[type[Model], ...]) -> gql.GraphQLInputObjectType:
        """One field for each member, named after its `type`. A member with nothing else takes `true`."""
        tags = {to_camel(tag.replace("-", "_")): tag for tag in (each.model_fields["type"].default for each in members)}
        fields = {
            key: gql.GraphQLInputField(
                self._input(each) if len(each.model_fields) > 1 else gql.GraphQLBoolean, description=_about(each)
            )
            for key, each in zip(tags, members, strict=True)
        }

        def tagged(values: dict[str, Any]) -> dict[str, Any]:
            for key, value in values.items():
                if value is not False and value is not None:
                    return {"type": tags[key], **({} if value is True else value)}
            return {}

        return gql.GraphQLInputObjectType(name, fields, about, tagged, is_one_of=True)

    def _object(self, model: type[Model]) -> Any:
        if (name := model.__name__) not in self.made:
            interfaces = self._interfaces
            self.made[name] = gql.GraphQLObjectType(
                name,
                lambda: self._fields(model),
                lambda: [interfaces[model]] if model in interfaces else [],
                description=_about(model),
            )
        return self.made[name]

    def _fields(self, model: type[Model]) -> dict[str, gql.GraphQLField]:
        return {
            field.alias or name: gql.GraphQLField(
                self.of(field.annotation, field.metadata),
                description=field.description or TAG,
                extensions={"attribute": name},
            )
            for name, field in model.model_fields.items()
        }

    def _input(self, model: type[Model]) -> Any:
        if (name := f"{model.__name__}Input") not in self.made:
            self.made[name] = gql.GraphQLInputObjectType(
                name, lambda: self.arguments(model, gql.GraphQLInputField), _about(model), without_nulls
            )
        return self.made[name]

    def arguments(self, model: type[Model], make: Any = gql.GraphQLArgument) -> dict[str, Any]:
        fields = (field for name, field in model.model_fields.items() if not _is_tag(name, field))
        return {
            field.alias or "": self._argument(field, make)
            for field in sorted(fields, key=lambda f: not f.is_required())
        }

    def _argument(self, field: FieldInfo, make: Any) -> Any:
        sort = self.of(field.annotation, field.metadata, inward=True)
        if field.is_required():
            return make(sort, description=field.description)
        default = gql.GraphQLDefaultInput(field.default) if isinstance(field.default, str | int | float) else None
        return make(gql.get_nullable_type(sort), description=field.description, default=default)


def _is_tag(name: str, field: FieldInfo) -> bool:
    return name == "type" and get_origin(field.annotation) is Literal and len(get_args(field.annotation)) == 1
