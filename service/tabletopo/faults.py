"""How Tabletopo says no: one refusal with a stable code, listing every fault at once."""

import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, Literal, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from tabletopo.model import Model
from tabletopo.points import Point

T = TypeVar("T")
M = TypeVar("M", bound=Model)

Code = Literal[
    "unreadable",
    "bad-token",
    "over-quota",
    "not-found",
    "method-not-allowed",
    "stale-version",
    "not-your-turn",
    "session-finished",
    "too-large",
    "invalid",
    "illegal",
    "too-costly",
    "request-reused",
    "rate-limited",
    "internal-error",
    "overloaded",
    "store-unavailable",
]

MOST_FAULTS = 200
"""The faults that one refusal lists."""
MOST_ERRORS = 20_000
"""Past this many of pydantic's errors, even listing them would take too long."""
FAULTS_IN_SUMMARY = 3
LONGEST_QUOTE = 60
"""The characters of a caller's text that stand in a message."""
LONGEST_REASON = 300
"""The characters of pydantic's own wording that stand in a message."""
LARGEST_MEASURE = 1e18
"""A larger measure is reported as this, since it might not fit a float."""
LONGEST_NAME_COMPARED = 80
MOST_NAMES_COMPARED = 500
"""These two bound the time that it takes to suggest a name."""
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,9}")
_NUMBER = re.compile(r"-?[0-9]{1,9}(\.[0-9]{1,9})?")
_BOUND_KEYS = ("le", "lt", "ge", "gt", "max_length", "min_length")
ID_PATTERN = r"^[A-Za-z0-9]+(-[A-Za-z0-9]+)*$"


class Nearest(Model):
    """How to amend a refused edit so that it is accepted. It has the one field that takes the place of the edit's."""

    edit: int
    """The edit's place in `edits`, from 0."""
    by: Point | None = None
    """For a `move`."""
    degrees: float | None = None
    """For a `turn`."""
    at: Point | None = None
    """For an `add`."""


class Fault(Model):
    """One thing that is wrong with a request, a pack or a board."""

    rule: str
    """The stable name of the rule that is broken, such as `trail-length`."""
    message: str
    """What is wrong, in plain words."""
    where: str | None = None
    """The field, piece, trail, row or line at fault."""
    measured: float | None = None
    """The value found, where the rule is a number."""
    limit: float | None = None
    """The bound that the value passed."""
    nearest: Nearest | None = None
    """For an edit of a board: the nearest that would do."""


class Refusal(Exception):
    """A request that will not be carried out. Nothing has changed."""

    def __init__(self, code: Code, faults: Sequence[Fault]) -> None:
        super().__init__(code, faults)
        self.code = code
        self.faults = list(faults[:MOST_FAULTS])

    def __str__(self) -> str:
        summary = " ".join(fault.message for fault in self.faults[:FAULTS_IN_SUMMARY])
        left_out = len(self.faults) - FAULTS_IN_SUMMARY
        return f"{summary} ({left_out} more.)" if left_out > 0 else summary


def refusal(
    code: Code,
    message: str,
    *,
    rule: str | None = None,
    where: str | None = None,
    measured: float | None = None,
    limit: float | None = None,
) -> Refusal:
    """A refusal with a single fault."""
    return Refusal(code, [Fault(rule=rule or code, message=message, where=where, measured=measured, limit=limit)])


def refuse_any(code: Code, faults: Iterable[Fault]) -> None:
    """Raise all the faults as one refusal, if there are any."""
    found = list(faults)
    if found:
        raise Refusal(code, found)


def refuse_over(measured: float, limit: float, what: str, where: str | None = None) -> None:
    """Refuse a number that passes one of the service's limits."""
    if measured > limit:
        measured = min(measured, LARGEST_MEASURE)
        message = f"Too many {what}: {measured:,.0f}, where the limit is {limit:,.0f}."
        raise refusal("invalid", message, rule="limit", where=where, measured=measured, limit=limit)


def quoted(text: object) -> str:
    """A caller's text, cut short enough to stand in a message."""
    words = str(text)
    if len(words) > LONGEST_QUOTE:
        words = words[: LONGEST_QUOTE - len("...")] + "..."
    return f'"{words}"'


def either(words: Iterable[str]) -> str:
    """Words as a list in prose: "a, b or c"."""
    *others, last = list(words) or ["nothing"]
    return f"{', '.join(others)} or {last}" if others else last


def unknown(noun: str, name: str, known: Iterable[str]) -> str:
    """A sentence that says a name is unknown, and offers the nearest known ones."""
    candidates = sorted(known)[:MOST_NAMES_COMPARED]
    nearest = get_close_matches(name[:LONGEST_NAME_COMPARED].lower(), candidates, n=3, cutoff=0.3)
    sentence = f"There is no {noun} {quoted(name)}."
    return f"{sentence} Did you mean {either(nearest)}?" if nearest else sentence


def find(known: Mapping[str, T], name: str, noun: str, *, code: Code = "not-found", where: str | None = None) -> T:
    """Look up an id without regard to case."""
    try:
        return known[name.lower()]
    except KeyError:
        raise refusal(code, unknown(noun, name, known), rule="unknown-id", where=where or noun) from None


def field_path(location: Iterable[int | str]) -> str:
    """A place in a document, as in `pieces[2].outline`."""
    steps = [f"[{step}]" if isinstance(step, int) else f".{step[:LONGEST_QUOTE]}" for step in location]
    return "".join(steps).lstrip(".")


def field_faults(error: ValidationError) -> list[tuple[tuple[int | str, ...], Fault]]:
    """Pydantic's errors as faults, each with its place. Values are left out, since they may be secret."""
    problems = error.errors(include_url=False)[:MOST_FAULTS]
    return [(problem["loc"], _field_fault(problem)) for problem in problems]


def _field_fault(problem: ErrorDetails) -> Fault:
    where = field_path(problem["loc"])
    context = problem.get("ctx", {})
    rule = "invalid-field"
    match problem["type"]:
        case "extra_forbidden":
            rule = "unknown-field"
            message = f"There is no field {quoted(where)}."
        case "missing":
            rule = "missing-field"
            message = f"{where} is required."
        case "model_type":
            message = f"{where or 'The document'} must be a mapping of fields."
        case "float_type" | "int_type" if _is_quoted_number(problem):
            message = f"{where} is a number in quotes, which makes it text. Leave the quotes out."
        case "string_pattern_mismatch" if context["pattern"] == ID_PATTERN:
            message = f"{where}: an id has only letters from a to z, digits and single hyphens."
        case _:
            reason = problem["msg"].removeprefix("Value error, ").rstrip(".")[:LONGEST_REASON]
            message = f"{where}: {reason}." if where else f"{reason}."
    limit = next((context[key] for key in _BOUND_KEYS if key in context), None)
    return Fault(rule=rule, message=message, where=where or None, limit=limit)


def _is_quoted_number(problem: ErrorDetails) -> bool:
    given = problem["input"]
    pattern = _WHOLE_NUMBER if problem["type"] == "int_type" else _NUMBER
    return isinstance(given, str) and pattern.fullmatch(given) is not None


def read_as(model: type[M], data: Any, context: object = None) -> M:
    """Read camelCase data. As in JSON Schema, 3.0 is a whole number. The model's validators are given `context`."""
    try:
        return model.model_validate(data, by_name=False, context=context)
    except ValidationError as error:
        if error.error_count() > MOST_ERRORS:
            message = f"The document has {error.error_count():,} faults, too many to list. Send a small part of it."
            raise refusal("invalid", message, rule="invalid-field") from None
        problems = error.errors(include_input=False, include_url=False)
        if not any(problem["type"] == "int_type" for problem in problems):
            raise
    return model.model_validate(_with_whole_numbers(data), by_name=False, context=context)


def _with_whole_numbers(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _with_whole_numbers(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_with_whole_numbers(item) for item in data]
    if isinstance(data, float) and data.is_integer():
        return int(data)
    return data


def validated(model: type[M], data: Any) -> M:
    """Read a caller's camelCase data as a model, or refuse it with every fault."""
    try:
        return read_as(model, data)
    except ValidationError as error:
        raise Refusal("invalid", [fault for _, fault in field_faults(error)]) from None
