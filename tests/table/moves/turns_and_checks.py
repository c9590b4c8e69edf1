"""Shared turns and saved checks."""

from tableside.dice import parse, throw
from tableside.table.core.combatants import Combatant
from tableside.table.core.house_rules import house_rules
from tableside.table.core.timeline import in_open_combat
from tableside.table.people import lineup
from tableside.table.rolls import saved_checks
from tableside.table.rolls.free_dice import Free
from tableside.table.rolls.initiative import INITIATIVE
from tableside.table.rolls.saved_checks import SavedCheck
from tableside.table.time import giving, initiative, moving, order, shared_turns, turns
from tests.table.shared_moves import from_the_top, until_in_sight


def _sentries(side, how, count, hidden=False):
    if count:
        side.add(how, "Sentry", count, hidden=hidden, sheet=side.moves.secret_sheet(side) if hidden else {})
    return [one.id for one in side.state.all(Combatant)[-count:]] if count else []


def look_alikes_share_a_turn(side):
    """The sides differ in how many more of them are hidden."""
    hidden = _sentries(side, side.secret, side.private.randrange(3), hidden=True)
    seen = _sentries(side, side.public, 3)
    from_the_top(side, turns.start_fight)
    side.public(order.sort_order)
    # An open fight's order has one entry for those who share a turn.
    (side.public if in_open_combat(side.state) else side.secret)(shared_turns.share_turn, hidden + seen)
    side.public(moving.move, seen[1], 0)
    until_in_sight(side)
    side.public(lineup.remove_combatants, seen[:1])
    from_the_top(side, turns.start_fight if house_rules(side.state)["open_combat"] else turns.end_fight)
    if side.state.game.initiative_dice:
        side.public(turns.end_fight)
        plan = side.play.plan(INITIATIVE.proposed(side.state, [*hidden, *seen[1:]]))
        side.public(
            plan.resolve, [throw(parse(ask.dice), "", side.open) for ask in plan.asks], plan.visibility
        )
    (side.public if in_open_combat(side.state) else side.secret)(shared_turns.split_turn, seen[1])
    if hidden:
        side.secret(lineup.remove_combatants, hidden)
    side.public(order.sort_order)


def the_turn_is_given(side):
    if side.state.game.initiative_way != "none":
        side.secret(initiative.set_initiatives, {side.lurker().id: side.private.randrange(20)})
    side.public(giving.give_turn, side.heroes()[0].id)


def a_check_is_saved(side):
    name = side.private.choice(["Poison needle", "The false floor"])
    dice = Free(expression=f"d6+{side.private.randrange(30)}", description="Opens the chest")
    side.secret(saved_checks.save_check, name, dice.but(visibility="gm_only"))
    saved = saved_checks.named(side.state, name)
    side.secret(saved_checks.rename_check, saved.id, f"{name} {saved.id}")
    if side.state.count(SavedCheck) > 1:
        side.secret(saved_checks.delete_check, saved.id)


def checks_are_prepared(side):
    a_check_is_saved(side)
    a_check_is_saved(side)


PUBLIC = [look_alikes_share_a_turn, the_turn_is_given, checks_are_prepared]
SECRET = [a_check_is_saved]
