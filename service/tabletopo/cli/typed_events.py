"""An event's file as people type it, turned into the fields that the API would take."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal, get_args, get_origin

from tabletopo.faults import Refusal, quoted
from tabletopo.model import Model
from tabletopo.packs.document import Document, Place
from tabletopo.tournaments.documents import BeaconSource, Round, Tournament

_NUMBER = re.compile(r"\s*(?P<number>\d{1,6}(?:[.,]\d{1,2})?)\s*(?P<unit>[a-z]*|[\"'])\s*", re.IGNORECASE)
_INCHES_PER_UNIT = {"": 1, '"': 1, "in": 1, "inch": 1, "inches": 1, "'": 12, "ft": 12, "feet": 12, "cm": 1 / 2.54}
_LENGTHS = {"width", "depth", "deploymentDepth", "gap", "passage"}
_NUMBERS = {"tables", "rounds", "rolls", "generator", "packVersion", "openness", *_LENGTHS}
_SWITCHES = {"stockOnly", "balance", "reset", "snap", "longFeatures"}
_SWITCH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NESTED: dict[str, type[Model]] = {"rounds": Round, "beaconSource": BeaconSource}


def as_fields(document: Document) -> Document:
    """Keys and fixed words may have any letter case and spacing, and a length its unit. The rest is left to refuse."""
    typed = _TypedEvent(document)
    return replace(document, data=typed.read(document.data, Tournament, (), ()), lines=typed.lines)


class _TypedEvent:
    def __init__(self, document: Document) -> None:
        self._document = document
        self.lines = dict(document.lines)
        """With the line of each key under its right spelling too."""

    def read(self, data: Any, model: type[Model], typed_place: Place, place: Place) -> Any:
        if model is Round and data is None:
            return {}
        if not isinstance(data, dict):
            return data
        fields = {_bare(field.alias or name): field for name, field in model.model_fields.items()}
        read: dict[str, Any] = {}
        for typed, value in data.items():
            field = fields.get(_bare(typed))
            key = (field and field.alias) or typed
            if key in read:
                message = f"{quoted(key)} is given twice."
                raise Refusal("invalid", [self._document.fault((*typed_place, typed), "invalid-field", message)])
            if line := self._document.lines.get((*typed_place, typed)):
                self.lines[*place, key] = line
            if field is None:
                read[key] = value
            elif key in _NESTED and isinstance(value, dict | list):
                read[key] = self._nested(value, _NESTED[key], (*typed_place, typed), (*place, key))
            elif value is not None:
                read[key] = _value(model, key, value, field.annotation)
        return read

    def _nested(self, value: Any, model: type[Model], typed_place: Place, place: Place) -> Any:
        if isinstance(value, list):
            return [self.read(item, model, (*typed_place, index), (*place, index)) for index, item in enumerate(value)]
        return self.read(value, model, typed_place, place)


def _bare(word: str) -> str:
    return re.sub(r"[\s_-]", "", word).lower()


def _value(model: type[Model], key: str, value: Any, annotation: Any) -> Any:
    if model is Round and key == "time" and isinstance(value, float):
        # YAML reads 9.30 as a number, and would drop its last digit.
        return f"{value:.2f}"
    if not isinstance(value, str):
        return value
    if key in _SWITCHES:
        return _SWITCH_WORDS.get(_bare(value), value)
    if key in _NUMBERS:
        return _number(value, is_length=key in _LENGTHS)
    return next((word for word in _fixed_words(annotation) if _bare(word) == _bare(value)), value)


def _number(text: str, *, is_length: bool) -> float | str:
    match = _NUMBER.fullmatch(text)
    unit = match["unit"].lower() if match else None
    if not match or unit not in _INCHES_PER_UNIT or (unit and not is_length):
        return text.lower()
    number = float(match["number"].replace(",", ".")) * _INCHES_PER_UNIT[unit]
    return int(number) if number.is_integer() else round(number, 2)


def _fixed_words(annotation: Any) -> Iterator[str]:
    for argument in get_args(annotation):
        if get_origin(annotation) is Literal:
            yield argument
        else:
            yield from _fixed_words(argument)
