"""A skill check by one person."""

from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.key_names import key_of
from tableside.systems.enchanted_realms import rules, sheet
from tableside.systems.enchanted_realms.checks import CHECK, standard_of
from tableside.systems.enchanted_realms.efforts import rank_of
from tableside.systems.enchanted_realms.records import MOST_SECONDS, Check, Effort
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import say, signed
from tableside.table.core.state import Refusal
from tableside.table.rolls.choosing import for_next_roll
from tableside.table.rolls.kind import basis_of
from tableside.table.rolls.values import Roll
from tableside.table.time.durations import length, read_seconds
from tableside.ui.desk.desk import Desk, give_focus
from tableside.ui.desk.forms import PersonForm
from tableside.ui.systems.enchanted_realms.chips import letters_for, plain_chip
from tableside.ui.systems.enchanted_realms.effort_controls import EffortControls
from tableside.ui.systems.enchanted_realms.target_controls import TargetControls
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import caption, column, row
from tableside.ui.widgets.number_field import NumberField
from tableside.ui.widgets.text_field import TextField


class CheckForm(PersonForm):
    id, title, key = "check", _("Check"), "C"
    answers = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("What they do"))
        self._drafts: dict[str, Check] = {}
        self.effort, self.tm = EffortControls(self), TargetControls(self, desk, "15")
        self.skills = Chips(_("Skills"), _("none on the sheet"))
        self.rank = NumberField(_("Rank"), 1, rules.HIGHEST_RANK, width=32)
        self.time = TextField(_("Standard time"), width=84)
        self.plain = Chips(_("Kind of check"), fixed=True)
        rank, time = Label(_("Rank"), "muted", fixed=True), Label(_("Time"), "muted", fixed=True)
        self.setLayout(
            column(
                row(caption(_("Who")), self.who, self.text, time, self.time, self.plain),
                row(caption(_("Skill"), key_of("go_skills", "K")), self.skills, rank, self.rank),
                self.effort.attribute_row,
                row(*self.tm.widgets, *self.effort.modifiers),
            )
        )
        self.effort.edited.connect(lambda effort: self.change(sides=(effort,)))
        self.tm.edited.connect(self.edited)
        self.skills.pressed.connect(self._press_skill)
        self.rank.value_changed.connect(lambda rank: self._change_effort(rank=rank))
        self.time.textEdited.connect(self._type_time)
        self.time.left.connect(self.edited)
        self.plain.pressed.connect(self.toggle_plain)

    def choices_for(self, who: str) -> Check:
        """Returns what is set up for someone. At first it is their first skill."""
        state, effort = self.desk.state, Effort(who=who)
        if (roller := state.find(Combatant, who)) and (
            first := next(iter(sheet.skills(roller).values()), None)
        ):
            effort = effort.but(skill=first.name, attribute=first.attribute)
        return CHECK.settled(state, self.tm.put_into(self._drafts.get(who) or Check(sides=(effort,))))

    def choices(self) -> Check:
        return self.choices_for(self.roller_id())

    def take(self, choices: Check) -> None:
        self._drafts[choices.who] = self.tm.target = choices.but(visibility=None)

    def change(self, **changes: object) -> None:
        self._drafts[self.roller_id()] = self.choices().but(**changes)
        self.edited.emit()

    def describe(self, text: str) -> None:
        self.change(description=text.strip())

    def toggle_plain(self) -> None:
        self.change(plain=not self.choices().plain)

    def refresh(self) -> None:
        super().refresh()
        self.tm.refresh()
        state, roller, check = self.desk.state, self.roller(), self.choices()
        roll = Roll(choices=check, basis=basis_of(state, CHECK, check))
        if check.description != self.text.text().strip():
            self.text.set(check.description)
        self.effort.show_effort(state, check.sides[0], roller)
        self.skills.set_chips(_skill_chips(roller, check.sides[0]) if roller else [])
        self.plain.set_chips([plain_chip(check.plain)])
        self.time.setEnabled(not check.plain)
        self.rank.setEnabled(roller is not None)
        self.rank.set_value(rank_of(roll))
        if not self.time.hasFocus():
            self.time.set(say(length(standard_of(roll) if roller else check.seconds or 0)))

    def begin(self) -> None:
        roller = self.roller()
        give_focus(self.skills if roller and sheet.skills(roller) else self.effort.attributes)

    def again(self) -> None:
        """Goes on to the sub-attributes."""
        if self.skills.hasFocus():
            give_focus(self.effort.attributes)
        else:
            self.begin()

    def parts(self) -> dict[str, QWidget]:
        return super().parts() | {"skills": self.skills, **self.effort.parts(), **self.tm.parts()}

    def pick_on_plot(self, value: int) -> None:
        if self.choices().plain:
            self.tm.set_typed(str(value))

    def step(self, by: int) -> None:
        self.tm.step(by)

    def toggle_hidden_target(self) -> None:
        self.tm.toggle_hidden()

    def rolled(self) -> None:
        self.tm.rolled()
        self._drafts[self.roller_id()] = for_next_roll(self.desk.state, self.choices())

    def _change_effort(self, **changes: object) -> None:
        self.change(sides=(self.choices().sides[0].but(**changes),))

    def _press_skill(self, id: str) -> None:
        roller, (kind, _colon, name) = self.required_roller(), id.partition(":")
        effort = self.choices().sides[0]
        if kind == "aid":
            self._change_effort(unused=tuple(sorted(set(effort.unused) ^ {name})))
        elif kind == "skill":
            self._change_effort(skill=name, attribute=sheet.skills(roller)[name].attribute, rank=None)
        else:
            self._change_effort(skill="", rank=None)

    def _type_time(self, typed: str) -> None:
        try:
            seconds = read_seconds(f"{typed} s" if typed.strip().isdecimal() else typed) if typed else None
        except Refusal as refusal:
            self.time.show_error(str(refusal))
        else:
            self.change(seconds=seconds and min(seconds, MOST_SECONDS))


def _skill_chips(roller: Combatant, effort: Effort) -> list[Chip]:
    rows = [
        (f"skill:{name}", f"{name} {rules.NUMERALS[skill.rank - 1]}", name == effort.skill)
        for name, skill in sheet.skills(roller).items()
    ]
    rows += [("none", _("Unskilled"), not effort.skill)] if rows else []
    rows += [
        (f"aid:{aid.name}", f"{aid.name} {signed(aid.bonus)}", aid.name not in effort.unused)
        for aid in sheet.aids(roller, effort.skill, effort.attribute)
    ]
    letters = letters_for([text for _id, text, _on in rows])
    return [Chip(*one, letter=letter) for one, letter in zip(rows, letters, strict=True)]
