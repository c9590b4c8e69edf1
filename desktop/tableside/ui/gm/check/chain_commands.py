"""The commands that open and close a reaction chain, and their buttons in its header."""

from typing import Any

from PySide6.QtCore import QObject

from tableside.i18n import N_, _
from tableside.table.core.fields import Toggle, Words
from tableside.table.people.chains import Chain, Link, close_chain, entries_of, react_to_entry, start_event
from tableside.table.rolls.initiative import INITIATIVE
from tableside.table.stage.questions import ask_for_reactions
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.check.chain import ChainPanel

_LOOK_BACK = 20


class ChainCommands(QObject):
    def __init__(self, desk: Desk, panel: ChainPanel) -> None:
        super().__init__(panel)
        self.desk, self._panel = desk, panel
        self._add_commands()
        self.react = desk.commands.button("react", _("React to the last result"))
        self.something_else = desk.commands.button("event", _("React to something else…"))
        self.close_button = desk.commands.button("close_chain", _("Close"), "link", "cross")
        self.ask_button = desk.commands.button("ask_reactions", _("Ask for reactions"))
        self.header = (self.react, self.something_else, self.ask_button, self.close_button)
        self.ask_button.hide()
        self.close_button.hide()
        panel.folded_or_opened.connect(self._show_buttons)
        desk.reaction_wanted.connect(self._react_to)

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
                "ask_reactions",
                _("Ask for reactions"),
                self._ask_for_reactions,
                enabled=lambda: bool(desk.selection),
                tip=_("Asks on the players’ screen whether anyone reacts."),
            ),
            Command(
                "close_chain",
                _("Close the chain"),
                self._close,
                enabled=lambda: self._panel.chain() is not None,
                tip=_("Ends this chain. A hit that has not been applied is dropped."),
            ),
        )

    def _show_buttons(self) -> None:
        for button in self.header:
            button.setVisible(self._panel.is_open == (button in (self.ask_button, self.close_button)))

    def _ask_for_reactions(self) -> None:
        self.desk.do(ask_for_reactions)
        self.desk.tell_of_delay()

    def _close(self) -> None:
        if chain := self._panel.chain():
            self.desk.do(close_chain, chain.id)

    def _react_to_the_last(self) -> None:
        if self._panel.is_open:
            self._panel.steps.reactions.pick_reactor(None, self._panel.steps.reactions.reactors)
            return
        entries = self.desk.table.ledger.entries(None, _LOOK_BACK)
        latest = next((one for one in entries if not one.is_minor), None)
        if latest and latest.procedure == INITIATIVE.id:
            self.desk.told.emit(_("Nobody can react to initiative. Use “React to something else”."), True)
        elif latest:
            self._react_to(latest.id, False)
        else:
            self.desk.told.emit(_("Nothing has been rolled yet. Use “React to something else”."), True)

    def _react_to(self, id: str, to_a_link: bool = True) -> None:
        self.desk.do(react_to_entry, id)
        state = self.desk.state
        if chain := next((one for one in reversed(state.all(Chain)) if id in entries_of(state, one)), None):
            self._panel.open(chain.id)
            if to_a_link and (
                link := next((one for one in state.of(Link, chain.id) if one.entry == id), None)
            ):
                self._panel.steps.reactions.pick_reactor(link, self._panel)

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
