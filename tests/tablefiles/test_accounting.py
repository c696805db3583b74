"""Nothing in a table goes missing in silence. Every word of a generated file is its own, so each can be looked for."""

import json
import random
import re
from itertools import count, pairwise

import pytest

from tests.tablefiles.files import WRITERS, read

SEEDS = range(40)
WORD = re.compile(r"Zq[a-j]+")


class Author:
    """Writes tables, and remembers the result of each total."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self._numbers = count(100)
        self.results = []
        """For each table, its names by total."""

    def word(self):
        return "Zq" + "".join("abcdefghij"[int(digit)] for digit in str(next(self._numbers)))

    def sometimes(self):
        return self.random.random() < 0.35

    def entries(self, texts):
        sides = self.random.choice([6, 8, 10, 12, 20])
        cuts = sorted(self.random.sample(range(2, sides + 1), self.random.randint(3, 5)))
        entries = []
        self.results.append({})
        for low, stop in pairwise([1, *cuts, sides + 1]):
            name = self.word()
            self.results[-1] |= dict.fromkeys(range(low, stop), name)
            roll = str(low) if stop == low + 1 else f"{low}-{stop - 1}"
            entries.append([roll, name, *(self.word() for _ in range(texts))])
        return f"d{sides}", entries

    def grid(self):
        """One table, with what people put round and in it."""
        dice, entries = self.entries(texts=self.random.randint(0, 2))
        width = len(entries[0])
        header = [dice, *(self.word() for _ in range(width - 1))]
        shape = self.random.choice(["down", "down", "halves", "across"])
        if shape == "across":
            rows = [list(row) for row in zip(header, *entries, strict=True)]
        elif shape == "halves":
            half = (len(entries) + 1) // 2
            gap = [""] * self.sometimes()
            right = [*entries[half:], [""] * width]
            rows = [left + gap + beside for left, beside in zip(entries[:half], right, strict=False)]
            if not self.sometimes():
                rows.insert(0, header + gap + self.random.choice([header, [""] * width]))
        else:
            rows = [] if self.sometimes() else [header]
            for entry in entries:
                rows.append(entry)
                if self.sometimes():
                    rows.append(self.random.choice([[self.word()], ["", self.word()], ["Note:", self.word()]]))
        above = [[self.word()] for _ in range(self.random.randint(1, 2))]
        below = [[f"* {self.word()}"]] * self.sometimes()
        return above + rows + below

    def sheet(self):
        return self.grid() + ([[], *self.grid()] if self.sometimes() else [])

    def text(self):
        dice, entries = self.entries(texts=1)
        lines = [self.word(), *[f"{self.word()} and so on."] * self.sometimes(), *[f"{dice} Result"] * self.sometimes()]
        for roll, name, text in entries:
            lines.append(f"{roll} {name}: {text} reaches no further than")
            if self.sometimes():
                lines.append(f"{self.random.randint(30, 40)} inches {self.word()}.")
            if self.sometimes():
                lines.append(f"{self.word()} also holds.")
        return "\n".join(lines)


def assert_all_is_accounted_for(author, written, imported):
    told = imported.pack + " ".join(warning.message for warning in imported.warnings)
    assert set(WORD.findall(written)) - set(WORD.findall(told)) == set()
    shown = " ".join(cell for part in imported.parts for row in part.rows for cell in row.cells)
    assert set(WORD.findall(shown)) == set(WORD.findall(written))
    results = [
        {total: WORD.findall(entry.name)[0] for entry in table.entries for total in range(entry.min, entry.max + 1)}
        for table in imported.tables
    ]
    assert results == author.results


@pytest.mark.parametrize("format", WRITERS)
def test_every_cell_is_in_the_pack_or_a_warning_and_every_roll_gives_its_result(format):
    for seed in SEEDS:
        author = Author(seed)
        sheet = author.sheet()
        assert_all_is_accounted_for(author, json.dumps(sheet), read(WRITERS[format](sheet)))


def test_every_line_is_in_the_pack_or_a_warning_and_every_roll_gives_its_result():
    for seed in SEEDS:
        author = Author(seed)
        text = "\n\n".join(author.text() for _ in range(1 + seed % 2))
        assert_all_is_accounted_for(author, text, read(text))


def test_no_word_of_any_grid_at_all_is_lost():
    """Whatever is made of a jumble, each word is in the pack or a warning, or its part says why it was left out."""
    for seed in range(600):
        author = Author(seed)
        scraps = ["", "", "1", "2", "3", "1-2", "3-4", "4+", "d4", "Name", "Weight", *[None] * 8]
        width = author.random.randint(1, 5)
        grid = [[author.random.choice(scraps) for _ in range(width)] for _ in range(author.random.randint(2, 6))]
        for number, row in enumerate(grid[seed % 3 :], start=1):
            row[0] = str(number) if seed % 2 else row[0]
        text = WRITERS["tsv"]([[author.word() if cell is None else cell for cell in row] for row in grid])
        if not WORD.search(text):
            continue
        imported = read(text, format="tsv", preview=True)
        told = imported.pack + " ".join(warning.message for warning in imported.warnings)
        left_out = [part for part in imported.parts if part.faults or not part.tables]
        told += " ".join(cell for part in left_out for row in part.rows for cell in row.cells)
        assert set(WORD.findall(text)) <= set(WORD.findall(told)), text
