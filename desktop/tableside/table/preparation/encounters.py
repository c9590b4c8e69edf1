"""Scenes that are prepared before play."""

from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, is_down
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.records import Record
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.core.story_fields import BACKDROP
from tableside.table.core.timeline import Scene, in_order
from tableside.table.people.departures import clear_away, known_as, set_aside
from tableside.table.people.lineup import MOST_AT_ONCE, check_count, clean_name
from tableside.table.people.origins import origin_of
from tableside.table.preparation.library import Character, add_copies
from tableside.table.secrecy.publishing import note
from tableside.table.secrecy.suspicion import name_warning
from tableside.table.stage.scenes import start_scene
from tableside.table.time.turns import start_fight

ADDED = Phrase("encounter_added", "Encounter added: {name}")
EDITED = Phrase("encounter_edited", "Encounter edited: {name}")
DELETED = Phrase("encounter_deleted", "Encounter deleted: {name}")
STARTED = Phrase("encounter_started", "Encounter started: {name}")
ATTACHED = Phrase("attached_to_encounter", "Attached to {encounter}: {name}")
DETACHED = Phrase("detached_from_encounter", "Detached from {encounter}: {name}")
CHARACTER_DELETED = Phrase("character_deleted", "{name} deleted from the library")

MOST_PARTS, MOST_ATTACHED = 50, 30


class Part(Struct, frozen=True, kw_only=True):
    """One line of a cast."""

    character: str
    count: Annotated[int, Meta(ge=1, le=MOST_AT_ONCE)] = 1
    hidden: bool = False
    alias: str = ""
    """The name that the players get, or empty for the character's own alias."""
    together: bool = False
    """Whether the copies share a turn."""


class Encounter(Record, frozen=True, kw_only=True):
    """A prepared scene with its cast. Only `title` and `picture` are for the players."""

    KIND: ClassVar[str] = "encounter"
    MOST: ClassVar[int] = 1_000
    NUMBERED: ClassVar[bool] = True
    REFERENCES: ClassVar[dict[str, str]] = {"characters": "character"}

    name: str
    title: str = ""
    picture: str = ""
    notes: str = ""
    cast: Annotated[tuple[Part, ...], Meta(max_length=MOST_PARTS)] = ()
    attached: Annotated[tuple[str, ...], Meta(max_length=MOST_ATTACHED)] = ()
    """The ids of its handouts and saved checks. One that has been deleted since is passed over."""
    fight: bool = False
    foes_stay: bool = False
    played: bool = False

    @property
    def characters(self) -> tuple[str, ...]:
        return tuple(part.character for part in self.cast)

    def fault(self, state: State) -> str:
        BACKDROP.check_stored(self.picture)
        return "" if self.name.strip() else _("it has no name")


RECORDS: tuple[type[Record], ...] = (Encounter,)


@action
def add_encounter(draft: Draft, model: Encounter) -> Message:
    added = draft.put(model.but(id=draft.new_id(), name=clean_name(model.name), played=False))
    return ADDED(name=added.name)


@action
def edit_encounter(draft: Draft, id: str, key: str, value: Any) -> Message:
    value = clean_name(value) if key == "name" else value
    return EDITED(name=draft.put(draft.get(Encounter, id).but(**{key: value})).name)


@action
def add_to_cast(draft: Draft, /, id: str, character: Character, count: int = 1, **traits: Any) -> Message:
    """Adds a line to an encounter's cast.

    The character is kept in the campaign, so that the encounter never depends on the stock.
    """
    cast = draft.get(Encounter, id).cast
    check_count(count)
    if len(cast) >= MOST_PARTS:
        raise Refusal(_("A cast holds at most {most} lines.").format(most=MOST_PARTS))
    if draft.find(Character, character.id) is None:
        character = draft.put(character.but(id=character.id if character.is_stock else draft.new_id()))
    return edit_encounter(draft, id, "cast", (*cast, Part(character=character.id, count=count, **traits)))


@action
def delete_encounter(draft: Draft, id: str) -> Message:
    draft.remove(encounter := draft.get(Encounter, id))
    return DELETED(name=encounter.name)


def encounters_with(state: State, character: str) -> list[Encounter]:
    return [one for one in state.all(Encounter) if character in one.characters]


@action
def delete_character(draft: Draft, id: str) -> Message:
    """Deletes a character from the library and from every cast. Its copies at the table stay."""
    for encounter in encounters_with(draft, id):
        draft.put(encounter.but(cast=tuple(part for part in encounter.cast if part.character != id)))
    draft.remove(character := draft.get(Character, id))
    return CHARACTER_DELETED(name=character.name)


def _stays(combatant: Combatant, encounter: Encounter) -> bool:
    return combatant.hero or combatant.away or encounter.foes_stay


def title_warning(state: State, encounter: Encounter) -> str:
    """Says so, while an encounter is prepared, if its title will be held when it starts."""
    people = [one for one in state.all(Combatant) if _stays(one, encounter)]
    for line, part in enumerate(encounter.cast):
        one = state.get(Character, part.character)
        alias = part.alias or one.alias
        people.append(Combatant(id=f"cast {line}", name=one.name, alias=alias, hidden=part.hidden))
    return name_warning(State(state.game, people), encounter.title)


def _is_named(state: State, one: Combatant) -> bool:
    """Returns whether a foe is someone who may come back: no stock figure, and never one of several."""
    crowds = (part.character for each in state.all(Encounter) for part in each.cast if part.count > 1)
    if one.number or any(state.get(Character, id).name.casefold() == one.name.casefold() for id in crowds):
        return False
    return not Character(id=origin_of(state, one.id), name="").is_stock


def _make_way(draft: Draft, encounter: Encounter) -> None:
    """Takes the last scene's foes off the table. Those who have a name and are up can come back."""
    alone = (draft.get(Character, part.character).name for part in encounter.cast if part.count == 1)
    cast = {known.id for name in alone if (known := known_as(draft, name))}
    foes = [one for one in in_order(draft) if not _stays(one, encounter)]
    up = [one for one in in_order(draft) if _is_named(draft, one) and not is_down(draft, one.id)]
    # One who would stay and is in the cast leaves too, to come back as the cast has them.
    kept = [one.id for one in up if one in foes or one.id in cast]
    if kept:
        set_aside(draft, kept)
    if gone := [one.id for one in foes if one.id not in kept]:
        clear_away(draft, gone)


@action
def start_encounter(draft: Draft, id: str) -> Message:
    encounter = draft.put(draft.get(Encounter, id).but(played=True))
    # First, so that nobody is active: a foe who left on its own turn would pass the turn on.
    start_scene(draft, encounter.title, encounter.picture, encounter.notes)
    draft.put(draft.one(Scene).but(encounter=id))
    _make_way(draft, encounter)
    for part in encounter.cast:
        character = draft.get(Character, part.character)
        add_copies(draft, character, part.count, hidden=part.hidden, alias=part.alias, together=part.together)
    if encounter.fight:
        start_fight(draft)
    name = STARTED(name=encounter.name)
    note(draft, "story", name)
    return name
