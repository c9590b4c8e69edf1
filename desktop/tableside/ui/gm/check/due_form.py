"""The form of Check for a roll that damage has made due."""

from tableside.dice import format_chance
from tableside.i18n import _
from tableside.table.core.combatants import Combatant, DueRoll
from tableside.table.core.messages import say
from tableside.table.core.state import State
from tableside.table.people.resistances import spare
from tableside.table.rolls.due_rolls import Due, due_choices
from tableside.table.rolls.rolling import plan_of
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.game_ui import RollForm
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import caption, column, row


def due_chips(state: State, current: DueRoll | None = None) -> list[Chip]:
    chips = []
    for due in state.all(DueRoll):
        roller, plan = state.get(Combatant, due.owner), plan_of(state, due_choices(due))
        text = roller.label if plan.chance is None else f"{roller.label} · {format_chance(plan.chance)}"
        tone = "secret" if due.secret or roller.hidden else "text"
        chips.append(Chip(due.id, text, due is current, tone=tone, tooltip=plan.name))
    return chips


class DueForm(RollForm):
    id, title, key = "due", _("Due"), "J"
    passing = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.current = ""
        self.waiting = Chips(_("Rolls that are due"))
        self.waiting.pressed.connect(self.choose)
        self.spare = Button(_("Spare the roll"))
        self.spare.clicked.connect(self.spare_current)
        self._about = Label("", size=20, bold=True)
        advice = Label(_("Play need not wait: the roll stays in the list until it is made."), "muted", 12)
        self.setLayout(
            column(row(caption(_("Waiting")), self.waiting, self.spare), None, self._about, advice, None)
        )

    def due(self) -> DueRoll | None:
        state = self.desk.state
        return state.find(DueRoll, self.current) or next(iter(state.all(DueRoll)), None)

    def choose(self, id: str) -> None:
        self.current = id
        self.wanted.emit()

    def is_stale(self) -> bool:
        return self.due() is None

    def next_in_line(self) -> None:
        ids = [due.id for due in self.desk.state.all(DueRoll)]
        due = self.due()
        self.choose(ids[(ids.index(due.id) + 1) % len(ids)] if due else "")

    def spare_current(self) -> None:
        if due := self.due():
            self.desk.do(spare, due.id)

    def refresh(self) -> None:
        state, current = self.desk.state, self.due()
        self.waiting.set_chips(due_chips(state, current))
        if current:
            roller = state.get(Combatant, current.owner)
            self._about.set(_("{who} rolls for {roll}").format(who=roller.label, roll=say(current.label)))

    def choices(self) -> Due:
        return due_choices(due) if (due := self.due()) else Due()

    def take(self, choices: Due) -> None:
        self.current = choices.due.id if choices.due else ""
