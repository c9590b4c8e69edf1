"""Makes what a GM typed fit to be drawn among other words. What is saved stays as it was typed."""

import re
import unicodedata

_MOST_MARKS = 3
_BREAKS = re.compile("\r\n|[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_DIRECTION_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_LETTER = re.compile(f"[{_LETTERS}]")
_WORD = f"[{_LETTERS}]++"
# What may stand inside one right-to-left sentence. The app's own separators, and "12, ", end it.
_BETWEEN = "(?:[ .:;!?'\"’“”«»/%–—\u0300-\u036f\u200c\u200d-]|[0-9]|(?<![0-9]),)*"
_ASIDE = rf"\({_WORD}(?:{_BETWEEN}{_WORD})*+\)"
_RIGHT_TO_LEFT = re.compile(f"{_WORD}(?:{_BETWEEN}(?:{_WORD}|{_ASIDE}))*+[.!?…]*")


def tamed(text: str) -> str:
    """One line, without direction overrides, or accents stacked until they run over the lines above."""
    line = _BREAKS.sub(" ", text)
    if line.isascii():
        return line
    kept, marks = [], 0
    for letter in _DIRECTION_CONTROLS.sub("", line):
        kind = unicodedata.category(letter)
        is_mark = kind in ("Mn", "Me")
        if kind != "Cf":
            marks = marks + 1 if is_mark else 0
        if marks <= _MOST_MARKS or not is_mark:
            kept.append(letter)
    return "".join(kept)


def in_reading_order(line: str) -> str:
    """Sets Hebrew or Arabic apart, so that it cannot pull the numbers and words around it out of order."""
    if not _LETTER.search(line):
        return line
    isolated = _RIGHT_TO_LEFT.sub("\u2067\\g<0>\u2069", line)
    return f"\u200e{isolated}"


def window_title(text: str) -> str:
    # Qt takes a single [*] for the place of its "modified" mark.
    return in_reading_order(tamed(text[:200])).replace("[*]", "[*][*]")
