"""The GM's side of the turn timer: setting it, and its count in the status bar."""

import math

from PySide6.QtWidgets import QApplication

from tableside.i18n import N_, _
from tableside.table.core.fields import Number
from tableside.table.core.house_rules import LONGEST_TIMER, house_rules, set_house_rule
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk
from tableside.ui.player import PlayerWindow
from tableside.ui.widgets.label import Label

_USUAL_SECONDS = 60


def timer_command(desk: Desk) -> Command:
    def seconds() -> int:
        return int(house_rules(desk.state)["timer_seconds"])

    def ask() -> None:
        field = Number(
            "seconds",
            N_("Seconds"),
            low=0,
            high=LONGEST_TIMER,
            default=seconds() or _USUAL_SECONDS,
            hint=N_("0 switches it off"),
        )
        desk.ask(
            desk.window,
            _("Turn timer"),
            [field],
            lambda values: desk.attempt(set_house_rule, "timer_seconds", values["seconds"]),
            note=_("It runs for whoever is called on. Only you hear that it ran out."),
        )

    return Command(
        "timer",
        _("Turn timer…"),
        ask,
        ("Ctrl+Shift+T",),
        checked=lambda: seconds() > 0,
        tip=_("Gives whoever is called on a limited time, which the players see running out"),
    )


class TurnTimer(Label):
    """Reads the players' clock, so the two cannot disagree. Only the GM hears that it ran out."""

    def __init__(self, players: PlayerWindow) -> None:
        super().__init__("", "muted", 12, bold=True, fixed=True)
        self._players = players
        self._running = False
        players.motion.timer_moved.connect(self.follow)

    def follow(self) -> None:
        view, was_running = self._players.view, self._running
        timed = bool(view.timer_seconds and view.prompt)
        seconds = math.ceil(self._players.motion.seconds_left()) if timed else 0
        self._running = seconds > 0
        if seconds:
            self.set(f"{seconds // 60}:{seconds % 60:02}", "accent", "")
        elif not timed:
            self.set("", icon="")
        else:
            self.set(_("Time is up"), "bad", "warning")
            if was_running:
                QApplication.beep()
