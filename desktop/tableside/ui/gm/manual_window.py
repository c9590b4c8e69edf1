"""Opens the manual, at the page for what the GM is looking at."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QDialog, QDockWidget, QWidget

from tableside import systems
from tableside.i18n import _
from tableside.table.core.game import Game
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.overlay import Overlay
from tableside.ui.manual.book import FIRST_PAGE, pages
from tableside.ui.manual.view import ManualView
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.lines import column
from tableside.ui.widgets.popups.popup import close_popups

OWN_GAME = "own-game"
PLACES = {
    "initiative": "fights",
    "resistances": "damage",
    "check": "{game}",
    "chain": "reactions",
    "players": "screens",
    "log": "log",
    "NotesPanel": "preparing#take-notes-on-a-scene",
    "TablesPanel": "random-tables",
    "TablePage": "random-tables",
    "plot": "export#see-a-fight-as-a-chart",
    "forecast": "forecast",
    "ForecastView": "forecast",
    "SheetPage": "{game}",
    "HouseRulesPage": "{game}",
    "PreparationWindow": "preparing",
    "JournalWindow": "journal",
    "ImportPage": "import",
    "RestoreDialog": "files#restore-a-backup",
    "LineField": "lines",
    "KeyEditor": "shortcuts",
    "GameEditor": OWN_GAME,
    "GameFilePage": OWN_GAME,
}
"""By a dock's id, or a window's class."""
_WIDTH, _HEIGHT = 1100, 760


class ManualWindow(Overlay):
    is_of_campaign = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.setWindowTitle(_("Manual"))
        self.view = ManualView(self.done_button)
        self.setLayout(column(self.view))

    def reopening(self) -> Callable[[Desk], object]:
        return partial(open_manual, place=self.view.place)


def open_manual(desk: Desk, place: str = "") -> None:
    place = place or _place_of(QApplication.focusWidget()) or _place_of(QApplication.widgetAt(QCursor.pos()))
    close_popups()
    manual = next((each for each in desk.window.findChildren(ManualWindow) if each.isVisible()), None)
    if manual is None:
        manual = ManualWindow(desk)
        manual.show_over(QSize(px(_WIDTH), px(_HEIGHT)))
    if place or not manual.view.place:
        manual.view.open_at(place.format(game=_page_of(desk.state.game)))
    manual.raise_()
    manual.activateWindow()


def _page_of(game: Game) -> str:
    return game.id if game.id in systems.ids() and game.id in pages() else OWN_GAME


def open_before_play(welcome: QWidget, place: str = FIRST_PAGE) -> None:
    """Opens the manual before there is a campaign, and so anything to cover."""
    window, done = QDialog(welcome), Button(_("Done"), "primary")
    window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    window.setWindowTitle(_("Manual"))
    window.setLayout(column(view := ManualView(done)))
    done.clicked.connect(window.reject)
    view.search.abandoned.connect(window.reject)
    window.resize(QSize(px(_WIDTH), px(_HEIGHT)).boundedTo(welcome.screen().availableSize() * 0.9))
    window.show()
    window.activateWindow()
    view.open_at(place)


def _place_of(widget: QWidget | None) -> str:
    while widget is not None:
        name = widget.objectName() if isinstance(widget, QDockWidget) else type(widget).__name__
        if name in PLACES:
            return PLACES[name]
        widget = widget.parentWidget()
    return ""
