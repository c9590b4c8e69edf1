"""Compete checks: a d20 a side, and another roll for those who tie."""

from collections.abc import Sequence
from fractions import Fraction

from tableside.dice.competitions import winning_chances
from tableside.i18n import NC_, _
from tableside.systems.machines_and_sorcery import efforts, rules
from tableside.systems.machines_and_sorcery.efforts import EffortRoll
from tableside.systems.machines_and_sorcery.records import Efforts, Tie
from tableside.table.core.combatants import Combatant
from tableside.table.core.log import Entry, Result
from tableside.table.core.messages import Phrase
from tableside.table.core.state import Draft, State
from tableside.table.rolls.competitions import Competition, ahead, with_verdict
from tableside.table.rolls.kind import Forecast
from tableside.table.rolls.values import Roll, Scores

TITLE = Phrase("ms.compete", "Compete check")


class _Compete(Competition[Efforts], EffortRoll[Efforts]):
    id, title, choices = "compete", _("Compete"), Efforts
    words, usual = NC_("typed", "compete, competes"), True
    usual_attributes, takes_verdicts = ("strength",), False

    def waiting(self, state: State, people: Sequence[str]) -> Efforts | None:
        tie = state.one(Tie)
        if not tie.sides or not all(state.find(Combatant, side.who) for side in tie.sides):
            return None
        return Efforts(kind=self.id, sides=tie.sides, description=tie.description, visibility=tie.visibility)

    def why_not(self, state: State, choices: Efforts) -> str:
        return (
            ""
            if choices.people[1:] and len(choices.people) == len(choices.sides)
            else _("Pick two or more to compete.")
        )

    def odds(self, roll: Roll[Efforts]) -> tuple[Sequence[Fraction], Fraction]:
        return winning_chances(rules.SIDES, [ask.bonus for ask in self.asks(roll)])

    def tell(self, state: State, roll: Roll[Efforts], scores: Scores) -> Result:
        rows = enumerate(efforts.rows(state, roll, scores))
        titled = tuple(row.but(title_alone=efforts.check_title(state, roll, at)) for at, row in rows)
        return with_verdict(Result(title=TITLE(), rolls=titled), scores)

    def forecast(self, state: State, roll: Roll[Efforts], focus: int) -> Forecast:
        tied = roll.choices.sides == state.one(Tie).sides
        name = _("A tie: roll again, a d20 each") if tied else _("Compete check, a d20 each")
        return self.forecast_of(roll, focus, name, efforts.sum_in_words(state, roll, focus))

    def apply(self, draft: Draft, entry: Entry, roll: Roll[Efforts], before: Roll[Efforts] | None) -> None:
        if before and draft.one(Tie).entry not in ("", entry.id):
            return
        tied = tuple(roll.choices.sides[index] for index in ahead(self.judge(roll)))
        if tied[1:]:
            draft.put(
                Tie(
                    sides=tied,
                    description=roll.choices.description,
                    entry=entry.id,
                    visibility=entry.visibility,
                )
            )
        else:
            draft.remove(Tie())


COMPETE = _Compete()
