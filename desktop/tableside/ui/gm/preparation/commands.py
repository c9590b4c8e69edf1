"""Commands for the library, for encounters and for random tables."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from tableside import systems
from tableside.exchange.character_file import SUFFIX
from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import say
from tableside.table.preparation.encounters import Encounter, start_encounter
from tableside.table.preparation.library import Character, character_of, keep_combatant
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk, bring_forward
from tableside.ui.gm.check.saved_checks import SavedCheckCommands
from tableside.ui.gm.log.notes import NotesPanel
from tableside.ui.gm.overlay import close_pages
from tableside.ui.gm.preparation import character_files
from tableside.ui.gm.preparation.figures import FigurePicker, bring_to_the_table, cast_in_words
from tableside.ui.gm.screen.handout_commands import HandoutCommands
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick

if TYPE_CHECKING:
    from tableside.ui.gm.preparation.window import PreparationWindow

_PREPARE = "prepare"


class PreparationCommands:
    def __init__(self, desk: Desk, handouts: HandoutCommands, checks: SavedCheckCommands) -> None:
        self.desk, self._handouts, self._checks = desk, handouts, checks
        self._window: PreparationWindow | None = None
        self._places: dict[str, str] = {}
        desk.commands.add(
            Command(
                "preparation",
                _("Prepare encounters"),
                self._toggle,
                ("F4",),
                tip=_("Opens your encounters, the library of characters and your random tables."),
            ),
            Command("library", _("Library of characters"), partial(self.open, "library"), ("Shift+F4",)),
            Command(
                "random_tables",
                _("Write random tables"),
                partial(self.open, "tables"),
                tip=_("Opens the page where you type or paste random tables."),
            ),
            Command("start_encounter", _("Start an encounter…"), self._offer_encounters, ("Ctrl+E",)),
            Command("add_from_library", _("Add from the library…"), self._offer_figures, ("Ctrl+L",)),
            self._for_selected("keep_in_library", _("Keep in the library"), self._keep),
            self._for_selected("save_character", _("Save the character as a file…"), self._save),
            Command("open_character", _("Open a character file…"), self._browse),
        )
        desk.commands.offers.append(self._offers)
        desk.drops[SUFFIX] = self._open_file

    @property
    def window(self) -> "PreparationWindow | None":
        """Returns the preparation window while it is open."""
        window = self._window
        return window if window is not None and isValid(window) and window.isVisible() else None

    def open(self, page: str) -> None:
        from tableside.ui.gm.preparation.attachment_editor import Makers
        from tableside.ui.gm.preparation.window import PreparationWindow

        if (window := self.window) is None:
            close_pages(self.desk.window)
            makers = Makers(self._handouts, self._new_check)
            window = self._window = PreparationWindow(self.desk, self.start, self._places, makers)
            window.open_on(page)
        else:
            window.activateWindow()
            window.turn_to(page)

    def start(self, id: str) -> None:
        desk = self.desk
        with desk.repeating(lambda: self.start(id)):
            if refusal := desk.attempt(start_encounter, id):
                desk.told.emit(refusal, True)
                return
        if window := self.window:
            desk.afterwards(window.leave)
        if desk.state.get(Encounter, id).notes and (notes := desk.window.findChild(NotesPanel)):
            bring_forward(notes)

    def _new_check(self, encounter: str) -> None:
        """Makes way for Check, where the GM sets the check up, and comes back afterwards."""
        if window := self.window:
            self.desk.afterwards(window.leave)
        self._checks.set_up_for(encounter, partial(self.open, "encounters"))

    def _front(self) -> QWidget:
        return self.window or self.desk.window

    def _toggle(self) -> None:
        if (window := self.window) and window.isActiveWindow():
            window.reject()
        else:
            self.open("encounters")

    def _for_selected(self, id: str, title: str, run: Callable[[Combatant], object]) -> Command:
        desk = self.desk
        return Command(
            id,
            title,
            lambda: desk.selected and run(desk.selected),
            enabled=lambda: desk.selected is not None,
        )

    def _offers(self) -> list[Command]:
        # The name leads, so that typing it finds this before an Undo that names it too.
        title = _("{name}: start the encounter")
        return [
            Command(
                f"encounter {one.id}",
                title.format(name=one.name),
                partial(self.start, one.id),
            )
            for one in self.desk.state.all(Encounter)
        ]

    def _offer_encounters(self) -> None:
        state = self.desk.state
        options = [
            Option(one.id, one.name, cast_in_words(state, one), _("played") if one.played else "")
            for one in sorted(state.all(Encounter), key=lambda one: one.played)
        ]
        options.append(Option(_PREPARE, _("Prepare an encounter…"), tone="muted"))

        def take(id: str) -> None:
            if id == _PREPARE:
                self.open("encounters")
            else:
                self.start(id)

        pick(self._front(), _("Start an encounter"), options, take, width=560)

    def _offer_figures(self) -> None:
        def take(character: Character, count: int, hidden: bool) -> None:
            if refusal := bring_to_the_table(self.desk, character, count, hidden):
                self.desk.told.emit(refusal, True)

        FigurePicker(self._front(), _("Add from the library"), self.desk.state, take)

    def _keep(self, combatant: Combatant) -> None:
        desk, before = self.desk, self.desk.state
        if refusal := desk.attempt(keep_combatant, combatant.id, systems.stock_of(desk.state.game)):
            desk.told.emit(refusal, True)
        elif desk.state is not before and (name := desk.table.ledger.undo_name()):
            desk.told.emit(say(name), False)
        else:
            desk.told.emit(_("{name} is in the library.").format(name=combatant.name), False)

    def _save(self, one: Combatant) -> None:
        character_files.offer_to_save(self.desk, self._front(), character_of(one), one.hero, one.real_dice)

    def _browse(self) -> None:
        character_files.offer_to_open(self.desk, self._front())

    def _open_file(self, path: Path) -> None:
        character_files.open_character(self.desk, self._front(), path)
