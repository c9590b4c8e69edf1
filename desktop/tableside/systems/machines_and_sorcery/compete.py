"""Compete checks: a d20 a side, and another roll for those who tie."""

from tableside.i18n import NC_, _
from tableside.systems.machines_and_sorcery import efforts
from tableside.systems.machines_and_sorcery.efforts import EffortRoll
from tableside.systems.machines_and_sorcery.records import Efforts, Tie
from tableside.table import for_games as table
from tableside.table.for_games import Phrase, Roll, State

TITLE = Phrase("ms.compete", "Compete check")


class _Compete(table.Competition[Efforts], EffortRoll[Efforts]):
    id, title, choices, tie = "compete", _("Compete"), Efforts, Tie
    words, usual = NC_("typed", "compete, competes"), True
    usual_attributes, takes_verdicts = ("strength",), False

    def why_not(self, state: State, choices: Efforts) -> str:
        enough = len(choices.sides) == len(choices.people) > 1
        return "" if enough else _("Choose a rival.")

    def tell(self, state: State, roll: Roll[Efforts], scores: table.Scores) -> table.Result:
        rows = enumerate(efforts.rows(state, roll, scores))
        titled = tuple(row.but(title_alone=efforts.check_title(state, roll, at)) for at, row in rows)
        return table.with_verdict(table.Result(title=TITLE(), rolls=titled), scores)

    def forecast(self, state: State, roll: Roll[Efforts], focus: int) -> table.Forecast:
        tied = roll.choices.sides == state.one(Tie).sides
        name = _("A tie: roll again, a d20 each") if tied else _("Compete check, a d20 each")
        return self.forecast_of(roll, focus, name, efforts.sum_in_words(state, roll, focus))


COMPETE = _Compete()
