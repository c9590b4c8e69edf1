"""The chance, the die needed, the sum and the plot of the roll that is set up."""

from PySide6.QtWidgets import QWidget

from tableside.dice import format_chance
from tableside.table.core.messages import joined, say
from tableside.table.rolls.rolling import Plan
from tableside.ui.gm.form.odds_plot import OddsPlot
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row


def chance_of(plan: Plan) -> str:
    return plan.headline if plan.chance is None else format_chance(plan.chance)


class OddsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.plot_wanted = True
        self.chance, self.needs = Label("", size=32, bold=True), Label("")
        self.sum = Label("", "muted", wrap=True)
        readout = column(None, self.chance, self.needs, self.sum, None)
        readout.setSpacing(0)
        self._readout = boxed(readout)
        self.plot = OddsPlot()
        self.advice = Label("", "muted", 15, wrap=True, align="centre")
        self._line = row(self._readout, self.plot, self.advice)
        self._line.setStretch(0, 6)
        self._line.setStretch(1, 5)
        self.setLayout(self._line)

    def show_plan(self, plan: Plan | None, advice: str) -> None:
        """Shows a plan. `advice` says what to do first while there is none."""
        self.advice.set(advice)
        self.advice.setVisible(plan is None)
        self._readout.setVisible(plan is not None)
        self.plot.setVisible(self.plot_wanted and plan is not None)
        if plan:
            self.chance.set(chance_of(plan))
            self.needs.set(plan.needs)
            self.sum.set(say(joined([plan.sum, plan.hint])))
            self._line.setStretch(1, 10 if plan.plot and plan.plot.first_passing is not None else 5)
            self.plot.show_plot(plan.plot)
