"""What can go wrong with a formula."""

from collections.abc import Iterable
from difflib import get_close_matches

from tableside.i18n import _


class FormulaError(ValueError):
    """Its text is translated, and says what is wrong."""


class TooCostly(Exception):
    """The exact odds would take too long to work out."""


def nearest(word: str, known: Iterable[str]) -> str:
    """Returns a sentence that offers the nearest right spelling, or else lists a few that there are."""
    names = list(known)
    folded = {name[:60].lower(): name for name in names}
    if close := get_close_matches(word[:60].lower(), folded, 1):
        return _("Did you mean “{word}”?").format(word=folded[close[0]])
    listed = ", ".join(name[:40] for name in names[:20]) + ", …" * (len(names) > 20)
    return _("It can be: {words}.").format(words=listed) if names else ""
