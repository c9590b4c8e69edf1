"""Fields for the house rules that are ours and not the book's."""

from tableside.table.core.fields import Field, Number, QuickDice, Toggle


class OurRules:
    """Each default is the attribute of `usual` that has the field's key, so the rules state it once."""

    def __init__(self, usual: object) -> None:
        self._usual = usual

    def number(self, key: str, label: str, low: int, high: int, hint: str = "") -> Field:
        default = getattr(self._usual, key)
        return Number(key, label, low=low, high=high, default=default, hint=hint, tag="ours")

    def toggle(self, key: str, label: str, hint: str = "") -> Field:
        return Toggle(key, label, default=getattr(self._usual, key), hint=hint, tag="ours")

    def dice(self, key: str, label: str) -> Field:
        return QuickDice(key, label, default=getattr(self._usual, key), tag="ours")
