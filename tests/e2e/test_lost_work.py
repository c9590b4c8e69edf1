"""Scenarios 19 to 21, and files that fail or are refused. Scenario 18 is in test_evening.py."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from tableside import systems
from tableside.storage import CampaignFile, backups, database
from tableside.storage.contents.schema import FORMAT_VERSION
from tableside.table.core.combatants import Combatant
from tableside.table.preparation.encounters import Encounter, add_encounter, add_to_cast
from tableside.table.preparation.library import Character
from tableside.ui.base import campaigns
from tableside.ui.shell.restore import RestoreDialog
from tests.storage import test_trouble as mishaps
from tests.storage.samples import run_sql


def create(path):
    return CampaignFile.create(path, systems.game("machines-and-sorcery"))


def choose_path(gm, path):
    dialog = gm.window.findChild(QFileDialog)
    dialog.activateWindow()
    dialog.findChild(QLineEdit).setFocus()
    gm.settle()
    gm.press("Ctrl+A")
    gm.enter(str(path))
    gm.settle()
    if not QApplication.activePopupWidget() and gm.app.window:
        gm.take_the_keyboard()


def warning(gm):
    return gm.window.toolbar.warning.text() if gm.window.toolbar.warning_bar.isVisible() else ""


def command_line(path, home=None):
    environment = (
        os.environ | {"TABLESIDE_EXIT_WHEN_READY": "1"} | ({"TABLESIDE_HOME": str(home)} if home else {})
    )
    result = subprocess.run(
        [sys.executable, "-m", "tableside", path], env=environment, capture_output=True, timeout=100
    )
    (line,) = result.stderr.decode(errors="replace").splitlines()
    assert (result.returncode, result.stdout) == (2, b"")
    return line


@pytest.fixture
def stick(tmp_path):
    (folder := tmp_path / "stick").mkdir()
    yield folder
    with suppress(OSError):
        folder.chmod(0o755)


@pytest.fixture
def small_disk(stick):
    """Whether `stick` is a real disk of 1 MB, which takes the right to mount one."""
    mount = ["mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", stick]
    mounted = sys.platform == "linux" and subprocess.run(mount, capture_output=True).returncode == 0
    yield mounted
    if mounted:
        subprocess.run(["umount", "--lazy", stick], check=True)


def fill(folder):
    with pytest.raises(OSError, match="No space"):
        (folder / "ballast").write_bytes(bytes(2**21))


def play_on_and_save_elsewhere(gm, words, elsewhere):
    path = gm.app.campaign.path
    left = mishaps.snapshot(path)
    gm.line('add 9 "Rat"')
    assert words in warning(gm)
    gm.line("damage ann 3")
    assert "Use Save As" in warning(gm)
    played = gm.state.records()
    gm.press("Ctrl+Shift+S")
    choose_path(gm, elsewhere)
    assert (gm.app.campaign.path, warning(gm), mishaps.snapshot(path)) == (elsewhere, "", left)
    gm.restart()
    assert (gm.state.records(), gm.left("Ann"), warning(gm)) == (played, 17, "")
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert gm.order == ["Ann"]


def add_ann(gm):
    gm.line("add hero Ann")
    gm.line("sheet ann physical 20")


def seated(start, path):
    gm = start(create(path))
    gm.app.campaign.wait_for_recovery_copy()
    add_ann(gm)
    return gm


def keep_the_disk_full(campaign, monkeypatch):
    """The limit that stands in for a full disk is a connection's, and the app will try new connections."""
    path, connect = campaign.path, database._connect

    def connect_with_no_room(to, mode):
        connection = connect(to, mode)
        if to == path:
            connection.execute("PRAGMA max_page_count = 1")
        return connection

    mishaps.fill_the_disk(campaign)
    monkeypatch.setattr(database, "_connect", connect_with_no_room)


def test_19_the_disk_is_full(small_disk, start, stick, tmp_path, monkeypatch):
    gm = seated(start, stick / "Night.tableside")
    fill(stick) if small_disk else keep_the_disk_full(gm.app.campaign, monkeypatch)
    play_on_and_save_elsewhere(gm, "the disk is full", tmp_path / "Saved.tableside")


def protect_the_folder(campaign):
    campaign.path.parent.chmod(0o555)


@pytest.mark.parametrize(
    ("mishap", "words"),
    [
        pytest.param(mishaps.pull_the_stick, "drive was removed", marks=mishaps.open_files_can_go),
        pytest.param(mishaps.replace, "replaced it", marks=mishaps.open_files_can_go),
        pytest.param(protect_the_folder, "read-only", marks=mishaps.open_files_can_go),
        (mishaps.protect, "read-only"),
    ],
)
def test_19_the_file_fails(start, stick, tmp_path, mishap, words):
    gm = seated(start, stick / "Night.tableside")
    mishap(gm.app.campaign)
    play_on_and_save_elsewhere(gm, words, tmp_path / "Saved.tableside")


@mishaps.open_files_can_go
def test_19_the_warning_comes_unasked_and_can_be_read(start, stick, qtbot):
    gm = seated(start, stick / "Night.tableside")
    mishaps.pull_the_stick(gm.app.campaign)
    qtbot.waitUntil(lambda: "drive was removed" in warning(gm), timeout=30_000)
    gm.settle()
    words = gm.window.toolbar.warning
    assert words.parentWidget().rect().contains(words.geometry())
    assert words.height() >= words.heightForWidth(words.width())
    assert words.width() > gm.window.width() / 2


@pytest.fixture
def closed(start, stick):
    """A campaign that was left with Ann at 12."""
    gm = seated(start, path := stick / "Night.tableside")
    gm.line("damage ann 8")
    gm.press("Ctrl+Q")
    return path


SPOILED = {
    "cut short": lambda path: os.truncate(path, 9000),
    "cut to nothing": lambda path: os.truncate(path, 0),
    "overwritten": lambda path: path.write_bytes(b"holiday photos" * 99),
    "invalid": lambda path: run_sql(path, "UPDATE record SET body = '[]'"),
}


@pytest.mark.parametrize("how", SPOILED)
def test_20_the_newest_good_backup_is_offered(closed, start, qtbot, how):
    SPOILED[how](closed)
    left, date = closed.read_bytes(), backups.of(closed)[0].date
    assert f"The newest good backup, from {date}, can be opened at" in command_line(closed)
    gm = start()
    qtbot.waitUntil(gm.app.welcome.isActiveWindow)
    assert str(closed) in gm.app.welcome.problem.text()
    assert gm.app.welcome.restore_button.text() == f"Restore the backup of {date}"
    gm.press("Return")
    assert (gm.left("Ann"), closed.read_bytes()) == (12, left)
    assert gm.app.campaign.path.parent == campaigns.home()
    assert str(gm.app.campaign.path) in warning(gm)


def test_20_in_the_running_app(closed, gm):
    os.truncate(closed, 9000)
    gm.choose("Ctrl+R", "Night")
    assert "is damaged and was left untouched" in warning(gm)
    assert QApplication.activePopupWidget().highlighted.text == backups.of(closed)[0].date
    gm.press("Return")
    assert (gm.left("Ann"), closed.stat().st_size) == (12, 9000)


def test_21_a_hero_comes_into_the_next_scene_once_and_as_hurt(closed, start):
    gm = start()
    gm.line('add 2 "Rat"')
    gm.window.desk.do(add_encounter, Encounter(name="Toll", title="The bridge"))
    gm.window.desk.do(
        add_to_cast, gm.state.all(Encounter)[0].id, Character(name="Troll", sheet=gm.who("Rat 1").sheet)
    )
    gm.line("start toll")
    for _again in range(2):
        assert gm.window.toolbar.title.text() == "The bridge"
        assert [one.label for one in gm.state.all(Combatant) if one.hero] == ["Ann"]
        assert (sorted(gm.order), gm.left("Ann")) == (["Ann", "Troll"], 12)
        gm.restart()


def test_an_earlier_backup_is_restored_beside_the_campaign(closed, start):
    gm = start()
    gm.line('add "Troll"')
    gm.restart()
    gm.line("damage ann 2")
    gm.command("restore_backup")
    dialog = QApplication.activePopupWidget()
    assert isinstance(dialog, RestoreDialog)
    assert [("Troll" in each.detail, "Ann" in each.detail) for each in dialog.shown] == [(1, 0), (0, 1)]
    gm.press("Down", "Return")
    gm.sit_down()
    assert (gm.order, gm.left("Ann")) == (["Ann"], 12)
    gm.choose("Ctrl+R", "Night")
    assert (gm.app.campaign.path, len(gm.order), gm.left("Ann")) == (closed, 2, 10)


def test_save_a_copy_stays_in_the_campaign(gm, tmp_path):
    gm.line('add "Troll"')
    gm.command("save_copy")
    choose_path(gm, tmp_path / "For Bob")
    assert (gm.app.campaign.path.stem, warning(gm)) == ("Evening", "")
    assert "A copy was saved as" in gm.window.status.message.text()
    with campaigns.open_file(tmp_path / "For Bob.tableside") as copy:
        assert copy.records() == gm.app.campaign.records()


@pytest.mark.parametrize(
    ("statement", "advice"),
    [
        (f"PRAGMA user_version = {FORMAT_VERSION + 1}", "Update Tableside"),
        ("PRAGMA application_id = 7", "Choose another file"),
    ],
)
def test_a_newer_or_foreign_file_is_refused_with_advice(gm, tmp_path, statement, advice):
    create(tmp_path / "made.tableside").close()
    path = shutil.copy(tmp_path / "made.tableside", tmp_path / "theirs.tableside")
    run_sql(path, statement)
    left = path.read_bytes()
    gm.press("Ctrl+O")
    choose_path(gm, path)
    assert advice in warning(gm)
    assert advice in command_line(path)
    assert (gm.app.campaign.path.stem, path.read_bytes()) == ("Evening", left)


def test_an_instance_with_another_data_folder_is_refused(gm, tmp_path):
    assert "Switch to that window" in command_line(gm.app.campaign.path, tmp_path / "other home")
    gm.line('add "Troll"')
    assert warning(gm) == ""
    with create(tmp_path / "theirs.tableside") as theirs:
        gm.press("Ctrl+O")
        choose_path(gm, theirs.path)
        assert "Switch to that window" in warning(gm)


@pytest.mark.parametrize("folder", [False, pytest.param(True, marks=mishaps.open_files_can_go)])
def test_a_read_only_file_is_refused_by_the_command_and_warned_of_in_the_window(closed, start, folder):
    (closed.parent if folder else closed).chmod(0o555)
    assert "read-only. Allow changes" in command_line(closed)
    assert "read-only" in warning(start())


def test_a_campaign_that_cannot_be_made_is_one_line(small_disk, stick):
    assert "Connect its drive" in command_line(stick / "gone" / "New.tableside")
    if not small_disk:
        pytest.skip("No right to mount a small disk")
    fill(stick)
    assert "the disk is full. Choose another folder" in command_line(stick / "New.tableside")
    assert [path.name for path in stick.iterdir()] == ["ballast"]
