"""What the chips of a check and of a save have in common."""

from collections.abc import Sequence

from tableside.i18n import _
from tableside.key_names import key_of
from tableside.ui.widgets.chips import Chip

_KEPT_FOR_COMMANDS = "cegknortvwxyz"


def letters_for(names: Sequence[str], kept: str = _KEPT_FOR_COMMANDS) -> list[str]:
    """Returns a letter of each name that presses its chip, where one is free."""
    letters: list[str] = []
    for name in names:
        free = (one for one in name.lower() if one.isalpha() and one not in (*kept, *letters))
        letters.append(next(free, ""))
    return letters


def plain_chip(on: bool) -> Chip:
    return Chip("plain", _("Pass or fail"), on, tooltip=key_of("plain", "Shift+P"))
