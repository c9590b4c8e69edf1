"""One key with its modifiers: read from text or from an event, on any layout, and written for the user."""

import sys
from functools import cache

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from tableside.i18n import _
from tableside.ui.base.flags import without

Stroke = tuple[int, Qt.KeyboardModifier]

_Key, _Modifier, _Format = Qt.Key, Qt.KeyboardModifier, QKeySequence.SequenceFormat
_COMMANDING = _Modifier.ControlModifier | _Modifier.MetaModifier
ALT_GR = _Modifier.ControlModifier | _Modifier.AltModifier
_HELD = _Modifier.ShiftModifier | _COMMANDING | ALT_GR
ARROWS: dict[int, str] = {_Key.Key_Left: "←", _Key.Key_Up: "↑", _Key.Key_Right: "→", _Key.Key_Down: "↓"}


def on_a_mac() -> bool:
    return sys.platform == "darwin"


def is_function_key(key: int) -> bool:
    return _Key.Key_F1 <= key <= _Key.Key_F35


def is_global(stroke: Stroke) -> bool:
    """Returns whether the key types nothing, and so can be a shortcut of the whole application."""
    return is_function_key(stroke[0]) or bool(stroke[1] & _COMMANDING)


@cache
def parsed(text: str) -> Stroke:
    sequence = QKeySequence.fromString(text, _Format.PortableText)
    combination: QKeyCombination | None = sequence[0] if sequence.count() == 1 else None  # type: ignore[index]
    if combination is None or combination.key() == _Key.Key_unknown:
        raise ValueError(f"{text!r} is not a key")
    return _stroke(combination.key(), combination.keyboardModifiers())


def pressed(event: QKeyEvent) -> Stroke:
    # A sign counts as what it typed, however the layout reaches it: Shift+ß is "?", and AltGr+8 is "[".
    # A Mac's Option key does what AltGr does.
    typing = (_Modifier.NoModifier, _Modifier.AltModifier if on_a_mac() else ALT_GR)
    if _is_sign(event.text()) and event.modifiers() & ALT_GR in typing:
        return ord(event.text()), _Modifier.NoModifier
    return _stroke(event.key(), event.modifiers())


def sequence(stroke: Stroke) -> QKeySequence:
    return QKeySequence(stroke[0] | stroke[1].value)


def portable(stroke: Stroke) -> str:
    """Returns the key as the code and the settings write it."""
    return sequence(stroke).toString(_Format.PortableText)


def written(stroke: Stroke) -> str:
    """Returns the key as the user reads it, in their language and their system's signs."""
    key = stroke[0]
    text = sequence(stroke).toString(_Format.NativeText)
    own_name = _("Enter") if key == _Key.Key_Return else ARROWS.get(key)
    return text.removesuffix(QKeySequence(key).toString(_Format.NativeText)) + own_name if own_name else text


def _is_sign(text: str) -> bool:
    return len(text) == 1 and text.isprintable() and not text.isalpha() and text != " "


def _stroke(key: int, modifiers: Qt.KeyboardModifier) -> Stroke:
    modifiers &= _HELD
    # Whether a sign or digit takes Shift depends on the keyboard's layout.
    if key < 0x100 and _is_sign(chr(key)):
        modifiers = without(modifiers, _Modifier.ShiftModifier)
    return int(_Key.Key_Return if key == _Key.Key_Enter else key), modifiers
