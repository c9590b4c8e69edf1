"""The language and its gettext catalogue, usable without Qt."""

import gettext
import os
import re
import sys
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from tableside.paths import resource, user_folder

LANGUAGES = {"en": "English", "de": "Deutsch"}
"""Each by its own name, which is never translated."""
SETTING = "language"
_CONTEXT_END = "\x04"


def chosen_language() -> str:
    """Empty where the system decides. Qt writes the file, but the command line runs without Qt."""
    with suppress(OSError):
        settings = user_folder("settings.ini").read_text("latin-1")
        if found := re.search(rf"^{SETTING} *= *(\w+)", settings, re.MULTILINE):
            return found[1] if found[1] in LANGUAGES else ""
    return ""


def system_language() -> str:
    """The first of the user's languages that the app speaks."""
    codes = (name[:2].lower() for name in _system_languages() if not name[2:3].isalpha())
    return next((code for code in codes if code in LANGUAGES), "en")


def _system_languages() -> list[str]:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if names := os.environ.get(variable):
            return names.split(":")
    if sys.platform == "win32":
        import ctypes
        from locale import windows_locale

        return [windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError):
            preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return list(plistlib.loads(preferences.read_bytes()).get("AppleLanguages", ()))
    return []


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation("tableside", resource("translations"), [code], fallback=True)


_language = chosen_language() or system_language()


def language() -> str:
    return _language


def speak(code: str) -> None:
    """Modules word their labels as they are imported, so this must come before them."""
    global _language
    _language = code


class Verbatim(str):
    """The user's own words, where labels are translated: a foe called Lookout keeps that name."""


def _(text: str) -> str:
    return _worded(text, _language) if text and not isinstance(text, Verbatim) else text


@lru_cache(maxsize=8192)
def _worded(text: str, code: str) -> str:
    # The cache takes a Verbatim for the equal plain text, so it must not keep one.
    return _catalogue(code).gettext(str(text)).rpartition(_CONTEXT_END)[2]


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(_language).ngettext(singular, plural, count)


def N_(text: str) -> str:
    """Mark text for extraction; it is translated with `_` when it is shown."""
    return text


def NC_(context: str, text: str) -> str:
    """`N_` for a word that means something else elsewhere in the app."""
    return f"{context}{_CONTEXT_END}{text}"


def wordings(text: str) -> list[str]:
    """The message in every language, English first: what is typed or saved may be in any of them."""
    return [_worded(text, code) for code in LANGUAGES]
