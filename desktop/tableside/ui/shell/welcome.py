"""The first thing that a new GM sees: what each game is, with a demo and a new campaign for each."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QLayout, QWidget
from shiboken6 import isValid

from tableside import systems
from tableside.i18n import _
from tableside.storage import Backup
from tableside.systems.from_file.errors import GameFileError
from tableside.ui.base import campaigns
from tableside.ui.base.settings import Settings
from tableside.ui.base.theme import app_icon, px
from tableside.ui.shell.games.cards import GameCard, OwnGameCard, picture
from tableside.ui.shell.games.listing import Listed, all_games, listed_file
from tableside.ui.widgets.boxes import NoticeBox
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.keys import Key, is_enter
from tableside.ui.widgets.label import Heading, Label
from tableside.ui.widgets.lines import column, row
from tableside.ui.widgets.painting import plain_tooltip
from tableside.ui.widgets.scrolling import Scroller
from tableside.ui.widgets.style import restyle
from tableside.ui.widgets.text_field import TextField

_RECENT_SHOWN = 4
_WIDTH = 1260
_CARD_WIDTH = 290
_MOST_COLUMNS = 4


class Welcome(QWidget):
    create_wanted = Signal(str, str)
    demo_wanted = Signal(str)
    browse_wanted = Signal()
    open_wanted = Signal(object)
    restore_wanted = Signal(object)
    backups_wanted = Signal(object)
    language_wanted = Signal()
    make_game_wanted = Signal()
    browse_games_wanted = Signal()
    game_file_dropped = Signal(object)
    edit_wanted = Signal(object, bool)
    """Gives the path of a game file, and whether to check it at once."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.setWindowTitle("Tableside")
        self.setAcceptDrops(True)
        self.cards = {one.source: self._card(one) for one in all_games(settings)}
        """By a shipped game's id, or the path of a file."""
        self.own_game = OwnGameCard()
        self.own_game.make_button.clicked.connect(self.make_game_wanted)
        self.own_game.open_button.clicked.connect(self.browse_games_wanted)
        self._first = self.cards[systems.GAME_IDS[0]].create_button
        self._editors: list[QDialog] = []
        self._opened: Path | None = None
        """The game file that was last opened here."""
        self.name = TextField(_("Name of the new campaign"), _("Optional"), leave_on_enter=False)
        self.name.entered.connect(lambda: self._default().click())
        self._backups: Sequence[Backup] = []
        self._page = page = QWidget()
        lines = column(self._titles(), self._notice(), self._games(), self._foot(settings.recent()), None)
        lines.setContentsMargins(px(24), px(18), px(24), px(16))
        lines.setSpacing(px(12))
        page.setLayout(lines)
        self._scroller = Scroller(page)
        self.setLayout(column(self._scroller))
        self.show_problem("", ())
        self.name.setFocus()

    def show_game_file(self, path: Path) -> None:
        """Gives a game file its card, and checks it."""
        self._opened = path
        card = self._renew_card(path)
        try:
            systems.load_file(path)
        except GameFileError as fault:
            self.show_problem(_("{file} has a fault.").format(file=path.name) + f"\n{fault}", ())
            self.check_button.show()
            self.mend_button.show()
            self._fit()
            self._scroller.verticalScrollBar().setValue(0)
        else:
            self.show_problem("", ())
            QTimer.singleShot(0, card, partial(self._scroller.ensureWidgetVisible, card))

    def follow(self, editor: QWidget, path: Path) -> None:
        """Lists a file that is being edited, and checks it once its editor closes."""
        self._renew_card(path)
        if isinstance(editor, QDialog) and editor not in self._editors:
            self._editors.append(editor)
            editor.finished.connect(lambda: self.show_game_file(path))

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
        self.check_button.hide()
        self.mend_button.hide()
        for card in self.cards.values():
            is_default = card.create_button is self._default() and not backups
            card.create_button.set(card.create_button.text(), "primary" if is_default else "plain")
            if card.game.path:
                restyle(card, box="marked" if card.game.path == self._opened else "panel")
        self._fit()

    def _check_again(self) -> None:
        if self._opened:
            self.show_game_file(self._opened)

    def _default(self) -> Button:
        """Returns the button that Enter presses."""
        card = self.cards.get(str(self._opened))
        return card.create_button if card and not self.problem.text() else self._first

    def _fit(self) -> None:
        room = self.screen().availableSize() * 0.95
        self._place_cards(width := min(px(_WIDTH), room.width()))
        for layout in self._page.findChildren(QLayout):
            layout.invalidate()
        # With room to spare, since a scroll bar would make the text wrap further, and so stay.
        self.resize(width, min(self._page.heightForWidth(width - px(16)), room.height()))
        if (
            self.isVisible()
            and (below := self.frameGeometry().bottom() - self.screen().availableGeometry().bottom()) > 0
        ):
            self.move(self.x(), self.y() - below)

    def take_over(self, earlier: "Welcome") -> None:
        """Carries on from a welcome that was built in another theme."""
        self.name.set(earlier.name.text())
        if earlier._opened:
            self.show_game_file(earlier._opened)
        else:
            self.show_problem(earlier.problem.text(), earlier._backups)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped(event):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.activateWindow()
        for path in _dropped(event):
            (self.open_wanted if path.suffix == campaigns.SUFFIX else self.game_file_dropped).emit(path)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_cards(self.width())

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.close_editors())

    def close_editors(self) -> bool:
        """Returns whether all have closed. An editor that cannot save stays open once, and says so."""
        return all(one.close() for one in self._editors if isValid(one) and one.isVisible())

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
            Label(_("Welcome to Tableside"), size=24, bold=True), Label(promise, "muted", 14, wrap=True)
        )
        words.setSpacing(px(2))
        titles = row(picture(app_icon(), 56), words)
        titles.setSpacing(px(14))
        return titles

    def _notice(self) -> QWidget:
        self.problem = Label("", "bad", wrap=True, icon="warning")
        self.problem.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.check_button, self.mend_button = Button(_("Check again")), Button(_("Edit the file…"))
        self.check_button.clicked.connect(self._check_again)
        self.mend_button.clicked.connect(lambda: self.edit_wanted.emit(self._opened, True))
        self.restore_button, self._earlier = Button(kind="primary"), Button(_("Earlier backups…"))
        self.restore_button.clicked.connect(lambda: self.restore_wanted.emit(self._backups[0]))
        self._earlier.clicked.connect(lambda: self.backups_wanted.emit(self._backups))
        lines = row(self.problem, self.restore_button, self._earlier, self.mend_button, self.check_button)
        lines.setContentsMargins(px(14), px(10), px(14), px(10))
        self._problem_box = NoticeBox()
        self._problem_box.setLayout(lines)
        return self._problem_box

    def _card(self, game: Listed) -> GameCard:
        card = GameCard(game)
        card.create_button.clicked.connect(partial(self._start, game, self._create))
        card.demo_button.clicked.connect(partial(self._start, game, self.demo_wanted.emit))
        card.edit_wanted.connect(lambda: self.edit_wanted.emit(game.path, False))
        return card

    def _renew_card(self, path: Path) -> GameCard:
        """Reads a file's card again, and puts it first among the GM's own."""
        if earlier := self.cards.pop(str(path), None):
            self._grid.removeWidget(earlier)
            earlier.hide()
            earlier.deleteLater()
        shipped = {key: one for key, one in self.cards.items() if not one.game.path}
        self.cards = shipped | {str(path): self._card(listed_file(path))} | self.cards
        self._place_cards(self.width())
        return self.cards[str(path)]

    def _place_cards(self, width: int) -> None:
        """Lays the cards out. The GM's own come last, and the one that offers them fills its row."""
        columns = min(max(1, width // px(_CARD_WIDTH)), _MOST_COLUMNS)
        for place in range(_MOST_COLUMNS):
            self._grid.setColumnStretch(place, place < columns)
        cards: list[QWidget] = [*self.cards.values()]
        cards.insert(len(systems.ids()), self.own_game)
        for place, card in enumerate(cards):
            span = columns - place % columns if card is cards[-1] is self.own_game else 1
            self._grid.removeWidget(card)
            self._grid.addWidget(card, place // columns, place % columns, 1, span)
            if self.isVisible():
                card.show()

    def _games(self) -> QLayout:
        self._grid = QGridLayout()
        self._grid.setSpacing(px(10))
        kept = _("Kept in {folder}, and saved after every action.").format(folder=campaigns.home())
        self.name.setFixedWidth(px(220))
        self.name.setToolTip(plain_tooltip(kept))
        caption = Label(_("Name for a new campaign"), "muted", fixed=True)
        games = column(row(Heading(_("Which game do you play?")), caption, self.name), self._grid)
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
        from tableside.ui.gm.manual_window import open_before_play

        open_before_play(self)

    def _start(self, game: Listed, start: Callable[[str], object]) -> None:
        """Starts a game, unless it is a file with a fault, which is then shown."""
        if game.path:
            self.show_game_file(game.path)
        if not (game.path and self.problem.text()):
            start(game.source)

    def _create(self, source: str) -> None:
        self.create_wanted.emit(self.name.text(), source)


def _dropped(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
