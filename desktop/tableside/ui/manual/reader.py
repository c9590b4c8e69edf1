"""One page of the manual, set in the theme's type and colours."""

from collections.abc import Iterator

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QImage,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
    QTextTableCellFormat,
)
from PySide6.QtWidgets import QFrame, QTextBrowser, QTextEdit

from tableside.i18n import _
from tableside.ui.base.theme import colour, px, text_font
from tableside.ui.manual import book

_MARKDOWN = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML
_HEADING_SIZES = {1: 26, 2: 18}
_TEXT_SIZE, _MARGIN, _PICTURE_WIDTH = 14, 22, 730


class Reader(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.page = ""
        self.setAccessibleName(_("Page of the manual"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOpenLinks(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setFont(text_font(_TEXT_SIZE))
        palette = self.palette()
        palette.setColor(palette.ColorRole.Base, colour("panel"))
        self.setPalette(palette)

    def show_place(self, place: str) -> None:
        page, _sign, anchor = place.partition("#")
        if page != self.page:
            self.page = page
            self.document().setMarkdown(book.source(page), _MARKDOWN)
            _dress(self.document())
        headings = (block for block in _blocks(self.document()) if block.blockFormat().headingLevel())
        self._scroll_to(next((block for block in headings if book.anchor_of(block.text()) == anchor), None))

    def mark(self, words: list[str]) -> None:
        marks = []
        for word in words:
            cursor = QTextCursor(self.document())
            while not (cursor := self.document().find(word, cursor)).isNull():
                mark = QTextEdit.ExtraSelection()
                mark.cursor, mark.format = cursor, _inked(colour("on_accent"), colour("accent"))
                marks.append(mark)
        self.setExtraSelections(marks)

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        path = book.picture_at(QUrl(name).toString())
        if path and not (picture := QImage(str(path))).isNull():
            ratio = self.devicePixelRatioF()
            width = round(px(min(picture.width(), _PICTURE_WIDTH)) * ratio)
            picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(ratio)
            return picture
        # Given nothing, Qt would look for the file by itself.
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)
        blank.fill(Qt.GlobalColor.transparent)
        return blank

    def _scroll_to(self, block: QTextBlock | None) -> None:
        layout = self.document().documentLayout()
        top = round(layout.blockBoundingRect(block).top()) - px(12) if block else 0
        # A heading near the end can only reach the top if there is blank paper below it.
        page = self.document().rootFrame()
        shape = page.frameFormat()
        written = layout.frameBoundingRect(page).height() - shape.bottomMargin()
        shape.setBottomMargin(max(px(_MARGIN), top + self.viewport().height() - written if top else 0))
        page.setFrameFormat(shape)
        # Asking for the last block lays the whole page out, which gives the scroll bar its range.
        layout.blockBoundingRect(self.document().lastBlock())
        layout.documentSizeChanged.emit(layout.documentSize())
        self.verticalScrollBar().setValue(top)


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    return map(document.findBlockByNumber, range(document.blockCount()))


def _inked(ink: QColor, ground: QColor | None = None) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setForeground(ink)
    if ground:
        style.setBackground(ground)
    return style


def _dress(document: QTextDocument) -> None:
    document.setDocumentMargin(px(_MARGIN))
    document.setIndentWidth(px(22))
    editing = QTextCursor(document)
    editing.beginEditBlock()
    for block in _blocks(document):
        _dress_block(block)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _dress_table(frame)
    editing.endEditBlock()


def _dress_block(block: QTextBlock) -> None:
    cursor, shape = QTextCursor(block), block.blockFormat()
    level, is_code = shape.headingLevel(), shape.hasProperty(QTextFormat.Property.BlockCodeLanguage)
    tight = is_code or cursor.currentTable() is not None
    shape.setTopMargin(px(22) if level > 1 else 0)
    shape.setBottomMargin(0 if tight else px(10))
    if is_code:
        shape.setNonBreakableLines(False)
        shape.setBackground(colour("field"))
        if not block.next().blockFormat().hasProperty(QTextFormat.Property.BlockCodeLanguage):
            shape.setBottomMargin(px(12))
    # A gap between lines of code would stripe their background.
    shape.setLineHeight(0 if is_code else px(3), QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
    cursor.setBlockFormat(shape)
    for run in block.textFormats():
        cursor.setPosition(block.position() + run.start)
        cursor.setPosition(block.position() + run.start + run.length, QTextCursor.MoveMode.KeepAnchor)
        cursor.setCharFormat(_dressed(QTextCharFormat(run.format), level, is_code))


def _dressed(style: QTextCharFormat, level: int, is_code: bool) -> QTextCharFormat:
    if level:
        style.clearProperty(QTextFormat.Property.FontSizeAdjustment)
        style.setFont(text_font(_HEADING_SIZES.get(level, 15), bold=True))
    elif is_code or style.fontFixedPitch():
        typed = QFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        typed.setPixelSize(px(_TEXT_SIZE - 1))
        style.clearProperty(QTextFormat.Property.FontPointSize)
        style.setFont(typed)
        style.setBackground(colour("field" if is_code else "raised"))
    if style.isImageFormat():
        # Large text or a narrow window would otherwise make the page scroll sideways.
        style.setProperty(
            QTextFormat.Property.ImageMaxWidth, QTextLength(QTextLength.Type.PercentageLength, 100)
        )
    if style.isAnchor():
        style.setForeground(colour("accent"))
        style.setFontUnderline(True)
    return style


def _dress_table(table: QTextTable) -> None:
    shape = table.format()
    shape.setBorder(0)
    shape.setBorderCollapse(True)
    shape.setCellSpacing(0)
    shape.setCellPadding(px(5))
    shape.setTopMargin(px(10))
    shape.setBottomMargin(px(12))
    table.setFormat(shape)
    for row in range(table.rows()):
        style = QTextTableCellFormat()
        style.setRightPadding(px(14))
        style.setBottomBorder(1)
        style.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        style.setBottomBorderBrush(colour("border"))
        if not row:
            style.setBackground(colour("raised"))
        for column in range(table.columns()):
            table.cellAt(row, column).setFormat(style)
