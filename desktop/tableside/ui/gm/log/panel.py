"""The log, with its search and its filter, and the scene notes and random tables on further tabs."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from tableside.i18n import N_, _
from tableside.table.core.log import Entry, added_entries
from tableside.table.core.messages import say
from tableside.table.core.records import Change
from tableside.table.core.timeline import Scene
from tableside.table.preparation.random_tables.kept import RESULT, RandomTable, tables
from tableside.table.stage.log_cards import is_kept_back
from tableside.table.stage.scenes import begins_a_scene
from tableside.ui.base.theme import px
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk, bring_forward, give_focus
from tableside.ui.gm.log.entry_actions import ACTIONS, actions_for
from tableside.ui.gm.log.log_list import LogList
from tableside.ui.gm.log.notes import NotesPanel
from tableside.ui.gm.log.stretch import Sieve
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.keys import has_keyboard, leave
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick
from tableside.ui.widgets.popups.popup import PopupMenu
from tableside.ui.widgets.tabs import Tabs
from tableside.ui.widgets.text_field import TextField

if TYPE_CHECKING:
    from tableside.ui.gm.log.at_hand import AtHand
    from tableside.ui.gm.log.table_rolls import DrawnCard, TablesPanel

_USUAL = "play"
_FILTERS: dict[str, tuple[str, Callable[[Entry], bool]]] = {
    _USUAL: (N_("What happened in the story"), lambda entry: entry.topic not in ("turn", "setup")),
    "all": (N_("Everything, with turns and edits"), lambda entry: True),
    "rolls": (N_("Only rolls"), lambda entry: entry.topic == "roll"),
    "harm": (N_("Only damage and healing"), lambda entry: entry.topic == "resistance"),
    "secret": (N_("Only secrets"), is_kept_back),
    "seen": (N_("Only what the players saw"), lambda entry: entry.card is not None),
    "flagged": (N_("Only entries with a warning"), lambda entry: bool(entry.flag)),
}
_TABS = {"log": _("Log"), "notes": _("Notes"), "tables": _("Tables")}
_LOOK_BACK = 30


class LogPanel(QWidget):
    check_wanted = Signal(object)
    """Carries the `SavedCheck` of the running encounter that is to be set up."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self.filter = desk, _USUAL
        self.list, self.notes = LogList(desk), NotesPanel(desk)
        self.tables: TablesPanel | None = None
        self.at_hand: AtHand | None = None
        self.drawn: DrawnCard | None = None
        self.tabs = Tabs(_("Log and notes"))
        self.tabs.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.tabs.setProperty("narrow", True)
        self.search = TextField(_("Search the log"), _("Search"))
        self.search.setMinimumWidth(px(48))
        self.search.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.filter_button = Button(
            kind="link",
            icon="filter",
            name=_("Filter the log"),
            tip=_("Chooses what the log lists: turns and edits too, or only rolls or secrets"),
        )
        self._only_you = Label(_("only you"), "secret", 12, fixed=True, icon="secret")
        self.header = (self.tabs, None, self.search, self.filter_button, self._only_you)
        self._filter_name, unfilter = Label("", "accent", 12, icon="filter"), Button(_("Reset"), "link")
        self._filtered = boxed(row(self._filter_name, unfilter))
        self._pages = QStackedWidget()
        self._pages.addWidget(boxed(column(self._filtered, self.list)))
        self._pages.addWidget(self.notes)
        self._pages.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._pages.setMinimumHeight(px(48))
        self.column = column()
        self.column.addWidget(self._pages, 1)
        self.setLayout(self.column)
        self._add_commands()
        self.tabs.picked.connect(self._turn_to)
        self._pages.currentChanged.connect(self._show_header)
        self.search.textChanged.connect(self._narrow)
        self.search.entered.connect(self._go_to_list)
        self.search.abandoned.connect(self._let_go)
        self.filter_button.clicked.connect(self._offer_filters)
        unfilter.clicked.connect(lambda: self.set_filter(_USUAL))
        self.list.abandoned.connect(self._let_go)
        self.list.action_picked.connect(self._act_on_current)
        self.list.actions_wanted.connect(self._offer_actions)
        desk.changed.connect(self._let_go)
        desk.changed.connect(self._follow)
        desk.commands.offers.append(self._table_offers)
        self._only_you.hide()
        self.tabs.set_tabs(_TABS, "log")
        self.tabs.ensurePolished()
        # Qt would keep more room for them than they take, and cut the search short.
        self.tabs.setFixedWidth(self.tabs.sizeHint().width())
        self.set_filter(_USUAL)
        self._show_at_hand()

    def current_entry(self) -> Entry | None:
        """Returns the entry that is open, or else the latest result."""
        if id := self.list.current_entry:
            return self.desk.entry(id)
        return next(
            (one for one in self.desk.table.ledger.entries(None, _LOOK_BACK) if not one.is_minor), None
        )

    def correct(self, entry_id: str, anchor: QWidget) -> None:
        self._act("correct", self.desk.entry(entry_id), anchor)

    def rule(self, entry_id: str, anchor: QWidget) -> None:
        self._act("ruling", self.desk.entry(entry_id), anchor)

    def reveal(self, entry_id: str, anchor: QWidget) -> None:
        self._act("reveal", self.desk.entry(entry_id), anchor)

    def set_filter(self, id: str) -> None:
        self.filter = id
        self._filter_name.set(_(_FILTERS[id][0]))
        self._filtered.setVisible(id != _USUAL)
        self._narrow()

    def take_over(self, earlier: "LogPanel") -> None:
        """Carries on where the panel of a window that has been built again left off."""
        self.set_filter(earlier.filter)
        self._turn_to(earlier.tabs.current)
        if notes := earlier.notes.unsaved():
            self.notes.take_over(notes)

    def _add_commands(self) -> None:
        def suits(id: str) -> bool:
            return bool((entry := self.current_entry()) and ACTIONS[id].suits(self.desk.state, entry))

        self.desk.commands.add(
            *(
                Command(id, one.title, partial(self._act_on_current, id), (), partial(suits, id), tip=one.tip)
                for id, one in ACTIONS.items()
            ),
            Command("log", _("Go to the log"), self._go_to_list),
            Command("search", _("Search the log"), self._go_to_search, ("Ctrl+F",)),
            Command(
                "go_to_tables",
                _("Roll on a random table"),
                self._go_to_tables,
                tip=_("Lists the random tables. A click on one rolls on it, in secret."),
            ),
            Command("filter", _("Filter the log"), self._offer_filters),
            Command(
                "dock_notes", _("Scene notes"), self._toggle_notes, ("F3",), checked=self.notes.isVisible
            ),
        )

    def _act(self, id: str, entry: Entry | None, anchor: QWidget) -> None:
        if entry and ACTIONS[id].suits(self.desk.state, entry):
            ACTIONS[id].run(self.desk, entry, anchor)

    def _act_on_current(self, id: str) -> None:
        self._act(id, self.current_entry(), self)

    def _turn_to(self, tab: str) -> None:
        # Qt would hand the keyboard to the first field of the other page.
        if has_keyboard(self._pages) or has_keyboard(self.search):
            leave(self)
        if tab == "tables" and self.tables is None:
            from tableside.ui.gm.log.table_rolls import TablesPanel

            self.tables = TablesPanel(self.desk)
            self._pages.addWidget(self.tables)
        self._pages.setCurrentIndex(list(_TABS).index(tab))

    def _show_header(self, page: int) -> None:
        self.tabs.set_tabs(_TABS, tab := list(_TABS)[page])
        # With all three on show for a moment, the dock would grow wider.
        self._only_you.hide()
        self.search.setVisible(tab == "log")
        self.filter_button.setVisible(tab == "log")
        self._only_you.setVisible(tab != "log")
        self._show_at_hand()

    def _follow(self, change: Change) -> None:
        results = [one for one in added_entries(change.edits) if not one.is_minor or begins_a_scene(one)]
        if results:
            self._show_drawn(next((one for one in results if one.result.title.id == RESULT.id), None))
        elif self.drawn and self.drawn.entry:
            self.drawn.show_entry(self.desk.entry(self.drawn.entry.id))
        self._show_at_hand()

    def _show_at_hand(self) -> None:
        if self.at_hand is None and self.desk.state.one(Scene).encounter:
            from tableside.ui.gm.log.at_hand import AtHand

            self.at_hand = AtHand(self.desk)
            self.at_hand.notes_wanted.connect(lambda: self._turn_to("notes"))
            self.at_hand.check_wanted.connect(self.check_wanted)
            self.column.insertWidget(0, self.at_hand)
        if self.at_hand:
            tab, is_full = self.tabs.current, self.drawn and self.drawn.entry
            self.at_hand.refresh(wanted=tab != "tables", with_notes=tab == "log" and not is_full)

    def _show_drawn(self, entry: Entry | None) -> None:
        """Shows a roll on a table under the list, so that no row moves from under the pointer."""
        if entry and self.drawn is None:
            from tableside.ui.gm.log.table_rolls import DrawnCard

            self.drawn = DrawnCard(self.desk)
            self.drawn.close_button.clicked.connect(self._show_at_hand)
            self.column.insertWidget(self.column.indexOf(self._pages) + 1, self.drawn)
        if self.drawn:
            self.drawn.show_entry(entry)
        if entry:
            bring_forward(self)

    def _go_to_tables(self) -> None:
        self._turn_to("tables")
        bring_forward(self)

    def _table_offers(self) -> Iterator[Command]:
        def roll(table: RandomTable) -> None:
            from tableside.table.preparation.random_tables.rolling import roll_on_table

            self.desk.do(roll_on_table, table, self.desk.table.rng)

        for one in tables(self.desk.state):
            yield Command(f"table {one.id}", _("Roll on {name}").format(name=one.name), partial(roll, one))

    def _toggle_notes(self) -> None:
        self._turn_to("log" if self.notes.isVisible() else "notes")
        bring_forward(self)

    def _let_go(self) -> None:
        """Gives the keys back to play after any action, and the entry commands to the latest result."""
        self.search.set("")
        if self.list.current:
            self.list.choose("")
        if has_keyboard(self.list):
            leave(self.list)

    def _go_to_list(self) -> None:
        give_focus(self.list)

    def _go_to_search(self) -> None:
        self._turn_to("log")
        give_focus(self.search)

    def _offer_filters(self) -> None:
        bring_forward(self.list)
        menu = PopupMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        choices = QActionGroup(menu)
        for id, (title, _test) in _FILTERS.items():
            if id != "harm" or self.desk.state.game.tracks:
                action = choices.addAction(menu.addAction(_(title)))
                action.setCheckable(True)
                action.setChecked(id == self.filter)
                action.triggered.connect(partial(self.set_filter, id))
        # Leftwards from the button, so that it stays on the GM's display.
        corner = self.filter_button.mapToGlobal(self.filter_button.rect().bottomRight())
        corner.setX(corner.x() - menu.sizeHint().width())
        menu.popup(corner)

    def _narrow(self) -> None:
        words = self.search.text().casefold().split()
        # A search finds turns and edits too.
        passes = _FILTERS["all" if words and self.filter == _USUAL else self.filter][1]
        narrowed = words or self.filter not in (_USUAL, "all")
        self.list.advice = (
            _("Nothing matches.") if narrowed else _("What happens will be listed here, the latest first.")
        )
        self.list.show_only(Sieve(passes, tuple(words)))

    def _offer_actions(self) -> None:
        if entry := self.current_entry():
            key = self.desk.commands.key_text
            options = [
                Option(one.id, one.title, key=key(one.id)) for one in actions_for(self.desk.state, entry)
            ]
            if options:
                pick(self, say(entry.flag or entry.result.title), options, self._act_on_current)
