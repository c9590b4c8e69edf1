"""What the forms of a check and of a save have in common."""

from collections.abc import Sequence
from typing import Any

from tableside.i18n import _
from tableside.key_names import key_of
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.forms import BoundForm
from tableside.ui.systems.enchanted_realms.effort_controls import EffortControls
from tableside.ui.systems.enchanted_realms.target_controls import TargetControls
from tableside.ui.widgets.chips import Chip, Chips

_KEPT_FOR_COMMANDS = "cegknortvwxyz"


def letters_for(names: Sequence[str], kept: str = _KEPT_FOR_COMMANDS) -> list[str]:
    """Returns a letter of each name that presses its chip, where one is free."""
    letters: list[str] = []
    for name in names:
        free = (one for one in name.lower() if one.isalpha() and one not in (*kept, *letters))
        letters.append(next(free, ""))
    return letters


class AttemptForm(BoundForm):
    """An effort against a TM."""

    answers = True

    def __init__(self, desk: Desk, question: str, name_of_plain: str) -> None:
        super().__init__(desk, question)
        self.effort, self.tm = EffortControls(self), TargetControls(self, self.kind.choices().tm)
        plain = Chip("plain", _("Pass or fail"), tooltip=key_of("plain", "Shift+P"))
        self.plain = self.whole.switches(Chips(name_of_plain, fixed=True), lambda: [plain])

    def take(self, choices: Any) -> None:
        super().take(choices)
        self.tm.target = choices

    def refresh(self) -> None:
        super().refresh()
        self.tm.refresh()

    def pick_on_plot(self, value: int) -> None:
        if self.held().plain or len(self.shown_people()) > 1:
            self.tm.set_typed(str(value))

    def step(self, by: int) -> None:
        self.tm.step(by)

    def toggle_hidden_target(self) -> None:
        self.tm.toggle_hidden()

    def rolled(self) -> None:
        self.tm.rolled()
        super().rolled()
