"""What the rolls share in which several people try the same skill, each against a target of their own."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import TypeVar

from tableside.dice import format_chance
from tableside.i18n import _
from tableside.systems.mechwarrior import rules, sheet
from tableside.systems.mechwarrior.records import Effort, Efforts
from tableside.systems.mechwarrior.rolls import efforts
from tableside.systems.mechwarrior.rolls.skill_rolls import (
    IMPOSSIBLE,
    ONE_OF_SEVERAL,
    SkillRoll,
    failed_as_impossible,
    margins,
)
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Roll, State, Text

_MOST_BARS = 6

E = TypeVar("E", bound=Efforts)


class GroupRoll(SkillRoll[E]):
    shape = "group"

    def side_controls(self, state: State, choices: E, people: Sequence[Combatant]) -> Sequence[table.Control]:
        return (efforts.skill_control(state, people), *efforts.controls(state, choices.sides, people))

    def proposed(self, state: State, people: Sequence[str]) -> E:
        return self.choices(sides=tuple(Effort(who=who, skill=sheet.PERCEPTION) for who in people))

    def why_not(self, state: State, choices: E) -> str:
        return "" if choices.people else _("Choose who rolls.")

    def efforts(self, choices: E) -> Mapping[str, Effort]:
        return {str(at): side for at, side in enumerate(choices.sides)}

    def asks(self, roll: Roll[E]) -> Sequence[table.Ask]:
        sides = self.efforts(roll.choices).items()
        return [table.Ask(key, rules.DICE, one.who, verdicts=True) for key, one in sides]

    def skill_of(self, roll: Roll[E]) -> Text:
        """Returns the skill that is rolled. Someone hidden must not change the title that the others get."""
        trials = self.trials(roll)
        return trials[next((key for key in trials if not roll.person(int(key)).hidden), table.FIRST)].label

    def rows(self, roll: Roll[E], scores: table.Scores) -> tuple[table.ResultRow, ...]:
        sides = self.efforts(roll.choices).items()
        return tuple(table.row_of(roll, key, scores[key], one.who) for key, one in sides)

    def remarks(self, roll: Roll[E], scores: table.Scores) -> Iterator[Text]:
        trials, people = self.trials(roll), {key: roll.person(int(key)).person for key in scores}
        yield margins(people, scores)
        for key, score in scores.items():
            if failed_as_impossible(trials[key], score):
                yield ONE_OF_SEVERAL(who=people[key], verdict=IMPOSSIBLE())
        yield from super().remarks(roll, scores)

    def forecast_of(
        self, roll: Roll[E], name: str, chances: Sequence[Fraction], caption: str
    ) -> table.Forecast:
        """Returns the chance that anyone gets there, given each one's, with a bar for each."""
        trials = list(self.trials(roll).values())
        names = [table.say(roll.person(at).person) for at in range(len(trials))]
        targets = (f"{who} {table.number(one.target)}+" for who, one in zip(names, trials, strict=True))
        bars = tuple(f"{who} · {format_chance(chance)}" for who, chance in zip(names, chances, strict=True))
        return table.Forecast(
            name=name,
            chance=1 - prod((1 - chance for chance in chances), start=Fraction(1)),
            sum=" · ".join(targets) if trials[1:] else efforts.sum_in_words(trials[0]),
            plot=table.Plot(caption, 0, tuple(map(float, chances[:_MOST_BARS])), names=bars[:_MOST_BARS]),
        )
