"""The one gettext catalogue, usable without Qt."""

import gettext

from tableside.paths import resource

_catalogue = gettext.translation("tableside", resource("translations"), fallback=True)


def _(text: str) -> str:
    return _catalogue.gettext(text) if text else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(text: str) -> str:
    """Mark text for extraction; it is translated with `_` when it is shown."""
    return text
