"""Delays, extra turns, reminders, conditions that act, death and departures, as moves of twins.py."""

from tableside.table.core.combatants import Combatant, is_down
from tableside.table.core.house_rules import house_rules, set_house_rule
from tableside.table.core.timeline import ExtraTurn, Order, in_open_combat
from tableside.table.people import death, departures, lineup
from tableside.table.rolls.harm import app_rolls
from tableside.table.time import conditions, extra_turns, moving, order, turns
from tableside.table.time.conditions import Effects
from tests.table.play import harm
from tests.table.shared_moves import from_the_top, until_in_sight


def _start_afresh(side):
    from_the_top(side, turns.start_fight)
    side.secret(lambda draft: (turns.restart_turns(draft, True), turns.FIGHT_STARTS())[1])
    side.public(order.sort_order)


def a_boss_acts_twice_and_someone_waits(side):
    """The sides differ in their reminders, and in who is hidden."""
    boss = side.add(side.public, "Ogre king")
    _start_afresh(side)
    side.public(moving.move, boss.id, 0)
    in_open = side.public if in_open_combat(side.state) else side.secret
    in_open(extra_turns.add_extra_turn, boss.id)
    extra = side.state.all(ExtraTurn)[-1].id
    for _ in range(side.private.randrange(3)):
        side.secret(extra_turns.add_reminder, "The vampire stirs", side.private.choice([None, 0, 99]))
    for _ in range(side.open.randrange(1, 7)):
        until_in_sight(side)
    _start_afresh(side)
    for one in side.state.all(ExtraTurn):
        (in_open if one.id == extra else side.secret)(extra_turns.remove_extra_turn, one.id)
    side.public(lineup.remove_combatants, [boss.id])


def a_turn_is_put_off_and_a_round_skipped(side):
    """Who is next is a listed effect, so the first two in the order are the same on both sides."""
    first, second = (side.add(side.public, name, hero=True).id for name in ("Dee", "Eli"))
    _start_afresh(side)
    side.public(moving.move, second, 0)
    side.public(moving.move, first, 0)
    side.public(turns.next_turn)
    side.public(moving.delay, first, second)
    side.public(turns.next_round)
    _start_afresh(side)
    side.public(lineup.remove_combatants, [first, second])


def a_condition_burns(side):
    if not side.state.game.tracks:
        return
    one, track = side.add(side.public, "Torchbearer", hero=True), side.state.game.tracks[0].id
    _start_afresh(side)
    side.public(moving.move, one.id, 0)
    side.public(conditions.add_condition, [one.id], "burning", effects=Effects("1", {track: 2}), at_end=True)
    side.public(turns.next_turn)
    # Whether a roll is due is a listed effect, so the secret maximum meets only healing.
    side.secret(
        conditions.add_condition,
        [one.id],
        "hexed",
        secret=True,
        effects=Effects("", {track: side.private.randrange(9)}),
    )
    side.public(harm, [one.id], track, 5, heals=True)
    _start_afresh(side)
    side.public(lineup.remove_combatants, [one.id])


def a_villain_flees_returns_and_dies(side):
    villain = side.add(side.public, side.private.choice(["Vexmoor", "Quillon"]), alias="Stranger").id
    _start_afresh(side)
    side.public(departures.leave, [villain])
    side.secret(departures.bring_back, villain, True)
    side.secret(departures.leave, [villain])
    side.public(departures.bring_back, villain)
    side.secret(death.set_dead, [villain], True, secret=True)
    side.public(death.set_dead, [villain], True)
    if side.open.random() < 0.3:
        side.public(death.set_dead, [villain], False)
        side.public(conditions.set_unconscious, [villain], True)
    # The moves count on the foes that they began with.
    for one in side.state.all(Combatant):
        if one.id != villain and not one.hero and is_down(side.state, one.id):
            (side.public if one.visible else side.secret)(conditions.set_unconscious, [one.id], False)
    side.public(departures.clear_fallen)


def a_blow_kills(side):
    if "foes_die" not in house_rules(side.state):
        return
    foe, track = side.add(side.public, "Rat king").id, side.state.game.tracks[0].id
    side.secret(set_house_rule, "foes_die", True)
    if side.private.random() < 0.5:
        side.secret(harm, [foe], track, 500, secret=True)
    side.public(harm, [foe], track, 900)
    side.secret(set_house_rule, "foes_die", False)
    _start_afresh(side)
    side.public(lineup.remove_combatants, [foe])


def foes_roll_after_a_blast(side):
    if not side.state.game.tracks:
        return
    side.add(side.public, "Newt", 2)
    newts = [one.id for one in side.state.all(Combatant)[-2:]]
    side.public(harm, newts, side.state.game.tracks[0].id, 4)
    if due := [one for one in app_rolls.due_for_foes(side.state) if one.owner in newts]:
        side.public(app_rolls.make_due_rolls, due, side.open)
    side.public(lineup.remove_combatants, newts)


def a_reminder_comes_and_goes(side):
    side.secret(extra_turns.add_reminder, side.private.choice(["The tide rises", "Orlov wakes"]))
    id = side.state.all(ExtraTurn)[-1].id
    side.secret(extra_turns.edit_extra_turn, id, "The lair shakes", side.private.randrange(20))
    side.secret(moving.move, id, side.private.randrange(len(side.state.one(Order).ids)))
    side.secret(extra_turns.remove_extra_turn, id)


PUBLIC = [
    a_boss_acts_twice_and_someone_waits,
    a_turn_is_put_off_and_a_round_skipped,
    a_condition_burns,
    a_blow_kills,
    foes_roll_after_a_blast,
    a_villain_flees_returns_and_dies,
]
SECRET = [a_reminder_comes_and_goes]
