import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMainWindow
from shiboken6 import isValid

from tableside.ui.commands.table import Command
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.cover import Cover
from tableside.ui.widgets.dock import Dock
from tableside.ui.widgets.popups.picker import pick
from tableside.ui.widgets.text_field import TextField


@pytest.fixture
def dock(stage):
    dock = Dock("log", "Log", Button("Reveal"))
    stage.addDockWidget(Qt.RightDockWidgetArea, dock)
    stage.settle()
    return dock


@pytest.fixture
def cover(stage):
    cover = Cover(stage, "F9")
    stage.commands.add(Command("cover", "Cover", lambda: cover.setVisible(not cover.covering), ("F9",)))
    return cover


def test_hovering_offers_to_float_and_close(stage, dock):
    QTest.mouseMove(stage.windowHandle(), QPoint(5, 5))
    assert not dock.menu_button.isVisible()
    QTest.mouseMove(stage.windowHandle(), dock.geometry().center())
    for place in (0, 1):
        assert dock.isFloating() == bool(place)
        stage.click(dock.menu_button)
        menu = QApplication.activePopupWidget()
        QTest.mouseClick(menu, Qt.LeftButton, pos=menu.actionGeometry(menu.actions()[place]).center())
    assert not dock.isVisible()


@pytest.mark.parametrize("floating", [False, True])
def test_a_docks_unused_keys_reach_the_window_once(stage, dock, floating):
    dock.setFloating(floating)
    QTest.keyClick(dock.content, Qt.Key_N)
    assert stage.bubbled == [Qt.Key_N]


def test_the_cover_swallows_keys_until_its_shortcut_lifts_it(stage, cover):
    field = stage.add(TextField("What"))
    field.setFocus()
    stage.press(Qt.Key_F9, "n", Qt.Key_Tab, "n")
    field.setFocus()
    stage.press("n")
    stage.resize(700, 500)
    stage.settle()
    assert cover.geometry() == stage.rect() and stage.childAt(20, 20) is cover
    assert (field.text(), stage.bubbled) == ("", [])
    stage.press(Qt.Key_F9, "a")
    assert field.text() == "a"


def test_the_cover_hides_popups_floating_docks_and_latecomers(stage, dock, cover):
    dock.setFloating(True)
    field = stage.add(TextField("What"))
    pick(stage, "Who", [], print)
    stage.settle()
    stage.press(Qt.Key_F9)
    assert QApplication.activePopupWidget() is None
    assert dock.findChild(Cover).geometry() == dock.rect()
    assert isinstance(dock.childAt(dock.rect().center() / 4), Cover)
    field.show_error("The sniper is hidden.")
    stage.settle()
    assert stage.grab().copy(0, 0, 300, 100).toImage() == cover.grab().copy(0, 0, 300, 100).toImage()
    stage.press(Qt.Key_F9)
    assert not dock.findChildren(Cover)


def test_a_covered_window_with_a_floating_dock_can_be_deleted(qapp, qtbot):
    window = QMainWindow()
    window.addDockWidget(Qt.RightDockWidgetArea, dock := Dock("log", "Log", Button("Reveal")))
    window.show()
    dock.setFloating(True)
    Cover(window, "F9").show()
    with qtbot.waitActive(dock):
        dock.activateWindow()
    window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not isValid(dock)
