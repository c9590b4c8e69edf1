"""The sheet of keys, with the window's real commands."""

from PySide6.QtWidgets import QApplication

from tests.e2e.test_typed_work import words_on


def test_the_shortcut_sheet_fits_without_scrolling(gm):
    gm.command("shortcuts")
    sheet = QApplication.activePopupWidget()
    assert sheet.screen().availableGeometry().contains(sheet.geometry())
    assert sheet.scroller.verticalScrollBar().maximum() == 0
    assert "House rules Ctrl+," in words_on(sheet)
    gm.press("Escape")
    assert QApplication.activePopupWidget() is None
