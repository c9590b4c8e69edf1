"""Players see: the live preview, the three states of their screen, and the results held back."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.table.core.player_view import PlayerView
from tableside.table.secrecy.disclosure import public_line
from tableside.table.secrecy.publishing import Mode, Screen, Waiting, queue
from tableside.table.stage.modes import set_mode, view_if_live
from tableside.table.stage.waiting import release, withhold
from tableside.ui.base.settings import Settings
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.screen.display_choice import DisplayChoice
from tableside.ui.gm.turn_timer import timer_command
from tableside.ui.player import Placement, PlayerWindow, Preview
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.pictures import stored_picture
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick_many

MODES: dict[Mode, tuple[str, str]] = {
    "live": (_("Live"), "F5"),
    "frozen": (_("Frozen"), "F6"),
    "curtain": (_("Curtain"), "F7"),
}


class PlayersPanel(QWidget):
    def __init__(self, desk: Desk, window: PlayerWindow, placement: Placement, settings: Settings) -> None:
        super().__init__()
        self.desk, self.players_window = desk, window
        self.preview = Preview(window)
        self.displays = DisplayChoice(desk, placement, settings)
        self.header = (self.displays.where,)
        self._add_commands()
        self.waiting = Label("", "secret", 12, icon="secret")
        self.if_live = Button(_("As if live"), kind="secret")
        self.if_live.setCheckable(True)
        self.if_live.clicked.connect(self.refresh)
        button = partial(desk.commands.button, show_key=False)
        releases = row(button("release_one", _("Show next")), button("release_all", _("Show all")), None)
        releases.addWidget(button("withhold_all", _("Keep secret"), "secret"))
        self._held = boxed(column(row(self.waiting, self.if_live), releases))
        self.setLayout(column(self.preview, self.displays.advice, self._held))
        desk.changed.connect(self.refresh)
        self.refresh()

    def _add_commands(self) -> None:
        desk = self.desk
        for mode, (title, key) in MODES.items():
            checked = partial(lambda mode: desk.state.one(Screen).mode == mode, mode)
            desk.commands.add(
                Command(
                    mode,
                    title,
                    partial(self._set_mode, mode),
                    (key,),
                    checked=checked,
                )
            )

        def command(id: str, title: str, run: Callable[[], object], *keys: str) -> Command:
            return Command(id, title, run, keys, lambda: bool(self._ids()))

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
            timer_command(desk),
            *self.displays.commands(),
        )

    def _set_mode(self, mode: Mode) -> None:
        if mode == "curtain":
            # It comes down at once, even if the GM has to be asked about its title.
            self.desk.do(set_mode, mode, titled=False)
        self.desk.do(set_mode, mode)

    def _ids(self) -> list[str]:
        return [waiting.id for waiting in queue(self.desk.state)]

    def refresh(self) -> None:
        state = self.desk.state
        mode, waiting = state.one(Screen).mode, state.all(Waiting)
        self._held.setVisible(mode != "live" or bool(waiting))
        self.if_live.setVisible(mode != "live")
        if mode == "live":
            self.if_live.setChecked(False)
        instead = view_if_live(state) if self.if_live.isChecked() else None
        self.preview.picture_store.stock(instead or PlayerView(), self._picture)
        self.preview.show_instead(instead)
        self.waiting.set(_("{mode}: {n} waiting").format(mode=MODES[mode][0], n=len(waiting)))

    def _picture(self, name: str) -> QImage:
        return stored_picture(self.desk.table.ledger.image(name) or b"")

    def _pick_to_release(self) -> None:
        options = [Option(one.id, public_line(one.card)) for one in queue(self.desk.state)]
        pick_many(
            self.desk.window, _("Show the players"), options, (), lambda ids: self.desk.do(release, ids)
        )
