"""The rows that every roll of this game has: the skill, what applies, and the target number."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Signal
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
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.forms import secret_switch, with_stand_in
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.label import Label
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


def toggled(chosen: tuple[Any, ...], one: object) -> tuple[Any, ...]:
    return tuple(each for each in chosen if each != one) if one in chosen else (*chosen, one)


def _option_for(skill: sheet.Skill, characteristic: int) -> Option:
    detail = _("natural aptitude") if skill.aptitude else ""
    return Option(
        skill.name, f"{skill.name} {skill.level}", detail, f"{number(characteristic - skill.level)}+"
    )


class EffortRows(QWidget):
    """Shows an effort, and emits it as the GM would have it."""

    edited = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._effort = desk, Effort(who="")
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
        self.aim = NumberField(_("Rounds spent aiming"), low=0, high=99)
        self.typed = NumberField(_("Target number"), width=46)
        self.hidden = secret_switch(_("Hide the target from the players"))
        self.applies = Chips(_("What applies"))
        self.other = Button(_("Other"), key_of("go_other", "O"), name=_("Another bonus or penalty"))
        self.aiming = boxed(row(Label(_("Aim"), "muted", fixed=True), self.aim))
        target = Label(f"{_('Target')}  {key_of('go_target', 'G')}", "muted", fixed=True)
        self.setLayout(
            column(
                row(
                    caption(_("Skill"), key_of("go_skills", "K")),
                    self.skill,
                    self.under,
                    self.range,
                    self.aiming,
                    None,
                    target,
                    self.typed,
                    self.hidden,
                ),
                row(caption(_("Applies")), self.applies, self.other, self.impossible),
            )
        )
        self.skill.picked.connect(self._choose_skill)
        self.under.picked.connect(lambda id: self._modify(characteristic=id))
        self.range.picked.connect(lambda id: self._modify(range="" if id == _NONE else id))
        self.impossible.picked.connect(lambda id: self._change(impossible=_IMPOSSIBLE[id]))
        self.aim.value_changed.connect(lambda rounds: self._modify(aim=rounds))
        self.typed.value_changed.connect(self.set_target)
        self.applies.pressed.connect(self._press)
        self.other.clicked.connect(self._ask_for_situation)

    def show_effort(self, effort: Effort, skills: Sequence[str] = ()) -> None:
        """Shows an effort, with the specialisations and items of `skills`, or else of its own skill."""
        self._effort = effort
        state = self._desk.state if effort.who else with_stand_in(self._desk.state)
        roller = state.get(Combatant, effort.who)
        self._show_skills(state, roller)
        ranges = efforts.range_penalties(state).items()
        self.range.set_options(
            [
                Option(_NONE, _("no range"), tone="muted"),
                *(Option(id, say(efforts.RANGES[id]), in_words(penalty)) for id, penalty in ranges),
            ]
        )
        self.range.set_value(effort.range or _NONE)
        self.impossible.set_value(next(id for id, value in _IMPOSSIBLE.items() if value is effort.impossible))
        self.aim.set_value(effort.aim)
        self.typed.set_value(efforts.trial_now(state, effort).target)
        self._show_chips(state, roller, skills or [effort.skill])

    def _show_skills(self, state: State, roller: Combatant) -> None:
        """Fills the long lists, which change with the sheet and the skill but not with a modifier."""
        skill = sheet.skill(state, roller, self._effort.skill)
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
        self.under.set_value(self._effort.characteristic or skill.characteristic)

    def _show_chips(self, state: State, roller: Combatant, skills: Sequence[str]) -> None:
        effort = self._effort
        offers: list[tuple[str, object, Term]] = []
        for skill in skills:
            own = sheet.skill(state, roller, skill).specialisations
            for field, bonuses in (("specialisations", own), ("items", sheet.items_for(roller, skill))):
                offers += [(field, name, Term(name, -bonus)) for name, bonus in bonuses.items()]
        presets = efforts.presets(state)
        typed = [term for term in effort.situations if term not in presets]
        offers += [("situations", term, term) for term in (*typed, *presets)]
        self._switches = {str(place): (field, value) for place, (field, value, _term) in enumerate(offers)}
        self.applies.set_chips(
            [
                Chip(
                    str(place),
                    term_in_words(term),
                    value in getattr(effort, field),
                    tone="secret" if term.secret else "text",
                )
                for place, (field, value, term) in enumerate(offers)
            ]
        )

    def pick_what_applies(self) -> None:
        options = [
            Option(chip.id, chip.text, key="✓" * chip.on, tone=chip.tone) for chip in self.applies.chips
        ]
        pick(self.applies, _("Apply, or take off again"), options, self._press, width=380)

    def set_target(self, target: int) -> None:
        self._change(target=target)

    def step(self, by: int) -> None:
        if self._effort.target is None:
            self._change(modifier=self._effort.modifier + by)
        else:
            self._change(target=self._effort.target + by)

    def _change(self, **changes: object) -> None:
        self.edited.emit(self._effort.but(**changes))

    def _modify(self, **changes: object) -> None:
        """Edits the sum, to which a typed target then gives way."""
        self._change(target=None, **changes)

    def _choose_skill(self, id: str) -> None:
        if (name := "" if id == _NONE else id) != self._effort.skill:
            self._modify(skill=name, characteristic="", specialisations=(), items=(), range="", aim=0)

    def _press(self, id: str) -> None:
        field, value = self._switches[id]
        self._modify(**{field: toggled(getattr(self._effort, field), value)})

    def _ask_for_situation(self) -> None:
        self._desk.ask(self.other, _("A bonus or a penalty"), _SITUATION, self._add_situation)

    def _add_situation(self, values: dict[str, Any]) -> str:
        desk, label, amount = self._desk, values["label"], values["penalty"] - values["bonus"]
        if not amount:
            return _("Type a penalty or a bonus.")
        if values["keep"] and (refusal := desk.attempt(keep_preset, label, amount)):
            return refusal
        term = Term(label or efforts.SITUATION(), amount, values["secret"])
        self._modify(situations=(*self._effort.situations, term))
        return ""
