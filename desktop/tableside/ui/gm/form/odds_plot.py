"""The place of the plot of odds in Check."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QSizePolicy

from tableside.i18n import _
from tableside.table.rolls.kind import Plot
from tableside.ui.base.theme import px
from tableside.ui.widgets.lines import column
from tableside.ui.widgets.plots.plot_holder import PlotHolder

if TYPE_CHECKING:
    from tableside.ui.gm.form.odds_bars import OddsBars


class OddsPlot(PlotHolder):
    picked = Signal(object)
    """A whole number, which may be too large for Qt's own."""

    def __init__(self) -> None:
        super().__init__()
        self.plot: Plot | None = None
        self.bars: OddsBars | None = None
        self._column = column()
        self.setLayout(self._column)
        self.setMaximumHeight(px(170))
        self.setAccessibleName(_("Chart of the odds"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_plot(self, plot: Plot | None) -> None:
        if plot != self.plot:
            self.plot = plot
            self.setAccessibleDescription(plot.caption if plot else "")
            if self.bars:
                self.bars.show_plot(plot)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(160), px(56))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def build(self) -> None:
        from tableside.ui.gm.form.odds_bars import OddsBars

        self.bars = OddsBars()
        self.bars.picked.connect(self.picked)
        self.bars.show_plot(self.plot)
        self._column.addWidget(self.bars)
