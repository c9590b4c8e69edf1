"""The checks that every test is held to, each tried on planted faults in a pytest of its own."""

import os
import subprocess
import sys

import pytest

from tests.conftest import SHORT_SET

LEAKS = """
import pytest
from PySide6.QtWidgets import QMenu, QWidget

kept = []

@pytest.fixture
def careless(qapp):
    return QWidget(windowTitle="from a fixture")

def test_kept(qapp):
    kept.append(QWidget(windowTitle="kept"))

def test_only_closed(qapp):
    kept.append(QMenu(windowTitle="only closed"))
    kept[-1].close()

def test_fixture(careless):
    pass

def test_tidy(qtbot):
    kept.extend([QWidget(), QWidget()])
    QMenu(kept[-1])
    kept[-1].deleteLater()
    qtbot.addWidget(kept[-2])
"""
HANG = """
from PySide6.QtWidgets import QDialog

def test_unanswered(qapp):
    QDialog().exec()
"""


@pytest.fixture
def output_of_failing(request, tmp_path):
    """Runs the source as a test file under this project's settings."""

    def run(source, *options):
        (tmp_path / "test_planted.py").write_text(source)
        settings = ["-c", request.config.inipath, "-p", "tests.conftest", "-p", "no:cacheprovider"]
        command = [sys.executable, "-m", "pytest", *settings, "--basetemp=temp", *options, "test_planted.py"]
        environment = os.environ | {"PYTEST_ADDOPTS": ""}
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=120
        )
        assert done.returncode == 1, done.stdout + done.stderr
        return done.stdout

    return run


def test_a_leaked_widget_fails_the_test_that_left_it(output_of_failing):
    output = output_of_failing(LEAKS)
    for leak in ("QWidget 'kept'", "QMenu 'only closed'", "QWidget 'from a fixture'"):
        assert f"Leaked top-level widgets: {leak}." in output
    assert "4 passed, 3 errors" in output


def test_a_test_that_hangs_inside_qt_is_ended(output_of_failing, request):
    assert float(request.config.getini("timeout")) > 0
    output = output_of_failing(HANG, "-o", "timeout=0.5", "-o", "timeout_func_only=true")
    assert "Timeout" in output
    assert "QDialog().exec()" in output


def test_the_short_set_names_only_files_that_exist(request):
    assert [name for name in SHORT_SET if not (request.path.parent / name).exists()] == []
