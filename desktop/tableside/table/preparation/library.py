"""Characters that are kept for later."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Section
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.records import Record, is_number
from tableside.table.core.state import Draft, Serial, State, action
from tableside.table.people.departures import bring_back, known_as
from tableside.table.people.lineup import add_combatants, clean_name, set_alias
from tableside.table.people.origins import Origin, origin_of, set_origin
from tableside.table.people.prepared_rolls import TACTICS, namesakes, share, shared_part
from tableside.table.people.refills import REFILLS, full_counters
from tableside.table.people.rolled_health import maximum_values, taking_dice, with_maximum
from tableside.table.people.sheets import check_sheet, sheet_sections, sheet_values
from tableside.table.time.order import keep_sorted
from tableside.table.time.shared_turns import share_turn

KEPT = Phrase("character_kept", "{name} kept in the library")
UPDATED = Phrase("character_updated", "{name} updated in the library")
HERO_UPDATED = Phrase("hero_updated", "{who}'s sheet replaced")

_STOCK = "stock:"
_OWN_FIELDS = ("name", "alias", "counters")


class Character(Record, frozen=True, kw_only=True):
    """An entry of the library.

    A stock figure is stored, under its own id, only once it is changed or cast.
    """

    KIND: ClassVar[str] = "character"
    MOST: ClassVar[int] = 2_000

    name: str
    alias: str = ""
    counters: dict[str, int] = {}
    sheet: dict[str, Any] = {}

    @property
    def is_stock(self) -> bool:
        return self.id.startswith(_STOCK)

    def stand_in(self, state: State) -> Combatant:
        """Returns the combatant that a copy would be, for the game's rules to read."""
        sheet = state.game.new_sheet(state, self.sheet)
        return Combatant(name=self.name, alias=self.alias, counters=self.counters, sheet=sheet)

    def fault(self, state: State) -> str:
        if not (self.is_stock or (is_number(self.id) and int(self.id) <= state.one(Serial).last)):
            return _("its number was never given out")
        check_sheet(state.game, self.sheet)
        return "" if self.name.strip() else _("it has no name")


RECORDS: tuple[type[Record], ...] = (Character, Origin)


def stock_figure(key: str, name: str, **sheet: Any) -> Character:
    """Makes one of a game's stock figures. `key` goes into campaign files, so it must never change."""
    return Character(id=f"{_STOCK}{key}", name=name, sheet=sheet)


def character_of(combatant: Combatant) -> Character:
    return Character(
        name=combatant.name, alias=combatant.alias, counters=combatant.counters, sheet=combatant.sheet
    )


def characters(state: State, stock: Sequence[Character]) -> list[Character]:
    """Returns the library: the campaign's own characters by name, and then the stock."""
    by_id = {one.id: one for one in (*stock, *state.all(Character))}
    return sorted(by_id.values(), key=lambda one: (one.is_stock, one.name.casefold()))


def with_known_foes(state: State, library: Sequence[Character], present: bool = False) -> list[Character]:
    """Returns the library after the named foes that it lacks: those who have left, and with `present` all."""
    names = {one.name.casefold() for one in library}
    foes = (one for one in state.all(Combatant) if (one.left or present) and one.name.casefold() not in names)
    named = (one for one in foes if not (one.number or one.hero) and known_as(state, one.name) is one)
    return [*(character_of(one).but(id=f"foe {one.id}") for one in named), *library]


def character_sections(state: State) -> list[Section]:
    """Returns the sheet without the fields that only someone at the table has."""
    keys = {*_OWN_FIELDS, *(field.key for section in state.game.sheet(state) for field in section.fields)}
    keys |= {REFILLS.key, TACTICS.key}
    return [
        Section(one.title, taking_dice(state, [field for field in one.fields if field.key in keys]))
        for one in sheet_sections(state)
    ]


def character_values(state: State, character: Character) -> dict[str, Any]:
    one = character.stand_in(state)
    return sheet_values(state, one) | maximum_values(state, one)


def with_values(state: State, character: Character, values: Mapping[str, Any]) -> Character:
    """Returns the character as if each value had been typed into its sheet."""
    for key, value in values.items():
        if key in _OWN_FIELDS:
            character = character.but(**{key: value})
        elif any(key == track.id for track in state.game.tracks):
            character = character.but(sheet=with_maximum(state, character.stand_in(state), key, value))
        else:
            character = character.but(sheet=state.game.edited_sheet(character.stand_in(state), key, value))
    return character


@action
def keep_character(draft: Draft, character: Character) -> Message:
    """Stores a character in the library. One with no id is a new entry."""
    kept = draft.put(character.but(id=character.id or draft.new_id(), name=clean_name(character.name)))
    return (UPDATED if character.id else KEPT)(name=kept.name)


@action
def keep_combatant(draft: Draft, who: str, stock: Sequence[Character] = ()) -> Message:
    """Stores a combatant in the library.

    A copy updates the entry that it came from, unless it has since become someone else.
    """
    combatant, origin = draft.get(Combatant, who), origin_of(draft, who)
    same = any(
        one.id == origin and one.name.casefold() == combatant.name.casefold()
        for one in characters(draft, stock)
    )
    name = keep_character(draft, character_of(combatant).but(id=origin if same else ""))
    set_origin(draft, who, origin if same else str(draft.one(Serial).last))
    return name


@action
def add_copies(
    draft: Draft,
    character: Character,
    count: int = 1,
    *,
    hidden: bool = False,
    alias: str = "",
    together: bool = False,
) -> Message:
    """Adds copies of a character. A single one is the foe of that name who has left, if there is one."""
    if count == 1 and (known := known_as(draft, character.name)) and known.left:
        return bring_back(draft, known.id, hidden, alias)
    name = add_combatants(
        draft, character.name, count, hidden=hidden, alias=alias or character.alias, sheet=character.sheet
    )
    for one in draft.all(Combatant)[-count:]:
        draft.put(one.but(counters=character.counters | full_counters(one)))
        set_origin(draft, one.id, character.id)
    if together and count > 1:
        share_turn(draft, [one.id for one in draft.all(Combatant)[-count:]])
    return name


@action
def bring_hero(draft: Draft, character: Character, real_dice: bool, replacing: str = "") -> Message:
    """Adds a character as a hero, or puts it in a hero's place.

    The hero that is replaced keeps wounds and conditions.
    """
    if replacing:
        set_alias(draft, [replacing], character.alias)
        hero = draft.get(Combatant, replacing).but(sheet=character.stand_in(draft).sheet)
        keep_sorted(draft, draft.put(hero))
        name = HERO_UPDATED(who=hero.person)
    else:
        name = add_combatants(draft, character.name, hero=True, alias=character.alias, sheet=character.sheet)
        hero = draft.all(Combatant)[-1]
    draft.put(hero.but(counters=character.counters, real_dice=real_dice))
    share(draft, namesakes(draft, hero.name), shared_part(hero.sheet))
    return name
