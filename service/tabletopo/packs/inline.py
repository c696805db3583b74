"""Which packs a request sees: a version of the service's own, and perhaps one that came with it."""

import json
from functools import lru_cache
from typing import Annotated

from pydantic import BeforeValidator, Field, WithJsonSchema

from tabletopo.limits import Limits
from tabletopo.model import Model
from tabletopo.packs.catalogue import Catalogue
from tabletopo.packs.document import read_yaml_or_json
from tabletopo.packs.library import Library
from tabletopo.packs.resolving import read_pack, resolve

SMALL_PACK = 50_000


def _as_text(pack: object) -> object:
    return json.dumps(pack, ensure_ascii=False) if isinstance(pack, dict) else pack


PackText = Annotated[
    str,
    BeforeValidator(_as_text),
    WithJsonSchema({"type": ["string", "object"], "additionalProperties": True}, mode="validation"),
]


class Versioned(Model):
    pack_version: int = Field(1, ge=1, le=9999)
    """The version of the service's packs. Left out, it is 1 for good."""


class WithPack(Versioned):
    pack: PackText | None = None
    """A pack of your own for this request alone: its YAML text or, in a JSON body, the same as an object."""


def catalogue_for(request: WithPack, library: Library, limits: Limits) -> Catalogue:
    if request.pack is None:
        return library.catalogue(request.pack_version)
    extend = _remembered if len(request.pack) <= SMALL_PACK else _extended
    return extend(library, request.pack_version, request.pack, limits)


def _extended(library: Library, version: int, text: str, limits: Limits) -> Catalogue:
    return resolve([read_pack(read_yaml_or_json(text, "pack", limits))], limits, library.catalogue(version))


_remembered = lru_cache(maxsize=8)(_extended)
