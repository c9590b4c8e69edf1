"""What a check, a search and an opposed check share: 2d6 against a target number, and skill points."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from tableside.systems.mechwarrior import rules, sheet
from tableside.systems.mechwarrior.actions import add_points
from tableside.systems.mechwarrior.records import Effort, Efforts
from tableside.systems.mechwarrior.rolls import efforts
from tableside.systems.mechwarrior.rolls.efforts import Trial
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Entry, Phrase, Roll, State, Text

CATASTROPHE = table.Outcome("catastrophe", Phrase("mw.catastrophe", "Catastrophe")(), -3, critical=True)
FAILURE = table.Outcome("failure", Phrase("mw.failure", "Failure")(), -2)
GLIMMER = table.Outcome("glimmer", Phrase("mw.glimmer", "Failure, with a glimmer")(), -1, "glimmer")
SUCCESS = table.Outcome("success", Phrase("mw.success", "Success")(), 1)

MARGINS = Phrase("mw.margins", "Margins: {margins}")
MARGIN_OF = Phrase("mw.margin_of", "{who} ({margin})")
ONE_OF_SEVERAL = Phrase("mw.one_of_several", "{who}: {verdict}")
POINTS = table.Plural("mw.points_earned", "{who} earns a skill point", "{who} earns {n} skill points")
IMPOSSIBLE = Phrase("mw.was_impossible", "The task was impossible")
MAY_BE_CATASTROPHE = Phrase("mw.may_be_catastrophe", "Natural 2: it may be a catastrophe")
LEARNS = Phrase("mw.learns", "They learn something useful")

E = TypeVar("E", bound=Efforts)


def outcome_of(verdict: rules.Verdict) -> table.Outcome:
    return SUCCESS if verdict.success else GLIMMER if verdict.glimmer else FAILURE


def margins(names: Mapping[str, Text], scores: table.Scores) -> Text:
    """Returns the GM's line about the margins of several throws, or nothing if all have failed."""
    each = [
        MARGIN_OF(who=names[key], margin=score.amount)
        for key, score in scores.items()
        if score.amount is not None
    ]
    return MARGINS(margins=table.joined(each, ", ")) if each else ""


def failed_as_impossible(trial: Trial, score: table.Score) -> bool:
    return score.amount is None and trial.is_impossible(score.target or 0)


class SkillRoll(table.RollKind[E]):
    """A score's amount is its margin, which a failure lacks."""

    side = Effort
    outcomes: Sequence[table.Outcome] = (CATASTROPHE, FAILURE, GLIMMER, SUCCESS)

    @abstractmethod
    def efforts(self, choices: E) -> Mapping[str, Effort]:
        """Returns what each throw is for, by its key and in order."""

    def side_controls(self, state: State, choices: E, people: Sequence[Combatant]) -> Sequence[table.Control]:
        shared = efforts.controls(state, choices.sides, people)
        return (efforts.skill_control(state, people), efforts.aim_control(), *shared)

    def settled(self, state: State, choices: E) -> E:
        """Returns the choices with each skill spelt as its roller's sheet has it."""
        for at, side in enumerate(choices.sides):
            if one := state.find(Combatant, side.who):
                choices = choices.with_side(at, side.but(skill=sheet.skill(state, one, side.skill).name))
        return choices

    def numbers(self, state: State, choices: E, index: int, one: Combatant) -> Mapping[str, int]:
        own = (effort for effort in self.efforts(choices).values() if effort.who == one.id)
        return {key: n for effort in own for key, n in efforts.sheet_numbers(state, effort, one).items()}

    def is_secret(self, state: State, choices: E, index: int, one: Combatant) -> bool:
        own = (effort for effort in self.efforts(choices).values() if effort.who == one.id)
        return any(efforts.is_secret(state, effort, one) for effort in own)

    def table_basis(self, state: State, choices: E) -> table.Basis:
        return table.Basis(numbers=efforts.table_numbers(state))

    def trials(self, roll: Roll[E]) -> dict[str, Trial]:
        return {key: efforts.trial_of(roll.basis, one) for key, one in self.efforts(roll.choices).items()}

    def score(self, roll: Roll[E], key: str, trial: Trial, bonus: int = 0) -> table.Score:
        """Returns what one throw came to, with the `bonus` of any supports."""
        thrown, target, ruling = roll.throw(key), trial.target - bonus, self.ruled(roll, key)
        verdict = rules.judge(thrown.total, target, trial.is_impossible(target), trial.gifted)
        if thrown.ruled is not None:
            verdict = rules.Verdict(0 if thrown.ruled else None)
        outcome, total = ruling or outcome_of(verdict), thrown.total if thrown.ruled is None else None
        return table.Score(outcome, total, target, amount=(verdict.margin or 0) if outcome.passes else None)

    def points(self, roll: Roll[E]) -> Counter[str]:
        """Returns the skill points that each person's dice earn. A ruling changes none."""
        thrown = self.efforts(roll.choices).items()
        return Counter(effort.who for key, effort in thrown if rules.earns_point(roll.throw(key).total))

    def points_in_words(self, roll: Roll[E]) -> Iterator[Text]:
        return (POINTS(who=roll.basis.of(who).person, n=n) for who, n in self.points(roll).items())

    def remarks(self, roll: Roll[E], scores: Mapping[str, table.Score]) -> Iterator[Text]:
        """Yields what the GM has to make of natural 2s and 12s."""
        if any(score.total == rules.LOWEST for score in scores.values()) and not roll.rulings:
            yield MAY_BE_CATASTROPHE()
        if any(score.outcome == GLIMMER for score in scores.values()):
            yield LEARNS()

    def is_overridden(self, roll: Roll[E]) -> bool:
        return table.is_marked(roll) or any(one.target != one.computed for one in self.trials(roll).values())

    def apply(self, draft: Draft, entry: Entry, roll: Roll[E], before: Roll[E] | None) -> None:
        points = self.points(roll)
        points.subtract(self.points(before) if before else {})
        for who, n in points.items():
            add_points(draft, who, n)
