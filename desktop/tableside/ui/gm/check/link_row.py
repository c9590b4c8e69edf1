"""One reaction that has been rolled, as a row of the chain."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QLabel, QWidget

from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import joined, say
from tableside.table.people.chains import Chain, Link, set_effect
from tableside.ui.base.theme import px
from tableside.ui.desk.badges import badge
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.check.effects import EffectSelect, name_of
from tableside.ui.gm.log.entry_actions import ACTIONS
from tableside.ui.gm.log.entry_words import score_of, sums_of
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import row
from tableside.ui.widgets.popups.popup import PopupMenu

_DEEPEST = 6


class LinkRow(QWidget):
    answered = Signal(object, QWidget)
    """Someone is to react to this link. The widget is where to ask who."""
    acted_on = Signal(object, str)
    """Its reactor is to make a roll of this kind for what they do."""

    def __init__(self, desk: Desk, actions: Sequence[tuple[str, str]]) -> None:
        super().__init__()
        self.desk, self.link, self._actions = desk, Link(owner=""), actions
        self.badge, self.who = QLabel(), Label("", bold=True, fixed=True)
        self.what, self.sums = Label("", "muted"), Label("", "muted", fixed=True)
        self.score, self.status = Label("", bold=True, fixed=True), Label("", "muted", fixed=True)
        self.effect = EffectSelect()
        self.answer = Button(_("React to it"), tip=_("Lets someone react to this reaction in turn."))
        self.more = Button("", "link", "more", name=_("More for this reaction"))
        self.who.setMaximumWidth(px(150))
        self.sums.setMaximumWidth(px(170))
        self.setLayout(
            row(
                self.badge,
                self.who,
                self.what,
                self.sums,
                self.score,
                self.effect,
                self.status,
                self.answer,
                self.more,
            )
        )
        self.effect.chosen.connect(
            lambda link: desk.do(set_effect, link.id, link.effect, link.to, link.everyone, link.steps)
        )
        self.answer.clicked.connect(lambda: self.answered.emit(self.link, self.answer))
        self.more.clicked.connect(self._offer_more)

    def show_link(self, chain: Chain, link: Link, depth: int, stands: bool) -> None:
        desk, state, self.link = self.desk, self.desk.state, link
        reactor, entry, action = (
            state.find(Combatant, link.who),
            desk.entry(link.entry),
            desk.entry(link.action_entry),
        )
        self.setContentsMargins(min(depth - 1, _DEEPEST) * px(24), 0, 0, 0)
        self.badge.setVisible(reactor is not None)
        if reactor:
            self.badge.setPixmap(badge(desk, reactor, px(22)))
        then = entry.result.rolls[0].who if entry and entry.result.rolls else ""
        self.who.set(
            reactor.label if reactor else say(then or "?"), "secret" if reactor and reactor.hidden else "text"
        )
        results = [one.result for one in (entry, action) if one]
        whom = (
            _("for {name}").format(name=name_of(state, link.victim))
            if chain.victims[1:] and not link.everyone and link.victim != link.who
            else ""
        )
        self.what.set(
            say(joined([whom, *(part for one in results for part in (one.description, one.remark))]))
        )
        sums = (
            sums_of(results[-1]) or say(results[-1].verdict or results[-1].rolls[0].verdict)
            if results
            else ""
        )
        is_riposte = bool(action and action.result.part == "attack")
        wording = _("riposte: {sums}") if is_riposte else _("action: {sums}")
        self.sums.set(wording.format(sums=sums) if action else sums)
        self.score.set(*(score_of(results[-1]) if results else ("",)))
        fails = _("the riposte misses") if is_riposte else _("the action fails")
        failed = _("too slow") if not link.reacted else "" if link.acted else fails
        self.status.set(failed or ("" if stands else _("stopped")))
        self.effect.setVisible(not failed)
        if not failed:
            self.effect.show_link(state, link, rolled=True)
        self.answer.setVisible(link.reacted)
        self.setAccessibleName(self.words())

    def words(self) -> str:
        labels = (self.who, self.what, self.sums, self.score)
        effect = "" if self.effect.isHidden() else self.effect.text()
        return say(joined([*(one.text() for one in labels), effect, self.status.text()]))

    def _act(self, kind: str) -> None:
        self.acted_on.emit(self.link, kind)

    def _offer_more(self) -> None:
        menu, link = PopupMenu(self), self.link
        for kind, words in self._actions if link.reacted and not link.action_entry else ():
            menu.addAction(words).triggered.connect(partial(self._act, kind))
        entry = self.desk.entry(link.action_entry or link.entry)
        for action in (ACTIONS[id] for id in ("correct", "ruling", "reveal")):
            if entry and action.suits(self.desk.state, entry):
                menu.addAction(action.title).triggered.connect(
                    partial(action.run, self.desk, entry, self.more)
                )
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self.more.mapToGlobal(QPoint(0, self.more.height())))
