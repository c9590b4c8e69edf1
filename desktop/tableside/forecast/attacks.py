"""Which attack each fighter uses in a forecast."""

from collections.abc import Sequence
from typing import Any

from tableside.i18n import _
from tableside.table.combat.rules import CombatRules, Events
from tableside.table.combat.standings import Standing
from tableside.table.core.combatants import Combatant
from tableside.table.core.state import Refusal, State
from tableside.table.people.prepared_rolls import PreparedRoll, prepared_on
from tableside.table.preparation.attacks import as_prepared, set_up_for
from tableside.table.rolls.controls import People
from tableside.table.rolls.harm.damage import DAMAGE, Harm
from tableside.table.rolls.kind import kind_of
from tableside.table.rolls.rolling import set_up
from tableside.table.rolls.values import Choices, Roll

_STEPS_AHEAD = 4
"""Enough for a reaction, the damage, and what follows from that."""


def aimed(state: State, attacker: Combatant, attack: PreparedRoll, victim: str) -> Choices:
    choices = set_up_for(state, attacker, attack, [victim])
    kind = kind_of(state, choices.kind)
    victims = {one.key: (victim,) for one in kind.controls(state, choices) if isinstance(one, People)}
    settled: Choices = kind.settled(state, choices.but(prepared_as=None, **victims))
    return settled


def best_attack(rules: CombatRules, one: Combatant, rivals: Sequence[Combatant]) -> PreparedRoll | None:
    """Returns the prepared attack that does most harm, or else the last one made, or else a plain one.

    One that can strike several at once comes after the others, since it is seldom to be had in every turn.
    """
    state, unlike = rules.state, list({each.name: each for each in rivals}.values())
    kind, prepared = kind_of(state, state.game.attack_id), prepared_on(one.sheet)
    several = {each.id for each in state.game.rolls if each.shape == "group"}
    last, plain = kind.habit(state, [one.id]), kind.proposed(state, [one.id])
    for attacks in (
        [each for each in prepared if each.form not in several],
        [each for each in prepared if each.form in several],
        [as_prepared(_("the last attack made"), last)] if last else [],
        [as_prepared(_("a plain attack"), plain)],
    ):
        useful = [each for each in attacks if any(_can_fell(rules, one, each, rival) for rival in unlike)]
        if useful[1:]:
            return max(useful, key=lambda each: sum(_harm_done(rules, one, each, rival) for rival in unlike))
        if useful:
            return useful[0]
    return None


def _can_fell(rules: CombatRules, one: Combatant, attack: PreparedRoll, victim: Combatant) -> bool:
    try:
        roll: Roll[Any] = set_up(rules.state, aimed(rules.state, one, attack, victim.id))[1]
    except Refusal:
        return False
    if isinstance(roll.choices, Harm):
        return roll.choices.kind == DAMAGE.id and rules.fells(roll.choices.track)
    return rules.can_fell(roll, victim.id)


def _harm_done(rules: CombatRules, one: Combatant, attack: PreparedRoll, victim: Combatant) -> float:
    """Returns the points that a rival who is unhurt loses on average. One who falls has lost them all."""

    def lost(standing: Standing, events: Events, steps: int) -> float:
        if not (events and steps):
            return sum(standing.status.maximums if standing.status.is_down else standing.lost)
        odds = rules.befall(standing, events[0], False).items()
        return sum(part * lost(after, (*more, *events[1:]), steps - 1) for (after, more), part in odds)

    attacker, rival = rules.standings.now(one), rules.standings.fresh(victim)
    blows = rules.blow(aimed(rules.state, one, attack, victim.id), attacker, rival)
    return sum(part * lost(rival, events, _STEPS_AHEAD) for (_own, events), part in blows.items())
