"""An open reaction chain, from top to bottom: the reactions, the hit, and the roll that follows."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QScrollArea, QWidget

from tableside.i18n import _
from tableside.table.core.log import Entry
from tableside.table.core.messages import joined, say
from tableside.table.core.state import State
from tableside.table.people.chains import Chain, Link, standing
from tableside.table.rolls.harm.due_rolls import due_kind
from tableside.table.rolls.telling import UNTOLD
from tableside.table.rolls.values import Choices
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.gm.check.effects import name_of
from tableside.ui.gm.check.reactions import Reactions
from tableside.ui.gm.check.waiting_row import WaitingRow
from tableside.ui.gm.form.editor import RollEditor
from tableside.ui.gm.form.layouts import CompactEditor
from tableside.ui.gm.form.odds_view import chance_of
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row

Place = tuple[str, str]


def _differences(old: Choices, new: Choices) -> dict[str, Any]:
    return {key: value for key, value in structs.asdict(new).items() if value != getattr(old, key)}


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
    """A step that is one of the rolls that wait. What the GM sets in each outlasts other changes."""

    def __init__(self, place: int, title: str, desk: Desk, game_ui: GameUi, inline: bool) -> None:
        self.choice, self.editor = WaitingRow(desk), CompactEditor(desk, game_ui, inline=inline)
        self.made = Label("", wrap=True)
        super().__init__(place, title, self.choice, self.editor, self.made)
        self._forms = game_ui.forms
        self.waiting: dict[Place, Choices] = {}
        self._edits: dict[Place, dict[str, Any]] = {}
        """What the GM has changed in each."""
        self.choice.picked.connect(self.pick)
        self.editor.edited.connect(self._keep_edits)

    def pick(self, choices: Choices) -> None:
        self._start(self._place(choices))
        self.editor.desk.ask_at(self.editor)
        self._show_choice()

    def take(self, choices: Choices) -> None:
        self.editor.start(choices, touched=True)
        self._keep_edits()

    def forget(self, chain: str) -> None:
        """Drops what was set in a chain, since after undo a new one can have its id."""
        self._edits = {place: edits for place, edits in self._edits.items() if place[0] != chain}
        self.waiting = {place: one for place, one in self.waiting.items() if place[0] != chain}

    def show_waiting(self, waiting: Sequence[Choices], made: str = "") -> None:
        """Shows the first roll that is new, or stays with the one on show. `made` tells of those made."""
        before, editor = self.waiting, self.editor
        self.waiting = now = {self._place(one): one for one in waiting}
        self.made.set(made)
        self.made.setVisible(bool(made))
        self.editor.setVisible(bool(now))
        self.body.setVisible(bool(now or made))
        if not now:
            editor.typed = editor.plan = None
            self.choice.hide()
            return
        shown = self._place(editor.held) if editor.held.kind else None
        if new := [place for place in now if place not in before]:
            self._start(new[0])
        elif shown not in now:
            self._start(next(iter(now)))
        elif now[shown] != before[shown]:
            changed = _differences(before[shown], now[shown])
            editor.held = editor.held.but(**changed)
            self._keep_edits()
        editor.refresh()
        self._show_choice()

    def _place(self, choices: Choices) -> Place:
        return self._forms[choices.kind].place(choices)

    def _start(self, place: Place) -> None:
        choices = self.waiting[place].but(**self._edits.get(place, {}))
        form = self._forms[choices.kind]
        usual = form.kind.waiting(self.editor.desk.state, ())
        # The line goes on from a touched form, and would otherwise mean another roll than the one on show.
        self.editor.start(choices, touched=choices != usual)

    def _keep_edits(self) -> None:
        if clean := self.waiting.get(place := self._place(self.editor.held)):
            self._edits[place] = _differences(clean, self.editor.set_up())
            self._show_choice()

    def _show_choice(self) -> None:
        shown = self.waiting.get(self._place(self.editor.choices), self.editor.choices)
        self.choice.show_waiting(list(self.waiting.values()), shown)


def _who_stops_it(state: State, chain: Chain) -> str:
    own = state.of(Link, chain.id)
    stands = standing(own)
    first = next((one for one in own if stands[one.id] and one.effect == "cancel" and not one.parent), None)
    return _("{name} has stopped it.").format(name=name_of(state, first.who)) if first else ""


class Steps(QWidget):
    def __init__(self, desk: Desk, game_ui: GameUi) -> None:
        super().__init__()
        self._forms, self._due_kind = game_ui.forms, due_kind(desk.state)
        self.reactions = Reactions(desk, game_ui)
        self.first = Step(1, _("Reactions"), self.reactions)
        self.hit = WaitingStep(2, _("Hit"), desk, game_ui, inline=True)
        self.due = WaitingStep(3, _("What follows"), desk, game_ui, inline=False)
        self.done = Button(
            _("Done"), tip=_("Goes back to Check. “React to the last result” opens this chain again.")
        )
        self.stopped = Label("", bold=True)
        words = _("The players will see this hit, unless you tick Secret under More options.")
        self.will_be_seen = Label(words, "secret", 12, wrap=True)
        self.will_be_seen.setContentsMargins(px(26), 0, 0, 0)
        steps = (self.first, self.hit, self.will_be_seen, self.due)
        self.setLayout(column(*steps, row(self.stopped, self.done), None))
        self.hit.editor.planned.connect(self._tell_of_the_hit)
        self._desk, self._chain = desk, Chain(root="")
        desk.asker_changed.connect(self._scroll_soon)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._scroll_soon()

    @property
    def editors(self) -> tuple[RollEditor, ...]:
        return self.reactions.editor, self.hit.editor, self.due.editor

    def waiting_editor(self) -> RollEditor | None:
        """Returns the form of the step that comes next, once the reactions are over."""
        return next((step.editor for step in (self.hit, self.due) if step.waiting), None)

    def show_chain(self, state: State, chain: Chain, reacting: bool, hits: Sequence[Entry]) -> None:
        """Shows a chain, of which these hits have been applied."""
        self._chain = chain
        self.reactions.show_chain(state, chain, reacting)
        self.first.heading.setVisible(bool(chain.victims))
        self.first.body.setContentsMargins(px(26) * bool(chain.victims), 0, 0, 0)
        self.hit.show_waiting(
            [one for form in self._forms.values() for one in form.waiting_in(state, chain.id)],
            "\n".join(say(joined([one.result.title, *one.result.notes, one.result.remark])) for one in hits),
        )
        dues = self._forms[self._due_kind.id].waiting(state) if self._due_kind and chain.settled else ()
        self.due.show_waiting(dues[::-1])
        self.hit.setVisible(bool(chain.victims))
        self.due.setVisible(bool(self.hit.waiting or dues))
        self.done.setVisible(not (reacting or self.waiting_editor()))
        self.stopped.set("" if chain.victims else _who_stops_it(state, chain))
        self.stopped.setVisible(not (chain.victims and self.done.isHidden()))
        self._tell_of_the_hit()

    def _scroll_soon(self) -> None:
        self._desk.afterwards(self._scroll_to_the_button)

    def _scroll_to_the_button(self) -> None:
        """Keeps the amber button in sight in a chain that has grown too long for its panel."""
        asker, view = self._desk.asker, self.parentWidget()
        while view and not isinstance(view, QScrollArea):
            view = view.parentWidget()
        button = next((one.button for one in self.editors if one is asker), self.done)
        if isinstance(view, QScrollArea) and button.isVisible():
            view.ensureWidgetVisible(button, 0, px(10))

    def _tell_of_the_hit(self) -> None:
        plan = self.hit.editor.plan if self.hit.waiting else None
        over = _("has been applied") if self._chain.settled else _("does not land")
        self.hit.about.set(plan.sum if plan else self.hit.editor.advice if self.hit.waiting else over)
        attack = self._desk.entry(self._chain.root) if plan and plan.visibility != "gm_only" else None
        self.will_be_seen.setVisible(bool(attack and attack.visibility in UNTOLD))
        self.due.about.set(
            say(joined([chance_of(plan), plan.needs], " ")) if plan and not self.due.waiting else ""
        )
