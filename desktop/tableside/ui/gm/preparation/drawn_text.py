"""The words that a random table gave: large while they are few, and never cut short."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from tableside.ui.base.theme import text_font
from tableside.ui.widgets.painting import wrappable
from tableside.ui.widgets.scrolling import Scroller
from tableside.ui.widgets.style import restyle

_SHORT, _AT_ONCE = 70, 500


class DrawnText(Scroller):
    """As tall as its text, which scrolls beyond the height `tallest`."""

    def __init__(self, tallest: int) -> None:
        self._label = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        super().__init__(self._label)
        self._text, self._tallest = "", tallest
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._label.setAlignment(Qt.AlignmentFlag.AlignTop)

    def text(self) -> str:
        return self._text

    def set(self, text: str, tone: str = "text") -> None:
        self._text = text
        is_short = len(text) <= _SHORT and tone == "text"
        restyle(self._label, tone=tone)
        # Polishing would put back the font that the label had before.
        self._label.ensurePolished()
        self._label.setFont(text_font(18 if is_short else 14, bold=is_short))
        parts = (text[start : start + _AT_ONCE] for start in range(0, len(text), _AT_ONCE))
        self._label.setText("".join(wrappable(part, _AT_ONCE) for part in parts))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(max(0, min(self._label.heightForWidth(self.width()), self._tallest)))
