"""The sheet of keys, with the window's real commands."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication

from tests.e2e.test_typed_work import words_on


def test_the_shortcut_sheet_fits_without_scrolling(gm, monkeypatch):
    monkeypatch.setattr(QScreen, "availableGeometry", lambda screen: QRect(0, 0, 1366, 768))
    gm.command("shortcuts")
    sheet = QApplication.activePopupWidget()
    assert sheet.screen().availableGeometry().contains(sheet.geometry())
    assert sheet.scroller.verticalScrollBar().maximum() == 0
    assert "House rules Ctrl+," in words_on(sheet)
    gm.press("Escape")
    assert QApplication.activePopupWidget() is None
