"""MechWarrior in the GM's window."""

from functools import partial

from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.ui.desk.desk import Desk, give_focus
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.systems.mechwarrior.check_form import CheckForm
from tableside.ui.systems.mechwarrior.effort_rows import EffortRows
from tableside.ui.systems.mechwarrior.forms import EffortForm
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
        check, search = self.check, self.search
        on_rows = partial(self.command, when=partial(self.on_show, *self.forms))
        on_rows(
            "applies",
            _("Specialisation, item or preset…"),
            lambda: self._rows().pick_what_applies(),
            "Shift+P",
        )
        aiming = partial(self.on_show, check, self.opposed)
        self.command("aim", _("Rounds spent aiming"), lambda: give_focus(self._rows().aim), "Shift+H", aiming)
        on_rows(
            "impossible", _("Impossible, or merely hard"), lambda: self._rows().impossible.open(), "Shift+M"
        )
        self.command(
            "supports", _("Supporting skills…"), check.pick_supports, "Y", partial(self._rolling, check)
        )
        self.command(
            "behind", _("Behind the screen"), self._toggle_behind, "P", partial(self._rolling, check, search)
        )
        self.command_on_selected("specialise", _("Buy a specialisation…"), self._specialise, "Shift+Y")

    def _rolling(self, *forms: EffortForm) -> bool:
        """Returns whether one of these forms is on show, with someone to roll."""
        return bool(self.desk.selected and self.on_show(*forms))

    def _rows(self) -> EffortRows:
        return self.opposed.rows if self.opposed.on_show else self._solo().rows

    def _solo(self) -> EffortForm:
        return self.search if self.search.on_show else self.check

    def _toggle_behind(self) -> None:
        self._solo().whole.toggle("behind")

    def _specialise(self, buyer: Combatant) -> None:
        ask_for_specialisation(self.desk, buyer, self.check.shown_side().skill)
