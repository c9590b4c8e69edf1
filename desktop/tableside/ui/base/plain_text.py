"""Makes what a GM typed fit to be drawn among other words. What is saved stays as it was typed."""

import re

from tableside.typed_text import tamed

_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_LETTER = re.compile(f"[{_LETTERS}]")
_WORD = f"[{_LETTERS}]++"
# What may stand inside one right-to-left sentence. The app's own separators, and "12, ", end it.
_BETWEEN = "(?:[ .:;!?'\"’“”«»/%–—\u0300-\u036f\u200c\u200d-]|[0-9]|(?<![0-9]),)*"
_ASIDE = rf"\({_WORD}(?:{_BETWEEN}{_WORD})*+\)"
_RIGHT_TO_LEFT = re.compile(f"{_WORD}(?:{_BETWEEN}(?:{_WORD}|{_ASIDE}))*+[.!?…]*")


def in_reading_order(line: str) -> str:
    """Returns the line with Hebrew or Arabic set apart, so that what is around it stays in order."""
    if not _LETTER.search(line):
        return line
    isolated = _RIGHT_TO_LEFT.sub("\u2067\\g<0>\u2069", line)
    return f"\u200e{isolated}"


def window_title(text: str) -> str:
    # Qt takes a single [*] for the place of its "modified" mark.
    return in_reading_order(tamed(text[:200])).replace("[*]", "[*][*]")
