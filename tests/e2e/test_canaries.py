"""Random play through the real windows, full of canaries. See tests/secrets/canaries.py."""

from random import Random

import pytest
from PySide6.QtWidgets import QApplication

from tableside import systems
from tableside.table.core.combatants import Combatant
from tableside.table.line.report import play_line
from tableside.table.rolls.telling import UNTOLD
from tableside.ui.base import campaigns
from tableside.ui.desk.held_question import HeldQuestion
from tableside.ui.widgets.popups.popup import close_popups
from tests.games import EVERY_GAME
from tests.secrets.canaries import CAST, SCALE, Canaries

STEPS = 30


class CarelessGm:
    """Types secrets wherever there is a field, and changes their mind. Held text is never kept as typed."""

    def __init__(self, gm, seed):
        self.gm, self.rng, self.canaries = gm, Random(seed), Canaries(gm.window.desk.table)
        self.asked = 0

    def play(self, steps):
        habits = [self.roll, self.secret_roll, self.secret_roll, self.text, self.text, self.press, self.press]
        for habit in (self.text, *self.rng.choices([*habits, self.correct, self.select], k=steps)):
            habit()
            self._answer()
            self.canaries.check(self.gm.app.players.accessibleName(), self.gm.app.players.windowTitle())
        self.canaries.check(self.gm.all_the_players_get())

    def _answer(self):
        gm = self.gm
        while isinstance(question := QApplication.activePopupWidget(), HeldQuestion):
            self.asked += 1
            answers = (question.use_alias, question.leave_out, question.cancel)
            gm.click(self.rng.choice([one for one in answers if one.isEnabled()]))
        close_popups()
        gm.take_the_keyboard()
        gm.window.setFocus()

    def _name(self):
        return self.rng.choice(["Zqhidden", "Zqtrue", "zqtrues"])

    def _anyone(self):
        return self.rng.choice(
            [one for one in self.gm.state.all(Combatant) if one.hero or "Zq" in one.name]
        ).label

    def _can(self, command):
        return self.gm.window.desk.commands[command].enabled()

    def _describe(self, text):
        if self.gm.editor.text.isVisible():
            self.gm.describe(text)

    def _roll(self):
        if self.gm.editor.button.isVisible():
            self.gm.roll()

    def select(self):
        self.gm.select(self._anyone())

    def roll(self):
        self._describe(f"Eyes {self._name()}")
        self._roll()

    def secret_roll(self):
        gm = self.gm
        if self.rng.randrange(2):
            gm.select("Zqhidden")
        seen = gm.editor.seen.select
        if not seen.isVisible():
            return
        if seen.value not in UNTOLD and "gm_only" in [one.id for one in seen.options]:
            gm.let_players_see("Nothing")
        if seen.value in UNTOLD:
            self._describe(self.canaries.fresh())
            thoughts = [self.select, self.select, self._change_tab, gm.next_turn, self._bring_back]
            for _second_thought in range(self.rng.randrange(4)):
                self.rng.choice(thoughts)()
                self._answer()
            self.rng.choice([self._roll, self._roll, self._finish_in_the_line])()

    def _change_tab(self):
        self.gm.tab(self.rng.choice(list(self.gm.window.check.tabs.titles)))

    def _bring_back(self):
        if self.gm.window.check.next.put_aside:
            self.gm.click_on("Saved checks")
            self.gm.press("Return")

    def _finish_in_the_line(self):
        self.gm.line(self.rng.choice(["+1", f'"{self._anyone()}" +1']))
        self.gm.window.line.put_aside()

    def text(self):
        self.gm.command(self.rng.choice(["scene", "condition"]))
        self.gm.enter(f"Near {self._name()}")

    def correct(self):
        if self._can("correct"):
            self.gm.command("correct")
            if not self.gm.form.rows["text"].editor.widget.isVisible():
                self.gm.click_on("More options", self.gm.form.window())
            self.gm.fill(text=f"Mutters of {self._name()}")
            self.gm.press("Return")

    def press(self):
        keys = "F5 F5 F6 F7 Shift+F5 Shift+F6 Ctrl+Z Ctrl+Z Ctrl+Y Space Return fight"
        key = self.rng.choice(keys.split())
        self.gm.command(key) if key == "fight" else self.gm.press(key)


@pytest.mark.parametrize("game", EVERY_GAME)
@pytest.mark.parametrize("seed", range(SCALE))
def test_no_canary_reaches_the_players(start, game, seed):
    gm = start(campaigns.demo(game))
    for line in CAST:
        play_line(gm.window.desk.table, line)
    careless = CarelessGm(gm, f"{game} {seed}")
    careless.play(STEPS // (3 if game in systems.FILE_IDS and SCALE == 1 else 1))
    assert careless.asked
