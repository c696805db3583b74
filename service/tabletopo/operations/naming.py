"""Which fields of a request can name something in the store. This follows from their types alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, get_args

from tabletopo.model import Model
from tabletopo.saved_ids import Names, Stored


@dataclass(frozen=True)
class NamingFields:
    ids: dict[str, Names]
    """The model's own fields that hold an id."""
    nested: list[str]
    """Its fields that hold further models with ids, or lists of them."""

    def __bool__(self) -> bool:
        return bool(self.ids or self.nested)


@cache
def naming_fields(model: type[Model]) -> NamingFields:
    fields = model.model_fields
    return NamingFields(_id_fields(model), [name for name in fields if _holds_ids(fields[name].annotation, {model})])


def names_a_session(request: Model) -> bool:
    """Whether the same request may have another answer after the next move."""
    ids = naming_fields(type(request)).ids
    return any(names.sort is Stored.SESSION and getattr(request, name) for name, names in ids.items())


def _id_fields(model: type[Model]) -> dict[str, Names]:
    ids = {}
    for name, field in model.model_fields.items():
        for part in _parts_of(field.rebuild_annotation()):
            if isinstance(part, Names) and part.into in model.model_fields:
                ids[name] = part
    return ids


def _holds_ids(annotation: Any, seen: set[type[Model]]) -> bool:
    for part in _parts_of(annotation):
        is_new_model = isinstance(part, type) and issubclass(part, Model) and part not in seen
        if not is_new_model:
            continue
        seen.add(part)
        if _id_fields(part) or any(_holds_ids(field.annotation, seen) for field in part.model_fields.values()):
            return True
    return False


def _parts_of(annotation: Any) -> Iterator[Any]:
    """A type, and all the types and notes within its brackets."""
    yield annotation
    for argument in get_args(annotation):
        yield from _parts_of(argument)
