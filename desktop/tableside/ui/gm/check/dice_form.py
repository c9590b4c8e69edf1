"""The form of Check for any dice."""

from dataclasses import replace
from fractions import Fraction

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from tableside.dice import (
    DiceError,
    Expression,
    OddsJob,
    TooLarge,
    distribution,
    is_quick,
    parse,
    written,
)
from tableside.i18n import _
from tableside.table.core.state import Refusal
from tableside.table.rolls.free_dice import Free, with_odds
from tableside.table.rolls.rolling import Plan
from tableside.table.rolls.values import Answer, Side
from tableside.ui.desk.desk import Desk, give_focus
from tableside.ui.desk.game_ui import RollForm
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.lines import caption, column, row
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.select import Select
from tableside.ui.widgets.text_field import TextField

_GM = "gm"
_USUAL_DICE = [
    written(dice) for dice in ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d20 adv", "d20 dis", "d%")
]
_POLL_MILLISECONDS = 20


class FreeDiceForm(RollForm):
    id, title, key = "dice", _("Dice"), "X"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("What the roll is for"))
        self.who = Select(_("Who rolls"), bold=True)
        self.who.set_value(_GM)
        self.dice = TextField(_("Dice"), _("2d6+3, 4d6k3, d20 adv, 3d6!"))
        self.dice.set(written("d20"))
        self.usual = Chips(_("Usual dice"))
        self._at_least: int | None = None
        self._dice: Expression | None = None
        self._odds: dict[int, Fraction] | None = None
        self._job: OddsJob | None = None
        self._too_large = ""
        self._poll = QTimer(self, interval=_POLL_MILLISECONDS)
        self._poll.timeout.connect(self._collect)
        rows = (row(caption(_("Who")), self.who, self.text), row(caption(_("Dice")), self.dice))
        self.setLayout(column(*rows, row(caption(""), self.usual), None))
        for signal in (self.who.picked, self.text.textEdited, self.dice.textEdited):
            signal.connect(self.edited)
        self.usual.pressed.connect(self._use)
        self.dice.entered.connect(self._enter)

    def begin(self) -> None:
        give_focus(self.dice)
        self.dice.selectAll()

    def parts(self) -> dict[str, QWidget]:
        return {"who": self.who, "text": self.text, "target": self.dice}

    def refresh(self) -> None:
        options = [Option(_GM, _("The GM")), *self.desk.people()]
        self.who.set_options(options)
        if self.who.value not in (option.id for option in options):
            self.who.set_value(_GM)
        self.usual.set_chips([Chip(dice, dice, dice == self.dice.text().strip()) for dice in _USUAL_DICE])

    def choices(self) -> Free:
        side = Side(who="" if self.who.value == _GM else self.who.value)
        return Free(sides=(side,), expression=self.dice.text(), description=self.text.text().strip())

    def take(self, choices: Free) -> None:
        self.refresh()
        self.who.set_value(choices.who or _GM)
        self.dice.set(written(choices.expression))
        self.text.set(choices.description)

    def plan(self, link: Answer | None = None) -> Plan:
        try:
            plan = super().plan(link)
        except Refusal:
            self._stop()
            raise
        if (dice := parse(self.dice.text())) != self._dice:
            self._work_out(dice)
        return (
            with_odds(plan, self._odds, self._at_least)
            if self._odds
            else replace(plan, warning=self._too_large)
        )

    def pick_on_plot(self, value: int) -> None:
        plot = self.plan().plot
        self._at_least = None if value == self._at_least or not plot or plot.names else value
        self.edited.emit()

    def rolled(self) -> None:
        self.text.set("")

    def hideEvent(self, event: QHideEvent) -> None:
        if self._job:
            self._stop()

    def _use(self, dice: str) -> None:
        self.dice.set(dice)
        self.edited.emit()

    def _enter(self) -> None:
        try:
            parse(self.dice.text())
        except DiceError as error:
            self.dice.show_error(error.message)
            if error.position is not None:
                QTimer.singleShot(0, self.dice, lambda at=error.position: self.dice.setSelection(at, 1))

    def _work_out(self, dice: Expression) -> None:
        self._stop()
        self._dice = dice
        if is_quick(dice):
            self._odds = distribution(dice)
        else:
            self._job = OddsJob(dice)
            self._poll.start()

    def _stop(self) -> None:
        self._poll.stop()
        if self._job:
            self._job.cancel()
        self._dice, self._odds, self._job, self._too_large, self._at_least = None, None, None, "", None

    def _collect(self) -> None:
        try:
            self._odds = self._job.poll() if self._job else None
        except TooLarge as error:
            self._too_large = error.message
        if self._odds or self._too_large:
            self._poll.stop()
            self._job = None
            self.edited.emit()
