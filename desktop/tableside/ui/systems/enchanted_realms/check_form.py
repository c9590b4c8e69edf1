"""A skill check by one person."""

from typing import Any

from tableside.i18n import _
from tableside.systems.enchanted_realms import rules, sheet
from tableside.systems.enchanted_realms.checks import CHECK, standard_of
from tableside.systems.enchanted_realms.efforts import rank_of
from tableside.systems.enchanted_realms.records import MOST_SECONDS, Check, Effort
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import say, signed
from tableside.table.core.state import Refusal
from tableside.table.rolls.kind import basis_of
from tableside.table.rolls.values import Roll
from tableside.table.time.durations import length, read_seconds
from tableside.ui.desk.desk import Desk, give_focus
from tableside.ui.desk.forms import SoloForm, aside
from tableside.ui.systems.enchanted_realms.attempt_form import AttemptForm, letters_for
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.lines import caption, column, row
from tableside.ui.widgets.number_field import NumberField
from tableside.ui.widgets.text_field import TextField


class CheckForm(AttemptForm, SoloForm):
    id, title, key = "check", _("Check"), "C"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("What they do"), _("Kind of check"))
        self.skills = self.named_parts["skills"] = Chips(_("Skills"))
        self.rank = NumberField(_("Rank"), 1, rules.HIGHEST_RANK, width=32)
        self.time = TextField(_("Standard time"), width=84)
        self.setLayout(
            column(
                row(caption(_("Who")), self.who, self.text, aside(_("Time")), self.time, self.plain),
                row(caption(_("Skill")), self.skills, aside(_("Rank")), self.rank),
                self.effort.attribute_row,
                row(*self.tm.widgets, *self.effort.modifiers),
            )
        )
        self.skills.pressed.connect(self._press_skill)
        self.rank.value_changed.connect(lambda rank: self.side.change(rank=rank))
        self.time.textEdited.connect(self._type_time)
        self.time.left.connect(self.edited)
        self.whole.follow(self._show)

    def first_choices(self, who: str) -> Check:
        """Returns a check of someone's first skill."""
        roller, effort = self.desk.state.find(Combatant, who), Effort(who=who)
        if roller and (first := next(iter(sheet.skills(roller).values()), None)):
            effort = effort.but(skill=first.name, attribute=first.attribute)
        return Check(sides=(effort,))

    def choices_for(self, who: str) -> Any:
        return CHECK.settled(self.desk.state, self.tm.put_into(super().choices_for(who)))

    def _show(self, check: Check) -> None:
        roller, roll = self.roller(), Roll(choices=check, basis=basis_of(self.desk.state, CHECK, check))
        self.skills.set_chips(_skill_chips(roller, check.sides[0]) if roller else [])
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

    def _press_skill(self, id: str) -> None:
        roller, (kind, _colon, name) = self.required_roller(), id.partition(":")
        if kind == "aid":
            self.side.change(unused=tuple(sorted(set(self.shown_side().unused) ^ {name})))
        elif kind == "skill":
            self.side.change(skill=name, attribute=sheet.skills(roller)[name].attribute, rank=None)
        else:
            self.side.change(skill="", rank=None)

    def _type_time(self, typed: str) -> None:
        try:
            seconds = read_seconds(f"{typed} s" if typed.strip().isdecimal() else typed) if typed else None
        except Refusal as refusal:
            self.time.show_error(str(refusal))
        else:
            self.whole.change(seconds=seconds and min(seconds, MOST_SECONDS))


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
    return [Chip(*one) for one, letter in zip(rows, letters, strict=True)]
