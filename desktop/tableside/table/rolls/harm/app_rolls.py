"""Rolls that the app makes with no form: the damage of conditions, and what is due for many foes."""

from collections.abc import Sequence
from random import Random

from tableside.dice import parse, throw
from tableside.i18n import _
from tableside.table.core.combatants import Combatant, DueRoll
from tableside.table.core.messages import Message, Plural
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.rolls.harm.damage import DAMAGE
from tableside.table.rolls.harm.due_rolls import due_choices
from tableside.table.rolls.kind import kind_of
from tableside.table.rolls.owed import owed_choices
from tableside.table.rolls.rolling import make_roll, set_up, throws_for
from tableside.table.secrecy.disclosure import in_public
from tableside.table.time.lasting_damage import DueDamage

ROLLED = Plural("due_rolls_made", "{n} roll after damage made", "{n} rolls after damage made")


def deal_due_damage(draft: Draft, rng: Random) -> None:
    """Deals what conditions such as burning owe, as damage like any other."""
    for due in draft.all(DueDamage):
        draft.remove(due)
        one, dice = due.condition, parse(due.condition.damage)
        if (victim := draft.find(Combatant, one.owner)) and not victim.away:
            label = one.label if one.secret or victim.hidden else in_public(draft, one.label)
            # As its own source, the victim keeps whoever has the turn out of it.
            harm = kind_of(draft, DAMAGE.id).proposed(draft, [one.owner])
            harm = harm.but(source=one.owner, notes=(label,) * bool(label))
            harm = harm.but(track=one.track, amount=one.damage, secret=one.secret)
            make_roll(draft, harm, [throw(dice, "", rng)] * dice.has_dice)


def due_for_foes(state: State) -> list[DueRoll]:
    """Returns the rolls after damage that wait for foes who leave their dice to the app."""
    owed = ((due, state.get(Combatant, due.owner)) for due in state.all(DueRoll))
    return [due for due, one in owed if not (one.hero or one.real_dice)]


@action
def make_due_rolls(draft: Draft, rolls: Sequence[DueRoll], rng: Random) -> Message:
    if not rolls:
        raise Refusal(_("No damage calls for a roll now."))
    for due in rolls:
        kind, roll = set_up(draft, choices := owed_choices(draft.game, due) or due_choices(due))
        make_roll(draft, choices, throws_for(draft, kind, roll, {}, rng))
    return ROLLED(n=len(rolls))
