"""Where the GM changes the keys of commands."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from tableside.i18n import _
from tableside.ui.base.keymap import MOST_KEYS, URGENT, Keys, is_fixed, objection
from tableside.ui.base.strokes import Stroke, parsed, pressed, written
from tableside.ui.base.theme import colour, px
from tableside.ui.commands.table import Commands
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.overlay import Overlay, close_pages
from tableside.ui.widgets.announcing import announce
from tableside.ui.widgets.button import Button, ButtonKind
from tableside.ui.widgets.keys import LIST_STEPS, Key, key_hint
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column, row
from tableside.ui.widgets.text_field import TextField

_ONLY_HELD = (Key.Key_Shift, Key.Key_Control, Key.Key_Alt, Key.Key_AltGr, Key.Key_Meta, Key.Key_CapsLock)


class _CommandList(QTreeWidget):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self._commands, self._items = commands, dict[str, QTreeWidgetItem]()
        self.setObjectName("keys")
        self.setAccessibleName(_("Commands and their keys"))
        self.setHeaderLabels([_("Command"), _("Menu"), _("Keys"), ""])
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for place, width in enumerate((100, 190, 80), 1):
            self.setColumnWidth(place, px(width))

    @property
    def current(self) -> str:
        return next((id for id, item in self._items.items() if item is self.currentItem()), "")

    def show_commands(self, menus: Mapping[str, str]) -> None:
        """Lists these commands, each with the title of its menu, and picks the first."""
        self._items = {}
        self.clear()
        for id, menu in menus.items():
            self._items[id] = item = QTreeWidgetItem(self, [self._commands[id].title, menu])
            item.setForeground(1, colour("muted"))
            item.setForeground(3, colour("accent"))
        self.step(0)

    def step(self, by: int) -> None:
        place = min(max(self.currentIndex().row() + by, 0), len(self._items) - 1)
        self.setCurrentIndex(self.model().index(place, 0))

    def show_keys(self, listening: bool) -> None:
        keymap, awaited = self._commands.keymap, self.current if listening else ""
        for id, item in self._items.items():
            item.setText(
                2, _("Press the new key") if id == awaited else ", ".join(self._commands.key_texts(id))
            )
            item.setText(3, _("changed") if keymap.keys[id] != keymap.usual[id] else "")

    def words(self, id: str) -> str:
        keys = ", ".join(self._commands.key_texts(id)) or _("(no key)")
        return f"{self._commands[id].title}: {keys}"


class KeyEditor(Overlay):
    """The search field keeps the keyboard, and every key passes `eventFilter` on its way there."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.setWindowTitle(_("Shortcuts"))
        self._commands, self._keymap = desk.commands, desk.commands.keymap
        self._kept: Keys | None = None
        """While a key is awaited: those that the command keeps beside it."""
        self._offer: Keys | None = None
        """While a collision is shown: the keys that Enter gives the command."""
        self._earlier: list[Mapping[str, Keys]] = []
        self._actions: dict[Stroke, Button] = {}
        self.search = TextField(_("Find a command or key"), _("Find a command or key"), leave_on_enter=False)
        self.search.textChanged.connect(self._filter)
        self.search.installEventFilter(self)
        self.list = _CommandList(self._commands)
        self.list.currentItemChanged.connect(lambda: self._rest())
        self.list.doubleClicked.connect(lambda: self._change())
        self.message = Label(wrap=True)
        self.message.setFixedHeight(px(36))
        self.change = self._button(_("Change"), "Return", self._change, "primary")
        self.add = self._button(_("Add a key"), "Shift+Return", lambda: self._listen(self._keys))
        self.remove = self._button(_("Remove"), "Ctrl+D", lambda: self._propose(()))
        self.reset = self._button(_("Reset"), "Ctrl+R", lambda: self._propose(self._keymap.usual[self._id]))
        self.undo = self._button(_("Undo"), "Ctrl+Z", self._undo)
        self.reset_all = self._button(_("Reset all"), "Ctrl+Shift+R", self._reset_all)
        self.done_button.set(_("Done"), kind="plain")
        layout = column(
            row(Label(self.windowTitle(), size=18, bold=True), self.undo, self.reset_all),
            self.search,
            self.list,
            self.message,
            row(self.change, self.add, self.remove, self.reset, None, self.done_button),
        )
        layout.setContentsMargins(px(12), px(10), px(12), px(10))
        layout.setSpacing(px(8))
        self.setLayout(layout)
        self._filter("")
        self.search.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or not (action := self._action_for(event)):
            return False
        if event.type() == QEvent.Type.KeyPress:
            action()
        # Accepting the override keeps the key from running its command behind the editor.
        event.accept()
        return True

    @property
    def _id(self) -> str:
        return self.list.current

    @property
    def _keys(self) -> Keys:
        return self._keymap.keys.get(self._id, ())

    def _action_for(self, event: QKeyEvent) -> Callable[[], object] | None:
        stroke = pressed(event)
        if stroke == parsed("Esc") and (self._kept is not None or self._offer is not None):
            return self._rest
        if self._kept is not None:
            ignored = event.key() in _ONLY_HELD or event.isAutoRepeat()
            return lambda: None if ignored else self._hear(stroke)
        if event.matches(QKeySequence.StandardKey.Find):
            return self.search.selectAll
        if step := LIST_STEPS.get(stroke[0]):
            return lambda: self.list.step(step)
        return self._actions[stroke].click if stroke in self._actions else None

    def _button(self, text: str, key: str, run: Callable[[], object], kind: ButtonKind = "plain") -> Button:
        self._actions[parsed(key)] = button = Button(text, kind, tip=f"{text} ({key_hint(key)})")
        button.clicked.connect(lambda: self.search.setFocus())
        button.clicked.connect(lambda: run())
        return button

    def _filter(self, typed: str) -> None:
        words = typed.casefold().split()
        listed = [(one, menu) for menu, members in self._commands.by_menu().items() for one in members]
        keys_of = self._commands.key_texts
        by_key = {
            one.id: menu for one, menu in listed if "".join(words) in map(str.casefold, keys_of(one.id))
        }
        by_name = {
            one.id: menu
            for one, menu in listed
            if all(word in f"{menu} {one.title}".casefold() for word in words)
        }
        self.list.show_commands(by_key | by_name)
        self._rest("" if self._id else _("No command matches."), "muted")

    def _change(self) -> None:
        if self._offer is None:
            self._listen(())
        else:
            self._give(self._offer)

    def _listen(self, kept: Keys) -> None:
        self._kept, self._offer = kept, None
        title = self._commands[self._id].title
        self._show(
            _("Press the new key for “{command}”. Esc leaves it as it is.").format(command=title), "accent"
        )

    def _hear(self, stroke: Stroke) -> None:
        if stroke not in self._keymap.usual[self._id] and (reason := objection(self._id, stroke)):
            self._show(reason, "bad")
        else:
            self._propose((*(self._kept or ()), stroke))

    def _propose(self, keys: Keys) -> None:
        keymap = self._keymap
        taken = {
            stroke: keymap.owners[stroke]
            for stroke in keys
            if keymap.owners.get(stroke, self._id) != self._id
        }
        for stroke, owner in taken.items():
            if owner in URGENT and set(keymap.keys[owner]) <= set(keys):
                reason = _("{key} is the only key of “{command}”, which must have one. Change that first.")
                self._show(reason.format(key=written(stroke), command=self._commands[owner].title), "bad")
                return
        if not taken:
            self._give(keys)
            return
        self._kept, self._offer = None, keys
        collisions = (
            _("{key} is the key of “{command}”.").format(
                key=written(stroke), command=self._commands[owner].title
            )
            for stroke, owner in taken.items()
        )
        self._show(" ".join([*collisions, _("Enter takes it over, and Esc leaves it.")]), "bad")

    def _give(self, keys: Keys) -> None:
        owners = (self._keymap.owners.get(stroke, self._id) for stroke in keys)
        changed = dict.fromkeys((self._id, *owners))
        self._apply(self._keymap.with_keys(self._id, keys))
        self._rest(" · ".join(self.list.words(id) for id in changed))

    def _reset_all(self) -> None:
        self._apply({})
        self._rest(_("Every command has its usual keys again."))

    def _apply(self, chosen: Mapping[str, Keys]) -> None:
        self._earlier.append(self._keymap.chosen)
        self._commands.rebind(chosen)
        self._rest()

    def _undo(self) -> None:
        self._commands.rebind(self._earlier.pop())
        self._rest()

    def _rest(self, news: str = "", tone: str = "good") -> None:
        self._kept = self._offer = None
        usual = _(
            "Keys with {ctrl} and function keys work while you type. A letter works while the line is empty."
        )
        self._show(news or usual.format(ctrl=key_hint("Ctrl+A")[:-1].rstrip("+")), tone if news else "muted")

    def _show(self, words: str, tone: str) -> None:
        if tone != "muted":
            announce(self.message, words)
        self.message.set(words, tone, {"bad": "warning", "good": "tick"}.get(tone, ""))
        listening = self._kept is not None
        # Or a dead key, such as the German ^, would type into the field.
        self.search.setReadOnly(listening)
        self.list.show_keys(listening)
        self.change.set(_("Change") if self._offer is None else _("Take it over"))
        self.change.setEnabled(bool(self._id))
        self.add.setEnabled(0 < len(self._keys) < MOST_KEYS)
        self.remove.setEnabled(self._id not in URGENT and not all(map(is_fixed, self._keys)))
        self.reset.setEnabled(self._keys != self._keymap.usual.get(self._id, ()))
        self.undo.setEnabled(bool(self._earlier))
        self.reset_all.setEnabled(bool(self._keymap.chosen))


def open_key_editor(desk: Desk) -> KeyEditor:
    close_pages(desk.window)
    editor = KeyEditor(desk)
    editor.show_over(QSize(px(760), px(640)))
    return editor
