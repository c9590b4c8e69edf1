"""Shows the forecast of one fight, and has it worked out again whenever that fight changes."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale, QSize, Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from tableside.forecast.answer import Answer, chance_in_words
from tableside.forecast.question import Question
from tableside.i18n import _, language
from tableside.ui.base.theme import px
from tableside.ui.gm.forecast.forecaster import Forecaster
from tableside.ui.widgets.announcing import announce
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Heading, Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.painting import plain_tooltip
from tableside.ui.widgets.plots.plot_holder import PlotHolder
from tableside.ui.widgets.popups.popup import Popup
from tableside.ui.widgets.scrolling import Scroller

if TYPE_CHECKING:
    from tableside.ui.gm.forecast.round_bars import RoundBars

_MOST_HEROES = 8
_POPUP_WIDTH = 460


class _RoundsPlot(PlotHolder):
    def __init__(self) -> None:
        super().__init__()
        self.bars: RoundBars | None = None
        self._answer: Answer | None = None
        self.setMinimumSize(px(150), px(64))
        self.setAccessibleName(_("Chart of the round in which the fight ends"))
        tip = _("The round in which the fight ends. Wins stand above the line, and defeats hang below it.")
        self.setToolTip(plain_tooltip(tip))

    def show_answer(self, answer: Answer) -> None:
        self._answer = answer
        self.setAccessibleDescription(answer.length)
        if self.bars:
            self.bars.show_answer(answer)

    def build(self) -> None:
        from tableside.ui.gm.forecast.round_bars import RoundBars

        self.bars = RoundBars()
        self.setLayout(column(self.bars))
        if self._answer:
            self.bars.show_answer(self._answer)


class ForecastView(QWidget):
    """It works only while it is in sight."""

    def __init__(self) -> None:
        super().__init__()
        self.answer: Answer | None = None
        self.is_working = False
        self._question: Question | None = None
        self._forecaster = Forecaster(self)
        self._forecaster.answered.connect(self._show)
        self.message = Label("", "muted", 12, wrap=True)
        self.wins, self.change = Label("", size=22, bold=True, fixed=True), Label("", "muted", 12)
        self.length, self.warning = Label("", size=12), Label("", "accent", 12, wrap=True, icon="warning")
        self.plot, self.heroes = _RoundsPlot(), QGridLayout()
        self.heroes.setVerticalSpacing(0)
        self.heroes.setHorizontalSpacing(px(10))
        self.assumed = Button(_("Assumptions"), tip=_("Shows the tactics behind these numbers"))
        self.assumed.clicked.connect(self._open_assumptions)
        parts = (
            column(
                row(Label(_("The party wins"), "muted", 12, wrap=True), self.assumed), self.wins, self.change
            ),
            column(self.length, self.plot),
            column(Label(_("Chance to fall"), "muted", 12), self.heroes),
        )
        for part in parts:
            part.setSpacing(0)
        self._figures = boxed(column(*parts))
        self.setLayout(column(self.message, self._figures, self.warning))
        self._show("")

    def follow(self, question: Question | str) -> None:
        """Shows the answer to a question, or else the reason why none can be asked."""
        if isinstance(question, str):
            self._rest()
            self._show(question)
        elif question != self._question:
            if not (self.answer and self._question and self._question.is_of_same_fight(question)):
                self._show(_("Playing the fight through…"))
            self._question, self.is_working = question, True
            self.wins.set(self.wins.text(), "muted")
            self.change.set(_("Playing the fight through…"))
            self._forecaster.ask(question)

    def hideEvent(self, event: QHideEvent) -> None:
        self._rest()

    def _rest(self) -> None:
        self._forecaster.stop()
        self._question = None

    def _show(self, answer: Answer | str) -> None:
        before, self.answer = self.answer, None if isinstance(answer, str) else answer
        self.is_working = False
        self.message.set(answer if isinstance(answer, str) else "")
        self.warning.set(" ".join(self.answer.warnings()) if self.answer else "")
        for label in (self.message, self.warning):
            label.setVisible(bool(label.text()))
        self._figures.setVisible(bool(self.answer))
        if isinstance(answer, str):
            return
        wins, was = answer.party_wins.text, before.party_wins.text if before else ""
        self.wins.set(wins, "text")
        low, high = map(chance_in_words, answer.party_wins)
        usual = _("depending on tactics") if low != high else _("whatever the tactics")
        self.change.set(usual if was in ("", wins) else _("before: {chance}").format(chance=was))
        self.length.set(answer.length)
        self.plot.show_answer(answer)
        self._show_heroes(answer)
        if wins != was:
            announce(self, _("The party wins: {chance}").format(chance=wins))

    def _show_heroes(self, answer: Answer) -> None:
        """Lists the heroes, those in most danger first."""
        while (item := self.heroes.takeAt(0)) and (old := item.widget()):
            old.hide()
            old.deleteLater()
        heroes = sorted(answer.heroes, key=lambda one: -sum(one.falls))
        for at, hero in enumerate(heroes[:_MOST_HEROES]):
            self.heroes.addWidget(Label(hero.name, size=12), at, 0)
            chance = Label(hero.text, size=12, bold=True, fixed=True)
            self.heroes.addWidget(chance, at, 1, Qt.AlignmentFlag.AlignRight)
        if more := heroes[_MOST_HEROES:]:
            rest = Label(_("and {n} in less danger").format(n=len(more)), "muted", 12)
            rest.setToolTip(plain_tooltip("\n".join(f"{one.name}: {one.text}" for one in more)))
            self.heroes.addWidget(rest, _MOST_HEROES, 0, 1, 2)

    def _open_assumptions(self) -> None:
        if (answer := self.answer) is None:
            return
        tactics = (
            row(Label(one.title), Label(chance_in_words(one.party_wins), bold=True, fixed=True))
            for one in answer.tactics
        )
        played = _("Each was played {n} times by the game’s own rules.").format(
            n=QLocale(language()).toString(answer.fights)
        )
        content = boxed(
            column(
                Heading(_("The party wins")),
                *tactics,
                Label(played, "muted", 12, wrap=True),
                Heading(_("What is assumed")),
                *(Label(one, size=12, wrap=True) for one in answer.assumptions),
                Heading(_("Attacks")),
                Label(answer.attacks_in_words, size=12, wrap=True),
            )
        )
        popup = Popup(self.assumed, _("What is assumed"))
        popup.column.addWidget(Scroller(content))
        popup.place(QSize(px(_POPUP_WIDTH), content.heightForWidth(px(_POPUP_WIDTH - 40)) + px(28)))
        popup.show()
