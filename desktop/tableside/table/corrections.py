"""Revealing and correcting what is already in the log."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from msgspec import Struct, structs, to_builtins

from tableside.dice import parse, throw
from tableside.i18n import N_, Verbatim, _
from tableside.table.chains import follow_verdict
from tableside.table.combatants import Combatant, Condition, DueRoll, resistance
from tableside.table.disclosure import as_known_now, card_of
from tableside.table.feed import Waiting, described, publish, retold, rewrite
from tableside.table.fields import Choice, Field, Number, Words
from tableside.table.free_dice import FREE_DICE, free_result
from tableside.table.log import Entry, Result, Roll
from tableside.table.messages import Message, Phrase
from tableside.table.player_view import Card
from tableside.table.resistances import HARM, MOST_DAMAGE, Harm, check_amount, harm_result, shift_wounds
from tableside.table.state import Draft, Refusal, State, action

CORRECTED = Phrase("corrected", "Corrected: {title}")
REVEALED = Phrase("entry_revealed", "Revealed: {title}")
FLAG_CLEARED = Phrase("flag_cleared", "Left as it is: {title}")

Values = Mapping[str, Any]


@dataclass(frozen=True)
class Procedure:
    fields: Callable[[State, Entry], Sequence[Field]]
    """What can be corrected besides the text; each default is the present value."""
    correct: Callable[[Draft, Entry, Values], Entry]
    """Gets only the values that changed, applies the difference, and returns the entry as it should be."""
    rejudges: bool = False
    """Given no values, `correct` judges a flagged entry's dice afresh."""
    inputs: Any = dict[str, Any]
    """The type of `Entry.inputs`. An entry that does not convert to it counts as damaged."""
    fits: Callable[[State, Entry, Any], bool] = lambda state, entry, inputs: bool(entry.result.rolls)
    """So does one that this denies, given the converted inputs."""


def fits_due_roll(state: State, entry: Entry, due: DueRoll) -> bool:
    return bool(entry.result.rolls) and state.game.makes_due(due) and due.owner == entry.subject


def person_field(state: State, entry: Entry) -> list[Field]:
    if not state.find(Combatant, entry.subject):
        return []
    options = {one.id: Verbatim(one.label) for one in state.all(Combatant)}
    return [Choice("who", N_("Person"), options=options, default=entry.subject)]


def faces_field(key: str, label: str, roll: Roll) -> Field:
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


def logged(draft: Draft, id: str) -> Entry:
    if entry := draft.entry(id):
        return entry
    raise Refusal(_("That entry is no longer in the log."))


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


def _made_public(state: State, victim: Combatant, harm: Harm) -> tuple[Harm, int]:
    """Also how far the shown value drops: never past the true one, which may have moved since."""
    shown = resistance(state, victim, harm.track, shown=True)
    untold = shown - resistance(state, victim, harm.track)
    loss = -harm.amount if harm.heals else harm.amount
    drop = sorted((0, loss, untold))[1]
    return structs.replace(harm, secret=False, shown_before=shown - drop + loss), drop


def _unveiled(state: State, entry: Entry) -> Result:
    if entry.procedure != HARM:
        rolls = tuple(structs.replace(roll, veiled=False) for roll in entry.result.rolls)
        return as_known_now(state, structs.replace(entry.result, rolls=rolls))
    harm, victim = Harm.of(entry), state.find(Combatant, entry.subject)
    if not harm.secret or victim is None:
        return as_known_now(state, entry.result)
    harm = _made_public(state, victim, harm)[0]
    return as_known_now(state, structs.replace(entry.result, meters=harm_result(state, victim, harm).meters))


def revealed_card(state: State, entry: Entry) -> Card | None:
    """What Reveal would show, or None where it would add nothing."""
    if entry.is_minor or state.find(Waiting, entry.id):
        return None
    if entry.visibility == "public" and _unveiled(state, entry) == entry.result:
        return None
    return card_of(state, _unveiled(state, entry), "public")


def _set_effects_secret(draft: Draft, entry: Entry, secret: bool) -> None:
    effects: list[Condition | DueRoll] = [*draft.all(Condition), *draft.all(DueRoll)]
    for record in effects:
        if record.cause == entry.id:
            draft.put(record.but(secret=secret))


def conceal(draft: Draft, entry: Entry) -> None:
    """For a result that the players have not had yet: what it did stays secret with it."""
    subject = draft.find(Combatant, entry.subject)
    if entry.procedure == HARM and subject and not (harm := Harm.of(entry)).secret:
        shift_wounds(
            draft, subject.id, harm.track, 0, -harm.loss(draft.game.maximum(draft, subject, harm.track), True)
        )
        entry = entry.but(inputs=to_builtins(structs.replace(harm, secret=True)))
    _set_effects_secret(draft, entry, True)
    draft.game.visibility_changed(draft, draft.put(entry.but(visibility="gm_only")))


@action
def reveal(draft: Draft, id: str) -> Message:
    entry = logged(draft, id)
    if revealed_card(draft, entry) is None:
        raise Refusal(_("There is nothing more to reveal in that entry."))
    entry = entry.but(result=_unveiled(draft, entry), visibility="public")
    subject = draft.find(Combatant, entry.subject)
    if entry.procedure == HARM and subject and (harm := Harm.of(entry)).secret:
        harm, drop = _made_public(draft, subject, harm)
        shift_wounds(draft, subject.id, harm.track, 0, drop)
        entry = entry.but(inputs=to_builtins(harm))
    _set_effects_secret(draft, entry, False)
    publish(draft, entry)
    draft.game.visibility_changed(draft, logged(draft, id))
    return REVEALED(title=entry.result.title)
