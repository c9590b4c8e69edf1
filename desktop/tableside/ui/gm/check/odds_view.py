"""The chance, the die needed, the sum and the plot of the roll on show."""

from PySide6.QtWidgets import QWidget

from tableside.dice import format_chance
from tableside.i18n import _
from tableside.table.rolls.rolling import Plan
from tableside.ui.base.settings import Settings
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.check.odds_plot import OddsPlot
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row


class OddsView(QWidget):
    def __init__(self, desk: Desk, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._plot_wanted = settings.flag("gm/plot", True)
        self.chance, self.needs = Label("", size=36, bold=True), Label("")
        self.sum = Label("", "muted", 12, wrap=True)
        readout = column(None, self.chance, self.needs, self.sum, None)
        readout.setSpacing(0)
        self._readout = boxed(readout)
        self.plot = OddsPlot()
        self.advice = Label("", "muted", wrap=True, align="centre")
        self.setLayout(line := row(self._readout, self.plot, self.advice))
        line.setStretch(0, 4)
        line.setStretch(1, 5)
        self.fold = Button(kind="link")
        self.fold.clicked.connect(self._toggle_plot)
        desk.commands.add(
            Command(
                "plot",
                _("Plot of the odds"),
                self._toggle_plot,
                checked=lambda: self._plot_wanted,
            )
        )

    def show_plan(self, plan: Plan | None, advice: str) -> None:
        """`advice` says what to do first while there is no plan."""
        self.advice.set(advice)
        self.advice.setVisible(plan is None)
        self._readout.setVisible(plan is not None)
        if plan:
            self.chance.set(plan.headline if plan.chance is None else format_chance(plan.chance))
            self.needs.set(plan.needs)
            self.sum.set(plan.sum)
            self.plot.show_plot(plan.plot)
        self._show_fold()

    def _show_fold(self) -> None:
        self.plot.setVisible(self._plot_wanted and self.advice.isHidden())
        self.fold.set(_("Fold the plot") if self._plot_wanted else _("Show the plot"))

    def _toggle_plot(self) -> None:
        self._plot_wanted = not self._plot_wanted
        self._settings.set("gm/plot", self._plot_wanted)
        self._show_fold()
