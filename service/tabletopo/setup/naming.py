"""Which of a theme's kinds a name means: "Hills", "low hill", "Stone wall (long)", "biulding".

An event's boards depend on what is found here, so a name that finds a kind must always find the same.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from weakref import WeakKeyDictionary

from tabletopo.faults import either, quoted
from tabletopo.packs.catalogue import ThemeRules
from tabletopo.packs.features import Feature, kinds_of

Words = tuple[str, ...]

SECTION_WORDS = frozenset({"section", "segment", "bend", "curve", "straight", "stretch", "tile"})
_QUALIFIERS = SECTION_WORDS | {
    *("large", "big", "huge", "medium", "small", "little", "tiny", "long", "short", "tall", "low", "high"),
    *("round", "oval", "square", "curved", "corner", "old", "new", "painted", "unpainted"),
    *("piece", "base", "template", "marker", "set", "terrain"),
}
"""Words that may follow the noun in a name without changing what the thing is."""
_ASIDE = re.compile(r"[(\[,:/]| - | (?:with|of|on|in|from|for|and|&) ", re.IGNORECASE)
"""What follows one of these is not the thing itself, as in "Hill with tower"."""
_SHORTEST_WITH_A_WRONG_LETTER = 6
"""In a shorter word, one wrong letter makes another thing: a mill is no hill, and a well no wall."""
_SHORTEST_WITH_A_LOST_LETTER = 5
_MOST_KINDS_IN_A_MESSAGE = 30


def words_of(text: str) -> Words:
    """In lower case and in the singular, without punctuation."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    return tuple(_singular(word) for word in re.findall(r"[^\W_]+", plain))


def _singular(word: str) -> str:
    if word.endswith("ies") and len(word) > len("ties"):
        return word.removesuffix("ies") + "y"
    if word.endswith(("sses", "shes", "ches", "xes")):
        return word.removesuffix("es")
    if word.endswith(("ss", "us")) or len(word) <= len("gas"):
        return word
    return word.removesuffix("s")


def is_misspelling(typed: str, right: str) -> bool:
    """Whether one slip of the fingers parts two words: a letter doubled, swapped, lost, added or wrong.

    The first letter must be right, since a bridge is no ridge.
    """
    if abs(len(typed) - len(right)) > 1 or typed[:1] != right[:1]:
        return False
    shorter, longer = sorted((typed, right), key=len)
    slip = next((place for place, letter in enumerate(shorter) if letter != longer[place]), len(shorter))
    if len(shorter) < len(longer):
        is_doubled = slip > 0 and longer[slip] == longer[slip - 1]
        return shorter[slip:] == longer[slip + 1 :] and (is_doubled or len(shorter) >= _SHORTEST_WITH_A_LOST_LETTER)
    is_swapped = typed[slip : slip + 2] == right[slip : slip + 2][::-1] and typed[slip + 2 :] == right[slip + 2 :]
    is_wrong = typed[slip + 1 :] == right[slip + 1 :] and len(right) >= _SHORTEST_WITH_A_WRONG_LETTER
    return is_swapped or is_wrong


def _thing_in(name: str) -> Words:
    """A name's words up to its noun: those of "Old stone wall" in "Old stone wall B (painted)"."""
    words = words_of(_ASIDE.split(name, maxsplit=1)[0])
    while len(words) > 1 and (words[-1] in _QUALIFIERS or len(words[-1]) == 1 or words[-1][0].isdigit()):
        words = words[:-1]
    return words


class Names:
    """What some features are called: by their kinds first, and then by their other names."""

    def __init__(self, features: Iterable[Feature]) -> None:
        own: defaultdict[Words, set[str]] = defaultdict(set)
        others: defaultdict[Words, set[str]] = defaultdict(set)
        crossings = set()
        for feature in features:
            if feature.fitting:
                crossings.add(feature.kind)
            own[words_of(feature.kind)].add(feature.kind)
            for name in (feature.name, *(variant.name for variant in feature.variants), *(feature.also_called or ())):
                others[words_of(name)].add(feature.kind)
        self._kinds = {phrase: kinds for phrase, kinds in (others | own).items() if phrase}
        self._by_letters = self._index("".join)
        self._by_sorted_words = self._index(_in_order)
        # A noun alone finds no crossing: a club's "Trees" are not fallen trees, nor its "Stones" stepping stones.
        self._by_noun = {noun: kinds - crossings for noun, kinds in self._index(lambda phrase: phrase[-1]).items()}
        self._words: defaultdict[tuple[str, int], set[str]] = defaultdict(set)
        """By first letter and length, which a slip hardly changes."""
        for word in chain.from_iterable(self._kinds):
            self._words[word[0], len(word)].add(word)

    def _index(self, key: Callable[[Words], str]) -> dict[str, set[str]]:
        index: dict[str, set[str]] = {}
        for phrase, kinds in self._kinds.items():
            index.setdefault(key(phrase), set()).update(kinds)
        return index

    def spelt(self, name: str) -> list[str]:
        """The kinds that have this very name, whatever its letter case, number, spacing and order of words."""
        return self._called(words_of(name))

    def meant(self, name: str) -> list[str]:
        """The kinds that a name may mean. There are several where it is ambiguous."""
        words, thing = words_of(name), _thing_in(name)
        return self._matching(words, thing) or self._matching(self._corrected(words), self._corrected(thing))

    def _matching(self, words: Words, thing: Words) -> list[str]:
        if found := self._called(words):
            return found
        for start in range(len(thing)):
            if thing[start:] in self._kinds:
                return sorted(self._kinds[thing[start:]])
        return sorted(self._by_noun.get(thing[-1], ())) if thing else []

    def _called(self, words: Words) -> list[str]:
        kinds = self._kinds.get(words) or self._by_letters.get("".join(words))
        return sorted(kinds or self._by_sorted_words.get(_in_order(words), set()))

    def _corrected(self, words: Words) -> Words:
        return tuple(self._corrected_word(word) for word in words)

    def _corrected_word(self, word: str) -> str:
        lengths = range(len(word) - 1, len(word) + 2)
        similar = [right for length in lengths for right in self._words.get((word[0], length), ())]
        near = [] if word in similar else [right for right in similar if is_misspelling(word, right)]
        return near[0] if len(near) == 1 else word


def _in_order(words: Words) -> str:
    return " ".join(sorted(words))


def crossing_kinds(rules: ThemeRules) -> list[str]:
    """The theme's fords, bridges and the like."""
    kinds = []
    for feature in rules.kinds.values():
        if feature.line:
            kinds += kinds_of(feature.line.crossings.features) if feature.line.crossings else []
            kinds += kinds_of(feature.line.bridges)
    return list(dict.fromkeys(kinds))


def stock_kinds(rules: ThemeRules) -> list[str]:
    """The kinds that a stock can name: pieces, and then crossings."""
    return [*rules.piece_kinds, *crossing_kinds(rules)]


_NAMES: WeakKeyDictionary[ThemeRules, Names] = WeakKeyDictionary()


def names_in(rules: ThemeRules) -> Names:
    if rules not in _NAMES:
        _NAMES[rules] = Names(rules[kind] for kind in stock_kinds(rules))
    return _NAMES[rules]


def kinds_meant(name: str, rules: ThemeRules) -> list[str]:
    """The kinds that a name may mean. The id of a part means that part, which no stock counts."""
    return [name] if name in rules.kinds else names_in(rules).meant(name)


def kind_named(name: str, rules: ThemeRules) -> str | None:
    """The one kind of piece or crossing that a name means, if there is one."""
    kinds = kinds_meant(name, rules)
    if len(kinds) == 1 and (not rules[kinds[0]].fitting or kinds[0] in crossing_kinds(rules)):
        return kinds[0]
    return None


def why_unnamed(name: str, themes: Sequence[ThemeRules]) -> str:
    """A sentence on a name that means no one kind in any of these themes."""
    for rules in themes:
        kinds = kinds_meant(name, rules)
        if len(kinds) > 1:
            return f"In {rules.theme.id}, {quoted(name)} could be {either(kinds)}. Say which it stands in for."
    if any(name in rules.kinds for rules in themes):
        return f"Stock counts whole pieces and crossings, and {name} is only a part of one."
    known = sorted({kind for rules in themes for kind in stock_kinds(rules)})
    theme_ids = either(dict.fromkeys(rules.theme.id for rules in themes))
    return (
        f"There is no kind {quoted(name)} in {theme_ids}. "
        f"Leave it out, or say which it stands in for: {either(known[:_MOST_KINDS_IN_A_MESSAGE])}."
    )
