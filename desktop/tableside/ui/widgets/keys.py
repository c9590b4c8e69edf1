"""Which keys a control keeps, and how it hands the keyboard back to its window."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from tableside.ui.base.strokes import Stroke, is_function_key, parsed, pressed, written

Key = Qt.Key
Modifier = Qt.KeyboardModifier
LIST_STEPS: dict[int, int] = {Key.Key_Up: -1, Key.Key_Down: 1, Key.Key_PageUp: -10, Key.Key_PageDown: 10}

_COMMAND_MODIFIERS = Modifier.ControlModifier | Modifier.AltModifier | Modifier.MetaModifier
_CLIPBOARD_KEYS = (Key.Key_A, Key.Key_C, Key.Key_V, Key.Key_X, Key.Key_Insert)
_CURSOR_KEYS = (Key.Key_Left, Key.Key_Right, Key.Key_Home, Key.Key_End, Key.Key_Backspace, Key.Key_Delete)

urgent_strokes: set[Stroke] = set()
"""The keys of Cover, Live, Frozen and Curtain, which no field or popup may keep."""


def key_hint(key: str) -> str:
    """Returns a key as the user reads it. For a command's key, which can be changed, ask `Commands`."""
    return written(parsed(key))


def is_plain(event: QKeyEvent) -> bool:
    """Returns whether the key was pressed alone, or with Shift."""
    return not event.modifiers() & _COMMAND_MODIFIERS


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Key.Key_Return, Key.Key_Enter) and is_plain(event)


def types(event: QKeyEvent) -> bool:
    """Returns whether the key types a character. Windows reports AltGr as Ctrl+Alt."""
    held = event.modifiers()
    commanding = held & Qt.KeyboardModifier.MetaModifier or (
        held & Qt.KeyboardModifier.ControlModifier and not held & Qt.KeyboardModifier.AltModifier
    )
    return bool(event.text()) and event.text().isprintable() and not commanding


def works_everywhere(event: QKeyEvent) -> bool:
    return is_function_key(event.key()) or pressed(event) in urgent_strokes


def is_for_application(event: QKeyEvent, can_undo: bool, can_redo: bool) -> bool:
    """Returns whether a text field must let this key go, though Qt would edit with it, as with Ctrl+K."""
    if works_everywhere(event):
        return True
    modifiers = event.modifiers()
    # Windows reports AltGr as Ctrl+Alt, and that types characters.
    if not modifiers & Modifier.ControlModifier or modifiers & Modifier.AltModifier:
        return False
    if event.matches(QKeySequence.StandardKey.Undo):
        return not can_undo
    if event.matches(QKeySequence.StandardKey.Redo):
        return not can_redo
    if event.key() in _CLIPBOARD_KEYS:
        return bool(modifiers & Modifier.ShiftModifier)
    return event.key() not in _CURSOR_KEYS


def leave(control: QWidget) -> None:
    """Gives the focus to the control's window, from where letters go into the line."""
    control.window().setFocus(Qt.FocusReason.OtherFocusReason)


def leaves_on_escape(control: QWidget, event: QKeyEvent) -> bool:
    """Leaves the control if this is Esc, and returns whether it did. Inside a popup, Esc is the popup's."""
    if event.key() != Key.Key_Escape or control.window().windowType() == Qt.WindowType.Popup:
        return False
    leave(control)
    return True


def has_keyboard(widget: QWidget) -> bool:
    """Returns whether the window's focus is on or in the widget, even behind a popup or another app."""
    focused = widget.window().focusWidget()
    return focused is not None and (focused is widget or widget.isAncestorOf(focused))
