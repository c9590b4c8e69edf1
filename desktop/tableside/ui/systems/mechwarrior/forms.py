"""What this game's forms share, and what a saved check keeps of them."""

from typing import Annotated

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.key_names import key_of, keyed
from tableside.systems.mechwarrior import sheet, tasks
from tableside.systems.mechwarrior.records import Effort, Term
from tableside.table.core.records import one_of
from tableside.table.rolls.saved_checks import Modifier
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.forms import PersonForm, secret_switch
from tableside.ui.systems.mechwarrior.effort_rows import EffortRows


class SetUp(Struct, frozen=True, kw_only=True):
    """Specialisations, items and aim are the roller's own, and so are left out."""

    skill: str = ""
    characteristic: Annotated[str, one_of(["", *sheet.CHARACTERISTICS])] = ""
    range: Annotated[str, one_of(["", *tasks.RANGES])] = ""
    situations: tuple[Term, ...] = ()
    nudge: Modifier = 0
    typed: Modifier | None = None
    impossible: bool | None = None
    hidden: bool = False
    behind: bool = False
    thorough: bool = False


_OF_THE_EFFORT = tuple(name for name in SetUp.__struct_fields__ if name in Effort.__struct_fields__)


class EffortForm(PersonForm):
    """What is set up is kept for each person, so that looking at someone else loses nothing."""

    remembered: tuple[str, ...] = ("_drafts",)

    def __init__(self, desk: Desk, question: str) -> None:
        super().__init__(desk, question)
        self._drafts: dict[str, Effort] = {}
        self.rows = EffortRows(desk)
        self.rows.edited.connect(self.set_effort)

    def starting_point(self, who: str) -> Effort:
        return Effort(who=who, skill=sheet.PERCEPTION)

    def effort_of(self, who: str) -> Effort:
        return self._drafts.get(who) or self.starting_point(who)

    def set_effort(self, effort: Effort) -> None:
        self._drafts[effort.who] = effort
        self.edited.emit()

    def description(self) -> str:
        return self.text.text().strip()

    def parts(self) -> dict[str, QWidget]:
        rows = self.rows
        own = {"skills": rows.skill, "attributes": rows.under, "against": rows.range, "other": rows.other}
        return {**super().parts(), **own, "target": rows.typed} if self.is_usable() else {}

    def pick_on_plot(self, value: int) -> None:
        self.rows.set_target(value)

    def step(self, by: int) -> None:
        self.rows.step(by)

    def toggle_hidden_target(self) -> None:
        self.rows.toggle_hidden()


class SoloForm(EffortForm):
    """A roll that the GM can make behind the screen."""

    remembered: tuple[str, ...] = ("_drafts", "_behind_for")
    saved_as = SetUp

    def __init__(self, desk: Desk, question: str) -> None:
        super().__init__(desk, question)
        self._behind_for: str | None = None
        self.behind = secret_switch(
            keyed(_("The GM rolls, and the players see only the dice ({behind})"), behind="P"),
            _("Behind the screen"),
        )
        self.behind.set(self.behind.text(), key_of("behind", "P"))
        self.behind.clicked.connect(self.toggle_behind)

    @property
    def is_behind(self) -> bool:
        """It holds only for the person that it was chosen for."""
        return self._behind_for == self.roller_id()

    def to_save(self) -> SetUp:
        effort = self.effort_of(self.roller_id())
        return SetUp(behind=self.is_behind, **{name: getattr(effort, name) for name in _OF_THE_EFFORT})

    def take_saved(self, set_up: SetUp, description: str) -> None:
        who = self.roller_id()
        self._drafts[who] = Effort(who=who, **{name: getattr(set_up, name) for name in _OF_THE_EFFORT})
        self._behind_for = who if set_up.behind else None
        self.text.set(description)

    def toggle_behind(self) -> None:
        self._behind_for = None if self.is_behind else self.roller_id()
        self.edited.emit()

    def refresh(self) -> None:
        super().refresh()
        self.behind.setChecked(self.is_behind)

    def rolled(self) -> None:
        self.text.set("")
        self._behind_for = None
        if roller := self.roller():
            self._drafts.pop(roller.id, None)
