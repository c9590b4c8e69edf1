import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMainWindow, QMenu

from tableside.ui.commands.table import SEPARATOR, Command, Commands, Menu
from tableside.ui.widgets.style import dress

pytestmark = pytest.mark.qt_log_ignore("^This plugin does not support", extend=True)

KEYS = ("N", "Shift+N", "?", "Enter", "Up", "Alt+Up", "Delete", "+", "[", "Ctrl+Enter", "F5")


@pytest.fixture
def window(qapp, qtbot):
    dress(qapp, "dark")
    window = QMainWindow()
    window.commands, window.ran = Commands(window), []
    qtbot.addWidget(window)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    return window


def add_every_key(window):
    window.commands.add(*(Command(key, key, lambda key=key: window.ran.append(key), (key,)) for key in KEYS))


@pytest.mark.parametrize(
    ("key", "held", "text", "command"),
    [
        (Qt.Key_N, Qt.NoModifier, "n", "N"),
        pytest.param(Qt.Key_N, Qt.NoModifier, "N", "N", id="caps lock"),
        pytest.param(Qt.Key_N, Qt.ShiftModifier, "n", "Shift+N", id="caps lock and shift"),
        (Qt.Key_Question, Qt.ShiftModifier, "?", "?"),
        pytest.param(Qt.Key_ssharp, Qt.ShiftModifier, "?", "?", id="german"),
        pytest.param(Qt.Key_8, Qt.ControlModifier | Qt.AltModifier, "[", "[", id="altgr"),
        (Qt.Key_Return, Qt.NoModifier, "\r", "Enter"),
        (Qt.Key_Enter, Qt.KeypadModifier, "\r", "Enter"),
        (Qt.Key_Plus, Qt.KeypadModifier, "+", "+"),
        (Qt.Key_Up, Qt.AltModifier | Qt.KeypadModifier, "", "Alt+Up"),
        (Qt.Key_Delete, Qt.NoModifier, "\x7f", "Delete"),
        (Qt.Key_N, Qt.ControlModifier, "", None),
        (Qt.Key_N, Qt.AltModifier, "n", None),
        (Qt.Key_F5, Qt.NoModifier, "", None),
    ],
)
def test_plain_keys_are_dispatched(window, key, held, text, command):
    add_every_key(window)
    assert window.commands.dispatch(QKeyEvent(QEvent.KeyPress, key, held, text)) == bool(command)
    assert window.ran == ([command] if command else [])


def test_only_arrows_repeat_when_held(window):
    add_every_key(window)
    for key in (Qt.Key_N, Qt.Key_Up):
        window.commands.dispatch(QKeyEvent(QEvent.KeyPress, key, Qt.NoModifier, "", True))
    assert window.ran == ["Up"]


def test_only_control_and_function_keys_are_real_shortcuts(window):
    add_every_key(window)
    QTest.keyClick(window, Qt.Key_N)
    QTest.keyClick(window, Qt.Key_F5)
    QTest.keyClick(window, Qt.Key_Return, Qt.ControlModifier)
    assert window.ran == ["F5", "Ctrl+Enter"]


@pytest.mark.parametrize(("id", "key"), [("N", "X"), ("new", "n"), ("new", "Return"), ("new", "Nonsense")])
def test_collisions_and_unknown_keys_are_refused(window, id, key):
    add_every_key(window)
    with pytest.raises(ValueError):
        window.commands.add(Command(id, "New", print, (key,)))
    assert len(list(window.commands)) == len(KEYS)


def test_a_disabled_command_does_not_run(window):
    window.commands.add(Command("end", "End", lambda: window.ran.append("end"), enabled=lambda: False))
    assert not window.commands.run("end") and not window.ran


def test_menus_are_brought_up_to_date_when_they_open(window):
    window.commands.add(
        Command("undo", "Undo", lambda: window.ran.append("undo"), ("U",), label=lambda: "Undo A&B"),
        Command("live", "Live", print, enabled=lambda: False, checked=lambda: True),
    )
    lacking = Menu("Of another game", ["swift"])
    window.commands.fill(window.menuBar(), [Menu("Edit", ["undo", SEPARATOR, "live", "late", lacking])])
    (menu,) = window.menuBar().findChildren(QMenu, options=Qt.FindDirectChildrenOnly)[-1:]
    menu.aboutToShow.emit()
    undo, separator, live = menu.actions()
    assert undo.text() == "Undo A&&B\tU" and undo.shortcut().isEmpty()
    assert separator.isSeparator() and live.isChecked() and not live.isEnabled()
    undo.trigger()
    assert window.ran == ["undo"]
    window.commands.add(Command("late", "Added late", print))
    menu.aboutToShow.emit()
    assert menu.actions()[-1].text() == "Added late"


def test_a_button_follows_its_command(window):
    ran = window.ran
    window.commands.add(
        Command(
            "live",
            "Live",
            lambda: ran.append("live"),
            ("Alt+Up",),
            enabled=lambda: len(ran) < 2,
            checked=lambda: True,
            label=lambda: f"Live {len(ran)}",
        )
    )
    button = window.commands.button("live")
    window.setCentralWidget(button)
    QTest.mouseClick(button, Qt.LeftButton)
    assert (button.text(), button.isChecked()) == ("Live 1", True) and "↑" in button.toolTip()
    ran.append("elsewhere")
    window.commands.refresh()
    assert not button.isEnabled()
