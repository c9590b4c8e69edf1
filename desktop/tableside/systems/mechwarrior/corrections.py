"""Correcting this game's rolls, and the GM's rulings on them."""

from random import Random

from msgspec import convert, structs, to_builtins

from tableside.dice import Throw, parse, throw
from tableside.i18n import N_, Verbatim, _
from tableside.systems.mechwarrior import monitor, rules
from tableside.systems.mechwarrior.actions import TASK, award_points
from tableside.systems.mechwarrior.records import Played, Task
from tableside.systems.mechwarrior.results import outcomes, result_of
from tableside.systems.mechwarrior.tasks import trial_of
from tableside.table.core.combatants import Combatant, DueRoll
from tableside.table.core.fields import Field, Number, Words
from tableside.table.core.log import Entry, ResultRow
from tableside.table.core.messages import Message, Phrase, say
from tableside.table.core.plans import Procedure, Values
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.people.chains import follow_verdict
from tableside.table.people.due_rolls import due_of
from tableside.table.rolls.corrections import (
    fits_due_roll,
    moved_to,
    person_field,
    typed_faces,
)
from tableside.table.secrecy.publishing import logged, publish, rewrite

RULED = Phrase("mw.ruled", "Ruling on {title}")

AS_ROLLED = "dice"
_RULINGS = {
    "catastrophe": N_("Catastrophe"),
    "failure": N_("Failure"),
    "glimmer": N_("Glimmer"),
    "success": N_("Success"),
}
_FINDINGS = {"nothing": N_("Notices nothing"), "suspects": N_("Suspects"), "finds": N_("Finds it out")}


def played_in(entry: Entry) -> Played:
    return convert(entry.inputs, Played)


def _as_typed(roll: ResultRow) -> str:
    if roll.total is None:
        return "pass" if roll.tone == "good" else "fail"
    return " ".join(str(die.face) for die in roll.dice) or str(roll.total)


def _thrown(typed: str) -> Throw:
    return throw(parse(rules.DICE), typed, Random(), verdicts=True)


def _task_fields(state: State, entry: Entry) -> list[Field]:
    rolls = entry.result.rolls
    dice = [
        Words(
            f"dice_{place}",
            Verbatim(say(roll.who or "")) if len(rolls) > 1 else N_("Dice"),
            default=_as_typed(roll),
        )
        for place, roll in enumerate(rolls)
    ]
    target = Number("target", N_("Target number"), default=played_in(entry).task.lead.target)
    return [*dice, target, *person_field(state, entry)]


def _replayed(entry: Entry, played: Played) -> Entry:
    old, result = entry.result, result_of(played, entry.visibility)
    result = structs.replace(result, description=old.description, public_description=old.public_description)
    return entry.but(result=result, inputs=to_builtins(played))


def _handed_to(state: State, task: Task, who: str) -> Task:
    if any(trial.effort.who == who for trial in task.trials):
        raise Refusal(_("They already roll in this check."))
    was = task.lead.effort.who
    trials = (
        trial_of(state, one.effort.but(who=who)) if one.effort.who == was else one for one in task.trials
    )
    return structs.replace(task, trials=tuple(trials))


def _correct_task(draft: Draft, entry: Entry, values: Values) -> Entry:
    old = played_in(entry)
    throws = tuple(
        _thrown(typed_faces(values, key)) if (key := f"dice_{place}") in values else thrown
        for place, thrown in enumerate(old.throws)
    )
    rulings = {place: word for place, word in old.rulings.items() if f"dice_{place}" not in values}
    new = Played(task=old.task, throws=throws, rulings=rulings, note=old.note if rulings else "")
    if "who" in values:
        new = structs.replace(new, task=_handed_to(draft, new.task, values["who"]))
        entry = moved_to(draft, entry, draft.get(Combatant, values["who"]))
        if entry.visibility == "public" and any(trial.secret for trial in new.task.trials):
            entry = entry.but(visibility="verdict_only")
    if "target" in values:
        lead = new.task.lead
        retargeted = structs.replace(lead, effort=lead.effort.but(typed=values["target"]))
        trials = (retargeted if one is lead else one for one in new.task.trials)
        new = structs.replace(new, task=structs.replace(new.task, trials=tuple(trials)))
    award_points(draft, old, -1)
    award_points(draft, new)
    return _replayed(entry, new)


def _consciousness_fields(state: State, entry: Entry) -> list[Field]:
    here = state.find(Combatant, entry.subject)
    return [Words("dice_0", N_("Dice"), default=_as_typed(entry.result.rolls[0]))] if here else []


def _correct_consciousness(draft: Draft, entry: Entry, values: Values) -> Entry:
    due, roll = due_of(entry), entry.result.rolls[0]
    if values:
        thrown = _thrown(typed_faces(values, "dice_0"))
    else:
        typed = "pass" if entry.flag == monitor.NOT_DUE() else _as_typed(roll)
        thrown = structs.replace(_thrown(typed), typed=roll.typed)
    entry = entry.but(result=monitor.result_of(draft, due, thrown))
    monitor.apply_verdict(draft, due, entry)
    return entry


def _fits_task(state: State, entry: Entry, played: Played) -> bool:
    known = all(word in _RULINGS or word in _FINDINGS for word in played.rulings.values())
    return known and 0 < len(played.task.trials) == len(played.throws)


PROCEDURES = {
    TASK: Procedure(_task_fields, _correct_task, inputs=Played, fits=_fits_task),
    monitor.CONSCIOUSNESS_ROLL: Procedure(
        _consciousness_fields, _correct_consciousness, rejudges=True, inputs=DueRoll, fits=fits_due_roll
    ),
}


def ruling_options(played: Played) -> dict[str, dict[str, str]]:
    """What can be ruled on each trial, by its place, besides what the dice say already."""
    options = {}
    for place, rolled in enumerate(outcomes(structs.replace(played, rulings={}))):
        words = _FINDINGS if played.task.kind == "opposed" and place else _RULINGS
        others = {word: name for word, name in words.items() if word != rolled.word}
        options[str(place)] = {AS_ROLLED: N_("As rolled"), **others}
    return options


@action
def rule(draft: Draft, id: str, rulings: dict[str, str], note: str = "") -> Message:
    """The dice, and the skill points that they earned, stand."""
    entry = logged(draft, id)
    if entry.procedure != TASK:
        raise Refusal(_("Only a check or a search takes a ruling."))
    given = {place: word for place, word in rulings.items() if word != AS_ROLLED}
    ruled = _replayed(entry, structs.replace(played_in(entry), rulings=given, note=note))
    follow_verdict(draft, ruled)
    # Where the players have the verdict, a new one arrives as news.
    (publish if entry.visibility in ("public", "verdict_only") else rewrite)(draft, ruled)
    return RULED(title=entry.result.title)
