"""Finds slips for the words that keep something from the players, and mends a line that has one."""

import re
from difflib import SequenceMatcher

from tableside.i18n import NC_, _
from tableside.table.line.tokens import Line, Token, words_in
from tableside.table.line.vocabulary import phrases

ENDS = {
    "hidden": NC_("typed", "hidden"),
    "secret": NC_("typed", "secret, secretly"),
    "as": NC_("typed", "as"),
    "for": NC_("typed", "for"),
}
"""The words that end a new name."""

_HIDING = ("hidden", "secret")
_ORDINARY = {"ridden", "bidden", "midden", "secrets", "secrete", "versteck", "verstecke", "verdeck"}
_LIKE = 0.75
_LAST_WORD = re.compile(r"(?:\bin\s+)?[^\W_]+[\W_]*\Z", re.IGNORECASE)
_WORD_SET_OFF = re.compile(r"[(\[]?([^\W_]+)(?:\s*[,:;!.)\]]|\s+[-–—])\s+(?=\S)")


def hides(word: str) -> bool:
    """Returns whether a word is one of those that keep something from the players."""
    return any(words_in(word) == words_in(each) for end in _HIDING for each in phrases(ENDS[end]))


def _one_key_off(typed: str, word: str) -> bool:
    """Returns whether at most one letter is missing, added, wrong, or swapped with the next."""
    at = next((at for at, pair in enumerate(zip(typed, word, strict=False)) if pair[0] != pair[1]), None)
    if at is None:
        return abs(len(typed) - len(word)) < 2
    typed, word = typed[at:], word[at:]
    return word in (typed[1:], typed[1::-1] + typed[2:]) or word[1:] in (typed, typed[1:])


def _is_slip(typed: str, word: str) -> bool:
    # With an "e" it is a German adjective.
    if typed in _ORDINARY or typed == f"{word}e":
        return False
    jumbled = typed[:1] == word[:1] and sorted(typed) == sorted(word)
    shortened = len(typed) > 3 and (word.startswith(typed) or typed == re.sub(r"e|(.)(?=\1)", "", word))
    return jumbled or shortened or _one_key_off(typed, word)


def hiding_end(typed: str) -> str:
    """Returns "hidden" or "secret" for a word that is one of them or a slip for it, but no ordinary word."""
    known = ((end, "".join(words_in(each))) for end in _HIDING for each in phrases(ENDS[end]))
    return next((end for end, word in known if _is_slip(typed, word)), "")


def heading(text: str | None) -> str:
    """Returns the "secret" of "secret - is lied to", but nothing for "secret door"."""
    found = _WORD_SET_OFF.match(text or "")
    return found[1] if found and hides(found[1]) else ""


def stray_word(text: str | None) -> str:
    """Returns the word of a text that may have been meant for the line: its heading, or else its last."""
    return "".join(words_in(heading(text) or text or "")[-1:])


def without_stray_word(text: str) -> str:
    """Returns a text without the "secret" that heads it, or the "secret" or "in secret" at its end."""
    if heading(text):
        return _WORD_SET_OFF.sub("", text, count=1)
    return _LAST_WORD.sub("", text).rstrip(" ,;(-")


def text_warning(line: Line) -> str:
    """Returns what the GM is asked where the free text holds a word that was meant to keep it secret."""
    if not (end := hiding_end(last := stray_word(line.text))):
        return ""
    if heading(line.text):
        return _("The text begins with “{word}”, which counts only before the colon.").format(word=last)
    if hides(last):
        return _("The text ends in “{word}”, which counts only before the colon.").format(word=last)
    warning = _("The text ends in “{typed}”. If you meant “{word}”, that counts only before the colon.")
    return warning.format(typed=last, word=_(ENDS[end]).split(",")[0])


def near_miss(token: Token, following: Token | None) -> str:
    """Returns the word that ends a name which this one seems to be a slip for, or to have run into."""
    for end, listed in ENDS.items():
        for word in phrases(listed) if token.form == "word" else ():
            (plain,) = words_in(word)[:1]
            if end in _HIDING and len(token.text) > len(plain) + 2 and token.text.endswith(plain):
                return f"{token.typed[: -len(plain)]} {word}"
            if end in _HIDING:
                slip = (
                    SequenceMatcher(None, token.text, plain).ratio() >= _LIKE
                    or (len(token.text) > 2 and plain.startswith(token.text))
                    or _is_slip(token.text, plain)
                )
            else:
                # These are so short that most slips are real words, so only a likely one counts.
                counted = (
                    end == "for"
                    and following
                    and following.form == "number"
                    and len(set(token.text) & set(plain)) > 1
                )
                slip = bool(
                    following and (set(token.text) == set(plain) or (counted and len(token.text) < 5))
                )
            if slip:
                return word
    return ""
