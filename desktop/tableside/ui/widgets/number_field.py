"""A small field for one whole number."""

import re

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent

from tableside.i18n import _
from tableside.table.core import messages
from tableside.table.core.fields import FieldError, whole_number
from tableside.ui.widgets.keys import has_keyboard, is_enter, is_plain
from tableside.ui.widgets.painting import plain_tooltip
from tableside.ui.widgets.text_field import TextField

_STEPS: dict[int, int] = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}
# The field writes a negative number with "−", so only a typed hyphen takes away.
_SUM = re.compile(r"(−?[0-9]{1,12})?\s*([+-])\s*([0-9]{1,12})")


class NumberField(TextField):
    """A field for a whole number within a range.

    `value` is the last valid number, and `value_changed` follows it as the user types or steps. Enter on
    anything else says what is wrong; leaving the field puts `value` back on show.
    In a field that `adds`, which a signed one does not, +25 adds to the number that it held, -10 takes away
    from it, and =-10 is the number itself.
    """

    value_changed = Signal(int)

    def __init__(
        self,
        name: str,
        low: int = -999,
        high: int = 999,
        signed: bool = False,
        width: int | None = None,
        *,
        leave_on_enter: bool = True,
        adds: bool = True,
    ) -> None:
        digits = max(2, len(str(abs(low))), len(str(abs(high))))
        super().__init__(name, width=width or 22 + 8 * digits, leave_on_enter=leave_on_enter)
        self.low, self.high, self._signed = low, high, signed
        self.adds = adds and not signed
        self.value = self._held = self._clamped(0)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setTextMargins(0, 0, 0, 1)
        self.set(self._written())
        self.setToolTip(plain_tooltip(self.sums_in_words()))
        self.textEdited.connect(self._follow_typing)

    def sums_in_words(self) -> str:
        """Returns what a sign does here, for a tooltip."""
        if not self.adds:
            return ""
        words = _("Type +5 to add 5, or -5 to take 5 away.")
        return words if self.low >= 0 else words + " " + _("For minus 5 itself, type =-5.")

    def meant(self) -> str:
        """Returns the text, or the result if it is a sum."""
        text = self.text().strip()
        if self.adds and (found := _SUM.fullmatch(text)):
            start = int(found[1].replace("−", "-")) if found[1] else self._held
            return messages.number(start + int(found[2] + found[3]))
        return text.removeprefix("=") if self.adds else text

    def set_value(self, value: int) -> None:
        """Sets the value. One outside the range is moved to its nearer end."""
        if (value := self._clamped(value)) != self.value:
            self.value = value
            self.show_value()

    def show_value(self) -> None:
        """Replaces whatever was typed by `value`."""
        self._held = self.value
        self.set(self._written())
        if self.hasFocus():
            self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS and is_plain(event):
            self._take(self._clamped(self.value + _STEPS[event.key()]))
            self.show_value()
        elif is_enter(event) and not self.in_form and (problem := self._problem()):
            self.show_error(problem)
            self.selectAll()
        else:
            if is_enter(event) and not self._problem():
                self.show_value()
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._is_fresh = True
        self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if not has_keyboard(self) and not (self.in_form and self._problem()):
            self.show_value()
        super().focusOutEvent(event)

    def _follow_typing(self, text: str) -> None:
        if not (problem := self._problem()):
            self._take(whole_number(self.meant(), self.low, self.high))
        elif self.adds and _SUM.fullmatch(text.strip()):
            # The +2 on the way to +25 was never meant.
            self._take(self._held)
            self.show_error(problem)
        elif not self._is_unfinished(text.strip().replace("−", "-")):
            self.show_error(problem)

    def _is_unfinished(self, text: str) -> bool:
        """Returns whether more typing could make this valid, as with a bare sign, or the 1 of 15."""
        digits = text.lstrip("=+-")
        end = self.low if text.startswith("-") else self.high
        return (
            not digits
            or text.endswith(("+", "-"))
            or (digits.isdecimal() and len(digits) < len(str(abs(end))))
        )

    def _problem(self) -> str:
        try:
            whole_number(self.meant(), self.low, self.high)
        except FieldError as error:
            return error.message
        return ""

    def _take(self, value: int) -> None:
        if value != self.value:
            self.value = value
            self.value_changed.emit(value)

    def _clamped(self, value: int) -> int:
        return min(max(value, self.low), self.high)

    def _written(self) -> str:
        return messages.signed(self.value) if self._signed else messages.number(self.value)
