"""Draws with pyqtgraph in which round a fight is likely to end, and who wins it then."""

import pyqtgraph as pg

from tableside.forecast.answer import Answer
from tableside.i18n import _
from tableside.ui.base.theme import colour, px
from tableside.ui.widgets.plots.plot_view import PlotView, axis_font

_FEWEST_ROUNDS, _SHARE_SHOWN = 6, 0.99
_STEPS = (1, 2, 5, 10, 20, 50)
_MOST_LABELS = 9


class RoundBars(PlotView):
    """The party's wins stand on the line, and its defeats hang below it, so that colour need not tell."""

    def __init__(self) -> None:
        super().__init__()
        self.ci.setContentsMargins(0, px(3), 0, 0)
        self._axis = self.add_axis("bottom", overhang=px(20))
        self._axis.setHeight(px(17))
        self.wins, self.defeats = (
            pg.BarGraphItem(x=[0], height=[0], width=0.84, pen=pg.mkPen(None), brush=colour(hue))
            for hue in ("good", "bad")
        )
        for item in (self.wins, self.defeats, pg.InfiniteLine(0, 0, pg.mkPen(colour("border")))):
            self.field.addItem(item)
        self._legend = [
            pg.TextItem(words, colour(hue), anchor=anchor)
            for words, hue, anchor in ((_("↑ wins"), "good", (1, 0)), (_("↓ loses"), "bad", (1, 1)))
        ]
        for words in self._legend:
            words.setFont(axis_font())
            words.textItem.document().setDocumentMargin(0)
            self.field.addItem(words)

    def show_answer(self, answer: Answer) -> None:
        last = max(answer.rounds_for(_SHARE_SHOWN), _FEWEST_ROUNDS)
        won, lost = answer.won[:last], answer.lost[:last]
        rounds = list(range(1, len(won) + 1))
        self.wins.setOpts(x=rounds, height=list(won))
        self.defeats.setOpts(x=rounds, height=[-share for share in lost])
        # Each half keeps room for its word, to the right of the bars.
        least = max(*won, *lost, 0.01) / 2
        right, top, bottom = last * 1.2 + 0.6, max(*won, least), -max(*lost, least)
        self.field.setRange(xRange=(0.4, right), yRange=(bottom, top), padding=0)
        for words, height in zip(self._legend, (top, bottom), strict=True):
            words.setPos(right, height)
        step = next(each for each in _STEPS if last <= each * _MOST_LABELS)
        self._axis.setTicks([[(number, str(number)) for number in range(step, last + 1, step)]])
