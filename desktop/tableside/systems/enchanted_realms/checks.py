"""Skill checks, which give a time or a plain verdict."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil

from tableside.dice import format_chance
from tableside.i18n import NC_, _
from tableside.systems.enchanted_realms import efforts, rules, sheet, targets, tasks
from tableside.systems.enchanted_realms.records import MOST_SECONDS, Check, Effort, Task
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Entry, Phrase, Roll, State, Text

TAKES = Phrase("er.takes", "takes {time}")
TASK_IS_OVER = Phrase("er.flag_task_over", "The time has changed, but the task is already over")

SUCCESS = table.Outcome("success", Phrase("er.success", "Success")(), 1)
FAILURE = table.Outcome("failure", Phrase("er.failure", "Failure")(), -1)
FALLS_SHORT = table.Outcome(FAILURE.id, Phrase("er.falls_short", "Falls short")(), -1)

_MOST_BARS = 7


def standard_of(roll: Roll[Check]) -> int:
    """Returns the standard time in seconds."""
    on_sheet = roll.person().number(f"seconds:{roll.choices.sides[0].skill}")
    return roll.choices.seconds or on_sheet or rules.STANDARD_SECONDS


def _label(roll: Roll[Check]) -> Text:
    return roll.choices.description or roll.choices.sides[0].skill or tasks.AT_WORK()


def _roughly(seconds: int) -> str:
    """Words a time shortly enough to stand under a bar."""
    for unit, wording in ((table.DAY, _("{n}d")), (table.HOUR, _("{n}h")), (table.MINUTE, _("{n}m"))):
        if 3 * seconds >= 5 * unit:  # Never three digits.
            return wording.format(n=round(seconds / unit))
    return _("{n}s").format(n=seconds)


def _time_plot(odds: dict[int, Fraction], standard: int) -> table.Plot:
    times, chances = list(odds), list(odds.values())
    names = [_roughly(seconds) for seconds in times[:_MOST_BARS]]
    if len(times) > _MOST_BARS:
        chances[_MOST_BARS - 1 :] = [sum(chances[_MOST_BARS - 1 :], Fraction())]
        names[-1] += "+"
    marked = times.index(standard) if standard in odds else None
    top = ceil(max(chances) * 5) / 5  # A round scale, which most edits leave alone.
    return table.Plot(_("how long it may take"), 0, tuple(map(float, chances)), marked, tuple(names), top)


class _Check(targets.TargetRoll[Check]):
    """A score's amount is the task's seconds: 0 for a plain check, or one that the GM has failed."""

    id, title, choices = "check", _("Check"), Check
    words, outcomes = NC_("typed", "check, checks"), (FAILURE, SUCCESS)

    def controls(self, state: State, choices: Check) -> Sequence[table.Control]:
        words = NC_("typed", "seconds, time")
        time = table.Number(
            "seconds", _("Usual time, in seconds"), words, low=1, high=MOST_SECONDS, optional=True
        )
        return (*super().controls(state, choices), time)

    def side_controls(
        self, state: State, choices: Check, people: Sequence[Combatant]
    ) -> Sequence[table.Control]:
        skills = [
            table.Option(name, name, on_sheet=True, also={"attribute": skill.attribute})
            for one in people
            for name, skill in sheet.skills(one).items()
        ]
        none = table.Option("", _("Unskilled"), NC_("typed", "unskilled, no skill"))
        numerals = [table.Option(rank, numeral) for rank, numeral in enumerate(rules.NUMERALS, 1)]
        rank, high = _("Rank"), rules.HIGHEST_RANK
        return (
            table.Pick("skill", _("Skill"), options=[none, *skills], lasts="person", corrects=bool(skills)),
            table.Number("rank", rank, NC_("typed", "rank"), low=1, high=high, optional=True, own=True),
            table.Ladder("rank", rank, options=numerals, own=True, corrects=False),
            *super().side_controls(state, choices, people),
        )

    def answering(self, state: State, choices: Check) -> Check:
        """Returns a plain and unskilled check, since a reaction is over in a moment."""
        sides = (
            side.but(skill="", attribute=Effort().attribute) if side.skill else side for side in choices.sides
        )
        return choices.but(plain=True, sides=tuple(sides))

    def settled(self, state: State, choices: Check) -> Check:
        """Returns the choices without a skill that the roller does not have."""
        if (one := state.find(Combatant, choices.who)) and choices.sides[0].skill not in sheet.skills(one):
            choices = choices.with_side(0, choices.sides[0].but(skill=""))
        return super().settled(state, choices)

    def judge(self, roll: Roll[Check]) -> table.Scores:
        (pool, bonus), thrown, tm = self.hands(roll)[0], roll.throw(), targets.tm_of(roll)
        total, seconds = thrown.total + bonus, 0 if roll.choices.plain else standard_of(roll)
        marked = None if thrown.ruled is None else SUCCESS if thrown.ruled else FAILURE
        if outcome := self.ruled(roll) or marked:
            return {
                table.FIRST: table.Score(
                    outcome, None if marked else total, tm, bonus, seconds * outcome.passes
                )
            }
        halved = rules.is_halved(pool, [die.face for die in thrown.dice], bonus, tm)
        seconds = rules.seconds_taken(roll.basis.house(rules.Settings), seconds, tm - total, halved)
        outcome = SUCCESS if total >= tm else FALLS_SHORT if seconds else FAILURE
        return {table.FIRST: table.Score(outcome, total, tm, bonus, seconds)}

    def tell(self, state: State, roll: Roll[Check], scores: table.Scores) -> table.Result:
        """Returns the result with the time as its remark, which no visibility shows."""
        return table.Result(
            title=efforts.title_of(roll),
            rolls=efforts.rows(roll, scores),
            secret_target=targets.is_secret_tm(roll),
            remark=TAKES(time=table.length(seconds)) if (seconds := scores[table.FIRST].amount) else "",
            overridden=table.is_marked(roll),
            part="task" if seconds else "roll",
        )

    def chances(self, roll: Roll[Check]) -> Mapping[str, Fraction]:
        chance = rules.chance_of_all(self.hands(roll), targets.marks_of(roll))
        return {FAILURE.id: 1 - chance, SUCCESS.id: chance}

    def forecast(self, state: State, roll: Roll[Check], focus: int) -> table.Forecast:
        (pool, bonus), marks, plain = self.hands(roll)[0], targets.marks_of(roll), roll.choices.plain
        who, standard = state.get(Combatant, roll.choices.who), standard_of(roll)
        chance, words = rules.chance(pool, bonus, marks), efforts.sum_in_words(roll)
        times = rules.time_odds(roll.basis.house(rules.Settings), pool, bonus, marks, standard)
        if not plain and min(times) < standard:
            words += _(" · {chance} chance to finish twice as fast").format(
                chance=format_chance(times[min(times)])
            )
        is_again = not plain and tasks.same_as(state, who.id, _label(roll))
        return table.Forecast(
            name=_("{who}, check, {dice}").format(who=who.label, dice=targets.dice_in_words(pool)),
            chance=chance,
            needs=targets.needs(pool, bonus, marks),
            sum=words,
            plot=targets.tm_plot([(pool, bonus)], marks) if plain else _time_plot(times, standard),
            warning=targets.rolled_before(state, roll),
            hint=_("starts the task over") if is_again else "",
            hopeless=plain and not chance,
        )

    def apply(self, draft: Draft, entry: Entry, roll: Roll[Check], before: Roll[Check] | None) -> None:
        """Starts the task, or brings it into line with a corrected roll."""
        seconds = self.judge(roll)[table.FIRST].amount or 0
        if before is None:
            if seconds:
                tasks.begin(draft, entry, _label(roll), seconds)
            return
        was = self.judge(before)[table.FIRST].amount
        task = next((one for one in draft.all(Task) if one.entry == entry.id), None)
        if task and not seconds:
            draft.remove(task)
        elif task:
            task = draft.put(task.but(ends=task.began + seconds) if seconds != was else task)
            if task.label == _label(before) != _label(roll):
                tasks.relabel(draft, task, _label(roll))
            if task.owner != entry.subject:
                tasks.hand_over(draft, draft.get(Task, task.id), draft.get(Combatant, entry.subject))
            if entry.visibility in table.UNTOLD:
                tasks.follow_visibility(draft, entry)
        elif seconds and not was and draft.find(Combatant, entry.subject):
            tasks.begin(draft, entry, _label(roll), seconds)
        elif seconds != was:
            table.flag(draft, entry.id, TASK_IS_OVER())

    def visibility_changed(self, draft: Draft, entry: Entry, roll: Roll[Check]) -> None:
        tasks.follow_visibility(draft, entry)


CHECK = _Check()
