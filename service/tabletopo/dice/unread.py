"""Forms that other tools read, or that players write, and we do not: what each is, and what to write for it."""

import re

_DIE = r"(?:d ?[0-9]+%?|d%)"
_END_OF_WORD = r"(?![a-z])"

# The first that is found names the fault. None matches anything that we read. `\1` is what its first group found.
_FORMS = {
    r"^ ?([/!.][a-z]+|roll) ": r"\1 is a chat command. Send only the dice that follow it",
    r"\[\[": "[[ ]] marks an inline roll. Send only the dice within it",
    r"@(?! ?[0-9])|\?\{": "we do not read attributes and queries, such as @{strength}. Put the number in its place",
    r"[0-9]t\[": "we do not read a roll on a table within dice. Roll on the table itself",
    r"\[": "we do not read a label in square brackets. Put one at the end, after #",
    r"d ?\{": "we do not read dice with faces of their own. Make a table of the faces",
    r"\{": "we do not read groups in braces. Dice of one size are kept or dropped as in 2d20kh1",
    r"ceil|round(?:ed|ing)? up": "we do not read rounding up. Half a D6, rounded up, is (d6+1)/2",
    r"½|half": "half a D6, rounded up, is (d6+1)/2 or d3. Rounded down, it is d6/2",
    r"[0-9)]\(": "we do not read multiplying without a sign. Write it as in 2*(d6+1)",
    r"[0-9]d[0-9]+[bw][0-9]": "we do not read b and w. The best dice are kept as in 3d6kh2, and the worst as in 3d6kl2",
    r"floor|round(?:ed|ing)? down": "division always rounds down here, so 2d6/2 needs no more",
    r"(round|abs|min|max|sqrt) ?\(": r"we do not read functions such as \1(). The least face of a die is as in 2d6min2",
    r"[(,] ?(?:to a )?m(?:in|ax)": "we do not read a least or greatest total. Each die is bounded as in 2d6min2",
    r"d ?f(?![a-z<>=0-9])": "we do not read Fate dice. 4dF has the totals and odds of 4d3-8",
    rf"(?<![a-z])[0-9]*dc{_END_OF_WORD}": "we do not read coins. One is d2-1",
    r"scatter|artillery": "we do not read dice with symbols. Make a table of the faces",
    r"(?<![a-z])(?:dis)?adv": "advantage is 2d20kh1, and disadvantage 2d20kl1",
    r"re-?roll|(?<![a-z])rr": "the only reroll that we read is a single one, as in 2d6ro1 or 2d6ro<=2",
    r"(?<![a-z])r ?(?:[<>=0-9]|$)": (
        "r rerolls once in Foundry, and again and again in Roll20. We read a single reroll, as in 2d6ro1 or 2d6ro<=2"
    ),
    r"!!?p": "we do not read penetrating dice. Dice explode with !, as in 1d6!",
    r"=([<>])": r"the sign is written \1=",
    r"!=": "we do not read !=. Dice explode on a face as in 1d6!5, and are counted as in 10d6>=2",
    r"(?<![a-z])xo": "we do not read dice that explode only once. Dice explode with !, as in 1d6!",
    r"[0-9%](?:x ?(?:[<>=+]|$)|e(?:[0-9<>]|$))|explod": "dice explode with !, as in 1d6! or 1d6!>=5; x multiplies",
    r"[0-9](?:cf|df|sf|f) ?[<>=0-9]": "we do not read failures. Low dice are counted as in 10d6<=1",
    r"[0-9]ms ?[<>=0-9]": "we do not read a margin of success. Take the target off the roll, as in 3d6-10",
    r"[0-9](?:even|odd)": "we do not read counts of even or odd dice. As many are 4 or more, as in 6d6>=4",
    rf"[0-9]mt?{_END_OF_WORD}": "we do not read counts of matching dice",
    rf"[0-9]s[ad]?{_END_OF_WORD}": "we do not sort dice. Leave that out, and the total is the same",
    r"> ?([0-9]+)": r">\1 takes in \1 in Roll20, but not in Foundry. Write >= and the lowest face that you mean",
    r"< ?([0-9]+)": r"<\1 takes in \1 in Roll20, but not in Foundry. Write <= and the highest face that you mean",
    rf"{_DIE}.*?[^0-9+*/d-]([0-9]+) ?\+ ?(?:$|[a-ce-z),])": r"to count the dice that show \1+, write as in 10d6>=\1",
    r"^ ?([0-9]+) ?\+\+? ?$": r"\1+ names no dice. To count the dice that show it, write as in 10d6>=\1",
    rf"- ?[lh]{_END_OF_WORD}|drop|keep|highest|lowest": "dice are dropped as in 4d6dl1, and kept as in 2d6kh1",
    rf"(?:\)|(?<![0-9]){_DIE})d[0-9]|d ?\(": "we do not read a count of dice or of sides that is itself worked out",
    r"^ ?([0-9]*)[kt]([0-9]+)": r"a die is written with d, as in \1d\2. To roll five D10 and keep three, write 5d10kh3",
    r"[0-9][.,][0-9]+(?![0-9]* ?d)": "we read only whole numbers. For a half, divide, as in 2d6/2",
    r"\*\*|\^": "we do not read powers",
    r"[,;]": "we read one expression at a time. Add dice with +, or ask for several rolls",
    r'[0-9] ?(?:["\u201d\u2033]|(?:in|inch|inches|cm)\b)': "leave out the unit, or put it at the end, after #",
}
_PATTERNS = {re.compile(pattern): advice for pattern, advice in _FORMS.items()}


def unread_form(dice_text: str) -> str | None:
    """Why dice that could not be parsed are not read, if they hold a form that we know. They are in lower case."""
    words = " ".join(dice_text.split())
    for pattern, advice in _PATTERNS.items():
        if found := pattern.search(words):
            return found.expand(advice)
    return None
