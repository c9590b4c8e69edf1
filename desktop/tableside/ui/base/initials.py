"""The letter and the colour that stand for someone who has no portrait, in both windows."""

from functools import lru_cache
from zlib import crc32

HERO_COLOURS = ("#1B6157", "#63429F", "#824617", "#30529A", "#485E1C", "#8E346B", "#1E5C78", "#4E566A")
FOE_COLOUR = "#853840"
"""White letters have 7:1 contrast with this, and with each of the heroes' colours."""


def initials(name: str, number: int) -> str:
    """Returns the first letter of a name, with a look-alike's number: "T" or "D1"."""
    first = next((letter for letter in name if letter.isalnum()), "?")
    return f"{first.upper()[0]}{number or ''}"


@lru_cache(maxsize=16)
def hero_colours(names: tuple[str, ...]) -> dict[str, str]:
    """Gives each name its own colour, or the next one that is free, so that a party's colours differ."""
    given: dict[str, str] = {}
    for name in dict.fromkeys(names):
        start, taken = crc32(name.encode(errors="replace")) % len(HERO_COLOURS), set(given.values())
        ring = HERO_COLOURS[start:] + HERO_COLOURS[:start]
        given[name] = next((one for one in ring if one not in taken), ring[0])
    return given
