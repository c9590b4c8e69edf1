"""Players see: the live preview, the three states of their screen, handouts, and the results that wait."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QSizePolicy, QWidget

from tableside.i18n import _
from tableside.table.core.player_view import PlayerView
from tableside.table.secrecy.disclosure import public_line
from tableside.table.secrecy.publishing import Mode, Screen, queue
from tableside.table.stage.modes import set_mode, view_if_live
from tableside.table.stage.waiting import release, withhold
from tableside.ui.base.settings import Settings
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.screen.backdrop_choice import BackdropButton
from tableside.ui.gm.screen.display_choice import DisplayChoice
from tableside.ui.gm.screen.handout_commands import HandoutCommands
from tableside.ui.gm.screen.waiting_list import WaitingList
from tableside.ui.gm.turn_timer import timer_command
from tableside.ui.player import Placement, PlayerWindow, Preview
from tableside.ui.player.window import WIDESCREEN
from tableside.ui.widgets.button import Button, TickBox
from tableside.ui.widgets.chips import Chip, OneOf
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.painting import plain_tooltip
from tableside.ui.widgets.pictures import stored_picture
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick_many

MODES: dict[Mode, tuple[str, str, str]] = {
    "live": (_("Live"), "F5", _("The players see each result at once, and now get all that wait")),
    "frozen": (_("Frozen"), "F6", _("Their screen stays as it is while you work ahead, and results wait")),
    "curtain": (_("Curtain"), "F7", _("The players see only a title or a picture, and results wait")),
}
"""The title of each, its usual key, and what it does."""


class PlayersPanel(QWidget):
    def __init__(self, desk: Desk, window: PlayerWindow, placement: Placement, settings: Settings) -> None:
        super().__init__()
        self.desk = desk
        self.preview = Preview(window)
        self.displays = DisplayChoice(desk, placement, settings)
        self.handouts = HandoutCommands(desk, window)
        self.header = (self.displays.where,)
        self._add_commands()
        self.modes = OneOf(_("State of the players’ screen"), spread=True)
        self.modes.pressed.connect(desk.commands.run)
        picture = Button(_("Picture"), tip=_("Shows the players a picture, or changes the backdrop."))
        picture.clicked.connect(lambda: self.handouts.offer_pictures(picture))
        text = Button(_("Text"), tip=_("Shows the players some text, such as a letter. You see it first."))
        text.clicked.connect(lambda: self.handouts.offer_texts(text))
        clear = desk.commands.button("clear_screen", _("Clear"))
        self.backdrop = BackdropButton(desk, self.preview, self.modes)
        for button in (picture, text, clear, self.displays.turn_round):
            button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.waiting = Label("", "secret", 12, icon="secret")
        self.if_live = TickBox(_("Preview as if live"), _("Look ahead"))
        self.if_live.setToolTip(
            plain_tooltip(_("Shows you, and only you, their screen as it will be once live"))
        )
        self.if_live.clicked.connect(self.refresh)
        self.waiting_list = WaitingList(desk)
        self._held = boxed(column(row(self.waiting, self.if_live), self.waiting_list))
        self._controls = column(
            self.modes,
            row(picture, text, clear),
            self.displays.advice,
            self.displays.turn_round,
            self._held,
        )
        self.setLayout(lines := column(self.preview, self._controls))
        lines.setStretch(0, 1)
        desk.changed.connect(self.refresh)
        self.refresh()

    def sizeHint(self) -> QSize:
        """Returns the size at which the preview fills the width. With less height, the preview shrinks."""
        controls = self._controls.spacing() + self._controls.sizeHint().height()
        width = (self.parentWidget() or self).width()
        return QSize(self.preview.sizeHint().width(), round(width / WIDESCREEN) + controls)

    def _add_commands(self) -> None:
        desk = self.desk
        for mode, (title, key, tip) in MODES.items():
            checked = partial(lambda mode: desk.state.one(Screen).mode == mode, mode)
            desk.commands.add(
                Command(mode, title, partial(self._set_mode, mode), (key,), checked=checked, tip=tip)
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
        mode, waiting = state.one(Screen).mode, queue(state)
        self.modes.set_chips([self._chip(each, each == mode) for each in MODES])
        self._held.setVisible(mode != "live" or bool(waiting))
        self.if_live.setVisible(mode != "live")
        if mode == "live":
            self.if_live.setChecked(False)
        instead = view_if_live(state) if self.if_live.isChecked() else None
        self.preview.picture_store.stock(instead or PlayerView(), self._picture)
        self.preview.show_instead(instead)
        self.waiting.set(_("{mode}: {n} waiting").format(mode=MODES[mode][0], n=len(waiting)))
        self.waiting_list.show_waiting(waiting)

    def _chip(self, mode: Mode, on: bool) -> Chip:
        (title, _usual_key, tip), key = MODES[mode], self.desk.commands.key_text(mode)
        return Chip(mode, title, on, tooltip=f"{tip} ({key})" if key else tip)

    def _picture(self, name: str) -> QImage:
        return stored_picture(self.desk.table.ledger.image(name) or b"")

    def _pick_to_release(self) -> None:
        options = [Option(one.id, public_line(one.card)) for one in queue(self.desk.state)]
        pick_many(
            self.desk.window, _("Show the players"), options, (), lambda ids: self.desk.do(release, ids)
        )
