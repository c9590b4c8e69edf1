"""Correcting this game's rolls. A ruling is a correction of the outcome alone."""

from random import Random

from msgspec import convert, structs

from tableside.dice import parse, throw
from tableside.i18n import N_, Verbatim, _
from tableside.systems.enchanted_realms import checks, competitions, saves, targets, tasks
from tableside.systems.enchanted_realms.efforts import part_of
from tableside.systems.enchanted_realms.records import KeptTm, Made, Part, Task, Tie
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Choice, Field, Number
from tableside.table.core.log import Entry, Result
from tableside.table.core.messages import JOINED, Phrase, say
from tableside.table.core.plans import Procedure, Values
from tableside.table.core.state import Draft, Refusal, State
from tableside.table.people.due_rolls import lift_conditions
from tableside.table.rolls.corrections import (
    faces_field,
    moved_to,
    person_field,
    typed_faces,
)
from tableside.table.secrecy.publishing import rewrite

TASK_IS_OVER = Phrase("er.flag_task_over", "The time has changed, but the task is already over")

_AS_ROLLED = "dice"


def ruling_fields(entry: Entry) -> list[Field]:
    made, rolled = convert(entry.inputs, Made), {_AS_ROLLED: N_("As rolled")}
    if entry.procedure == competitions.COMPETITION:
        sides = {str(index): Verbatim(say(part.person)) for index, part in enumerate(made.parts)}
        now = _AS_ROLLED if made.winner is None else str(made.winner)
        return [Choice("winner", N_("Winner"), options=rolled | sides, default=now)]
    outcomes = {"resisted": N_("Success"), "failed": N_("Failure")}
    if entry.procedure == saves.SAVE:
        outcomes = {degree: say(name) for degree, name in saves.DEGREE_NAMES.items()}
    return [
        Choice(
            f"ruling{index}",
            Verbatim(say(part.person)) if made.parts[1:] else N_("Outcome"),
            options=rolled | outcomes,
            default=part.ruling or _AS_ROLLED,
        )
        for index, part in enumerate(made.parts)
    ]


def _fields(state: State, entry: Entry) -> list[Field]:
    made = convert(entry.inputs, Made)
    fields = [
        faces_field(f"faces{index}", Verbatim(say(roll.who or "")) if made.parts[1:] else N_("Dice"), roll)
        for index, roll in enumerate(entry.result.rolls)
    ]
    if len(made.parts) == 1:
        fields += [Number("bonus", N_("Bonus"), low=-9999, high=9999, default=made.parts[0].bonus)]
    if entry.procedure != competitions.COMPETITION:
        fields += [Number("tm", N_("TM"), low=-targets.HIGHEST, high=targets.HIGHEST, default=made.tm)]
    return [*fields, *person_field(state, entry), *ruling_fields(entry)]


def _part(state: State, part: Part, index: int, values: Values) -> Part:
    if "who" in values:
        other = part_of(state, structs.replace(part.effort, who=values["who"]), part.thrown)
        # The dice that fell stay, unless new ones are typed for the new person's rank.
        pool = other.pool if f"faces{index}" in values else part.pool
        part = structs.replace(other, pool=pool, ruling=part.ruling)
    part = structs.replace(part, bonus=values.get("bonus", part.bonus))
    if (key := f"faces{index}") in values:
        thrown = throw(parse(part.pool.notation), typed_faces(values, key), Random(), bonus=part.bonus)
        part = structs.replace(part, thrown=thrown, ruling=part.ruling if part.thrown.ruled is None else "")
    if ruling := values.get(f"ruling{index}"):
        if ruling == _AS_ROLLED and part.thrown.ruled is not None:
            raise Refusal(_("No die was rolled. Correct the entry and type one."))
        part = structs.replace(part, ruling="" if ruling == _AS_ROLLED else ruling)
    return part


def _amended(draft: Draft, entry: Entry, values: Values) -> tuple[Made, Made]:
    """The roll as it was, and as it should be."""
    was = convert(entry.inputs, Made)
    made = structs.replace(
        was,
        parts=tuple(_part(draft, part, index, values) for index, part in enumerate(was.parts)),
        description=entry.result.description,
        tm=values.get("tm", was.tm),
        amended=was.amended or "tm" in values or "bonus" in values,
    )
    if "winner" in values:
        made = structs.replace(made, winner=None if values["winner"] == _AS_ROLLED else int(values["winner"]))
    if kept := draft.find(KeptTm, made.kept):
        draft.put(kept.but(value=made.tm))
    return was, made


def _rewritten(state: State, entry: Entry, made: Made, result: Result) -> Entry:
    roller = state.find(Combatant, made.parts[0].effort.who)
    if roller and entry.subject not in ("", roller.id):
        entry = moved_to(state, entry, roller)
    elif entry.visibility == "public":
        # What Reveal has unveiled stays so.
        pairs = zip(result.rolls, entry.result.rolls, strict=True)
        result = structs.replace(result, rolls=tuple(new.but(veiled=old.veiled) for new, old in pairs))
    return entry.but(result=result, inputs=made.inputs())


def _hand_over(draft: Draft, task: Task, worker: Combatant) -> None:
    draft.put(task.but(owner=worker.id))
    if notice := draft.entry(task.notice):
        result = structs.replace(notice.result, title=tasks.BEGINS(who=worker.person))
        rewrite(draft, moved_to(draft, notice, worker).but(result=result))


def _correct_check(draft: Draft, entry: Entry, values: Values) -> Entry:
    was, made = _amended(draft, entry, values)
    before, seconds = checks.seconds_of(draft, was), checks.seconds_of(draft, made)
    entry = _rewritten(draft, entry, made, checks.check_result(draft, made))
    task = next((one for one in draft.all(Task) if one.entry == entry.id), None)
    if task and not seconds:
        draft.remove(task)
    elif task:
        task = draft.put(task.but(ends=task.began + seconds) if seconds != before else task)
        if task.owner != entry.subject:
            _hand_over(draft, task, draft.get(Combatant, entry.subject))
    elif seconds and not before and draft.find(Combatant, entry.subject):
        tasks.begin(draft, entry, checks.task_label(made.parts[0].effort, made.description), seconds)
    elif seconds != before:
        return entry.but(flag=TASK_IS_OVER())
    return entry


def _correct_save(draft: Draft, entry: Entry, values: Values) -> Entry:
    was, made = _amended(draft, entry, values)
    entry = _rewritten(draft, entry, made, saves.save_result(draft, made))
    for old, new in zip(was.parts, made.parts, strict=True):
        if "who" in values or saves.degree_of(draft, was, old) != saves.degree_of(draft, made, new):
            lift_conditions(draft, old.effort.who, entry.id)
            saves.take_effect(draft, entry, made, new)
    return entry


def _correct_competition(draft: Draft, entry: Entry, values: Values) -> Entry:
    made = _amended(draft, entry, values)[1]
    result, ahead = competitions.competition_result(made)
    if draft.one(Tie).entry in ("", entry.id):
        competitions.offer_next_roll(draft, entry.id, made, ahead)
    return _rewritten(draft, entry, made, result)


def _fits(state: State, entry: Entry, made: Made) -> bool:
    rulings = ("", *saves.DEGREE_NAMES)
    known = made.winner in (None, *range(len(made.parts))) and all(
        one.ruling in rulings for one in made.parts
    )
    return known and 0 < len(made.parts) == len(entry.result.rolls)


def _fits_save(state: State, entry: Entry, made: Made) -> bool:
    """A party's save lists everyone's degree in its remark."""
    remark = entry.result.remark
    listed = len(made.parts) == 1 or isinstance(remark, str) or remark.id == JOINED.id
    return listed and _fits(state, entry, made)


PROCEDURES = {
    checks.CHECK: Procedure(_fields, _correct_check, inputs=Made, fits=_fits),
    saves.SAVE: Procedure(_fields, _correct_save, inputs=Made, fits=_fits_save),
    competitions.COMPETITION: Procedure(_fields, _correct_competition, inputs=Made, fits=_fits),
}
