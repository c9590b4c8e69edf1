"""Finds what the next words of a line mean: whole or by their beginning, and never by a guess."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from msgspec import Struct, structs

from tableside.dice.errors import excerpt
from tableside.i18n import _, language, wordings
from tableside.table.core.state import Refusal
from tableside.table.line.tokens import Token, words_in

_MOST_OFFERED = 8


class Unclear(Refusal):
    """A line that is not understood at its token `at`."""

    def __init__(self, reason: str, at: int, candidates: Sequence[str] = (), ambiguous: bool = False) -> None:
        super().__init__(reason)
        self.at, self.candidates, self.ambiguous = at, candidates, ambiguous


class Term(Struct, frozen=True):
    """A phrase that the line knows."""

    words: tuple[str, ...]
    meaning: object
    label: str
    is_name: bool = False
    """It is the GM's own, so any run of its words finds it, and so do quotes."""
    quotable: bool = False
    """Quotes find it, though it is known only whole."""
    weight: int = 0
    """Decides between terms that match equally well."""
    hides: bool = False
    """It keeps something from the players, so no other term is ever guessed in its place."""

    def but(self, **changes: object) -> Self:
        return structs.replace(self, **changes)


class Match(NamedTuple):
    term: Term
    length: int
    whole: bool


@lru_cache(maxsize=2048, typed=True)
def _phrases(listed: str, _language: str) -> tuple[str, ...]:
    both = f"{wordings(listed)[0]},{_(listed)}"
    return tuple(dict.fromkeys(filter(None, map(str.strip, both.split(",")))))


def phrases(listed: str) -> tuple[str, ...]:
    """Returns a declared list of phrases, in English and in the GM's language."""
    return _phrases(listed, language()) if listed else ()


def keywords(listed: str, meaning: object, hides: bool = False) -> list[Term]:
    return [Term(words_in(phrase), meaning, phrase, hides=hides) for phrase in phrases(listed)]


@lru_cache(maxsize=8192)
def spellings(text: str) -> tuple[tuple[str, ...], ...]:
    """Returns the ways to type a name, as words. "Lock-Picking" is also "lockpicking"."""
    ways = (words_in(text) or (text.casefold(),), words_in(text.replace("-", "")))
    return tuple(filter(None, dict.fromkeys(ways)))


def name(text: str, meaning: object, weight: int = 0) -> list[Term]:
    """Returns the terms for a name of the GM's own."""
    return [Term(words, meaning, text, is_name=True, weight=weight) for words in spellings(text)]


def _run(words: Sequence[str], typed: Sequence[Token]) -> tuple[int, bool]:
    """Returns how many of these words are typed in a row, and whether all of those are typed whole."""
    length, whole = 0, True
    for word, token in zip(words, typed, strict=False):
        fits = word == token.text if word.isdecimal() or token.form != "word" else word.startswith(token.text)
        if not fits or token.form == "quoted":
            break
        length, whole = length + 1, whole and word == token.text
    return length, whole


def _matches(terms: Iterable[Term], typed: Sequence[Token]) -> Iterator[tuple[tuple[int, ...], Match]]:
    first = typed[0]
    quoted = first.form == "quoted"
    if quoted:
        typed = [Token("word", word, word, 0) for word in words_in(first.text) or [first.text.casefold()]]
    elif first.form != "word":
        return
    initial = typed[0].text
    for term in terms:
        # Nearly every term is ruled out by this alone.
        if initial not in "".join(term.words):
            continue
        for start in range(len(term.words) if term.is_name else not quoted or term.quotable):
            if not term.words[start].startswith(initial):
                continue
            length, whole = _run(term.words[start:], typed)
            complete = length == len(term.words)
            if length == len(typed) and not (whole and complete):
                first.completions.append(term.label)
            if length and (complete or term.is_name) and (length == len(typed) or not quoted):
                rank = (length, whole, whole and complete, term.weight)
                yield rank, Match(term, 1 if quoted else length, whole)


def find(terms: Iterable[Term], tokens: Sequence[Token], at: int) -> Match | None:
    """Returns the term that the tokens from `at` on begin with. Raises Unclear if several fit as well."""
    found = list(_matches(terms, tokens[at:])) if at < len(tokens) else []
    if not found:
        return None
    top, best = max(found, key=lambda each: each[0])
    rivals = (one for rank, one in found if rank == top or (one.term.hides and not best.whole))
    others = [one.term for one in rivals if one.term.meaning != best.term.meaning]
    if others:
        raise ambiguous(tokens, at, [term.label for term in (best.term, *others)])
    tokens[at].lengths.add(best.length)
    tokens[at].whole.add(best.whole)
    return best


def ambiguous(tokens: Sequence[Token], at: int, labels: Iterable[str]) -> Unclear:
    candidates = list(dict.fromkeys(labels))
    listed = ", ".join(candidates[:_MOST_OFFERED]) + (", …" if candidates[_MOST_OFFERED:] else "")
    reason = _("“{word}” could mean: {candidates}.").format(word=excerpt(tokens[at].typed), candidates=listed)
    return Unclear(reason, at, candidates, ambiguous=True)


class _Unknown(Unclear):
    """Looks for words that are spelt alike only when asked, since most readings are tried and dropped."""

    def __init__(self, terms: Iterable[Term], token: Token, at: int) -> None:
        self.at, self.ambiguous, self._terms, self._token = at, False, list(terms), token

    @cached_property
    def candidates(self) -> Sequence[str]:  # type: ignore[override]
        terms = self._terms
        labels = {word: term.label for term in terms for word in (" ".join(term.words), *term.words[:1])}
        labels |= {
            word: term.label for term in terms if term.is_name for word in term.words if word not in labels
        }
        return list(
            dict.fromkeys(labels[word] for word in get_close_matches(self._token.text[:40], labels, 3, 0.7))
        )

    def __str__(self) -> str:
        reason = _("“{word}” is not a word that fits here.").format(word=excerpt(self._token.typed))
        if self.candidates:
            reason += " " + _("Did you mean {candidates}?").format(candidates=", ".join(self.candidates))
        return reason


def unknown(terms: Iterable[Term], tokens: Sequence[Token], at: int) -> Unclear:
    """Returns the refusal of a token that means nothing here, with the terms that are spelt most like it."""
    return _Unknown(terms, tokens[at], at)
