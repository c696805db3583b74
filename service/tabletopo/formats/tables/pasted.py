"""Plain text, as pasted from a rulebook: numbered rows among paragraphs, or a bare list."""

import re
from dataclasses import dataclass, field

from tabletopo.formats.tables import cells as c
from tabletopo.formats.tables.found import Found, Row
from tabletopo.formats.tables.markup import from_html
from tabletopo.packs.tables import DASHES

_NUMBER = rf"[{DASHES}+]?\d{{1,9}}"
ROW = re.compile(
    rf"(?:[-*•] )?({_NUMBER}(?: ?(?:[{DASHES}~]{{1,2}}|to|or|[/,&]) ?{_NUMBER}|\+| or (?:more|higher|less|lower))?)"
    rf"(?:[.:)]? [{DASHES}:] |[.:)]?(?: |$)|[:)]|[.{DASHES}](?=[^\W\d]))(.*)"
)
_ROLL_LAST = re.compile(rf"(.*?[^\W\d]\.?)[:,]? (?:[{DASHES}] )?\(?(\d{{1,9}}(?: ?[{DASHES}] ?\d{{1,9}}|\+)?)\)?")
_NAME_THEN_TEXT = re.compile(rf"(.{{1,60}}?)(?: ?[{DASHES}] |: )(.+)")
_RUN_IN_NAME = re.compile(
    r"([A-Z]\S*(?: (?:(?:of|the|and|or|in) )*[A-Z]\S*){0,5}?) "
    r"((?:(?:The|Your?|An?) |[A-Z][a-z]* (?!of |the [A-Z])[a-z]).*)"
)
"""A name in capitals that runs straight on into its first sentence."""
SHORT = 60

Line = tuple[int, str]


@dataclass
class _Entry:
    line: int
    roll: str
    words: str
    below: list[Line] = field(default_factory=list)


def _is_title(line: str) -> bool:
    return len(line) <= SHORT and not line.endswith((".", ",", ";", "!", "?", ").")) and not line[0].islower()


def _is_heading(line: str) -> bool:
    """Whether a line is like "2D6 Result" or "d100 This place is..."."""
    return bool(c.DICE.match(line)) and len(line) <= SHORT and (not line.endswith(".") or line.endswith("..."))


def _row(line: str, before: str) -> re.Match[str] | None:
    match = ROW.fullmatch(line)
    # A paragraph may wrap just before a number.
    wraps = len(before) > SHORT - 10 and before[-1].isalnum() and match is not None and match[2][:1].islower()
    return match if match and not wraps and (c.roll_ends(match[1]) or c.is_date(match[1])) else None


def _lines(text: str) -> list[Line]:
    """The lines that are not blank, with each row on a line of its own and its roll at the front."""
    lines = []
    for number, line in enumerate(text.replace("**", "").split("\n"), start=1):
        columns = [" ".join(part.split()) for part in re.split(r"(?<=\S)\s{3,}(?=[0-9])", line)]
        side_by_side = all((match := ROW.fullmatch(part)) and match[2] for part in columns)
        lines += [(number, part) for part in (columns if side_by_side else [" ".join(line.split())]) if part]
    last = [_ROLL_LAST.fullmatch(line) if len(line) < 500 and not ROW.fullmatch(line) else None for _, line in lines]
    ends = [c.roll_ends(match[2]) for match in last if match]
    if 2 * len(ends) > len(lines) and any(each and each[0] != each[1] for each in ends):
        return [(n, f"{match[2]} {match[1]}" if match else line) for (n, line), match in zip(lines, last, strict=True)]
    return lines


def read_pasted(text: str) -> list[Found]:
    lines = _lines(text)
    preamble: list[Line] = []
    entries: list[_Entry] = []
    rolls: set[str] = set()
    tables, before = [], ""
    for number, line in lines:
        if dated := re.match(r"(\S+) (.*)", line):
            dated = dated if c.is_date(dated[1]) else None
        if not (match := dated or _row(line, before)):
            (entries[-1].below if entries else preamble).append((number, line))
        else:
            between = entries[-1].below if entries else []
            restarts = (
                match[1] in rolls and (c.roll_ends(match[1]) or (0,))[0] == (c.roll_ends(entries[0].roll) or (0,))[0]
            )
            if between and (restarts or _is_heading(between[-1][1])):
                next_preamble = _split_off(entries[-1], more=True)
                tables.append(_table(preamble, entries))
                preamble, entries, rolls = next_preamble, [], set()
            entries.append(_Entry(number, match[1], match[2]))
            rolls.add(match[1])
        before = line
    if not entries:
        return _bare_list(lines)
    rest = _split_off(entries[-1], more=False)
    tables.append(_table(preamble, entries))
    for number, _ in rest[:1]:
        tables[-1].warn("ignored", f"line {number}", "The text from here on is no part of the table, and was left out.")
    return tables


def _split_off(last: _Entry, *, more: bool) -> list[Line]:
    """Take from a table's last row the lines that belong to whatever follows."""
    lines = [line for _, line in last.below]
    ended = [at for at, line in enumerate(lines) if _is_title(line) and (at == 0 or not lines[at - 1][-1].isalnum())]
    ended = [at for at in ended if at or more]
    start = min(ended, default=len(lines) - more)
    last.below, rest = last.below[:start], last.below[start:]
    return rest


def _introduced(found: Found, preamble: list[Line]) -> None:
    """Take the name, the dice and the description from the lines above the rows."""
    lines = [line for _, line in preamble]
    found.text = "\n".join(
        line.removeprefix("###").strip().replace("\\n", "\n") for line in lines if line.startswith("###")
    )
    lines = [line for line in lines if not line.startswith("###")]
    titles = [line for line in lines[-4:] if _is_title(line) and not _is_heading(line)]
    if heading := next((line for line in lines[::-1][:2] if _is_heading(line)), None):
        found.dice = c.dice_in(heading)
        rest = c.DICE.sub("", heading, count=1).strip(" :-")
        titles += [rest] if rest.lower() not in ("", "result", "results", "roll") and not titles else []
    elif lines and (match := _NAME_THEN_TEXT.fullmatch(lines[-1])) and c.dice_in(match[2]):
        titles.append(match[1])
    if titles:
        found.dice = found.dice or c.dice_in(titles[-1])
        found.name = re.sub(r"\s*\((?:roll )?\w*d\d+\)", "", titles[-1].lstrip("# "), flags=re.IGNORECASE)
    # Dice that a sentence merely mentions count only if it tells you to roll them.
    told = (re.search(r"\broll(?:s|ing)? (?:an? |one )?(\S+)", line, re.IGNORECASE) for line in lines[::-1][:2])
    found.dice = found.dice or next(filter(None, (c.dice_in(match[1]) for match in told if match)), None)


def _table(preamble: list[Line], entries: list[_Entry]) -> Found:
    found = Found(entries[0].line)
    _introduced(found, preamble)
    wrapped = any(line[0].islower() for entry in entries for _, line in entry.below)
    run_in = wrapped and all(_RUN_IN_NAME.fullmatch(entry.words) for entry in entries)
    for entry in entries:
        where, words, below = f"line {entry.line}", entry.words, [line for _, line in entry.below]
        if not words and below:
            words, *below = below
        if match := (_RUN_IN_NAME if run_in else _NAME_THEN_TEXT).fullmatch(words) if "###" not in words else None:
            words, below = match[1], [match[2], *below]
        elif wrapped and below and below[0][0].islower():
            words, below = " ".join([words, *below]), []
        name, text = c.name_and_text(from_html(words), from_html((" " if wrapped else "\n").join(below)))
        found.rows.append(Row(where, name, text, c.roll_ends(entry.roll)))
        if c.is_date(entry.roll):
            found.fault("date", where, f"{entry.roll} is a range that a spreadsheet turned into a date.")
    return found


def _bare_list(lines: list[Line]) -> list[Found]:
    """One result to a line. Paragraphs are no list."""
    if not lines or any(len(line) > c.LONGEST_NAME and "###" not in line for _, line in lines):
        return []
    found = Found(lines[0][0])
    # A title stands apart, or is marked as one.
    apart = len(lines) > 2 and lines[1][0] > lines[0][0] + 1 and lines[2][0] == lines[1][0] + 1
    first = lines[0][1]
    above = int(apart or _is_heading(first) or bool(re.search(r"^#|:$|\((?:roll )?\d*d\d+\)$", first, re.IGNORECASE)))
    while above < len(lines) and lines[above][1].startswith("#"):
        above += 1
    _introduced(found, lines[:above])
    for number, line in lines[above:]:
        found.rows.append(Row(f"line {number}", *c.name_and_text(from_html(re.sub(r"^[-*•] ", "", line)))))
    return [found] if len(found.rows) > 1 else []
