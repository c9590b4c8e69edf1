"""Random keys, text, clicks, drags and menus in the real windows."""

import sys
from random import Random
from unittest.mock import patch

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDesktopServices, QHelpEvent, QWindow
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QPlainTextEdit, QScrollBar, QWidget
from shiboken6 import isValid

from tableside.ui.base import campaigns
from tableside.ui.widgets.popups.popup import close_popups
from tests.e2e import awkward

MOVES = (
    *["Return"] * 6,
    *["Escape", "Tab", "Down"] * 2,
    *["Shift+Tab", "Space", "Up", "Left", "Right", "Home", "End", "PgUp", "PgDown", "Backspace", "Del"],
)
TYPED = (
    *["1", "4", "7", "12", "19", "20", "0", "-3", "=17", "3 4", "6 6 6", "999", "99999999999999999999", "²"],
    *["2d6", "3d6!", "1d4+2", "d0", "Rat", "3 Rat", "a", "Dex -5", "2 rounds", "10 min", "3 days"],
)
WITH_A_FIELD = ("add_foes", "condition", "sheet", "alias", "scene", "palette")
LINES = (
    *[
        "{one}",
        "{one} attacks {two}",
        "{one} vs {two}",
        "{one} reacts",
        "{one} secret 7",
        "party",
        "2d6+1",
        "hit",
    ],
    *["damage {one} 9", "heal {one} 1d4", "hide {one}", "reveal {one}", "remove {one}", "{one} is drunk"],
    *["add 2 rats hidden", "add hero Miri", "fight", "end fight", "undo", "correct 3", "scene: {two}", "s"],
)
STEPS_AWAY = 25
"""How long it may stay in a campaign that it has opened by itself."""


class Monkey:
    """Keeps to `folder`: it never types into a file dialog, but answers it with a file in there."""

    def __init__(self, gm, seed, folder):
        self.gm, self.rng, self.folder = gm, Random(seed), folder
        self.trail = []
        self._campaign, self._away = gm.app.campaign.path, 0
        self._habits = {
            self.shortcut: 12,
            self.move: 30,
            self.type: 10,
            self.answer: 8,
            self.paste: 5,
            self.click: 13,
            self.drag: 3,
            self.hover: 1,
            self.menu: 7,
            self.by_name: 3,
            self.line: 8,
        }

    def play(self, steps):
        raised = []
        # Its own hook, so that it sees what the app's guard would swallow, and at which step.
        with (
            patch.object(sys, "excepthook", lambda _kind, error, _trace: raised.append(error)),
            patch.object(QDesktopServices, "openUrl"),
        ):
            for step in range(steps):
                (habit,) = self.rng.choices(list(self._habits), self._habits.values())
                self.trail.append(f"{step} {habit.__name__}")
                try:
                    habit()
                    self.gm.settle()
                    self._come_back()
                    if raised:
                        raise raised[0]
                except Exception as error:
                    error.add_note("The last steps:\n" + "\n".join(self.trail[-15:]))
                    raise

    def shortcut(self):
        self._press(self.rng.choice([key for each in self.gm.window.desk.commands for key in each.keys]))

    def move(self):
        self._press(self.rng.choice(MOVES))

    def type(self):
        for letter in self._noted(self.rng.choice(TYPED)):
            if self._is_at_the_table():
                self.gm.type(letter)

    def answer(self):
        self.type()
        self._press("Return")

    def paste(self):
        if not isinstance(self._front().focusWidget(), QLineEdit | QPlainTextEdit):
            self._run(self.rng.choice(WITH_A_FIELD))
        QApplication.clipboard().setText(self._noted(self.rng.choice(awkward.ALL)))
        self._press("Ctrl+V", self.rng.choice(("Return", "Tab")))

    def click(self):
        window, point = self._somewhere()
        button = self.rng.choice((*[Qt.LeftButton] * 6, Qt.RightButton))
        if isinstance(window.childAt(point), QScrollBar):
            # In Qt 6.9, a click that opens its menu does not return until that closes.
            button = Qt.LeftButton
        held = self.rng.choice((*[Qt.NoModifier] * 6, Qt.ShiftModifier, Qt.ControlModifier))
        # A real second click cannot reach a window that the first has closed.
        twice = self.rng.random() < 0.15 and window.windowType() != Qt.Popup
        (QTest.mouseDClick if twice else QTest.mouseClick)(window.windowHandle(), button, held, point)

    def drag(self):
        window, point = self._somewhere()
        handle = window.windowHandle()
        stride = QPoint(self.rng.randint(-50, 50), self.rng.randint(-50, 50))
        QTest.mousePress(handle, Qt.LeftButton, Qt.NoModifier, point)
        for _ in range(3):
            # The press may have closed a menu, and the pointer then has no window to move in.
            if not isValid(window):
                return
            if window.rect().adjusted(1, 1, 0, 0).contains(point + stride):
                point += stride
            QTest.mouseMove(handle, point)
        QTest.mouseRelease(handle, Qt.LeftButton, Qt.NoModifier, point)

    def hover(self):
        window, point = self._somewhere()
        widget, place = window.childAt(point) or window, window.mapToGlobal(point)
        QApplication.sendEvent(widget, QHelpEvent(QHelpEvent.ToolTip, widget.mapFromGlobal(place), place))

    def menu(self):
        bar = self.gm.window.menuBar()
        title = self.rng.choice(bar.actions())
        QTest.mouseClick(bar, Qt.LeftButton, pos=bar.actionGeometry(title).center())
        self.gm.settle()
        menu = title.menu()
        while menu and menu.isVisible():
            action = self.rng.choice(menu.actions())
            self._noted(action.objectName())
            if action.menu():
                menu.setActiveAction(action)
                menu = action.menu()
                continue
            QTest.mouseClick(menu, Qt.LeftButton, pos=menu.actionGeometry(action).center())
            return

    def line(self):
        names = [label[:30] for label in self.gm.order] or ["nobody"]
        text = self.rng.choice(LINES).format(one=self.rng.choice(names), two=self.rng.choice(names))
        QApplication.clipboard().setText(self._noted(text))
        self._press(
            "Ctrl+K", "Ctrl+V", *self.rng.choice((["Return"], ["Return"], ["Tab"], ["Down", "Return"]))
        )

    def by_name(self):
        command = self.rng.choice(list(self.gm.window.desk.commands))
        QApplication.clipboard().setText(self._noted(command.title))
        self._press("Ctrl+K", "Ctrl+V", "Return")

    def _press(self, *keys):
        for key in keys:
            if self._is_at_the_table():
                self.gm.press(self._noted(key))

    def _run(self, id):
        if self._front() is self.gm.window and id in self.gm.window.desk.commands:
            self.gm.window.desk.commands.run(self._noted(id))
            self.gm.settle()

    def _noted(self, text):
        self.trail[-1] += f" {text[:30]!r}"
        return text

    def _front(self):
        return QApplication.activePopupWidget() or QApplication.activeWindow() or self.gm.window

    def _somewhere(self):
        """Small controls are hit as often as large ones."""
        window = self._front()
        widget = self.rng.choice([window, *(one for one in window.findChildren(QWidget) if one.isVisible())])
        inside = QPoint(int(self.rng.random() * widget.width()), int(self.rng.random() * widget.height()))
        window = widget.window()
        point = widget.mapTo(window, inside)
        self._noted(f"{type(widget).__name__} {point.toTuple()}")
        # Qt takes 0, 0 to mean the middle.
        on_show = window.rect().contains(point) and not point.isNull()
        return window, point if on_show else window.rect().center()

    def _is_at_the_table(self):
        return self.gm.app.window is not None and self._file_dialog() is None

    def _file_dialog(self):
        windows = QApplication.topLevelWidgets()
        return next((one for one in windows if isinstance(one, QFileDialog) and one.isVisible()), None)

    def _come_back(self):
        gm = self.gm
        if dialog := self._file_dialog():
            self._choose_file(dialog)
        if gm.app.window and not gm.app.has_open(self._campaign):
            self._away += 1
        if gm.app.window is None or self._away > STEPS_AWAY:
            self._away = 0
            gm.app.play(campaigns.open_file(self._campaign))
            gm.sit_down()
        if QApplication.activeWindow() in (None, gm.app.players):
            # A desktop would give the keyboard back by itself.
            if question := QApplication.activeModalWidget():
                question.activateWindow()
                gm.settle()
            else:
                close_popups()
                # The offscreen platform may believe that the GM's window has it, until another has had it.
                other = QWindow()
                other.show()
                other.requestActivate()
                gm.settle()
                other.close()
                gm.take_the_keyboard()
        if gm.window.cover.covering and self.rng.random() < 0.5:
            gm.press("F8")

    def _choose_file(self, dialog):
        if dialog.acceptMode() == QFileDialog.AcceptSave:
            path = self.folder / f"{len(self.trail)}.{dialog.defaultSuffix()}"
        else:
            path = self.rng.choice(sorted(self.folder.iterdir()) or [None])
        if path:
            dialog.fileSelected.emit(str(path))
        if self._file_dialog():
            dialog.reject()
        self.gm.settle()
