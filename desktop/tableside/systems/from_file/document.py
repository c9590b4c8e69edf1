"""Reads the text of a game file as its description, before any formula is looked at."""

import re
import tomllib
from dataclasses import dataclass
from json import detect_encoding
from pathlib import Path
from typing import Any
from unicodedata import normalize
from zlib import crc32

from msgspec import json

from tableside.i18n import Verbatim, _, language
from tableside.systems import GAME_IDS
from tableside.systems.from_file.errors import GameFileError, check_known
from tableside.systems.from_file.format import FORMAT, MOST_KILOBYTES, Description, Named
from tableside.systems.from_file.idle_keys import check_every_key_counts
from tableside.systems.from_file.shapes import Fitting
from tableside.systems.from_file.toml_mistakes import not_toml
from tableside.table import for_games as table
from tableside.table.for_games import Message

_GAME_ID = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){20}""")
_WORDING = frozenset(
    {
        "name",
        "words",
        "tip",
        "text",
        "verb",
        "called",
        "shows",
        "spellings",
        "colour",
        "offers",
        "more",
        "tab",
    }
)


def text_of(path: Path) -> str:
    """Returns the text of a file. Raises GameFileError."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_KILOBYTES * 1_000 + 1)
    except OSError as error:
        raise GameFileError(
            "", _("The file cannot be read: {reason}").format(reason=error.strerror)
        ) from error
    _check_size(len(data))
    try:
        return data.decode(detect_encoding(data))
    except UnicodeDecodeError as error:
        problem = _(
            "This is not plain text in UTF-8. Save it again, and choose UTF-8 as the encoding "
            "in the window that asks for the file's name."
        )
        raise GameFileError("", problem) from error


def _check_size(size: int) -> None:
    if size > MOST_KILOBYTES * 1_000:
        raise GameFileError("", _("A game file has at most {most} kB.").format(most=MOST_KILOBYTES))


def _toml(text: str) -> dict[str, Any]:
    _check_size(len(text))
    if text.startswith("{\\rtf"):
        problem = _("This is rich text. In TextEdit, choose Format, Make Plain Text, and save it again.")
        raise GameFileError("", problem)
    too_deep = GameFileError("", _("The file has tables or lists too deep inside each other."))
    # TOML takes quadratic time over a key with thousands of dots.
    if _LONG_KEY.search(text):
        raise too_deep
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise not_toml(text, error) from error
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise GameFileError("", _("The file has a number with thousands of digits.")) from error


def slug(name: str, joint: str) -> str:
    """Returns a name in small letters and digits."""
    plain = normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    return joint.join(re.findall("[a-z0-9]+", plain))[:40].strip(joint)


def _rules_of(value: Any) -> Any:
    """Returns a part of the file without its wording. Tables keep their order, which counts."""
    if isinstance(value, dict):
        return [
            (key, _rules_of(one))
            for key, one in value.items()
            if key not in _WORDING or isinstance(one, dict)
        ]
    return [_rules_of(one) for one in value] if isinstance(value, list) else str(value)


@dataclass(frozen=True, eq=False)
class Document:
    """A file whose keys are all in order, with its words in the GM's language."""

    text: str
    id: str
    description: Description
    words: set[str]
    """All the text that can be translated, so far as it is known."""
    _data: dict[str, Any]

    def said(self, text: str) -> Verbatim:
        """Returns a text of the file in the GM's language."""
        return Verbatim(self.description.translations.get(language(), {}).get(text, text))

    def name(self, part: Named) -> Verbatim:
        self.words.add(part.title)
        return self.said(part.title)

    def word(self, text: str) -> Message:
        """Returns a text of the file as a campaign stores it."""
        self.words.add(text)
        return table.WORD(game=self.id, text=text)

    def typed(self, *lists: str) -> Verbatim:
        """Returns phrases with commas between them, in the file's language and in the GM's."""
        return Verbatim(
            ",".join(each for one in lists if one for each in dict.fromkeys((one, self.said(one))))
        )

    def spelt(self, *lists: str) -> str:
        """Returns phrases with commas between them in every language, as a roster may have them."""
        translated = (words.get(one, "") for words in self.description.translations.values() for one in lists)
        return ",".join(dict.fromkeys(filter(None, (*lists, *translated))))

    def stamp(self, section: str, id: str, named: str = "") -> int:
        """Returns a number that stays the same for as long as the rules of one roll or resistance do."""
        parts = [self._data[section][id], self._data.get("tables"), self._data.get("afterwards")]
        return crc32(json.encode([section, named or id, _rules_of(parts)]))

    def check_translations(self) -> None:
        for code, words in self.description.translations.items():
            for text in words:
                check_known(f"translations.{code}", text, self.words)


def read_document(text: str) -> Document:
    """Reads and checks the keys of a file. Raises GameFileError."""
    data = _toml(text := text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    if type(data.get("format")) is int and data["format"] > FORMAT:
        raise GameFileError("format", _("This file is for a later release of Tableside."))
    if "format" in data and (type(data["format"]) is not int or data["format"] < 1):
        raise GameFileError("format", _("Write {line}, without quotes.").format(line=f"format = {FORMAT}"))
    if not data:
        raise GameFileError("", _("The file is empty."))
    fitting = Fitting(Description)
    description = fitting.part(Description, data)
    check_every_key_counts(description, fitting.parts)
    if description.id_ and not _GAME_ID.fullmatch(description.id_):
        raise GameFileError("id", _("A game's id has small letters from a to z, digits and hyphens."))
    id = description.id_ or slug(description.name, "-") or f"game-{crc32(description.name.encode())}"
    # What goes by a game's id, such as its displays and character files, must not take it for a built-in one.
    id += "-file" * (id in GAME_IDS)
    return Document(text, id, description, fitting.words, data)
