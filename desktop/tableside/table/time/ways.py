"""The ways in which a game finds its order: what sorts someone, and who still needs a number."""

from tableside.table.core.combatants import Combatant
from tableside.table.core.state import Draft, State, derived_from
from tableside.table.core.timeline import (
    Initiative,
    Turn,
    can_act,
    foremost,
    in_open_combat,
    in_order,
    initiative_dice,
    rolls_each_round,
    seems_able,
    sharers,
    sharing_groups,
)


def has_numbers(state: State) -> bool:
    return state.game.initiative_way != "none"


def goes_by_side(state: State) -> bool:
    """Returns whether the heroes stand together in the order, and the foes too."""
    return state.game.initiative_way in ("sides", "none")


def lasts_one_fight(state: State) -> bool:
    """Returns whether a number that was rolled or typed holds until the fight ends."""
    return state.game.initiative_way in ("once", "sides", "typed")


def is_typed(state: State) -> bool:
    return state.game.initiative_way == "typed" and not initiative_dice(state)


@derived_from(Combatant, Initiative)
def _numbers_of_sides(state: State) -> dict[bool, int]:
    """Returns the heroes' number by True and the foes' by False. The hidden never decide it."""
    held = ((state.get(Combatant, one.owner), one.value) for one in state.all(Initiative))
    return {one.hero: value for one, value in held if not one.hidden}


def _number(state: State, one: Combatant) -> int | None:
    if own := state.find(Initiative, one.id):
        return own.value
    return _numbers_of_sides(state).get(one.hero) if state.game.initiative_way == "sides" else None


def has_own_number(state: State, one: Combatant) -> bool:
    """Returns whether a number has been rolled or typed for someone, or for their side."""
    return _number(state, one) is not None


def speed_of(state: State, one: Combatant) -> tuple[int, ...]:
    """Returns what orders the turns, highest first. The first number is shown, and the rest break ties."""
    if not goes_by_side(state):
        return state.game.initiative(state, one)
    return (_number(state, one) or 0) * has_numbers(state), int(one.hero)


def with_same_number(state: State, who: str) -> list[Combatant]:
    """Returns those whose initiative is one with someone's: their side, or all who share their turn."""
    if state.game.initiative_way != "sides":
        return sharers(state, who)
    own = state.get(Combatant, who)
    return [one for one in in_order(state) if one.hero == own.hero and (one.hidden or not own.hidden)]


def without_number(state: State) -> list[Combatant]:
    """Returns those who can act and have no number yet. One stands for all who share a turn."""
    groups = (group for group in sharing_groups(state) if not has_own_number(state, foremost(group)))
    return [foremost(group) for group in groups if any(can_act(state, one) for one in group)]


def awaits_initiative(state: State) -> bool:
    """Returns whether a round waits for its order. Only those in sight decide that, as the players see it."""
    turn = state.one(Turn)
    if turn.under_way or not turn.fight:
        return False
    if rolls_each_round(state) or not lasts_one_fight(state):
        return rolls_each_round(state)
    leads = [
        foremost(group) for group in sharing_groups(state) if any(seems_able(state, each) for each in group)
    ]
    lacking = [one for one in leads if not has_own_number(state, one)]
    if is_typed(state):
        # A sheet may give the number.
        return any(not speed_of(state, one)[0] for one in lacking)
    return bool(lacking and initiative_dice(state))


def owing_initiative(state: State) -> list[Combatant]:
    """Returns those whom a fight asks for a number that is to last: everyone at first, and then newcomers."""
    turn = state.one(Turn)
    if not (turn.fight and lasts_one_fight(state)) or rolls_each_round(state):
        return []
    # A secret fight starts in the middle of a turn.
    is_starting = not turn.under_way or (turn.round == 1 and not in_open_combat(state))
    return without_number(state) if is_starting or state.count(Initiative) else []


def forget_initiative(draft: Draft) -> None:
    """Takes away the numbers of the fight that is ending."""
    if draft.one(Turn).fight and lasts_one_fight(draft):
        draft.remove(*draft.all(Initiative))
