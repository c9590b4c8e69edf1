"""The rows of a picker, and how typing narrows them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct


class Option(Struct, frozen=True):
    """One row of a picker. `detail` follows the text in grey; `key` is only a hint at the right edge."""

    id: str
    text: str
    detail: str = ""
    key: str = ""
    tone: str = "text"
    enabled: bool = True
    icon: str = ""
    """For a drop-down."""


def matching(options: Sequence[Option], typed: str) -> list[Option]:
    """Returns the options that match, the best first and otherwise as given.

    Case and accents do not count.
    """
    query = " ".join(_folded(typed).split())
    if not query:
        return list(options)
    word_start = re.compile(rf"(?<!\w){re.escape(query)}")

    def rank(option: Option) -> int | None:
        text = _folded(option.text)
        if text.startswith(query):
            return 0 if text == query else 1
        if query in text:
            return 2 if word_start.search(text) else 3
        everything = f"{text} {_folded(option.detail)}"
        return 4 if all(word in everything for word in query.split()) else None

    ranked = [(found, option) for option in options if (found := rank(option)) is not None]
    return [option for _rank, option in sorted(ranked, key=lambda pair: pair[0])]


@lru_cache(maxsize=2048)
def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text[:300].casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
