"""Reaction chain: one line until a chain opens, and then its steps."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tableside.i18n import N_, _
from tableside.table.core.combatants import Combatant, DueRoll
from tableside.table.core.fields import Toggle, Words
from tableside.table.core.log import Entry
from tableside.table.core.messages import say
from tableside.table.core.records import Change
from tableside.table.core.state import State
from tableside.table.people.chains import (
    Chain,
    Link,
    close_chain,
    outcome,
    react_to_entry,
    start_event,
    unsettled,
)
from tableside.table.rolls import links
from tableside.table.rolls.choosing import people_of
from tableside.table.rolls.values import Choices
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk, TypedRoll, bring_forward
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.gm.check.next_roll import added_entries
from tableside.ui.gm.check.steps import Steps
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
        self._add_commands()
        self.reopen, self.chains = Button(), Select(_("Chains that are open"), flat=True)
        self.react = desk.commands.button("react", _("React to the last result"))
        self.something_else = desk.commands.button("event", _("React to something else…"))
        self.close_button = desk.commands.button("close_chain", _("Close"), "link", "cross")
        self.header = (self.chains, self.reopen, self.react, self.something_else, self.close_button)
        self.chains.setObjectName("chains")
        self.setLayout(column())
        self.reopen.clicked.connect(lambda: self.open(self._id))
        self.chains.picked.connect(self.open)
        desk.changed.connect(self._follow)
        desk.turn_began.connect(self._follow_turn)
        desk.settled.connect(self.refresh)
        desk.asker_changed.connect(self._show_done)
        desk.reaction_wanted.connect(self._react_to)

    def resume(self) -> None:
        """Opens the chain that play was in the middle of when the campaign was closed."""
        chain, latest = self.chain(), self.desk.table.ledger.entries(None, 1)
        if chain and latest and unsettled(self.desk.state, chain):
            self._wanted = latest[0].id in self._entries(chain)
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
            steps.reactions.editor.edited.connect(self._keep_reacting)
            steps.done.clicked.connect(self.fold)
            for editor in steps.editors:
                editor.planned.connect(self.planned)
        return self._steps

    def chain(self) -> Chain | None:
        link = self._typed and self._typed.choices.link
        return self._state().find(Chain, link.chain if link and link.chain else self._id)

    def root(self) -> Entry | None:
        return self.desk.entry(chain.root) if (chain := self.chain()) else None

    def takes(self, choices: Choices, state: State | None = None) -> bool:
        """Returns whether a roll is made here and not in Check."""
        form, link, state = self._game_ui.forms[choices.kind], choices.link, state or self.desk.state
        if link:
            return bool(link.chain or link.action_of) and links.is_there(state, link)
        is_due = form.kind.fixed_people and self.is_open and bool(self.steps.due.waiting)
        return is_due or (form.in_chain and any(unsettled(state, one) for one in state.all(Chain)))

    def take(self, choices: Choices) -> None:
        """Sets up a reaction, its action, or the hit."""
        if link := choices.link:
            self._id, self._reacting = link.chain or self.desk.state.get(Link, link.action_of).owner, True
            self.steps.reactions.editor.start(choices, touched=True)
        self.open(self._id)
        if not link:
            self._editor_for(choices).start(choices, touched=True)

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
        return _("goes back to Check")

    def takes_dice(self) -> bool:
        return False

    def roll(self, typed: str = "") -> None:
        self.fold()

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
            self.steps.show_chain(state, chain, reacting)
            self._ask(ask or not was_open)
        elif has_keyboard(self):
            leave(self)
        if self._steps:
            self._steps.setVisible(self.is_open)
        self._show_header(chain)
        if was_open != self.is_open:
            self.updateGeometry()
            self.folded_or_opened.emit()

    def _add_commands(self) -> None:
        desk = self.desk
        desk.commands.add(
            Command(
                "react",
                _("React to the last result"),
                self._react_to_the_last,
                enabled=lambda: bool(desk.selection),
                tip=_("Lets someone answer what was just rolled."),
            ),
            Command(
                "event",
                _("React to something else…"),
                self._ask_for_event,
                enabled=lambda: bool(desk.selection),
                tip=_("Lets people react to something that nobody rolled for, such as a falling chandelier."),
            ),
            Command(
                "close_chain",
                _("Close the chain"),
                lambda: desk.do(close_chain, self._id),
                enabled=lambda: self.chain() is not None,
                tip=_("Ends this chain. A hit that has not been applied is dropped."),
            ),
        )

    def _state(self) -> State:
        return self._typed.state if self._typed else self.desk.state

    def _entries(self, chain: Chain) -> set[str]:
        own = self.desk.state.of(Link, chain.id)
        return {chain.root, *(id for link in own for id in (link.entry, link.action_entry))}

    def _editor_for(self, choices: Choices) -> RollEditor:
        steps, in_chain = self.steps, self._game_ui.forms[choices.kind].in_chain
        return steps.reactions.editor if choices.link else steps.hit.editor if in_chain else steps.due.editor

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
        self.reopen.set(
            _("Apply the hit on {name}…").format(name=self._hit_names(chain))
            if chain in waiting
            else _("Open again")
        )
        self.reopen.setVisible(not self.is_open and chain in waiting)
        for button in (self.react, self.something_else):
            button.setVisible(not self.is_open)
        self.close_button.setVisible(self.is_open)
        roots = [(one, self.desk.entry(one.root)) for one in state.all(Chain)] if self.is_open else []
        self.chains.setVisible(bool(roots[1:]))
        if roots[1:]:
            self.chains.set_options([Option(one.id, say(root.result.title)) for one, root in roots if root])
            self.chains.set_value(self._id)

    def _hit_names(self, chain: Chain | None) -> str:
        state = self.desk.state
        targets = (
            (outcome(state.of(Link, chain.id), one).target for one in unsettled(state, chain))
            if chain
            else ()
        )
        return say(tuple(one.label for one in people_of(state, targets)))

    def _keep_reacting(self) -> None:
        link = self.steps.reactions.editor.held.link
        self._reacting, self._wanted, self._typed = True, True, None
        self._id = link.chain if link and link.chain else self._id

    def _drop_reaction(self) -> None:
        if self._reacting and (text := self.steps.reactions.editor.held.description):
            self.desk.told.emit(_("The reaction “{text}” was not rolled.").format(text=text), False)
        self._reacting = False

    def _follow(self, change: Change) -> None:
        """Opens on whatever happens in a chain, and folds when play goes on elsewhere."""
        state, self._typed = self.desk.state, None
        left = any(isinstance(edit.before, Combatant) and edit.after is None for edit in change.edits)
        records = [edit.record for edit in change.edits if isinstance(edit.record, Chain | Link)]
        ids = [one.owner if isinstance(one, Link) else one.id for one in records]
        rolls = [one for one in added_entries(change) if one.topic == "roll"]
        if (touched := [id for id in ids if state.find(Chain, id)]) and not left:
            self._id, self._wanted = max(touched, key=int), True
            bring_forward(self)
        elif any(not self._game_ui.forms[one.procedure].kind.fixed_people for one in rolls if one.procedure):
            self._drop_reaction()
            self._wanted = False
        if self._reacting:
            held = self.steps.reactions.editor.held
            there = held.link and links.is_there(state, held.link) and people_of(state, held.people)
            self._reacting = bool(there) and not any(one.parent for one in rolls)
        for editor in self._steps.editors if self._steps else ():
            editor.typed = None
        if (chain := self.chain()) and _is_over(state, chain):
            self._reacting = False
            self._wanted &= bool(state.all(DueRoll))
        if records and self.is_open:
            self.desk.ask_at(self)

    def _follow_turn(self) -> None:
        state, was_open = self.desk.state, self._wanted
        self.fold()
        if was_open and (chain := self.chain()) and unsettled(state, chain):
            words = _("The hit on {name} has not been applied. It waits in Reaction chain.")
            self.desk.afterwards(lambda: self.desk.told.emit(words.format(name=self._hit_names(chain)), True))

    def _react_to_the_last(self) -> None:
        if self.is_open:
            self.steps.reactions.pick_reactor(None, self.steps.reactions.reactors)
        elif latest := next(
            (one for one in self.desk.table.ledger.entries(None, _LOOK_BACK) if not one.is_minor), None
        ):
            self._react_to(latest.id, False)
        else:
            self.desk.told.emit(_("Nothing has been rolled yet. Use “React to something else”."), True)

    def _react_to(self, id: str, to_a_link: bool = True) -> None:
        self.desk.do(react_to_entry, id)
        state = self.desk.state
        if chain := next((one for one in reversed(state.all(Chain)) if id in self._entries(one)), None):
            self.open(chain.id)
            if to_a_link and (
                link := next((one for one in state.of(Link, chain.id) if one.entry == id), None)
            ):
                self.steps.reactions.pick_reactor(link, self)

    def _ask_for_event(self) -> None:
        fields = [
            Words("what", N_("What happens"), hint=N_("Such as: a purse is being stolen")),
            Toggle("public", N_("Show the players")),
        ]

        def start(values: dict[str, Any]) -> str:
            return self.desk.attempt(start_event, values["what"], values["public"])

        self.desk.ask(
            self.something_else, _("Something to react to"), fields, start, submit=_("Choose who reacts")
        )
