"""The wording that the referee's faults share."""

from collections.abc import Iterator

from tabletopo.faults import Fault
from tabletopo.packs.features import Span


def fault(
    rule: str, where: str | None, message: str, measured: float | None = None, limit: float | None = None
) -> Fault:
    return Fault(rule=rule, where=where, message=message, measured=measured, limit=limit)


def size_faults(
    rule: str, where: str, title: str, measured: float, span: Span, sense: str, slack: float = 0
) -> Iterator[Fault]:
    """A fault if a size lies outside its span: "Trail t2 is 9.5 in long; it must be 12 to 36 in." """
    if not span.min - slack - 1e-9 <= measured <= span.max + slack + 1e-9:
        yield fault(
            rule, where, f"{title} is {measured:g} in {sense}; it must be {span} in.", measured, span.clamp(measured)
        )


def count_faults(
    rule: str, where: str, title: str, count: int, least: int, most: int | None, noun: str
) -> Iterator[Fault]:
    if count < least or (most is not None and count > most):
        wanted = f"at least {least}" if most is None else str(most) if least == most else f"{least} to {most}"
        yield fault(
            rule, where, f"{title} has {count} {noun}; it must have {wanted}.", count, least if count < least else most
        )
