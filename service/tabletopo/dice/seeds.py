"""Seeds for callers who bring none."""

import secrets

_CONSONANTS, _VOWELS = "bdfghjklmnprstvz", "aeio"


def readable_seed(words: int = 3) -> str:
    """Words that can be read out across a table, such as `kemora-tilade-bosive`. Each holds 18 bits."""
    syllables = [secrets.choice(_CONSONANTS) + secrets.choice(_VOWELS) for _ in range(3 * words)]
    return "-".join("".join(syllables[at : at + 3]) for at in range(0, len(syllables), 3))


def hidden_seed() -> str:
    """A seed of 144 bits, which nobody can find from its commitment."""
    return readable_seed(8)
