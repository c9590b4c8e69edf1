"""Tells which skill a name means, however a sheet spells it."""

import re
from functools import lru_cache

from tableside.systems.mechwarrior.house_rules import english_names

_BETWEEN_PARTS = re.compile(r"[/\\:,()\[\]]|\s[-–]\s")
_ENDING = re.compile(r"(ing|[eo]rs?|s)$")
_SHORTEST_STEM = 4


def _shortened(text: str, one_word: bool) -> str:
    """Returns the only usual skill that this is short for, or another form of, as "gunner" is."""
    stem = _ENDING.sub("", text)
    names = ((name, skill) for name, skill in english_names().items() if not (one_word and " " in name))
    found = {skill for name, skill in names if len(stem) >= _SHORTEST_STEM and name.startswith(stem)}
    return found.pop() if len(found) == 1 else ""


@lru_cache(maxsize=1024)
def parts(name: str) -> tuple[str, ...]:
    """Returns the parts of a name, with the usual skill among them first and in English."""
    pieces = [" ".join(part.split()) for part in _BETWEEN_PARTS.split(name.casefold()) if part.strip()]
    words = " ".join(pieces).replace("-", " ").split()
    for each, one_word in ((pieces, False), (words, True)):
        for meant in (
            [english_names().get(one) for one in each],
            [_shortened(one, one_word) for one in each],
        ):
            for at, skill in enumerate(meant):
                if skill:
                    return (skill, *each[:at], *each[at + 1 :])
    return tuple(pieces) or ("",)


def identity(name: str) -> str:
    """Returns what "Gunnery/Mech" and "Mech Gunner" have in common."""
    return "/".join(parts(name))


def family(name: str) -> str:
    """Returns what "Gunnery/Mech", "Aerospace/Gunner" and "gunnery" have in common."""
    return parts(name)[0]
