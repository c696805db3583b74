"""YAML read within bounds, with the line of every value kept for messages."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import yaml
from pydantic_core import from_json

from tabletopo.faults import Fault, Refusal, field_path, quoted, refusal, refuse_over
from tabletopo.limits import Limits

Place = tuple[int | str, ...]

MOST_VALUES = 300_000
CHARACTERS_PER_VALUE = 32
"""Long text counts as several values, since an alias can repeat it."""
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
# Narrower than YAML 1.1, in which `no` is false, `010` is eight and `1:30` is ninety.
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,17})(?P<decimals>\.[0-9]{1,17})?")
_LIKELY_CAUSES = {
    re.compile(r"^ *\t", re.MULTILINE): "Indent with spaces, not tabs.",
    re.compile(r"(?:^ *|[:-])\N{NO-BREAK SPACE}", re.MULTILINE): "It has a no-break space: type a plain one.",
    re.compile(r"^ *(?://|/\*)", re.MULTILINE): "JSON has no comments, and those of YAML start with #.",
}
_PROSE_KEYS = ("name", "text", "id")


@dataclass(frozen=True)
class Document:
    """A file's data, and where in the file each value stood."""

    name: str
    data: Any
    lines: dict[Place, int] = field(default_factory=dict)

    def fault(self, place: Place, rule: str, message: str) -> Fault:
        """A fault that names the file, the nearest known line and the path to the value."""
        prefixes = (place[:length] for length in range(len(place), 0, -1))
        line = next((self.lines[prefix] for prefix in prefixes if prefix in self.lines), None)
        file = f"{self.name}:{line}" if line else self.name
        return Fault(rule=rule, message=f"{file}: {message}", where=f"{file} {field_path(place)}".strip())


def read_yaml(text: str, name: str, limits: Limits) -> Document:
    """Read one YAML or JSON document. Nesting and the expansion of aliases are bounded."""
    reader = _YamlReader(text, name, limits.max_nesting)
    try:
        return Document(name, reader.read_document(), reader.lines)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise reader.refusal(line, f"This is not valid YAML: {error.problem}.{_likely_cause(text, line)}") from None
    except (yaml.YAMLError, UnicodeError):
        raise reader.refusal(1, "This is not valid YAML: it holds control characters.") from None


def _likely_cause(text: str, line: int) -> str:
    """What is unseen or foreign up to a fault, since the parser may notice it only some lines later."""
    so_far = "\n".join(text.split("\n", line)[:line])
    return next((f" {advice}" for pattern, advice in _LIKELY_CAUSES.items() if pattern.search(so_far)), "")


def read_yaml_or_json(text: str, name: str, limits: Limits) -> Document:
    """JSON is YAML but for a few escapes and numbers, so it is read as itself, and as YAML only for its lines."""
    try:
        data = from_json(text, allow_inf_nan=False)
    except ValueError:
        return read_yaml(text.removeprefix("\ufeff"), name, limits)
    refuse_deep(data, limits)
    return Document(name, data, _lines_of_json(text, name, limits))


def _lines_of_json(text: str, name: str, limits: Limits) -> dict[Place, int]:
    """Empty for JSON that stands on one line, or that is not YAML."""
    if text.count("\n") <= 1:
        return {}
    try:
        return read_yaml(text, name, limits).lines
    except Refusal:
        return {}


def refuse_deep(data: Any, limits: Limits) -> None:
    """Refuse parsed JSON that nests too deeply, or holds too many values."""
    level = [data]
    values = 0
    for _ in range(limits.max_nesting + 1):
        containers = [value for value in level if type(value) in (dict, list)]
        if not containers:
            return
        values += sum(map(len, containers))
        refuse_over(values, MOST_VALUES, "values in a document")
        level = []
        for container in containers:
            level += container.values() if type(container) is dict else container
    message = f"The JSON is nested more than {limits.max_nesting} deep."
    raise refusal("invalid", message, rule="limit", limit=limits.max_nesting)


class _Anchor(NamedTuple):
    """What an alias repeats."""

    data: Any
    values: int
    levels: int
    """How many lists and mappings deep it is."""


class _YamlReader:
    """Builds data from the parser's events, and stops as soon as it passes a bound."""

    def __init__(self, text: str, name: str, max_nesting: int) -> None:
        self.events = yaml.parse(text, _LOADER)
        self.name = name
        self.max_nesting = max_nesting
        self.lines: dict[Place, int] = {}
        self.anchors: dict[str, _Anchor] = {}
        self.values = 0
        self.deepest = 0
        """The deepest level reached within the innermost anchor that is being read."""

    def read_document(self) -> Any:
        """The one document that is not empty."""
        document = None
        for event in self.events:
            if not isinstance(event, yaml.DocumentStartEvent):
                continue
            data = self.read_value(next(self.events), ())
            if data is None:
                continue
            if document is not None:
                raise self.refusal(_line(event), "A file holds one document, and a second starts here.")
            document = data
        return document

    def read_value(self, event: Any, place: Place) -> Any:
        line = _line(event)
        self.lines.setdefault(place, line)
        if isinstance(event, yaml.AliasEvent):
            return self.read_alias(event, place, line)
        if not event.anchor:
            return self.read_content(event, place, line)
        values_before = self.values
        deepest_before = self.deepest
        self.deepest = len(place)
        data = self.read_content(event, place, line)
        self.anchors[event.anchor] = _Anchor(data, self.values - values_before, self.deepest - len(place))
        self.deepest = max(self.deepest, deepest_before)
        return data

    def read_alias(self, event: Any, place: Place, line: int) -> Any:
        if event.anchor not in self.anchors:
            raise self.refusal(line, f"The alias {quoted(event.anchor)} has no finished anchor before it.")
        anchor = self.anchors[event.anchor]
        self.reach_level(len(place) + anchor.levels, line)
        self.count_values(anchor.values, line)
        return anchor.data

    def read_content(self, event: Any, place: Place, line: int) -> Any:
        if isinstance(event, yaml.ScalarEvent):
            self.count_values(1 + len(event.value) // CHARACTERS_PER_VALUE, line)
            return _scalar(event, prose=bool(place) and place[-1] in _PROSE_KEYS)
        self.reach_level(len(place) + 1, line)
        self.count_values(1, line)
        if isinstance(event, yaml.SequenceStartEvent):
            return self.read_list(place)
        return self.read_mapping(place)

    def read_list(self, place: Place) -> list[Any]:
        items: list[Any] = []
        for event in self.events:
            if isinstance(event, yaml.SequenceEndEvent):
                break
            items.append(self.read_value(event, (*place, len(items))))
        return items

    def read_mapping(self, place: Place) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key in self.events:
            if isinstance(key, yaml.MappingEndEvent):
                break
            if not isinstance(key, yaml.ScalarEvent):
                raise self.refusal(_line(key), "A key must be plain text.")
            if key.value in mapping:
                raise self.refusal(_line(key), f"The key {quoted(key.value)} appears twice.")
            value_place = (*place, key.value)
            self.lines[value_place] = _line(key)
            mapping[key.value] = self.read_value(next(self.events), value_place)
        if isinstance(mapping.get("<<"), dict):
            inherited = mapping.pop("<<")
            return {**inherited, **mapping}
        return mapping

    def reach_level(self, level: int, line: int) -> None:
        if level > self.max_nesting:
            raise self.refusal(line, f"This is nested more than {self.max_nesting} deep.")
        self.deepest = max(self.deepest, level)

    def count_values(self, values: int, line: int) -> None:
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
    number = _NUMBER.fullmatch(text)
    if number:
        return float(text) if number["decimals"] else int(text)
    return text
