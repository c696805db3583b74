"""A rough test of an organiser's secret. Anyone who has the announcement can try billions of secrets against it."""

import re

_FEWEST_BITS = 70
_FEWEST_DISTINCT_CHARACTERS = 10

_LONGEST_DICTIONARY_WORD = 12
_BITS_PER_DICTIONARY_WORD = 12
_BITS_PER_LETTER_OF_A_WORD = 2.5
_BITS_PER_RANDOM_LETTER = 3
_BITS_PER_OTHER_CHARACTER = 3.3
"""As much as a random digit holds."""

_KEY_ORDERS = ("abcdefghijklmnopqrstuvwxyz", "qwertyuiopasdfghjklzxcvbnm")
_SHORTEST_RUN = 4
_WORD = r"[^\W\d_]{3,}"
_SEPARATOR = r"[\s-]"
_REPEATED_CHARACTER = r"(.)\1{2,}"
_COUNTING = r"0?12345\d*"
_YEAR = r"(?:19|20)\d\d\b"


def is_guessable(secret: str, event_name: str) -> bool:
    """Whether little is left of a secret once the event's name, runs of keys, years and the like are taken out."""
    rest = _without_runs_of_keys(secret.lower().replace(event_name.lower(), ""))
    words = set(re.findall(_WORD, rest))
    other_characters = re.sub("|".join((_WORD, _SEPARATOR, _REPEATED_CHARACTER, _COUNTING, _YEAR)), "", rest)
    bits = sum(_bits_in(word) for word in words) + _BITS_PER_OTHER_CHARACTER * len(other_characters)
    return bits < _FEWEST_BITS or len(set(rest)) < _FEWEST_DISTINCT_CHARACTERS


def _without_runs_of_keys(text: str) -> str:
    for order in _KEY_ORDERS:
        runs = [order[start : start + _SHORTEST_RUN] for start in range(len(order) - _SHORTEST_RUN + 1)]
        text = re.sub("|".join(runs), "", text)
    return text


def _bits_in(word: str) -> float:
    if len(word) > _LONGEST_DICTIONARY_WORD:
        return _BITS_PER_RANDOM_LETTER * len(word)
    return min(_BITS_PER_DICTIONARY_WORD, _BITS_PER_LETTER_OF_A_WORD * len(word))
