"""Competitions: a d12 a side, and another roll after a tie."""

from collections.abc import Sequence

from tableside.i18n import NC_, _
from tableside.systems.enchanted_realms import efforts, rules
from tableside.systems.enchanted_realms.records import Effort, Efforts, Tie
from tableside.table import for_games as table
from tableside.table.for_games import Phrase, Roll, State

TITLE = Phrase("er.competition", "Competition")
NOTHING_CHANGES = Phrase("er.nothing_changes", "Nothing changes")


def _is_lone(roll: Roll[Efforts]) -> bool:
    """Returns whether one side alone is in sight, whose d12 would then tell of a rival."""
    return sum(not roll.basis.of(who).hidden for who in roll.choices.people) == 1


class _Competition(table.Competition[Efforts], efforts.EffortRoll[Efforts]):
    id, title, choices, tie = "competition", _("Competition"), Efforts, Tie
    words, usual, die = NC_("typed", "competition, compete, competes"), True, rules.D12

    def proposed(self, state: State, people: Sequence[str]) -> Efforts:
        return Efforts(sides=tuple(Effort(who=who, attribute="strength") for who in people))

    def why_not(self, state: State, choices: Efforts) -> str:
        enough = len(choices.sides) == len(choices.people) > 1
        return "" if enough else _("Choose a rival.")

    def tell(self, state: State, roll: Roll[Efforts], scores: table.Scores) -> table.Result:
        rows = enumerate(efforts.rows(roll, scores))
        titled = tuple(row.but(title_alone=efforts.title_of(roll, at)) for at, row in rows)
        notes = (NOTHING_CHANGES(),) if table.ahead(scores)[1:] else ()
        return table.with_verdict(table.Result(title=TITLE(), rolls=titled, notes=notes), scores)

    def forecast(self, state: State, roll: Roll[Efforts], focus: int) -> table.Forecast:
        tied = roll.choices.people == tuple(side.who for side in state.one(Tie).sides)
        name = _("A tie: the next roll, d12 each") if tied else _("Competition, d12 each")
        why = "\n" + _("Not for the players: a lone d12 would give the hidden rival away.")
        return self.forecast_of(roll, focus, name, efforts.sum_in_words(roll, focus) + why * _is_lone(roll))

    def most_open(self, state: State, roll: Roll[Efforts]) -> table.Visibility:
        return "gm_only" if _is_lone(roll) else super().most_open(state, roll)

    def allowed(self, state: State, roll: Roll[Efforts]) -> tuple[table.Visibility, ...]:
        return ("dice_only", "gm_only") if _is_lone(roll) else super().allowed(state, roll)


COMPETITION = _Competition()
