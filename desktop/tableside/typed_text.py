"""Makes what a GM typed safe to show or print. What is saved stays as it was typed."""

import re
import unicodedata

AS_MINUS = str.maketrans("−–—‐", "----")
"""Turns each dash that people type for a minus into the plain one."""

_MOST_MARKS = 3
_BREAKS = re.compile("\r\n|[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_LINE_ENDS = re.compile("\r\n|[\n\r\x85\u2028\u2029]")
_DIRECTION_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def without_controls(text: str) -> str:
    """Returns the text with no control character but the line feed. Most of the others become spaces."""
    lines = _LINE_ENDS.split(_DIRECTION_CONTROLS.sub("", text))
    return "\n".join(_BREAKS.sub(" ", line) for line in lines)


def tamed(text: str) -> str:
    """Returns the text as one line, without direction overrides or accents stacked over the lines above."""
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
