"""Reads this game's log entries and saved checks as release 1 stored them."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct, convert

from tableside.dice import Throw
from tableside.systems.mechwarrior import rules, sheet
from tableside.systems.mechwarrior.records import Check, Effort, Efforts, Opposed, Search, Term, renamed
from tableside.systems.mechwarrior.rolls.checks import CHECK
from tableside.systems.mechwarrior.rolls.efforts import RANGES, UNDER
from tableside.systems.mechwarrior.rolls.opposed import OPPOSED
from tableside.systems.mechwarrior.rolls.searches import SEARCH, STEALTH, STEALTH_SHIFT
from tableside.systems.mechwarrior.rolls.skill_rolls import SkillRoll
from tableside.table import for_games as table
from tableside.table.for_games import Entry, Message, Phrase, Roll, State, released

# Only entries of release 1 hold these.
Phrase("mw.ruled", "Ruling on {title}")
Phrase("mw.with_margin", "{verdict} (margin {margin})")
Phrase("mw.flag_changed", "Damage corrected: needing {target}, the verdict would change")
Phrase("mw.flag_not_due", "Damage corrected: this roll was not due")


class _Trial(Struct):
    effort: dict[str, Any]
    person: Message
    characteristic: Term
    level: int
    modifiers: tuple[Term, ...]
    gifted: bool
    secret: bool


class _Task(Struct):
    kind: Literal["check", "opposed", "quick_look", "thorough_search"]
    trials: tuple[_Trial, ...]
    impossible_from: int | None
    seconds: int = 0
    behind: bool = False


class _Played(Struct):
    task: _Task
    throws: tuple[Throw, ...]
    rulings: dict[str, str] = {}
    note: str = ""


def _choices(task: _Task) -> tuple[SkillRoll[Any], Efforts]:
    sides = tuple(convert(renamed(one.effort), Effort) for one in task.trials)
    hidden = any(one.effort.get("hidden") for one in task.trials)
    if task.kind == "opposed":
        return OPPOSED, Opposed(sides=sides)
    if task.kind == "check":
        supports = tuple(one.skill for one in sides[:-1])
        return CHECK, Check(sides=(sides[-1],), supports=supports, hidden=hidden, behind=task.behind)
    thorough = task.kind == "thorough_search"
    return SEARCH, Search(sides=(sides[0],), thorough=thorough, hidden=hidden, behind=task.behind)


def _sheet_numbers(trial: _Trial, effort: Effort) -> dict[str, int]:
    """Returns the facts that a trial shows. Correct looks the others up if it needs them."""
    name, under = effort.skill, list(sheet.CHARACTERISTICS.values()).index(trial.characteristic.label)
    numbers = {UNDER[under]: trial.characteristic.amount, f"skill:{name}": trial.level}
    bonuses = [term for term in trial.modifiers if term not in effort.situations]
    for what, names in (("specialisation", effort.specialisations), ("item", effort.items)):
        for one in names:
            at = next((at for at, term in enumerate(bonuses) if term.label == one), None)
            numbers[f"{what}:{name}:{one}"] = 0 if at is None else -bonuses.pop(at).amount
    if not any(numbers[f"specialisation:{name}:{one}"] for one in effort.specialisations):
        numbers[f"aptitude:{name}"] = int(trial.gifted)
    return numbers if effort.characteristic else numbers | {f"under:{name}": under}


def _task(state: State, entry: Entry) -> Roll[Any]:
    old = convert(entry.inputs, _Played)
    task, (kind, choices) = old.task, _choices(old.task)
    efforts = kind.efforts(choices)
    numbers = {"impossible_from": task.impossible_from or 0}
    if task.kind == "quick_look":
        numbers |= {"fight": 0, "quick_look_minutes": task.seconds // table.MINUTE}
    elif task.seconds:
        numbers["fight"] = 0
    basis = table.Basis(people={who: released.person_in(state, entry, who) for who in choices.people})
    for effort, trial in zip(efforts.values(), task.trials, strict=True):
        one = basis.of(effort.who)
        one = one.but(secret=one.secret or trial.secret, numbers=one.numbers | _sheet_numbers(trial, effort))
        basis = basis.with_person(effort.who, one)
        if effort.range:
            terms = (term for term in trial.modifiers if term.label == RANGES[effort.range])
            numbers[f"range:{effort.range}"] = sum(term.amount for term in terms)
    roll = Roll(
        choices=choices,
        basis=basis.but(numbers=numbers),
        throws={
            key: table.Thrown(rules.DICE, thrown) for key, thrown in zip(efforts, old.throws, strict=True)
        },
        rulings={list(efforts)[int(place)]: word for place, word in old.rulings.items()},
        note=old.note,
    )
    if STEALTH in efforts and (target := entry.result.rolls[1].target) is not None:
        shift = target - kind.trials(roll)[STEALTH].target
        return roll.with_numbers({STEALTH_SHIFT: shift})
    return roll


ROLLS: Mapping[str, released.Reader] = {
    **released.READERS,
    "mw.task": _task,
    "mw.consciousness": released.due_roll(rules.DICE),
}
CHECKS = {
    "check": lambda old: convert(old | {"sides": [renamed(old)]}, Check),
    "search": lambda old: convert(old | {"sides": [renamed(old)]}, Search),
}
