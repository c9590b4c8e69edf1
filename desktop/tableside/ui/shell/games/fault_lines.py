"""Finds the line of a game file that a fault is about."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from tableside.i18n import _
from tableside.systems.from_file.errors import GameFileError

_HEADER = re.compile(r"\s*(\[\[?)([^\]=,{]+)\]\]?\s*(?:#|$)")
_KEY = re.compile(r"([^=#{]+)=")
_QUOTED = re.compile("[“„]([^“”]+)[“”]")


def _parts(key: str) -> list[str]:
    return re.findall(r"""[^.\[\]"'\s]+""", key)


def _keys(lines: list[str]) -> Iterator[list[str]]:
    """Yields the whole key that each line is in, with a table of a list counted as faults count it."""
    table: list[str] = []
    key: list[str] = []
    counts = Counter[str]()
    for line in lines:
        if header := _HEADER.match(line):
            counts[header[2]] += 1
            table = key = [*_parts(header[2]), *[str(counts[header[2]])] * (header[1] == "[[")]
        elif found := _KEY.match(line):
            key = [*table, *_parts(found[1])]
        yield key


def line_of(fault: GameFileError, text: str) -> int | None:
    """Returns the number of the line whose key comes closest to the fault's, if any is close."""
    if (number := re.search("[0-9]+", fault.key)) and fault.key == _("Line {number}").format(
        number=number[0]
    ):
        return int(number[0])
    wanted, quoted, lines = _parts(fault.key), _QUOTED.search(fault.problem), text.split("\n")
    ranks = [
        (
            len(list(takewhile(bool, map(str.__eq__, key, wanted)))),
            bool(quoted and quoted[1] in line and not line.startswith("#")),
        )
        for key, line in zip(_keys(lines), lines, strict=True)
    ]
    best = max(ranks)
    return ranks.index(best) + 1 if best[0] else None
