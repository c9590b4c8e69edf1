"""Check and Search: one person against a target number."""

from fractions import Fraction
from typing import Annotated

from msgspec import Struct, structs
from PySide6.QtWidgets import QWidget

from tableside.dice import format_chance
from tableside.i18n import _
from tableside.key_names import key_of, keyed
from tableside.systems.mechwarrior import plans, rules, sheet, tasks
from tableside.systems.mechwarrior.records import Effort, LastCheck, Term, Trial
from tableside.table.combatants import Combatant
from tableside.table.plans import Plan
from tableside.table.records import one_of
from tableside.table.saved_checks import Modifier
from tableside.ui.gm.desk import Desk
from tableside.ui.gm.forms import PersonForm, secret_switch
from tableside.ui.systems.mechwarrior.effort_rows import EffortRows
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, Chips, OneOf
from tableside.ui.widgets.lines import caption, column, row
from tableside.ui.widgets.options import Option
from tableside.ui.widgets.picker import pick_many


class SetUp(Struct, frozen=True, kw_only=True):
    """Specialisations, items and aim are the roller's own, and so are left out."""

    skill: str = ""
    characteristic: Annotated[str, one_of(["", *sheet.CHARACTERISTICS])] = ""
    range: Annotated[str, one_of(["", *tasks.RANGES])] = ""
    situations: tuple[Term, ...] = ()
    nudge: Modifier = 0
    typed: Modifier | None = None
    impossible: bool | None = None
    hidden: bool = False
    behind: bool = False
    thorough: bool = False


_OF_THE_EFFORT = tuple(name for name in SetUp.__struct_fields__ if name in Effort.__struct_fields__)


class EffortForm(PersonForm):
    """What is set up is kept for each person, so that looking at someone else loses nothing."""

    remembered: tuple[str, ...] = ("_drafts",)

    def __init__(self, desk: Desk, question: str) -> None:
        super().__init__(desk, question)
        self._drafts: dict[str, Effort] = {}
        self.rows = EffortRows(desk)
        self.rows.edited.connect(self.set_effort)

    def starting_point(self, who: str) -> Effort:
        return Effort(who=who, skill=sheet.PERCEPTION)

    def effort_of(self, who: str) -> Effort:
        return self._drafts.get(who) or self.starting_point(who)

    def set_effort(self, effort: Effort) -> None:
        self._drafts[effort.who] = effort
        self.edited.emit()

    def description(self) -> str:
        return self.text.text().strip()

    def parts(self) -> dict[str, QWidget]:
        rows = self.rows
        own = {"skills": rows.skill, "attributes": rows.under, "against": rows.range, "other": rows.other}
        return {**super().parts(), **own, "target": rows.typed} if self.is_usable() else {}

    def pick_on_plot(self, value: int) -> None:
        self.rows.set_target(value)

    def step(self, by: int) -> None:
        self.rows.step(by)

    def toggle_hidden_target(self) -> None:
        self.rows.toggle_hidden()


class SoloForm(EffortForm):
    """A roll that the GM can make behind the screen."""

    remembered: tuple[str, ...] = ("_drafts", "_behind_for")
    saved_as = SetUp

    def __init__(self, desk: Desk, question: str) -> None:
        super().__init__(desk, question)
        self._behind_for: str | None = None
        self.behind = secret_switch(
            keyed(_("The GM rolls, and the players see only the dice ({behind})"), behind="P"),
            _("Behind the screen"),
        )
        self.behind.clicked.connect(self.toggle_behind)

    @property
    def is_behind(self) -> bool:
        """It holds only for the person that it was chosen for."""
        return self._behind_for == self.roller_id()

    def to_save(self) -> SetUp:
        effort = self.effort_of(self.roller_id())
        return SetUp(behind=self.is_behind, **{name: getattr(effort, name) for name in _OF_THE_EFFORT})

    def take_saved(self, set_up: SetUp, description: str) -> None:
        who = self.roller_id()
        self._drafts[who] = Effort(who=who, **{name: getattr(set_up, name) for name in _OF_THE_EFFORT})
        self._behind_for = who if set_up.behind else None
        self.text.set(description)

    def toggle_behind(self) -> None:
        self._behind_for = None if self.is_behind else self.roller_id()
        self.edited.emit()

    def refresh(self) -> None:
        super().refresh()
        self.behind.setChecked(self.is_behind)

    def rolled(self) -> None:
        self.text.set("")
        self._behind_for = None
        if roller := self.roller():
            self._drafts.pop(roller.id, None)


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
        if self.roller() is None:
            self.supports.set_chips([])
            self.more.setEnabled(False)
            return
        barred, chosen = tasks.why_no_supports(self.desk.state), self._chosen()
        self.supports.placeholder = barred or _("Related skills are rolled first, at 2 hours each")
        self.more.setEnabled(not barred)
        self.supports.set_chips(
            [
                Chip(name, f"{name}: {_gain(trial)}", name in chosen, tooltip=plans.sum_in_words(trial))
                for name, trial, usual in ([] if barred else self._candidates())
                if usual or name in chosen
            ]
        )

    def _candidates(self) -> list[tuple[str, Trial, bool]]:
        """Skills that could give a bonus, and whether each is a usual support. Those come first."""
        state, (who, skill) = self.desk.state, self._key()
        names, usual = sheet.skill_names(state, self.required_roller()), sheet.usual_supports(skill)
        trials = (
            (name, tasks.support_trial(state, who, name))
            for name in names
            if name.casefold() != skill.casefold()
        )
        found = [(name, trial, sheet.family(name) in usual) for name, trial in trials if trial.level]
        return sorted(found, key=lambda each: not each[2])

    def pick_supports(self) -> None:
        if reason := tasks.why_no_supports(self.desk.state):
            self.desk.told.emit(reason, True)
            return
        options = [
            Option(
                name,
                name,
                _("{gain}, usual").format(gain=_gain(trial)) if usual else _gain(trial),
                format_chance(rules.chance(trial.target)),
            )
            for name, trial, usual in self._candidates()
        ]
        if options:
            pick_many(
                self.more, _("Supporting skills"), options, self._chosen(), self._set_supports, adding=True
            )
        else:
            self.desk.told.emit(_("There is no other skill on the sheet to support it."), True)

    def _set_supports(self, names: list[str]) -> None:
        self._supports[self._key()] = tuple(names)
        self.edited.emit()

    def _press_support(self, name: str) -> None:
        chosen = self._chosen()
        self._set_supports([one for one in chosen if one != name] if name in chosen else [*chosen, name])

    def rolled(self) -> None:
        self._supports = {}
        super().rolled()


def _gain(support: Trial) -> str:
    return plans.in_words(-rules.support_bonus(support.level))


class SearchForm(SoloForm):
    id, title, key = "search", _("Search"), "T"
    follows_turn = False
    remembered = (*SoloForm.remembered, "_thorough")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("What they asked for"))
        self._thorough = False
        self.kind = OneOf(_("Kind of search"))
        self.kind.pressed.connect(lambda id: self._set_thorough(id == "thorough"))
        self.rows.skill.setEnabled(False)
        self.rows.under.setEnabled(False)
        self.setLayout(
            column(
                self.who_row(),
                self.rows,
                row(caption(f"{_('Search')}  {key_of('roll_search', 'T')}"), self.kind, self.behind),
            )
        )

    def plan(self) -> Plan:
        state, effort = self.desk.state, self.effort_of(self.required_roller().id)
        return plans.task_plan(
            state, tasks.search_task(state, effort, self._thorough, self.description(), self.is_behind)
        )

    def refresh(self) -> None:
        super().refresh()
        tip = _("Perception, then Stealth to find hiding places")
        self.kind.set_chips(
            [
                Chip("quick", _("A quick look"), not self._thorough),
                Chip("thorough", _("Thorough: hiding places too"), self._thorough, tooltip=tip),
            ]
        )
        self.rows.show_effort(self.effort_of(self.roller_id()), tasks.search_skills(self._thorough))

    def to_save(self) -> SetUp:
        return structs.replace(super().to_save(), thorough=self._thorough)

    def take_saved(self, set_up: SetUp, description: str) -> None:
        super().take_saved(structs.replace(set_up, skill=sheet.PERCEPTION), description)
        self._thorough = set_up.thorough

    def parts(self) -> dict[str, QWidget]:
        return {name: part for name, part in super().parts().items() if name not in ("skills", "attributes")}

    def again(self) -> None:
        self._set_thorough(not self._thorough)

    def _set_thorough(self, thorough: bool) -> None:
        self._thorough = thorough
        self.edited.emit()
