"""The card that leads a newcomer through a demo, one hint at a time."""

from PySide6.QtGui import QResizeEvent

from tableside.i18n import _
from tableside.table.core.records import Change
from tableside.ui.base.settings import Settings
from tableside.ui.base.theme import px
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk, bring_forward
from tableside.ui.widgets.announcing import announce
from tableside.ui.widgets.boxes import PanelBox
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row

_DISMISSED = "hints/dismissed"


class HintCard(PanelBox):
    """Moves on as the GM follows each hint. The settings keep how far they have come in each game."""

    def __init__(self, desk: Desk, settings: Settings) -> None:
        super().__init__(box="hint")
        self._desk, self._settings = desk, settings
        self._hints, self._key = desk.state.game.hints(), f"hints/{desk.state.game.id}"
        is_fresh = desk.table.ledger.next_undo() is None and desk.table.ledger.next_redo() is None
        reached = settings.text(self._key)
        self.step = int(reached[:4]) if reached.isdecimal() and not is_fresh else 0
        """One past the last hint is the farewell, and beyond that the card is gone."""
        self.setAccessibleName(_("Hint"))
        self.title, self.clicks = Label("", "accent", bold=True), Label("", size=12, wrap=True)
        self.line = Label("", size=12, bold=True, wrap=True)
        self.skip = Button(_("Skip"), "link", tip=_("Goes on to the next hint"))
        self.skip.clicked.connect(lambda: self._go_to(self.step + 1))
        dismiss = Button(
            kind="link",
            icon="cross",
            name=_("Dismiss the hints"),
            tip=_("Dismisses the hints. Help has them again."),
        )
        dismiss.clicked.connect(self._dismiss)
        for button in (self.skip, dismiss):
            button.setFixedHeight(px(20))
        self._own_campaign = desk.commands.button("new", _("Start your own campaign…"))
        self._typed = boxed(row(Label(_("Or type:"), "muted", 12, fixed=True), self.line))
        (heading := row(self.title, self.skip, dismiss)).setSpacing(0)
        lines = column(heading, self.clicks, self._typed, self._own_campaign)
        lines.setSpacing(px(3))
        lines.setContentsMargins(px(9), px(4), px(5), px(7))
        self.setLayout(lines)
        desk.commands.add(Command("demo_hints", _("Show the demo’s hints again"), self._start_again))
        desk.changed.connect(self._follow)
        self._settings.set(self._key, str(self.step))
        self._show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._keep_whole()

    def _keep_whole(self) -> None:
        """Has the log give way in a low panel, where Qt would cut the wrapped words."""
        self.setMinimumHeight(self.heightForWidth(self.width()))

    def _is_on(self) -> bool:
        return 0 < len(self._hints) >= self.step and not self._settings.flag(_DISMISSED, False)

    def _follow(self, change: Change) -> None:
        if (
            self.step < len(self._hints)
            and not self.isHidden()
            and self._hints[self.step].is_followed(change)
        ):
            self._go_to(self.step + 1)

    def _go_to(self, step: int) -> None:
        while step < len(self._hints) and not self._hints[step].applies(self._desk.state):
            step += 1
        self.step = step
        self._settings.set(self._key, str(step))
        self._show()
        if self._is_on():
            announce(self, f"{self.title.text()}. {self.clicks.text()}")

    def _dismiss(self) -> None:
        if self.step < len(self._hints):
            self._settings.set(_DISMISSED, True)
        self._go_to(len(self._hints) + 1)

    def _start_again(self) -> None:
        self._settings.set(_DISMISSED, False)
        self._go_to(0)
        bring_forward(self)

    def _show(self) -> None:
        hint = self._hints[self.step] if self.step < len(self._hints) else None
        if hint:
            wording = _("{step} of {steps}: {title}")
            self.title.set(wording.format(step=self.step + 1, steps=len(self._hints), title=hint.title))
            self.clicks.set(hint.clicks)
            self.line.set(hint.line)
        else:
            self.title.set(_("That is all you need"))
            self.clicks.set(_("Play on here as long as you like. Point at anything to read what it does."))
        self.skip.setVisible(hint is not None)
        self._typed.setVisible(hint is not None)
        self._own_campaign.setVisible(hint is None)
        self._keep_whole()
        # Shown before it has a parent, the card would be a window.
        if self.parentWidget() or not self._is_on():
            self.setVisible(self._is_on())
