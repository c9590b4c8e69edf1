"""Conditions: gaining them, what they do, and ending them."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from tableside.dice import DiceError, parse
from tableside.i18n import _
from tableside.table.core.combatants import Combatant, Condition, is_dead, persons
from tableside.table.core.messages import Message, Phrase, Text, joined, names_of, say, signed
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.secrecy.disclosure import in_public
from tableside.table.secrecy.wordings import ask_again
from tableside.table.time.lasting import lasting, lasting_rounds, time_left

UNCONSCIOUS = Phrase("unconscious", "unconscious")
GAINED = Phrase("condition_gained", "{who}: {condition}")
ENDED = Phrase("condition_ended", "{who}: no longer {condition}")
NOW_PUBLIC = Phrase("condition_revealed", "{who}: {condition} revealed")

_MOST_DAMAGE = 999


class Effects(Struct, frozen=True):
    """What a condition does to a resistance."""

    damage: str = ""
    """A number or dice, dealt each turn."""
    raises: Mapping[str, int] = {}
    track: str = ""
    """Where the damage goes, if not to the game's first resistance."""


def attribute_id(state: State, typed: str) -> str | None:
    """Returns the attribute that a name, or the start of just one name, stands for."""
    names = {id: say(label).casefold() for id, label in state.game.attributes(state).items()}
    wanted = typed.strip().casefold()
    exact = [id for id, name in names.items() if wanted in (name, id)]
    found = exact or [id for id, name in names.items() if len(wanted) > 2 and name.startswith(wanted)]
    return found[0] if len(found) == 1 else None


def _changes(state: State, typed: Mapping[str, int]) -> dict[str, int]:
    changes: dict[str, int] = {}
    for name, amount in typed.items():
        if (id := attribute_id(state, name)) is None:
            known = say(tuple(state.game.attributes(state).values()))
            raise Refusal(_("“{name}” is not one of: {known}.").format(name=name, known=known))
        changes[id] = changes.get(id, 0) + amount
    return changes


def _doing(state: State, condition: Condition, effects: Effects) -> Condition:
    damage, raises = effects.damage.strip(), {id: by for id, by in effects.raises.items() if by}
    if (damage or raises) and not state.game.tracks:
        raise Refusal(_("This game has no such resistance."))
    one = state.get(Combatant, condition.owner)
    if any(state.game.maximum(state, one, track) + by < 1 for track, by in raises.items()):
        raise Refusal(_("A maximum cannot fall below 1."))
    if not damage:
        return condition.but(raises=raises)
    try:
        dice = parse(damage)
    except DiceError as error:
        raise Refusal(error.message) from error
    if not 0 < dice.high <= _MOST_DAMAGE:
        raise Refusal(_("The damage each turn must be from 1 to {most}.").format(most=_MOST_DAMAGE))
    return condition.but(raises=raises, damage=damage, track=effects.track or state.game.tracks[0].id)


def effects_in_words(state: State, condition: Condition) -> list[str]:
    attributes, tracks = state.game.attributes(state), {one.id: say(one.label) for one in state.game.tracks}
    words = [f"{say(attributes.get(id, id))} {signed(by)}" for id, by in condition.changes.items()]
    for id, by in condition.raises.items():
        words.append(_("{track} maximum {change}").format(track=tracks[id], change=signed(by)))
    if condition.damage:
        wording = _("{amount} off {track} each turn")
        words.append(wording.format(amount=condition.damage, track=tracks[condition.track]))
    return words


def ended_notes(state: State, ended: Sequence[Condition]) -> list[Message]:
    return [
        ENDED(who=state.get(Combatant, one.owner).person, condition=one.label)
        for one in ended
        if not is_dead(state, one.owner)
    ]


def knock_out(
    draft: Draft,
    who: str,
    rounds: int | None,
    cause: str = "",
    secret: bool = False,
    label: Text | None = None,
) -> None:
    """Puts someone down. A game may have a `label` of its own for that, such as "taken out"."""
    fresh = Condition(
        id=draft.new_id(), owner=who, label=label or UNCONSCIOUS(), down=True, cause=cause, secret=secret
    )
    if rounds is not None:
        fresh = lasting_rounds(draft, fresh, rounds)
    draft.put(fresh)


def bring_about(draft: Draft, who: str, label: Text, lasts: str, cause: str, secret: bool) -> None:
    """Gives someone the condition that a roll brings. It is that roll's own, so that Correct can lift it."""
    new = Condition(id=draft.new_id(), owner=who, label=label, cause=cause, secret=secret)
    draft.put(lasting(draft, new, lasts, "", at_end=False))


def _as_one(draft: Draft, id: str) -> Condition:
    """Returns a condition after removing those that other rolls brought, and that show as the same."""
    kept = draft.get(Condition, id)
    alike = (one for one in draft.of(Condition, kept.owner) if one.shown_as == kept.shown_as)
    draft.remove(*(one for one in alike if one is not kept))
    return kept


def held_as(state: State, who: str, name: str) -> Condition | None:
    """Returns someone's condition of this name, the one that the players know of first."""
    wanted = " ".join(name.split()).casefold()
    own = sorted(state.of(Condition, who), key=lambda one: one.secret)
    return next((one for one in own if wanted in (each.casefold() for each in names_of(one.label))), None)


def label_for(state: State, name: str) -> Text:
    """Returns the label of the game's own condition that has this name in any language, or else the name."""
    wanted = " ".join(name.split()).casefold()
    if found := next((one for one in state.game.named_conditions if wanted in names_of(one.label)), None):
        return UNCONSCIOUS() if names_of(found.label) & names_of(UNCONSCIOUS()) else found.label
    return name


def tip_for(state: State, label: Text) -> str:
    """Returns what the game says of a condition, if it is one of its own."""
    return next((_(one.tip) for one in state.game.named_conditions if one.tip and one.label == label), "")


@action
def add_condition(
    draft: Draft,
    people: Sequence[str],
    name: str,
    lasts: str = "",
    anchor: str = "",
    changes: Mapping[str, int] | None = None,
    secret: bool = False,
    *,
    at_end: bool = False,
    effects: Effects | None = None,
) -> Message:
    """Gives people a condition. One that they have already lasts anew, and does what it is now said to."""
    if not (name := name.strip()):
        raise Refusal(_("Name the condition."))
    label = label_for(draft, name)
    for who in people:
        new = Condition(owner=who, label=label, secret=secret, changes=_changes(draft, changes or {}))
        new = new.but(down=label == UNCONSCIOUS())
        new, held = _doing(draft, new, effects or Effects()), held_as(draft, who, name)
        if held is None or (held.secret and not secret):
            # To the players it is new, so nothing of the secret one goes with it.
            draft.remove(*[held] if held else [])
            new = new.but(id=draft.new_id())
        elif new.changes or new.raises or new.damage:
            new = held.but(changes=new.changes, raises=new.raises, damage=new.damage, track=new.track)
        else:
            new = held
        draft.put(new if new.dead else lasting(draft, new, lasts, anchor, at_end))
    return GAINED(who=persons(draft, people), condition=label)


@action
def set_duration(draft: Draft, id: str, lasts: str, anchor: str = "", at_end: bool = False) -> Message:
    condition = draft.put(lasting(draft, _as_one(draft, id), lasts, anchor, at_end))
    label = joined([condition.label, time_left(draft, condition)], ", ")
    return GAINED(who=draft.get(Combatant, condition.owner).person, condition=label)


@action
def end_condition(draft: Draft, id: str) -> Message:
    condition = _as_one(draft, id)
    draft.remove(condition)
    return ENDED(who=draft.get(Combatant, condition.owner).person, condition=condition.label)


def is_unseen(state: State, condition: Condition) -> bool:
    """Returns whether a condition is secret, or the GM has left its name out."""
    return condition.secret or not in_public(state, condition.label)


@action
def reveal_condition(draft: Draft, id: str) -> Message:
    condition = draft.get(Condition, id)
    if isinstance(condition.label, str) and not in_public(draft, condition.label):
        ask_again(draft, condition.label)
    draft.put(condition.but(secret=False))
    return NOW_PUBLIC(who=draft.get(Combatant, condition.owner).person, condition=condition.label)


@action
def set_unconscious(draft: Draft, people: Sequence[str], down: bool) -> Message:
    """Knocks out or wakes those of these people who are not dead."""
    if not (living := [who for who in people if not is_dead(draft, who)]):
        reason = _("{name} is dead. Take that back first.")
        raise Refusal(reason.format(name=draft.get(Combatant, people[0]).label))
    for who in living:
        draft.remove(*(one for one in draft.of(Condition, who) if one.down))
        if down:
            knock_out(draft, who, None)
    return (GAINED if down else ENDED)(who=persons(draft, living), condition=UNCONSCIOUS())
