"""The full contest in Check, whether it is being set up or under way."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.key_names import keyed
from tableside.systems.samsara import actors, contests, rules
from tableside.systems.samsara.house_rules import NARRATIONS, VARIATIONS
from tableside.systems.samsara.records import Actor, Contest, Exchange
from tableside.systems.samsara.rolls import ENDING
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import joined, say
from tableside.table.core.state import Refusal
from tableside.table.rolls.rolling import Plan, plan_of
from tableside.table.rolls.values import Answer
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.forms import aside
from tableside.ui.systems.samsara.two_sides_form import TwoSidesForm
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.keys import leave
from tableside.ui.widgets.number_field import NumberField
from tableside.ui.widgets.popups.options import Option


class ContestForm(TwoSidesForm):
    id, title, key = "contest", _("Contest"), "C"

    def __init__(self, desk: Desk) -> None:
        self._facing: dict[str, str] = {}
        self._effect = 1
        super().__init__(desk)
        desk.turn_began.connect(self._face_whoever_waits)

    def terms_controls(self) -> Sequence[QWidget]:
        self.effect = NumberField(_("Effect"), 1, rules.MOST_EFFECT, width=36)
        self.effect.value_changed.connect(self._set_effect)
        self.terms = Button("", name=_("Goals and terms"))
        self.terms.clicked.connect(lambda: self.desk.commands.run("terms"))
        return aside(_("Effect")), self.effect, self.terms

    def _running(self, who: str) -> dict[str, Contest]:
        """Returns someone's running contests by their opponent."""
        return {
            one.sides[one.sides[0].who == who].who: one for one in actors.contests_of(self.desk.state, who)
        }

    def contest_for(self, who: str) -> Contest:
        running, draft = self._running(who), super().contest_for(who)
        if (facing := self._facing.get(who)) in running:
            return running[facing]
        wants_new = who in self._drafts and facing == draft.sides[1].who
        return draft if wants_new or not running else list(running.values())[-1]

    def keep(self, held: Contest) -> None:
        if held.id:
            self.desk.do(contests.amend, held)
            self.edited.emit()
        else:
            self._facing[held.sides[0].who] = held.sides[1].who
            super().keep(held)

    def face(self, opponent: str) -> None:
        """Shows the contest against this opponent, or sets one up."""
        state, one, shown = self.desk.state, self.roller(), self.contest()
        if one is None or shown is None:
            return
        self._facing[one.id] = opponent
        own = Actor(who=one.id) if shown.id else shown.sides[0]
        if opponent in self._running(one.id):
            self.edited.emit()
        elif not shown.id and shown.sides[1].who == opponent:
            self.keep(shown)
        elif alongside := contests.joining(state, own, opponent):
            self.keep(alongside)
        else:
            fresh = contests.proposed(state, own, Actor(), shown.sphere) if shown.id else shown
            self.keep(fresh.with_side(1, Actor(who=opponent)))

    def choices(self) -> Exchange:
        choices = super().choices().but(effect=self._effect)
        return choices.but(sides=choices.sides[:1]) if self.is_untouched(self.held()) else choices

    def take(self, choices: Exchange) -> None:
        state, people = self.desk.state, [side.who for side in choices.sides]
        running = contests.latest(state, *people) if people[1:] and choices.people else None
        if running and running.id != choices.contest:
            raise Refusal(_("End the contest that is under way first."))
        if people[1:]:
            self._facing |= {people[0]: people[1], people[1]: people[0]}
        if running or not people[1:]:
            self._drafts.pop(choices.who, None)
            self.text.set(choices.description)
        else:
            super().take(choices)
        self._effect = choices.effect

    def _face_whoever_waits(self) -> None:
        if one := self.roller():
            for opponent, contest in self._running(one.id).items():
                if contest.sides[contest.roller].who == one.id:
                    self._facing[one.id] = opponent
                    self.edited.emit()
                    return

    def opponents(self, one: Combatant) -> list[Option]:
        running = self._running(one.id)
        return [
            Option(each.id, each.text, _("contest under way"), tone=each.tone) if each.id in running else each
            for each in super().opponents(one)
        ]

    def plan(self, link: Answer | None = None) -> Plan:
        contest = self.contest_for(self.required_roller().id)
        if self.is_untouched(contest):
            # One Enter too many at the end of a contest must not begin another.
            advice = _("{roll_contest} picks an opponent for a contest. {roll_simple} is for a single roll.")
            raise Refusal(keyed(advice, roll_contest="C", roll_simple="Y"))
        if contest.id and actors.who_is_out(self.desk.state, contest) is not None:
            return plan_of(self.desk.state, contest.next_roll(ENDING.id))
        return super().plan(link)

    def refresh(self) -> None:
        self._drop_begun()
        super().refresh()
        self.effect.set_value(self._effect)
        contest = self.held()
        self.terms.setEnabled(self.roller() is not None)
        words = [
            _(VARIATIONS[contest.variation]),
            _("duel") if contest.dueling else "",
            "" if contest.severe else _("no severe checks"),
        ]
        self.terms.set(_("Terms: {terms}").format(terms=say(joined(words, ", "))))
        self.terms.setAccessibleDescription(_(NARRATIONS[contest.narration]))

    def _drop_begun(self) -> None:
        """Forgets each set-up that has become a contest, so that it does not come back when that ends."""
        self._drafts = {
            who: draft for who, draft in self._drafts.items() if draft.sides[1].who not in self._running(who)
        }

    def begin(self) -> None:
        leave(self)
        if (contest := self.contest()) and self.is_untouched(contest):
            self.opponent.open()

    def is_untouched(self, contest: Contest) -> bool:
        return not contest.id and contest.sides[0].who not in self._drafts

    def _set_effect(self, effect: int) -> None:
        self._effect = min(max(effect, 1), rules.MOST_EFFECT)
        self.edited.emit()

    def step(self, by: int) -> None:
        self._set_effect(self._effect + by)

    def rolled(self) -> None:
        super().rolled()
        self._effect = 1
