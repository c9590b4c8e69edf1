"""The real app in German, which takes a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tableside import i18n, systems
from tableside.ui.shell import application

ROOT = Path(__file__).resolve().parents[2]
LAPTOP = {"name": "laptop", "x": 0, "y": 0, "width": 1366, "height": 768}


def test_nothing_of_ours_is_cut_off_on_a_small_laptop(tmp_path):
    (tmp_path / "screens.json").write_text(json.dumps({"screens": [LAPTOP]}))
    environment = os.environ | {
        "LANGUAGE": "de",
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",
        "PYTHONPATH": os.pathsep.join(str(ROOT / folder) for folder in ("", "desktop", "packaging")),
    }
    command = [sys.executable, "-m", "tests.e2e.in_german"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=240)
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr
    report = json.loads(done.stdout)
    assert report["faults"] == {}
    pages = ("sheet", "house_rules", "shortcuts", "roll_dice")
    assert {f"{game}-{page}" for game in systems.GAME_IDS for page in pages} <= set(report["seen"])
    assert report["redo"] == ("⇧⌘Z" if sys.platform == "darwin" else "Strg+Umschalt+Z")


@pytest.fixture
def exits(monkeypatch):
    calls = []
    monkeypatch.setattr(application.Application, "exit", lambda self: calls.append("exit"))
    return calls


def test_choosing_another_language_stores_it_and_restarts(demo, exits):
    demo.run("Language")
    demo.enter("English")
    assert (i18n.chosen_language(), demo.app.wants_restart, exits) == ("en", False, [])
    demo.run("Language")
    demo.enter("System")
    assert (i18n.chosen_language(), demo.app.wants_restart, exits) == ("", False, [])
    demo.run("Language")
    demo.enter("Deutsch")
    assert (i18n.chosen_language(), demo.app.wants_restart, exits) == ("de", True, ["exit"])


def test_the_first_start_offers_the_languages(start, exits):
    gm = start()
    gm.click(gm.app.welcome.language_button)
    gm.enter("Deutsch")
    assert (i18n.chosen_language(), exits) == ("de", ["exit"])
