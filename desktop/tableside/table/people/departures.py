"""Characters who leave the scene and come back as they were, and clearing the fallen away."""

from collections.abc import Sequence

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, DueRoll, Marks, is_dead, is_down, persons
from tableside.table.core.log import Result, Visibility
from tableside.table.core.messages import Message, Phrase, Plural
from tableside.table.core.records import Attached
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.core.timeline import ExtraTurn, Initiative, SharedTurn, in_open_combat, in_order
from tableside.table.people.lineup import active_last, fit_to_show, remove_combatants, take_out_of_play
from tableside.table.secrecy.former_aliases import keep_secret_names
from tableside.table.secrecy.numbering import leave_public_name, renumber_in_public, take_numbers
from tableside.table.secrecy.publishing import Screen, log, note
from tableside.table.time.extra_turns import seat
from tableside.table.time.order import place

LEAVES = Plural("leaves", "{who} leaves, and can come back", "{who} leave, and can come back")
GOES = Plural("news_leave", "{who} leaves the scene", "{who} leave the scene")
RETURNS = Phrase("returns", "{who} comes back")
CLEARED = Phrase("fallen_cleared", "The fallen are cleared away: {who}")

_OF_THIS_SCENE: tuple[type[Attached], ...] = (DueRoll, Marks, SharedTurn, Initiative)


def departed(state: State) -> list[Combatant]:
    """Returns those who have left, the latest first."""
    return sorted((one for one in state.all(Combatant) if one.left), key=lambda one: -one.arrival)


def known_as(state: State, name: str) -> Combatant | None:
    """Returns the foe who is the only one of this name at the table, or else the last of it who left."""
    wanted = " ".join(name.split()).casefold()
    namesakes = [
        one
        for one in (*in_order(state), *departed(state))
        if one.name.casefold() == wanted and not one.cleared
    ]
    return next((one for one in namesakes[:1] if not (one.number or one.hero)), None)


@action
def leave(draft: Draft, people: Sequence[str]) -> Message:
    """Has people leave the scene. It is a big moment for the players, as far as they have been shown them."""
    for who in people:
        draft.game.combatant_out(draft, who)
    going = [draft.get(Combatant, who) for who in people]
    watched = [one for one in going if one.visible and (one.hero or one.seen or in_open_combat(draft))]
    groups: dict[Visibility, list[Combatant]] = {
        "public": watched,
        "gm_only": [one for one in going if one not in watched],
    }
    for visibility, group in groups.items():
        if group:
            title = GOES(who=tuple(one.person for one in group), n=len(group))
            result = Result(title=title, part="news", beat="departure")
            log(draft, "story", result, visibility, subject="" if group[1:] else group[0].id)
    return set_aside(draft, people)


def set_aside(draft: Draft, people: Sequence[str]) -> Message:
    """Takes people off the table with no word to the players, and keeps all about them for later."""
    name = LEAVES(who=persons(draft, people), n=len(people))
    note(draft, "setup", name)
    for who in active_last(draft, people):
        draft.game.combatant_out(draft, who)
        take_out_of_play(draft, who)
        gone = draft.get(Combatant, who)
        keep_secret_names(draft, gone, False, draft.one(Screen).mode != "live")
        draft.remove(*(record for kind in _OF_THIS_SCENE for record in draft.of(kind, who)))
        draft.put(gone.but(left=True, away=True, arrival=int(draft.new_id())))
        leave_public_name(draft, gone)
    return name


@action
def bring_back(draft: Draft, who: str, hidden: bool = False, alias: str = "") -> Message:
    """Brings back someone who has left. With no alias, they keep the one that they had."""
    one = draft.get(Combatant, who)
    number = one.number or take_numbers(draft, one.name, 1)[0]
    back = one.but(
        left=False, cleared=False, away=False, hidden=hidden, alias=alias.strip() or one.alias, number=number
    )
    back = draft.put(fit_to_show(draft, back.but(seen=False, arrival=int(draft.new_id()))))
    place(draft, back)
    for extra in (each for each in draft.all(ExtraTurn) if each.who == who):
        seat(draft, extra)
    renumber_in_public(draft, back.public_name)
    name = RETURNS(who=draft.get(Combatant, who).person)
    # The players are not told, since they may know them by another alias now.
    log(draft, "story", Result(title=name, part="news", beat="arrival"), subject=who)
    return name


def fallen(state: State) -> list[str]:
    """Returns the foes who are dead or unconscious, but for any whom the players believe to be up."""
    foes = (one for one in in_order(state) if not one.hero)
    return [one.id for one in foes if is_down(state, one.id, publicly=not one.hidden)]


def clear_away(draft: Draft, people: Sequence[str]) -> None:
    """Removes foes. One who is only unconscious and has no look-alike is kept, and can be brought back."""
    out = (who for who in people if is_down(draft, who) and not is_dead(draft, who))
    kept = [who for who in out if not draft.get(Combatant, who).number]
    if gone := [who for who in people if who not in kept]:
        remove_combatants(draft, gone)
    if kept:
        set_aside(draft, kept)
        draft.put_all([draft.get(Combatant, who).but(cleared=True) for who in kept])


@action
def clear_fallen(draft: Draft) -> Message:
    if not (people := fallen(draft)):
        raise Refusal(_("No foe is dead or unconscious."))
    name = CLEARED(who=persons(draft, people))
    clear_away(draft, people)
    return name
