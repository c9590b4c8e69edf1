"""What a game adds to the GM's window beyond its declared rolls: commands, and a rare display of its own."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QWidget

from tableside.table.core.combatants import Combatant
from tableside.table.rolls.forms import forms_of
from tableside.ui.commands.table import Command, always
from tableside.ui.desk.desk import Desk

Buttons = Sequence[tuple[str, str]]
"""Command ids, each with a short label."""


class GameUi:
    """A game that adds nothing gets this class as it is."""

    panel: QWidget | None = None
    """Stands in Check, under the form."""
    initiative_buttons: Buttons = ()
    card_buttons: Buttons = ()
    """They stand on the card of whoever is selected."""
    form_buttons: Mapping[str, Buttons] = {}
    """They stand in the form, after the control with that key."""
    sheet_commands: Sequence[str] = ()
    """The ids of its commands that are offered on the sheet."""
    link_actions: Sequence[tuple[str, str]] = ()
    """The ids of the rolls that can follow a reaction that has passed, each with its words in the menu."""

    def __init__(self, desk: Desk) -> None:
        self.desk, self.forms = desk, forms_of(desk.state.game)
        self.menu: list[str] = []
        """The ids of its commands, for the game's own submenu of Table."""
        self.person_commands: list[str] = []
        """Those of them that act on whoever is selected."""

    def add_commands(self) -> None:
        return

    def follow_form(self) -> None:
        """Brings `panel` up to date with the campaign and with what is set up in Check."""

    def command(
        self,
        id: str,
        title: str,
        run: Callable[[], object],
        when: Callable[[], object] = always,
        *,
        tip: str = "",
        checked: Callable[[], bool] | None = None,
    ) -> None:
        """Adds a command, which is enabled while `when` gives something true."""
        self.desk.commands.add(
            Command(id, title, run, enabled=lambda: bool(when()), checked=checked, tip=tip)
        )
        self.menu.append(id)

    def command_on_selected(
        self,
        id: str,
        title: str,
        run: Callable[[Combatant], object],
        *,
        tip: str = "",
        checked: Callable[[], bool] | None = None,
    ) -> None:
        desk = self.desk
        self.command(
            id,
            title,
            lambda: desk.selected and run(desk.selected),
            lambda: desk.selected,
            tip=tip,
            checked=checked,
        )
        self.person_commands.append(id)
