"""Where the players' window goes: the GM's choice, its commands, and what to do when it cannot be shown."""

from PySide6.QtCore import QObject, Qt

from tableside.i18n import _
from tableside.ui.base.settings import Settings
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.screen.display_signs import identify_displays
from tableside.ui.gm.screen.turned_round import TurnedRound
from tableside.ui.player import Placement
from tableside.ui.player.placing.placement_words import advice, status, warning
from tableside.ui.widgets.cover import Cover
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.select import Select

_DISPLAY = "display:"


class DisplayChoice(QObject):
    def __init__(self, desk: Desk, placement: Placement, settings: Settings) -> None:
        super().__init__(desk.window)
        self._desk, self._placement, self._settings = desk, placement, settings
        self.where = Select(_("Where the players' window is"), flat=True)
        self.where.picked.connect(self._pick)
        self.where.setToolTip(_("Where the players’ screen is. Click to choose another place."))
        self.advice = Label("", "muted", 12)
        desk.commands.add(*self._commands())
        self.turn_round = desk.commands.button("turn_round")
        placement.home = settings.text("gm/display")
        placement.preferred = settings.text("players/display")
        placement.mode = "window" if settings.text("players/mode") == "window" else "auto"
        placement.changed.connect(self._follow)
        self._show()

    def _commands(self) -> list[Command]:
        placement = self._placement
        return [
            Command(
                "turn_round",
                _("Show the players"),
                self._turn_round,
                tip=_("Fills your screen with their view, to be turned round. A click takes you back."),
            ),
            Command("place", _("Choose the players' display…"), self.where.open),
            Command("identify_displays", _("Identify displays"), self._identify),
            Command(
                "swap_displays",
                _("Swap displays"),
                placement.swap,
                ("Shift+F9",),
                placement.can_swap,
            ),
            Command(
                "player_window",
                _("Players' view in a window"),
                lambda: placement.set_mode("auto" if placement.mode == "window" else "window"),
                ("F9",),
                checked=lambda: placement.mode == "window",
            ),
        ]

    def _turn_round(self) -> None:
        if cover := self._desk.window.findChild(Cover, options=Qt.FindChildOption.FindDirectChildrenOnly):
            TurnedRound(cover, self._placement.window)

    def _identify(self) -> None:
        identify_displays(self._desk.window, self._placement)

    def _pick(self, choice: str) -> None:
        placement = self._placement
        if choice in self._desk.commands:
            self._desk.commands.run(choice)
        elif choice.startswith(_DISPLAY):
            placement.choose(choice.removeprefix(_DISPLAY))
        elif choice == "auto":
            placement.choose("")
        else:
            placement.set_mode("window" if choice == "window" else "off")
        self._show()

    def _follow(self) -> None:
        placement = self._placement
        kept = {
            "players/mode": placement.mode,
            "players/display": placement.preferred,
            "gm/display": placement.home,
        }
        for key, value in kept.items():
            if value != self._settings.text(key):
                self._settings.set(key, value)
        self._show()

    def _show(self) -> None:
        placement = self._placement
        options = [
            Option(
                "status",
                f"● {status(placement)}" if placement.showing else status(placement),
                tone="good" if placement.showing else "muted",
                enabled=False,
            )
        ]
        if placement.can_swap():
            yours = placement.gms_display()
            # The GM's own comes last, so that a stray Enter does not swap the displays.
            displays = sorted(enumerate(placement.displays(), 1), key=lambda each: each[1] == yours)
            options += [
                Option(
                    _DISPLAY + name,
                    _("On display {number}: {name}").format(number=number, name=name),
                    _("yours now") if name == yours else "",
                )
                for number, name in displays
            ]
        options += [
            Option("auto", _("On any second screen")),
            Option("window", _("In an ordinary window")),
            Option("off", _("Closed")),
            Option("identify_displays", _("Identify displays")),
            Option(
                "swap_displays",
                _("Swap displays"),
                enabled=placement.can_swap(),
            ),
        ]
        self.where.set_options(options)
        self.where.set_value("status")
        self.advice.set(advice(placement))
        self.advice.setToolTip(warning(placement))
        self.advice.setHidden(not self.advice.text())
        self.turn_round.setVisible(placement.running and not (placement.showing or placement.can_swap()))
