"""The letter and the colour that stand for someone who has no portrait, in both windows."""

from collections import defaultdict
from functools import lru_cache
from zlib import crc32

HERO_COLOURS = ("#1B6157", "#63429F", "#824617", "#30529A", "#485E1C", "#8E346B", "#1E5C78", "#4E566A")
FOE_COLOURS = ("#853840", "#5A4A44", "#8A3A12", "#5E2A4E")
"""White letters have 7:1 contrast with each of these, and of the heroes' colours."""


def initials(name: str, number: int) -> str:
    """Returns the first letter of a name, with a look-alike's number: "T" or "D1"."""
    first = next((letter for letter in name if letter.isalnum()), "?")
    return f"{first.upper()[0]}{number or ''}"


@lru_cache(maxsize=16)
def colours_of(names: tuple[str, ...], hero: bool) -> dict[str, str]:
    """Gives each name its own colour, or the next one that is free, so that those on one side differ."""
    colours, given, taken = HERO_COLOURS if hero else FOE_COLOURS, {}, defaultdict[str, set[str]](set)
    for name in dict.fromkeys(names):
        # Foes are red until their initials need telling apart.
        start = crc32(name.encode(errors="replace")) % len(colours) if hero else 0
        rivals, ring = taken["" if hero else initials(name, 0)], colours[start:] + colours[:start]
        given[name] = next((one for one in ring if one not in rivals), ring[0])
        rivals.add(given[name])
    return given
