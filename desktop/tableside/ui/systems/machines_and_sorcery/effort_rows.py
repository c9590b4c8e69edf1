"""The rows that every roll of this game has: attributes, skills, and the target."""

from collections.abc import Sequence

from msgspec import structs
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tableside.i18n import N_, _
from tableside.systems.machines_and_sorcery import rules, sheet
from tableside.systems.machines_and_sorcery.efforts import target_of
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.records import Difficulty, Effort
from tableside.table.combatants import Combatant, secretly_changed
from tableside.table.messages import number, say, signed
from tableside.table.state import State
from tableside.ui.gm.forms import secret_switch
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import caption, column, row
from tableside.ui.widgets.number_field import NumberField

_SHORT_NAMES = {
    "strength": (N_("STR"), "s"),
    "dexterity": (N_("DEX"), "d"),
    "body": (N_("BOD"), "b"),
    "intelligence": (N_("INT"), "i"),
    "intuition": (N_("ITU"), "u"),
    "perception": (N_("PER"), "p"),
    "charisma": (N_("CHA"), "c"),
}
_LADDER = (
    (N_("Very easy"), ""),
    (N_("Easy"), N_("Challenges a beginner")),
    (N_("Medium"), N_("Normal at about level 20")),
    (N_("Hard"), N_("A challenge at about level 20")),
    (N_("Very difficult"), N_("Challenges even high levels")),
)
_USES: tuple[rules.Use, ...] = ("refused", "full", "half_down", "half_up")
_MARKS = {"refused": "", "full": "✓", "half_down": "½↓", "half_up": "½↑"}
_ROUNDING, _NO_SKILL = "rounding", "no_skill"


class EffortRows(QWidget):
    """Shows an effort, and emits it as the GM would have it."""

    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.fresh = True
        """The next attribute that is picked replaces the others; further ones make a combo."""
        self._effort = Effort(who="")
        self.attributes = Chips(_("Attributes"))
        self.skills = Chips(_("Skills"), _("none on the sheet"))
        self.other = NumberField(_("Other modifier"), signed=True, width=46)
        self.secret = secret_switch(_("The modifier is secret"))
        other = Label(_("Other"), "muted", fixed=True)
        self.setLayout(
            column(
                row(caption(_("Attributes")), self.attributes),
                row(caption(_("Skills")), self.skills, other, self.other, self.secret),
            )
        )
        self.attributes.pressed.connect(self._press_attribute)
        self.skills.pressed.connect(self._press_skill)
        self.other.value_changed.connect(lambda value: self._change(modifier=value))
        self.secret.clicked.connect(lambda on: self._change(secret_modifier=on))

    def show_effort(self, state: State, effort: Effort, people: Sequence[Combatant]) -> None:
        """With several `people`, the chips name what is rolled and leave out the values."""
        self._effort = effort
        lone = people[0] if len(people) == 1 else None
        chips = []
        for id, label in sheet.attribute_names(state).items():
            short, letter = _SHORT_NAMES.get(id, ("", ""))
            text = _(short) or say(label)
            secret = lone and secretly_changed(state, lone.id, id)
            text = f"{text} {number(sheet.attribute(state, lone, id))}" if lone else text
            tone = "secret" if secret else "text"
            chips.append(
                Chip(id, text, id in effort.attributes, tone=tone, letter=letter, tooltip=say(label))
            )
        if len(effort.attributes) > 1:
            chips.append(
                Chip(
                    _ROUNDING,
                    _("round up") if effort.rounding == "up" else _("round down"),
                    tone="muted",
                    letter="r",
                )
            )
        self.attributes.set_chips(chips)
        levels = {name: level for one in people for name, level in sheet.skills(state, one).items()}
        uses = {name: effort.skills.get(name, "refused") for name in levels}
        tip = _("Each press: in full, half rounded down, half rounded up, not at all")
        self.skills.set_chips(
            [
                Chip(
                    name,
                    f"{name} {number(level)}" if lone else name,
                    uses[name] != "refused",
                    _MARKS[uses[name]],
                    tooltip=tip,
                )
                for name, level in levels.items()
            ]
        )
        self.other.set_value(effort.modifier)
        self.secret.setChecked(effort.secret_modifier)

    def _change(self, **changes: object) -> None:
        self.edited.emit(structs.replace(self._effort, **changes))

    def _press_attribute(self, id: str) -> None:
        chosen = self._effort.attributes
        if id == _ROUNDING:
            self._change(rounding="up" if self._effort.rounding == "down" else "down")
        elif self.fresh:
            self.fresh = False
            self._change(attributes=(id,))
        else:
            self._change(
                attributes=tuple(one for one in chosen if one != id) if id in chosen else (*chosen, id)
            )

    def _press_skill(self, name: str) -> None:
        use = _USES[(_USES.index(self._effort.skills.get(name, "refused")) + 1) % len(_USES)]
        self._change(skills=self._effort.skills | {name: use})


class TargetRow(QWidget):
    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._difficulty = Difficulty()
        self._ladder: list[int] = []
        self._target = 0
        self.steps = Chips(_("Difficulty"))
        self.typed = NumberField(_("Target"), width=46)
        self.hidden = secret_switch(_("Hide the target from the players"))
        self.setLayout(row(caption(_("Target")), self.steps, self.typed, self.hidden))
        self.steps.pressed.connect(self._press)
        self.typed.value_changed.connect(self.set_target)
        self.hidden.clicked.connect(self.toggle_hidden)

    def show_difficulty(self, state: State, difficulty: Difficulty) -> None:
        self._difficulty, self._target, house = difficulty, target_of(state, difficulty), settings(state)
        self._ladder = [rules.ladder_target(house, step, difficulty.no_skill) for step in range(len(_LADDER))]
        on = difficulty.step if difficulty.typed is None else None
        chips = [
            Chip(str(step), f"{_(name)} {number(self._ladder[step])}", step == on, tooltip=_(hint))
            for step, (name, hint) in enumerate(_LADDER)
        ]
        tip = _("Where no skill can be brought in, the ladder is a little lower")
        chips.append(
            Chip(
                _NO_SKILL,
                _("No skill {change}").format(change=signed(house.no_skill)),
                difficulty.no_skill,
                tooltip=tip,
            )
        )
        self.steps.set_chips(chips)
        self.typed.set_value(self._target)
        self.hidden.setChecked(difficulty.hidden)

    def hint(self) -> str:
        return _(_LADDER[self._difficulty.step][1]) if self._difficulty.typed is None else ""

    def set_target(self, target: int) -> None:
        self._change(typed=target)

    def toggle_hidden(self) -> None:
        self._change(hidden=not self._difficulty.hidden)

    def toggle_no_skill(self) -> None:
        self._change(no_skill=not self._difficulty.no_skill, typed=None)

    def step(self, by: int) -> None:
        beyond = [step for step, target in enumerate(self._ladder) if (target - self._target) * by > 0]
        if beyond:
            self._change(step=beyond[0] if by > 0 else beyond[-1], typed=None)

    def _press(self, id: str) -> None:
        if id == _NO_SKILL:
            self.toggle_no_skill()
        else:
            self._change(step=int(id), typed=None)

    def _change(self, **changes: object) -> None:
        self.edited.emit(structs.replace(self._difficulty, **changes))
