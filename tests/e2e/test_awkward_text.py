"""Whatever is typed stays plain text, and breaks no layout."""

import re
from itertools import cycle

import pytest
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QFileDialog, QLabel, QWidget

from tableside import systems
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Words
from tableside.ui.base import campaigns
from tableside.ui.gm.menus import menus
from tableside.ui.gm.overlay import close_pages
from tableside.ui.gm.pages import Page
from tableside.ui.widgets.fields.ask import Question
from tableside.ui.widgets.fields.editors import AreaEditor, LineEditor
from tableside.ui.widgets.fields.list_editor import ListEditor
from tableside.ui.widgets.popups.popup import close_popups
from tests.e2e import awkward
from tests.e2e.sweep import faults_on_show

MIXED = " ".join(awkward.SHORT)
TEXTS = (f"{MIXED} {awkward.LONG}", awkward.HEBREW, f"<b>x</b>{awkward.UNBROKEN}", MIXED, awkward.STACKED)
NOT_FREE_TEXT = re.compile(r"lasts|time|left|faces|value|dice.*")
UNTAMED = re.compile("one\n|[\r\t\u2028\u202e]|[\u0301\u0489\u20dd\u1dc4]{4}|^[^\u2067]*[\u05d0-\u06ff]")
# These would take the table, or the text just typed, out of sight.
SKIPPED = {"cover", "turn_round", "curtain", "frozen", "undo", "redo", "remove", "remove_foes", "sheet"}


@pytest.fixture
def painted(monkeypatch):
    lines, draw = set(), QPainter.drawText

    def record(painter, *args):
        lines.update(one for one in args if isinstance(one, str))
        return draw(painter, *args)

    monkeypatch.setattr(QPainter, "drawText", record)
    return lines


def drawn_by_qt():
    """Yields the lines that Qt's own controls have on show."""
    for widget in QApplication.allWidgets():
        for kind, text in (
            (QLabel, QLabel.text),
            (QAbstractButton, QAbstractButton.text),
            (QComboBox, QComboBox.currentText),
        ):
            if isinstance(widget, kind) and widget.isVisible():
                wraps = isinstance(widget, QLabel) and widget.wordWrap()
                yield from (line[:600] for line in text(widget).split("\n")) if wraps else [text(widget)]


def paste(gm, field, text):
    field.setFocus()
    QApplication.clipboard().setText(text)
    gm.press("Ctrl+A", "Ctrl+V")


def front():
    return QApplication.activePopupWidget() or QApplication.activeWindow()


def cancel_file_dialogs(gm):
    """They are Qt's own, and hold none of our text."""
    for dialog in gm.window.findChildren(QFileDialog):
        dialog.reject()
        gm.take_the_keyboard()


def fill_the_form(gm, texts):
    form = front()
    for names in form.findChildren(ListEditor):
        if names.field.key != "changes" and names.add_button.isVisible():
            names.add()
            paste(gm, names.rows[-1].first.widget, re.sub("[,;\n]", " ", next(texts))[:190] + " 1")
    listed = [row.first for names in form.findChildren(ListEditor) for row in names.rows]
    for editor in [*form.findChildren(LineEditor), *form.findChildren(AreaEditor)]:
        field = editor.field
        if isinstance(field, Words) and editor not in listed and not NOT_FREE_TEXT.fullmatch(field.key):
            paste(gm, editor.widget, next(texts)[: field.limit])


def ids_in(menu):
    return [id for item in menu.items for id in ([item] if isinstance(item, str) else ids_in(item))]


def play_everything(gm, texts, look):
    desk = gm.window.desk
    for one in gm.state.all(Combatant)[:4]:
        desk.select(one.id)
        desk.commands.run("sheet")
        gm.settle()
        fill_the_form(gm, texts)
        look("sheet")
        close_pages(gm.window)
        gm.take_the_keyboard()
    campaign, *_others, view, _help = menus(gm.state.game, ())
    elsewhere = {*ids_in(campaign), *ids_in(view)} - {"house_rules", "preparation", "library", "handouts"}
    for command in list(desk.commands):
        if command.id in SKIPPED | elsewhere:
            continue
        desk.select(gm.state.all(Combatant)[0].id)
        if not desk.commands.run(command.id):
            continue
        gm.settle()
        cancel_file_dialogs(gm)
        if isinstance(front(), Question | Page):
            fill_the_form(gm, texts)
        elif command.id.startswith("roll_") and gm.editor.text.isVisible():
            paste(gm, gm.editor.text, next(texts)[:5000])
        if front() is not gm.window:
            look(command.id)
        if front() is not gm.window or command.id.startswith("roll_"):
            for _ in range(2):
                gm.press("Return")
                cancel_file_dialogs(gm)
        look(command.id)
        for refused in gm.window.findChildren(Question):
            refused.cancel()
        close_popups()
        close_pages(gm.window)
        gm.take_the_keyboard()
        gm.window.setFocus()


@pytest.mark.parametrize("game", systems.GAME_IDS)
def test_every_form_takes_awkward_text(start, painted, game):
    gm = start(campaigns.demo(game))
    faults = {}

    def look(step):
        gm.settle()
        painted.update(drawn_by_qt())
        for fault in faults_on_show(gm):
            faults.setdefault(fault, step)

    play_everything(gm, cycle(TEXTS), look)
    if gm.state.game.tracks:
        gm.damage(next(label for label in gm.order if "<b>x" in label), 1)
    for title in gm.window.menuBar().actions():
        title.menu().popup(gm.window.pos())
        look(title.text())
        title.menu().close()
    gm.app.players.grab()
    assert faults == {}
    assert [line[:80] for line in painted if UNTAMED.search(line) or len(line) > 600] == []
    assert any(line.startswith("<b>x</b>W") for line in painted)
    assert any("%s {0}" in line for line in painted)
    assert "<b>x</b>" in gm.app.players.accessibleDescription() + gm.all_the_players_get()
    names = gm.order
    gm.restart()
    assert gm.order == names


def test_the_sweep_notices_a_widget_that_does_not_fit(demo):
    assert faults_on_show(demo) == set()
    wide = QWidget(demo.window.log)
    wide.resize(3000, 10)
    wide.show()
    assert [fault.partition(":")[0] for fault in faults_on_show(demo)] == ["runs over the right edge"]


@pytest.mark.parametrize("text", awkward.ALL, ids=range(len(awkward.ALL)))
def test_a_campaign_s_name_may_be_anything(gm, text):
    gm.press("Ctrl+N")
    paste(gm, gm.form.editor("name"), text)
    gm.press("Return")
    gm.sit_down()
    assert gm.app.campaign.path.parent == campaigns.home()
    assert gm.app.campaign.path.stem != "Evening"
    assert faults_on_show(gm) == set()


@pytest.mark.parametrize("text", awkward.SHORT, ids=range(len(awkward.SHORT)))
def test_the_log_finds_what_was_typed(gm, text):
    gm.add_foes("Rat")
    gm.command("add_foes")
    paste(gm, gm.form.editor("name"), text)
    gm.press("Return")
    close_popups()
    gm.take_the_keyboard()
    gm.command("unconscious")
    everything = gm.log_lines()
    paste(gm, gm.window.log.search, text)
    assert 0 < len(gm.log_lines()) < len(everything)
