"""Adding, changing and removing combatants."""

from collections.abc import Sequence
from typing import Any

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, Condition, persons
from tableside.table.core.limits import MOST_COMBATANTS
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.core.timeline import ExtraTurn, Order, Turn, sharing
from tableside.table.people.chains import drop_victim
from tableside.table.people.origins import origin_of, set_origin
from tableside.table.people.prepared_rolls import join_look_alikes
from tableside.table.secrecy.former_aliases import keep_secret_names
from tableside.table.secrecy.numbering import leave_public_name, renumber_in_public, take_numbers
from tableside.table.secrecy.publishing import Screen, note
from tableside.table.secrecy.wordings import checked_name
from tableside.table.time.order import arrange, place
from tableside.table.time.round import places
from tableside.table.time.turns import drop_turn

JOINED = Phrase("combatant_added", "{who} added")
SEVERAL_JOINED = Phrase("combatants_added", "{n} × {name} added")
REMOVED = Phrase("combatant_removed", "{who} removed")
RENAMED = Phrase("renamed", "{old} is now {who}")
ALIASED = Phrase("aliased", "{who} appears as {alias}")
UNMASKED = Phrase("unmasked", "{who} has no alias")
HIDDEN = Phrase("hidden", "{who} hidden")
REVEALED = Phrase("revealed", "{who} revealed")
AWAY = Phrase("away", "{who} is away")
PRESENT = Phrase("present", "{who} is present")

MOST_AT_ONCE = 100


def clean_name(name: str) -> str:
    if not name.strip():
        raise Refusal(_("Type a name."))
    return " ".join(name.split())


def check_count(count: int) -> None:
    if not 1 <= count <= MOST_AT_ONCE:
        raise Refusal(_("Add from 1 to {most} at a time.").format(most=MOST_AT_ONCE))


def fit_to_show(draft: Draft, one: Combatant) -> Combatant:
    """Returns someone with the alias that the GM chose, if their public name would give another away."""
    # The players know what they have called their own heroes.
    if one.hidden or one.seen or (one.hero and not one.alias):
        return one
    public = checked_name(draft, one.public_name)
    return one if public == one.public_name else one.but(alias=public)


@action
def add_combatants(
    draft: Draft,
    name: str,
    count: int = 1,
    *,
    hero: bool = False,
    hidden: bool = False,
    alias: str = "",
    sheet: dict[str, Any] | None = None,
) -> Message:
    name, alias = clean_name(name), alias.strip()
    check_count(count)
    if len(draft.all(Combatant)) + count > MOST_COMBATANTS:
        raise Refusal(_("A campaign holds at most {most} characters.").format(most=MOST_COMBATANTS))
    alias = fit_to_show(draft, Combatant(name=name, alias=alias, hero=hero, hidden=hidden)).alias
    filled = draft.game.new_sheet(draft, sheet or {})
    for number in take_numbers(draft, name, count):
        id = draft.new_id()
        newcomer = Combatant(
            id=id,
            name=name,
            number=number,
            hero=hero,
            hidden=hidden,
            alias=alias,
            arrival=int(id),
            sheet=filled,
        )
        place(draft, draft.put(newcomer))
    join_look_alikes(draft, name, id)
    renumber_in_public(draft, alias or name)
    return JOINED(who=draft.get(Combatant, id).person) if count == 1 else SEVERAL_JOINED(n=count, name=name)


@action
def copy_combatant(draft: Draft, who: str) -> Message:
    model = draft.get(Combatant, who)
    name = add_combatants(
        draft, model.name, hero=model.hero, hidden=model.hidden, alias=model.alias, sheet=model.sheet
    )
    set_origin(draft, draft.all(Combatant)[-1].id, origin_of(draft, who))
    return name


def _hand_on_anchors(draft: Draft, who: str) -> None:
    """What lasted until their turn now ends with those who shared it, or the next in the order."""
    ids = draft.one(Order).ids
    sharing_it = [id for id in sharing(draft, who) if id != who]
    later = sharing_it or ids[ids.index(who) + 1 :]
    for one in draft.all(Condition):
        if one.anchor == who and one.until_lap is not None:
            lap, at_end = one.until_lap + (not later), one.at_end and bool(sharing_it)
            draft.put(one.but(anchor=later[0] if later else "", until_lap=lap, at_end=at_end))


def active_last(state: State, people: Sequence[str]) -> list[str]:
    """Sorts those who go, so that the turn never passes to someone who is going too."""
    return sorted(people, key=lambda id: id == state.one(Turn).active)


def take_out_of_play(draft: Draft, who: str) -> None:
    """Takes someone out of the order, and out of all that is under way."""
    drop_turn(draft, who)
    _hand_on_anchors(draft, who)
    others = (one._replace(people=tuple(id for id in one.people if id != who)) for one in places(draft))
    arrange(draft, list(others))
    drop_victim(draft, who)


@action
def remove_combatants(draft: Draft, people: Sequence[str]) -> Message:
    name = REMOVED(who=persons(draft, people))
    note(draft, "setup", name)
    for who in active_last(draft, people):
        gone = draft.get(Combatant, who)
        if not gone.left:
            take_out_of_play(draft, who)
        keep_secret_names(draft, gone, True, draft.one(Screen).mode != "live")
        draft.remove(*(one for one in draft.all(ExtraTurn) if one.who == who))
        draft.remove_with_attached(gone)
        draft.game.combatant_removed(draft, who)
        if not gone.left:
            leave_public_name(draft, gone)
    return name


def _change_names(draft: Draft, before: Combatant, after: Combatant) -> None:
    if before.public_name.casefold() == after.public_name.casefold():
        draft.put(after)
        return
    after = draft.put(fit_to_show(draft, after.but(seen=False, arrival=int(draft.new_id()))))
    leave_public_name(draft, before)
    renumber_in_public(draft, after.public_name)


@action
def rename(draft: Draft, who: str, name: str) -> Message:
    name, before = clean_name(name), draft.get(Combatant, who)
    same = name.casefold() == before.name.casefold()
    number = before.number if same else take_numbers(draft, name, 1)[0]
    if not same:
        keep_secret_names(draft, before, False, draft.one(Screen).mode != "live")
    _change_names(draft, before, before.but(name=name, number=number))
    join_look_alikes(draft, name, who)
    return RENAMED(old=before.label, who=draft.get(Combatant, who).person)


@action
def set_alias(draft: Draft, people: Sequence[str], alias: str) -> Message:
    alias = " ".join(alias.split())
    for who in sorted(people, key=int):
        before = draft.get(Combatant, who)
        _change_names(draft, before, before.but(alias=alias))
    named = persons(draft, people)
    return ALIASED(who=named, alias=alias) if alias else UNMASKED(who=named)


@action
def set_hidden(draft: Draft, people: Sequence[str], hidden: bool) -> Message:
    for who in people:
        combatant = draft.get(Combatant, who)
        if combatant.hidden != hidden:
            changed = combatant.but(hidden=hidden, arrival=int(draft.new_id()))
            fit = fit_to_show(draft, changed)
            _change_names(draft, draft.put(changed), fit)
            renumber_in_public(draft, combatant.public_name)
    return (HIDDEN if hidden else REVEALED)(who=persons(draft, people))


@action
def set_away(draft: Draft, people: Sequence[str], away: bool) -> Message:
    for who in people:
        one = draft.get(Combatant, who)
        draft.put(one.but(away=away or one.left))
    return (AWAY if away else PRESENT)(who=persons(draft, people))
