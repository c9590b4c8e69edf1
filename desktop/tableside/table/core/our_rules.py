"""Fields for the house rules that are ours and not the book's."""

from typing import Any

from tableside.table.core.fields import Field, Number, QuickDice, Toggle


class OurRules:
    """Makes fields whose default is the attribute of `usual` with their key, so the rules state it once.

    `words` are a field's `caption` and `tip`.
    """

    def __init__(self, usual: object) -> None:
        self._usual = usual

    def number(self, key: str, label: str, low: int, high: int, hint: str = "", **words: Any) -> Field:
        default = getattr(self._usual, key)
        return Number(key, label, low=low, high=high, default=default, hint=hint, tag="ours", **words)

    def toggle(self, key: str, label: str, hint: str = "", **words: Any) -> Field:
        return Toggle(key, label, default=getattr(self._usual, key), hint=hint, tag="ours", **words)

    def dice(self, key: str, label: str, **words: Any) -> Field:
        return QuickDice(key, label, default=getattr(self._usual, key), tag="ours", **words)
