"""Fields to type into, which give the application its keys and the window its focus back."""

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QMoveEvent,
    QShowEvent,
    QValidator,
)
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from tableside.i18n import _
from tableside.table.core.limits import MOST_CHARACTERS
from tableside.ui.base.theme import px, text_font
from tableside.ui.widgets.boxes import NoticeBox
from tableside.ui.widgets.keys import has_keyboard, is_enter, is_for_application, leave, leaves_on_escape
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.painting import control_height
from tableside.ui.widgets.style import restyle

_RETURNING = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)
_KEY_OFFERS = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
_WIDEST_SHORT_FIELD = 130
_NO_LIMIT = 2**31 - 1


class TextField(QLineEdit):
    """A field of one line. Enter emits `entered`; Enter and Esc hand the focus to the window and emit `left`.

    If a slot of `entered` calls `show_error`, the field keeps the focus. `width` is scaled with `px`.
    With `in_form` set, the form around the field gets Enter and shows the words of an error.
    An edit that would make the text longer than `most_characters` is refused whole, and the field says so.
    """

    entered = Signal()
    left = Signal()
    abandoned = Signal()
    """Left by Esc."""
    blurred = Signal()
    error_changed = Signal(str)

    def __init__(
        self, name: str, placeholder: str = "", width: int | None = None, *, leave_on_enter: bool = True
    ) -> None:
        super().__init__()
        self.error = ""
        self.in_form = False
        self.is_short = width is not None and width <= _WIDEST_SHORT_FIELD
        """It holds a number or dice, so the first click selects its text, to be typed over."""
        self._is_fresh = False
        self.most_characters = MOST_CHARACTERS
        self._leave_on_enter = leave_on_enter
        self._bubble: _Bubble | None = None
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setFont(text_font())
        self.setTextMargins(px(6), 0, px(5), 1)
        self.setAttribute(Qt.WidgetAttribute.WA_MacShowFocusRect, False)
        self.setFixedHeight(control_height())
        if width is not None:
            self.setFixedWidth(px(width))
        self.textEdited.connect(self.clear_error)
        # Qt's own limit cuts what is pasted without a word.
        self.setMaxLength(_NO_LIMIT)
        self.setValidator(_NotTooLong(self))
        self.inputRejected.connect(self._refuse_edit)

    def set(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.clear_error()
            if not self.hasFocus():
                self.setCursorPosition(0)

    def show_error(self, message: str) -> None:
        """Outlines the field and says what is wrong beside it, until the next edit."""
        if message != self.error:
            self.error = message
            self.setAccessibleDescription(message)
            self._place_bubble()
            restyle(self, wrong=bool(message))
            self.error_changed.emit(message)

    def clear_error(self) -> None:
        self.show_error("")

    def sizeHint(self) -> QSize:
        return QSize(px(120), control_height())

    def minimumSizeHint(self) -> QSize:
        return QSize(px(44), control_height())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() in _KEY_OFFERS and self._lets_go(event):
            event.ignore()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            if self.in_form:
                event.ignore()
            else:
                self._enter()
        elif leaves_on_escape(self, event):
            if not self.in_form:
                self.clear_error()
            self.abandoned.emit()
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() not in _RETURNING:
            self.setModified(False)
        self._is_fresh = self.is_short and event.reason() == Qt.FocusReason.MouseFocusReason
        if self._is_fresh:
            self.selectAll()
        self._place_bubble()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # The first click would otherwise undo the selection, and typing would add to the text.
        if not (self._is_fresh and self.hasSelectedText()):
            super().mousePressEvent(event)
        self._is_fresh = False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.blurred.emit()

    def moveEvent(self, event: QMoveEvent) -> None:
        self._place_bubble()

    def showEvent(self, event: QShowEvent) -> None:
        self._place_bubble()

    def hideEvent(self, event: QHideEvent) -> None:
        self._drop_bubble()

    def _too_long(self) -> str:
        wording = _("That was not put in, because this field holds at most {limit} characters.")
        return wording.format(limit=self.most_characters)

    def _refuse_edit(self) -> None:
        self.show_error(self._too_long())

    def _lets_go(self, event: QKeyEvent) -> bool:
        return is_for_application(event, self.isModified() and self.isUndoAvailable(), self.isRedoAvailable())

    def _enter(self) -> None:
        self.clear_error()
        # Leave first, so that a slot can move the focus on, or open a popup that returns to the window.
        if self._leave_on_enter:
            leave(self)
        self.entered.emit()
        if self.error:
            if not has_keyboard(self):
                self.setFocus()
            self.selectAll()
        elif self._leave_on_enter:
            self.left.emit()

    def _place_bubble(self) -> None:
        self._drop_bubble()
        is_ours_to_tell = self.error and (not self.in_form or self.error == self._too_long())
        if is_ours_to_tell and self.isVisible() and not self.isWindow():
            self._bubble = _Bubble(self, self.error)

    def _drop_bubble(self) -> None:
        if self._bubble is not None:
            self._bubble.hide()
            self._bubble.deleteLater()
            self._bubble = None


class _NotTooLong(QValidator):
    def validate(self, text: str, position: int) -> QValidator.State:
        field = self.parent()
        assert isinstance(field, TextField)
        return self.State.Acceptable if len(text) <= field.most_characters else self.State.Invalid


class TextArea(QPlainTextEdit):
    """A field of several lines. Tab moves on and Esc leaves.

    With `keeps_enter` off, only Shift+Enter breaks a line.
    """

    blurred = Signal()

    def __init__(self, name: str, lines: int = 3, placeholder: str = "") -> None:
        super().__init__()
        self.keeps_enter = True
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setFont(text_font())
        self.setTabChangesFocus(True)
        self.setViewportMargins(px(4), 2, px(2), 2)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(lines * (self.fontMetrics().lineSpacing() + 1) + 14)

    def text(self) -> str:
        return self.toPlainText()

    def set(self, text: str) -> None:
        if text != self.toPlainText():
            self.setPlainText(text)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() in _KEY_OFFERS:
            document = self.document()
            if is_for_application(event, document.isModified(), document.isRedoAvailable()):
                event.ignore()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if is_enter(event) and (self.keeps_enter or shifted):
            self.insertPlainText("\n")
            self.ensureCursorVisible()
        elif is_enter(event):
            event.ignore()
        elif not leaves_on_escape(self, event):
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() not in _RETURNING:
            self.document().setModified(False)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.blurred.emit()


class _Bubble(NoticeBox):
    """The words of a field's error.

    As a child of the field's window, it can never reach the players' display.
    """

    def __init__(self, field: QWidget, message: str) -> None:
        window = field.window()
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        label = Label(message, "bad", 12, wrap=True, icon="warning")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(px(8), px(4), px(8), px(4))
        layout.addWidget(label)
        # The frame takes room too, but only once the style sheet has been applied.
        self.ensurePolished()
        width = min(label.sizeHint().width() + 2 * (px(10) + self.frameWidth()), px(340), window.width())
        height = layout.totalHeightForWidth(width)
        corner = field.mapTo(window, QPoint())
        top = corner.y() - height - px(3)
        if top < 0:
            top = corner.y() + field.height() + px(3)
        self.setGeometry(max(0, min(corner.x(), window.width() - width - px(4))), top, width, height)
        self.show()
