"""What an operation gives, in the form in which it leaves a process, is cached and is sent."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Generic, TypeVar

from tabletopo.files import File
from tabletopo.model import Model

Document_co = TypeVar("Document_co", bound=Model, covariant=True)


@dataclass(eq=False)
class Json(Generic[Document_co]):
    """A document that is already encoded."""

    content: bytes


Answer = Json[Model] | File


def encoded(result: Model | Answer) -> Answer:
    if isinstance(result, Model):
        return Json(type(result).__pydantic_serializer__.to_json(result))
    return result


class Lifetime(IntEnum):
    """The seconds for which a client may keep an answer. One that has any is also shared among callers."""

    NONE = 0
    CATALOGUE = 5 * 60
    """It changes only when the operator's packs do."""
    SEEDED = 24 * 60 * 60
