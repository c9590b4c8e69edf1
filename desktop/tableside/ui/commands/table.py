"""The one table of commands, from which keys, menus, buttons, the line and the shortcut sheet come."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeyEvent, QShortcut
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget
from shiboken6 import isValid

from tableside.ui.base.keymap import URGENT, Keymap, Keys
from tableside.ui.base.plain_text import in_reading_order
from tableside.ui.base.settings import Settings
from tableside.ui.base.strokes import ARROWS, Stroke, is_function_key, is_global, pressed, sequence, written
from tableside.ui.base.theme import px, text_font
from tableside.ui.widgets.button import Button, ButtonKind
from tableside.ui.widgets.keys import Key, urgent_strokes
from tableside.ui.widgets.painting import elided, plain_tooltip
from tableside.ui.widgets.popups.popup import PopupMenu

_REPEATING = {*ARROWS, Key.Key_PageUp, Key.Key_PageDown}
SEPARATOR = ""
_MAC_ROLES = {"about": QAction.MenuRole.AboutRole, "quit": QAction.MenuRole.QuitRole}


def always() -> bool:
    return True


class Command(Struct, frozen=True):
    """One thing that the GM can do from a key, a menu, a button or the line.

    `title` and `tip`, which says what it does, are already translated. `keys` are the usual ones,
    as Qt writes them: "Ctrl+N". `label` is a live title, such as "Undo damage to Pike".
    """

    id: str
    title: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    enabled: Callable[[], bool] = always
    checked: Callable[[], bool] | None = None
    label: Callable[[], str] | None = None
    tip: str = ""

    def live_title(self) -> str:
        return (self.label() if self.label else "") or self.title


class Menu(Struct, frozen=True):
    """A menu: command ids, submenus and `SEPARATOR`s. An id that the window lacks is left out."""

    title: str
    items: Sequence["str | Menu"]


class _Bound(Struct):
    """A button, and what it last showed of its command."""

    button: Button
    command: Command
    follows_label: bool
    key: str = ""
    shown: tuple[bool, bool, str] | None = None

    def refresh(self) -> None:
        button, command = self.button, self.command
        state = enabled, checked, title = (
            bool(command.enabled()),
            bool(command.checked and command.checked()),
            command.live_title() if self.follows_label else "",
        )
        if state == self.shown or not isValid(button):
            return
        self.shown = state
        if not enabled and button.hasFocus():
            # Qt would pass the focus to the next control, which may be a field that eats the next command.
            button.window().setFocus()
        button.setEnabled(enabled)
        button.setChecked(checked)
        if self.follows_label:
            button.setText(title)
            self.show_key(self.key)

    def show_key(self, key: str) -> None:
        self.key, command = key, self.command
        words = command.tip or (self.button.text() if self.follows_label else command.title)
        self.button.setToolTip(plain_tooltip(f"{words} ({key})" if key else words))


class Commands:
    """All the commands of a window.

    Keys with Ctrl, and function keys, work everywhere. The rest work when the window calls `dispatch`.
    """

    def __init__(self, window: QWidget) -> None:
        self._window = window
        self._commands: dict[str, Command] = {}
        self.keymap = Keymap(Settings())
        self._shortcuts: dict[Stroke, QShortcut] = {}
        self._buttons: list[_Bound] = []
        self._menus: Sequence[Menu] = ()
        self.offers: list[Callable[[], Iterable[Command]]] = []
        """What only the line finds, because it comes and goes: an encounter, a saved check."""
        self.allowed: Callable[[str], bool] = lambda id: True
        """Has the last word on every command, as while the screen is covered."""
        self._follow_keymap()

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
            self.keymap.add(command.id, command.keys)
            self._commands[command.id] = command
            if not self.keymap.chosen:
                self._register(self.keymap.keys[command.id])
        if self.keymap.chosen:
            self._follow_keymap()

    def rebind(self, chosen: Mapping[str, Keys]) -> None:
        """Keeps these as the GM's own keys, and applies them."""
        self.keymap.choose(chosen)
        self._follow_keymap()
        for bound in self._buttons:
            if isValid(bound.button):
                bound.show_key(self.key_text(bound.command.id))

    def run(self, id: str) -> bool:
        """Runs the command if it is enabled, and returns whether it was."""
        command = self._commands[id]
        if not self.allowed(id) or not command.enabled():
            return False
        command.run()
        return True

    def key_text(self, id: str) -> str:
        """Returns the command's first key, as the user reads it."""
        return next(iter(self.key_texts(id)), "")

    def key_texts(self, id: str) -> list[str]:
        return [written(stroke) for stroke in self.keymap.keys[id]]

    def dispatch(self, event: QKeyEvent) -> bool:
        """Runs the command of a key that no control wanted.

        Returns False if there is none, or it is disabled.
        """
        stroke = pressed(event)
        if stroke not in self.keymap.owners or is_global(stroke):
            return False
        # A finger resting on N must not skip ten turns.
        if event.isAutoRepeat() and stroke[0] not in _REPEATING:
            return True
        return self.run(self.keymap.owners[stroke])

    def by_menu(self) -> dict[str, list[Command]]:
        """Returns the commands by menu of the menu bar, in its order. Those in no menu are under ""."""
        menus = {menu.title: list(self._within(menu)) for menu in self._menus}
        listed = {command.id for commands in menus.values() for command in commands}
        return menus | {"": [command for command in self if command.id not in listed]}

    def fill(self, menu_bar: QMenuBar, menus: Sequence[Menu]) -> None:
        self._menus = menus
        menu_bar.clear()
        for each in menus:
            menu_bar.addMenu(self._menu(menu_bar, each, menu_bar.isNativeMenuBar()))

    def menu(self, parent: QWidget, items: Sequence[str | Menu], title: str = "") -> QMenu:
        """Returns a menu of these commands, which is brought up to date each time it opens."""
        menu = self._menu(parent, Menu(title, items))
        menu.aboutToShow.emit()
        return menu

    def pop_up(self, parent: QWidget, items: Sequence[str | Menu], title: str, place: QPoint) -> None:
        """Opens a menu of these commands at a place on the screen, for one use."""
        menu = self.menu(parent, items, title)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(place)

    def button(
        self,
        id: str,
        text: str | None = None,
        kind: ButtonKind = "plain",
        icon: str = "",
    ) -> Button:
        """Returns a button that runs the command.

        Without `text` it shows the live title; with "" just its icon.
        """
        command = self._commands[id]
        name = command.title if text == "" else ""
        button = Button(command.title if text is None else text, kind, icon, name=name)
        button.setObjectName(id)
        button.setCheckable(command.checked is not None)
        bound = _Bound(button, command, text is None and command.label is not None)
        button.clicked.connect(partial(self._click, bound))
        self._buttons = [*(each for each in self._buttons if isValid(each.button)), bound]
        bound.show_key(self.key_text(id))
        bound.refresh()
        return button

    def refresh(self) -> None:
        """Brings every button up to date: enabled, checked and live title."""
        for bound in self._buttons:
            bound.refresh()

    def _click(self, bound: _Bound, _checked: bool = False) -> None:
        # A click ticks a button by itself, whatever the command then decides.
        bound.shown = None
        self._trigger(bound.command.id)

    def _trigger(self, id: str, _checked: bool = False) -> None:
        self.run(id)
        if self._commands[id].checked and isValid(self._window):
            self.refresh()

    def _follow_keymap(self) -> None:
        for stroke in self._shortcuts.keys() - self.keymap.owners.keys():
            shortcut = self._shortcuts.pop(stroke)
            shortcut.setEnabled(False)
            shortcut.deleteLater()
        urgent_strokes.clear()
        self._register(self.keymap.owners)

    def _register(self, strokes: Iterable[Stroke]) -> None:
        for stroke in strokes:
            if self.keymap.owners[stroke] in URGENT:
                urgent_strokes.add(stroke)
            if is_global(stroke):
                shortcut = self._shortcuts.get(stroke) or self._new_shortcut(stroke)
                shortcut.setAutoRepeat(not is_function_key(stroke[0]) and stroke not in urgent_strokes)

    def _new_shortcut(self, stroke: Stroke) -> QShortcut:
        key, modifiers = stroke
        keys = (Key.Key_Return, Key.Key_Enter) if key == Key.Key_Return else (key,)
        self._shortcuts[stroke] = shortcut = QShortcut(self._window)
        shortcut.setKeys([sequence((each, modifiers)) for each in keys])
        shortcut.setContext(Qt.ShortcutContext.ApplicationShortcut)
        shortcut.activated.connect(partial(self._strike, stroke))
        return shortcut

    def _strike(self, stroke: Stroke) -> None:
        self._trigger(self.keymap.owners[stroke])

    def _within(self, menu: Menu) -> Iterator[Command]:
        for item in menu.items:
            if isinstance(item, Menu):
                yield from self._within(item)
            elif item in self:
                yield self[item]

    def _menu(self, parent: QWidget, listed: Menu, native: bool = False) -> QMenu:
        menu = PopupMenu(_escaped(listed.title), parent)
        menu.setAccessibleName(listed.title)
        menu.setToolTipsVisible(True)
        menu.aboutToShow.connect(partial(self._refresh_menu, menu, listed, native))
        # macOS hides an empty menu, and moves About and Quit as the bar is built.
        if native:
            self._refresh_menu(menu, listed, native)
        return menu

    def _add_actions(self, menu: QMenu, listed: Menu, native: bool) -> None:
        for item in listed.items:
            if isinstance(item, Menu):
                if any(self._within(item)):
                    menu.addMenu(self._menu(menu, item, native))
            elif item == SEPARATOR:
                menu.addSeparator()
            elif item in self:
                action = menu.addAction("")
                action.setObjectName(item)
                action.setMenuRole(_MAC_ROLES.get(item, QAction.MenuRole.NoRole))
                action.setCheckable(self[item].checked is not None)
                action.setToolTip(self[item].tip and plain_tooltip(self[item].tip))
                action.triggered.connect(partial(self._trigger, item))

    def _menu_text(self, id: str, title: str, native: bool) -> str:
        # Qt only shows a key that follows a tab. macOS makes it a shortcut, which steals it from fields.
        title, key = _escaped(title), _escaped(self.key_text(id))
        if not key:
            return title
        return f"{title}  ({key})" if native else f"{title}\t{key}"

    def _refresh_menu(self, menu: QMenu, listed: Menu, native: bool) -> None:
        # A command can be added late, as that for the fault report is.
        if menu.property("commands") != len(self._commands):
            menu.setProperty("commands", len(self._commands))
            menu.clear()
            self._add_actions(menu, listed, native)
        for action in menu.actions():
            if not (command := self._commands.get(action.objectName())):
                continue
            # A native menu bar lies outside the cover, and a live title can name someone hidden.
            allowed = self.allowed(command.id)
            action.setText(
                self._menu_text(command.id, command.live_title() if allowed else command.title, native)
            )
            action.setEnabled(allowed and bool(command.enabled()))
            if command.checked:
                action.setChecked(bool(command.checked()))


def _escaped(text: str) -> str:
    return in_reading_order(elided(text, text_font(), px(420))).replace("&", "&&")
