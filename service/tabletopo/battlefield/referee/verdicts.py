"""The wording that the referee's faults share."""

import re
from collections.abc import Iterator

from tabletopo.battlefield.pieces import Deviation
from tabletopo.battlefield.referee.rules import Rule
from tabletopo.faults import Fault, Refusal
from tabletopo.packs.features import Span

FLOAT_ERROR = 1e-9
"""Inches by which adding slack to a limit can miss the exact sum."""
_PLURAL = re.compile(r"s(?= of the |$)")
"""The ending of the noun in "control points" or in "parts of the kind wall"."""


def fault(
    rule: Rule, where: str | None, message: str, measured: float | None = None, limit: float | None = None
) -> Fault:
    return Fault(rule=rule.value, where=where, message=message, measured=measured, limit=limit)


def illegal(
    rule: Rule, where: str | None, message: str, measured: float | None = None, limit: float | None = None
) -> Refusal:
    """The refusal of a move that breaks one rule."""
    return Refusal("illegal", [fault(rule, where, message, measured, limit)])


def deviation_for(broken: Fault, piece_id: str | None = None) -> Deviation:
    """A fault that a layout admits to. Its rule must be one that may give way."""
    return Deviation.model_validate({"rule": broken.rule, "piece": piece_id, "message": broken.message})


def size_faults(
    rule: Rule, where: str, title: str, measured: float, span: Span, dimension: str, slack: float = 0
) -> Iterator[Fault]:
    """A fault if a size lies outside its span: "Trail t2 is 9.5 in long; it must be 12 to 36 in." """
    least = span.min - slack - FLOAT_ERROR
    most = span.max + slack + FLOAT_ERROR
    if not least <= measured <= most:
        message = f"{title} is {measured:g} in {dimension}; it must be {span} in."
        yield fault(rule, where, message, measured, span.clamp(measured))


def count_faults(
    rule: Rule, where: str | None, title: str, count: int, least: int, most: int | None, noun: str
) -> Iterator[Fault]:
    """A fault if a count is too low or too high: "River p1 has 0 crossings; it must have 1." """
    too_few = count < least
    too_many = most is not None and count > most
    if too_few or too_many:
        counted = _PLURAL.sub("", noun, count=1) if count == 1 else noun
        message = f"{title} has {count} {counted}; it must have {_range_in_words(least, most)}."
        yield fault(rule, where, message, count, least if too_few else most)


def _range_in_words(least: int, most: int | None) -> str:
    if most is None:
        return f"at least {least}"
    if least == most:
        return str(most)
    return f"{least} to {most}"
