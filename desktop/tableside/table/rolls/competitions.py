"""Rolls that the highest total wins."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

from msgspec import structs

from tableside.dice import distribution, format_chance, parse
from tableside.dice.competitions import leaders, winning_chances
from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.log import Entry, PublicEffect, Result, Visibility
from tableside.table.core.messages import Phrase, say
from tableside.table.core.records import Record
from tableside.table.core.state import Draft, State
from tableside.table.rolls.kind import Forecast, Plot, RollKind, Ruling
from tableside.table.rolls.telling import narrowed
from tableside.table.rolls.values import Choices, Outcome, Roll, Score, Scores, Side

WINS = Phrase("wins", "{who} wins")
TIE = Phrase("tie", "A tie: {who}")
WINNER = Phrase("winner", "Winner")

LOSES, TIES, WON = Outcome("loses", "", -1), Outcome("tie", "", 0), Outcome("wins", "", 1)

C = TypeVar("C", bound=Choices)


class Tied(Record, frozen=True, kw_only=True):
    """Those who tied in the last competition, and are offered another roll. A game names its own sides."""

    sides: tuple[Side, ...] = ()
    description: str = ""
    entry: str = ""
    visibility: Visibility | None = None


class Competition(RollKind[C]):
    """Each side throws once and adds its bonus. The GM can rule who wins, and a tie waits to be rolled."""

    shape = "rivals"
    outcomes = (LOSES, TIES, WON)
    tie: type[Tied]
    """The record in which the game keeps a tie."""

    def waiting(self, state: State, people: Sequence[str]) -> C | None:
        tie = state.one(self.tie)
        if not tie.sides or not all(state.find(Combatant, side.who) for side in tie.sides):
            return None
        return self.choices(kind=self.id, sides=tie.sides, description=tie.description)

    def carried_on(self, state: State, roll: Roll[C]) -> Visibility | None:
        tie = state.one(self.tie)
        return tie.visibility if {side.who for side in tie.sides} == {*roll.choices.people} else None

    def goes_on_with(self, state: State, roll: Roll[C]) -> tuple[str, PublicEffect]:
        return (state.one(self.tie).entry, "again") if self.carried_on(state, roll) else ("", "")

    def judge(self, roll: Roll[C]) -> Scores:
        asks = self.asks(roll)
        totals = [roll.throw(ask.key).total + ask.bonus for ask in asks]
        ruled = roll.rulings.get(WINNER.id)
        ahead = [at for at, side in enumerate(roll.choices.sides) if side.who == ruled] or leaders(totals)
        return {
            ask.key: Score(LOSES if at not in ahead else TIES if ahead[1:] else WON, total, bonus=ask.bonus)
            for at, (ask, total) in enumerate(zip(asks, totals, strict=True))
        }

    def odds(self, roll: Roll[C]) -> tuple[Sequence[Fraction], Fraction]:
        """Returns each side's chance to win outright, and the chance of a tie."""
        asks = self.asks(roll)
        faces = {dice: distribution(parse(dice)) for dice in {ask.dice for ask in asks}}
        return winning_chances(
            [{total + ask.bonus: part for total, part in faces[ask.dice].items()} for ask in asks]
        )

    def forecast_of(self, roll: Roll[C], focus: int, name: str, sum: str) -> Forecast:
        """Returns the forecast for the side in `focus`, given the game's words for it."""
        chances, tie = self.odds(roll)
        labels, parts = (
            [*(say(roll.basis.of(who).person) for who in roll.choices.people), _("tie")],
            (*chances, tie),
        )
        names = tuple(f"{label} · {format_chance(part)}" for label, part in zip(labels, parts, strict=True))
        return Forecast(
            name=name,
            chance=chances[focus],
            needs=_("that {name} wins; tie {tie}").format(name=labels[focus], tie=format_chance(tie)),
            sum=sum,
            plot=Plot(_("chance to win"), 0, tuple(map(float, parts)), focus, names, of_sides=True),
        )

    def rulings(self, roll: Roll[C]) -> Sequence[Ruling]:
        sides = [Outcome(who, roll.basis.of(who).person, 1) for who in roll.choices.people]
        return [Ruling(WINNER.id, WINNER(), sides)]

    def apply(self, draft: Draft, entry: Entry, roll: Roll[C], before: Roll[C] | None) -> None:
        if before and draft.one(self.tie).entry not in ("", entry.id):
            return
        tied, text = tuple(roll.choices.sides[at] for at in ahead(self.judge(roll))), roll.choices.description
        if tied[1:]:
            draft.put(self.tie(sides=tied, description=text, entry=entry.id, visibility=entry.visibility))
        else:
            draft.remove(self.tie())

    def visibility_changed(self, draft: Draft, entry: Entry, roll: Roll[C]) -> None:
        """Keeps the next roll from the players once the tie has been withheld."""
        if (tie := draft.one(self.tie)).entry == entry.id and tie.visibility:
            draft.put(tie.but(visibility=narrowed(tie.visibility, entry.visibility)))


def ahead(scores: Scores) -> list[int]:
    """Returns the index of the winner, or of each side that tied."""
    return [int(key) for key, score in scores.items() if score.outcome != LOSES]


def with_verdict(result: Result, scores: Scores) -> Result:
    """Returns a result that has a row for each side, with who has won or tied."""
    names = tuple(result.rolls[index].who or "" for index in ahead(scores))
    return structs.replace(result, verdict=TIE(who=names) if names[1:] else WINS(who=names[0]))
