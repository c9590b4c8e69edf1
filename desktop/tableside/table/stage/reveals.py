"""Revealing a logged result to the players, and concealing one that they have not had yet."""

from msgspec import structs, to_builtins

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, Condition, DueRoll, resistance
from tableside.table.core.log import Entry, Result
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.player_view import Card
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.people.resistances import HARM, Harm, harm_result, shift_wounds
from tableside.table.secrecy.disclosure import as_known_now, card_of, secrecy_warning
from tableside.table.secrecy.publishing import Waiting, logged, publish

REVEALED = Phrase("entry_revealed", "Revealed: {title}")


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


def reveal_warning(state: State, entry: Entry) -> str:
    """What Reveal might give away about someone who is still hidden."""
    rolls = entry.result.rolls
    rollers = (state.find(Combatant, str(roll.who.args.get("id"))) for roll in rolls if roll.who)
    unseen = next((one for one in rollers if one and one.hidden), None) if len(rolls) > 1 else None
    if warning := secrecy_warning(state, entry.result.description):
        return warning
    wording = _("{name}, who is hidden, rolled too. The players may guess that someone did.")
    return wording.format(name=unseen.label) if unseen else ""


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
