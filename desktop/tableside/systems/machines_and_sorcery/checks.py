"""Checks against a target, by one person or by the party."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import TypeVar

from tableside.dice import format_chance
from tableside.i18n import NC_, _
from tableside.systems.machines_and_sorcery import efforts, rules
from tableside.systems.machines_and_sorcery.efforts import EffortRoll, bonus_of
from tableside.systems.machines_and_sorcery.records import Check, Efforts, Tried
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Entry, Message, Phrase, Roll, State

ACTS = Phrase("ms.acts", "{who} follows through")
PARTY_CHECKS = Phrase("ms.party_checks", "The party: {attributes}")
PARTY_CHECKS_PLAINLY = Phrase("ms.party_checks_plainly", "The party makes a check")
NARRATES = Phrase("ms.narrates", "{who}, you tell it")
NARRATES_WITHIN = Phrase("ms.narrates_within", "{who}, you tell it, so that:")

BLUNDER = table.Outcome("blunder", Phrase("ms.blunder", "Critical blunder")(), -2, critical=True)
FAILURE = table.Outcome("failure", Phrase("ms.failure", "Failure")(), -1)
CONSEQUENCES = table.Outcome("consequences", Phrase("ms.consequences", "Success with consequences")(), 1)
SUCCESS = table.Outcome("success", Phrase("ms.success", "Success")(), 2)

STEPS = (
    table.Option(0, _("Very easy"), NC_("typed", "very easy"), also={"target": None}),
    table.Option(1, _("Easy"), NC_("typed", "easy"), also={"target": None}),
    table.Option(2, _("Medium"), NC_("typed", "medium"), also={"target": None}),
    table.Option(3, _("Hard"), NC_("typed", "hard"), also={"target": None}),
    table.Option(4, _("Very difficult"), NC_("typed", "very difficult, very hard"), also={"target": None}),
)

E = TypeVar("E", bound=Efforts)
K = TypeVar("K", bound=Check)


def typed_target() -> table.Number:
    return table.Number("target", _("Target"), takes="target", optional=True)


def _anyone(bonuses: Sequence[int], target: int) -> Fraction:
    return 1 - prod((1 - rules.chance(bonus, target) for bonus in bonuses), start=Fraction(1))


@lru_cache(maxsize=64)
def _chances_by_target(bonuses: tuple[int, ...]) -> tuple[int, tuple[float, ...]]:
    """Returns the first target of the plot, and the chance at each from there on."""
    first = max(min(bonuses) + 1, max(bonuses) - 19)
    targets = range(first, max(bonuses) + rules.SIDES + 2)
    return first, tuple(float(_anyone(bonuses, each)) for each in targets)


def _needs(face: int) -> str:
    if face > rules.SIDES:
        return _("even a 20 falls short")
    return _("any roll succeeds") if face <= 1 else _("needs {face} or more on the d20").format(face=face)


class TargetRoll(EffortRoll[E]):
    """Each side succeeds if its d20 and bonus reach the target."""

    outcomes = (BLUNDER, FAILURE, CONSEQUENCES, SUCCESS)

    @abstractmethod
    def target(self, roll: Roll[E]) -> int: ...

    @abstractmethod
    def titled(self, state: State, roll: Roll[E]) -> Message: ...

    @abstractmethod
    def name(self, roll: Roll[E]) -> str:
        """Returns what the roll is called while it is asked for, with `{who}` for its roller."""

    def by_dice(self, roll: Roll[E]) -> Sequence[table.Outcome]:
        return (FAILURE, SUCCESS)

    def judge(self, roll: Roll[E]) -> table.Scores:
        target, scores = self.target(roll), {}
        for ask in self.asks(roll):
            thrown = roll.throw(ask.key)
            total, passed = rules.check(ask.bonus, target, thrown.total if thrown.ruled is None else None)
            rolled = SUCCESS if passed or thrown.ruled else FAILURE
            scores[ask.key] = table.Score(self.ruled(roll, ask.key) or rolled, total, target, ask.bonus)
        return scores

    def tell(self, state: State, roll: Roll[E], scores: table.Scores) -> table.Result:
        marks = ((roll.throw(ask.key).ruled, ask.bonus) for ask in self.asks(roll))
        # Failing a hopeless check unrolled is the rule, not a ruling.
        marked = any(
            ruled or (ruled is False and rules.chance(bonus, self.target(roll))) for ruled, bonus in marks
        )
        return table.Result(
            title=self.titled(state, roll), rolls=efforts.rows(state, roll, scores), overridden=marked
        )

    def forecast(self, state: State, roll: Roll[E], focus: int) -> table.Forecast:
        target, sides = self.target(roll), range(len(roll.choices.sides))
        bonuses = tuple(bonus_of(roll, at) for at in sides)
        return table.Forecast(
            name=self.name(roll).format(who=table.say(roll.person().person)),
            chance=_anyone(bonuses, target),
            needs=_needs(target - bonuses[0]),
            sum=efforts.sum_in_words(state, roll),
            plot=table.Plot(
                _("chance at each target"), *_chances_by_target(bonuses), target, of_targets=True
            ),
            hopeless=not roll.choices.hidden and not _anyone(bonuses, target),
        )


class LadderRoll(TargetRoll[K]):
    """Its target is a step of the ladder, or typed."""

    house_keys = ("shift", "no_skill")

    def controls(self, state: State, choices: K) -> Sequence[table.Control]:
        return (
            table.Ladder("step", _("Difficulty"), options=STEPS, lasts="person"),
            typed_target(),
            table.Switch(
                "no_skill", _("No skill applies"), NC_("typed", "no skill, no skill applies"), lasts="person"
            ),
            replace(table.hidden_target(), lasts="person"),
        )

    def side_controls(self, state: State, choices: K, people: Sequence[Combatant]) -> Sequence[table.Control]:
        return [
            replace(one, also={"no_skill": False}) if isinstance(one, table.Pick) and one.grades else one
            for one in super().side_controls(state, choices, people)
        ]

    def target(self, roll: Roll[K]) -> int:
        check = roll.choices
        if check.target is not None:
            return check.target
        return rules.ladder_target(roll.basis.house(rules.Settings), check.step, check.no_skill)


def _tried_form(check: Check) -> str:
    """Returns a check's description as it is compared with earlier ones. A reaction's action is no try."""
    return "" if check.link else " ".join(check.description.casefold().split()).rstrip(".!")


def _was_tried(state: State, check: Check) -> bool:
    return any(tried.description == _tried_form(check) for tried in state.of(Tried, check.who))


class _Check(LadderRoll[Check]):
    id, title, choices = "check", _("Check"), Check
    words, usual = NC_("typed", "check, checks"), True

    def titled(self, state: State, roll: Roll[Check]) -> Message:
        link = roll.choices.link
        return ACTS(who=roll.person().person) if link and link.action_of else efforts.check_title(state, roll)

    def name(self, roll: Roll[Check]) -> str:
        link = roll.choices.link
        return _("{who}, action check, d20") if link and link.action_of else _("{who}, check, d20")

    def forecast(self, state: State, roll: Roll[Check], focus: int) -> table.Forecast:
        tried = _("{name} has already tried this in this scene.").format(name=table.say(roll.person().person))
        return replace(super().forecast(state, roll, focus), warning=tried * _was_tried(state, roll.choices))

    def apply(self, draft: Draft, entry: Entry, roll: Roll[Check], before: Roll[Check] | None) -> None:
        check = roll.choices
        if before is None and _tried_form(check) and not _was_tried(draft, check):
            draft.put(Tried(id=draft.new_id(), owner=check.who, description=_tried_form(check)))


class _PartyCheck(LadderRoll[Check]):
    id, title, choices = "party", _("Party"), Check
    words, shape, usual = NC_("typed", "check"), "group", True
    usual_attributes = ("perception",)

    def why_not(self, state: State, choices: Check) -> str:
        return "" if choices.people else _("Choose who rolls.")

    def subject(self, choices: Check) -> str:
        return ""

    def titled(self, state: State, roll: Roll[Check]) -> Message:
        labels = efforts.attribute_labels(state, roll.choices.sides[0])
        return PARTY_CHECKS(attributes=table.joined(labels)) if labels else PARTY_CHECKS_PLAINLY()

    def name(self, roll: Roll[Check]) -> str:
        return _("The party, a d20 each")

    def forecast(self, state: State, roll: Roll[Check], focus: int) -> table.Forecast:
        each = (
            f"{table.say(roll.basis.of(ask.who).person)} {table.signed(ask.bonus)}: "
            + format_chance(rules.chance(ask.bonus, self.target(roll)))
            for ask in self.asks(roll)
        )
        whole = super().forecast(state, roll, focus)
        return replace(whole, needs=_("that at least one succeeds"), sum=" · ".join(each))


CHECK, PARTY_CHECK = _Check(), _PartyCheck()


@table.action
def hand_over_narration(draft: Draft, who: str, conditions: str) -> Message:
    narrator = draft.get(Combatant, who)
    if not narrator.visible:
        raise table.Refusal(_("{name} is hidden or away.").format(name=narrator.label))
    notes = tuple(part.strip() for part in conditions.split(";") if part.strip())
    result = table.Result(title=(NARRATES_WITHIN if notes else NARRATES)(who=narrator.person), notes=notes)
    table.log(draft, "story", result, "public", subject=who)
    return NARRATES(who=narrator.person)
