"""Finding who is meant by "4 dock thugs"."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from tableside.table.preparation.library import Character

_COUNTED = re.compile(r"(\d{1,4})(?:\s*[x×]\s+|\s*×|\s+|$)(.*)")
_ENDINGS = (
    *(("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man")),
    *(("e", ""), ("n", ""), ("en", ""), ("er", ""), ("nen", ""), ("leute", "mann")),
)
"""English and German plurals, and what each stands for."""
_SHORTEST_STEM = 3
_LONGEST_NAME = 200


def counted(typed: str) -> tuple[int, str]:
    """Returns the count that is typed before a name, or 1, and the name."""
    found = _COUNTED.fullmatch(typed.strip())
    return (int(found[1]), found[2].strip()) if found else (1, typed.strip())


def is_named(character: Character, typed: str) -> bool:
    """Returns whether the text is a character's whole name, in the singular or the plural."""
    wanted, own = _words(typed), _words(character.name)
    return 0 < len(wanted) == len(own) and all(map(_is_same_word, wanted, own))


def found(characters: Sequence[Character], typed: str) -> list[Character]:
    """Returns the characters that match what is typed.

    Whole names come first, then those with words that begin as typed, then those that only hold them.
    """
    wanted = _words(typed)
    if not wanted:
        return [one for one in characters if typed.strip() in one.name]

    def rank(character: Character) -> int | None:
        own = _words(character.name)
        if is_named(character, typed):
            return 0 if own == wanted else 1
        if all(any(each.startswith(word) or _is_same_word(word, each) for each in own) for word in wanted):
            return 2
        everything = " ".join((*own, *_words(character.alias)))
        return 3 if all(any(stem in everything for stem in _stems(word)) for word in wanted) else None

    ranked = [(place, one) for one in characters if (place := rank(one)) is not None]
    return [one for _place, one in sorted(ranked, key=lambda pair: pair[0])]


def _is_same_word(one: str, other: str) -> bool:
    return not _stems(one).isdisjoint(_stems(other))


@lru_cache(maxsize=8192)
def _stems(word: str) -> frozenset[str]:
    stems = (word.removesuffix(ending) + singular for ending, singular in _ENDINGS if word.endswith(ending))
    return frozenset([word, *(stem for stem in stems if len(stem) >= _SHORTEST_STEM)])


@lru_cache(maxsize=8192)
def _words(text: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFKD", text[:_LONGEST_NAME].casefold())
    return tuple(re.findall(r"\w+", "".join(each for each in letters if not unicodedata.combining(each))))
