"""Reaction chain: one line until a chain opens, and then its steps."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, DueRoll
from tableside.table.core.log import Entry, added_entries, removed_entries
from tableside.table.core.messages import say
from tableside.table.core.records import Change
from tableside.table.core.state import State
from tableside.table.people.chains import (
    Chain,
    Link,
    entries_of,
    interrupted_by,
    unsettled,
)
from tableside.table.rolls import links
from tableside.table.rolls.choosing import people_of
from tableside.table.rolls.logged import roll_of
from tableside.table.rolls.values import Choices
from tableside.ui.desk.desk import Desk, TypedRoll, bring_forward
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.gm.check.hit_reminder import HitReminder, hit_names
from tableside.ui.gm.check.next_roll import begins_anew
from tableside.ui.gm.check.steps import Steps, WaitingStep
from tableside.ui.gm.form.editor import RollEditor
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.keys import has_keyboard, leave
from tableside.ui.widgets.lines import column
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.select import Select

_LOOK_BACK = 20


def _is_over(state: State, chain: Chain) -> bool:
    """Returns whether an attack's hits have all been applied."""
    return bool(chain.victims and chain.settled and not unsettled(state, chain))


class ChainPanel(QWidget):
    """While it is open and no roll of its own waits, Enter folds it."""

    planned = Signal()
    folded_or_opened = Signal()

    def __init__(self, desk: Desk, game_ui: GameUi) -> None:
        super().__init__()
        self.desk, self._game_ui = desk, game_ui
        self.is_open = self._wanted = self._reacting = self._gives_way = False
        self._id = next((one.id for one in reversed(desk.state.all(Chain))), "")
        self._steps: Steps | None = None
        self._typed: TypedRoll | None = None
        self._reminder = HitReminder(desk)
        self.reopen, self.chains = Button(), Select(_("Chains that are open"), flat=True)
        self.header = (self.chains, self.reopen)
        self.chains.setObjectName("chains")
        self.setLayout(column())
        self.reopen.clicked.connect(lambda: self.open(self._id))
        self.chains.picked.connect(self.open)
        desk.changed.connect(self._follow)
        desk.settled.connect(self.refresh)
        desk.asker_changed.connect(self._show_done)
        desk.open_chain = lambda: self._id if self._wanted else ""

    def resume(self) -> None:
        """Opens the chain that play was in the middle of when the campaign was closed."""
        self._go_back_to_play()
        self.refresh()

    @property
    def is_compact(self) -> bool:
        return not self.is_open

    @property
    def steps(self) -> Steps:
        """They are built when a chain first opens, which keeps start-up short."""
        if self._steps is None:
            self._steps = steps = Steps(self.desk, self._game_ui)
            self.layout().addWidget(steps)  # type: ignore[union-attr]
            steps.reactions.begun.connect(self.take)
            steps.reactions.cancelled.connect(self.set_aside)
            steps.done.clicked.connect(self._finish)
            for editor in steps.editors:
                editor.planned.connect(self.planned)
                editor.edited.connect(partial(self._stay_with, editor))
        return self._steps

    def chain(self) -> Chain | None:
        typed = self._chain_of(self._typed.choices, self._typed.state) if self._typed else ""
        return self._state().find(Chain, typed or self._id)

    def root(self) -> Entry | None:
        return self.desk.entry(chain.root) if (chain := self.chain()) else None

    def unrolled(self) -> list[Choices]:
        """Returns what the GM has set up in the open chain, with the step that is in use last."""
        if not (self._wanted and (steps := self._steps)):
            return []
        editors = [step.editor for step in (steps.due, steps.hit) if step.waiting and step.editor.touched]
        return [one.set_up() for one in (*editors, *[steps.reactions.editor] * self._reacting)]

    def takes(self, choices: Choices, state: State | None = None) -> bool:
        """Returns whether a roll is made here and not in Check."""
        form, link, state = self._game_ui.forms[choices.kind], choices.link, state or self.desk.state
        if link:
            return bool(link.chain or link.action_of) and links.is_there(state, link)
        is_due = form.kind.fixed_people and self.is_open and bool(self.steps.due.waiting)
        return is_due or (form.in_chain and any(unsettled(state, one) for one in state.all(Chain)))

    def take(self, choices: Choices) -> None:
        """Sets up a reaction, its action, or the hit."""
        self._drop_reaction(unless=choices.description)
        self._id, self._reacting = self._chain_of(choices, self.desk.state) or self._id, bool(choices.link)
        if choices.link:
            self.steps.reactions.editor.start(choices, touched=True)
        self.open(self._id)
        if not choices.link:
            self._step_for(choices).take(choices)

    def preview(self, typed: TypedRoll | None, gives_way: bool) -> None:
        """Shows the roll that the line holds. It `gives_way` while that is one for Check."""
        if (typed, gives_way) == (self._typed, self._gives_way):
            return
        self._typed, self._gives_way = typed, gives_way
        if typed and typed.choices.link:
            self.steps.reactions.editor.preview(typed)
        self.refresh()
        for editor in self._steps.editors if self._steps else ():
            editor.preview(typed if typed and editor is self._editor_for(typed.choices) else None)

    def open(self, id: str) -> None:
        if id != self._id:
            self._drop_reaction()
        self._id, self._wanted = id, True
        bring_forward(self)
        self.refresh(ask=True)

    def fold(self) -> None:
        self._drop_reaction()
        self._wanted = False
        self.refresh()

    def set_aside(self) -> None:
        if not self._reacting:
            self.fold()
            return
        self._drop_reaction()
        self.refresh(ask=True)

    def asking(self) -> str:
        return _("goes back to the first attack") if self._interrupted() else _("goes back to Check")

    def takes_dice(self) -> bool:
        return False

    def roll(self, typed: str = "") -> None:
        self._finish()

    def refresh(self, ask: bool = False) -> None:
        if self.desk.unsettled:
            return
        state, chain, typed = self._state(), self.chain(), self._typed
        was_open, self.is_open = (
            self.is_open,
            bool(chain and (typed or (self._wanted and not self._gives_way))),
        )
        if chain and self.is_open:
            reacting = self._reacting or bool(typed and typed.choices.link)
            if reacting:
                self.steps.reactions.editor.refresh()
            self.steps.show_chain(state, chain, reacting, self._hits_of(chain))
            self._ask(ask or not was_open)
        elif has_keyboard(self):
            leave(self)
        if self._steps:
            self._steps.setVisible(self.is_open)
        self._show_header(chain)
        if was_open != self.is_open:
            self.updateGeometry()
            self.folded_or_opened.emit()

    def _interrupted(self) -> Chain | None:
        return interrupted_by(self._state(), chain) if (chain := self.chain()) else None

    def _finish(self) -> None:
        """Folds the chain, or after a riposte goes back to the hit that still waits."""
        if earlier := self._interrupted():
            self.open(earlier.id)
        else:
            self.fold()

    def _state(self) -> State:
        return self._typed.state if self._typed else self.desk.state

    def _editor_for(self, choices: Choices) -> RollEditor:
        return self.steps.reactions.editor if choices.link else self._step_for(choices).editor

    def _step_for(self, choices: Choices) -> WaitingStep:
        return self.steps.hit if self._game_ui.forms[choices.kind].in_chain else self.steps.due

    def _chain_of(self, choices: Choices, state: State) -> str:
        reaction = state.find(Link, choices.link.action_of) if choices.link else None
        return reaction.owner if reaction else self._game_ui.forms[choices.kind].place(choices)[0]

    def _hits_of(self, chain: Chain) -> list[Entry]:
        """Returns the hits of a chain that were applied lately, the earliest first."""
        state, forms = self.desk.state, self._game_ui.forms
        recent = self.desk.table.ledger.entries(None, _LOOK_BACK) if chain.settled else ()
        hits = (one for one in recent[::-1] if one.procedure in forms and forms[one.procedure].in_chain)
        return [
            one
            for one in hits
            if (roll := roll_of(state, one)) and self._chain_of(roll.choices, state) == chain.id
        ]

    def _go_back_to_play(self) -> None:
        """Wants the chain open in which the latest thing happened, if one of its hits waits."""
        state = self.desk.state
        for latest in self.desk.table.ledger.entries(None, 1):
            for chain in (one for one in state.all(Chain) if unsettled(state, one)):
                if latest.id in entries_of(state, chain) or latest in self._hits_of(chain):
                    self._id, self._wanted = chain.id, True
                    self._reminder.told_of.discard(chain.id)

    def _ask(self, afresh: bool) -> None:
        """Gives the amber button to the step that comes next, unless the GM is working in another."""
        steps, typed = self.steps, self._typed
        upcoming = steps.reactions.editor if self._reacting else steps.waiting_editor() or self
        in_use = next(
            (one for one in steps.editors if one is self.desk.asker and one.isVisibleTo(steps)), None
        )
        self.desk.ask_at(
            self._editor_for(typed.choices) if typed else upcoming if afresh or not in_use else in_use
        )

    def _show_done(self) -> None:
        if self._steps:
            self._steps.done.set(_("Done"), "primary" if self.desk.asker is self else "plain")

    def _show_header(self, chain: Chain | None) -> None:
        state = self.desk.state
        waiting = [one for one in state.all(Chain) if unsettled(state, one)]
        if not self.is_open and waiting and chain not in waiting:
            chain, self._id = waiting[-1], waiting[-1].id
        self.reopen.set(_("Apply the hit on {name}…").format(name=hit_names(state, chain) if chain else ""))
        self.reopen.setVisible(not self.is_open and chain in waiting)
        roots = [(one, self.desk.entry(one.root)) for one in state.all(Chain)] if self.is_open else []
        self.chains.setVisible(bool(roots[1:]))
        if roots[1:]:
            self.chains.set_options([Option(one.id, say(root.result.title)) for one, root in roots if root])
            self.chains.set_value(self._id)

    def _stay_with(self, editor: RollEditor) -> None:
        """Keeps a roll that was clicked on in sight, also one that the line had brought up."""
        self._id = self._chain_of(editor.held, self.desk.state) or self._id
        self._reacting |= editor is self.steps.reactions.editor
        self._wanted, self._typed = True, None
        self.refresh()

    def _drop_reaction(self, *, unless: str = "") -> None:
        if self._reacting and (text := self.steps.reactions.editor.held.description) not in ("", unless):
            words = _("The reaction “{text}” was not rolled.").format(text=text)
            self.desk.afterwards(partial(self.desk.told.emit, words, False))
        self._reacting = False

    def _follow(self, change: Change) -> None:
        """Opens on whatever happens in a chain, and folds when play goes on elsewhere."""
        state, before, self._typed = self.desk.state, self._id, None
        left = any(isinstance(edit.before, Combatant) and edit.after is None for edit in change.edits)
        records = [edit.record for edit in change.edits if isinstance(edit.record, Chain | Link)]
        ids = [one.owner if isinstance(one, Link) else one.id for one in records]
        rolls = [one for one in added_entries(change.edits) if one.topic == "roll" and one.procedure]
        if begins_anew(change):
            self._wanted = False
        elif (touched := [id for id in ids if state.find(Chain, id)]) and not left:
            self._id, self._wanted = max(touched, key=int), True
            self._reminder.told_of.discard(self._id)
            bring_forward(self)
        elif any(not self._game_ui.forms[one.procedure].kind.fixed_people for one in rolls):
            self._wanted = False
        if not (self._wanted and self.chain()) and removed_entries(change.edits):
            self._wanted = False
            self._go_back_to_play()
        if begins_anew(change) and not self._wanted:
            self._reminder.remind(change)
        is_over = bool((chain := self.chain()) and _is_over(state, chain))
        if is_over and self._wanted and not state.all(DueRoll):
            earlier = self._interrupted()
            self._id, self._wanted = earlier.id if earlier else self._id, bool(earlier)
        if self._reacting:
            held = self.steps.reactions.editor.held
            there = held.link and links.is_there(state, held.link) and people_of(state, held.people)
            reacted = next(filter(links.is_link, rolls), None)
            if reacted or is_over or not (there and self._wanted and self._id == before):
                self._drop_reaction(unless=reacted.result.description if reacted else "")
        if self._steps:
            for editor in self._steps.editors:
                editor.typed = None
            for gone in (edit.record for edit in change.edits if edit.after is None):
                if isinstance(gone, Chain):
                    self._steps.hit.forget(gone.id)
        if (records or self._id != before) and self.is_open:
            self.desk.ask_at(self)
