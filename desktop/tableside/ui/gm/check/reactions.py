"""The first step of a chain: the reactions so far, the one that is set up, and who else could react."""

from fractions import Fraction
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QWidget

from tableside.dice import format_chance
from tableside.i18n import _
from tableside.table.core.combatants import Combatant, is_down
from tableside.table.core.messages import joined, say
from tableside.table.core.state import Refusal, State
from tableside.table.core.timeline import in_order
from tableside.table.people.chains import Chain, Link, barred, depth_first, outcome, standing, unsettled
from tableside.table.rolls import links
from tableside.table.rolls.forms import Form
from tableside.table.rolls.rolling import plan_of
from tableside.table.rolls.values import Answer, Choices
from tableside.ui.base.theme import px
from tableside.ui.desk.badges import badge
from tableside.ui.desk.desk import Desk, option_for
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.gm.check.effects import EffectSelect
from tableside.ui.gm.check.link_row import LinkRow
from tableside.ui.gm.form.layouts import CompactEditor
from tableside.ui.widgets.boxes import PanelBox
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick
from tableside.ui.widgets.select import Select

_MOST_WITH_ODDS = 6
_OF_AN_EFFECT = ("effect", "steps", "victim", "everyone")


class Reactions(QWidget):
    begun = Signal(object)
    """The choices of a reaction that the GM wants to set up."""
    cancelled = Signal()

    def __init__(self, desk: Desk, game_ui: GameUi) -> None:
        super().__init__()
        self.desk, self._game_ui = desk, game_ui
        self.rows: list[LinkRow] = []
        self._chain, self._shown_for = Chain(root=""), tuple[object, ...]()
        forms = list(game_ui.forms.values())
        usual = next((one for one in forms if one.kind.reacts), forms[0])
        others = [one for one in forms if usual.has_tab and one is not usual]
        self._forms = [
            usual,
            *(one for one in others if one.has_tab and one.kind.saves and one.can_react),
        ]
        self.badge, self.name = QLabel(), Label("", bold=True, fixed=True)
        self.kind, self.effect = Select(_("Kind of roll")), EffectSelect()
        self.kind.set_options([Option(one.kind.id, one.kind.title) for one in self._forms])
        cancel = Button(kind="link", icon="cross", name=_("Cancel this reaction"))
        self.editor = CompactEditor(desk, game_ui, (self.badge, self.name, self.kind, self.effect, cancel))
        self.pending = PanelBox(box="marked")
        self.pending.setLayout(inside := column(self.editor))
        inside.setContentsMargins(px(10), px(7), px(10), px(7))
        self.question, self.reactors = Label("", "muted", fixed=True), Chips(_("Who reacts"))
        self._who_else = boxed(row(self.question, self.reactors))
        self._list = column()
        self._list.setSpacing(px(3))
        self.setLayout(column(self._list, self.pending, self._who_else))
        self.reactors.pressed.connect(lambda who: self._begin(who, self._place()))
        self.kind.picked.connect(self._change_kind)
        self.effect.chosen.connect(self._set_effect)
        self.editor.planned.connect(self._show_pending)
        cancel.clicked.connect(self.cancelled)

    def reaction_of(self, who: str, link: Answer, form: Form[Any] | None = None) -> Choices:
        """Returns the roll with which someone would react there."""
        form, state = form or self._forms[0], self.desk.state
        own = form.opening(state, [who])
        own = own.but(sides=own.sides[:1]) if form.kind.reacts else own
        choices: Choices = form.kind.settled(
            state, form.kind.answering(state, own.but(link=link.but(effect="cancel")))
        )
        return (
            choices
            if who in form.kind.rollers(choices)
            else choices.but(link=(choices.link or link).but(who=who))
        )

    def pick_reactor(self, parent: Link | None, anchor: QWidget) -> None:
        place = self._place(parent)
        options = [
            Option(
                one.id,
                one.label,
                self._odds(one, place) if at < _MOST_WITH_ODDS else "",
                tone=option_for(one).tone,
            )
            for at, one in enumerate(self._able(place))
        ]
        pick(anchor, _("Who reacts?"), options, lambda who: self._begin(who, place))

    def begin_action(self, link: Link, kind: str) -> None:
        form, state = self._game_ui.forms[kind], self.desk.state
        choices = form.opening(state, [link.who]).but(link=Answer(action_of=link.id))
        self.begun.emit(form.kind.acting(state, choices))

    def show_chain(self, state: State, chain: Chain, reacting: bool) -> None:
        self.pending.setVisible(reacting)
        reactor = self._reactor() if reacting else ""
        if (state, chain, reactor) == self._shown_for:
            return
        self._chain, self._shown_for = chain, (state, chain, reactor)
        own = state.of(Link, chain.id)
        listed, stands = list(depth_first(own)), standing(own)
        while len(self.rows) < len(listed):
            self.rows.append(new := LinkRow(self.desk, self._game_ui.link_actions))
            new.answered.connect(self.pick_reactor)
            new.acted_on.connect(self.begin_action)
            self._list.addWidget(new)
        for at, each in enumerate(self.rows):
            each.setVisible(at < len(listed))
            if at < len(listed):
                each.show_link(chain, listed[at][1], listed[at][0], stands[listed[at][1].id])
        is_over = bool(chain.settled and not unsettled(state, chain)) or state is not self.desk.state
        able = (
            []
            if is_over
            else [one for one in self._able(self._place()) if one.id not in (reactor, chain.actor)]
        )
        self.question.set(_("Who else?") if listed or reacting else _("Who reacts?"))
        self.reactors.set_chips([self._chip(one, at < _MOST_WITH_ODDS) for at, one in enumerate(able)])
        self._who_else.setVisible(bool(able))

    def _begin(self, who: str, place: Answer) -> None:
        """Sets a reaction up. It takes over the text and the secrecy of one that has not been rolled."""
        choices, editor = self.reaction_of(who, place), self.editor
        before = editor.set_up() if self.pending.isVisible() else choices
        self.begun.emit(choices.but(description=before.description))
        if before.visibility and before.visibility != "public":
            editor.seen.preset(before.visibility, self.desk.state.game.hero_visibility)
            editor.plan_afresh()

    def _chip(self, one: Combatant, with_odds: bool) -> Chip:
        # A look-alike's number would run into its chance.
        between = " · " if one.number else " "
        text = say(joined([one.label, self._odds(one, self._place()) if with_odds else ""], between))
        tip = _("Sets up a reaction by {name}, with the chance that it succeeds.").format(name=one.label)
        return Chip(
            one.id,
            text,
            tone=option_for(one).tone,
            tooltip=tip,
            acts=True,
            rare=not with_odds,
            name=one.label,
        )

    def _place(self, parent: Link | None = None) -> Answer:
        chain = self._chain
        victim = (
            parent.victim if parent else next(iter(unsettled(self.desk.state, chain) or chain.victims), "")
        )
        return Answer(chain=chain.id, parent=parent.id if parent else "", victim=victim)

    def _able(self, place: Answer) -> list[Combatant]:
        """Returns who can react there, the likeliest first: whoever it is aimed at, and then their side."""
        state, chain = self.desk.state, self._chain
        parent = state.find(Link, place.parent)
        above = state.find(Link, parent.parent) if parent else None
        targets = [outcome(state.of(Link, chain.id), one).target for one in chain.victims]
        likely = [above.who if above else chain.actor] if parent else targets
        author = state.find(Combatant, parent.who if parent else chain.actor)
        able = [
            one
            for one in in_order(state)
            if not (one.away or is_down(state, one.id) or barred(state, place.chain, place.parent, one.id))
        ]
        return sorted(
            able,
            key=lambda one: (one is author, one.id not in likely, bool(author and one.hero == author.hero)),
        )

    def _odds(self, one: Combatant, place: Answer) -> str:
        try:
            chance: Fraction | None = plan_of(self.desk.state, self.reaction_of(one.id, place)).chance
        except Refusal:
            chance = None
        return "" if chance is None else format_chance(chance)

    def _reactor(self) -> str:
        return links.actor(self.editor.form.kind, self.editor.choices)

    def _show_pending(self) -> None:
        state, link = self.editor.state, self.editor.choices.link or Answer()
        if reactor := state.find(Combatant, self._reactor()):
            self.badge.setPixmap(badge(self.desk, reactor, px(22)))
            self.name.set(reactor.label, option_for(reactor).tone)
        self.kind.setVisible(bool(self._forms[1:]) and not link.action_of)
        self.kind.set_value(self.editor.choices.kind)
        self.effect.setVisible(not link.action_of)
        fields = {key: getattr(link, key) for key in ("parent", "to", *_OF_AN_EFFECT)}
        self.effect.show_link(state, Link(owner=link.chain, who=self._reactor(), **fields), rolled=False)

    def _set_effect(self, link: Link) -> None:
        choices, to = self.editor.choices, "" if link.to == link.who else link.to
        answer = choices.link.but(to=to, **{key: getattr(link, key) for key in _OF_AN_EFFECT})
        self.editor.edit(choices.but(link=answer))

    def _change_kind(self, id: str) -> None:
        self.editor.edit(before := self.editor.choices)
        place = before.link.but(who="")
        fresh = self.reaction_of(self._reactor(), place, self._game_ui.forms[id])
        self.editor.edit(fresh.but(description=before.description))
