"""The line's text field, which marks the words and says at its right what Enter will do."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen, QResizeEvent

from tableside.i18n import _
from tableside.table.line.context import Span
from tableside.table.line.tokens import MOST_CHARACTERS
from tableside.ui.base.theme import colour, px, text_font
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.style import restyle
from tableside.ui.widgets.text_field import TextField

_MARGIN, _CROSS = 12, 22
_SHARE_OF_THE_HINT = 0.45
"""The most of the width that the hint takes from a long line."""


class LineField(TextField):
    def __init__(self) -> None:
        super().__init__(_("What happens"), leave_on_enter=False)
        self.most_characters = MOST_CHARACTERS
        self.known: Sequence[Span] = ()
        self.wrong: Span | None = None
        self.examples: Sequence[str] = ("",)
        """The empty line shows the first of these that leaves room for the hint."""
        self._may_go_on = False
        self._plain = text_font(14)
        self._spaced = QFont(self._plain)
        self._spaced.setWordSpacing(px(6))
        self.setObjectName("line")
        self.setFont(self._plain)
        self.setFixedHeight(px(34))
        self.hint = Label("", "muted", 12, align="right")
        self.hint.setParent(self)
        self.hint.setCursor(Qt.CursorShape.ArrowCursor)
        self.clear_button = Button(kind="link", icon="cross", name=_("Clear the line"))
        self.clear_button.setParent(self)
        self.clear_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.clear_button.hide()
        self.textChanged.connect(self._space_words)

    def mark(self, known: Sequence[Span], wrong: Span | None, may_go_on: bool = False) -> None:
        """Marks the words. One that is wrong so far, but `may_go_on`, is underlined and not yet red."""
        if (known, wrong, may_go_on) != (self.known, self.wrong, self._may_go_on):
            self.known, self.wrong, self._may_go_on = known, wrong, may_go_on
            self.update()

    def show_hint(self, words: str, tone: str = "muted") -> None:
        self.hint.set(words, tone, "warning" if tone == "bad" else "")
        restyle(self.hint, tone=tone)
        self.setAccessibleDescription(words)
        self._place_hint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_hint()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not (self.known or self.wrong) or self.text().isspace():
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipRect(self.rect().adjusted(px(4), 0, px(4) - self.textMargins().right(), 0))
            for span in self.known:
                _tint(painter, self._place_of(span), colour("muted"))
            if self.wrong:
                place = self._place_of(self.wrong)
                if not self._may_go_on:
                    _tint(painter, place, colour("bad"))
                painter.setPen(
                    QPen(colour("muted" if self._may_go_on else "bad"), px(2), Qt.PenStyle.DotLine)
                )
                painter.drawLine(place.bottomLeft() + QPoint(px(3), 0), place.bottomRight())

    def _space_words(self, text: str) -> None:
        """Leaves room between the marks of two words, but not in the placeholder."""
        if (font := self._spaced if text else self._plain).wordSpacing() != self.font().wordSpacing():
            self.setFont(font)

    def _place_of(self, span: Span) -> QRect:
        text, width = self.text(), self.fontMetrics().horizontalAdvance
        # Qt tells only where the cursor is, and counts in UTF-16.
        origin = self.cursorRect().center().x() + 1 - width(text, self.cursorPosition())
        left, right = (origin + width(text[:end]) for end in span)
        return QRect(left - px(3), (self.height() - px(22)) // 2, right - left + px(6), px(22))

    def _place_hint(self) -> None:
        # A label asks for no more than a usual width, however long its text.
        in_full = self.hint.fontMetrics().horizontalAdvance(self.hint.text()) + px(4)
        wanted, width_of = max(self.hint.sizeHint().width(), in_full), self.fontMetrics().horizontalAdvance
        right = self.width() - px(_MARGIN) - px(_CROSS - 2) * bool(self.text())
        room = right - 3 * px(_MARGIN)
        if self.text():
            width = min(wanted, max(room - width_of(self.text()), round(self.width() * _SHARE_OF_THE_HINT)))
        else:
            fitting = (one for one in self.examples if width_of(one) + wanted <= room)
            self.setPlaceholderText(next(fitting, self.examples[-1]))
            width = min(wanted, max(0, room - width_of(self.placeholderText())))
        self.hint.setGeometry(right - width, 1, width, self.height() - 2)
        self.clear_button.setGeometry(right + px(4), px(4), px(_CROSS), self.height() - px(8))
        self.clear_button.setVisible(bool(self.text()))
        self.setTextMargins(px(_MARGIN - 3), 0, self.width() - right + width + px(4), 0)


def _tint(painter: QPainter, place: QRect, tone: QColor) -> None:
    """Draws a mark through which the word shows."""
    tone = QColor(tone)
    tone.setAlphaF(0.2)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tone)
    painter.drawRoundedRect(place, px(4), px(4))
