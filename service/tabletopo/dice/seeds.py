"""Seeds for callers who bring none."""

import secrets

_CONSONANTS = "bdfghjklmnprstvz"
_VOWELS = "aeio"
_SYLLABLES_PER_WORD = 3


def readable_seed(words: int = 3) -> str:
    """Words that can be read out across a table, such as `kemora-tilade-bosive`. Each holds 18 bits."""
    return "-".join([_random_word() for _ in range(words)])


def _random_word() -> str:
    syllables = [secrets.choice(_CONSONANTS) + secrets.choice(_VOWELS) for _ in range(_SYLLABLES_PER_WORD)]
    return "".join(syllables)


def hidden_seed() -> str:
    """A seed of 144 bits, which nobody can find from its commitment."""
    return readable_seed(words=8)
