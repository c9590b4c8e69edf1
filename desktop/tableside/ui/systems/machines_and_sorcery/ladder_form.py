"""What a check by one person and by the party share: an effort, and the ladder or a typed target."""

from tableside.i18n import N_, _
from tableside.systems.machines_and_sorcery import rules
from tableside.systems.machines_and_sorcery.checks import STEPS
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.records import Check
from tableside.table.core.messages import number, signed
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.forms import BoundForm
from tableside.ui.systems.machines_and_sorcery.effort_rows import EffortRows
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.lines import boxed, caption, column, row
from tableside.ui.widgets.number_field import NumberField

_HINTS = (
    "",
    N_("Challenges a beginner"),
    N_("Normal at about level 20"),
    N_("A challenge at about level 20"),
    N_("Challenges even high levels"),
)
_NO_SKILL = "no_skill"


class LadderForm(BoundForm):
    def __init__(self, desk: Desk, question: str) -> None:
        super().__init__(desk, question)
        self.effort = EffortRows(self)
        self.steps, self.target = Chips(_("Difficulty")), NumberField(_("Target"), width=46)
        heading, hidden = caption(_("Target")), self.whole.hidden_target()
        ladder = boxed(row(heading, self.steps, self.target, hidden))
        self.steps.pressed.connect(self._press_step)
        self.target.value_changed.connect(self.pick_on_plot)
        self.whole.follow(self._show_ladder)
        self.named_parts |= {"against": self.steps, "target": self.target}
        self.setLayout(column(self.who_row(), self.effort, ladder))

    def _ladder(self, check: Check) -> tuple[list[int], int]:
        """Returns the target of each step, and the one that counts."""
        house = settings(self.desk.state)
        ladder = [rules.ladder_target(house, step, check.no_skill) for step in range(len(STEPS))]
        return ladder, ladder[check.step] if check.target is None else check.target

    def _show_ladder(self, check: Check) -> None:
        ladder, target = self._ladder(check)
        on = check.step if check.target is None else None
        chips = [
            Chip(str(step), f"{option.label} {number(ladder[step])}", step == on, tooltip=_(hint))
            for step, (option, hint) in enumerate(zip(STEPS, _HINTS, strict=True))
        ]
        text = _("No skill {change}").format(change=signed(settings(self.desk.state).no_skill))
        tip = _("Where no skill can be brought in, the ladder is a little lower")
        self.steps.set_chips([*chips, Chip(_NO_SKILL, text, check.no_skill, tooltip=tip)])
        self.target.set_value(target)

    def hint(self) -> str:
        check = self.held()
        return _(_HINTS[check.step]) if check.target is None else ""

    def begin(self) -> None:
        super().begin()
        self.effort.ask_for_attributes()

    def pick_on_plot(self, value: int) -> None:
        self.whole.change(target=value)

    def step(self, by: int) -> None:
        ladder, now = self._ladder(self.held())
        if beyond := [step for step, target in enumerate(ladder) if (target - now) * by > 0]:
            self.whole.change(step=beyond[0] if by > 0 else beyond[-1], target=None)

    def toggle_hidden_target(self) -> None:
        self.whole.toggle("hidden")

    def rolled(self) -> None:
        super().rolled()
        self.effort.fresh = True

    def _press_step(self, id: str) -> None:
        if id == _NO_SKILL:
            self.whole.toggle(_NO_SKILL, target=None)
        else:
            self.whole.change(step=int(id), target=None)
