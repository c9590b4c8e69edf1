import os
import socket
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from tableside.ui.player import screen_savers, wakefulness
from tableside.ui.player.wakefulness import Wakefulness
from tests.e2e.x_desktop import needs, running

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Linux's own way")

# No service folders, so this bus can start nothing of the developer's desktop.
PRIVATE_BUS = """<busconfig><listen>unix:path={path}</listen><policy context="default">
<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""


@pytest.fixture(autouse=True)
def no_session_bus(monkeypatch):
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")


@pytest.fixture
def bus_path(tmp_path_factory, monkeypatch):
    path = tmp_path_factory.mktemp("b") / "bus"
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={path}")
    return path


def holding():
    return any(thread.name.endswith("(_keep)") for thread in threading.enumerate())


def test_windows_that_nobody_sees_keep_nothing_awake(qapp):
    if qapp.platformName() != "offscreen":
        pytest.skip("about the offscreen platform")
    Wakefulness().keep_awake(True)
    assert not holding()


@on_linux
@needs("dbus-daemon")
def test_the_desktop_is_inhibited_for_as_long_as_it_is_wanted(qtbot, bus_path):
    from PySide6.QtDBus import QDBusConnection

    config, address = bus_path.with_name("bus.conf"), f"unix:path={bus_path}"
    config.write_text(PRIVATE_BUS.format(path=bus_path))
    piped = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with running(["dbus-daemon", f"--config-file={config}", "--print-address"], **piped) as daemon:
        assert daemon.stdout.readline().startswith(address)
        mock = [sys.executable, Path(__file__).with_name("mock_screen_saver.py"), address]
        with running(mock, **piped) as service:
            assert service.stdout.readline() == "ready\n"
            names = QDBusConnection.connectToBus(address, "onlooker").interface().registeredServiceNames
            before = set(names().value())
            awake = Wakefulness(lambda: [screen_savers.desktop_inhibited])
            for _again in range(2):
                awake.keep_awake(True)
                awake.keep_awake(True)
                assert service.stdout.readline().startswith("inhibited by Tableside: 'The players")
                qtbot.wait(100)
                # The specification ends an inhibition when its caller leaves the bus.
                assert len(set(names().value()) - before) == 1
                awake.keep_awake(False)
                qtbot.waitUntil(lambda: set(names().value()) == before and not holding())
            QDBusConnection.disconnectFromBus("onlooker")


@on_linux
@pytest.mark.parametrize("listening", [False, True])
def test_a_bus_that_is_missing_or_silent_holds_nobody_up(qtbot, bus_path, listening):
    awake = Wakefulness(lambda: [screen_savers.desktop_inhibited])
    with socket.socket(socket.AF_UNIX) as bus:
        if listening:
            bus.bind(str(bus_path))
            bus.listen()
        awake.keep_awake(True)
        if listening:
            with bus.accept()[0]:
                assert holding()
        awake.keep_awake(False)
    qtbot.waitUntil(lambda: not holding())


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_caffeinate_is_tied_to_this_process_and_ended(qtbot, tmp_path, monkeypatch):
    stand_in, told = tmp_path / "caffeinate", tmp_path / "told"
    stand_in.write_text(f'#!/bin/sh\necho "$@" > "{told}"\nexec sleep 60\n')
    stand_in.chmod(0o755)
    monkeypatch.setattr(wakefulness, "CAFFEINATE", str(stand_in))
    awake = Wakefulness(lambda: [wakefulness.caffeinated])
    awake.keep_awake(True)
    qtbot.waitUntil(lambda: told.exists() and told.read_text() == f"-d -w {os.getpid()}\n")
    awake.keep_awake(False)
    qtbot.waitUntil(lambda: not holding())
