"""Tells apart the heading, the numbers and the words in the lines of a table, as people paste them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from tableside.typed_text import without_controls

_MOST_HEADINGS = 3
_DASH = r"[-\u2010-\u2015−]"
_RULE = re.compile(rf"(?:[\s|:=_*+]|{_DASH})+")
_BULLET = re.compile(rf"(?:[•◦▪·‣●]\s*|(?:[*+]|{_DASH})\s+)")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()\s]*[./#][^()\s]*\)")
_NUMBERS = re.compile(
    rf"(?P<first>[0-9]{{1,5}})"
    rf"(?:\s?(?:{_DASH}{{1,2}}|\.\.|to|bis)\s?(?P<last>[0-9]{{1,5}})"
    rf"|(?P<more>\s?\+| or (?:more|higher)| oder mehr)"
    rf"|(?P<less>{_DASH}| or (?:less|lower)| oder weniger))?"
    rf"(?:(?P<sign>\t|[.):](?![0-9])|\s(?:{_DASH}|=)\s)|\s|$)\s*"
)
_DIE = re.compile(r"(?<!\w)([0-9]{0,4})[dw]([0-9]{1,5}|%)([-+][0-9]{1,4})?(?!\w)", re.IGNORECASE)


@dataclass(frozen=True)
class Numbers:
    """The totals that a line begins with."""

    first: int
    last: int
    or_more: bool = False
    or_less: bool = False
    set_apart: bool = False
    """A sign or a tab follows them, so they are no count of something."""

    @property
    def is_single(self) -> bool:
        return self.first == self.last and not self.or_more


@dataclass(frozen=True)
class PastedLine:
    number: int
    """Its place in the text, from 1."""
    whole: str
    numbers: Numbers | None = None
    rest: str = ""
    """What follows the numbers."""
    bulleted: bool = False
    is_title: bool = False
    """Its markup says that it is a heading."""


@dataclass(frozen=True)
class Pasted:
    die: str
    """The dice that a heading names, if any."""
    lines: Sequence[PastedLine]
    """The lines below the heading. If the table is a plain list, none has `numbers`."""


def _numbers(found: re.Match[str], is_first: bool) -> Numbers:
    def value(digits: str, may_be_zero: bool) -> int:
        """A ten-sided die shows 0 for 10, and two of them show 00 for 100."""
        return int(digits) or (0 if may_be_zero else int("1" + digits))

    first = value(found["first"], is_first or bool(found["last"]))
    last = value(found["last"], False) if found["last"] else first
    return Numbers(first, last, bool(found["more"]), bool(found["less"]), bool(found["sign"]))


def _lines(text: str) -> Iterator[PastedLine]:
    is_first = True
    for number, raw in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        cells = (" ".join(without_controls(one).split()) for one in re.split(r"[\t|]", raw.replace("**", "")))
        words = _LINK.sub(r"\1", "\t".join(filter(None, cells)))
        if not words or _RULE.fullmatch(words):
            continue
        bullet = _BULLET.match(words)
        is_title = bool(re.match(r"#+\s", words))
        words = words[bullet.end() :] if bullet else words.lstrip("# ") if is_title else words
        line = PastedLine(number, words.replace("\t", " · "), bulleted=bool(bullet), is_title=is_title)
        if not is_title and (found := _NUMBERS.match(words)):
            rest = words[found.end() :].replace("\t", " · ")
            line, is_first = replace(line, numbers=_numbers(found, is_first), rest=rest), False
        yield line


def _die_in(line: PastedLine) -> str:
    found = _DIE.search(line.whole)
    return f"{found[1]}d{found[2].replace('%', '100')}{found[3] or ''}" if found else ""


def _is_plainly_heading(line: PastedLine, below: Sequence[PastedLine], is_underlined: bool) -> bool:
    """Returns whether a line is a heading whatever follows it: `2d6` is, and `1d4 wolves` is not."""
    if line.is_title or (line.numbers is None and is_underlined):
        return True
    if line.numbers or line.bulleted:
        return False
    if line.whole.endswith(":") or (below and all(one.bulleted for one in below)):
        return True
    if (die := _DIE.search(line.whole)) is None:
        return False
    before, after = line.whole[: die.start()].strip().casefold(), line.whole[die.end() :].strip(" ·")
    if not (before or after):
        return not any(_DIE.fullmatch(one.whole) for one in below)
    if before.endswith("(") and after == ")":
        return not any(one.whole.endswith(")") and _DIE.search(one.whole) for one in below)
    if before:
        return before in ("roll", "roll a", "wurf") and not after[:1].islower()
    is_a_column = line.whole[die.end() :].startswith(" · ")
    is_named = is_a_column or (not die[1] and after[0].isupper())
    return is_named and not any(_DIE.match(one.whole) for one in below)


def _are_counts(lines: Sequence[PastedLine]) -> bool:
    """Returns whether bare numbers count something, as in `1 ogre`, `2 orcs`, `3 goblins`."""
    return all(one.rest[:1].islower() for one in lines) and all(one.rest.endswith("s") for one in lines[1:])


def _is_numbered(lines: Sequence[PastedLine], has_die: bool) -> bool:
    """Returns whether the numbers in front of these lines are totals of a die. All lines decide together."""
    marked, numbers = [one for one in lines if one.numbers], [one.numbers for one in lines if one.numbers]
    if not (lines and lines[0].numbers) or not any(one.rest or not one.numbers for one in lines):
        return False
    steps = [later.first - earlier.last for earlier, later in pairwise(numbers)]
    following, is_whole = steps.count(1), len(marked) == len(lines)
    if 2 * sum(one.set_apart for one in numbers) > len(lines) or (has_die and 2 * len(marked) > len(lines)):
        return True
    begins = numbers[0].first <= 1 or (numbers[0].first, numbers[-1].last) in ((2, 12), (3, 18), (11, 66))
    if all(one.is_single and not one.set_apart for one in numbers):
        return (
            begins
            and 2 * following > len(steps)
            and 2 * len(marked) >= len(lines)
            and not _are_counts(marked)
        )
    begins, is_rising = begins or numbers[-1].or_more, is_whole and min(steps, default=0) >= 0
    if is_whole and not any(one.rest[:1].islower() for one in marked):
        return begins or is_rising
    return begins and (is_rising or 2 * following >= len(steps) > 0)


def _underlined(text: str, line: PastedLine) -> bool:
    """Returns whether a line is the head of a Markdown table."""
    following = text.splitlines()[line.number : line.number + 1]
    return bool(following and "--" in following[0] and "|" in following[0] and _RULE.fullmatch(following[0]))


def read_pasted(text: str) -> Pasted:
    lines, die = list(_lines(text)), ""
    for _heading in range(_MOST_HEADINGS):
        if lines and _is_plainly_heading(lines[0], lines[1:], _underlined(text, lines[0])):
            die = _die_in(lines.pop(0)) or die
    lines = [one for one in lines if not one.is_title]
    # Above numbered rows, any words are a heading.
    above = list(takewhile(lambda one: not one.numbers, lines))
    below = lines[len(above) :]
    has_room = not above or len(below) > len(above) <= _MOST_HEADINGS
    if not (has_room and _is_numbered(below, bool(die))):
        return Pasted(die, [replace(one, numbers=None) for one in lines])
    if len({one.numbers for one in below}) == 1 and below[1:] and below[0].whole.startswith("1."):
        # Markdown lets every item of a list have the number 1.
        return Pasted(die, [PastedLine(one.number, one.rest) for one in below])
    return Pasted(next(filter(None, map(_die_in, reversed(above))), die), below)
