"""Who is at the table, and what is kept about each of them."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

from msgspec import Meta

from tableside.i18n import _
from tableside.table.core.fields import Dice
from tableside.table.core.limits import MOST_COMBATANTS
from tableside.table.core.messages import Message, Phrase, Text
from tableside.table.core.records import Attached, Edit, Record
from tableside.table.core.state import State

PERSON = Phrase("person", "{label}", needs={"id": str, "label": str, "public": str})


class Combatant(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "combatant"
    MOST: ClassVar[int] = MOST_COMBATANTS
    NUMBERED: ClassVar[bool] = True

    name: str
    number: int = 0
    """Tells look-alikes apart for the GM; 0 for the only one of its name."""
    hero: bool = False
    hidden: bool = False
    away: bool = False
    left: bool = False
    """They are away, and out of the order too, until they come back as they were."""
    cleared: bool = False
    """They were cleared away unconscious, so a newcomer of their name is someone else."""
    real_dice: bool = False
    alias: str = ""
    public_number: int = 0
    seen: bool = False
    """The players have been shown `public_number`, so it no longer changes."""
    arrival: int = 0
    """Orders the look-alikes that the players have not been shown yet."""
    counters: dict[str, int] = {}
    sheet: dict[str, Any] = {}

    @property
    def label(self) -> str:
        return f"{self.name} {self.number}" if self.number else self.name

    @property
    def public_name(self) -> str:
        return self.alias or self.name

    @property
    def public_label(self) -> str:
        return f"{self.public_name} {self.public_number}" if self.public_number else self.public_name

    @property
    def visible(self) -> bool:
        return not self.hidden and not self.away

    @property
    def person(self) -> Message:
        """Stands for the combatant in a message; the players' copy gets the alias, or nothing."""
        # A number that the players have not been shown may yet go to someone else.
        public = "" if self.hidden else self.public_label if self.seen else self.public_name
        return PERSON(id=self.id, label=self.label, public=public, **({"aliased": 1} if self.alias else {}))


class Wounds(Attached, frozen=True, kw_only=True):
    """Has its owner's id. Holding what was lost, not what is left, lets a maximum change freely."""

    KIND: ClassVar[str] = "wounds"
    HAS_OWNERS_ID: ClassVar[bool] = True

    lost: dict[str, int] = {}
    shown: dict[str, int] = {}
    """The loss as the players know it."""
    temporary: dict[str, Annotated[int, Meta(ge=0)]] = {}
    """The temporary points that are left."""
    shown_temporary: dict[str, Annotated[int, Meta(ge=0)]] = {}
    secret_gifts: dict[str, str] = {}
    """The log entries that gave temporary points in secret, each with its resistance."""


class Marks(Attached, frozen=True, kw_only=True):
    """Has its owner's id. Counts of the game's own, cleared when the owner's turn begins."""

    KIND: ClassVar[str] = "marks"
    HAS_OWNERS_ID: ClassVar[bool] = True

    counts: dict[str, int] = {}


class Condition(Attached, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "condition"

    label: Text
    public_label: Text = ""
    down: bool = False
    """Its owner is unconscious or dead, and so takes no turns."""
    dead: bool = False
    secret: bool = False
    changes: dict[str, int] = {}
    raises: dict[str, int] = {}
    """What it adds to the maximum of each resistance."""
    damage: str = ""
    """A number or dice that comes off `track` once in each lap, as its owner's turn begins."""
    track: str = ""
    dealt_in: int = 0
    """The last lap in which it did."""
    cause: str = ""
    """The log entry that brought it about."""
    until_lap: int | None = None
    anchor: str = ""
    """Whose turn in `until_lap` ends it; empty for the start of that lap."""
    at_end: bool = False
    """It ends as that turn ends, and not as it begins."""
    until_clock: int | None = None

    @property
    def shown_as(self) -> tuple[Text, bool]:
        """Conditions in which this is the same are one to the GM."""
        return self.label, self.secret

    def fault(self, state: State) -> str:
        if self.damage:
            Dice("damage", "").check_stored(self.damage)
        named = {*self.raises, *[self.track] * bool(self.damage)}
        known = named <= {track.id for track in state.game.tracks}
        return "" if known else _("this game has no such resistance")


class DueRoll(Attached, frozen=True, kw_only=True):
    """A roll that damage calls for, and that has not been made yet."""

    KIND: ClassVar[str] = "due_roll"

    label: Message
    track: str
    value: int
    cause: str
    source: str = ""
    secret: bool = False
    secret_value: bool | None = None
    """Damage that the players have not seen went into `value`. Release 1 did not note this."""
    set_up: dict[str, Any] = {}
    """The choices of the roll, unless it is the game's `DueKind`."""

    def fault(self, state: State) -> str:
        return "" if state.game.makes_due(self) else _("this game has no such roll")


def party(state: State) -> list[Combatant]:
    """The heroes who are present."""
    return [one for one in state.all(Combatant) if one.hero and not one.away]


def persons(state: State, people: Iterable[str]) -> tuple[Message, ...]:
    return tuple(state.get(Combatant, who).person for who in people)


def wounds(state: State, who: str) -> Wounds:
    return state.find(Wounds, who) or Wounds(id=who, owner=who)


def maximum(state: State, combatant: Combatant, track: str, shown: bool = False) -> int:
    """Returns the sheet's maximum with what conditions add to it, truly or as the players know it."""
    known = (one for one in state.of(Condition, combatant.id) if not (shown and one.secret))
    return state.game.maximum(state, combatant, track) + sum(one.raises.get(track, 0) for one in known)


def resistance(state: State, combatant: Combatant, track: str, shown: bool = False) -> int:
    hurt = wounds(state, combatant.id)
    return maximum(state, combatant, track, shown) - (hurt.shown if shown else hurt.lost).get(track, 0)


def marks(state: State, who: str) -> dict[str, int]:
    found = state.find(Marks, who)
    return found.counts if found else {}


def is_down(state: State, who: str, publicly: bool = False) -> bool:
    return any(one.down and not (publicly and one.secret) for one in state.of(Condition, who))


def is_dead(state: State, who: str, publicly: bool = False) -> bool:
    return any(one.dead and not (publicly and one.secret) for one in state.of(Condition, who))


def conditions_of(state: State, who: str, publicly: bool = False) -> list[Condition]:
    """Returns the conditions to tell of, the gravest first. Of the dead there is nothing else to tell.

    Of several that are one to the GM, it is the one that lasts longest.
    """

    def length(one: Condition) -> tuple[bool, int, int]:
        return one.until_clock is None and one.until_lap is None, one.until_clock or 0, one.until_lap or 0

    longest: dict[object, Condition] = {}
    for one in state.of(Condition, who):
        if not (publicly and one.secret):
            longest[one.shown_as] = max(longest.get(one.shown_as, one), one, key=length)
    own = longest.values()
    return [one for one in own if one.dead][:1] or sorted(own, key=lambda one: not one.down)


def attribute_change(state: State, who: str, attribute: str) -> int:
    return sum(one.changes.get(attribute, 0) for one in state.of(Condition, who))


def without_secret_conditions(state: State, who: str) -> State:
    """Returns the state with only those conditions of someone that the players know of."""
    secret = [Edit(one, None) for one in state.of(Condition, who) if one.secret]
    return state.applied(secret) if secret else state


def secretly_changed(state: State, who: str, attribute: str) -> bool:
    return any(one.secret and one.changes.get(attribute) for one in state.of(Condition, who))
