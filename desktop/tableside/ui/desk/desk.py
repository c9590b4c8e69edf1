"""What the GM's panels share: the table, the commands, who is selected and which roll is asked for."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Protocol

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QDockWidget, QStackedWidget, QWidget

from tableside.dice import DiceError
from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Field
from tableside.table.core.log import Entry, Visibility
from tableside.table.core.messages import Message
from tableside.table.core.player_view import PlayerView
from tableside.table.core.records import Change
from tableside.table.core.state import Draft, Refusal, State
from tableside.table.core.timeline import Order, Turn, in_order
from tableside.table.dispatcher import Table
from tableside.table.rolls.values import Choices
from tableside.table.secrecy.wordings import Held
from tableside.table.stage.modes import delay_note
from tableside.ui.commands.table import Commands
from tableside.ui.desk.held_question import HeldQuestion
from tableside.ui.widgets.fields.ask import Question, ask
from tableside.ui.widgets.popups.options import Option

P = ParamSpec("P")
Action = Callable[Concatenate[Draft, P], Message]

_ENTRIES_KEPT = 256


class Asker(Protocol):
    """A place where dice are asked for. One at a time gets Enter and bare digits."""

    def asking(self) -> str:
        """Says what Enter does, such as "rolls this check"; empty while it does nothing."""

    def takes_dice(self) -> bool: ...

    def roll(self, typed: str = "") -> None:
        """Presses the amber button, with real dice if any are typed."""


@dataclass(frozen=True)
class TypedRoll:
    """The roll that the line holds, which may be incomplete."""

    choices: Choices
    dice: Mapping[str, str]
    """Real dice, by the key of their `Ask`."""
    state: State
    """The table with any chain that the roll needs open."""
    opens_chain_on: str = ""
    """The log entry that becomes that chain's root."""
    in_doubt: bool = False
    """The line says more than this, and may have meant to keep it secret."""
    is_question: bool = False
    """Enter asks the players for it, and does not roll it."""


class HeldRoll(Protocol):
    """The form that the GM has last worked in, as a game's own commands know it."""

    focus: int
    """The side that is on show."""

    @property
    def choices(self) -> Any: ...

    def edit(self, choices: Choices) -> None: ...


class Desk(QObject):
    held_roll: HeldRoll
    changed = Signal(object)
    """A `Change` has been saved."""
    settled = Signal()
    """Follows `changed`, once every panel has caught up, and any change of what commands act on."""
    game_changed = Signal(object)
    """A `Change` has brought another game. It is the last signal, and the window must be built again."""
    turn_began = Signal()
    selection_changed = Signal()
    asker_changed = Signal()
    roll_wanted = Signal(object)
    """Check is to set up these choices."""
    roll_asked = Signal(object)
    """A line has asked the players for the roll with these choices, whose dice are to come."""
    reaction_wanted = Signal(str)
    """Someone is to react to the log entry with this id."""
    line_entered = Signal()
    """The amber button was pressed while the line held its roll, or had to go first."""
    typed_roll = Signal(object)
    """The line holds this `TypedRoll`, or None."""
    line_taken_over = Signal()
    """The GM has gone on in the form, which now holds what the line had."""
    choosing_changed = Signal()
    told = Signal(str, bool)
    """Words for the status bar, and whether they are a refusal."""

    def __init__(self, table: Table, window: QWidget) -> None:
        super().__init__(window)
        self.table, self.window = table, window
        self.commands = Commands(window)
        self.unsettled = False
        """The panels are hearing of a change, and `settled` is still to come."""
        self.selection: tuple[str, ...] = ()
        self.asker: Asker | None = None
        self.sheet_commands: Sequence[str] = ()
        self.drops: dict[str, Callable[[Path], object]] = {}
        """What takes a file that is dropped on the window, by its suffix in lower case."""
        self.is_covered: Callable[[], bool] = lambda: False
        self.set_up: Callable[[], Choices | None] = lambda: None
        """Returns what the GM has clicked together in the form, for the line to finish."""
        self.set_up_by_undo: Callable[[], bool] = lambda: False
        self.open_chain: Callable[[], str] = lambda: ""
        """Returns the id of the reaction chain that the GM has open, which a line then means."""
        self.secrecy: Callable[[], Visibility | None] = lambda: None
        """Returns the secrecy that the GM has asked for in the form, which holds for the line too."""
        self.harm_is_secret: Callable[[], bool] = lambda: False
        """Returns whether the eye beside the amount is closed, which holds for the line too."""
        self.on_show: Callable[[], PlayerView | None] = lambda: None
        """Returns what the players' window has now."""
        self.line_goes_first: Callable[[], bool] = lambda: False
        """Returns whether the line holds real dice, or words that may be meant for the roll."""
        self.number_from_the_line: Callable[[], str] = lambda: ""
        """Empties the line if it holds nothing but a number, and returns that."""
        self.choosing = ""
        """Says whom a click in Initiative is to choose, such as a victim, while it does not select."""
        self._take_person: Callable[[str], bool] = lambda id: False
        self._answers: Mapping[str, str] = {}
        self._again: Callable[[], object] | None = None
        self._entries: dict[str, Entry | None] = {}
        self._last_state = table.state
        self.is_outdated = False
        """The game has changed. Until the window goes, its panels see the table as it was before."""
        self._under_way = self.state.one(Turn).under_way
        self._keep_selection(self.state.one(Turn).active)
        table.listeners.append(self._follow)

    def leave_table(self) -> None:
        self.table.listeners.remove(self._follow)

    @property
    def state(self) -> State:
        return self._last_state if self.is_outdated else self.table.state

    @property
    def selected(self) -> Combatant | None:
        """Of several, the one picked last."""
        return self.state.find(Combatant, self.selection[-1]) if self.selection else None

    def entry(self, id: str) -> Entry | None:
        """Returns a log entry, kept for panels that show the same few entries after every action."""
        if id not in self._entries:
            if len(self._entries) >= _ENTRIES_KEPT:
                self._entries.clear()
            self._entries[id] = self.table.ledger.entry(id)
        return self._entries[id]

    def select(self, *ids: str) -> None:
        self.selection = tuple(id for id in ids if id in self.state.one(Order).ids)
        self.selection_changed.emit()
        self.settled.emit()

    def tell_of_delay(self) -> None:
        """Says so if the players do not get a change to their screen at once."""
        if note := delay_note(self.state):
            self.told.emit(note, False)

    def choose_people(self, question: str, take: Callable[[str], bool]) -> None:
        """Has clicks in Initiative go to `take`, until the question is empty."""
        self._take_person = take
        if question != self.choosing:
            self.choosing = question
            self.choosing_changed.emit()

    def pick_person(self, id: str) -> bool:
        """Offers someone who was clicked to the form that is choosing, and returns whether it took them."""
        return bool(self.choosing) and self._take_person(id)

    def ask_at(self, asker: Asker) -> None:
        if asker is not self.asker:
            self.asker = asker
            self.asker_changed.emit()

    def attempt(self, action: Action[P], *args: P.args, **kwargs: P.kwargs) -> str:
        """Takes an action. Returns why it was refused, for the caller to show beside its field.

        Where text is held, the GM is asked about it, and the action is then taken again.
        """
        try:
            self.table.do_with(self._answers, lambda draft: action(draft, *args, **kwargs))
        except Held as held:
            again = self._again or partial(self.do, action, *args, **kwargs)
            self.afterwards(partial(self._ask_about, held, self._answers, again))
            return str(held)
        except (Refusal, DiceError) as refusal:
            return str(refusal)
        return ""

    @contextmanager
    def repeating(self, again: Callable[[], object] | None) -> Iterator[None]:
        """Has `again` called in place of the bare action, once the GM has been asked about held text."""
        outer, self._again = self._again, again
        try:
            yield
        finally:
            self._again = outer

    def _ask_about(self, held: Held, answers: Mapping[str, str], again: Callable[[], object]) -> None:
        def go_on(public: str) -> None:
            self._answers = {**answers, held.typed: public}
            try:
                again()
            finally:
                self._answers = {}

        # The question names the secret, and would open over the cover.
        if not self.is_covered():
            front = QApplication.activePopupWidget() or QApplication.activeWindow()
            ours = front if front and front in self.window.findChildren(type(front)) else self.window
            HeldQuestion(ours, held, go_on, follows=bool(answers))

    def do(self, action: Action[P], *args: P.args, **kwargs: P.kwargs) -> None:
        with self.repeating(None):
            refusal = self.attempt(action, *args, **kwargs)
        if refusal:
            self.told.emit(refusal, True)

    def ask(
        self,
        anchor: QWidget,
        title: str,
        fields: Sequence[Field],
        on_submit: Callable[[dict[str, Any]], str],
        *,
        submit: str = "",
        note: str = "",
    ) -> Question:
        """Opens a small form, which is submitted again once the GM has been asked about held text."""

        def submitted(values: dict[str, Any]) -> str:
            with self.repeating(question.submit):
                return on_submit(values)

        question = ask(anchor, title, fields, submitted, submit=submit, note=note, images=self.table.ledger)
        return question

    def button_of(self, command: str) -> QWidget:
        """Returns a command's button if one is on show, or else the window, for a form to open at."""
        return next(
            (one for one in self.window.findChildren(QWidget, command) if one.isVisible()), self.window
        )

    def afterwards(self, run: Callable[[], object]) -> None:
        """Runs this once the popup that is asking has closed."""
        QTimer.singleShot(0, self, run)

    def people(self, but: str = "") -> list[Option]:
        """Returns those who are present, for a picker."""
        return [option_for(one) for one in in_order(self.state) if not one.away and one.id != but]

    def _follow(self, change: Change) -> None:
        if self.is_outdated or self.table.state.game is not self._last_state.game:
            self.is_outdated = True
            self.game_changed.emit(change)
            self.blockSignals(True)
            return
        self._last_state = self.table.state
        for edit in change.edits:
            if isinstance(edit.record, Entry):
                self._entries.pop(edit.record.id, None)
        before, turn = self.selection, self.state.one(Turn)
        new_turn = bool(turn.under_way) and turn.under_way != self._under_way
        self._under_way = turn.under_way
        self._keep_selection(turn.active if new_turn else "")
        was_unsettled, self.unsettled = self.unsettled, True
        self.changed.emit(change)
        if new_turn or self.selection != before:
            self.selection_changed.emit()
        if new_turn:
            self.turn_began.emit()
        self.unsettled = was_unsettled
        self.settled.emit()

    def _keep_selection(self, instead: str) -> None:
        kept = (
            (instead,) if instead else tuple(id for id in self.selection if id in self.state.one(Order).ids)
        )
        active = self.state.one(Turn).active
        self.selection = kept or tuple(filter(None, [active])) or self.state.one(Order).ids[:1]


def option_for(combatant: Combatant, detail: str = "") -> Option:
    if not detail and combatant.hidden:
        detail = _("hidden")
    return Option(combatant.id, combatant.label, detail, tone="secret" if combatant.hidden else "text")


def bring_forward(widget: QWidget) -> None:
    """Shows the dock and the tab that hold this, if they were closed or behind another."""
    parent = widget.parentWidget()
    while parent is not None and not isinstance(parent, QDockWidget):
        if isinstance(parent, QStackedWidget):
            parent.setCurrentWidget(widget)
        widget, parent = parent, parent.parentWidget()
    if parent is not None:
        parent.show()
        parent.raise_()


def give_focus(widget: QWidget) -> None:
    bring_forward(widget)
    if not widget.isActiveWindow():
        widget.activateWindow()
    widget.setFocus()
