"""MechWarrior's own commands."""

from collections.abc import Mapping

from tableside.i18n import _
from tableside.systems.mechwarrior.records import Efforts
from tableside.systems.mechwarrior.rolls.late_observers import LATE_LOOK
from tableside.ui.desk.game_ui import Buttons, GameUi
from tableside.ui.systems.mechwarrior.questions import ask_for_situation, ask_for_specialisation


class Ui(GameUi):
    sheet_commands = ("specialise",)
    form_buttons: Mapping[str, Buttons] = {
        "situations": (("situation", _("New…")),),
        "observers": (("look_later", _("Someone looks later…")),),
    }

    def add_commands(self) -> None:
        desk = self.desk
        self.command(
            "situation",
            _("Name a bonus or penalty…"),
            lambda: ask_for_situation(desk),
            lambda: isinstance(desk.held_roll.choices, Efforts),
            tip=_("Adds one with a name of its own, such as smoke, and can keep it for later rolls."),
        )
        self.command(
            "look_later",
            _("Someone looks later…"),
            lambda: desk.roll_wanted.emit(self.forms[LATE_LOOK.id].opening(desk.state, desk.selection)),
            lambda: desk.selection,
            tip=_("Lets an observer roll against the margin of someone who hid something earlier."),
        )
        self.command_on_selected(
            "specialise",
            _("Buy a specialisation…"),
            lambda buyer: ask_for_specialisation(desk, buyer),
            tip=_("Spends skill points on a bonus for one use of a skill."),
        )
