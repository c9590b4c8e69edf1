"""MechWarrior in the GM's window."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tableside.i18n import _
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk, Menu, give_focus
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.systems.mechwarrior.check_form import CheckForm
from tableside.ui.systems.mechwarrior.effort_rows import EffortRows
from tableside.ui.systems.mechwarrior.opposed_form import OpposedForm
from tableside.ui.systems.mechwarrior.outcome import Outcome
from tableside.ui.systems.mechwarrior.questions import ask_for_specialisation
from tableside.ui.systems.mechwarrior.search_form import SearchForm


class Ui(GameUi):
    sheet_commands = ("specialise",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.check, self.opposed, self.search = CheckForm(desk), OpposedForm(desk), SearchForm(desk)
        self.forms = (self.check, self.opposed, self.search)
        self.footers = {"chain": Outcome(desk)}

    def add_commands(self) -> None:
        desk = self.desk

        def on_rows(id: str, title: str, run: Callable[[EffortRows], object], key: str) -> Command:
            def go() -> object:
                return (rows := self._rows()) and run(rows)

            return Command(id, title, go, (key,), Menu.ROLL, "game", lambda: self._rows() is not None)

        def can_be_behind() -> bool:
            return desk.selected is not None and (self.check.on_show or self.search.on_show)

        def can_be_supported() -> bool:
            return desk.selected is not None and self.check.on_show

        def toggle_behind() -> None:
            (self.search if self.search.on_show else self.check).toggle_behind()

        def specialise() -> None:
            if buyer := desk.selected:
                ask_for_specialisation(desk, buyer, self.check.choices().sides[0].skill)

        aim = on_rows("aim", _("Rounds spent aiming"), lambda rows: give_focus(rows.aim), "Shift+H")
        on_roll = partial(Command, menu=Menu.ROLL, group="game")
        desk.commands.add(
            on_rows("applies", _("Specialisation, item or preset…"), EffortRows.pick_what_applies, "Shift+P"),
            replace(aim, enabled=lambda: aim.enabled() and not self.search.on_show),
            on_rows(
                "impossible", _("Impossible, or merely hard"), lambda rows: rows.impossible.open(), "Shift+M"
            ),
            on_roll(
                "supports",
                _("Supporting skills…"),
                self.check.pick_supports,
                ("Y",),
                enabled=can_be_supported,
            ),
            on_roll("behind", _("Behind the screen"), toggle_behind, ("P",), enabled=can_be_behind),
            Command(
                "specialise",
                _("Buy a specialisation…"),
                specialise,
                ("Shift+Y",),
                Menu.COMBATANT,
                "game",
                lambda: desk.selected is not None,
            ),
        )

    def _rows(self) -> EffortRows | None:
        forms = (self.check, self.opposed, self.search)
        return next((form.rows for form in forms if form.on_show and form.is_usable()), None)
