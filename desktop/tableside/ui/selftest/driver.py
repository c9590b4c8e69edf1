"""Plays the real windows with key presses and clicks, for the self-test and the tests."""

from itertools import pairwise

from PySide6.QtCore import QEvent, QKeyCombination, QRect, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QMenu, QWidget

from tableside.forecast.answer import Answer
from tableside.table.core.combatants import Combatant, resistance
from tableside.table.core.log import Entry
from tableside.table.core.state import State
from tableside.table.secrecy.disclosure import public_line
from tableside.ui.gm.forecast.view import ForecastView
from tableside.ui.gm.form.editor import RollEditor
from tableside.ui.gm.window import GmWindow
from tableside.ui.shell.app import App
from tableside.ui.widgets.chips import Chips
from tableside.ui.widgets.select import Select

_ROUNDS_TO_SETTLE = 4
_TRIES_FOR_THE_KEYBOARD = 5


class Unexpected(Exception):
    """The app did not do what a scene expects."""


class Driver:
    def __init__(self, app: App) -> None:
        self.app = app
        self._popup: QWidget | None = None
        self.presses = 0
        """The number of keys pressed. Typed text and digits are not counted."""

    @property
    def window(self) -> GmWindow:
        if self.app.window is None:
            raise Unexpected("no campaign is open")
        return self.app.window

    @property
    def state(self) -> State:
        return self.window.desk.state

    def settle(self) -> None:
        for _round in range(_ROUNDS_TO_SETTLE):
            QApplication.processEvents()
            # The offscreen platform leaves the keyboard with a menu that has closed.
            active = QApplication.activeWindow()
            if isinstance(active, QMenu) and not active.isVisible() and self.app.window:
                self.app.window.activateWindow()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def take_the_keyboard(self) -> None:
        # A desktop may give the keyboard to the players' ordinary window as that opens.
        for _try in range(_TRIES_FOR_THE_KEYBOARD):
            self.window.activateWindow()
            if QTest.qWaitForWindowActive(self.window, 1000):
                self.settle()
                if self.window.isActiveWindow():
                    return
        shown = [type(one).__name__ for one in QApplication.topLevelWidgets() if one.isVisible()]
        raise Unexpected(f"the GM's window never got the keyboard, among {shown}")

    def _focused(self) -> QWidget:
        # It is kept, since PySide takes a drop-down's list for deleted once nothing refers to its frame.
        self._popup = popup = QApplication.activePopupWidget()
        if popup:
            return popup.focusWidget() or popup
        return QApplication.focusWidget() or self.window

    def press(self, *keys: str) -> None:
        """Presses keys, given as Qt writes them: "N", "Shift+N", "Return"."""
        for key in keys:
            combination: QKeyCombination = QKeySequence(key)[0]  # type: ignore[index]
            QTest.keyClick(self._focused(), combination.key(), combination.keyboardModifiers())
            self.presses += 1
            self.settle()

    def type(self, text: str) -> None:
        for letter in text:
            if letter.isascii():
                QTest.keyClicks(self._focused(), letter)
            else:
                QApplication.sendEvent(
                    self._focused(),
                    QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter),
                )
        self.settle()

    def enter(self, text: str) -> None:
        self.type(text)
        self.press("Return")

    def run(self, title: str) -> None:
        """Runs a command by its name in the line."""
        self.line(title)

    def click(self, widget: QWidget, rect: QRect | None = None) -> None:
        point = (rect or widget.rect()).center()
        under = widget.childAt(point) or widget
        QTest.mouseClick(under, Qt.MouseButton.LeftButton, pos=under.mapFrom(widget, point))
        self.settle()

    def line(self, text: str) -> None:
        """Types into the line, and presses Enter."""
        self.press("Ctrl+K")
        self.enter(text)

    def find(self, name: str, within: QWidget | None = None) -> QWidget:
        """Returns the one control in sight that has this accessible name, or is a button with this text."""
        within = within or QApplication.activePopupWidget() or QApplication.activeWindow() or self.window
        named = [one for one in within.findChildren(QWidget) if one.isVisible() and name in _names(one)]
        found = [one for one in named if isinstance(one, QAbstractButton)] or named
        if len(found) != 1:
            raise Unexpected(f"{len(found)} controls in sight are called {name}")
        return found[0]

    def click_on(self, name: str, within: QWidget | None = None) -> None:
        control = self.find(name, within)
        if not control.isEnabled():
            raise Unexpected(f"{name} is disabled")
        self.click(control)

    def command(self, id: str) -> None:
        """Clicks a command in the menus."""
        bar = self.window.menuBar()
        for title in bar.actions():
            if way := _way_to(title, id):
                break
        else:
            raise Unexpected(f"{id} is in no menu")
        if not way[-1].isEnabled():
            raise Unexpected(f"{id} is disabled")
        if bar.isNativeMenuBar():
            way[-1].trigger()
            self.settle()
            return
        self.click(bar, bar.actionGeometry(title))
        for opener, action in pairwise(way):
            menu = opener.menu()
            if not (isinstance(menu, QMenu) and menu.isVisible()):
                raise Unexpected(f"the menu {opener.text()} did not open")
            if action is way[-1]:
                self.click(menu, menu.actionGeometry(action))
            else:
                # After a click, Qt would open the submenu only when a timer runs out.
                menu.setActiveAction(action)

    def select(self, label: str) -> None:
        self.command("select_by_name")
        self.enter(label)

    def click_person(self, label: str) -> None:
        """Clicks someone in Initiative, which selects them or chooses them as the victim or the rival."""
        rows, id = self.window.initiative.list, self.who(label).id
        rows.bring_into_view(id)
        self.click(rows.viewport(), rows.rect_of(id))

    @property
    def editor(self) -> RollEditor:
        """The form that has the amber button."""
        return self.window.check.in_use

    def tab(self, kind: str) -> None:
        tabs = self.window.check.tabs
        self.click(tabs, tabs.tabRect(list(tabs.titles).index(kind)))

    def pick(self, control: Chips | Select, name: str) -> None:
        """Clicks an option whose words begin with `name`, in a drop-down, a row or the list behind that."""
        if isinstance(control, Select):
            texts = [option.text for option in control.options]
            self.click(control)
            view, index = control.view(), control.model().index(_place_of(name, texts), 0)
            view.scrollTo(index)
            rows, row = view.viewport(), view.visualRect(index)
            QTest.mousePress(rows, Qt.MouseButton.LeftButton, pos=row.center())
            # Qt ignores a release that follows the opening click too closely, unless the pointer has moved.
            for point in (row.topLeft(), row.center()):
                QTest.mouseMove(rows, point)
            QTest.mouseRelease(rows, Qt.MouseButton.LeftButton, pos=row.center())
            self.settle()
            if view.isVisible():
                raise Unexpected(f"{name} was not picked")
        elif button := control.button(control.chips[_place_of(name, [one.text for one in control.chips])].id):
            self.click(button)
        else:
            self.click(control, control.more_rect())
            self.enter(name)

    def set(self, key: str, value: str | int | None = None, editor: RollEditor | None = None) -> None:
        """Sets a control of a roll by mouse: picks an option, types into a field, or flips a switch."""
        rows = (editor or self.editor).rows
        if rows.view(key) is None and rows.more.isHidden():
            self.click(rows.toggle)
        if (view := rows.view(key)) is None:
            raise Unexpected(f"the form has no {key}")
        control = view.widgets[-1]
        if isinstance(control, QLineEdit):
            self.type_into(control, str(value))
        elif isinstance(control, Chips | Select) and value is not None:
            self.pick(control, str(value))
        else:
            self.click(control)

    def react(self, name: str) -> None:
        """Clicks who reacts in the open chain."""
        self.pick(self.window.chain.steps.reactions.reactors, name)

    def type_into(self, field: QLineEdit, text: str) -> None:
        """Clicks a field, and types in place of what it holds."""
        self.click(field)
        self.press("Ctrl+A")
        self.type(text) if text else self.press("Del")

    def who(self, label: str) -> Combatant:
        for combatant in self.state.all(Combatant):
            if combatant.label == label:
                return combatant
        raise Unexpected(f"nobody is called {label}")

    def left(self, label: str, track: int = 0) -> int:
        return resistance(self.state, self.who(label), self.state.game.tracks[track].id)

    def latest(self) -> Entry:
        return self.window.desk.table.ledger.entries(None, 1)[0]

    def shown(self) -> list[str]:
        """Returns the results on the players' screen, the latest first."""
        return [public_line(card) for card in self.app.players.view.cards]

    def wait_for_plot(self) -> None:
        for _try in range(1000):
            if self.window.check.editor.odds.plot.bars:
                self.settle()
                return
            QTest.qWait(20)
        raise Unexpected("the plot was never drawn")

    def wait_for_forecast(self, view: ForecastView | None = None) -> Answer | None:
        """Returns the answer in this view or in the dock's, once it has come and is drawn."""
        view = view or self.window.forecast.view
        for _try in range(3000):
            if view and not view.is_working and (view.plot.bars or not view.answer):
                self.settle()
                return view.answer
            QTest.qWait(20)
        raise Unexpected("the forecast never came")


def _names(control: QWidget) -> tuple[str, str]:
    return control.accessibleName(), control.text().replace("&&", "&") if isinstance(
        control, QAbstractButton
    ) else ""


def _place_of(name: str, texts: list[str]) -> int:
    found = [at for at, text in enumerate(texts) if text == name] or [
        at for at, text in enumerate(texts) if text.startswith(name)
    ]
    if not found:
        raise Unexpected(f"{name} is not among {texts}")
    return found[0]


def _way_to(action: QAction, id: str) -> list[QAction]:
    """Returns the items to click, from this one to the command's, or none if it does not lead there."""
    menu = action.menu()
    if not isinstance(menu, QMenu):
        return [action] if action.objectName() == id else []
    menu.aboutToShow.emit()
    return next(([action, *way] for each in menu.actions() if (way := _way_to(each, id))), [])


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise Unexpected(f"{what}: found {found!r}, expected {wanted!r}")
