"""The first thing that a new GM sees: what each game is, with a demo and a new campaign for each."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QWidget

from tableside import systems
from tableside.i18n import _
from tableside.paths import resource
from tableside.storage import Backup
from tableside.table.core.game import Game
from tableside.ui.base import campaigns
from tableside.ui.base.theme import app_icon, px, tinted_icon
from tableside.ui.widgets.boxes import NoticeBox, PanelBox
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.keys import Key, is_enter
from tableside.ui.widgets.label import Heading, Label
from tableside.ui.widgets.lines import column, row
from tableside.ui.widgets.painting import plain_tooltip
from tableside.ui.widgets.scrolling import Scroller
from tableside.ui.widgets.text_field import TextField

_RECENT_SHOWN = 4
_WIDTH = 880


def _picture(icon: QIcon, side: int) -> QLabel:
    label = QLabel()
    label.setPixmap(icon.pixmap(QSize(px(side), px(side)), label.devicePixelRatioF()))
    label.setFixedWidth(px(side))
    label.setAlignment(Qt.AlignmentFlag.AlignTop)
    return label


class GameCard(PanelBox):
    def __init__(self, game: Game) -> None:
        super().__init__()
        title, emblem = _(game.title), f"game-{game.id}"
        self.setAccessibleName(title)
        self.demo_button = Button(
            _("Try the demo"), tip=_("Opens a table that is ready to play, with hints that show you round")
        )
        self.create_button = Button(_("New campaign"), tip=_("Opens an empty table for your own heroes"))
        for button in (self.demo_button, self.create_button):
            button.setAccessibleDescription(title)
        self.summary = Label(_(game.summary) if game.summary else "", "muted", wrap=True)
        words = column(Label(title, size=17, bold=True), self.summary, None)
        words.addSpacing(px(4))
        words.addLayout(row(self.create_button, self.demo_button, None))
        words.setSpacing(px(4))
        emblem = emblem if resource("icons", f"{emblem}.svg").exists() else "die"
        whole = row(_picture(tinted_icon(emblem, "accent", 44), 44), words)
        whole.setSpacing(px(14))
        whole.setContentsMargins(px(16), px(16), px(16), px(16))
        self.setLayout(whole)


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
        self.cards = {id: GameCard(systems.game(id)) for id in systems.ids()}
        self._first = self.cards[systems.GAME_IDS[0]].create_button
        self.name = TextField(_("Name of the new campaign"), _("Optional"), leave_on_enter=False)
        self.name.entered.connect(self._first.click)
        self._backups: Sequence[Backup] = []
        self._page = page = QWidget()
        lines = column(self._titles(), self._notice(), self._games(), self._foot(recent), None)
        lines.setContentsMargins(px(28), px(26), px(28), px(20))
        lines.setSpacing(px(18))
        page.setLayout(lines)
        self.setLayout(column(Scroller(page)))
        self.show_problem("", ())
        self.name.setFocus()

    def show_problem(self, problem: str, backups: Sequence[Backup]) -> None:
        """Shows a problem, and offers any backups.

        `backups` are those of the refused file, the newest good one first.
        """
        self.problem.set(problem)
        self._backups = backups
        self._problem_box.setVisible(bool(problem))
        self.restore_button.setVisible(bool(backups))
        self._earlier.setVisible(len(backups) > 1)
        if backups:
            self.restore_button.set(_("Restore the backup of {date}").format(date=backups[0].date))
            self.restore_button.setFocus()
        self._first.set(self._first.text(), "plain" if backups else "primary")
        room = self.screen().availableSize() * 0.95
        width = min(px(_WIDTH), room.width())
        # With room to spare, since a scroll bar would make the text wrap further, and so stay.
        self.resize(width, min(self._page.heightForWidth(width - px(16)), room.height()))

    def take_over(self, earlier: "Welcome") -> None:
        """Carries on from a welcome that was built in another theme."""
        self.name.set(earlier.name.text())
        self.show_problem(earlier.problem.text(), earlier._backups)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and isinstance(focused := self.focusWidget(), Button):
            focused.click()
        elif is_enter(event):
            self.name.setFocus()
        elif event.key() == Key.Key_F1:
            self._open_manual()

    def _titles(self) -> QLayout:
        promise = _(
            "Your screen does the sums and keeps the secrets. A second screen shows the players the rest."
        )
        words = column(
            Label(_("Welcome to Tableside"), size=26, bold=True), Label(promise, "muted", 14, wrap=True)
        )
        words.setSpacing(px(2))
        titles = row(_picture(app_icon(), 64), words)
        titles.setSpacing(px(14))
        return titles

    def _notice(self) -> QWidget:
        self.problem = Label("", "bad", wrap=True, icon="warning")
        self.restore_button, self._earlier = Button(kind="primary"), Button(_("Earlier backups…"))
        self.restore_button.clicked.connect(lambda: self.restore_wanted.emit(self._backups[0]))
        self._earlier.clicked.connect(lambda: self.backups_wanted.emit(self._backups))
        lines = column(self.problem, row(self.restore_button, self._earlier, None))
        lines.setContentsMargins(px(14), px(10), px(14), px(10))
        self._problem_box = NoticeBox()
        self._problem_box.setLayout(lines)
        return self._problem_box

    def _games(self) -> QLayout:
        grid = QGridLayout()
        grid.setSpacing(px(10))
        for place, (id, card) in enumerate(self.cards.items()):
            grid.addWidget(card, place // 2, place % 2)
            grid.setColumnStretch(place % 2, 1)
            card.demo_button.clicked.connect(lambda _checked, id=id: self.demo_wanted.emit(id))
            card.create_button.clicked.connect(partial(self._create, id))
        kept = _("Kept in {folder}, and saved after every action.").format(folder=campaigns.home())
        self.name.setFixedWidth(px(220))
        self.name.setToolTip(plain_tooltip(kept))
        caption = Label(_("Name for a new campaign"), "muted", fixed=True)
        games = column(row(Heading(_("Which game do you play?")), caption, self.name), grid)
        games.setSpacing(px(10))
        return games

    def _foot(self, recent: Sequence[Path]) -> QLayout:
        browse = Button(_("Open a campaign…"))
        browse.clicked.connect(self.browse_wanted)
        self.manual_button, self.language_button = Button(_("Manual")), Button(_("Language…"))
        self.manual_button.clicked.connect(self._open_manual)
        self.language_button.clicked.connect(self.language_wanted)
        foot = row(browse)
        for path in recent[:_RECENT_SHOWN]:
            foot.addWidget(link := Button(path.stem, "link", tip=_("Opens {path}").format(path=path)))
            link.clicked.connect(lambda _checked, path=path: self.open_wanted.emit(path))
        foot.addStretch()
        foot.addLayout(row(self.manual_button, self.language_button))
        return foot

    def _open_manual(self) -> None:
        from tableside.ui.gm.manual_window import open_first_page

        open_first_page(self)

    def _create(self, game_id: str) -> None:
        self.create_wanted.emit(self.name.text(), game_id)
