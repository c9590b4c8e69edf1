"""A skill check by one person."""

from fractions import Fraction

from msgspec import structs
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.key_names import key_of
from tableside.systems.enchanted_realms import rules, sheet
from tableside.systems.enchanted_realms.checks import standard_of
from tableside.systems.enchanted_realms.efforts import rank_of
from tableside.systems.enchanted_realms.plans import chance_of, check_plan
from tableside.systems.enchanted_realms.records import Check, Effort
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import say, signed
from tableside.table.core.plans import Plan
from tableside.table.core.state import Refusal
from tableside.table.time.durations import length, read_seconds
from tableside.ui.desk.desk import Desk, give_focus
from tableside.ui.desk.forms import PersonForm
from tableside.ui.systems.enchanted_realms.chips import letters_for, plain_chip
from tableside.ui.systems.enchanted_realms.effort_controls import EffortControls, spent
from tableside.ui.systems.enchanted_realms.set_up import SetUp
from tableside.ui.systems.enchanted_realms.target_controls import TargetControls
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import caption, column, row
from tableside.ui.widgets.number_field import NumberField
from tableside.ui.widgets.text_field import TextField

_NUMERALS = ("I", "II", "III", "IV", "V")


class CheckForm(PersonForm):
    id, title, key = "check", _("Check"), "C"
    answers = True
    remembered = ("_drafts", "tm.target")
    saved_as = SetUp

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
        self.effort.edited.connect(lambda effort: self.change(effort=effort))
        self.tm.edited.connect(self.edited)
        self.skills.pressed.connect(self._press_skill)
        self.rank.value_changed.connect(lambda rank: self._change_effort(rank=rank))
        self.time.textEdited.connect(self._type_time)
        self.time.left.connect(self.edited)
        self.plain.pressed.connect(self.toggle_plain)

    def check_for(self, who: Combatant) -> Check:
        """Each person's set-up is kept; at first it is their first skill."""
        skills = sheet.skills(who)
        first = next(iter(skills.values()), None)
        effort = Effort(who=who.id, skill=first.name, attribute=first.attribute) if first else None
        check = self._drafts.get(who.id) or Check(effort=effort or Effort(who=who.id))
        effort = check.effort if check.effort.skill in skills else structs.replace(check.effort, skill="")
        return structs.replace(check, effort=effort, target=self.tm.target)

    def on_the_form(self) -> Check:
        """Also while nobody is here."""
        roller = self.roller()
        return self.check_for(roller) if roller else self._drafts.get("", Check(effort=Effort()))

    def change(self, **changes: object) -> None:
        self._drafts[self.roller_id()] = structs.replace(self.on_the_form(), **changes)
        self.edited.emit()

    def to_save(self) -> SetUp:
        check = self.on_the_form()
        return SetUp.of(check.effort, target=self.tm.to_save(), plain=check.plain, seconds=check.seconds)

    def take_saved(self, set_up: SetUp, description: str) -> None:
        who, self.tm.target = self.roller_id(), set_up.target
        self._drafts[who] = Check(
            effort=set_up.effort(who), description=description, plain=set_up.plain, seconds=set_up.seconds
        )

    def describe(self, text: str) -> None:
        self.change(description=text.strip())

    def toggle_plain(self) -> None:
        self.change(plain=not self.on_the_form().plain)

    def plan(self) -> Plan:
        return check_plan(self.desk.state, self.check_for(self.required_roller()))

    def chance_for(self, who: Combatant) -> Fraction | None:
        return chance_of(self.desk.state, self.check_for(who).effort, self.tm.target)

    def refresh(self) -> None:
        super().refresh()
        self.tm.refresh()
        state, roller = self.desk.state, self.roller()
        check = self.on_the_form()
        if check.description != self.text.text().strip():
            self.text.set(check.description)
        self.effort.show_effort(state, check.effort, roller)
        self.skills.set_chips(_skill_chips(roller, check.effort) if roller else [])
        self.plain.set_chips([plain_chip(check.plain)])
        self.time.setEnabled(not check.plain)
        self.rank.setEnabled(roller is not None)
        if roller:
            self.rank.set_value(rank_of(state, check.effort))
        if not self.time.hasFocus():
            self.time.set(say(length(standard_of(state, check) if roller else check.seconds or 0)))

    def begin(self) -> None:
        roller = self.roller()
        give_focus(self.skills if roller and sheet.skills(roller) else self.effort.attributes)

    def again(self) -> None:
        """Once more goes on to the sub-attributes."""
        if self.skills.hasFocus():
            give_focus(self.effort.attributes)
        else:
            self.begin()

    def parts(self) -> dict[str, QWidget]:
        return super().parts() | {"skills": self.skills, **self.effort.parts(), **self.tm.parts()}

    def pick_on_plot(self, value: int) -> None:
        if self.check_for(self.required_roller()).plain:
            self.tm.set_typed(str(value))

    def step(self, by: int) -> None:
        self.tm.step(by)

    def toggle_hidden_target(self) -> None:
        self.tm.toggle_hidden()

    def rolled(self) -> None:
        self.tm.rolled()
        if roller := self.roller():
            self._drafts[roller.id] = Check(effort=spent(self.check_for(roller).effort))

    def _change_effort(self, **changes: object) -> None:
        self.change(effort=structs.replace(self.check_for(self.required_roller()).effort, **changes))

    def _press_skill(self, id: str) -> None:
        roller, (kind, _colon, name) = self.required_roller(), id.partition(":")
        effort = self.check_for(roller).effort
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
            self.change(seconds=seconds)


def _skill_chips(roller: Combatant, effort: Effort) -> list[Chip]:
    rows = [
        (f"skill:{name}", f"{name} {_NUMERALS[skill.rank - 1]}", name == effort.skill)
        for name, skill in sheet.skills(roller).items()
    ]
    rows += [("none", _("Unskilled"), not effort.skill)] if rows else []
    rows += [
        (f"aid:{aid.name}", f"{aid.name} {signed(aid.bonus)}", aid.name not in effort.unused)
        for aid in sheet.aids(roller, effort.skill, effort.attribute)
    ]
    letters = letters_for([text for _id, text, _on in rows])
    return [Chip(*one, letter=letter) for one, letter in zip(rows, letters, strict=True)]
