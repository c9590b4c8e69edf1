"""Text that is saved as an id with arguments, and worded only when it is shown."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct, json

from tableside.dice import written
from tableside.dice.words import number as number
from tableside.i18n import _, language, ngettext, wordings


class Message(Struct, frozen=True, omit_defaults=True):
    id: str
    args: dict[str, str | int | Message | tuple[str | Message, ...]] = {}

    def __post_init__(self) -> None:
        for name, kind in _NEEDS.get(self.id, ()):
            if not isinstance(self.args.get(name), kind):
                raise ValueError(f"{self.id}: {name}")

    def __hash__(self) -> int:
        return hash((self.id, frozenset(self.args.items())))


Text = str | Message
"""A plain string is the user's own words, or a number."""

Argument = str | int | Message | tuple[Text, ...]

_WORDINGS: dict[str, tuple[str, str]] = {}
_NEEDS: dict[str, tuple[tuple[str, type], ...]] = {}
_LONGEST_SEPARATOR = 8
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Phrase:
    """Declares a message. The id goes into campaign files, so it must never change or be dropped.

    `needs` gives the types of the arguments that code reads. A stored message without them is damaged.
    """

    def __init__(self, id: str, wording: str, plural: str = "", needs: dict[str, type] | None = None) -> None:
        if _WORDINGS.setdefault(id, (wording, plural)) != (wording, plural):
            raise ValueError(f"two phrases have the id {id}")
        self.id = id
        if needs:
            _NEEDS[id] = tuple(needs.items())

    def __call__(self, **args: Argument) -> Message:
        return Message(self.id, args)


class Plural(Phrase):
    """A phrase whose wording follows its argument `n`."""


JOINED = Phrase("joined", "{parts}", needs={"parts": tuple})
WORD = Phrase("word", "{text}", needs={"game": str, "text": str})
"""A word of a game file. As with gettext, its id is the text in the file's own language."""
_TRANSLATED: dict[tuple[str, str], dict[str, str]] = {}


def declare_words(game: str, translations: Mapping[str, Mapping[str, str]], replacing: bool = False) -> None:
    """Gives the words of a game file their translations, which come by language and then by text."""
    for code, words in translations.items():
        for text, translated in words.items():
            known = _TRANSLATED.setdefault((game, text), {})
            known[code] = translated if replacing else known.get(code, translated)


def _translations(word: Message) -> Mapping[str, str]:
    return _TRANSLATED.get((str(word.args["game"]), str(word.args["text"])), {})


def joined(parts: Iterable[Text], separator: str = " · ") -> Text:
    kept = tuple(part for part in parts if part)
    if len(kept) > 1:
        return JOINED(parts=kept, separator=separator)
    return kept[0] if kept else ""


def parts_of(text: Text) -> tuple[Text, ...]:
    """Returns what was joined to make a text, or else the text itself."""
    parts = text.args.get("parts") if isinstance(text, Message) and text.id == JOINED.id else None
    return (
        tuple(one for one in parts if isinstance(one, str | Message)) if isinstance(parts, tuple) else (text,)
    )


def say(text: Argument) -> str:
    """Word a message in the current language."""
    if isinstance(text, str):
        return text
    if isinstance(text, int):
        return number(text)
    if isinstance(text, tuple):
        return ", ".join(map(say, text))
    args = text.args
    if text.id == JOINED.id and isinstance(parts := args.get("parts"), tuple):
        return say(args.get("separator", " "))[:_LONGEST_SEPARATOR].join(map(say, parts))
    if text.id == WORD.id:
        return _translations(text).get(language(), str(args["text"]))
    if text.id not in _WORDINGS:
        # Never a template: nested ones from a stranger's file could repeat each other without end.
        return text.id
    wording, plural = _WORDINGS[text.id]
    count = args.get("n")
    template = ngettext(wording, plural, count) if plural and isinstance(count, int) else _(wording)
    # One pass, so that braces in a name are never read as a placeholder.
    return _PLACEHOLDER.sub(lambda found: _argument(found[1], args.get(found[1], "?")), template)


def names_of(label: Text) -> set[str]:
    """A label in every language, case folded, to hold against what the GM once typed."""
    if isinstance(label, Message) and label.id == WORD.id:
        return {str(name).casefold() for name in (label.args["text"], *_translations(label).values())}
    if isinstance(label, Message) and not label.args and label.id in _WORDINGS:
        return {name.casefold() for name in wordings(_WORDINGS[label.id][0])}
    return {say(label).casefold()}


def sources_of(part: str) -> Iterator[str]:
    """Yields, as JSON, the ids of the phrases and the words of game files that are worded with this in them.

    `part` is case folded.
    """
    for id, (wording, plural) in _WORDINGS.items():
        counted = (ngettext(wording, plural, count) for count in (1, 2) if plural)
        if part in _PLACEHOLDER.sub(" ", " ".join([_(wording), *counted])).casefold():
            yield json.encode(id).decode()
    for (_game, text), translations in _TRANSLATED.items():
        if part in translations.get(language(), "").casefold():
            yield json.encode(text).decode()


def _argument(name: str, value: Argument) -> str:
    return written(say(value)) if name == "dice" else say(value)


def signed(value: int, gap: str = "") -> str:
    return f"{'−' if value < 0 else '+'}{gap}{abs(value)}"
