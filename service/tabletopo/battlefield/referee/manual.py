"""The manual's page of rules. `make schema` runs this module to write docs/referee.md."""

from tabletopo.battlefield.referee.rules import Rule, Subject
from tabletopo.faults import MOST_FAULTS

INTRODUCTION = f"""\
# The referee's rules

<!-- Written by `make schema` from battlefield/referee/rules.py. Edit that file, not this one. -->

Each fault in a verdict of `POST /v1/layouts/check`, or in a refusal from a terrain set-up, names one of these in its
`rule`. Where the rule is a number, the fault has the value `measured` and the `limit`. An answer lists the first
{MOST_FAULTS} faults. The sizes and counts come from the theme's [pack](packs.md), and
[Battlefields](battlefields.md#the-referee) says how things are measured.
"""


def rules_page() -> str:
    """Markdown, with a table of rules for each subject."""
    lines = [INTRODUCTION]
    for subject in Subject:
        lines += [f"## {subject.value}", "", "| Rule | What it demands |", "|---|---|"]
        lines += [f"| `{rule}` | {rule.demand} |" for rule in Rule if rule.subject is subject]
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    print(rules_page(), end="")
