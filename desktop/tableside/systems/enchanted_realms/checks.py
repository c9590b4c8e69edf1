"""Skill checks, which give a time or a plain verdict."""

from collections.abc import Sequence

from tableside.dice import Throw
from tableside.systems.enchanted_realms import rules, targets, tasks
from tableside.systems.enchanted_realms.efforts import line_of, part_of, score_of, skill_of
from tableside.systems.enchanted_realms.house_rules import settings
from tableside.systems.enchanted_realms.records import Check, Effort, Made
from tableside.systems.enchanted_realms.sheet import ATTRIBUTES
from tableside.table.core.log import Result, Visibility
from tableside.table.core.messages import Message, Phrase, Text
from tableside.table.core.state import Draft, State, action
from tableside.table.secrecy.publishing import log
from tableside.table.time.durations import length

CHECKS = Phrase("er.checks", "{who}: {skill}")
SUCCESS = Phrase("er.success", "Success")
FAILURE = Phrase("er.failure", "Failure")
FALLS_SHORT = Phrase("er.falls_short", "Falls short")
TAKES = Phrase("er.takes", "takes {time}")

CHECK = "er.check"


def standard_of(state: State, check: Check) -> int:
    return check.seconds or skill_of(state, check.effort).seconds


def task_label(effort: Effort, description: str) -> Text:
    return description or effort.skill or tasks.AT_WORK()


def made_check(state: State, check: Check, throws: Sequence[Throw]) -> Made:
    return Made(
        parts=(part_of(state, check.effort, throws[0]),),
        description=check.description,
        tm=targets.tm_of(state, check.target, throws),
        secret_tm=targets.is_secret(state, check.target),
        plain=check.plain,
        standard=standard_of(state, check),
    )


def seconds_of(state: State, made: Made) -> int:
    """0 where there is no task: a plain check, or one that the GM has failed outright."""
    part = made.parts[0]
    if made.plain or part.ruling == "failed":
        return 0
    if part.ruling:
        return made.standard
    halved = rules.is_halved(part.pool, [die.face for die in part.thrown.dice], part.bonus, made.tm)
    return rules.seconds_taken(settings(state), made.standard, made.tm - score_of(part), halved)


def check_result(state: State, made: Made) -> Result:
    """The time is a remark, which no visibility shows."""
    part, seconds = made.parts[0], seconds_of(state, made)
    passed = part.ruling == "resisted" if part.ruling else score_of(part) >= made.tm
    verdict = SUCCESS if passed else FALLS_SHORT if seconds else FAILURE
    return Result(
        title=CHECKS(who=part.person, skill=part.effort.skill or ATTRIBUTES[part.effort.attribute]),
        description=made.description,
        rolls=(line_of(part, made.tm).but(verdict=verdict(), tone="good" if passed else "bad"),),
        secret_target=made.secret_tm,
        remark=TAKES(time=length(seconds)) if seconds else "",
        overridden=bool(part.ruling) or made.amended,
    )


@action
def make_check(draft: Draft, check: Check, throws: Sequence[Throw], visibility: Visibility) -> Message:
    who, label = check.effort.who, task_label(check.effort, check.description)
    made = made_check(draft, check, throws)
    made = targets.keep_rolled(draft, check.target, made, check.description or check.effort.skill)
    result, seconds = check_result(draft, made), seconds_of(draft, made)
    notice = tasks.give_notice(draft, who, label) if seconds and visibility == "gm_only" else ""
    entry = log(draft, "roll", result, visibility, subject=who, procedure=CHECK, inputs=made.inputs())
    if seconds:
        tasks.begin(draft, entry, label, seconds, notice)
    return result.title
