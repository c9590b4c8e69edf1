"""Splits a line into its words, numbers and dice, and the free text after its colon."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

from tableside.i18n import _
from tableside.table.core.state import Refusal
from tableside.table.line.dice_words import end_of_dice
from tableside.typed_text import AS_MINUS

MOST_CHARACTERS = 5_000
MOST_TOKENS = 200

Form = Literal["word", "quoted", "number", "signed", "called", "dice", "signs"]

_QUOTES = '"“”„'
_PIECE = re.compile(rf"[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]?|\d\d?:\d\d(?!\d)|:|[^\s,:{_QUOTES}]+")
_FORMS: tuple[tuple[Form, re.Pattern[str]], ...] = (
    ("number", re.compile(r"[0-9]{1,9}")),
    # Real Fate dice. One sign before one zero is a modifier.
    ("signs", re.compile(r"(?![-+]0$)[-+0]+")),
    ("signed", re.compile(r"[-+][0-9]{1,9}")),
    # Two amounts, as in a loss of 0/1.
    ("dice", re.compile(r"0/[1-9]")),
    ("called", re.compile(r"=[-+]?[0-9]{1,9}")),
)


@dataclass(frozen=True)
class Token:
    form: Form
    text: str
    """A word without case or accents, or else as it was typed."""
    typed: str
    """All that stands between the spaces around it, which several words can share: `lock-picking`."""
    start: int
    after_comma: bool = False
    whole: set[bool] = field(default_factory=set, compare=False)
    """The reader notes here, for each phrase that it has found beginning with this one, if it is whole."""
    lengths: set[int] = field(default_factory=set, compare=False)
    """The reader notes here how many tokens each phrase has that it has found beginning with this one."""
    completions: list[str] = field(default_factory=list, compare=False)
    """The reader notes here each phrase of which the rest of the line is the beginning."""

    @property
    def end(self) -> int:
        return self.start + len(self.typed)


@dataclass(frozen=True)
class Line:
    tokens: tuple[Token, ...]
    text: str | None
    """All after the colon, if there is one."""


@lru_cache(maxsize=8192)
def words_in(text: str) -> tuple[str, ...]:
    """Returns the words of a text, without case or accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return tuple(re.findall(r"[^\W_]+", "".join(each for each in letters if not unicodedata.combining(each))))


def _tokens(typed: str, start: int) -> Iterator[Token]:
    if typed[0] in _QUOTES:
        yield Token("quoted", " ".join(typed.strip(_QUOTES).split()), typed, start)
        return
    plain = typed.translate(AS_MINUS)
    if form := next((form for form, pattern in _FORMS if pattern.fullmatch(plain)), None):
        yield Token(form, plain, typed, start)
        return
    # A stray sign or digit in a word must not be read as a number, or be dropped in silence.
    words = words_in(typed) if typed[0].isalpha() else ()
    yield from (Token("word", word, typed, start) for word in words or [typed.casefold()])


def split(line: str) -> Line:
    if len(line) > MOST_CHARACTERS:
        raise Refusal(_("A line has at most {most} characters.").format(most=MOST_CHARACTERS))
    tokens: list[Token] = []
    end = 0
    while piece := _PIECE.search(line, end):
        start = piece.start()
        # As in a chat, a # after dice says what they are for.
        is_comment = line[start] == "#" and tokens and "dice" in (tokens[0].form, tokens[-1].form)
        if piece[0] == ":" or is_comment:
            return Line(tuple(tokens), line[start + 1 :].strip())
        typed = line[start : end_of_dice(line, start) or start]
        first, *others = (
            [Token("dice", typed.translate(AS_MINUS), typed, start)] if typed else _tokens(piece[0], start)
        )
        tokens += [replace(first, after_comma=True) if "," in line[end:start] else first, *others]
        end = first.end
        if len(tokens) > MOST_TOKENS:
            raise Refusal(_("A line has at most {most} words before its colon.").format(most=MOST_TOKENS))
    return Line(tuple(tokens), None)


def as_typed(tokens: Sequence[Token]) -> str:
    """Returns these tokens as the GM typed them, without quotes."""
    pieces = {one.start: one.text if one.form == "quoted" else one.typed for one in tokens}
    return " ".join(pieces.values())
