"""The first thing that a new GM sees: a new campaign, the demo, or a file."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tableside import systems
from tableside.i18n import _
from tableside.storage import Backup
from tableside.ui.base import campaigns
from tableside.ui.base.theme import app_icon, px
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, OneOf
from tableside.ui.widgets.keys import Key, is_enter
from tableside.ui.widgets.label import Heading, Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.text_field import TextField

_RECENT_SHOWN = 4


class Welcome(QWidget):
    create_wanted = Signal(str, str)
    demo_wanted = Signal(str)
    browse_wanted = Signal()
    open_wanted = Signal(object)
    restore_wanted = Signal(object)
    backups_wanted = Signal(object)
    language_wanted = Signal()

    def __init__(self, recent: Sequence[Path]) -> None:
        super().__init__()
        self.setWindowTitle("Tableside")
        self.game = systems.GAME_IDS[0]
        self.games = OneOf(_("Game"))
        self.games.pressed.connect(self._choose_game)
        self._choose_game(self.game)
        self.name = TextField(_("Name of the new campaign"), _("Name your campaign"), leave_on_enter=False)
        self.name.entered.connect(self._create)
        self.create_button = Button(_("New campaign"), "primary")
        self.create_button.clicked.connect(self._create)
        self.demo_button, browse = Button(_("Play the demo"), icon="die"), Button(_("Open a campaign…"))
        self.demo_button.clicked.connect(lambda: self.demo_wanted.emit(self.game))
        browse.clicked.connect(self.browse_wanted)
        self.language_button = Button(_("Language…"), kind="link")
        self.language_button.clicked.connect(self.language_wanted)
        self.manual_button = Button(_("Manual"), "link")
        self.manual_button.clicked.connect(self._open_manual)
        self.problem = Label("", "bad", wrap=True, icon="warning")
        self._backups: Sequence[Backup] = []
        self.restore_button, self._earlier = Button(kind="primary"), Button(_("Earlier backups…"))
        self.restore_button.clicked.connect(lambda: self.restore_wanted.emit(self._backups[0]))
        self._earlier.clicked.connect(lambda: self.backups_wanted.emit(self._backups))
        self._offer = boxed(row(self.restore_button, self._earlier, None))
        self._offer.hide()
        titles = column(
            Label("Tableside", size=28, bold=True),
            Label(_("Sums and odds on your screen; only what is public on the players'."), "muted"),
        )
        titles.setContentsMargins(px(76), 0, 0, px(18))
        page = column(
            titles,
            Heading(_("Game")),
            self.games,
            Label(""),
            Heading(_("Start your own")),
            row(self.name, self.create_button),
            Label(
                _("Kept in {folder}, and saved after every action.").format(folder=campaigns.home()),
                "muted",
                12,
            ),
            Label(""),
            Heading(_("Or")),
            row(self.demo_button, browse, None, self.manual_button, self.language_button),
        )
        for path in recent[:_RECENT_SHOWN]:
            link = Button(path.stem, kind="link")
            link.clicked.connect(lambda _checked, path=path: self.open_wanted.emit(path))
            page.addLayout(row(link, Label(str(path.parent), "muted", 12)))
        page.addWidget(self.problem)
        page.addWidget(self._offer)
        page.addStretch()
        page.setContentsMargins(px(32), px(30), px(32), px(16))
        page.setSpacing(px(8))
        self.setLayout(page)
        self.resize(px(620), self.sizeHint().height())
        self.name.setFocus()

    def show_problem(self, problem: str, backups: Sequence[Backup]) -> None:
        """Shows a problem, and offers any backups.

        `backups` are those of the refused file, the newest good one first.
        """
        self.problem.set(problem)
        self._backups = backups
        self._offer.setVisible(bool(backups))
        self._earlier.setVisible(len(backups) > 1)
        if backups:
            self.restore_button.set(_("Restore the backup of {date}").format(date=backups[0].date))
            self.restore_button.setFocus()
        self.create_button.set(_("New campaign"), "plain" if backups else "primary")
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and isinstance(focused := self.focusWidget(), Button):
            focused.click()
        elif is_enter(event):
            self.name.setFocus()
        elif event.key() == Key.Key_F1:
            self._open_manual()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            app_icon().paint(painter, px(30), px(28), px(64), px(64))

    def _open_manual(self) -> None:
        from tableside.ui.gm.manual_window import open_first_page

        open_first_page(self)

    def _create(self) -> None:
        self.create_wanted.emit(self.name.text(), self.game)

    def _choose_game(self, id: str) -> None:
        self.game = id
        self.games.set_chips([Chip(each, _(title), each == id) for each, title in systems.titles().items()])
