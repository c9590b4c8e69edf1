"""The ladder of difficulties, or a typed target."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tableside.i18n import N_, _
from tableside.key_names import key_of
from tableside.systems.machines_and_sorcery import rules
from tableside.systems.machines_and_sorcery.checks import STEPS
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.records import Check
from tableside.table.core.messages import number, signed
from tableside.table.core.state import State
from tableside.ui.desk.forms import secret_switch
from tableside.ui.desk.game_ui import RollForm
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.lines import caption, row
from tableside.ui.widgets.number_field import NumberField

_HINTS = (
    "",
    N_("Challenges a beginner"),
    N_("Normal at about level 20"),
    N_("A challenge at about level 20"),
    N_("Challenges even high levels"),
)
_NO_SKILL = "no_skill"


class TargetRow(QWidget):
    edited = Signal(object)
    """The fields of the check that the GM has changed."""

    def __init__(self) -> None:
        super().__init__()
        self._difficulty = Check()
        self._ladder: list[int] = []
        self._target = 0
        self.steps = Chips(_("Difficulty"))
        self.typed = NumberField(_("Target"), width=46)
        self.hidden = secret_switch(_("Hide the target from the players"))
        self.setLayout(
            row(caption(_("Target"), key_of("go_target", "G")), self.steps, self.typed, self.hidden)
        )
        self.steps.pressed.connect(self._press)
        self.typed.value_changed.connect(self.set_target)
        self.hidden.clicked.connect(self.toggle_hidden)

    def show_difficulty(self, state: State, difficulty: Check) -> None:
        self._difficulty, house = difficulty, settings(state)
        self._ladder = [rules.ladder_target(house, step, difficulty.no_skill) for step in range(len(STEPS))]
        self._target = self._ladder[difficulty.step] if difficulty.target is None else difficulty.target
        on = difficulty.step if difficulty.target is None else None
        chips = [
            Chip(str(step), f"{option.label} {number(self._ladder[step])}", step == on, tooltip=_(hint))
            for step, (option, hint) in enumerate(zip(STEPS, _HINTS, strict=True))
        ]
        tip = _("Where no skill can be brought in, the ladder is a little lower")
        chips.append(
            Chip(
                _NO_SKILL,
                _("No skill {change}").format(change=signed(house.no_skill)),
                difficulty.no_skill,
                letter="n",
                tooltip=tip,
            )
        )
        self.steps.set_chips(chips)
        self.typed.set_value(self._target)
        self.hidden.setChecked(difficulty.hidden)

    def parts(self) -> dict[str, QWidget]:
        return {"against": self.steps, "target": self.typed}

    def hint(self) -> str:
        return _(_HINTS[self._difficulty.step]) if self._difficulty.target is None else ""

    def set_target(self, target: int) -> None:
        self._change(target=target)

    def toggle_hidden(self) -> None:
        self._change(hidden=not self._difficulty.hidden)

    def step(self, by: int) -> None:
        beyond = [step for step, target in enumerate(self._ladder) if (target - self._target) * by > 0]
        if beyond:
            self._change(step=beyond[0] if by > 0 else beyond[-1], target=None)

    def _press(self, id: str) -> None:
        if id == _NO_SKILL:
            self._change(no_skill=not self._difficulty.no_skill, target=None)
        else:
            self._change(step=int(id), target=None)

    def _change(self, **changes: object) -> None:
        self.edited.emit(changes)


class LadderForm(RollForm):
    """Hands the keys and the plot that set a target to `target`."""

    target: TargetRow

    def pick_on_plot(self, value: int) -> None:
        self.target.set_target(value)

    def step(self, by: int) -> None:
        self.target.step(by)

    def toggle_hidden_target(self) -> None:
        self.target.toggle_hidden()
