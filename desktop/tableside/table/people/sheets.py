"""The character sheet: the game's fields, and those that every game shares."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from tableside.i18n import N_, _
from tableside.table.core.combatants import Combatant, persons
from tableside.table.core.fields import Field, FieldError, Ratings, Scores, Section, Toggle, Words, defaults
from tableside.table.core.game import Game
from tableside.table.core.messages import Message, Phrase, Plural, say, signed
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.core.story_fields import BELONGINGS
from tableside.table.people.lineup import rename, set_alias
from tableside.table.people.prepared_rolls import SHARED_FIELDS, TACTICS, namesakes, share
from tableside.table.people.refills import REFILLS, full_counters
from tableside.table.people.resistances import reading, set_resistance
from tableside.table.people.rolled_health import HEALTH_DICE
from tableside.table.time.order import keep_sorted
from tableside.table.time.ways import goes_by_side, speed_of

EDITED = Phrase("sheet_edited", "{who}'s sheet edited")
COUNTED = Phrase("counted", "{who}: {counter} {change}, now {value}")
ALL_COUNTED = Phrase("all_counted", "{who}: {counter} {change} each")
# Declared here since `importing` is loaded on first use, and a reopened log must still be worded.
IMPORTED = Plural("roster_imported", "{n} character imported", "{n} characters imported")

PLAYER = Words("player", N_("Player"), limit=200, caption=N_("Played by"))
IN_EVERY_GAME = (BELONGINGS, REFILLS, HEALTH_DICE, *SHARED_FIELDS)
"""What any sheet may hold besides the fields that its game declares."""

_OWN_FIELDS = ("hero", "real_dice", "counters")


def sheet_sections(state: State) -> list[Section]:
    tracks = {track.id: say(track.label) for track in state.game.tracks}
    left = Scores("current", N_("Resistance now"), names=tracks, low=-9999, high=9999, amount=True)
    at_the_table = (
        Words("name", N_("Name"), default=""),
        Words(
            "alias",
            N_("Alias"),
            caption=N_("Known to the players as"),
            tip=N_("The players see this name instead of the real one."),
        ),
        PLAYER,
        Toggle(
            "hero", N_("Player character"), tip=N_("Belongs to the party, and stays from scene to scene.")
        ),
        Toggle("real_dice", N_("Rolls real dice"), tip=N_("You type in what the player has rolled.")),
        *([left] if tracks else []),
        Ratings(
            "counters",
            N_("Counters"),
            low=-9_999_999,
            high=9_999_999,
            amount=True,
            tip=N_("Anything to count, such as coins or arrows."),
        ),
        REFILLS,
    )
    sections = list(state.game.sheet(state))
    sections.insert(1, Section(N_("Attacks"), (TACTICS,)))
    # The story, which is the last of several sections, stays last.
    at = max(len(sections) - 1, 2)
    sections[at:at] = Section(N_("Counters"), at_the_table), Section(BELONGINGS.label, (BELONGINGS,))
    return sections


def player_of(combatant: Combatant) -> str:
    # No game declares it, so it is not checked when a campaign is opened.
    player = combatant.sheet.get(PLAYER.key)
    return player if isinstance(player, str) else ""


def sheet_values(state: State, combatant: Combatant) -> dict[str, Any]:
    shared = {key: getattr(combatant, key) for key in ("name", "alias", *_OWN_FIELDS)}
    current = {track.id: reading(state, combatant, track) for track in state.game.tracks}
    own = state.game.sheet_values(state, combatant)
    return {
        **defaults(state.game.sheet(state)),
        BELONGINGS.key: [],
        REFILLS.key: [],
        **own,
        **shared,
        PLAYER.key: player_of(combatant),
        TACTICS.key: combatant.sheet.get(TACTICS.key, ""),
        "current": current,
    }


@action
def edit_sheet(draft: Draft, who: str, key: str, value: Any) -> Message:
    before = draft.get(Combatant, who)
    if key == "name":
        return rename(draft, who, value)
    if key == "alias":
        return set_alias(draft, [who], value)
    if key == "current":
        for track, left in value.items():
            set_resistance(draft, who, track, left)
    elif key == TACTICS.key:
        share(draft, namesakes(draft, before.name), {key: value})
    elif key in _OWN_FIELDS:
        after = draft.put(before.but(**{key: value}))
        if after.hero != before.hero and goes_by_side(draft):
            keep_sorted(draft, after)
    else:
        after = draft.put(before.but(sheet=draft.game.edited_sheet(before, key, value)))
        if speed_of(draft, after) != speed_of(draft, before):
            keep_sorted(draft, after)
    return EDITED(who=before.person)


def _card_fields(game: Game) -> dict[str, Field]:
    fields = _sheet_fields(game)
    return {str(_(fields[key].label)): fields[key] for key in game.card_numbers}


def counts(state: State, combatant: Combatant) -> dict[str, int]:
    """Returns what `count` can change, by name: numbers of the sheet such as armour, and the counters."""
    fields = _card_fields(state.game).items()
    numbers = {name: combatant.sheet.get(field.key, field.default) for name, field in fields}
    return numbers | full_counters(combatant) | combatant.counters


@action
def count(draft: Draft, who: str, counter: str, change: int) -> Message:
    """Changes one of someone's `counts`. An unknown name begins a new counter."""
    combatant = draft.get(Combatant, who)
    if not counter.strip():
        raise Refusal(_("Name the counter."))
    known = counts(draft, combatant)
    counter = next((name for name in reversed(known) if name.casefold() == counter.casefold()), counter)
    value = known.get(counter, 0) + change
    if counter in combatant.counters or counter not in _card_fields(draft.game):
        draft.put(combatant.but(counters=combatant.counters | {counter: value}))
    else:
        field = _card_fields(draft.game)[counter]
        try:
            edit_sheet(draft, who, field.key, field.check(value))
        except FieldError as error:
            raise Refusal(f"{combatant.label}, {counter} {value}: {error.message}") from error
    return COUNTED(who=combatant.person, counter=counter, change=signed(change), value=value)


@action
def count_for_all(draft: Draft, people: Sequence[str], counter: str, change: int) -> Message:
    first, *others = [count(draft, who, counter, change) for who in people]
    return (
        ALL_COUNTED(who=persons(draft, people), counter=counter, change=signed(change)) if others else first
    )


def check_sheet(game: Game, sheet: dict[str, object]) -> None:
    """Raises FieldError. For every record that holds a sheet; what no field names is never read."""
    for key, field in _sheet_fields(game).items():
        if key in sheet:
            field.check_stored(sheet[key])


@lru_cache(maxsize=32)
def _sheet_fields(game: Game) -> dict[str, Field]:
    shown = (field for section in game.sheet(State(game)) for field in section.fields)
    return {field.key: field for field in (*shown, *game.unlisted_fields, *IN_EVERY_GAME)}
