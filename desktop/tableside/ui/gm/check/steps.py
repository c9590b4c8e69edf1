"""An open reaction chain, from top to bottom: the reactions, the hit, and the roll that follows."""

from collections.abc import Sequence

from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from tableside.i18n import _
from tableside.table.core.messages import joined, say
from tableside.table.core.state import State
from tableside.table.people.chains import Chain
from tableside.table.rolls.due_rolls import due_kind
from tableside.table.rolls.values import Choices
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.gm.check.reactions import Reactions
from tableside.ui.gm.check.waiting_row import WaitingRow
from tableside.ui.gm.form.editor import RollEditor
from tableside.ui.gm.form.layouts import CompactEditor
from tableside.ui.gm.form.odds_view import chance_of
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row


class Step(QWidget):
    """A numbered heading, with what belongs to it set in below."""

    def __init__(self, place: int, title: str, *parts: QWidget) -> None:
        super().__init__()
        number, self.title, self.about = (
            QLabel(str(place)),
            Label(title, bold=True, fixed=True),
            Label("", "muted"),
        )
        number.setProperty("box", "step")
        number.setFixedSize(px(20), px(20))
        number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.heading, self.body = boxed(row(number, self.title, self.about)), boxed(column(*parts))
        self.setLayout(layout := column(self.heading, self.body))
        layout.setSpacing(px(4))
        self.body.setContentsMargins(px(26), 0, 0, 0)


class WaitingStep(Step):
    """A step that is one of the rolls that wait. What the GM has set in it outlasts a change to the rest."""

    def __init__(self, place: int, title: str, desk: Desk, game_ui: GameUi, inline: bool) -> None:
        self.choice, self.editor = WaitingRow(desk), CompactEditor(desk, game_ui, inline=inline)
        super().__init__(place, title, self.choice, self.editor)
        self.waiting: Sequence[Choices] = ()
        self._at = 0
        self.choice.picked.connect(self.pick)

    def pick(self, choices: Choices) -> None:
        self._at = self.waiting.index(choices)
        self.editor.start(choices)
        self.editor.desk.ask_at(self.editor)
        self.choice.show_waiting(self.waiting, choices)

    def show_waiting(self, waiting: Sequence[Choices]) -> None:
        before, self.waiting, editor = self.waiting, waiting, self.editor
        self.body.setVisible(bool(waiting))
        if not waiting:
            editor.typed = editor.plan = None
            return
        if len(waiting) != len(before):
            self._at, editor.typed = 0, None
            editor.start(waiting[0])
        elif waiting != before:
            old, new = (structs.asdict(one[self._at]) for one in (before, waiting))
            editor.held = editor.held.but(**{key: value for key, value in new.items() if value != old[key]})
        editor.refresh()
        self.choice.show_waiting(waiting, editor.choices)


class Steps(QWidget):
    def __init__(self, desk: Desk, game_ui: GameUi) -> None:
        super().__init__()
        self._forms, self._due_kind = game_ui.forms, due_kind(desk.state)
        self.reactions = Reactions(desk, game_ui)
        self.first = Step(1, _("Reactions"), self.reactions)
        self.hit = WaitingStep(2, _("Hit"), desk, game_ui, inline=True)
        self.due = WaitingStep(3, _("What follows"), desk, game_ui, inline=False)
        self.done = Button(_("Done"), tip=_("Goes back to Check. You can open this chain again."))
        self.setLayout(column(self.first, self.hit, self.due, row(None, self.done), None))
        self.hit.editor.planned.connect(self._tell_of_the_hit)
        self._chain = Chain(root="")

    @property
    def editors(self) -> tuple[RollEditor, ...]:
        return self.reactions.editor, self.hit.editor, self.due.editor

    def waiting_editor(self) -> RollEditor | None:
        """Returns the form of the step that comes next, once the reactions are over."""
        return next((step.editor for step in (self.hit, self.due) if step.waiting), None)

    def show_chain(self, state: State, chain: Chain, reacting: bool) -> None:
        self._chain = chain
        self.reactions.show_chain(state, chain, reacting)
        self.first.heading.setVisible(bool(chain.victims))
        self.first.body.setContentsMargins(px(26) * bool(chain.victims), 0, 0, 0)
        self.hit.show_waiting(
            [one for form in self._forms.values() for one in form.waiting_in(state, chain.id)]
        )
        dues = self._forms[self._due_kind.id].waiting(state) if self._due_kind and chain.settled else ()
        self.due.show_waiting(dues)
        self.hit.setVisible(bool(chain.victims))
        self.due.setVisible(bool(self.hit.waiting or dues))
        self.done.setVisible(not (reacting or self.waiting_editor()))
        self._tell_of_the_hit()

    def _tell_of_the_hit(self) -> None:
        plan = self.hit.editor.plan if self.hit.waiting else None
        over = _("has been applied") if self._chain.settled else _("does not land")
        self.hit.about.set(plan.sum if plan else self.hit.editor.advice if self.hit.waiting else over)
        self.due.about.set(
            say(joined([chance_of(plan), plan.needs], " ")) if plan and not self.due.waiting else ""
        )
