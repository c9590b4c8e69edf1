"""A drop-down button."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Signal
from PySide6.QtGui import QPainter

from tableside.ui.base.theme import colour, draw_icon, px, text_font
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.painting import control_height, draw_box, draw_text, hovered, text_width
from tableside.ui.widgets.popups.picker import Option, Picker, pick


class Select(Button):
    """Shows the option whose id is `value`, or the placeholder. A click or Space opens the list.

    `picked` is emitted for every choice that the user makes, the current one too. `flat` drops the
    box, for a panel's header.
    """

    picked = Signal(str)

    def __init__(self, name: str, placeholder: str = "", *, bold: bool = False, flat: bool = False) -> None:
        super().__init__(placeholder, name=name)
        self.options: tuple[Option, ...] = ()
        self.value = ""
        self._placeholder, self._flat = placeholder, flat
        self._face = text_font(12 if flat else 13, bold)
        self._tone = "muted"
        self.clicked.connect(self.open)

    def set_options(self, options: Sequence[Option]) -> None:
        if (options := tuple(options)) != self.options:
            self.options = options
            self._show_value()

    def set_value(self, id: str | None) -> None:
        if (id or "") != self.value:
            self.value = id or ""
            self._show_value()

    def open(self) -> Picker:
        return pick(self, self.accessibleName(), self.options, self._pick, self.value)

    def sizeHint(self) -> QSize:
        width = text_width(self.text(), self._face) + px(22 if self._flat else 33)
        return QSize(min(width, px(240)), control_height())

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self.sizeHint().width(), px(64)), control_height())

    def _pick(self, id: str) -> None:
        self.set_value(id)
        self.picked.emit(id)

    def _show_value(self) -> None:
        option = next((option for option in self.options if option.id == self.value), None)
        self._tone = option.tone if option else "muted"
        self.setText(option.text if option else self._placeholder)
        self.setAccessibleDescription(self.text())
        self.update()

    def _paint(self, painter: QPainter) -> None:
        tone, margin = self._tone, px(3 if self._flat else 8)
        if not self._flat:
            draw_box(painter, self.rect(), hovered("field") if self._is_hot() else "field", "border")
        elif tone == "text" and not self._is_hot():
            tone = "muted"
        arrow = QRect(self.width() - margin - px(11), 0, px(12), self.height())
        draw_icon(painter, "down", arrow, colour("muted"))
        words = QRect(margin, 0, arrow.x() - margin - px(2), self.height())
        draw_text(painter, words, self.text(), tone, self._face)
