"""The log: every action, to filter, search, reveal and correct."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from tableside.i18n import N_, _
from tableside.key_names import key_of
from tableside.table.core.log import Entry
from tableside.table.core.messages import say
from tableside.table.people.chains import Chain, Link, react_to_entry
from tableside.table.rolls.correction_form import NOTE, correct, correctable, ruling_fields
from tableside.table.rolls.corrections import can_be_ruled, can_rejudge, clear_flag, rejudge, rule
from tableside.table.rolls.telling import TOLD
from tableside.table.secrecy.disclosure import public_line
from tableside.table.secrecy.publishing import Waiting
from tableside.table.secrecy.suspicion import name_warning
from tableside.table.stage.reveals import reveal, reveal_warning, revealed_card
from tableside.table.stage.waiting import release, withhold
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import ChainPlace, Desk, bring_forward, give_focus
from tableside.ui.gm.log.log_list import LogList, detail_of
from tableside.ui.widgets.keys import has_keyboard, leave
from tableside.ui.widgets.lines import column
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick
from tableside.ui.widgets.select import Select
from tableside.ui.widgets.text_field import TextField

_FILTERS: dict[str, tuple[str, Callable[[Entry], bool]]] = {
    "all": (N_("All"), lambda entry: True),
    "play": (N_("Play"), lambda entry: not entry.is_minor),
    "rolls": (N_("Rolls"), lambda entry: entry.topic == "roll"),
    "harm": (N_("Damage"), lambda entry: entry.topic == "resistance"),
    "secret": (N_("Secret"), lambda entry: entry.is_secret),
    "seen": (N_("Shown"), lambda entry: entry.card is not None),
    "flagged": (N_("Flagged"), lambda entry: bool(entry.flag)),
}
_LOOK_BACK = 30


class LogPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.list = LogList(desk)
        self.search = TextField(_("Search the log"), f"{_('Search')}  {key_of('search', '/')}", width=112)
        self.filter = Select(_("Filter the log"), flat=True)
        self.filter.set_options(
            [
                Option(id, _(title))
                for id, (title, _test) in _FILTERS.items()
                if id != "harm" or desk.state.game.tracks
            ]
        )
        self.filter.set_value("all")
        self.header = (self.search, self.filter)
        self.setLayout(column(self.list))
        self._entry_commands = [
            "correct",
            "ruling",
            "reveal",
            "release_entry",
            "withhold_entry",
            "react_to_entry",
            "rejudge",
            "unflag",
        ]
        self._add_commands()
        self.search.textChanged.connect(self._narrow)
        self.search.entered.connect(self._go_to_list)
        self.search.abandoned.connect(self._let_go)
        self.list.abandoned.connect(self._let_go)
        self.filter.picked.connect(self._narrow)
        self.list.reveal_clicked.connect(lambda: self._from_list(self._reveal))
        self.list.actions_wanted.connect(self._offer_actions)
        desk.changed.connect(self._let_go)
        self._narrow()

    def current_entry(self) -> Entry | None:
        """Returns the selected entry, or else the latest result."""
        if entry := self.list.entries.get(self.list.current):
            return entry
        return next(
            (one for one in self.desk.table.ledger.entries(None, _LOOK_BACK) if not one.is_minor), None
        )

    def _add_commands(self) -> None:
        desk = self.desk

        def command(
            id: str, title: str, run: Callable[[Entry], object], test: Callable[[Entry], object]
        ) -> Command:
            def enabled() -> bool:
                return bool((entry := self.current_entry()) and test(entry))

            return Command(id, title, lambda: self._from_list(run), enabled=enabled)

        desk.commands.add(
            command("correct", _("Correct…"), self._correct, lambda entry: not entry.is_minor),
            command(
                "ruling",
                _("Ruling: another outcome…"),
                self._rule,
                lambda entry: can_be_ruled(desk.state, entry),
            ),
            command(
                "reveal",
                _("Reveal…"),
                self._reveal,
                lambda entry: revealed_card(desk.state, entry),
            ),
            command(
                "release_entry",
                _("Show this waiting result"),
                lambda entry: desk.do(release, [entry.id]),
                lambda entry: desk.state.find(Waiting, entry.id),
            ),
            command(
                "withhold_entry",
                _("Keep this waiting result secret"),
                lambda entry: desk.do(withhold, [entry.id]),
                lambda entry: desk.state.find(Waiting, entry.id),
            ),
            command(
                "react_to_entry", _("React to this entry"), self._react, lambda entry: not entry.is_minor
            ),
            command(
                "rejudge",
                _("Judge the same die afresh"),
                lambda entry: desk.do(rejudge, entry.id),
                lambda entry: can_rejudge(desk.state, entry),
            ),
            command(
                "unflag",
                _("Leave it as it is"),
                lambda entry: desk.do(clear_flag, entry.id),
                lambda entry: entry.flag,
            ),
            Command("log", _("Go to the log"), self._go_to_list),
            Command(
                "search",
                _("Search the log"),
                lambda: give_focus(self.search),
                ("Ctrl+F",),
            ),
            Command("filter", _("Filter the log"), self._open_filter),
        )

    def _from_list(self, run: Callable[[Entry], object]) -> None:
        if entry := self.current_entry():
            run(entry)

    def _let_go(self) -> None:
        """Gives the keys back to play after any action, and the entry commands to the latest result."""
        self.search.set("")
        if self.list.current:
            self.list.choose("")
        if has_keyboard(self.list):
            leave(self.list)

    def _go_to_list(self) -> None:
        give_focus(self.list)

    def _open_filter(self) -> None:
        bring_forward(self)
        self.filter.open()

    def _narrow(self) -> None:
        passes, words = _FILTERS[self.filter.value][1], self.search.text().casefold().split()

        def accepts(entry: Entry) -> bool:
            if not passes(entry) or not words:
                return passes(entry)
            text = f"{say(entry.result.title)} {entry.result.description} {detail_of(entry)}".casefold()
            return all(word in text for word in words)

        narrowed = words or self.filter.value != "all"
        self.list.advice = (
            _("Nothing matches.") if narrowed else _("Every roll and action will be listed here.")
        )
        self.list.show_only(accepts)

    def _offer_actions(self) -> None:
        commands, entry = self.desk.commands, self.current_entry()
        options = [
            Option(id, commands[id].title, key=commands.key_text(id))
            for id in self._entry_commands
            if commands[id].enabled()
        ]
        if entry and options:
            pick(self, say(entry.flag or entry.result.title), options, commands.run)

    def _correct(self, entry: Entry) -> None:
        question = self.desk.ask(
            self,
            _("Correct: {title}").format(title=say(entry.result.title)),
            correctable(self.desk.state, entry),
            lambda values: self.desk.attempt(correct, entry.id, values, self.desk.table.rng),
            submit=_("Correct"),
        )
        question.follow(lambda edits: correctable(self.desk.state, entry, edits))

    def _rule(self, entry: Entry) -> None:
        def submit(values: dict[str, Any]) -> str:
            rulings = {key: word for key, word in values.items() if key != NOTE}
            return self.desk.attempt(rule, entry.id, rulings, values[NOTE])

        told = entry.visibility in TOLD
        self.desk.ask(
            self.desk.window,
            _("Ruling on {title}").format(title=say(entry.result.title)),
            ruling_fields(self.desk.state, entry),
            submit,
            note=_("The players see the ruling and its note.")
            if told
            else _("The players do not see this verdict."),
        )

    def _reveal(self, entry: Entry) -> None:
        state = self.desk.state
        public = public_line(revealed_card(state, entry))
        line = _("The players will see: {line}").format(line=public)
        note = f"{line}\n{reveal_warning(state, entry) or name_warning(state, public)}".strip()
        self.desk.ask(
            self,
            _("Reveal"),
            [],
            lambda values: self.desk.attempt(reveal, entry.id),
            submit=_("Reveal"),
            note=note,
        )

    def _react(self, entry: Entry) -> None:
        self.desk.do(react_to_entry, entry.id)
        for chain in self.desk.state.all(Chain):
            links = [link for link in self.desk.state.of(Link, chain.id) if link.entry == entry.id]
            if links or chain.root == entry.id:
                self.desk.move_in_chain(
                    ChainPlace(chain.id, *((links[0].id, links[0].victim) if links else ()))
                )
        self._let_go()
        self.desk.commands.run("react")
