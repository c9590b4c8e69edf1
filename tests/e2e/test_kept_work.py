"""Scenarios 51 to 54, a file that comes back, and pictures that are cleared out."""

import shutil
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tableside import systems
from tableside.storage import database, recovery_copy
from tableside.table.core.timeline import Scene
from tableside.table.dispatcher import Table
from tableside.table.line.report import play_line
from tableside.table.people import lineup
from tableside.table.people.sheets import sheet_values
from tableside.ui.base import campaigns
from tableside.ui.shell.unsaved_warning import UnsavedWarning
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.popups.popup import close_popups
from tests.e2e.test_handouts import click_option, drop
from tests.e2e.test_lost_work import add_ann, choose_path, create, seated, warning
from tests.storage import test_trouble as mishaps
from tests.storage.samples import run_sql, until
from tests.storage.test_returning import being_read


def paste(gm, text):
    QApplication.clipboard().setText(text)
    gm.press("Ctrl+A", "Ctrl+V")


def say_lines(table, *lines):
    for line in lines:
        play_line(table, line, systems.stock(table.state.game.id))


def rolls(campaign):
    return [entry for entry in campaign.entries(None, 99) if entry.topic == "roll"]


def notice_buttons(gm):
    buttons = gm.window.toolbar.warning_bar.findChildren(Button)
    return {button.text(): button for button in buttons if button.isVisible()}


def open_it_from_the_menu(gm):
    gm.command("recent")
    click_option(gm, "Night 2")


def open_it_from_the_notice(gm):
    gm.click(notice_buttons(gm)["Open that campaign"])


@pytest.mark.parametrize("open_it", [open_it_from_the_menu, open_it_from_the_notice])
@pytest.mark.parametrize("there", [5, 3])
def test_51_rolls_that_the_other_laptops_file_lacks_are_kept(start, tmp_path, monkeypatch, there, open_it):
    create(path := tmp_path / "Night.tableside").close()
    with monkeypatch.context() as other_laptop:
        other_laptop.setenv("TABLESIDE_HOME", str(tmp_path / "other laptop"))
        with campaigns.open_file(shutil.copy(path, tmp_path / "theirs.tableside")) as theirs:
            say_lines(Table(theirs.game, theirs), *["2d6"] * there)
    ours = campaigns.open_file(path)
    say_lines(Table(ours.game, ours), *["1d20"] * 3)
    played = rolls(ours)
    ours._store.close(back_up=False)  # As after a crash, only the recovery copy has them too.
    shutil.copyfile(theirs.path, path)
    gm = start(campaigns.open_file(path))
    assert len(rolls(gm.app.campaign)) == there
    assert "kept as a campaign of its own" in warning(gm) and "Open recent" in warning(gm)
    open_it(gm)
    assert (len(played), rolls(gm.app.campaign), warning(gm)) == (3, played, "")


def test_52_play_that_was_undone_and_overwritten_is_brought_back(start, tmp_path):
    campaign = create(tmp_path / "Night.tableside")
    table = Table(campaign.game, campaign)
    table.do(lineup.add_combatants, "Ann", hero=True, sheet={"physical": 20})
    say_lines(table, *["2d6"] * 34)
    gm = start(campaign)
    gm.command("undone_play")
    assert gm.window.status.message.text() == "There is no undone play to bring back."
    gm.line("damage ann 8")
    played = gm.state.records(), gm.log_lines()
    for _repeat in range(35):
        QTest.keyClick(gm.window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    gm.line('add "Troll"')
    assert "after undoing 35 actions" in warning(gm)
    gm.restart()
    gm.command("undone_play")
    click_option(gm, "35 actions, ending with “Ann takes 8”")
    assert (gm.state.records(), gm.log_lines()) == played
    assert "is back at “Ann takes 8”" in warning(gm)
    gm.command("undone_play")
    click_option(gm, "1 action, ending with")
    assert (sorted(gm.order), gm.left("Ann")) == (["Ann", "Troll"], 20)


def test_52_the_notice_of_overwritten_play_has_a_button_that_brings_it_back(gm):
    say_lines(gm.window.desk.table, *["2d6"] * 10)
    played = gm.log_lines()
    gm.press(*["Ctrl+Z"] * 10)
    gm.line('add "Troll"')
    gm.app._restyle()
    gm.settle()
    gm.click(notice_buttons(gm)["Bring them back"])
    assert (gm.log_lines(), gm.order, list(notice_buttons(gm))) == (played, [], ["OK"])


def test_52_play_that_ended_behind_the_curtain_is_not_shown_by_coming_back(gm):
    add_ann(gm)
    gm.window.desk.commands.run("curtain")
    gm.line("add hero Assassin")
    gm.press("Ctrl+Z")
    gm.line("damage ann 1")
    gm.window.desk.commands.run("live")
    gm.command("undone_play")
    click_option(gm, "Assassin")
    assert "Assassin" in gm.order and "Assassin" not in gm.all_the_players_get()
    assert "Assassin" in gm.window.freeze.news.text() and not gm.window.freeze.take_back.isVisible()


def warned(gm):
    """Returns the words of the warning that stands in the way of closing."""
    popup = QApplication.activePopupWidget()
    assert isinstance(popup, UnsavedWarning) and gm.app.campaign is not None
    for label in popup.warnings:
        assert label.height() >= label.heightForWidth(label.width())
    return " ".join(label.text() for label in popup.warnings)


@pytest.fixture
def on_no_disk(start, tmp_path, user_home):
    (user_home / "recovery").write_text("in the way")
    gm = seated(start, tmp_path / "Night.tableside")
    mishaps.protect(gm.app.campaign)
    gm.line("damage ann 3")
    return gm


def test_53_every_attempt_to_leave_warns_until_the_play_is_saved_elsewhere(on_no_disk, tmp_path):
    gm = on_no_disk
    for attempt in (
        lambda: gm.press("Ctrl+Q"),
        lambda: gm.press("Ctrl+Q"),
        gm.window.close,
        lambda: (gm.command("demo"), gm.press("Return")),
        lambda: (gm.press("Ctrl+N"), gm.enter("Another")),
    ):
        attempt()
        assert "on no disk" in warned(gm)
        gm.press("Return")
        assert "on no disk" in warned(gm)
        gm.press("Escape")
        assert (QApplication.activePopupWidget(), gm.app.campaign.path.stem) == (None, "Night")
        gm.take_the_keyboard()
    gm.command("quit")
    gm.click(QApplication.activePopupWidget().remedies[0])
    choose_path(gm, tmp_path / "Saved.tableside")
    assert gm.app.campaign is None
    gm.app.start()
    assert (gm.app.campaign.path.stem, gm.left("Ann")) == ("Saved", 17)


@pytest.mark.parametrize("leaving", ["quit", "demo"])
def test_53_the_gm_can_give_the_play_up_with_a_click(on_no_disk, leaving):
    gm = on_no_disk
    gm.command(leaving)
    if leaving != "quit":
        gm.press("Return")
    gm.click(QApplication.activePopupWidget().anyway_button)
    assert (gm.app.campaign and gm.app.campaign.path.stem) == (None if leaving == "quit" else "Demo")


def test_53_notes_that_could_not_be_saved_warn_each_time_and_can_go_into_a_text_file(gm, tmp_path):
    gm.press("Ctrl+J")
    paste(gm, "fog\n" * 10_000)
    gm.restart()
    assert gm.state.one(Scene).notes.count("fog") == 10_000
    gm.press("Ctrl+J")
    paste(gm, notes := "mist\n" * 10_001)
    for _attempt in range(2):
        close_popups()
        gm.window.close()
        assert "scene notes could not be saved" in warned(gm)
    close_popups()
    gm.app._restyle()
    gm.settle()
    gm.window.close()
    gm.click(QApplication.activePopupWidget().remedies[0])
    choose_path(gm, tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == notes
    assert gm.app.campaign is None


def sheet(gm, label):
    return sheet_values(gm.state, gm.who(label))


def test_54_the_valid_skills_are_kept_and_the_third_is_pointed_out(gm):
    gm.add_hero("Ann", skills="Swords 4, Lockpicking 3, Stealth")
    assert sheet(gm, "Ann")["skills"] == {"Swords": 4, "Lockpicking": 3}
    assert gm.form.error("skills") == "“Stealth” needs a whole number after it."
    assert gm.form.rows["skills"].editor.words() == "Swords 4, Lockpicking 3, Stealth"
    gm.window.close()
    assert "typed in “Ann” could not be saved" in warned(gm)
    gm.click(QApplication.activePopupWidget().remedies[0])
    gm.press("Escape")
    assert "Not all of “Skills” was saved. “Stealth” needs" in gm.window.status.message.text()
    gm.take_the_keyboard()
    gm.restart()
    assert sheet(gm, "Ann")["skills"] == {"Swords": 4, "Lockpicking": 3}


def test_54_a_long_pasted_description_is_saved_whole(demo):
    field = demo.window.check.editor.text
    field.setFocus()
    paste(demo, text := "so long " * 4999 + "the end.")
    demo.press("Return")
    demo.press("Return")
    assert demo.latest().result.description == text


def test_a_file_that_was_busy_is_taken_up_again_unasked(start, tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0)
    gm = seated(start, path := tmp_path / "Night.tableside")
    with being_read(path):
        gm.line('add "Troll"')
        assert "another program is using it" in warning(gm)
    assert gm.window._file_check.isActive()
    gm.window._file_check.timeout.emit()
    assert (warning(gm), gm.window.status.saved.text()) == ("", "✓ Saved")
    assert run_sql(path, "SELECT count(*) FROM record WHERE kind = 'combatant'") == [(2,)]


def test_the_gm_is_warned_while_there_is_no_recovery_copy(start, tmp_path, user_home, monkeypatch):
    monkeypatch.setattr(recovery_copy, "RETRY_SECONDS", 0.002)
    monkeypatch.setattr(recovery_copy, "BACKUP_SECONDS", 0.05)
    (user_home / "recovery").write_text("in the way")
    gm = seated(start, tmp_path / "Night.tableside")
    assert "recovery copy and backups cannot be made" in warning(gm)
    assert gm.window.status.saved.text() == "✓ Saved"
    (user_home / "recovery").unlink()
    until(lambda: not gm.app.campaign.caution)
    gm.window._file_check.timeout.emit()
    assert warning(gm) == ""


def test_unused_pictures_are_cleared_out_from_the_menu(gm):
    gm.app.campaign.add_image(Random(1).randbytes(2_000_000))
    gm.command("clear_pictures")
    assert warning(gm) == "1 unused picture was cleared out. The campaign file is 2.0 MB smaller."
    assert gm.app.campaign.path.stat().st_size < 100_000
    gm.command("clear_pictures")
    assert warning(gm).startswith("There are no unused pictures.")


def show_a_picture(gm, path, seed):
    QImage(Random(seed).randbytes(3 * 400 * 400), 400, 400, QImage.Format.Format_RGB888).save(str(path))
    drop(gm, path)
    gm.press("Return")
    gm.take_the_keyboard()
    return gm.view.handout.picture


def test_pictures_of_undone_play_go_only_once_the_gm_has_clicked_to_forget_it(gm, tmp_path):
    shown, undone = (show_a_picture(gm, tmp_path / "map.png", seed) for seed in range(2))
    gm.press("Ctrl+Z")
    gm.line('add "Troll"')
    campaign, played = gm.app.campaign, gm.state.records()
    before = campaign.path.stat().st_size
    for key in ("Return", "Space", "Escape"):
        close_popups()
        gm.command("clear_pictures")
        assert (
            "1 picture is kept only for play that you undid" in QApplication.activePopupWidget().words.text()
        )
        gm.press(key)
        assert campaign.image(undone) and len(campaign.undone_play(9)) == 1
    gm.command("clear_pictures")
    gm.click(QApplication.activePopupWidget().forget_button)
    assert warning(gm).startswith("1 unused picture was cleared out.")
    assert campaign.path.stat().st_size < before - 50_000
    gm.take_the_keyboard()
    gm.restart()
    campaign = gm.app.campaign
    assert (campaign.image(undone), campaign.undone_play(9), gm.state.records()) == (None, [], played)
    gm.press("Ctrl+Z")
    assert campaign.image(shown) and (gm.order, warning(gm)) == ([], "")
