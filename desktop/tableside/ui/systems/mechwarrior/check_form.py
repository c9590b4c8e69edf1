"""Check: one skill, with any that support it."""

from collections.abc import Sequence
from fractions import Fraction

from tableside.dice import format_chance
from tableside.i18n import _
from tableside.key_names import key_of
from tableside.systems.mechwarrior import plans, rules, sheet, tasks
from tableside.systems.mechwarrior.records import Effort, LastCheck, Trial
from tableside.table.core.combatants import Combatant
from tableside.table.core.plans import Plan
from tableside.ui.desk.desk import Desk
from tableside.ui.systems.mechwarrior.effort_rows import toggled
from tableside.ui.systems.mechwarrior.forms import SoloForm
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.lines import caption, column, row
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick_many


class CheckForm(SoloForm):
    id, title, key = "check", _("Check"), "C"
    answers = True
    remembered = (*SoloForm.remembered, "_supports")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("What they do"))
        self._supports: dict[tuple[str, str], tuple[str, ...]] = {}
        """By person and skill."""
        self.supports = Chips(_("Supporting skills"))
        self.supports.pressed.connect(self._press_support)
        self.more = Button(_("Pick"), key_of("supports", "Y"), name=_("Pick supporting skills"))
        self.more.clicked.connect(self.pick_supports)
        last = row(caption(_("Supports")), self.supports, self.more, self.behind)
        self.setLayout(column(self.who_row(), self.rows, last))

    def starting_point(self, who: str) -> Effort:
        state = self.desk.state
        if last := state.find(LastCheck, who):
            return last.effort
        own = sheet.skills(state, state.get(Combatant, who)) if who else []
        return Effort(who=who, skill=own[0].name if own else sheet.PERCEPTION)

    def _key(self) -> tuple[str, str]:
        who = self.required_roller().id
        return who, self.effort_of(who).skill

    def _chosen(self) -> tuple[str, ...]:
        return () if tasks.why_no_supports(self.desk.state) else self._supports.get(self._key(), ())

    def plan(self) -> Plan:
        state, who = self.desk.state, self.required_roller().id
        supports = [tasks.support_trial(state, who, name) for name in self._chosen()]
        task = tasks.check_task(state, self.effort_of(who), supports, self.description(), self.is_behind)
        return plans.task_plan(state, task)

    def chance_for(self, who: Combatant) -> Fraction:
        return plans.chance_of(tasks.check_task(self.desk.state, self.effort_of(who.id)))

    def begin(self) -> None:
        if self.roller():
            self.rows.skill.open()

    def refresh(self) -> None:
        super().refresh()
        self.rows.show_effort(self.effort_of(self.roller_id()))
        barred = tasks.why_no_supports(self.desk.state)
        self.supports.placeholder = barred or _("Related skills are rolled first, at 2 hours each")
        self.more.setEnabled(possible := self.roller() is not None and not barred)
        self.supports.set_chips(self._support_chips() if possible else [])

    def _support_chips(self) -> list[Chip]:
        state, (who, _skill), chosen = self.desk.state, self._key(), self._chosen()
        trials = {
            name: tasks.support_trial(state, who, name)
            for name, usual in self._candidates().items()
            if usual or name in chosen
        }
        return [
            Chip(name, f"{name}: {_gain(trial)}", name in chosen, tooltip=plans.sum_in_words(trial))
            for name, trial in trials.items()
        ]

    def _candidates(self) -> dict[str, bool]:
        """Skills that could give a bonus, and whether each is a usual support. Those come first."""
        state, (_who, skill) = self.desk.state, self._key()
        usual = sheet.usual_supports(skill)
        found = [
            (one.name, sheet.family(one.name) in usual)
            for one in sheet.skills_to_try(state, self.required_roller())
            if one.level and one.name.casefold() != skill.casefold()
        ]
        return dict(sorted(found, key=lambda each: not each[1]))

    def pick_supports(self) -> None:
        if reason := tasks.why_no_supports(self.desk.state):
            self.desk.told.emit(reason, True)
            return
        if options := [self._support_option(*each) for each in self._candidates().items()]:
            pick_many(
                self.more, _("Supporting skills"), options, self._chosen(), self._set_supports, adding=True
            )
        else:
            self.desk.told.emit(_("There is no other skill on the sheet to support it."), True)

    def _support_option(self, name: str, usual: bool) -> Option:
        trial = tasks.support_trial(self.desk.state, self.roller_id(), name)
        gain = _("{gain}, usual").format(gain=_gain(trial)) if usual else _gain(trial)
        return Option(name, name, gain, format_chance(rules.chance(trial.target)))

    def _set_supports(self, names: Sequence[str]) -> None:
        self._supports[self._key()] = tuple(names)
        self.edited.emit()

    def _press_support(self, name: str) -> None:
        self._set_supports(toggled(self._chosen(), name))

    def rolled(self) -> None:
        self._supports = {}
        super().rolled()


def _gain(support: Trial) -> str:
    return plans.in_words(-rules.support_bonus(support.level))
