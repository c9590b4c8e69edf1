"""Revealing a logged result to the players, and concealing one that they have not had yet."""

from dataclasses import replace

from msgspec import structs

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, Condition, DueRoll, maximum, wounds
from tableside.table.core.log import Entry
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.player_view import Card
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.people.losses import Points, revealed
from tableside.table.people.resistances import points, shift_points
from tableside.table.rolls.corrections import with_result
from tableside.table.rolls.harm.damage import TOLD_LATE, harm_of, standing, with_loss
from tableside.table.rolls.harm.due_rolls import follow_shown
from tableside.table.rolls.kind import kind_of
from tableside.table.rolls.logged import holding, roll_of
from tableside.table.secrecy.disclosure import as_known_now, card_for
from tableside.table.secrecy.publishing import Waiting, logged, publish

REVEALED = Phrase("entry_revealed", "Revealed: {title}")


def _unveiled(state: State, entry: Entry) -> tuple[Entry, Points]:
    """Returns an entry as Reveal would leave it, and how far that moves the resistance that is shown."""
    found, victim, change = harm_of(state, entry), state.find(Combatant, entry.subject), Points()
    if found is None:
        rolls = tuple(row.but(veiled=False) for row in entry.result.rolls)
        entry = entry.but(result=structs.replace(entry.result, rolls=rolls))
    elif found[1].secret and victim:
        roll, loss = found
        true, shown = (points(state, victim, loss.track, shown) for shown in (False, True))
        # The true points would give temporary ones away that are still secret.
        gifts = {id for id, track in wounds(state, victim.id).secret_gifts.items() if track == loss.track}
        most, known = (maximum(state, victim, loss.track, shown) for shown in (False, True))
        loss = replace(loss, maximum=most, secret_raise=most - known)
        told, change = revealed(loss, true, shown, follows_truth=entry.id in gifts or not gifts)
        now = roll.but(basis=roll.basis.with_numbers(victim.id, standing(state, victim, loss.track)))
        if told.shown_start + told.shown_change != shown + change:
            now = now.with_numbers({TOLD_LATE: 1})
        entry = with_result(state, entry, roll, with_loss(now, told))
    return as_known_now(state, entry), change


def revealed_card(state: State, entry: Entry) -> Card | None:
    """Returns what Reveal would show, or None where it would add nothing."""
    if entry.is_minor or state.find(Waiting, entry.id):
        return None
    public = _unveiled(state, entry)[0].but(visibility="public")
    return None if public == entry else card_for(state, public)


def reveal_warning(state: State, entry: Entry) -> str:
    """Says what Reveal might give away about someone who is still hidden."""
    rolls = entry.result.rolls
    rollers = (state.find(Combatant, str(roll.who.args.get("id"))) for roll in rolls if roll.who)
    unseen = next((one for one in rollers if one and one.hidden), None) if len(rolls) > 1 else None
    wording = _("{name}, who is hidden, rolled too. The players may guess that someone did.")
    return wording.format(name=unseen.label) if unseen else ""


def _set_effects_secret(draft: Draft, entry: Entry, secret: bool) -> None:
    effects: list[Condition | DueRoll] = [*draft.all(Condition), *draft.all(DueRoll)]
    for record in effects:
        if record.cause == entry.id:
            draft.put(record.but(secret=secret))


def _follow_visibility(draft: Draft, id: str) -> None:
    entry = logged(draft, id)
    _set_effects_secret(draft, entry, entry.visibility == "gm_only")
    if roll := roll_of(draft, entry):
        kind_of(draft, roll.choices.kind).visibility_changed(draft, entry, roll)
    else:
        draft.game.visibility_changed(draft, entry)


def conceal(draft: Draft, entry: Entry) -> None:
    """Makes a result secret that the players have not had yet, and what it did along with it."""
    if (found := harm_of(draft, entry)) and draft.find(Combatant, entry.subject):
        entry = holding(entry, with_loss(found[0], replace(found[1], secret=True)))
    _follow_visibility(draft, draft.put(entry.but(visibility="gm_only")).id)


@action
def reveal(draft: Draft, id: str) -> Message:
    if revealed_card(draft, logged(draft, id)) is None:
        raise Refusal(_("There is nothing more to reveal in that entry."))
    entry, change = _unveiled(draft, logged(draft, id))
    if change and (found := harm_of(draft, entry)):
        shift_points(draft, entry.subject, found[1].track, Points(), change)
        follow_shown(draft, entry.subject, found[1].track)
    publish(draft, entry.but(visibility="public"))
    _follow_visibility(draft, id)
    return REVEALED(title=entry.result.title)
