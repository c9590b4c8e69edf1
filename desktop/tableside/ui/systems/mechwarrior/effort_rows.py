"""The rows that every roll of this game has: the skill, what applies, and the target number."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from tableside.i18n import N_, _
from tableside.key_names import key_of
from tableside.systems.mechwarrior import efforts, sheet
from tableside.systems.mechwarrior.actions import keep_preset
from tableside.systems.mechwarrior.efforts import in_words, term_in_words
from tableside.systems.mechwarrior.records import Effort, Term
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Number, Toggle, Words
from tableside.table.core.messages import number, say
from tableside.table.core.state import State
from tableside.ui.desk.binding import Binding, toggled
from tableside.ui.desk.forms import BoundForm, aside, with_stand_in
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.lines import boxed, caption, column, row
from tableside.ui.widgets.number_field import NumberField
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick
from tableside.ui.widgets.select import Select

_NONE = "-"
_IMPOSSIBLE = {"auto": None, "yes": True, "no": False}
_SITUATION = (
    Number("penalty", N_("Penalty"), low=0, high=99),
    Number("bonus", N_("Bonus"), low=0, high=99),
    Words("label", N_("For"), limit=60, hint=N_("Smoke, a clever idea")),
    Toggle("secret", N_("Secret")),
    Toggle("keep", N_("Keep as a preset")),
)


def _option_for(skill: sheet.Skill, characteristic: int) -> Option:
    detail = _("natural aptitude") if skill.aptitude else ""
    return Option(
        skill.name, f"{skill.name} {skill.level}", detail, f"{number(characteristic - skill.level)}+"
    )


class EffortRows(QWidget):
    """Shows and edits the side that a form has on show."""

    def __init__(self, form: BoundForm, *beside_target: QWidget) -> None:
        super().__init__()
        self._desk = form.desk
        self._side: Binding[Effort] = form.side
        self.skills: Sequence[str] = ()
        """Those whose specialisations and items are offered, if not the effort's own skill."""
        self._switches: dict[str, tuple[str, object]] = {}
        """For each chip, the field of the effort that it is a member of, and as what."""
        self._listed_for: tuple[State, str, str] | None = None
        self.skill, self.under = Select(_("Skill")), Select(_("Characteristic"))
        self.range, self.impossible = Select(_("Range")), Select(_("Whether it is impossible"))
        # The automatic one is last, or typing "imp" would pick it.
        self.impossible.set_options(
            [
                Option("yes", _("Impossible")),
                Option("no", _("Merely hard")),
                Option("auto", _("Impossible? Auto"), _("by the target number"), tone="muted"),
            ]
        )
        self.aim = form.side.number("aim", NumberField(_("Rounds spent aiming"), 0, 99), target=None)
        self.typed = NumberField(_("Target number"), width=46)
        self.applies = Chips(_("What applies"))
        self.other = Button(_("Other"), name=_("Another bonus or penalty"))
        self.aiming = boxed(row(aside(_("Aim")), self.aim))
        skill = caption(_("Skill")), self.skill, self.under
        target = aside(_("Target"), key_of("go_target", "G")), self.typed, *beside_target
        applies = row(caption(_("Applies")), self.applies, self.other, self.impossible)
        self.setLayout(column(row(*skill, self.range, self.aiming, None, *target), applies))
        self.skill.picked.connect(self._choose_skill)
        self.under.picked.connect(lambda id: self._modify(characteristic=id))
        self.range.picked.connect(lambda id: self._modify(range="" if id == _NONE else id))
        self.impossible.picked.connect(lambda id: self._side.change(impossible=_IMPOSSIBLE[id]))
        self.typed.value_changed.connect(self.set_target)
        self.applies.pressed.connect(self._press)
        self.other.clicked.connect(self._ask_for_situation)
        form.side.follow(self._show)
        form.named_parts |= {"skills": self.skill, "attributes": self.under, "against": self.range}
        form.named_parts |= {"other": self.other, "target": self.typed}

    def _show(self, effort: Effort) -> None:
        state = self._desk.state if effort.who else with_stand_in(self._desk.state)
        roller = state.get(Combatant, effort.who)
        self._show_skills(state, roller, effort)
        ranges = efforts.range_penalties(state).items()
        self.range.set_options(
            [
                Option(_NONE, _("no range"), tone="muted"),
                *(Option(id, say(efforts.RANGES[id]), in_words(penalty)) for id, penalty in ranges),
            ]
        )
        self.range.set_value(effort.range or _NONE)
        self.impossible.set_value(next(id for id, value in _IMPOSSIBLE.items() if value is effort.impossible))
        self.typed.set_value(efforts.trial_now(state, effort).target)
        self._show_chips(state, roller, effort)

    def _show_skills(self, state: State, roller: Combatant, effort: Effort) -> None:
        """Fills the long lists, which change with the sheet and the skill but not with a modifier."""
        skill = sheet.skill(state, roller, effort.skill)
        if (listed_for := (self._desk.state, roller.id, skill.name)) != self._listed_for:
            self._listed_for = listed_for
            values = {id: sheet.characteristic(state, roller, id) for id in sheet.CHARACTERISTICS}
            # The skill that is set up may have left the sheet since.
            skills = {one.name: one for one in (*sheet.skills_to_try(state, roller), skill) if one.name}
            options = [_option_for(one, values[one.characteristic]) for one in skills.values()]
            self.skill.set_options([*options, Option(_NONE, _("No skill"))])
            self.under.set_options(
                [
                    Option(id, f"{say(name)} {number(values[id])}")
                    for id, name in sheet.CHARACTERISTICS.items()
                ]
            )
        self.skill.set_value(skill.name or _NONE)
        self.under.set_value(effort.characteristic or skill.characteristic)

    def _show_chips(self, state: State, roller: Combatant, effort: Effort) -> None:
        offers: list[tuple[str, object, Term]] = []
        for skill in self.skills or [effort.skill]:
            own = sheet.skill(state, roller, skill).specialisations
            for field, bonuses in (("specialisations", own), ("items", sheet.items_for(roller, skill))):
                offers += [(field, name, Term(name, -bonus)) for name, bonus in bonuses.items()]
        presets = efforts.presets(state)
        typed = [term for term in effort.situations if term not in presets]
        offers += [("situations", term, term) for term in (*typed, *presets)]
        self._switches, chips = {}, []
        for place, (field, value, term) in enumerate(offers):
            self._switches[str(place)] = field, value
            tone = "secret" if term.secret else "text"
            chips.append(Chip(str(place), term_in_words(term), value in getattr(effort, field), tone=tone))
        self.applies.set_chips(chips)

    def pick_what_applies(self) -> None:
        options = [
            Option(chip.id, chip.text, key="✓" * chip.on, tone=chip.tone) for chip in self.applies.chips
        ]
        pick(self.applies, _("Apply, or take off again"), options, self._press, width=380)

    def set_target(self, target: int) -> None:
        self._side.change(target=target)

    def step(self, by: int) -> None:
        if (effort := self._side.read()).target is None:
            self._side.change(modifier=effort.modifier + by)
        else:
            self._side.change(target=effort.target + by)

    def _modify(self, **changes: object) -> None:
        """Edits the sum, to which a typed target then gives way."""
        self._side.change(target=None, **changes)

    def _choose_skill(self, id: str) -> None:
        if (name := "" if id == _NONE else id) != self._side.read().skill:
            self._modify(skill=name, characteristic="", specialisations=(), items=(), range="", aim=0)

    def _press(self, id: str) -> None:
        field, value = self._switches[id]
        self._modify(**{field: toggled(getattr(self._side.read(), field), value)})

    def _ask_for_situation(self) -> None:
        self._desk.ask(self.other, _("A bonus or a penalty"), _SITUATION, self._add_situation)

    def _add_situation(self, values: dict[str, Any]) -> str:
        desk, label, amount = self._desk, values["label"], values["penalty"] - values["bonus"]
        if not amount:
            return _("Type a penalty or a bonus.")
        if values["keep"] and (refusal := desk.attempt(keep_preset, label, amount)):
            return refusal
        term = Term(label or efforts.SITUATION(), amount, values["secret"])
        self._modify(situations=(*self._side.read().situations, term))
        return ""
