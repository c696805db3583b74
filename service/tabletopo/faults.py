"""How Tabletopo says no: one refusal with a stable code, listing every fault at once."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, Literal, TypeVar

from pydantic import ValidationError

from tabletopo.model import Model

T = TypeVar("T")
M = TypeVar("M", bound=Model)

Code = Literal[
    "unreadable",
    "bad-token",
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
MOST_ERRORS = 20_000
ID_PATTERN = r"^[A-Za-z0-9]+(-[A-Za-z0-9]+)*$"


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


class Refusal(Exception):
    """A request that will not be carried out. Nothing has changed."""

    def __init__(self, code: Code, faults: Sequence[Fault]) -> None:
        super().__init__(code, faults)
        self.code = code
        self.faults = list(faults[:MOST_FAULTS])

    def __str__(self) -> str:
        more = len(self.faults) - 3
        return " ".join(fault.message for fault in self.faults[:3]) + (f" ({more} more.)" if more > 0 else "")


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
    if found := list(faults):
        raise Refusal(code, found)


def refuse_over(measured: float, limit: float, what: str, where: str | None = None) -> None:
    """Refuse a number that passes one of the service's limits."""
    if measured > limit:
        measured = min(measured, 1e18)
        message = f"Too many {what}: {measured:,.0f}, where the limit is {limit:,.0f}."
        raise refusal("invalid", message, rule="limit", where=where, measured=measured, limit=limit)


def quoted(text: object) -> str:
    """A caller's text, cut short enough to stand in a message."""
    words = str(text)
    return f'"{words}"' if len(words) <= 60 else f'"{words[:57]}..."'


def either(words: Iterable[str]) -> str:
    """Words as a list in prose: "a, b or c"."""
    *others, last = list(words) or ["nothing"]
    return f"{', '.join(others)} or {last}" if others else last


def unknown(noun: str, name: str, known: Iterable[str]) -> str:
    """A sentence that says a name is unknown, and offers the nearest known ones."""
    nearest = get_close_matches(name[:80].lower(), sorted(known)[:500], n=3, cutoff=0.3)
    return f"There is no {noun} {quoted(name)}." + (f" Did you mean {either(nearest)}?" if nearest else "")


def find(known: Mapping[str, T], name: str, noun: str, *, code: Code = "not-found", where: str | None = None) -> T:
    """Look up an id without regard to case."""
    try:
        return known[name.lower()]
    except KeyError:
        raise refusal(code, unknown(noun, name, known), rule="unknown-id", where=where or noun) from None


def field_path(location: Iterable[int | str]) -> str:
    """A place in a document, as in `pieces[2].outline`."""
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step[:60]}" for step in location).lstrip(".")


def field_faults(error: ValidationError) -> list[tuple[tuple[int | str, ...], Fault]]:
    """Pydantic's errors as faults, each with its place. Values are left out, since they may be secret."""
    found = []
    for each in error.errors(include_url=False, include_input=False)[:MOST_FAULTS]:
        where = field_path(each["loc"])
        context = each.get("ctx", {})
        bounds = [context[key] for key in ("le", "lt", "ge", "gt", "max_length", "min_length") if key in context]
        if each["type"] == "extra_forbidden":
            rule, message = "unknown-field", f"There is no field {quoted(where)}."
        elif each["type"] == "missing":
            rule, message = "missing-field", f"{where} is required."
        elif each["type"] == "model_type":
            rule, message = "invalid-field", f"{where or 'The document'} must be a mapping of fields."
        elif each["type"] == "string_pattern_mismatch" and context["pattern"] == ID_PATTERN:
            rule, message = "invalid-field", f"{where}: an id has only letters from a to z, digits and single hyphens."
        else:
            reason = each["msg"].removeprefix("Value error, ").rstrip(".")[:300]
            rule, message = "invalid-field", f"{where}: {reason}." if where else f"{reason}."
        fault = Fault(rule=rule, message=message, where=where or None, limit=bounds[0] if bounds else None)
        found.append((each["loc"], fault))
    return found


def read_as(model: type[M], data: Any) -> M:
    """Read camelCase data. As in JSON Schema, 3.0 is a whole number."""
    try:
        return model.model_validate(data, by_name=False)
    except ValidationError as error:
        if error.error_count() > MOST_ERRORS:
            message = f"The document has {error.error_count():,} faults, too many to list. Send a small part of it."
            raise refusal("invalid", message, rule="invalid-field") from None
        if not any(each["type"] == "int_type" for each in error.errors(include_input=False, include_url=False)):
            raise
    return model.model_validate(_with_whole_numbers(data), by_name=False)


def _with_whole_numbers(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _with_whole_numbers(each) for key, each in data.items()}
    if isinstance(data, list):
        return list(map(_with_whole_numbers, data))
    return int(data) if isinstance(data, float) and data.is_integer() else data


def validated(model: type[M], data: Any) -> M:
    """Read a caller's camelCase data as a model, or refuse it with every fault."""
    try:
        return read_as(model, data)
    except ValidationError as error:
        raise Refusal("invalid", [fault for _, fault in field_faults(error)]) from None
