"""An unexpected exception, with the hooks that the real app installs."""

import threading

import pytest
from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeyEvent

from tableside.table.time import turns
from tableside.ui.base import campaigns
from tableside.ui.gm import window as gm_window
from tableside.ui.shell import faults as faults_module
from tableside.ui.shell import launch
from tableside.ui.shell.fault_notice import FaultNotice
from tableside.ui.shell.faults import Faults, log_path

pytestmark = pytest.mark.qt_no_exception_capture


def fail(*_arguments, **_named):
    raise RuntimeError("planted")


@pytest.fixture
def faults(demo):
    faults = Faults()
    faults.window = lambda: demo.app.window or demo.app.welcome
    yield faults
    faults.stop()


def in_the_event_loop(qapp, run):
    """Only there does an exception go to the hook, and not back to the test."""
    loop = QEventLoop()
    QTimer.singleShot(0, run)
    QTimer.singleShot(50, loop.quit)
    loop.exec()
    qapp.processEvents()


def press_space(qapp, gm):
    event = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Space, Qt.KeyboardModifier.NoModifier, " ")
    in_the_event_loop(qapp, lambda: qapp.postEvent(gm.window, event))


def test_an_action_that_fails_half_way_changes_nothing_and_play_goes_on(demo, faults, qapp, monkeypatch):
    before = demo.state.records(), demo.view, demo.app.players.grab().toImage()
    whole = turns.pass_turn
    with monkeypatch.context() as patch:
        patch.setattr(turns, "pass_turn", lambda *given, **named: fail(whole(*given, **named)))
        press_space(qapp, demo)
    assert (demo.state.records(), demo.view, demo.app.players.grab().toImage()) == before
    notice = demo.window.findChild(FaultNotice)
    assert notice.isVisible()
    assert not notice.isWindow()
    active = demo.active
    demo.press("Space", "F12")
    assert (demo.active != active, notice.isVisible()) == (True, False)
    assert "RuntimeError: planted" in qapp.clipboard().text()
    assert qapp.clipboard().text() in log_path().read_text("utf-8")


def test_a_panel_that_fails_does_not_hold_up_the_others(demo, faults, qapp):
    demo.window.desk.changed.connect(fail)
    press_space(qapp, demo)
    assert demo.window.findChild(FaultNotice).isVisible()
    assert demo.window.toolbar.undo.isEnabled()
    assert sorted(map(repr, demo.app.campaign.records())) == sorted(map(repr, demo.state.records()))


def test_a_players_window_that_fails_does_not_hold_up_the_panels(demo, faults, qapp, monkeypatch):
    monkeypatch.setattr(demo.app.players, "show_view", fail)
    press_space(qapp, demo)
    assert demo.window.findChild(FaultNotice).isVisible()
    assert demo.window.toolbar.undo.isEnabled()


def test_a_fault_under_the_cover_stays_under_it(demo, faults, qapp):
    demo.press("F8")
    in_the_event_loop(qapp, fail)
    notice = demo.window.findChild(FaultNotice)
    assert demo.window.childAt(notice.geometry().center()) is demo.window.cover


def test_a_fault_that_repeats_is_logged_once(demo, faults, qapp):
    for _time in range(3):
        thread = threading.Thread(target=fail)
        thread.start()
        thread.join()
    demo.settle()
    assert log_path().read_text("utf-8").count("RuntimeError: planted") == 1
    assert demo.window.findChild(FaultNotice).isVisible()


def test_a_campaign_that_cannot_be_shown_leaves_a_way_on(demo, faults, monkeypatch):
    path = demo.app.campaign.path
    demo.app.close()
    saved = path.read_bytes()
    monkeypatch.setattr(gm_window, "Desk", fail)
    launch.begin(demo.app, faults, campaigns.open_file(path))
    demo.settle()
    assert "could not be shown" in demo.app.welcome.problem.text()
    assert demo.app.welcome.findChild(FaultNotice).isVisible()
    demo.app.close()
    assert path.read_bytes() == saved


def test_a_long_log_is_set_aside():
    log_path().write_text("x" * (faults_module.LOG_BYTES + 1))
    Faults().stop()
    assert (log_path().read_text(), log_path().with_suffix(".old.log").exists()) == ("", True)


def test_a_fault_in_opening_is_logged_and_named(qapp, monkeypatch):
    monkeypatch.setattr(campaigns, "demo", fail)
    assert str(log_path()) in launch.run(None, "", from_desktop=False)
    assert "RuntimeError: planted" in log_path().read_text("utf-8")
