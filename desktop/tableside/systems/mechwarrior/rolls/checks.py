"""The skill check, with any skills that support it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from tableside.i18n import NC_, _
from tableside.systems.mechwarrior import concealments, rules, sheet
from tableside.systems.mechwarrior.records import Check, Concealment, Effort, LastCheck
from tableside.systems.mechwarrior.rolls import efforts
from tableside.systems.mechwarrior.rolls.skill_rolls import outcome_of
from tableside.systems.mechwarrior.rolls.solo_rolls import SUPPORT, SoloRoll
from tableside.systems.mechwarrior.skill_names import family, identity
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Entry, Message, Phrase, Roll, State, Text

CHECKS = Phrase("mw.checks", "{who}: {skill}")
SUPPORTED = Phrase("mw.supported", "Supports: bonus of {bonus}")


def _usual_skill(state: State, who: str) -> str:
    """Returns the skill that someone rolled last, or else the first on their sheet."""
    if last := state.find(LastCheck, who):
        return last.effort.skill
    own = (skill.name for one in table.people_of(state, [who]) for skill in sheet.skills(state, one))
    return next(own, sheet.PERCEPTION)


class _Check(SoloRoll[Check]):
    id, title, choices = "check", _("Check"), Check
    words, usual = NC_("typed", "check, checks"), True

    def controls(self, state: State, choices: Check) -> Sequence[table.Control]:
        options = efforts.skill_options(state, table.people_of(state, choices.people))
        words = NC_("typed", "support, supported by")
        supports = table.Pick("supports", _("Supporting skills"), words, options=options, many=True)
        return (supports, *super().controls(state, choices))

    def proposed(self, state: State, people: Sequence[str]) -> Check:
        return Check(sides=tuple(Effort(who=who, skill=_usual_skill(state, who)) for who in people))

    def habit(self, state: State, people: Sequence[str]) -> Check | None:
        last = state.find(LastCheck, people[0]) if len(people) == 1 else None
        return Check(sides=(last.effort.but(who=last.owner),), hidden=last.hidden) if last else None

    def why_not(self, state: State, choices: Check) -> str:
        names = [identity(name) for name in (*choices.supports, *(side.skill for side in choices.sides[:1]))]
        twice = len(set(names)) < len(names)
        return _("A skill can support a check only once, and never itself.") if twice else ""

    def why_not_in_a_fight(self, choices: Check) -> str:
        return _("No supporting skills in a fight: each takes 2 hours.") if choices.supports else ""

    def efforts(self, choices: Check) -> Mapping[str, Effort]:
        supports = {SUPPORT + name: Effort(who=choices.who, skill=name) for name in choices.supports}
        return supports | {table.FIRST: choices.sides[0]}

    def seconds(self, roll: Roll[Check]) -> int:
        return len(roll.choices.supports) * rules.SUPPORT_HOURS * table.HOUR

    def titled(self, roll: Roll[Check]) -> Message:
        return CHECKS(who=roll.person().person, skill=self.trials(roll)[table.FIRST].label)

    def figures(self, roll: Roll[Check], scores: table.Scores) -> Iterator[Text]:
        yield from super().figures(roll, scores)
        if roll.choices.supports:
            yield SUPPORTED(bonus=self.trials(roll)[table.FIRST].target - (scores[table.FIRST].target or 0))

    def chances(self, roll: Roll[Check]) -> Mapping[str, Fraction]:
        (supports, own), odds = self.stages(roll), defaultdict[str, Fraction](Fraction)
        for bonus, part in rules.support_odds((one.target, one.level) for one in supports.values()).items():
            target = own[table.FIRST].target - bonus
            for total, chance in rules.totals():
                verdict = rules.judge(
                    total, target, own[table.FIRST].is_impossible(target), own[table.FIRST].gifted
                )
                odds[outcome_of(verdict).id] += part * chance
        return {one.id: odds[one.id] for one in self.by_dice(roll)}

    def forecast(self, state: State, roll: Roll[Check], focus: int) -> table.Forecast:
        whole, effort = super().forecast(state, roll, focus), roll.choices.sides[0]
        supports, own = self.stages(roll)
        if supports and effort.impossible is not True:
            target, best = (
                own[table.FIRST].target,
                sum(rules.support_bonus(one.level) for one in supports.values()),
            )
            wording = _("needs {target}, or {best} with every support")
            whole = replace(
                whole, needs=wording.format(target=table.number(target), best=table.number(target - best))
            )
        roller = state.find(Combatant, effort.who)
        unlisted = roller and not effort.characteristic and sheet.is_unlisted(state, roller, effort.skill)
        return replace(whole, hint=_("an unlisted skill counts as Mental")) if unlisted else whole

    def apply(self, draft: Draft, entry: Entry, roll: Roll[Check], before: Roll[Check] | None) -> None:
        super().apply(draft, entry, roll, before)
        trial = self.trials(roll)[table.FIRST]
        if family(trial.effort.skill) == family(sheet.STEALTH) or draft.find(Concealment, entry.id):
            margin = self.judge(roll)[table.FIRST].amount
            concealments.keep(draft, entry, roll.person().person, trial.label, margin, is_new=before is None)
        if not (before or roll.choices.behind or roll.choices.link):
            kept = table.for_next_roll(draft, roll.choices)
            draft.put(LastCheck(id=kept.who, owner=kept.who, effort=kept.sides[0], hidden=kept.hidden))


CHECK = _Check()
