"""Starting from a desktop: a second start, Finder's event, a refused file, a portable folder."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from PySide6.QtGui import QFileOpenEvent

from tableside import paths
from tableside.ui.base import campaigns
from tableside.ui.base.settings import Settings
from tableside.ui.shell import launch
from tableside.ui.shell.instance import Instance


@pytest.fixture
def second_start(gm, qtbot):
    first = Instance()
    assert first.claim()
    first.listen(partial(launch.open_request, gm.app))

    def start(*arguments):
        command = [sys.executable, "-m", "tableside", *map(str, arguments)]
        with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8", errors="replace") as process:
            try:
                qtbot.waitUntil(lambda: process.poll() is not None, timeout=60_000)
            finally:
                process.kill()
            return process.returncode, process.stderr.read().splitlines()

    yield start
    first.release()


def test_a_second_start_brings_up_the_running_app(gm, second_start):
    window = gm.window
    for arguments in ([], [gm.app.campaign.path]):
        window.showMinimized()
        assert second_start(*arguments) == (0, [])
        assert (gm.window, window.isMinimized()) == (window, False)


def test_another_campaign_opens_in_the_running_app(gm, second_start, tmp_path):
    other = tmp_path / "Größere Runde.tableside"
    assert second_start(other) == (0, [])
    assert gm.app.campaign.path.samefile(other)


def test_a_file_that_the_running_app_refuses_is_told_of_in_both_places(gm, second_start, tmp_path):
    letter = tmp_path / "letter.tableside"
    letter.write_text("Dear all")
    status, (line,) = second_start(letter)
    assert (status, gm.app.campaign.path.stem) == (2, "Evening")
    assert "not a Tableside campaign" in line
    assert "not a Tableside campaign" in gm.app.campaign.notice


def test_only_one_is_first_until_it_ends():
    first, second = Instance(), Instance()
    assert (first.claim(), second.claim()) == (True, False)
    first.release()
    assert second.claim()
    second.release()


def test_finder_s_event_names_the_file(qapp, qtbot, tmp_path):
    with qtbot.waitSignal(qapp.file_opened) as opened:
        qapp.sendEvent(qapp, QFileOpenEvent(str(tmp_path / "Nörd.tableside")))
    assert opened.args == [tmp_path / "Nörd.tableside"]


def test_finder_s_event_opens_a_campaign_and_never_creates_one(gm, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for word in ("tableside", "new.tableside", ".", "x" * 300):
        launch.open_from_finder(gm.app, Path(word))
    assert (list(tmp_path.iterdir()), gm.app.campaign.notice) == ([], "")
    (empty := tmp_path / "empty.tableside").touch()
    launch.open_from_finder(gm.app, empty)
    assert (gm.app.campaign.path.stem, empty.read_bytes()) == ("Evening", b"")
    with campaigns.create("Other", "samsara") as other:
        path = other.path
    launch.open_from_finder(gm.app, path)
    assert gm.app.campaign.path == path


@pytest.mark.parametrize(("flags", "status"), [([], 2), (["--from-desktop"], 0)])
def test_a_refused_file_gets_a_window_only_from_the_desktop(tmp_path, flags, status):
    letter = tmp_path / "letter.tableside"
    letter.write_text("Dear all")
    result = subprocess.run(
        [sys.executable, "-m", "tableside", *flags, letter],
        env=os.environ | {"TABLESIDE_EXIT_WHEN_READY": "1"},
        capture_output=True,
        timeout=60,
    )
    assert (result.returncode, letter.read_text()) == (status, "Dear all")


@pytest.mark.short
def test_the_process_ends_cleanly_when_its_loop_ends_with_the_window_open():
    result = subprocess.run(
        [sys.executable, "-m", "tableside", "--demo"],
        env=os.environ | {"TABLESIDE_EXIT_WHEN_READY": "1"},
        capture_output=True,
        timeout=60,
    )
    assert (result.returncode, b"Traceback" in result.stderr) == (0, False)


def test_a_portable_build_keeps_everything_beside_itself_wherever_it_goes(tmp_path, monkeypatch):
    monkeypatch.delenv("TABLESIDE_HOME")
    stick = tmp_path / "E"
    stick.mkdir()
    (stick / "portable.txt").touch()
    monkeypatch.setattr(sys, "executable", str(stick / "runtime" / "python"))
    assert paths.user_folder() == stick / "data"
    with campaigns.create("Evening", "samsara") as campaign:
        Settings().remember(campaign.path)
    moved = stick.rename(tmp_path / "F")
    monkeypatch.setattr(sys, "executable", str(moved / "tableside"))
    assert Settings().recent() == [moved / "data" / "campaigns" / "Evening.tableside"]


def test_a_short_notice_takes_one_line(gm):
    gm.app.tell("A file of ours is missing, and this line about it is long enough to wrap in a narrow label.")
    gm.settle()
    assert 0 < gm.window.toolbar.warning_bar.height() < 50
