"""A pytest plugin that fails any test which leaves a top-level widget behind."""

import gc
import sys

import pytest


@pytest.fixture(autouse=True)
def no_leaked_widgets(request):
    """Checks after the test's other fixtures have ended, and deletes what it finds."""
    # Holding the earlier ones keeps a new widget from being mistaken for one of them.
    earlier, failures = _top_level_widgets(), request.session.testsfailed
    yield

    def new_widgets():
        return [widget for widget in _top_level_widgets() if widget not in earlier]

    if not new_widgets():
        return
    gc.collect()
    leaked = new_widgets()
    names = [f"{type(one).__name__} {one.windowTitle() or one.accessibleName()!r}" for one in leaked]
    for widget in leaked:
        widget.deleteLater()
    _finish_deleting()
    # A failure's traceback keeps the test's widgets alive.
    if names and request.session.testsfailed == failures:
        pytest.fail(
            f"Leaked top-level widgets: {', '.join(sorted(names))}. "
            "Give each a parent, call deleteLater(), or hand it to qtbot.addWidget().",
            pytrace=False,
        )


def _top_level_widgets():
    # A test that has no use for Qt must not load it.
    widgets = sys.modules.get("PySide6.QtWidgets")
    if widgets is None or widgets.QApplication.instance() is None:
        return []
    _finish_deleting()
    return widgets.QApplication.topLevelWidgets()


def _finish_deleting():
    from PySide6.QtCore import QCoreApplication, QEvent

    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
