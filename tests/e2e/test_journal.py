"""The Journal, the reminder of last time and the recap, in the real windows."""

from time import time

import pytest
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from tableside.table.core.limits import MOST_CHARACTERS
from tableside.table.core.log import Result
from tableside.table.core.timeline import DAY, Scene
from tableside.table.dispatcher import Table
from tableside.table.journal.evenings import evenings
from tableside.table.journal.notes import CampaignNotes
from tableside.table.line.report import play_line
from tableside.table.people.chains import EVENT
from tableside.table.secrecy.publishing import log
from tableside.ui.base import campaigns
from tableside.ui.gm.journal import stepping
from tableside.ui.widgets.label import Label
from tests.e2e.test_lost_work import choose_path

LAST_WEEK = (
    *("add hero Pike", "scene: The ferry", "pike 2d6: Leaps <b>aboard</b>", "note: Vess hides below"),
    *("pike 2d6 secret: Is watched", "scene: The quay", "pike is drunk", "note: The smith saw it"),
    "journal: Vess owes Pike",
)


def played_last_week(game="machines-and-sorcery"):
    campaign = campaigns.create("Ferry", game)
    table = Table(campaign.game, campaign, now=lambda: time() - 7 * DAY)
    for line in LAST_WEEK:
        play_line(table, line)
    return campaign


@pytest.fixture
def gm(start):
    return start(played_last_week())


def when_read(gm, qtbot):
    journal = gm.window.journal.window
    qtbot.waitUntil(lambda: not (journal.outline.is_running or journal.reader.stepper.is_running))
    return journal


def open_journal(gm, qtbot):
    gm.click_on("Journal")
    return when_read(gm, qtbot)


def listed(journal):
    return [journal.contents.row(id).title for id in journal.contents.ids]


def choose(gm, qtbot, title):
    rows = (journal := when_read(gm, qtbot)).contents
    gm.click(rows.viewport(), rows.rect_of(rows.ids[listed(journal).index(title)]))
    return when_read(gm, qtbot).reader.toPlainText()


def recap_form(qtbot):
    qtbot.waitUntil(lambda: QApplication.activePopupWidget() is not None)
    return QApplication.activePopupWidget()


@pytest.mark.parametrize("game", ["machines-and-sorcery", "samsara"])
def test_next_week_the_window_says_where_play_left_off_until_it_goes_on(start, game):
    gm = start(played_last_week(game))
    told = [one.text() for one in gm.window.journal.last_time.findChildren(Label) if one.isVisible()]
    assert {"The quay", "Pike: drunk", "The smith saw it", "Vess owes Pike"} <= set(told)
    gm.line("add Wolf hidden")
    assert gm.window.journal.last_time.isVisible()
    gm.line("pike 2d6")
    assert (gm.window.journal.last_time, len(evenings(gm.state))) == (None, 2)
    gm.restart()
    assert gm.window.journal.last_time is None


def test_a_click_puts_the_reminder_away_and_a_window_left_open_gets_it_again(gm):
    gm.click(gm.window.journal.last_time.scene)
    gm.window.journal.remind_if_due()
    assert gm.window.journal.last_time is None
    gm.app.now = lambda: time() + DAY
    gm.window.journal.remind_if_due()
    assert gm.window.journal.last_time is not None


def test_the_journal_tells_an_evening_in_full_and_keeps_what_is_typed(gm, qtbot):
    journal = open_journal(gm, qtbot)
    assert listed(journal) == ["Evening 1", "The ferry", "The quay"]
    text = journal.reader.toPlainText()
    assert all(one in text for one in ("Vess hides below", "Leaps <b>aboard</b>", "Is watched", "smith"))
    gm.click(journal.name)
    gm.enter("Vess escapes")
    for title, area in (("The ferry", journal.scene_notes.area), ("The quay", journal.scene_notes.area)):
        assert ("Is watched" in choose(gm, qtbot, title)) == (title == "The ferry")
        gm.click(area)
        gm.type(f" at {title}")
    gm.click(journal.notes.area)
    gm.type(" ten coins")
    gm.restart()
    assert gm.state.one(CampaignNotes).text == "Vess owes Pike ten coins"
    assert gm.state.one(Scene).notes == "The smith saw it at The quay"
    journal = open_journal(gm, qtbot)
    assert listed(journal)[0] == "Evening 1: Vess escapes"
    assert "Vess hides below at The ferry" in journal.reader.toPlainText()


def test_a_paste_past_the_limit_is_refused_and_the_notes_stay(gm, qtbot):
    notes = open_journal(gm, qtbot).notes
    gm.click(notes.area)
    gm.type("!")
    QApplication.clipboard().setText("x" * MOST_CHARACTERS)
    gm.press("Ctrl+V")
    assert "was not put in" in notes.problem.text()
    gm.click_on("Done")
    assert (gm.window.journal.window, gm.state.one(CampaignNotes).text) == (None, "Vess owes Pike!")


def test_search_finds_notes_titles_and_events_and_leads_to_the_scene(gm, qtbot):
    journal = open_journal(gm, qtbot)
    for typed, wanted, unwanted in (
        ("vess", ["Vess owes Pike", "Vess hides below"], "quay"),
        ("QUAY", ["The quay"], "ferry"),
        ("pike watched", ["Evening 1", "The ferry", "Is watched"], "Leaps"),
    ):
        gm.press("Ctrl+F")
        gm.type(typed)
        text = when_read(gm, qtbot).reader.toPlainText()
        assert all(one in text for one in wanted) and unwanted not in text
    cursor = journal.reader.document().find("ferry")
    cursor.movePosition(QTextCursor.MoveOperation.Left)
    gm.click(journal.reader.viewport(), journal.reader.cursorRect(cursor))
    assert (journal.title.text(), journal.scene_notes.area.text()) == ("The ferry", "Vess hides below")


def test_an_evening_is_split_joined_and_exported_by_clicks(gm, qtbot, tmp_path):
    journal = open_journal(gm, qtbot)
    choose(gm, qtbot, "The quay")
    gm.click_on("Begin a new evening here")
    assert listed(when_read(gm, qtbot)) == ["Evening 2", "The quay", "Evening 1"]
    gm.click_on("Join with the one before")
    assert listed(when_read(gm, qtbot)) == ["Evening 1", "The ferry", "The quay"]
    gm.press("Ctrl+Z")
    choose(gm, qtbot, "Evening 1")
    gm.click_on("Export…", journal)
    gm.click_on("Save…")
    choose_path(gm, path := tmp_path / "first.html")
    qtbot.waitUntil(path.exists)
    page = path.read_text(encoding="utf-8")
    assert [one in page for one in ("Evening 1", "Leaps", "The quay", "watched")] == [
        True,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize("way", ["click", "line", "journal"])
def test_the_recap_is_edited_before_the_players_see_it(gm, qtbot, way):
    if way == "journal":
        open_journal(gm, qtbot)
    gm.line("previously") if way == "line" else gm.click_on("Previously…")
    recap_form(qtbot)
    assert gm.view.handout is None
    gm.enter(" Rain fell.")
    assert gm.view.handout.subtitle == (
        "PREVIOUSLY…\n\nTHE FERRY\nPike: Leaps <b>aboard</b>.\n\nTHE QUAY Rain fell."
    )


def test_a_long_evening_is_read_only_as_far_as_it_is_scrolled(gm, qtbot, monkeypatch):
    def much(draft):
        for number in range(600):
            log(draft, "story", Result(title=EVENT(), description=f"Step {number}."))
        return EVENT()

    gm.window.desk.table.do(much)
    monkeypatch.setattr(stepping, "_SLICE_SECONDS", 0.001)
    reader = open_journal(gm, qtbot).reader
    assert "Step 100." in reader.toPlainText() and "Step 599." not in reader.toPlainText()
    for _time in range(4):
        reader.verticalScrollBar().setValue(reader.verticalScrollBar().maximum())
        when_read(gm, qtbot)
        gm.settle()
    steps = [line for line in reader.toPlainText().splitlines() if "Step" in line]
    assert [line.split()[3] for line in steps] == [f"{number}." for number in range(600)]
