"""Rolls that the highest total wins."""

from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

from msgspec import structs

from tableside.dice import format_chance
from tableside.dice.competitions import leaders
from tableside.i18n import _
from tableside.table.core.log import Result
from tableside.table.core.messages import Phrase, say
from tableside.table.rolls.kind import Forecast, Plot, RollKind, Ruling
from tableside.table.rolls.values import Choices, Outcome, Roll, Score, Scores

WINS = Phrase("wins", "{who} wins")
TIE = Phrase("tie", "A tie: {who}")
WINNER = Phrase("winner", "Winner")

LOSES, TIES, WON = Outcome("loses", "", -1), Outcome("tie", "", 0), Outcome("wins", "", 1)

C = TypeVar("C", bound=Choices)


class Competition(RollKind[C]):
    """Each side throws once and adds its bonus. The GM can rule who wins."""

    shape = "rivals"
    outcomes = (LOSES, TIES, WON)

    def judge(self, roll: Roll[C]) -> Scores:
        asks = self.asks(roll)
        totals = [roll.throw(ask.key).total + ask.bonus for ask in asks]
        ruled = roll.rulings.get(WINNER.id)
        ahead = [at for at, side in enumerate(roll.choices.sides) if side.who == ruled] or leaders(totals)
        return {
            ask.key: Score(LOSES if at not in ahead else TIES if ahead[1:] else WON, total, bonus=ask.bonus)
            for at, (ask, total) in enumerate(zip(asks, totals, strict=True))
        }

    @abstractmethod
    def odds(self, roll: Roll[C]) -> tuple[Sequence[Fraction], Fraction]:
        """Returns each side's chance to win outright, and the chance of a tie."""

    def forecast_of(self, roll: Roll[C], focus: int, name: str, sum: str) -> Forecast:
        """Returns the forecast for the side in `focus`, given the game's words for it."""
        chances, tie = self.odds(roll)
        labels, parts = (
            [*(say(roll.basis.of(who).person) for who in roll.choices.people), _("tie")],
            (*chances, tie),
        )
        names = tuple(f"{label} {format_chance(part)}" for label, part in zip(labels, parts, strict=True))
        return Forecast(
            name=name,
            chance=chances[focus],
            needs=_("that {name} wins; tie {tie}").format(name=labels[focus], tie=format_chance(tie)),
            sum=sum,
            plot=Plot(_("chance to win"), 0, tuple(map(float, parts)), focus, names),
        )

    def rulings(self, roll: Roll[C]) -> Sequence[Ruling]:
        sides = [Outcome(who, roll.basis.of(who).person, 1) for who in roll.choices.people]
        return [Ruling(WINNER.id, WINNER(), sides)]


def ahead(scores: Scores) -> list[int]:
    """Returns the index of the winner, or of each side that tied."""
    return [int(key) for key, score in scores.items() if score.outcome != LOSES]


def with_verdict(result: Result, scores: Scores) -> Result:
    """Returns a result that has a row for each side, with who has won or tied."""
    names = tuple(result.rolls[index].who or "" for index in ahead(scores))
    return structs.replace(result, verdict=TIE(who=names) if names[1:] else WINS(who=names[0]))
