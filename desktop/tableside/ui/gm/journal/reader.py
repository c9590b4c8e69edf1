"""The Journal's text, which is read from the log only as far as the GM scrolls."""

import re
from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QTextBrowser

from tableside.i18n import _
from tableside.typed_text import tamed
from tableside.ui.base.plain_text import in_reading_order
from tableside.ui.base.theme import colour, px, text_font
from tableside.ui.gm.journal.paragraphs import Paragraph, Place
from tableside.ui.gm.journal.stepping import Stepper

_AT_ONCE = 200
"""So many paragraphs are added each time that the GM comes near the end."""
_LOOKS = {"evening": (18, 20, 0), "scene": (16, 14, 4), "notes": (13, 2, 8), "event": (13, 0, 5)}
"""The size of each kind of paragraph, and the room above and below it."""
_LINE_BREAK = "\u2028"


class Reader(QTextBrowser):
    place_wanted = Signal(object)
    rested = Signal()
    """It has read all that there is, or enough for now."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Text of the Journal"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOpenLinks(False)
        self.setUndoRedoEnabled(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFont(text_font())
        palette = self.palette()
        palette.setColor(palette.ColorRole.Base, colour("panel"))
        self.setPalette(palette)
        self.document().setDocumentMargin(px(2))
        self.stepper = Stepper(self, self._add)
        self._count = self._wanted = 0
        self._if_empty = ""
        self._marked: re.Pattern[str] | None = None
        self.anchorClicked.connect(self._follow_link)
        self.verticalScrollBar().valueChanged.connect(self._read_on)

    def read(self, paragraphs: Iterator[Paragraph | None], if_empty: str, marked: Sequence[str] = ()) -> None:
        self.stepper.stop()
        self.clear()
        self.setPlaceholderText(_("Reading…"))
        self._count, self._wanted, self._if_empty = 0, _AT_ONCE, if_empty
        self._marked = re.compile(f"({'|'.join(map(re.escape, marked))})", re.IGNORECASE) if marked else None
        self.stepper.start(paragraphs)

    def _add(self, paragraphs: list[Paragraph], has_ended: bool) -> None:
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for paragraph in paragraphs:
            self._write(cursor, paragraph)
            self._count += 1
        cursor.endEditBlock()
        if has_ended:
            self.setPlaceholderText(self._if_empty)
        elif self._count >= self._wanted:
            self.stepper.pause()
        if not self.stepper.is_running:
            self.rested.emit()

    def _write(self, cursor: QTextCursor, paragraph: Paragraph) -> None:
        size, above, below = _LOOKS[paragraph.look]
        block = QTextBlockFormat()
        block.setTopMargin(px(above))
        block.setBottomMargin(px(below))
        if paragraph.look == "event":
            block.setLeftMargin(px(16))
            block.setTextIndent(-px(16))
        if self._count:
            cursor.insertBlock(block)
        else:
            cursor.setBlockFormat(block)
        for at, (text, tone) in enumerate(paragraph.runs):
            ink, is_heading = QTextCharFormat(), not at and paragraph.look in ("evening", "scene")
            ink.setFont(text_font(size if is_heading else 13, is_heading))
            ink.setForeground(colour(tone))
            if is_heading and paragraph.place:
                ink.setAnchor(True)
                ink.setAnchorHref("{}/{}".format(*paragraph.place))
            lines = (in_reading_order(tamed(line)) for line in text.splitlines())
            self._insert(cursor, _LINE_BREAK.join(lines), ink)

    def _insert(self, cursor: QTextCursor, text: str, ink: QTextCharFormat) -> None:
        marked = QTextCharFormat(ink)
        marked.setForeground(colour("on_accent"))
        marked.setBackground(colour("accent"))
        for at, piece in enumerate(self._marked.split(text) if self._marked else [text]):
            cursor.insertText(piece, marked if at % 2 else ink)

    def _read_on(self, value: int) -> None:
        bar = self.verticalScrollBar()
        if self._count >= self._wanted and value >= bar.maximum() - 2 * bar.pageStep():
            self._wanted = self._count + _AT_ONCE
            self.stepper.resume()

    def _follow_link(self, link: QUrl) -> None:
        evening, _slash, scene = link.toString().partition("/")
        self.place_wanted.emit(Place(evening, int(scene)))
