"""The drop-down's list of options."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QStandardItem
from shiboken6 import getAllValidWrappers

from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.select import Select


def test_an_option_is_disabled_without_python_keeping_an_item_that_qt_will_delete(qtbot):
    qtbot.addWidget(select := Select("Who"))
    select.set_options([Option("t", "Tamsin"), Option("y", "Ysolde", enabled=False)])
    rows = select.model()
    assert [bool(rows.flags(rows.index(at, 0)) & Qt.ItemIsEnabled) for at in (0, 1)] == [True, False]
    assert [one for one in getAllValidWrappers() if isinstance(one, QStandardItem)] == []
