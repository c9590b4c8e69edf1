"""What the dice make of a task, and the words for it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from tableside.systems.mechwarrior import rules
from tableside.systems.mechwarrior.records import Played, Task, Trial
from tableside.table.core.log import Result, ResultRow, Visibility
from tableside.table.core.messages import Message, Phrase, Plural, Text, joined
from tableside.table.core.plans import shown_dice
from tableside.table.time.durations import length

TITLES = {
    "check": Phrase("mw.checks", "{who}: {skill}"),
    "opposed": Phrase("mw.opposed", "{who}: {skill}, opposed"),
    "quick_look": Phrase("mw.quick_look", "{who} takes a quick look"),
    "thorough_search": Phrase("mw.thorough_search", "{who} searches thoroughly"),
}
VERDICTS = {
    "success": Phrase("mw.success", "Success"),
    "failure": Phrase("mw.failure", "Failure"),
    "glimmer": Phrase("mw.glimmer", "Failure, with a glimmer"),
    "catastrophe": Phrase("mw.catastrophe", "Catastrophe"),
    "nothing": Phrase("mw.notices_nothing", "Notices nothing"),
    "suspects": Phrase("mw.suspects", "Knows something is up"),
    "finds": Phrase("mw.finds", "Finds it out"),
}
SKILL = Phrase("mw.skill", "{skill}")
MARGIN = Phrase("mw.margin", "Margin {margin}")
WITH_MARGIN = Phrase("mw.with_margin", "{verdict} (margin {margin})")
ONE_OF_SEVERAL = Phrase("mw.one_of_several", "{who}: {verdict}")
SUPPORTED = Phrase("mw.supported", "Supports: bonus of {bonus}")
POINTS = Plural("mw.points_earned", "{who} earns a skill point", "{who} earns {n} skill points")
MAY_BE_CATASTROPHE = Phrase("mw.may_be_catastrophe", "Natural 2: it may be a catastrophe")
LEARNS = Phrase("mw.learns", "They learn something useful")
TAKES = Phrase("mw.takes_time", "Takes {length}")
FOLLOW_UP = Phrase("mw.follow_up", "They may ask for a follow-up or supporting check")
NO_FOLLOW_UP = Phrase("mw.no_follow_up", "They cannot ask for a follow-up or supporting check")


@dataclass(frozen=True)
class Outcome:
    target: int
    verdict: rules.Verdict
    word: str
    """A key of VERDICTS."""


def is_impossible(task: Task, trial: Trial, target: int) -> bool:
    return rules.is_impossible(target, trial.effort.impossible, task.impossible_from)


def outcomes(played: Played) -> list[Outcome]:
    task, bonus = played.task, 0
    found: list[Outcome] = []
    for place, (trial, thrown) in enumerate(zip(task.trials, played.throws, strict=True)):
        supporting, ruling = place < len(task.supports), played.rulings.get(str(place), "")
        target = trial.target if supporting else trial.target - bonus
        impossible = not supporting and is_impossible(task, trial, target)
        verdict = rules.judge(thrown.total, target, impossible, trial.gifted)
        if thrown.ruled is not None:
            verdict = rules.Verdict(0 if thrown.ruled else None)
        if ruling:
            passes = ruling in ("success", "suspects", "finds")
            verdict = rules.Verdict((verdict.margin or 0) if passes else None, ruling == "glimmer")
        word = "success" if verdict.success else "glimmer" if verdict.glimmer else "failure"
        if task.kind == "opposed" and found:
            word = rules.finding(found[0].verdict.margin, verdict.margin)
        if supporting and verdict.success:
            bonus += rules.support_bonus(trial.level)
        found.append(Outcome(target, verdict, ruling or word))
    return found


def points_earned(played: Played) -> Counter[str]:
    pairs = zip(played.task.trials, played.throws, strict=True)
    return Counter(trial.effort.who for trial, thrown in pairs if rules.earns_point(thrown.total))


def _name(task: Task, trial: Trial) -> Message:
    if task.kind == "opposed" or len(task.trials) == 1:
        return trial.person
    return SKILL(skill=trial.label)


def _figures(played: Played, found: list[Outcome]) -> Iterator[Text]:
    """What would give a die or the target away."""
    task = played.task
    if task.kind in ("check", "quick_look") and (margin := found[-1].verdict.margin) is not None:
        yield MARGIN(margin=margin)
    if task.supports:
        yield SUPPORTED(bonus=task.lead.target - found[-1].target)
    people = {trial.effort.who: trial.person for trial in task.trials}
    if task.kind != "opposed":
        yield from (POINTS(who=people[who], n=n) for who, n in points_earned(played).items())
    if task.seconds:
        yield TAKES(length=length(task.seconds))


def _remarks(played: Played, found: list[Outcome], visibility: Visibility) -> Iterator[Text]:
    task = played.task
    if task.kind != "opposed" and (task.behind or visibility == "dice_only"):
        own = found[len(task.supports) :]
        yield FOLLOW_UP() if any(one.verdict.success for one in own) else NO_FOLLOW_UP()
    if task.kind in ("opposed", "thorough_search"):
        for trial, one in zip(task.trials, found, strict=True):
            words, margin = VERDICTS[one.word](), one.verdict.margin
            verdict = words if margin is None else WITH_MARGIN(verdict=words, margin=margin)
            yield ONE_OF_SEVERAL(who=_name(task, trial), verdict=verdict)
    if task.kind == "opposed":
        earned = points_earned(played)
        yield from (POINTS(who=one.person, n=1) for one in task.trials if earned[one.effort.who])
    if any(thrown.total == rules.LOWEST for thrown in played.throws) and not played.rulings:
        yield MAY_BE_CATASTROPHE()
    if any(one.verdict.glimmer for one in found):
        yield LEARNS()


def result_of(played: Played, visibility: Visibility = "gm_only") -> Result:
    task, found = played.task, outcomes(played)
    rolls = tuple(
        ResultRow(
            who=_name(task, trial),
            dice=shown_dice(thrown),
            total=thrown.total if thrown.ruled is None else None,
            target=one.target,
            verdict=VERDICTS[one.word](),
            tone="neutral" if one.word == "suspects" else "good" if one.verdict.success else "bad",
            typed=thrown.typed and thrown.ruled is None,
        )
        for trial, thrown, one in zip(task.trials, played.throws, found, strict=True)
    )
    return Result(
        title=TITLES[task.kind](who=task.lead.person, skill=task.lead.label),
        description=task.description,
        rolls=rolls,
        verdict=rolls[-1].verdict if task.supports else "",
        tone=rolls[-1].tone if task.supports else "neutral",
        figures=tuple(_figures(played, found)),
        notes=tuple(filter(None, [played.note])),
        remark=joined(_remarks(played, found, visibility)),
        overridden=bool(played.rulings)
        or any(thrown.ruled is not None for thrown in played.throws)
        or any(trial.target != trial.computed for trial in task.trials),
    )
