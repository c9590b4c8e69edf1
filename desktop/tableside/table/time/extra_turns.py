"""More turns for a boss, and reminders that have a place in the order."""

from collections.abc import Sequence

from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.core.timeline import LONGEST_REMINDER, ExtraTurn
from tableside.table.time.moving import moving
from tableside.table.time.order import arrange, by_initiative
from tableside.table.time.round import Place, in_sight, index_of, let_in, places
from tableside.table.time.turns import drop_turn

GIVEN = Phrase("extra_turn_given", "{who} has another turn in each round")
TAKEN = Phrase("extra_turn_taken", "{who} has a turn less in each round")
REMINDER_SET = Phrase("reminder_set", "Reminder: {text}")
REMINDER_REMOVED = Phrase("reminder_removed", "Reminder removed: {text}")


def _cleaned(text: str) -> str:
    if not (text := " ".join(text.split())):
        raise Refusal(_("Type what you want to be reminded of."))
    if len(text) > LONGEST_REMINDER:
        raise Refusal(_("Keep this to {limit} characters.").format(limit=LONGEST_REMINDER))
    return text


def _halfway(state: State, order: Sequence[Place], who: str) -> int:
    """Returns the index at which half of the others in sight have followed someone's own turn."""
    own = index_of(order, who)
    others = (at % len(order) for at in range(own + 1, own + len(order)))
    seen = [at for at in others if in_sight(state, order[at])]
    return (seen[(len(seen) - 1) // 2] if seen else own) + 1


def seat(draft: Draft, extra: ExtraTurn) -> None:
    """Puts an extra turn at its initiative. With none, a boss's goes halfway round and a reminder last."""
    own = Place((extra.who,) * bool(extra.who), extra.id)
    others = [one for one in places(draft) if one.extra != extra.id]
    at = _halfway(draft, others, extra.who) if extra.who else len(others)
    by_hand = [*others[:at], own, *others[at:]]
    arrange(draft, by_hand if extra.initiative is None else by_initiative(draft, others, own))
    let_in(draft, [extra.id])


def _add(draft: Draft, model: ExtraTurn) -> None:
    if draft.count(ExtraTurn) >= ExtraTurn.MOST:
        reason = _("The order holds at most {most} reminders and extra turns.")
        raise Refusal(reason.format(most=ExtraTurn.MOST))
    id = draft.new_id()
    # It follows nobody who is there, so it waits at the end until it is seated.
    seat(draft, draft.put(model.but(id=id, after=id)))


@action
def add_extra_turn(draft: Draft, who: str, initiative: int | None = None) -> Message:
    """Gives someone another turn in each round."""
    _add(draft, ExtraTurn(who=who, initiative=initiative))
    return GIVEN(who=draft.get(Combatant, who).person)


@action
def add_reminder(draft: Draft, text: str, initiative: int | None = None) -> Message:
    _add(draft, ExtraTurn(text=(text := _cleaned(text)), initiative=initiative))
    return REMINDER_SET(text=text)


@action
def edit_extra_turn(draft: Draft, id: str, text: str, initiative: int | None) -> Message:
    """Changes a reminder's text, and the initiative of any extra turn."""
    old, order = draft.get(ExtraTurn, id), list(places(draft))
    new = draft.put(old.but(text="" if old.who else _cleaned(text), initiative=initiative))
    if initiative not in (None, old.initiative):
        own = order.pop(index_of(order, id))
        with moving(draft, id):
            arrange(draft, by_initiative(draft, order, own))
    return GIVEN(who=draft.get(Combatant, new.who).person) if new.who else REMINDER_SET(text=new.text)


@action
def remove_extra_turn(draft: Draft, id: str) -> Message:
    extra = draft.get(ExtraTurn, id)
    drop_turn(draft, id)
    draft.remove(extra)
    if extra.who:
        return TAKEN(who=draft.get(Combatant, extra.who).person)
    return REMINDER_REMOVED(text=extra.text)
