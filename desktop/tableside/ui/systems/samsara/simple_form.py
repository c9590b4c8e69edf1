"""The simple contest in Check: one roll, which is also how anyone reacts."""

from fractions import Fraction

from tableside.i18n import _
from tableside.systems.samsara import exchanges, plans, rules
from tableside.systems.samsara.records import Contest, Side
from tableside.table.core.combatants import Combatant
from tableside.table.core.plans import Plan
from tableside.ui.systems.samsara.two_sides_form import TwoSidesForm


class SimpleForm(TwoSidesForm):
    id, title, key = "simple", _("Simple contest"), "Y"
    simple = answers = True

    def plan(self) -> Plan:
        contest = self.contest_for(self.required_roller().id)
        return plans.roll_plan(self.desk.state, contest, 1, self.text.text().strip())

    def chance_for(self, who: Combatant) -> Fraction:
        return self.chance_in(self.contest_for(who.id))

    def chance_in(self, contest: Contest) -> Fraction:
        state = self.desk.state
        return rules.success_chance(exchanges.bonus_of(state, exchanges.before_the_die(state, contest)))

    def step(self, by: int) -> None:
        theirs = self.on_the_form().sides[1]
        self.set_side(1, theirs.but(other=min(max(theirs.other + by, -99), 99)))

    def rolled(self) -> None:
        """Abilities and motives were for that roll alone; the sphere and the opponent are likely to recur."""
        super().rolled()
        if contest := self.contest():
            own = contest.sides[0]
            self._drafts[own.who] = contest.with_side(0, Side(who=own.who, attributes=own.attributes))
