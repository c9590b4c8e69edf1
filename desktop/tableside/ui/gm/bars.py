"""The toolbar, the notices under it, and the status bar."""

from collections.abc import Callable
from textwrap import shorten

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStatusBar, QToolBar, QWidget

from tableside.i18n import _
from tableside.storage import CampaignFile
from tableside.table.core.messages import joined, say
from tableside.table.core.timeline import waiting_longest
from tableside.table.secrecy.publishing import Screen
from tableside.table.stage.unseen import going_live_shows
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.log.notes import NotesPanel
from tableside.ui.gm.top_bar import TopBar
from tableside.ui.gm.turn_timer import TurnTimer
from tableside.ui.player import PlayerWindow
from tableside.ui.widgets.announcing import announce
from tableside.ui.widgets.boxes import NoticeBox
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, row

_FREEZES = {
    "undo": _("The players' screen is frozen, because undo would show them something new: {what}"),
    "redo": _("The players' screen is frozen, because redo would show them something new: {what}"),
    "jump": _("The players' screen is frozen, because that play would show them something new: {what}"),
    "earlier": _(
        "The players have not seen all that undo or redo brought back. Going live would show: {what}"
    ),
}
_LONGEST_NEWS = 260


def strip(name: str, content: QWidget) -> QToolBar:
    bar = QToolBar(name)
    bar.setObjectName(name)
    bar.setMovable(False)
    bar.setContentsMargins(0, 0, 0, 0)
    bar.toggleViewAction().setVisible(False)
    content.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    bar.addWidget(content)
    return bar


class Toolbar:
    """The top bar, and under it the notices about the campaign's file."""

    def __init__(self, desk: Desk, campaign: CampaignFile, line: QWidget) -> None:
        self._campaign = campaign
        self.top = top = TopBar(desk, line)
        self.title, self.time, self.undo = top.title, top.time, top.undo
        self.bar = strip("toolbar", top)
        self.warning = Label("", wrap=True)
        self._dismiss = Button(_("OK"))
        self._dismiss.clicked.connect(self._forget_notice)
        self._save_as = desk.commands.button("save_as")
        self._banner = banner = _Banner()
        self._offers: dict[Button, Callable[[str], bool]] = {}
        self._notice_line = row(self.warning, self._save_as, self._dismiss)
        self._notice_line.setContentsMargins(px(10), px(5), px(10), px(5))
        banner.setLayout(self._notice_line)
        self.warning_bar = strip("warning", banner)

    def offer(self, title: str, run: Callable[[], object], suits: Callable[[str], bool]) -> None:
        """Adds a button that stands beside each notice that it `suits`."""
        button = Button(title)
        button.clicked.connect(lambda: run())
        self._notice_line.insertWidget(1, button)
        self._offers[button] = suits
        self.refresh()

    def refresh(self) -> None:
        campaign = self._campaign
        self.top.refresh(campaign.path.stem)
        if campaign.trouble:
            self.warning.set(campaign.trouble, "bad", "warning")
        else:
            self.warning.set(self._words(), "text", "warning" if campaign.caution else "")
        self._banner.set_alarming(bool(campaign.trouble))
        self._save_as.setVisible(bool(campaign.trouble))
        self._dismiss.setVisible(bool(campaign.notice) and not campaign.trouble)
        for button, suits in self._offers.items():
            button.setVisible(not campaign.trouble and suits(campaign.notice))
        self.warning_bar.setVisible(bool(self.warning.text()))
        if self.warning.text():
            self._banner.fit()

    def is_up_to_date(self) -> bool:
        return self.warning.text() == self._words()

    def _words(self) -> str:
        campaign = self._campaign
        return campaign.trouble or f"{campaign.caution} {campaign.notice}".strip()

    def _forget_notice(self) -> None:
        self._campaign.notice = ""
        self.refresh()


class _Banner(NoticeBox):
    """Red only while work is not being saved, so that red keeps its meaning."""

    def fit(self) -> None:
        """A toolbar asks for the height of wrapped text at a width of its own guessing."""
        self.setFixedHeight(self.heightForWidth(self.window().width() - px(8)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Resizing again from inside this event would leave the words without a place.
        QTimer.singleShot(0, self, self.fit)


class FreezeNotice:
    """Says what undo or redo would have shown the players, while their screen is frozen for that."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.news = Label("", "secret", wrap=True, icon="secret")
        self.take_back, self.go_live = Button(_("Take the undo back")), Button(_("Go live"), kind="secret")
        self.take_back.clicked.connect(self._take_back)
        self.go_live.clicked.connect(lambda: desk.commands.run("live"))
        self._banner = _Banner()
        self._banner.set_alarming(False)
        self._banner.setLayout(words := row(self.news, self.take_back, self.go_live))
        words.setContentsMargins(px(10), px(5), px(10), px(5))
        self.bar = strip("freeze", self._banner)

    def _take_back(self) -> None:
        """Steps back until the screen is live again, however many steps have been taken since it froze."""
        back = "redo" if self._way() == "undo" else "undo"
        before = None
        while self._way() and before is not self.desk.state:
            before = self.desk.state
            self.desk.commands.run(back)

    def _way(self) -> str:
        return self.desk.state.one(Screen).frozen_by

    def refresh(self) -> None:
        way, news = self._way(), going_live_shows(self.desk.state)
        self.bar.setVisible(bool(news))
        if news:
            self.news.set(
                _FREEZES[way].format(what=shorten(" · ".join(news), _LONGEST_NEWS, placeholder="…"))
            )
            self.take_back.set(_("Take the redo back") if way == "redo" else _("Take the undo back"))
            self.take_back.setVisible(way in ("undo", "redo"))
            self._banner.fit()


class StatusBar(QStatusBar):
    def __init__(self, desk: Desk, campaign: CampaignFile, players: PlayerWindow, notes: NotesPanel) -> None:
        super().__init__()
        self.desk, self._campaign, self._notes = desk, campaign, notes
        self.saved, self.message = Label("", "muted", 12, fixed=True), Label("", "muted", 12)
        self.timer = TurnTimer(players)
        self.about = Label("", "muted", 12, align="right")
        line = row(self.saved, self.message, self.timer, self.about)
        line.setContentsMargins(px(8), 0, px(8), 0)
        line.setSpacing(px(14))
        line.setStretchFactor(self.message, 2)
        self.setSizeGripEnabled(False)
        self.addPermanentWidget(boxed(line), 1)
        desk.told.connect(self.tell)
        notes.problem_changed.connect(self._show_what_is_saved)

    def tell(self, words: str, refusal: bool = False) -> None:
        self.message.set(words, "bad" if refusal else "text", "warning" if refusal else "")
        announce(self.message, words)

    def _show_what_is_saved(self) -> None:
        if self._campaign.trouble:
            self.saved.set(_("Not saved in the campaign file"), "bad")
        elif self._notes.problem.text():
            self.saved.set(_("Scene notes not saved"), "bad")
        else:
            self.saved.set(_("✓ Saved"), "muted")

    def refresh(self) -> None:
        state = self.desk.state
        self._show_what_is_saved()
        longest = waiting_longest(state)
        waiting = _("waiting longest: {name}").format(name=longest.label) if longest else ""
        self.about.set(say(joined([_(state.game.title), waiting])))
        self.timer.follow()
        self.message.set("")
