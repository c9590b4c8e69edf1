"""Each kind of roll as the GM sees it beforehand: the sum, the dice needed, the chance and a plot."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import prod

from tableside.dice import Throw, format_chance
from tableside.i18n import _
from tableside.systems.mechwarrior import monitor, rules, sheet
from tableside.systems.mechwarrior.actions import roll_task
from tableside.systems.mechwarrior.house_rules import settings
from tableside.systems.mechwarrior.records import Played, Task, Term, Trial
from tableside.systems.mechwarrior.results import TAKES, is_impossible, result_of
from tableside.table.core.combatants import Combatant, DueRoll
from tableside.table.core.log import Result
from tableside.table.core.messages import number, say
from tableside.table.core.plans import Ask, Plan, Plot
from tableside.table.core.state import State
from tableside.table.people.due_rolls import has_secret_damage
from tableside.table.secrecy.disclosure import allowed_visibilities, default_visibility
from tableside.table.time.durations import length


def in_words(amount: int) -> str:
    return (_("bonus {n}") if amount < 0 else _("penalty {n}")).format(n=abs(amount))


def term_in_words(term: Term) -> str:
    return f"{say(term.label)}: {in_words(term.amount)}"


def sum_in_words(trial: Trial) -> str:
    words = [f"{say(trial.characteristic.label)} {number(trial.characteristic.amount)}"]
    if trial.effort.skill:
        words.append(f"− {say(trial.label)} {trial.level}")
    for term in trial.modifiers:
        wording = _("− {label} bonus {n}") if term.amount < 0 else _("+ {label} penalty {n}")
        words.append(wording.format(label=say(term.label), n=abs(term.amount)))
    words.append(f"= {number(trial.computed)}")
    if trial.target != trial.computed:
        words.append(_("(set to {target})").format(target=number(trial.target)))
    return " ".join(words)


def _chance_at(task: Task, trial: Trial, target: int) -> Fraction:
    return rules.chance(target, is_impossible(task, trial, target), trial.gifted)


def _chances(task: Task, shifts: Sequence[int]) -> list[Fraction]:
    """That the check, or every roll of a search, succeeds if the target numbers move by each of `shifts`."""
    bonuses = rules.support_odds((one.target, one.level) for one in task.supports)

    def of(trial: Trial, shift: int) -> Fraction:
        parts = (
            part * _chance_at(task, trial, trial.target + shift - bonus) for bonus, part in bonuses.items()
        )
        return sum(parts, Fraction())

    own = task.trials[len(task.supports) :]
    return [prod((of(trial, shift) for trial in own), start=Fraction(1)) for shift in shifts]


def chance_of(task: Task) -> Fraction:
    return _chances(task, [0])[0]


def _best_bonus(task: Task) -> int:
    return sum(rules.support_bonus(one.level) for one in task.supports)


def _needs(task: Task) -> str:
    trial, target = task.lead, task.lead.target
    if task.kind == "thorough_search":
        each = (f"{say(one.label)} {format_chance(_chance_at(task, one, one.target))}" for one in task.trials)
        return _("for both: {each}").format(each=", ".join(each))
    if task.supports and trial.effort.impossible is not True:
        wording = _("needs {target}, or {best} with every support")
        return wording.format(target=number(target), best=number(target - _best_bonus(task)))
    if is_impossible(task, trial, target):
        return (
            _("impossible, but a natural 12 succeeds")
            if trial.gifted
            else _("impossible: a 12 gives a glimmer")
        )
    if target > rules.HIGHEST:
        return _("needs a natural 12")
    if target <= rules.LOWEST:
        return _("only a natural 2 fails")
    return _("needs {target} or more on 2d6").format(target=target)


def _plot(task: Task) -> Plot:
    target = task.lead.target
    last = max(rules.HIGHEST + 2 + min(_best_bonus(task), 12), min(target, 30))
    targets = range(max(min(rules.LOWEST, target), -10), last + 1)
    chances = _chances(task, [each - target for each in targets])
    return Plot(_("chance at each target number"), targets[0], tuple(map(float, chances)), target)


def _bare_plan(state: State, task: Task) -> Plan:
    def result(throws: Sequence[Throw]) -> Result:
        return result_of(Played(task=task, throws=tuple(throws)))

    def ask(trial: Trial) -> Ask:
        # Behind the screen the GM rolls, even for a player with dice of their own.
        who = None if task.behind else state.get(Combatant, trial.effort.who)
        return Ask(rules.DICE, who, verdicts=True, label="" if task.kind == "opposed" else say(trial.label))

    name = _("{who}, {n} × 2d6") if len(task.trials) > 1 else _("{who}, {skill}, 2d6")
    return Plan(
        name=name.format(who=say(task.lead.person), skill=say(task.lead.label), n=len(task.trials)),
        asks=tuple(map(ask, task.trials)),
        result=result,
        resolve=lambda draft, throws, visibility: roll_task(draft, task, throws, visibility),
        visibility="gm_only",
        allowed=("dice_only", "gm_only"),
    )


def task_plan(state: State, task: Task) -> Plan:
    """A check or a search."""
    people, hidden = [state.get(Combatant, task.lead.effort.who)], task.lead.effort.hidden
    effort = task.lead.effort
    unlisted = not effort.characteristic and sheet.is_unlisted(state, people[0], effort.skill)
    sums = [sum_in_words(trial) for trial in task.trials[len(task.supports) :]]
    plan = replace(
        _bare_plan(state, task),
        chance=chance_of(task),
        needs=_needs(task),
        sum=" · ".join([*sums, *([say(TAKES(length=length(task.seconds)))] if task.seconds else [])]),
        plot=_plot(task),
        hint=_("an unlisted skill counts as Mental") if unlisted else "",
    )
    if task.behind:
        return replace(plan, visibility="dice_only", allowed=allowed_visibilities(people, hidden))
    visibility = default_visibility(state, people, any(trial.secret for trial in task.trials), hidden)
    return replace(plan, visibility=visibility, allowed=allowed_visibilities(people, hidden))


def opposed_plan(state: State, task: Task, focus: int = 0) -> Plan:
    """The chance and the sum are about the side in `focus`; the actor's is that nobody finds out."""
    actor, *observers = (
        rules.margins(trial.target, is_impossible(task, trial, trial.target), trial.gifted)
        for trial in task.trials
    )
    finds = [rules.finding_chance(actor, [one], "finds") for one in observers]
    chances = [1 - rules.finding_chance(actor, observers, "finds"), *finds]
    names = tuple(say(trial.person) for trial in task.trials)
    bars = tuple(f"{name} {format_chance(chance)}" for name, chance in zip(names, chances, strict=True))
    if focus:
        other = rules.finding_chance(actor, [observers[focus - 1]], "suspects")
        needs = _("to find it out (only a suspicion: {chance})")
    else:
        other = 1 - rules.finding_chance(actor, observers, "finds", "suspects")
        needs = _("that nobody finds out (no suspicion: {chance})")
    return replace(
        _bare_plan(state, task),
        name=_("Opposed, 2d6"),
        chance=chances[focus],
        needs=needs.format(chance=format_chance(other)),
        sum=f"{names[focus]}: {sum_in_words(task.trials[focus])}",
        plot=Plot(_("chance to keep it hidden, or to find it"), 0, tuple(map(float, chances)), focus, bars),
    )


def due_plan(state: State, due: DueRoll) -> Plan:
    roller, row, target = (
        state.get(Combatant, due.owner),
        monitor.row_of(state, due),
        monitor.target_of(state, due),
    )
    targets, boxes = settings(state).consciousness, monitor.boxes(state, roller)
    chances = tuple(
        float(rules.conscious_chance(targets[str(each + 1)])) for each in range(rules.MONITOR_ROWS)
    )
    unseen = has_secret_damage(state, roller, due.track)
    return Plan(
        name=_("{who}, consciousness, 2d6").format(who=roller.label),
        asks=(Ask(rules.DICE, roller, verdicts=True),),
        result=lambda throws: monitor.result_of(state, due, throws[0]),
        resolve=lambda draft, throws, seen: monitor.roll_consciousness(draft, due.id, throws[0], seen),
        visibility="gm_only" if due.secret else default_visibility(state, [roller], unseen),
        allowed=allowed_visibilities([roller]),
        chance=rules.conscious_chance(target),
        needs=_("to stay conscious: {target} or more").format(target=target),
        sum=_("{filled} of {boxes} boxes filled: row {row}").format(
            filled=boxes - due.value, boxes=boxes, row=row
        ),
        plot=Plot(_("chance in each row"), 1, chances, row),
    )
