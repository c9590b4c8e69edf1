"""The one table of commands, from which keys, menus, buttons, the palette and the shortcut sheet come."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget
from shiboken6 import isValid

from tableside.i18n import _
from tableside.ui.plain_text import in_reading_order
from tableside.ui.theme import px, text_font
from tableside.ui.widgets.button import Button, ButtonKind
from tableside.ui.widgets.keys import Key, Modifier, is_function_key
from tableside.ui.widgets.painting import elided, plain_tooltip

_Stroke = tuple[int, Qt.KeyboardModifier]

_HELD = Modifier.ShiftModifier | Modifier.ControlModifier | Modifier.AltModifier | Modifier.MetaModifier
_ALT_GR = Modifier.ControlModifier | Modifier.AltModifier
_ARROWS: dict[int, str] = {Key.Key_Left: "←", Key.Key_Up: "↑", Key.Key_Right: "→", Key.Key_Down: "↓"}
_REPEATING = {*_ARROWS, Key.Key_PageUp, Key.Key_PageDown}


def always() -> bool:
    return True


@dataclass(frozen=True)
class Command:
    """`title` and `menu` are already translated. Keys are written as Qt does: "N", "Shift+N", "Ctrl+K".

    `label` is a live title, such as "Undo damage to Pike". A menu has a separator wherever `group` changes.
    """

    id: str
    title: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    menu: str = ""
    group: str = ""
    enabled: Callable[[], bool] = always
    checked: Callable[[], bool] | None = None
    label: Callable[[], str] | None = None

    def live_title(self) -> str:
        return (self.label() if self.label else "") or self.title


class Commands:
    """Keys with Ctrl, and function keys, work everywhere. The rest work when the window calls `dispatch`."""

    def __init__(self, window: QWidget) -> None:
        self._window = window
        self._commands: dict[str, Command] = {}
        self._owners: dict[_Stroke, str] = {}
        self._buttons: list[tuple[Button, Command, bool]] = []
        self.menu_order: tuple[str, ...] = ()
        self.offers: list[Callable[[], Iterable[Command]]] = []
        """What only the palette lists, because it comes and goes: an encounter, a saved check."""
        self.allowed: Callable[[str], bool] = lambda id: True
        """Has the last word on every command, as while the screen is covered."""

    def __getitem__(self, id: str) -> Command:
        return self._commands[id]

    def __contains__(self, id: object) -> bool:
        return id in self._commands

    def __iter__(self) -> Iterator[Command]:
        return iter(self._commands.values())

    def add(self, *commands: Command) -> None:
        for command in commands:
            if command.id in self._commands:
                raise ValueError(f"two commands have the id {command.id}")
            strokes = {_parsed(key): key for key in command.keys}
            for stroke, key in strokes.items():
                if stroke in self._owners:
                    raise ValueError(f"{self._owners[stroke]} and {command.id} both have the key {key}")
            self._commands[command.id] = command
            for stroke in strokes:
                self._owners[stroke] = command.id
                if _is_global(stroke):
                    self._register(stroke, command.id)

    def run(self, id: str) -> bool:
        """Run the command if it is enabled, and say whether it was."""
        command = self._commands[id]
        if not self.allowed(id) or not command.enabled():
            return False
        command.run()
        return True

    def key_text(self, id: str) -> str:
        """The command's first key, as the user reads it."""
        return next(iter(self.key_texts(id)), "")

    def key_texts(self, id: str) -> list[str]:
        return [_written(_parsed(key)) for key in self._commands[id].keys]

    def dispatch(self, event: QKeyEvent) -> bool:
        """Run the command of a key that no control wanted. False if there is none, or it is disabled."""
        stroke = _pressed(event)
        if stroke not in self._owners or _is_global(stroke):
            return False
        # A finger resting on N must not skip ten turns.
        if event.isAutoRepeat() and stroke[0] not in _REPEATING:
            return True
        return self.run(self._owners[stroke])

    def by_menu(self) -> dict[str, list[Command]]:
        """In the order of the menu bar. Commands without a menu are under ""."""
        menus: dict[str, list[Command]] = {title: [] for title in self.menu_order}
        for command in self:
            menus.setdefault(command.menu, []).append(command)
        for commands in menus.values():
            groups = list(dict.fromkeys(command.group for command in commands))
            commands.sort(key=lambda command: groups.index(command.group))
        return menus

    def fill(self, menu_bar: QMenuBar, order: Sequence[str]) -> dict[str, QMenu]:
        """Build the menus in this order, then any others that commands name. Returns them by title."""
        self.menu_order = tuple(order)
        menu_bar.clear()
        menus = {}
        for title, commands in self.by_menu().items():
            if title and commands:
                menus[title] = self.menu(menu_bar, [command.id for command in commands], title)
                menu_bar.addMenu(menus[title])
        return menus

    def menu(self, parent: QWidget, ids: Sequence[str], title: str = "") -> QMenu:
        """A menu of these commands, which is brought up to date each time it opens."""
        menu = QMenu(_escaped(title), parent)
        menu.setAccessibleName(title)
        actions: list[tuple[QAction, Command]] = []
        for command in map(self.__getitem__, ids):
            if actions and command.group != actions[-1][1].group:
                menu.addSeparator()
            action = menu.addAction(self._menu_text(command.id, command.title))
            action.setObjectName(command.id)
            action.setMenuRole(QAction.MenuRole.NoRole)
            action.setCheckable(command.checked is not None)
            action.triggered.connect(partial(self._trigger, command.id))
            actions.append((action, command))
        menu.aboutToShow.connect(partial(self._refresh_menu, actions))
        return menu

    def button(
        self,
        id: str,
        text: str | None = None,
        kind: ButtonKind = "plain",
        icon: str = "",
        *,
        show_key: bool = True,
    ) -> Button:
        """A button that runs the command. Without `text` it shows the live title; with "" just its icon."""
        command, key = self._commands[id], self.key_text(id)
        hint = key if show_key and text != "" else ""
        name = command.title if text == "" else ""
        button = Button(command.title if text is None else text, hint, kind, icon, name=name)
        button.setObjectName(id)
        button.setCheckable(command.checked is not None)
        if text is not None or command.label is None:
            button.setToolTip(plain_tooltip(f"{command.title} ({key})" if key else command.title))
        button.clicked.connect(partial(self._trigger, id))
        self._buttons.append((button, command, text is None))
        _refresh_button(*self._buttons[-1])
        return button

    def refresh(self) -> None:
        """Bring every button up to date: enabled, checked and live title."""
        self._buttons = [bound for bound in self._buttons if isValid(bound[0])]
        for bound in self._buttons:
            _refresh_button(*bound)

    def _trigger(self, id: str, _checked: bool = False) -> None:
        self.run(id)
        # A click ticks a button by itself, whatever the command then decides.
        if self._commands[id].checked and isValid(self._window):
            self.refresh()

    def _register(self, stroke: _Stroke, id: str) -> None:
        key, modifiers = stroke
        keys = (Key.Key_Return, Key.Key_Enter) if key == Key.Key_Return else (Key(key),)
        shortcut = QShortcut(self._window)
        shortcut.setKeys([QKeySequence(QKeyCombination(modifiers, each)) for each in keys])
        shortcut.setContext(Qt.ShortcutContext.ApplicationShortcut)
        shortcut.setAutoRepeat(not is_function_key(key))
        shortcut.activated.connect(partial(self._trigger, id))

    def _menu_text(self, id: str, title: str) -> str:
        # After a tab, a key is shown without becoming a shortcut that would steal letters from fields.
        key = self.key_text(id)
        return f"{_escaped(title)}\t{_escaped(key)}" if key else _escaped(title)

    def _refresh_menu(self, actions: Sequence[tuple[QAction, Command]]) -> None:
        for action, command in actions:
            action.setText(self._menu_text(command.id, command.live_title()))
            action.setEnabled(bool(command.enabled()))
            if command.checked:
                action.setChecked(bool(command.checked()))


def _refresh_button(button: Button, command: Command, follows_label: bool) -> None:
    enabled = bool(command.enabled())
    if not enabled and button.hasFocus():
        # Qt would pass the focus to the next control, which may be a field that eats the next command.
        button.window().setFocus()
    button.setEnabled(enabled)
    if command.checked:
        button.setChecked(bool(command.checked()))
    if follows_label and command.label:
        button.setText(command.live_title())


def _escaped(text: str) -> str:
    return in_reading_order(elided(text, text_font(), px(420))).replace("&", "&&")


def _is_global(stroke: _Stroke) -> bool:
    return is_function_key(stroke[0]) or bool(stroke[1] & (Modifier.ControlModifier | Modifier.MetaModifier))


def _is_sign(text: str) -> bool:
    return len(text) == 1 and text.isprintable() and not text.isalpha() and text != " "


def _stroke(key: int, modifiers: Qt.KeyboardModifier) -> _Stroke:
    modifiers &= _HELD
    # Whether a sign or digit takes Shift depends on the keyboard's layout.
    if key < 0x100 and _is_sign(chr(key)) and modifiers == Modifier.ShiftModifier:
        modifiers = Modifier.NoModifier
    return int(Key.Key_Return if key == Key.Key_Enter else key), modifiers


def _parsed(text: str) -> _Stroke:
    sequence = QKeySequence.fromString(text, QKeySequence.SequenceFormat.PortableText)
    combination: QKeyCombination | None = sequence[0] if sequence.count() == 1 else None  # type: ignore[index]
    if combination is None or combination.key() == Key.Key_unknown:
        raise ValueError(f"{text!r} is not a key")
    return _stroke(combination.key(), combination.keyboardModifiers())


def _pressed(event: QKeyEvent) -> _Stroke:
    # A sign counts as what it typed, however the layout reaches it: Shift+ß is "?", and AltGr+8 is "[".
    # A Mac's Option key does what AltGr does.
    typing = (Modifier.NoModifier, _ALT_GR, *([Modifier.AltModifier] if sys.platform == "darwin" else []))
    if _is_sign(event.text()) and event.modifiers() & _ALT_GR in typing:
        return ord(event.text()), Modifier.NoModifier
    return _stroke(event.key(), event.modifiers())


def _written(stroke: _Stroke) -> str:
    key, modifiers = stroke
    native = QKeySequence.SequenceFormat.NativeText
    text = QKeySequence(QKeyCombination(modifiers, Key(key))).toString(native)
    own_name = _("Enter") if key == Key.Key_Return else _ARROWS.get(key)
    return text.removesuffix(QKeySequence(key).toString(native)) + own_name if own_name else text
