"""Deals the damage of conditions such as burning, as rolls like any other."""

from random import Random

from tableside.dice import parse, throw
from tableside.table.core.combatants import Combatant
from tableside.table.core.state import Draft
from tableside.table.rolls.damage import DAMAGE
from tableside.table.rolls.rolling import make_roll
from tableside.table.secrecy.disclosure import in_public
from tableside.table.time.lasting_damage import DueDamage


def deal_due_damage(draft: Draft, rng: Random) -> None:
    for due in draft.all(DueDamage):
        draft.remove(due)
        one, dice = due.condition, parse(due.condition.damage)
        if (victim := draft.find(Combatant, one.owner)) and not victim.away:
            label = one.label if one.secret or victim.hidden else in_public(draft, one.label)
            # As its own source, the victim keeps whoever has the turn out of it.
            harm = DAMAGE.proposed(draft, [one.owner]).but(source=one.owner, notes=(label,) * bool(label))
            harm = harm.but(track=one.track, amount=one.damage, secret=one.secret)
            make_roll(draft, harm, [throw(dice, "", rng)] * dice.has_dice)
