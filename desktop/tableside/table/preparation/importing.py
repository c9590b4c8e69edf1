"""Bringing many characters to the table at once, or bringing those who are there up to date."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal
from unicodedata import normalize

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, Wounds
from tableside.table.core.fields import Field, FieldError, Scores
from tableside.table.core.limits import MOST_COMBATANTS
from tableside.table.core.messages import Message
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.core.steps import Steps, finish
from tableside.table.core.story_fields import NOTES
from tableside.table.core.timeline import Order, Turn, foremost, sharing_groups
from tableside.table.people.lineup import set_alias
from tableside.table.people.prepared_rolls import shared_part
from tableside.table.people.sheets import IMPORTED, IN_EVERY_GAME, PLAYER
from tableside.table.preparation import library
from tableside.table.secrecy.numbering import Tally, renumber_in_public, take_numbers
from tableside.table.time.round import let_in
from tableside.table.time.ways import speed_of

Destination = Literal["both", "library", "table"]
"""Where non-player characters go."""

_KEPT_IN_PLAY = ("hidden", "away")


@dataclass
class Character:
    """What a roster says of someone, already checked. What it does not say is left out."""

    name: str
    number: int = 0
    traits: dict[str, Any] = field(default_factory=dict)
    """Fields of `Combatant`."""
    sheet: dict[str, Any] = field(default_factory=dict)
    """The sheet's values. A score that was left empty is None, and goes back to its default."""
    remarks: dict[str, str] = field(default_factory=dict)
    """Lines for the notes, by what they start with."""
    lost: dict[str, int] = field(default_factory=dict)
    wounds: dict[str, Any] = field(default_factory=dict)
    """The game's `wound_fields`."""

    @property
    def label(self) -> str:
        return f"{self.name} {self.number}" if self.number else self.name


class Sheets:
    """Makes combatants of characters, without writing anything."""

    def __init__(self, state: State) -> None:
        self._state = state
        stored = (PLAYER, *state.game.stored_fields(state), *IN_EVERY_GAME)
        self.fields = {each.key: each for each in stored}

    def newcomer(self, character: Character) -> Combatant:
        sheet = self._state.game.new_sheet(self._state, self._changes({}, character))
        return Combatant(name=character.name, number=character.number, sheet=sheet, **character.traits)

    def updated(self, before: Combatant, character: Character) -> Combatant:
        """Returns a combatant brought up to date by a roster's character.

        Raises FieldError if the notes overflow. An old file never reveals someone who has hidden since.
        """
        changes, after = self._changes(before.sheet, character), before
        # An edit may imply another, and the sheet's first fields have the last word on that.
        for key in reversed([key for key in self.fields if key in changes]):
            after = after.but(sheet=self._state.game.edited_sheet(after, key, changes[key]))
        said = {key: value for key, value in character.sheet.items() if value == before.sheet.get(key)}
        traits = {key: value for key, value in character.traits.items() if key not in _KEPT_IN_PLAY}
        return after.but(sheet=after.sheet | said | changes, **traits)

    def _changes(self, sheet: Mapping[str, Any], character: Character) -> dict[str, Any]:
        changes: dict[str, Any] = {}
        for key, value in character.sheet.items():
            if isinstance(self.fields[key], Scores):
                old = sheet.get(key, {})
                if (new := {id: score for id, score in (old | value).items() if score is not None}) != old:
                    changes[key] = new
            elif key not in sheet or not _means(self.fields[key], sheet[key], value):
                changes[key] = value
        if character.remarks and NOTES.key in self.fields:
            notes = _with_remarks(character.sheet.get(NOTES.key, sheet.get(NOTES.key, "")), character.remarks)
            changes[NOTES.key] = self.fields[NOTES.key].check(notes)
        return changes


def _means(kind: Field, stored: object, value: object) -> bool:
    """Returns whether a stored value means the same as a checked one.

    A stored table may leave out the defaults that a checked one spells out.
    """
    try:
        return stored == value or kind.check(stored) == value
    except FieldError:
        return False


def _with_remarks(notes: str, remarks: Mapping[str, str]) -> str:
    """Returns the notes with the remarks added. A remark replaces the line of an earlier import."""
    lines = notes.split("\n") if notes else []
    for start, text in remarks.items():
        at = next((at for at, line in enumerate(lines) if line.startswith(start)), len(lines))
        lines[at : at + 1] = [start + text]
    return "\n".join(lines)


def _key(name: str) -> str:
    return normalize("NFC", name).casefold()


def counterparts(state: State, characters: Sequence[Character]) -> list[Combatant | None]:
    """Returns whom each character would update.

    That is the one of the same name and number, or else the next of the same name.
    """
    labelled = {_key(one.label): one for one in state.all(Combatant) if one.number}
    numbered = {(_key(one.name), one.number): one for one in state.all(Combatant)}
    found = [numbered.pop((_key(one.name), one.number), None) for one in characters]
    taken = {one.id for one in found if one}
    namesakes = defaultdict(list)
    for one in reversed(state.all(Combatant)):
        if one.id not in taken:
            namesakes[_key(one.name)].append(one)
    for index, character in enumerate(characters):
        if not found[index]:
            name = _key(character.name)
            waiting = namesakes[name]
            while waiting and waiting[-1].id in taken:
                waiting.pop()
            # One who was alone has no number yet, and is the first once there are more.
            fits = waiting and (not character.number or (character.number, waiting[-1].number) == (1, 0))
            match = waiting[-1] if fits else labelled.get(_key(character.label))
            if match and match.id not in taken:
                found[index] = match
                taken.add(match.id)
    return found


def lack_of_room(state: State, newcomers: int) -> str:
    """Returns why so many cannot join, or an empty string if they can."""
    if (total := state.count(Combatant) + newcomers) <= MOST_COMBATANTS:
        return ""
    wording = _("A campaign holds at most {most:,} characters, and this would make {total:,}.")
    return wording.format(most=MOST_COMBATANTS, total=total)


def lack_of_room_in_library(total: int) -> str:
    """Returns why the library cannot have so many entries, or an empty string if it can."""
    wording = _("The library holds at most {most:,} characters, and this would make {total:,}.")
    return wording.format(most=library.Character.MOST, total=total) * (total > library.Character.MOST)


def is_hero(character: Character, before: Combatant | None) -> bool:
    return bool(character.traits.get("hero", before and before.hero))


class Entries:
    """The campaign's own entries of the library, each of which an import writes once at most."""

    def __init__(self, state: State) -> None:
        self._own = {_key(one.name): one for one in state.all(library.Character) if not one.is_stock}
        self._claimed: set[str] = set()

    def named_like(self, character: Character) -> library.Character | None:
        return self._own.get(_key(character.name))

    def claim(self, character: Character) -> bool:
        """Claims the entry of a character's name, and returns whether it is the first to do so."""
        first = _key(character.name) not in self._claimed
        self._claimed.add(_key(character.name))
        return first


@action
def import_roster(
    draft: Draft, characters: Sequence[Character], update: bool = True, foes: Destination = "both"
) -> Message:
    """Imports a roster's characters. Those who are updated keep their wounds and conditions."""
    return finish(import_in_steps(draft, characters, update, foes))


def import_in_steps(
    draft: Draft, characters: Sequence[Character], update: bool, foes: Destination
) -> Steps[Message]:
    sheets, entries = Sheets(draft), Entries(draft)
    found = counterparts(draft, characters) if update else [None] * len(characters)
    seated, kept = [], []
    for character, before in zip(characters, found, strict=True):
        foe = not is_hero(character, before)
        if not (foe and foes == "library"):
            seated.append((character, before))
        if foe and foes != "table" and entries.claim(character):
            entry = entries.named_like(character)
            if new := _for_library(draft, sheets, character, entry, before if foes == "both" else None):
                kept.append(new.but(id=entry.id if entry else draft.new_id()))
        yield
    if refusal := lack_of_room_in_library(len({one.id for one in (*draft.all(library.Character), *kept)})):
        raise Refusal(refusal)
    draft.put_all(kept)
    newcomers = [character for character, before in seated if not before]
    if refusal := lack_of_room(draft, len(newcomers)):
        raise Refusal(refusal)
    changed = []
    for character, before in seated:
        if before and _update(draft, sheets, draft.get(Combatant, before.id), character):
            changed.append(before.id)
        yield
    added = yield from _add(draft, sheets, newcomers)
    _share_among_look_alikes(draft, seated)
    yield from _sort_in(draft, changed, added)
    return IMPORTED(n=len(characters))


def _share_among_look_alikes(draft: Draft, seated: Sequence[tuple[Character, Combatant | None]]) -> None:
    """Gives look-alikes the attacks and tactics of their first row that has any, or else those they had."""
    rows = [((before or character).name.casefold(), character.sheet) for character, before in seated]
    shared = {name: dict[str, Any]() for name, _sheet in rows}
    everyone = [one for one in draft.all(Combatant) if one.name.casefold() in shared]
    for name, sheet in reversed([*rows, *((one.name.casefold(), one.sheet) for one in everyone)]):
        shared[name] |= shared_part(sheet)
    draft.put_all([one.but(sheet=one.sheet | shared[one.name.casefold()]) for one in everyone])


def _updated(sheets: Sheets, before: Combatant, character: Character) -> Combatant:
    try:
        return sheets.updated(before, character)
    except FieldError as error:
        raise Refusal(_("{name}: {problem}").format(name=before.label, problem=error)) from error


def _for_library(
    draft: Draft,
    sheets: Sheets,
    character: Character,
    entry: library.Character | None,
    seated: Combatant | None,
) -> library.Character | None:
    """Returns the library entry that a row makes, or None if it changes nothing.

    A row that says nothing new about someone at the table leaves the library alone.
    """
    if seated and _updated(sheets, seated, character) == seated:
        return None
    before = entry.stand_in(draft) if entry else seated
    after = _updated(sheets, before, character) if before else sheets.newcomer(character)
    return library.character_of(after) if after != before else None


def _update(draft: Draft, sheets: Sheets, before: Combatant, character: Character) -> bool:
    """Updates a combatant from a roster, and returns whether their initiative changed."""
    after = _updated(sheets, before, character)
    draft.put(after.but(alias=before.alias))
    if after.alias != before.alias:
        set_alias(draft, [before.id], after.alias)
    return speed_of(draft, after) != speed_of(draft, before)


def _numbers(draft: Draft, namesakes: Sequence[Character], name_is_new: bool) -> list[int]:
    wanted = [one.number for one in namesakes]
    if name_is_new and all(wanted) and len(set(wanted)) == len(wanted):
        take_numbers(draft, namesakes[0].name, max(wanted))
        return wanted
    return take_numbers(draft, namesakes[0].name, len(namesakes))


def _add(draft: Draft, sheets: Sheets, characters: Sequence[Character]) -> Steps[list[Combatant]]:
    groups = defaultdict(list)
    for character in characters:
        groups[character.name.casefold()].append(character)
    present = {one.name.casefold() for one in draft.all(Combatant)}
    numbers, added = {}, []
    for name, group in groups.items():
        numbers[name] = iter(_numbers(draft, group, name not in present))
        yield
    for character, id in zip(characters, draft.new_ids(len(characters)), strict=True):
        number = next(numbers[character.name.casefold()])
        added.append(sheets.newcomer(character).but(id=id, number=number, arrival=int(id)))
        yield
    draft.put_all(added)
    for character, id in zip(characters, (one.id for one in added), strict=True):
        if character.lost:
            draft.put(Wounds(id=id, owner=id, lost=character.lost, shown=character.lost))
        draft.game.arrives_wounded(draft, id, character.wounds)
        yield
    # Numbering looks through everyone, so it is spared for a name that the players meet only once.
    bearers = Counter(one.public_name.casefold() for one in draft.all(Combatant))
    bearers.update(tally.id.removeprefix("public:") for tally in draft.all(Tally))
    for name in dict.fromkeys(one.public_name.casefold() for one in added):
        if bearers[name] > 1:
            renumber_in_public(draft, name)
            yield
    return added


def _sort_in(draft: Draft, changed: Sequence[str], newcomers: Sequence[Combatant]) -> Steps[None]:
    """Sorts people into the order as `order.place` does for each, but in one pass, the fastest first."""
    order, turn = draft.one(Order), draft.one(Turn)
    moving = set() if order.by_hand or turn.fight or turn.under_way else set(changed) - set(order.pinned)
    slots: list[list[Combatant]] = []
    entering = [[one] for one in newcomers]
    for members in sharing_groups(draft):
        (entering if foremost(members).id in moving else slots).append(list(members))

    def slot(members: Sequence[Combatant]) -> tuple[tuple[int, ...], bool, list[str]]:
        lead = foremost(members)
        return speed_of(draft, lead), lead.hidden, [one.id for one in members]

    entering.sort(key=lambda members: int(foremost(members).id))
    rated = []
    for members in (*slots, *entering):
        rated.append(slot(members))
        yield
    placed, first_slower = rated[: len(slots)], 0
    for own in sorted(rated[len(slots) :], key=lambda own: own[0], reverse=True):
        while first_slower < len(placed) and (placed[first_slower][1] or placed[first_slower][0] >= own[0]):
            first_slower += 1
        at = first_slower
        while at and placed[at - 1][1] and placed[at - 1][0] < own[0]:
            at -= 1
        placed.insert(at, own)
        first_slower += 1
    if entering:
        draft.put(order.but(ids=tuple(id for _speed, _hidden, ids in placed for id in ids)))
        let_in(draft, [one.id for one in newcomers])
