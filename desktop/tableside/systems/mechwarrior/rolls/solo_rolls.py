"""What the rolls of one person share: supports, game time, and rolling behind the screen."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import prod
from typing import TypeVar

from tableside.i18n import NC_, _
from tableside.systems.mechwarrior import rules
from tableside.systems.mechwarrior.records import Solo
from tableside.systems.mechwarrior.rolls import efforts
from tableside.systems.mechwarrior.rolls.efforts import Trial
from tableside.systems.mechwarrior.rolls.skill_rolls import (
    FAILURE,
    GLIMMER,
    IMPOSSIBLE,
    SUCCESS,
    SkillRoll,
    failed_as_impossible,
)
from tableside.table import for_games as table
from tableside.table.for_games import Draft, Entry, Message, Phrase, Roll, State, Text

SKILL = Phrase("mw.skill", "{skill}")
MARGIN = Phrase("mw.margin", "Margin {margin}")
TAKES = Phrase("mw.takes_time", "Takes {length}")
FOLLOW_UP = Phrase("mw.follow_up", "They may ask for a follow-up or supporting check")
NO_FOLLOW_UP = Phrase("mw.no_follow_up", "They cannot ask for a follow-up or supporting check")

SUPPORT = "support:"
"""The key of a support's throw is this and the skill."""

S = TypeVar("S", bound=Solo)


def secrecy_controls() -> Sequence[table.Control]:
    behind = table.Switch(
        "behind",
        _("Behind the screen"),
        NC_("typed", "behind, behind the screen"),
        hides=True,
        tip=_("You roll for them, and the players see only the dice."),
    )
    return (replace(table.hidden_target(), lasts="person"), behind)


def chance_at(trial: Trial, target: int) -> Fraction:
    return rules.chance(target, trial.is_impossible(target), trial.gifted)


def needs(trial: Trial) -> str:
    if trial.is_impossible(trial.target):
        return (
            _("impossible, but a natural 12 succeeds")
            if trial.gifted
            else _("impossible: a 12 gives a glimmer")
        )
    if trial.target > rules.HIGHEST:
        return _("needs a natural 12")
    if trial.target <= rules.LOWEST:
        return _("only a natural 2 fails")
    return _("needs {target} or more on 2d6").format(target=trial.target)


class SoloRoll(SkillRoll[S]):
    """It can take game time, and the GM can make it behind the screen."""

    @abstractmethod
    def titled(self, roll: Roll[S]) -> Message: ...

    @abstractmethod
    def seconds(self, roll: Roll[S]) -> int: ...

    @abstractmethod
    def why_not_in_a_fight(self, choices: S) -> str: ...

    def controls(self, state: State, choices: S) -> Sequence[table.Control]:
        return secrecy_controls()

    def why_not_now(self, state: State, choices: S) -> str:
        return self.why_not_in_a_fight(choices) if state.one(table.Turn).fight else ""

    def trials(self, roll: Roll[S]) -> dict[str, Trial]:
        threshold = roll.basis.number("impossible_from")
        return {
            key: trial if key.startswith(SUPPORT) else replace(trial, impossible_from=threshold)
            for key, trial in super().trials(roll).items()
        }

    def stages(self, roll: Roll[S]) -> tuple[dict[str, Trial], dict[str, Trial]]:
        """Returns the supports, and the throws that they are for."""
        trials = self.trials(roll)
        supports = {key: trials.pop(key) for key in list(trials) if key.startswith(SUPPORT)}
        return supports, trials

    def asks(self, roll: Roll[S]) -> Sequence[table.Ask]:
        supports, own = self.stages(roll)
        due = supports | own if supports.keys() <= roll.throws.keys() else supports
        # Behind the screen the GM rolls, even for a player with dice of their own.
        who = "" if roll.choices.behind else roll.choices.who
        return [
            table.Ask(key, rules.DICE, who, verdicts=True, label=trial.label) for key, trial in due.items()
        ]

    def each_score(self, roll: Roll[S]) -> dict[str, table.Score]:
        supports, own = self.stages(roll)
        scores = {key: self.score(roll, key, trial) for key, trial in supports.items()}
        bonus = sum(rules.support_bonus(trial.level) for key, trial in supports.items() if scores[key].passes)
        return scores | {key: self.score(roll, key, trial, bonus) for key, trial in own.items()}

    def judge(self, roll: Roll[S]) -> table.Scores:
        return self.each_score(roll)

    def rulings(self, roll: Roll[S]) -> Sequence[table.Ruling]:
        return [table.Ruling(key, trial.label, self.outcomes) for key, trial in self.trials(roll).items()]

    def by_dice(self, roll: Roll[S]) -> Sequence[table.Outcome]:
        glimmers = any(one.is_impossible(one.target) and not one.gifted for one in self.trials(roll).values())
        return (FAILURE, GLIMMER, SUCCESS) if glimmers else (FAILURE, SUCCESS)

    def figures(self, roll: Roll[S], scores: table.Scores) -> Iterator[Text]:
        """Yields the notes that would give a die or the target away."""
        own = self.stages(roll)[1]
        if len(own) == 1 and (margin := scores[table.FIRST].amount) is not None:
            yield MARGIN(margin=margin)
        if any(failed_as_impossible(trial, scores[key]) for key, trial in own.items()):
            yield IMPOSSIBLE()

    def remarks(self, roll: Roll[S], scores: table.Scores) -> Iterator[Text]:
        if roll.choices.behind or roll.choices.visibility == "dice_only":
            yield FOLLOW_UP() if any(scores[key].passes for key in self.stages(roll)[1]) else NO_FOLLOW_UP()
        yield from super().remarks(roll, scores)

    def tell(self, state: State, roll: Roll[S], scores: table.Scores) -> table.Result:
        trials, each, seconds = self.trials(roll), self.each_score(roll), self.seconds(roll)
        rows = {key: table.row_of(roll, key, score, roll.choices.who) for key, score in each.items()}
        if len(rows) > 1:
            rows = {key: row.but(who=SKILL(skill=trials[key].label)) for key, row in rows.items()}
        supported, time = bool(self.stages(roll)[0]), [TAKES(length=table.length(seconds))] if seconds else []
        # What takes time outside a fight alone would, by taking none, tell of an unannounced one.
        told, untold = (time, []) if table.house_rules(state)["open_combat"] else ([], time)
        return table.Result(
            title=self.titled(roll),
            rolls=tuple(rows.values()),
            verdict=rows[table.FIRST].verdict if supported else "",
            tone=rows[table.FIRST].tone if supported else "neutral",
            figures=(*self.figures(roll, each), *self.points_in_words(roll), *told),
            remark=table.joined([*self.remarks(roll, each), *untold]),
            overridden=self.is_overridden(roll),
        )

    def forecast(self, state: State, roll: Roll[S], focus: int) -> table.Forecast:
        (supports, own), seconds = self.stages(roll), self.seconds(roll)
        bonuses = rules.support_odds((one.target, one.level) for one in supports.values())

        def chance(shift: int) -> Fraction:
            """Returns the chance that every throw succeeds if the target numbers move by `shift`."""
            each = (
                sum(
                    (part * chance_at(one, one.target + shift - n) for n, part in bonuses.items()), Fraction()
                )
                for one in own.values()
            )
            return prod(each, start=Fraction(1))

        lead, count = own[table.FIRST], len(supports | own)
        last = max(rules.HIGHEST + 2 + min(max(bonuses), 12), min(lead.target, 30))
        targets = range(max(min(rules.LOWEST, lead.target), -10), last + 1)
        bars = tuple(float(chance(each - lead.target)) for each in targets)
        name = _("{who}, {n} × 2d6") if count > 1 else _("{who}, {skill}, 2d6")
        time = TAKES(length=table.length(seconds)) if seconds else ""
        counted = {term.label for one in own.values() for term in one.modifiers}
        idle = [one for one in (*lead.effort.specialisations, *lead.effort.items) if one not in counted]
        return table.Forecast(
            warning=_("{name} does not apply to this skill.").format(name=idle[0]) if idle else "",
            name=name.format(who=table.say(roll.person().person), skill=table.say(lead.label), n=count),
            chance=chance(0),
            needs=needs(lead),
            sum=table.say(table.joined([*map(efforts.sum_in_words, own.values()), time])),
            plot=table.Plot(
                _("chance at each target number"), targets[0], bars, lead.target, of_targets=True
            ),
        )

    def most_open(self, state: State, roll: Roll[S]) -> table.Visibility:
        return "dice_only" if roll.choices.behind else super().most_open(state, roll)

    def begin(self, draft: Draft, roll: Roll[S], visibility: table.Visibility) -> Roll[S]:
        # The time goes first, which leaves the roll as the latest line of the log.
        if seconds := self.seconds(roll):
            table.move_clock(draft, seconds)
        return roll

    def corrected(self, draft: Draft, entry: Entry, roll: Roll[S], before: Roll[S]) -> Roll[S]:
        """Moves the clock by the time that the roll now takes more, or less."""
        if roll.basis.number("fight") and (reason := self.why_not_in_a_fight(roll.choices)):
            raise table.Refusal(reason)
        if (more := self.seconds(roll) - self.seconds(before)) > 0:
            table.move_clock(draft, more)
        elif more:
            draft.put(table.Clock(seconds=max(draft.one(table.Clock).seconds + more, 0)))
        return roll
