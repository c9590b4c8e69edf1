"""What a game adds to the GM's window: its forms for Check, and its part in a reaction chain."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from fractions import Fraction

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.table.chains import Effect, Link
from tableside.table.log import Entry
from tableside.table.plans import Plan
from tableside.ui.gm.desk import ChainPlace, Desk
from tableside.ui.widgets.text_field import TextField


class RollForm(QWidget):
    """The upper part of Check for one kind of roll. The odds, the dice and Roll are shared."""

    edited = Signal()
    wanted = Signal()
    """The form asks to be the one on show."""

    id: str
    title: str
    key = ""
    listed = True
    """It has a chip and a command of its own."""
    on_show = False
    follows_turn = False
    """It stays on show when the next turn begins."""
    passing = False
    """Once it is rolled, Check returns to the form before."""

    remembered: tuple[str, ...] = ()
    """The attributes that hold what the GM has set up; undoing the roll puts them back."""

    def __init__(self, desk: Desk, question: str = "") -> None:
        """`question` names the field in which the roll is described."""
        super().__init__()
        self.desk = desk
        self.text = TextField(question or self.title, _("{question} (optional)  E").format(question=question))

    def snapshot(self) -> Callable[[], None]:
        values, text = {name: copy(getattr(self, name)) for name in self.remembered}, self.text.text()

        def restore() -> None:
            for name, value in values.items():
                setattr(self, name, value)
            self.text.set(text)

        return restore

    def plan(self) -> Plan:
        """Raises Refusal, with what to do first, while there is nothing to roll."""
        raise NotImplementedError

    def refresh(self) -> None:
        """Bring the controls up to date. Called only while the form is on show."""

    def begin(self) -> None:
        """The GM has chosen this kind of roll."""

    def again(self) -> None:
        """The GM has pressed this form's key while it is on show."""
        self.begin()

    def is_stale(self) -> bool:
        """A passing form whose roll is no longer there to be made."""
        return False

    def parts(self) -> dict[str, QWidget]:
        """The controls that keys lead to: who, against, text, attributes, skills, other, target."""
        return {}

    def pick_on_plot(self, value: int) -> None:
        return

    def step(self, by: int) -> None:
        return

    def toggle_hidden_target(self) -> None:
        return

    def rolled(self) -> None:
        return


@dataclass(frozen=True)
class PendingReaction:
    """A reaction that is set up in Check and not rolled yet."""

    link: Link
    description: str
    chance: Fraction


class GameUi(ABC):
    forms: Sequence[RollForm]
    hit_bar: QWidget | None = None
    """Stands under the chain."""
    initiative_buttons: Sequence[tuple[str, str]] = ()
    """Command ids, each with a short label."""
    entry_commands: Sequence[str] = ()
    """The ids of its commands that act on a log entry."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    @abstractmethod
    def add_commands(self, current_entry: Callable[[], Entry | None]) -> None: ...

    @abstractmethod
    def reactor_chance(self, who: str, place: ChainPlace) -> Fraction | None: ...

    @abstractmethod
    def begin_reaction(self, who: str, place: ChainPlace) -> None: ...

    def begin_action_check(self, link: str) -> None:
        return

    def pending_reaction(self) -> PendingReaction | None:
        return None

    def set_pending_effect(self, effect: Effect, to: str, everyone: bool) -> None:
        return

    def ask_for_hit(self) -> bool:
        """Point Enter at a hit that waits to be applied, if there is one."""
        return False
