"""TABLESIDE_MONKEY_STEPS=20000 makes the long run."""

import os

import pytest

from tableside import systems
from tableside.ui.base import campaigns
from tableside.ui.commands.table import Commands
from tableside.ui.gm.overlay import close_pages
from tableside.ui.shell.faults import Faults
from tableside.ui.widgets.popups.popup import close_popups
from tests.e2e.monkey import Monkey
from tests.games import EVERY_GAME

STEPS = int(os.environ.get("TABLESIDE_MONKEY_STEPS", "1000"))
STEPS_IN_A_SITTING = 250
SEEDS = range(max(1, STEPS // STEPS_IN_A_SITTING // len(EVERY_GAME)))


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("game", EVERY_GAME)
@pytest.mark.parametrize("seed", SEEDS)
def test_random_keys_and_clicks_raise_nothing(start, tmp_path, game, seed):
    gm = start(campaigns.create("Empty", game) if seed % 5 == 4 else campaigns.demo(game))
    steps = STEPS_IN_A_SITTING // (3 if game in systems.FILE_IDS and len(SEEDS) == 1 else 1)
    Monkey(gm, f"{game} {seed}", tmp_path).play(steps)
    assert gm.presses > steps / 2
    # A form that was left unfinished, or a field that was left wrong, would make quitting warn.
    gm.window.cover.hide()
    close_popups()
    close_pages(gm.window)
    gm.window.unfinished.by_form.clear()
    gm.take_the_keyboard()
    gm.restart()


def test_the_monkey_sees_a_fault_that_the_app_would_survive(demo, tmp_path, monkeypatch):
    monkeypatch.setattr(Commands, "run", lambda _self, _id: 1 / 0)
    faults = Faults()
    try:
        with pytest.raises(ZeroDivisionError, match="The last steps"):
            Monkey(demo, 1, tmp_path).play(50)
    finally:
        faults.stop()
