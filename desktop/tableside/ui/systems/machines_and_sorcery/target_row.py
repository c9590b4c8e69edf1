"""The ladder of difficulties, or a typed target."""

from msgspec import structs
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tableside.i18n import N_, _
from tableside.key_names import key_of
from tableside.systems.machines_and_sorcery import rules
from tableside.systems.machines_and_sorcery.efforts import target_of
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.records import Difficulty
from tableside.table.core.messages import number, signed
from tableside.table.core.state import State
from tableside.ui.desk.forms import secret_switch
from tableside.ui.desk.game_ui import RollForm
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.lines import caption, row
from tableside.ui.widgets.number_field import NumberField

_LADDER = (
    (N_("Very easy"), ""),
    (N_("Easy"), N_("Challenges a beginner")),
    (N_("Medium"), N_("Normal at about level 20")),
    (N_("Hard"), N_("A challenge at about level 20")),
    (N_("Very difficult"), N_("Challenges even high levels")),
)
_NO_SKILL = "no_skill"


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
        self.setLayout(
            row(caption(_("Target"), key_of("go_target", "G")), self.steps, self.typed, self.hidden)
        )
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
        return _(_LADDER[self._difficulty.step][1]) if self._difficulty.typed is None else ""

    def set_target(self, target: int) -> None:
        self._change(typed=target)

    def toggle_hidden(self) -> None:
        self._change(hidden=not self._difficulty.hidden)

    def step(self, by: int) -> None:
        beyond = [step for step, target in enumerate(self._ladder) if (target - self._target) * by > 0]
        if beyond:
            self._change(step=beyond[0] if by > 0 else beyond[-1], typed=None)

    def _press(self, id: str) -> None:
        if id == _NO_SKILL:
            self._change(no_skill=not self._difficulty.no_skill, typed=None)
        else:
            self._change(step=int(id), typed=None)

    def _change(self, **changes: object) -> None:
        self.edited.emit(structs.replace(self._difficulty, **changes))


class LadderForm(RollForm):
    """Hands the keys and the plot that set a target to `target`."""

    target: TargetRow

    def pick_on_plot(self, value: int) -> None:
        self.target.set_target(value)

    def step(self, by: int) -> None:
        self.target.step(by)

    def toggle_hidden_target(self) -> None:
        self.target.toggle_hidden()
