"""Players see: the live preview, the three states of their screen, and the results held back."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.table.audience import player_view, release, set_mode, view_if_live, withhold
from tableside.table.disclosure import public_line
from tableside.table.feed import Mode, Screen, Waiting
from tableside.ui.commands import Command
from tableside.ui.gm.desk import Desk, Menu
from tableside.ui.player import Placement, PlayerWindow, Preview
from tableside.ui.settings import Settings
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.options import Option
from tableside.ui.widgets.picker import pick_many
from tableside.ui.widgets.select import Select

MODES: dict[Mode, tuple[str, str]] = {
    "live": (_("Live"), "F5"),
    "frozen": (_("Frozen"), "F6"),
    "curtain": (_("Curtain"), "F7"),
}
_DISPLAY = "display:"


class PlayersPanel(QWidget):
    def __init__(self, desk: Desk, window: PlayerWindow, placement: Placement, settings: Settings) -> None:
        super().__init__()
        self.desk, self._window, self._placement, self._settings = desk, window, placement, settings
        self.preview = Preview(window)
        self.where = Select(_("Where the players' window is"), flat=True)
        self.where.picked.connect(self._place)
        self.header = (self.where,)
        self._add_commands()
        self.waiting = Label("", "secret", 12, icon="secret")
        self.if_live = Button(_("As if live"), kind="secret")
        self.if_live.setCheckable(True)
        self.if_live.clicked.connect(self.refresh)
        button = partial(desk.commands.button, show_key=False)
        releases = row(button("release_one", _("Show next")), button("release_all", _("Show all")), None)
        releases.addWidget(button("withhold_all", _("Keep secret"), "secret"))
        self._held = boxed(column(row(self.waiting, self.if_live), releases))
        self.setLayout(column(self.preview, self._held))
        desk.changed.connect(self.refresh)
        placement.changed.connect(self._show_place)
        self.refresh()
        self._show_place()

    def _add_commands(self) -> None:
        desk = self.desk
        for mode, (title, key) in MODES.items():
            checked = partial(lambda mode: desk.state.one(Screen).mode == mode, mode)
            desk.commands.add(
                Command(
                    mode,
                    title,
                    partial(desk.do, set_mode, mode),
                    (key,),
                    Menu.PLAYERS,
                    "mode",
                    checked=checked,
                )
            )

        def command(id: str, title: str, run: Callable[[], object], *keys: str) -> Command:
            return Command(id, title, run, keys, Menu.PLAYERS, "waiting", lambda: bool(self._ids()))

        desk.commands.add(
            command(
                "release_one",
                _("Show the next waiting result"),
                lambda: desk.do(release, self._ids()[:1]),
                "Shift+F5",
            ),
            command("release_some", _("Show some waiting results…"), self._pick_to_release),
            command("release_all", _("Show all waiting results"), lambda: desk.do(release, self._ids())),
            command(
                "withhold_all",
                _("Keep the waiting results secret"),
                lambda: desk.do(withhold, self._ids()),
                "Shift+F6",
            ),
            Command("place", _("Where the players' window is…"), self.where.open, (), Menu.PLAYERS, "window"),
            Command(
                "player_window",
                _("Players' view in a window"),
                lambda: self._place("auto" if self._placement.mode == "window" else "window"),
                ("F9",),
                Menu.PLAYERS,
                "window",
                checked=lambda: self._placement.mode == "window",
            ),
        )

    def _ids(self) -> list[str]:
        return [waiting.id for waiting in self.desk.state.all(Waiting)]

    def refresh(self) -> None:
        state = self.desk.state
        self._window.show_view(player_view(state))
        mode, waiting = state.one(Screen).mode, state.all(Waiting)
        self._held.setVisible(mode != "live" or bool(waiting))
        self.if_live.setVisible(mode != "live")
        if mode == "live":
            self.if_live.setChecked(False)
        self.preview.show_instead(view_if_live(state) if self.if_live.isChecked() else None)
        self.waiting.set(_("{mode}: {n} waiting").format(mode=MODES[mode][0], n=len(waiting)))

    def _pick_to_release(self) -> None:
        options = [Option(one.id, public_line(one.card)) for one in self.desk.state.all(Waiting)]
        pick_many(
            self.desk.window, _("Show the players"), options, (), lambda ids: self.desk.do(release, ids)
        )

    def _show_place(self) -> None:
        placement = self._placement
        status = placement.status()
        options = [
            Option(
                "status",
                f"● {status}" if placement.showing else status,
                tone="good" if placement.showing else "muted",
                enabled=False,
            ),
            Option("auto", _("On the second screen, by itself")),
            Option("window", _("In an ordinary window"), key="F9"),
            Option("off", _("Closed")),
        ]
        if len(displays := placement.displays()) > 2:
            options += [Option(_DISPLAY + name, _("On {display}").format(display=name)) for name in displays]
        self.where.set_options(options)
        self.where.set_value("status")
        if placement.mode != self._settings.text("players/mode"):
            self._settings.set("players/mode", placement.mode)

    def _place(self, choice: str) -> None:
        if choice.startswith(_DISPLAY):
            self._settings.set("players/display", choice.removeprefix(_DISPLAY))
            self._placement.set_preferred(choice.removeprefix(_DISPLAY))
        self._placement.set_mode("window" if choice == "window" else "off" if choice == "off" else "auto")
        self._show_place()
