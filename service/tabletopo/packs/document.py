"""YAML read within bounds, with the line of every value kept for messages."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import yaml
from pydantic_core import from_json

from tabletopo.faults import Fault, Refusal, field_path, quoted, refusal, refuse_over
from tabletopo.limits import Limits

Place = tuple[int | str, ...]

MOST_VALUES = 300_000
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
# Narrower than YAML 1.1, in which `no` is false, `010` is eight and `1:30` is ninety.
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,17})(\.[0-9]{1,17})?")
_PROSE_KEYS = ("name", "text", "id")


@dataclass(frozen=True)
class Document:
    """A file's data, and where in the file each value stood."""

    name: str
    data: Any
    lines: dict[Place, int] = field(default_factory=dict)

    def fault(self, place: Place, rule: str, message: str) -> Fault:
        """A fault that names the file, the nearest known line and the path to the value."""
        known = (place[:length] for length in range(len(place), 0, -1))
        line = next((self.lines[prefix] for prefix in known if prefix in self.lines), None)
        file = f"{self.name}:{line}" if line else self.name
        return Fault(rule=rule, message=f"{file}: {message}", where=f"{file} {field_path(place)}".strip())


def read_yaml(text: str, name: str, limits: Limits) -> Document:
    """Read one YAML or JSON document. Nesting and the expansion of aliases are bounded."""
    reader = _Reader(text, name, limits.max_nesting)
    try:
        return Document(name, reader.whole(), reader.lines)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise reader.refusal(line, f"This is not valid YAML: {error.problem}.") from None
    except (yaml.YAMLError, UnicodeError):
        raise reader.refusal(1, "This is not valid YAML: it holds control characters.") from None


def read_yaml_or_json(text: str, name: str, limits: Limits) -> Document:
    """JSON is YAML but for a few escapes and numbers, so it is read as itself, and as YAML only for its lines."""
    try:
        data = from_json(text, allow_inf_nan=False)
    except ValueError:
        return read_yaml(text.removeprefix("\ufeff"), name, limits)
    refuse_deep(data, limits)
    with suppress(Refusal):
        return Document(name, data, read_yaml(text, name, limits).lines if text.count("\n") > 1 else {})
    return Document(name, data)


def refuse_deep(data: Any, limits: Limits) -> None:
    """Refuse parsed JSON that nests too deeply, or holds too many values."""
    level, values = [data], 0
    for _ in range(limits.max_nesting + 1):
        nested = [each for each in level if type(each) in (dict, list)]
        if not nested:
            return
        refuse_over(values := values + sum(map(len, nested)), MOST_VALUES, "values in a document")
        level = [item for each in nested for item in (each.values() if type(each) is dict else each)]
    message = f"The JSON is nested more than {limits.max_nesting} deep."
    raise refusal("invalid", message, rule="limit", limit=limits.max_nesting)


class _Reader:
    def __init__(self, text: str, name: str, deepest: int) -> None:
        self.events = yaml.parse(text, _LOADER)
        self.name = name
        self.deepest = deepest
        self.lines: dict[Place, int] = {}
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.values = 0

    def whole(self) -> Any:
        documents: list[Any] = []
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                data = self.value(next(self.events), ())
                if data is not None and documents:
                    raise self.refusal(_line(event), "A file holds one document, and a second starts here.")
                documents += [] if data is None else [data]
        return documents[0] if documents else None

    def value(self, event: Any, place: Place) -> Any:
        before, line = self.values, _line(event)
        self.lines.setdefault(place, line)
        if len(place) >= self.deepest:
            raise self.refusal(line, f"This is nested more than {self.deepest} deep.")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.refusal(line, f"The alias {quoted(event.anchor)} has no finished anchor before it.")
            data, size = self.anchors[event.anchor]
            self.count(size, line)
            return data
        self.count(1, line)
        if isinstance(event, yaml.ScalarEvent):
            data = _scalar(event, prose=bool(place) and place[-1] in _PROSE_KEYS)
            self.count(len(event.value) // 32, line)
        elif isinstance(event, yaml.SequenceStartEvent):
            data = []
            while not isinstance(item := next(self.events), yaml.SequenceEndEvent):
                data.append(self.value(item, (*place, len(data))))
        else:
            data = self.mapping(place)
        if event.anchor:
            self.anchors[event.anchor] = data, self.values - before
        return data

    def mapping(self, place: Place) -> dict[str, Any]:
        data: dict[str, Any] = {}
        while not isinstance(key := next(self.events), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise self.refusal(_line(key), "A key must be plain text.")
            if key.value in data:
                raise self.refusal(_line(key), f"The key {quoted(key.value)} appears twice.")
            self.lines[(*place, key.value)] = _line(key)
            data[key.value] = self.value(next(self.events), (*place, key.value))
        return {**data.pop("<<"), **data} if isinstance(data.get("<<"), dict) else data

    def count(self, values: int, line: int) -> None:
        self.values += values
        if self.values > MOST_VALUES:
            raise self.refusal(line, f"The document expands to more than {MOST_VALUES:,} values.")

    def refusal(self, line: int, message: str) -> Refusal:
        where = f"{self.name}:{line}"
        return Refusal("invalid", [Fault(rule="yaml", message=f"{where}: {message}", where=where)])


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _scalar(event: yaml.ScalarEvent, *, prose: bool) -> Any:
    text = event.value
    if event.style or (prose and text != "null"):
        return text
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if number := _NUMBER.fullmatch(text):
        return float(text) if number[2] else int(text)
    return text
