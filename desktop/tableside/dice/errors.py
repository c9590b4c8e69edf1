"""How dice are refused."""

from tableside.i18n import _

_LONGEST_QUOTE = 20


class DiceError(ValueError):
    """A refusal of typed dice: one translated line, and the index in the text that it is about."""

    def __init__(self, message: str, position: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.position = position


class TooLarge(DiceError):
    def __init__(self, message: str = "") -> None:
        super().__init__(
            message or _("This can be rolled, but is too large for exact odds. Use fewer or smaller dice.")
        )


def one_line(text: str) -> str:
    return " ".join("".join(sign if sign.isprintable() else " " for sign in text).split())


def excerpt(text: str) -> str:
    """Returns typed text, made fit to quote in a message."""
    shown = one_line(text) or ascii(text)[1:-1]
    return shown if len(shown) <= _LONGEST_QUOTE else shown[:_LONGEST_QUOTE] + "…"
