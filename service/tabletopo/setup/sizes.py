"""Real sizes as people type them: `12x8`, `6" by 3/4"`, `30 x 20 cm`."""

import re
import unicodedata

from tabletopo.battlefield.geometry import grid

INCHES_PER_UNIT = {"in": 1.0, "ft": 12.0, "cm": 1 / 2.54, "mm": 1 / 25.4}
_SPELLINGS = {
    "mm": r"mm|millimet(?:re|er)s?",
    "cm": r"cms?|centimet(?:re|er)s?",
    "in": r"inch(?:es)?|ins?|zoll|pouces?|''|[\"\N{DOUBLE PRIME}\N{RIGHT DOUBLE QUOTATION MARK}]",
    "ft": r"ft|feet|foot|['\N{PRIME}]",
}
_UNIT = rf"(?:{'|'.join(_SPELLINGS.values())})(?![a-wyz])\.?"
_FRACTION = r"[0-9]{1,2}/[1-9][0-9]?|[\u00bc-\u00be\u215b-\u215e]"
_DECIMAL = r"[0-9]{1,5}(?:[.,][0-9]{1,20})?|\.[0-9]{1,20}"
_NUMBER = rf"(?:[0-9]{{1,3}}[ -]?)??(?:{_FRACTION})|{_DECIMAL}"
_MEASURE = rf"(?:{_NUMBER})(?: ?{_UNIT})?"
_TIMES = r" ?(?:[x*\N{MULTIPLICATION SIGN}]|by) ?"

SIZE = re.compile(rf"(?<![\w.]){_MEASURE}(?:{_TIMES}{_MEASURE}){{1,2}}(?!\w)", re.IGNORECASE)
"""Two or three measures, within a text whose spaces are single."""
_ONE_MEASURE = re.compile(rf"(?P<number>{_NUMBER})(?: ?(?P<unit>{_UNIT}))?", re.IGNORECASE)
_WHOLE_AND_FRACTION = re.compile(rf"(?P<whole>[0-9]{{1,3}})??[ -]?(?P<fraction>{_FRACTION})")


def unit_in(text: str) -> str | None:
    """The unit that a text such as "Length (cm)" names."""
    for unit, spellings in _SPELLINGS.items():
        if re.search(rf"(?<![a-z])(?:{spellings})(?![a-z])", text, re.IGNORECASE):
            return unit
    return None


def read_measures(text: str, usual_unit: str = "in") -> list[float] | None:
    """The inches of each measure, or None if the text is anything else. One unit serves all measures that have none."""
    parts = [_ONE_MEASURE.fullmatch(part) for part in re.split(_TIMES, " ".join(text.split()), flags=re.IGNORECASE)]
    measures = [(_number(part["number"]), unit_in(part["unit"] or "")) for part in parts if part]
    if len(measures) < len(parts):
        return None
    named_units = [unit for _, unit in measures if unit]
    shared_unit = named_units[-1] if named_units else usual_unit
    return [grid(number * INCHES_PER_UNIT[unit or shared_unit]) for number, unit in measures]


def _number(text: str) -> float:
    mixed = _WHOLE_AND_FRACTION.fullmatch(text)
    if mixed is None:
        return float(text.replace(",", "."))
    numerator, slash, denominator = mixed["fraction"].partition("/")
    fraction = int(numerator) / int(denominator) if slash else unicodedata.numeric(numerator)
    return int(mixed["whole"] or 0) + fraction


def without_size(text: str, usual_unit: str = "in") -> tuple[str, list[float] | None]:
    """A name such as "Ruin (8x6)" less its last size, and that size in inches."""
    text = " ".join(text.split())
    sizes = list(SIZE.finditer(text))
    if not sizes:
        return text, None
    before, after = text[: sizes[-1].start()], text[sizes[-1].end() :]
    if before.endswith("(") and after.startswith(")"):
        before, after = before[:-1], after[1:]
    name = f"{before.rstrip(' ,-')} {after.lstrip()}".strip()
    return name, read_measures(sizes[-1][0], usual_unit)
