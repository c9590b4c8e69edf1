"""A table for the small game in this folder, which has every kind of effect."""

from pathlib import Path

from tableside import systems
from tableside.systems.from_file.game import game_from
from tableside.table.core.combatants import Combatant, DueRoll, conditions_of
from tableside.table.core.messages import say
from tableside.table.core.view_text import describe
from tableside.table.rolls.correction_form import correct
from tableside.table.rolls.corrections import rule
from tableside.table.stage.unseen import Unseen
from tests.table.play import Play


def game(old="", new=""):
    systems.find(systems.EMBEDDED)
    text = Path(__file__).with_name("skirmish.tableside-game").read_text(encoding="utf-8")
    return game_from(text.replace(old, new))


class Skirmish(Play):
    """`step` and `line` also check that an action outlasts reopening, and that undo takes it back whole."""

    def cast(self):
        self.ann, self.bob = self.heroes("Ann", "Bob")
        self.orc, self.rat = self.add("Orc"), self.add("Rat")

    def _whole(self):
        records = [one for one in self.state.records() if one.UNDOABLE and not isinstance(one, Unseen)]
        return sorted(records, key=lambda one: (one.KIND, one.id)), self.table.ledger.entries(None, 999)

    def _checked(self, act):
        """Returns the id of the first entry that it logs."""
        before = self._whole()
        act()
        after = self._whole()
        self.reopen()
        assert self._whole() == after
        assert self.table.undo()
        assert self._whole() == before
        assert self.table.redo()
        assert self._whole() == after
        return next((one.id for one in reversed(after[1]) if one.id not in {e.id for e in before[1]}), "")

    def step(self, action, *args, **kwargs):
        return self._checked(lambda: self.do(action, *args, **kwargs))

    def line(self, *lines):
        return [self._checked(lambda line=line: self.say(line)) for line in lines][-1]

    def correct(self, id, **values):
        self.step(correct, id, values, self.table.rng)

    def rule(self, id, outcome, key="0"):
        self.step(rule, id, {key: outcome})

    def stands(self, who):
        """Returns someone's HP, and then their conditions."""
        return self.left(who, "hp"), *sorted(say(one.label) for one in conditions_of(self.state, who))

    def counter(self, who, id):
        return self.state.get(Combatant, who).sheet.get(id, 0)

    @property
    def owed(self):
        return [one.set_up["kind"] for one in self.state.all(DueRoll)]

    @property
    def screen(self):
        return describe(self.view)
