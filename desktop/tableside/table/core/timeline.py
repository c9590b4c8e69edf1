"""Where play stands: the scene, the clock, the order, whose turn it is, and who is called on."""

from collections.abc import Sequence
from itertools import groupby
from typing import Annotated, ClassVar

from msgspec import Meta

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, is_dead, is_down, party, without_secret_conditions
from tableside.table.core.house_rules import house_rules
from tableside.table.core.messages import Text
from tableside.table.core.records import Attached, Record
from tableside.table.core.state import State

MINUTE, HOUR, DAY = 60, 3600, 86400
MORNING = 8 * HOUR
LONGEST_REMINDER = 300


class Scene(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "scene"

    title: str = ""
    """Public."""
    picture: str = ""
    """Public: an image's hash, or one of `BACKDROPS`."""
    notes: str = ""
    """For the GM alone."""
    encounter: str = ""
    """For the GM alone: the encounter that began it, if one did."""


class Clock(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "clock"

    seconds: int = MORNING
    """Since the midnight before day 1."""


class Order(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "order"
    REFERENCES: ClassVar[dict[str, str]] = {"ids": "combatant"}

    ids: tuple[str, ...] = ()
    by_hand: bool = False
    """The GM has rearranged those in plain sight, so the order is not sorted unasked."""
    pinned: tuple[str, ...] = ()
    """Hidden ones that the GM has moved. Apart from `by_hand`, so that they never affect the others."""

    @classmethod
    def joint_fault(cls, state: State) -> str:
        ids = state.one(cls).ids
        present = {one.id for one in state.all(Combatant) if not one.left}
        return (
            ""
            if len(ids) == len(present) and present == set(ids)
            else _("it does not hold each combatant once")
        )


class SharedTurn(Attached, frozen=True, kw_only=True):
    """Has its owner's id. Neighbours in the order that have the same `group` take one turn together."""

    KIND: ClassVar[str] = "shared_turn"
    HAS_OWNERS_ID: ClassVar[bool] = True

    group: int


class ExtraTurn(Record, frozen=True, kw_only=True):
    """A place in the order that is nobody's own: another turn for `who`, or else a reminder for the GM."""

    KIND: ClassVar[str] = "extra_turn"
    MOST: ClassVar[int] = 100
    NUMBERED: ClassVar[bool] = True
    REFERENCES: ClassVar[dict[str, str]] = {"who": "combatant"}

    who: str = ""
    text: Annotated[str, Meta(max_length=LONGEST_REMINDER)] = ""
    initiative: int | None = None
    """Where sorting puts it. Without one, it keeps its place."""
    after: str = ""
    """The combatant whose turn comes before it, or nobody at the top of the order."""
    rank: int = 0
    """Orders those that come after the same combatant."""


class Turn(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "turn"
    REFERENCES: ClassVar[dict[str, str]] = {"active": "combatant", "extra": "extra_turn"}

    active: str = ""
    """Of several who share the turn, any one. Nobody has a reminder's turn."""
    extra: str = ""
    """The `ExtraTurn` that is under way, if it is one."""
    acted: tuple[str, ...] | None = None
    """The combatants and extra turns whose turn has begun in this lap. Release 1 did not note them."""
    passed: tuple[str, ...] = ()
    """Those who have no turn in this lap, since they were down or away, or arrived after their place."""
    lap: int = 1
    """Counts passes through the order, in and out of fights."""
    fight_began: int | None = None
    """The lap of round 1, while a fight runs."""

    @property
    def fight(self) -> bool:
        return self.fight_began is not None

    @property
    def under_way(self) -> str:
        """The id of the extra turn or the combatant whose turn it is, if any turn has begun."""
        return self.extra or self.active

    @property
    def round(self) -> int:
        return self.lap - (self.fight_began or 1) + 1


class Spotlight(Record, frozen=True, kw_only=True):
    """The turn as the players know it."""

    KIND: ClassVar[str] = "spotlight"

    called: str = ""
    calls: int = 0
    since: int = 0
    """The last id given out before that call."""
    turn: str = ""
    extra: str = ""
    """Which extra turn of theirs it is, if it is one."""
    alongside: tuple[str, ...] = ()
    """The look-alikes in plain sight who began that turn too."""
    round: int = 1


class Question(Record, frozen=True, kw_only=True):
    """What the GM has asked on the players' screen: a roll of these people, or else everyone's reactions."""

    KIND: ClassVar[str] = "question"

    asked: int = 0
    """When, in the sequence of ids; 0 while nothing is asked."""
    people: tuple[str, ...] = ()
    roll: Text = ""
    dice: Text = ""


class Called(Attached, frozen=True, kw_only=True):
    """Has its owner's id: when a hero last had a turn."""

    KIND: ClassVar[str] = "called"
    HAS_OWNERS_ID: ClassVar[bool] = True

    serial: int


class Initiative(Attached, frozen=True, kw_only=True):
    """Has its owner's id: the number that was rolled or set by hand."""

    KIND: ClassVar[str] = "initiative"
    HAS_OWNERS_ID: ClassVar[bool] = True

    value: int


class TurnBegan(Attached, frozen=True, kw_only=True):
    """Has its owner's id: the last lap in which the game was told of their turn. Previous turn leaves it."""

    KIND: ClassVar[str] = "turn_began"
    HAS_OWNERS_ID: ClassVar[bool] = True

    lap: int


def in_order(state: State) -> list[Combatant]:
    return [state.get(Combatant, id) for id in state.one(Order).ids]


def group_of(state: State, who: str) -> int | None:
    shared = state.find(SharedTurn, who)
    return shared.group if shared else None


def sharing_groups(state: State) -> list[list[Combatant]]:
    """Returns everyone in order, with those who share a turn together."""

    def key(one: Combatant) -> int | str:
        return group_of(state, one.id) or one.id

    return [list(members) for _key, members in groupby(in_order(state), key)]


def sharing(state: State, who: str) -> tuple[str, ...]:
    """All who take this combatant's turn, in order: mostly just the one."""
    ids, group = state.one(Order).ids, group_of(state, who)
    if not group or who not in ids:
        return (who,)
    first = last = ids.index(who)
    while first and group_of(state, ids[first - 1]) == group:
        first -= 1
    while last + 1 < len(ids) and group_of(state, ids[last + 1]) == group:
        last += 1
    return ids[first : last + 1]


def sharers(state: State, who: str) -> list[Combatant]:
    return [state.get(Combatant, id) for id in sharing(state, who)]


def foremost(members: Sequence[Combatant]) -> Combatant:
    """Stands for them all. It is one in sight if possible, so that the hidden never decide for those."""
    return next((one for one in members if not one.hidden), members[0])


def acts_while_down(state: State, combatant: Combatant) -> bool:
    return not is_dead(state, combatant.id) and state.game.has_turn_while_down(state, combatant)


def can_act(state: State, combatant: Combatant) -> bool:
    return not combatant.away and (not is_down(state, combatant.id) or acts_while_down(state, combatant))


def seems_able(state: State, combatant: Combatant) -> bool:
    """Returns whether the players expect someone to take a turn."""
    return combatant.visible and can_act(without_secret_conditions(state, combatant.id), combatant)


def has_turn(state: State, who: str) -> bool:
    """Returns whether someone's own turn is under way, and not an extra one."""
    turn = state.one(Turn)
    return not turn.extra and who in sharing(state, turn.active)


def in_open_combat(state: State) -> bool:
    return state.one(Turn).fight and bool(house_rules(state)["open_combat"])


def initiative_dice(state: State) -> str:
    """Returns what is rolled for initiative at this table, if anything."""
    return str(house_rules(state).get("initiative_dice", ""))


def rolls_each_round(state: State) -> bool:
    return state.one(Turn).fight and bool(
        house_rules(state).get("fresh_initiative") and initiative_dice(state)
    )


def waiting_longest(state: State) -> Combatant | None:
    def last_turn(hero: Combatant) -> int:
        called = state.find(Called, hero.id)
        return called.serial if called else 0

    living = (one for one in party(state) if not is_dead(state, one.id))
    return min(living, key=last_turn, default=None)
