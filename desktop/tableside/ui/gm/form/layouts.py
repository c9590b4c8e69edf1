"""The form at two sizes: whole for Check, and compact for a step of a reaction chain."""

from collections.abc import Sequence

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.table.core.messages import joined, say
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.gm.form.ask_button import AskButton
from tableside.ui.gm.form.editor import RollEditor
from tableside.ui.gm.form.odds_view import OddsView, chance_of
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, caption, column, row
from tableside.ui.widgets.painting import plain_tooltip


class WholeEditor(RollEditor):
    """`above` comes before the controls, `over_odds` takes the odds' place, and `below` follows them.

    The button is always at the foot, so that nothing else comes to lie under the pointer after a roll.
    """

    def __init__(
        self, desk: Desk, game_ui: GameUi, above: QWidget, over_odds: QWidget, below: Sequence[QWidget]
    ) -> None:
        super().__init__(desk, game_ui)
        self.odds, self.brief = OddsView(), Label("", "muted")
        self.ask_button = AskButton(self)
        self.odds.plot.picked.connect(self.pick_on_plot)
        self._doing = boxed(row(caption(_("Doing")), self.text, self.rows.toggle))
        self._seen = boxed(row(caption(_("Players see")), self.seen.select, self.seen.line))
        rolling = row(self.ask_button, self.warning, self.brief, self.give_up, self.dice, self.button)
        parts = (
            above,
            self.who,
            self.rows.main,
            self.for_whom,
            self.rows.more,
            self._doing,
            self.odds,
            over_odds,
        )
        self.setLayout(layout := column(*parts, None, *below, self._seen, rolling))
        for stretching in (self.odds, over_odds):
            layout.setStretchFactor(stretching, 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.ask_button.follow_plan()

    def show_plan(self) -> None:
        form, choices = self.form, self.choices
        # The card above Check already says who is selected.
        plain = (
            form.kind.shape == "one" and not form.kind.gm_rolls and choices.people == self.desk.selection[-1:]
        )
        self.who.setVisible(not (plain or form.kind.fixed_people or form.in_chain or not self.desk.selection))
        if not self.who.isHidden():
            self.who.show_people(self.state, form, choices, self.focus)
        self.ask_button.follow_plan()
        self._doing.setVisible(bool(form.question))
        self.odds.show_plan(self.plan, self.advice)
        self.warning.setVisible(bool(self.warning.text()))
        self.brief.setVisible(not self.warning.text())


class CompactEditor(RollEditor):
    """`inline` puts the controls in the line of the button, and `heading` stands around the description."""

    def __init__(
        self, desk: Desk, game_ui: GameUi, heading: Sequence[QWidget] = (), inline: bool = False
    ) -> None:
        super().__init__(desk, game_ui)
        self.chance, self.needs = Label("", size=20, bold=True, fixed=True), Label("", "muted")
        self.sum = Label("", "muted", 12)
        words = column(self.needs, self.sum)
        words.setSpacing(0)
        chance = boxed(row(self.chance, words))
        self.heading = boxed(row(*heading[:2], self.text, *[self.rows.toggle] * bool(heading), *heading[2:]))
        odds = (chance, self.rows.main) if inline else (chance,)
        toggle = () if heading else (self.rows.toggle,)
        self.last_row = row(
            *odds, *toggle, *[None] * inline, self.seen.select, self.give_up, self.dice, self.button
        )
        if inline:
            chance.hide()
        else:
            self.last_row.setStretch(0, 1)
        upper = () if inline else (self.rows.main, self.rows.more)
        lower = (self.rows.more,) if inline else ()
        self.setLayout(
            column(
                self.heading,
                self.who,
                *upper,
                self.for_whom,
                self.last_row,
                *lower,
                self.seen.line,
                self.warning,
            )
        )

    def button_text(self) -> str:
        link = self.choices.link
        if link is None or link.action_of:
            return super().button_text()
        return _("React") if self.plan and not self.plan.asks else _("Roll reaction")

    def asking(self) -> str:
        link = self.choices.link
        return _("rolls this reaction") if self.plan and link and not link.action_of else super().asking()

    def show_plan(self) -> None:
        form, plan = self.form, self.plan
        self.heading.setVisible(bool(form.question))
        self.who.setVisible(form.kind.shape == "rivals")
        if not self.who.isHidden():
            self.who.show_people(self.state, form, self.choices, self.focus)
        self.chance.set(chance_of(plan) if plan else "")
        # With no controls to show its numbers, a roll that is due says them here.
        self.needs.set(plan.needs if plan else self.advice)
        self.sum.set(plan.sum if plan and form.kind.fixed_people else "")
        self.sum.setVisible(bool(self.sum.text()))
        self.needs.setToolTip(plain_tooltip(say(joined([plan.needs, plan.sum])) if plan else self.advice))
        self.seen.select.setVisible(not form.kind.has_own_secrecy)
        self.seen.select.setToolTip(
            plain_tooltip(_("The players see: {line}").format(line=self.seen.line.text()))
        )
        self.seen.line.setVisible(self.seen.choice is not None)
        self.warning.setVisible(bool(self.warning.text()))
