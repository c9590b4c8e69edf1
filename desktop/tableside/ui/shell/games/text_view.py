"""The text of a game file, with line numbers, quiet comments and a mark on the line at fault."""

import re

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import (
    QFontDatabase,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QSyntaxHighlighter,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from tableside.i18n import _
from tableside.ui.base.theme import colour, px

_PIECES = re.compile(r'(?P<accent>^\[.*\])|(?P<good>"(?:[^"\\]|\\.)*+"?)|(?P<muted>#.*)')
"""Each group is named after its colour."""
_MOST_COLOURED = 2_000


class _Colours(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        for piece in _PIECES.finditer(text[:_MOST_COLOURED]):
            self.setFormat(piece.start(), len(piece[0]), colour(piece.lastgroup or "text"))


class _LineNumbers(QWidget):
    def __init__(self, view: "GameText") -> None:
        super().__init__(view)
        self._view = view

    def paintEvent(self, event: QPaintEvent) -> None:
        view, block = self._view, self._view.firstVisibleBlock()
        with QPainter(self) as painter:
            painter.setPen(colour("faint"))
            painter.setFont(view.font())
            while block.isValid():
                top = round(view.blockBoundingGeometry(block).translated(view.contentOffset()).top())
                if top > self.height():
                    break
                place = QRect(0, top, self.width() - px(8), view.fontMetrics().height())
                painter.drawText(place, Qt.AlignmentFlag.AlignRight, str(block.blockNumber() + 1))
                block = block.next()


class GameText(QPlainTextEdit):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.setAccessibleName(_("Text of the game file"))
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPixelSize(px(13))
        self.setFont(font)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)
        self._numbers = _LineNumbers(self)
        self.setViewportMargins(px(44), px(4), 0, px(4))
        self.setPlainText(text)
        self._colours = _Colours(self.document())
        self._colours.rehighlight()
        self.updateRequest.connect(self._repaint_numbers)
        self.textChanged.connect(self._unmark)

    def replace_all(self, text: str) -> None:
        """Shows other text, as one step that Undo takes back."""
        cursor, scrolled = self.textCursor(), self.verticalScrollBar().value()
        place = cursor.position()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(text)
        cursor.setPosition(min(place, cursor.position()))
        self.setTextCursor(cursor)
        self.verticalScrollBar().setValue(scrolled)

    def mark(self, number: int) -> None:
        """Goes to a line, and marks it until the next edit."""
        cursor = QTextCursor(self.document().findBlockByNumber(min(number, self.blockCount()) - 1))
        self.setTextCursor(cursor)
        self.centerCursor()
        self.setFocus()
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        line = QTextEdit.ExtraSelection()
        line.cursor = cursor
        line.format.setBackground(colour("warning_fill"))
        line.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.setExtraSelections([line])

    def go_to_next(self, words: str) -> bool:
        """Selects the next place that has these words, going round at the end."""
        for start in (self.textCursor().position(), 0):
            if not (found := self.document().find(words, start)).isNull():
                self.setTextCursor(found)
                return True
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        view = self.viewport().geometry()
        self._numbers.setGeometry(0, view.top(), view.left(), view.height())

    def _repaint_numbers(self) -> None:
        self._numbers.update()

    def _unmark(self) -> None:
        self.setExtraSelections([])
