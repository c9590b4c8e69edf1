"""Correcting what is already in the log."""

from random import Random

from msgspec import Struct, structs, to_builtins

from tableside.dice import parse, throw
from tableside.i18n import N_, Verbatim, _
from tableside.table.core.combatants import Combatant, DueRoll, resistance
from tableside.table.core.fields import Choice, Field, Number, Words
from tableside.table.core.log import Entry, ResultRow
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.plans import Procedure, Values
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.people.chains import follow_verdict
from tableside.table.people.resistances import (
    HARM,
    MOST_DAMAGE,
    Harm,
    check_amount,
    harm_result,
    shift_wounds,
)
from tableside.table.rolls.free_dice import FREE_DICE, free_result
from tableside.table.secrecy.publishing import described, logged, publish, retold, rewrite

CORRECTED = Phrase("corrected", "Corrected: {title}")
FLAG_CLEARED = Phrase("flag_cleared", "Left as it is: {title}")


def fits_due_roll(state: State, entry: Entry, due: DueRoll) -> bool:
    return bool(entry.result.rolls) and state.game.makes_due(due) and due.owner == entry.subject


def person_field(state: State, entry: Entry) -> list[Field]:
    if not state.find(Combatant, entry.subject):
        return []
    options = {one.id: Verbatim(one.label) for one in state.all(Combatant)}
    return [Choice("who", N_("Person"), options=options, default=entry.subject)]


def faces_field(key: str, label: str, roll: ResultRow) -> Field:
    return Words(key, label, default=" ".join(str(die.face) for die in roll.dice))


def typed_faces(values: Values, key: str) -> str:
    if not str(values[key]).strip():
        raise Refusal(_("Type what the die showed."))
    return str(values[key])


def moved_to(state: State, entry: Entry, who: Combatant) -> Entry:
    """An entry that turns out to be someone else's must not show more of them than their own would."""
    if who.hidden:
        return entry.but(subject=who.id, visibility="gm_only")
    if not who.hero and entry.topic == "roll" and who.id != entry.subject:
        closer = {"public": "verdict_only", "target_hidden": "gm_only"}
        return entry.but(subject=who.id, visibility=closer.get(entry.visibility, entry.visibility))
    return entry.but(subject=who.id)


def _harm_fields(state: State, entry: Entry) -> list[Field]:
    if not (person := person_field(state, entry)):
        return []
    return [Number("amount", N_("Amount"), low=0, high=MOST_DAMAGE, default=Harm.of(entry).amount), *person]


def _correct_harm(draft: Draft, entry: Entry, values: Values) -> Entry:
    old, was = Harm.of(entry), draft.get(Combatant, entry.subject)
    now = draft.get(Combatant, values.get("who", was.id))
    new = structs.replace(old, amount=values.get("amount", old.amount))
    check_amount(new.amount)
    if now is not was:
        before, shown = (resistance(draft, now, old.track, shown) for shown in (False, True))
        new = structs.replace(new, before=before, shown_before=shown)
    rolls = () if "amount" in values else entry.result.rolls
    result = harm_result(draft, now, new, rolls, entry.result.notes)
    entry = moved_to(draft, entry, now).but(result=result, inputs=to_builtins(new))
    if not was.visible and now.visible and not new.secret:
        entry = entry.but(visibility="public")
    differences: dict[str, tuple[int, int]] = {}
    for combatant, harm, sign in ((was, old, -1), (now, new, 1)):
        maximum = draft.game.maximum(draft, combatant, harm.track)
        lost, shown = differences.get(combatant.id, (0, 0))
        differences[combatant.id] = (
            lost + sign * harm.loss(maximum),
            shown + sign * harm.loss(maximum, True),
        )
    for who, (lost, shown) in differences.items():
        shift_wounds(draft, who, new.track, lost, shown)
        draft.game.damage_corrected(draft, entry, who, lost)
    return entry


def _free_fields(state: State, entry: Entry) -> list[Field]:
    return [faces_field("faces", N_("Dice"), entry.result.rolls[0]), *person_field(state, entry)]


def _correct_free(draft: Draft, entry: Entry, values: Values) -> Entry:
    expression, roll = parse(entry.inputs["dice"]), entry.result.rolls[0]
    thrown = throw(
        expression, typed_faces(values, "faces") if "faces" in values else f"={roll.total}", Random()
    )
    who = draft.find(Combatant, values.get("who", entry.subject))
    result = free_result(who, expression, "", thrown)
    if "who" not in values or not who:
        return entry.but(result=structs.replace(entry.result, rolls=result.rolls))
    rolls = result.rolls if "faces" in values else (roll,)
    return moved_to(draft, entry, who).but(result=structs.replace(result, rolls=rolls))


def _fits_harm(state: State, entry: Entry, harm: Harm) -> bool:
    return any(track.id == harm.track for track in state.game.tracks)


class _FreeDice(Struct):
    dice: str


_SHARED = {
    HARM: Procedure(_harm_fields, _correct_harm, inputs=Harm, fits=_fits_harm),
    FREE_DICE: Procedure(_free_fields, _correct_free, inputs=_FreeDice),
}


def procedure_of(state: State, entry: Entry) -> Procedure | None:
    return _SHARED.get(entry.procedure) or state.game.procedures.get(entry.procedure)


def correctable(state: State, entry: Entry) -> list[Field]:
    if entry.topic in ("turn", "setup"):
        return []
    procedure = procedure_of(state, entry)
    own = procedure.fields(state, entry) if procedure else ()
    text = entry.result.description
    return [*own, Words("text", N_("Text"), default=text, lines=4 if "\n" in text else 1)]


@action
def correct(draft: Draft, id: str, values: Values) -> Message:
    entry = before = logged(draft, id)
    present = {field.key: field.default for field in correctable(draft, entry)}
    changed = {key: value for key, value in values.items() if present[key] != value}
    if changed:
        text = changed.pop("text", entry.result.description)
        if changed and (procedure := procedure_of(draft, entry)):
            entry = procedure.correct(draft, entry.but(flag=""), changed)
            follow_verdict(draft, entry)
        entry = entry.but(result=described(draft, entry.result, text), corrected=True)
        (publish if before.visibility == "gm_only" else rewrite)(draft, retold(draft, entry))
        if text != before.result.description:
            draft.game.text_corrected(draft, logged(draft, id), before.result.description)
    return CORRECTED(title=entry.result.title)


def can_rejudge(state: State, entry: Entry) -> bool:
    procedure = procedure_of(state, entry)
    return bool(entry.flag and procedure and procedure.rejudges and state.find(Combatant, entry.subject))


@action
def rejudge(draft: Draft, id: str) -> Message:
    entry = logged(draft, id)
    procedure = procedure_of(draft, entry)
    if procedure and can_rejudge(draft, entry):
        rewrite(draft, procedure.correct(draft, entry, {}).but(flag="", corrected=True))
    return CORRECTED(title=entry.result.title)


@action
def clear_flag(draft: Draft, id: str) -> Message:
    return FLAG_CLEARED(title=draft.put(logged(draft, id).but(flag="")).result.title)
