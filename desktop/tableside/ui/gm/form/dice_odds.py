"""Works out the odds of free dice, beside the window where they take long."""

from dataclasses import replace
from fractions import Fraction

from PySide6.QtCore import QObject, QTimer, Signal

from tableside.dice import Expression, OddsJob, TooLarge, distribution, is_quick
from tableside.table.rolls.free_dice import Free, with_odds
from tableside.table.rolls.rolling import Plan

_POLL_MILLISECONDS = 20


class DiceOdds(QObject):
    found = Signal()
    """Odds that took long are there."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.at_least: int | None = None
        """The total whose chance the GM has asked for on the plot."""
        self._dice: Expression | None = None
        self._odds: dict[int, Fraction] | None = None
        self._job: OddsJob | None = None
        self._too_large = ""
        self._poll = QTimer(self, interval=_POLL_MILLISECONDS)
        self._poll.timeout.connect(self._collect)

    def added_to(self, plan: Plan | None) -> Plan | None:
        """Returns a plan for free dice with their odds, as far as they are known, and any other as it is."""
        if plan is None or not isinstance(plan.roll.choices, Free):
            self.stop()
            return plan
        if (dice := plan.roll.choices.dice) != self._dice:
            self._work_out(dice)
        return (
            with_odds(plan, self._odds, self.at_least)
            if self._odds
            else replace(plan, warning=self._too_large)
        )

    def stop(self) -> None:
        self._poll.stop()
        if self._job:
            self._job.cancel()
        self._dice, self._odds, self._job, self._too_large, self.at_least = None, None, None, "", None

    def _work_out(self, dice: Expression) -> None:
        self.stop()
        self._dice = dice
        if is_quick(dice):
            self._odds = distribution(dice)
        else:
            self._job = OddsJob(dice)
            self._poll.start()

    def _collect(self) -> None:
        try:
            self._odds = self._job.poll() if self._job else None
        except TooLarge as error:
            self._too_large = error.message
        if self._odds or self._too_large:
            self._poll.stop()
            self._job = None
            self.found.emit()
