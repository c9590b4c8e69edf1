"""The simple contest in Check: one roll, which is also how anyone reacts."""

from tableside.i18n import _
from tableside.systems.samsara.records import Actor, Exchange
from tableside.ui.systems.samsara.two_sides_form import TwoSidesForm


class SimpleForm(TwoSidesForm):
    id, title, key = "simple", _("Simple contest"), "Y"
    answers = True

    def choices_for(self, who: str) -> Exchange:
        contest = self.contest_for(who)
        return contest.next_roll(self.id).but(sides=contest.sides[:1], resists=False)

    def step(self, by: int) -> None:
        theirs = self.sides[1]
        theirs.change(other=min(max(theirs.read().other + by, -99), 99))

    def rolled(self) -> None:
        """Drops the abilities and motives. The sphere and the opponent are likely to recur."""
        super().rolled()
        if contest := self.contest():
            own = contest.sides[0]
            self._drafts[own.who] = contest.with_side(0, Actor(who=own.who, attributes=own.attributes))
