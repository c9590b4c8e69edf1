"""A key press does its work once, and paints only what it changed. Nothing here is timed."""

import pytest
from PySide6.QtCore import QEvent, QObject

from tableside.ui.gm.log.log_list import LogList


@pytest.fixture
def party(gm):
    gm.add_foes("Thug", count=3)
    gm.press("N", "Return")
    return gm


def test_each_action_plans_check_once(party):
    plans = []
    party.window.check.planned.connect(lambda: plans.append(party.state))
    for key in ("N", "Return", "Ctrl+Z"):
        before = party.state
        plans.clear()
        party.press(key)
        assert party.state is not before
        assert plans == [party.state], key


def test_a_roll_paints_only_its_own_row_of_the_log(party, monkeypatch):
    painted, paint_row = [], LogList.paint_row
    monkeypatch.setattr(LogList, "paint_row", lambda *args: painted.append(args[-1]) or paint_row(*args))
    party.press("Return")
    assert painted == [party.window.log.list.row(party.latest().id)]


def test_the_lists_look_as_if_painted_afresh(party):
    party.damage("Thug 2", 3)
    party.press("N", "Return", "Ctrl+Z")
    window = party.window
    for rows in (window.log.list, window.initiative.list, window.resistances.list):
        kept = window.grab(rows.rect().translated(rows.mapTo(window, rows.rect().topLeft()))).toImage()
        rows.pictures.keep_latest(0)
        afresh = window.grab(rows.rect().translated(rows.mapTo(window, rows.rect().topLeft()))).toImage()
        assert kept == afresh, rows.accessibleName()


class Seen(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.events = []
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        self.events.append(event.type())
        return False


def test_a_new_name_on_undo_does_not_lay_out_the_window_again(party):
    party.press("N")
    width, seen = party.window.toolbar.undo.width(), Seen(party.window)
    party.press("Return")
    assert party.window.toolbar.undo.width() != width
    assert QEvent.Type.LayoutRequest not in seen.events


def test_a_worded_row_of_the_log_follows_who_is_hidden(party):
    party.press("I", "Return")
    rows, id = party.window.log.list, party.latest().id
    for _ in range(2):
        assert rows.row(id) == rows._word(rows.entries[id], waiting=False)
        party.press("I")


def test_a_list_that_changes_its_height_is_painted_once(gm):
    gm.add_foes("Thug", count=30)
    gm.damage("Thug 2", 9)
    seen = Seen(gm.window.resistances.list.viewport())
    gm.press("Ctrl+Z")
    assert seen.events.count(QEvent.Type.Paint) == 1
