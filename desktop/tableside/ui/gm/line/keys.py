"""Sends what is typed outside a text field into the line, and gives the line its own keys."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDockWidget,
    QLineEdit,
    QMenuBar,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)
from shiboken6 import isValid

from tableside.ui.base.strokes import is_global, pressed
from tableside.ui.desk.desk import give_focus
from tableside.ui.gm.line.line import Line
from tableside.ui.gm.line.meaning import cannot_now
from tableside.ui.widgets.keys import Key, is_enter, is_plain, leave, types

_STEPS: dict[int, int] = {Key.Key_Up: -1, Key.Key_Down: 1}


def _takes_text(widget: QWidget | None) -> bool:
    if isinstance(widget, QLineEdit | QPlainTextEdit | QTextEdit):
        return not widget.isReadOnly()
    return isinstance(widget, QAbstractSpinBox | QMenuBar) or (
        isinstance(widget, QComboBox) and widget.isEditable()
    )


@contextmanager
def _reporting_faults() -> Iterator[None]:
    """Reports a fault at once. Under the self-test, PySide crashes on one that leaves an event handler."""
    try:
        yield
    except Exception as fault:
        sys.excepthook(type(fault), fault, fault.__traceback__)


class LineKeys(QObject):
    """Watches whichever control has the keyboard, since lists and drop-downs would keep letters to search."""

    def __init__(self, line: Line) -> None:
        super().__init__(line)
        self._line, self._desk = line, line.desk
        self._watched: QWidget | None = None
        line.field.installEventFilter(self)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    @_reporting_faults()
    def unwanted(self, event: QKeyEvent) -> None:
        """Takes a key that has come to the window, because no control had a use for it."""
        # While the players' window passes its keys on, no widget of ours has the application's focus.
        focused = QApplication.focusWidget()
        if focused is None or focused.window().parentWidget() is None:
            focused = self._desk.window.focusWidget()
        # Keys that a text field has no use for (Up, PgDown) still must not run commands under the typist.
        if self._desk.is_covered() or _takes_text(focused) or (focused and not self._is_ours(focused)):
            return
        if types(event):
            self._type(event)
        elif is_enter(event):
            self._enter(event)
        elif self._line.text and event.key() == Key.Key_Escape:
            self._line.put_aside()
        elif self._line.text and event.key() == Key.Key_Backspace:
            self._pass_on(event)
        else:
            self._desk.commands.dispatch(event)

    @_reporting_faults()
    def typed_past_popup(self, event: QKeyEvent) -> None:
        if not self._desk.is_covered():
            self._pass_on(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or self._desk.is_covered():
            return False
        assert isinstance(event, QKeyEvent)
        with _reporting_faults():
            return (
                self._in_the_line(event) if watched is self._line.field else self._on_control(watched, event)
            )
        return True

    def _on_control(self, control: QObject, event: QKeyEvent) -> bool:
        presses = event.key() == Key.Key_Space and isinstance(control, QAbstractButton | QComboBox)
        if not types(event) or (presses and not self._line.text):
            return False
        self._type(event)
        return True

    def _is_ours(self, widget: QWidget) -> bool:
        window = widget.window()
        return (window.parentWidget() if isinstance(window, QDockWidget) else window) is self._desk.window

    def _follow_focus(self, _before: QWidget | None, now: QWidget | None) -> None:
        if now is None or not self._is_ours(now):
            return
        if self._watched is not None and isValid(self._watched):
            self._watched.removeEventFilter(self)
        self._watched = None
        if not now.isWindow() and not _takes_text(now):
            self._watched = now
            now.installEventFilter(self)

    def _type(self, event: QKeyEvent) -> None:
        """Runs the command that the key is bound to if the line is empty, and otherwise types it."""
        commands, stroke = self._desk.commands, pressed(event)
        if self._line.text or stroke not in commands.keymap.owners or is_global(stroke):
            self._pass_on(event)
        elif not commands.dispatch(event):
            self._desk.told.emit(cannot_now(commands[commands.keymap.owners[stroke]]), True)

    def _pass_on(self, event: QKeyEvent) -> None:
        field = self._line.field
        if not field.hasSelectedText():
            field.end(False)
        give_focus(field)
        if event.key() == Key.Key_Backspace:
            field.backspace()
        elif field.text() or event.text().strip():
            field.insert(event.text())

    def _enter(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self._line.enter()

    def _in_the_line(self, event: QKeyEvent) -> bool:
        line, key = self._line, event.key()
        if is_enter(event):
            self._enter(event)
        elif not is_plain(event) or key == Key.Key_Backtab:
            return False
        elif key == Key.Key_Tab:
            return bool(line.text) and line.complete()
        elif line.text and key == Key.Key_Escape:
            line.put_aside()
        elif line.text and key in _STEPS:
            line.box.step(_STEPS[key])
        elif line.text or (types(event) and key != Key.Key_Space):
            # The GM has put the cursor here, so even a letter that is bound to a command is text.
            return False
        else:
            if key == Key.Key_Escape:
                leave(line.field)
            self._desk.commands.dispatch(event)
        return True
