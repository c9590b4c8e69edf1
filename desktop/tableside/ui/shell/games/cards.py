"""The card of a game, and the one that offers to make or open a game file."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QLayout, QWidget

from tableside.i18n import _
from tableside.paths import resource
from tableside.ui.base.theme import px, tinted_icon
from tableside.ui.shell.games.listing import Listed
from tableside.ui.widgets.boxes import PanelBox
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column, row
from tableside.ui.widgets.painting import plain_tooltip

_LONGEST_SUMMARY = 150


def picture(icon: QIcon, side: int) -> QLabel:
    label = QLabel()
    label.setPixmap(icon.pixmap(QSize(px(side), px(side)), label.devicePixelRatioF()))
    label.setFixedSize(px(side), px(side))
    return label


def titled(emblem: str, title: str, subtitle: str, *beside: QWidget) -> QLayout:
    """Returns an emblem with two lines of words."""
    words = column(Label(title, size=16, bold=True), Label(subtitle, "accent"))
    words.setSpacing(0)
    whole = row(picture(tinted_icon(emblem, "accent", 40), 40), words, *beside)
    whole.setSpacing(px(10))
    return whole


def starting_buttons(title: str) -> tuple[Button, Button]:
    """Returns the buttons for a new campaign of a game, and for its demo."""
    buttons = (
        Button(_("New campaign"), tip=_("Opens an empty table for your own heroes")),
        Button(
            _("Try the demo"),
            "link",
            tip=_("Opens a table that is ready to play, with hints that show you round"),
        ),
    )
    for button in buttons:
        button.setAccessibleDescription(title)
    return buttons


class _Card(PanelBox):
    def _fill(self, head: QLayout, summary: str, tone: str, first: Button, second: Button) -> None:
        if len(summary) > _LONGEST_SUMMARY:
            summary = f"{summary[:_LONGEST_SUMMARY]}…"
        self.summary = Label(summary, tone, 12, wrap=True)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        buttons = row(first, second, None)
        buttons.setSpacing(px(8))
        lines = column(head, self.summary, buttons)
        lines.setStretch(1, 1)
        lines.setSpacing(px(8))
        lines.setContentsMargins(px(14), px(12), px(12), px(12))
        self.setLayout(lines)


class GameCard(_Card):
    edit_wanted = Signal()

    def __init__(self, game: Listed) -> None:
        super().__init__()
        self.game = game
        self.setAccessibleName(game.title)
        self.setToolTip(plain_tooltip(game.credits))
        self.create_button, self.demo_button = starting_buttons(game.title)
        beside = []
        if game.path:
            beside = [edit := Button(_("Edit…"), "link", tip=_("Opens the game’s file in the editor"))]
            edit.setAccessibleDescription(game.title)
            edit.clicked.connect(self.edit_wanted)
        has_emblem = not game.path and resource("icons", f"game-{game.id}.svg").exists()
        emblem = f"game-{game.id if has_emblem else 'own'}"
        head = titled(emblem, game.title, game.known_as, *beside)
        self._fill(head, game.summary, "muted" if game.id else "bad", self.create_button, self.demo_button)


class OwnGameCard(_Card):
    def __init__(self) -> None:
        super().__init__(box="vacant")
        self.setAccessibleName(_("Your own game"))
        self.make_button = Button(_("Make my own game"))
        self.open_button = Button(_("Open a file…"), "link", tip=_("Opens a game file that you have"))
        head = titled("game-own", _("Your own game"), _("No programming needed"))
        words = _("Copy one of these games and change its rules, or drop a game file on this window.")
        self._fill(head, words, "muted", self.make_button, self.open_button)
