"""The moves of twins.py that every game has."""

from tableside.dice import parse, throw
from tableside.table.core.combatants import Combatant, Condition, DueRoll
from tableside.table.core.house_rules import house_rules, set_house_rule
from tableside.table.core.timeline import HOUR, Order, in_open_combat
from tableside.table.people import chains, lineup, resistances, sheets
from tableside.table.rolls.correction_form import correct
from tableside.table.rolls.initiative import INITIATIVE
from tableside.table.rolls.values import Answer
from tableside.table.secrecy.publishing import queue
from tableside.table.stage import modes, reveals, scenes, waiting
from tableside.table.time import calls, conditions, initiative, moving, order, stepping_back, turns
from tableside.table.time.ways import has_numbers
from tests.table.play import harm, roll_free_dice

MET = "Pilgrim"
"""The alias of someone who arrives in public on both sides, and is hidden only later."""


def _announced(side):
    return house_rules(side.state)["open_combat"]


def _true_name(side):
    return side.private.choice(["Vess", "Count Orlov", "Marrow", "Assassin"])


def _dice(rng):
    return parse("2d6+1"), throw(parse("2d6+1"), "", rng)


def set_up(side):
    side.public(set_house_rule, "open_combat", side.open.random() < 0.5)
    side.public(set_house_rule, "timer_seconds", 30)
    if side.state.game.initiative_dice:
        side.public(set_house_rule, "fresh_initiative", side.open.random() < 0.5)
    if "foes_die" in house_rules(side.state):
        # Secret damage would decide who dies, which is a listed effect. moves/fights.py plays deaths.
        side.public(set_house_rule, "foes_die", False)
    for key in ("party_meters", "other_meters"):
        side.public(set_house_rule, key, side.open.choice(["numbers", "words", "none"]))
    for name in ("Ann", "Bob", "Cy"):
        side.lurker()
        side.add(side.public, name, hero=True)
    side.add(side.public, "Goblin", 2)
    side.add(side.public, _true_name(side), alias="Old man")


def foes_come_and_go(side):
    newcomer = side.add(side.public, "Goblin", alias=side.open.choice(["", "Sailor"]))
    side.public(lineup.copy_combatant, newcomer.id)
    side.public(lineup.set_alias, [newcomer.id], side.open.choice(["Sailor", "Beggar"]))
    side.secret(lineup.rename, newcomer.id, "Cutthroat")
    side.public(lineup.remove_combatants, [side.open.choice(side.foes()[3:]).id])


def someone_steps_out_of_hiding(side):
    name, alias = side.open.choice([("Goblin", ""), ("Cutthroat", "Sailor")])
    one = side.add(side.secret, name, hidden=True, alias=alias)
    side.secret(roll_free_dice, one.id, _dice(side.private)[0], "", _dice(side.private)[1], "gm_only")
    side.public(lineup.set_hidden, [one.id], False)
    dice, thrown = _dice(side.open)
    side.public(roll_free_dice, one.id, dice, "", thrown, "verdict_only")
    if side.open.random() < 0.3:
        side.public(lineup.set_hidden, [one.id], True)


def a_player_leaves_or_returns(side):
    cy = next(one for one in side.state.all(Combatant) if one.name == "Cy")
    side.public(lineup.set_away, [cy.id], not cy.away)


def turns_are_taken(side):
    """Who is next is a listed effect, so both sides start from the top of the same order."""
    if _announced(side):
        from_the_top(side, side.open.choice([turns.start_fight, turns.start_fight, turns.end_fight]))
    else:
        side.secret(_take_the_turn_away)
        side.secret(side.private.choice([turns.start_fight, turns.end_fight]))
    side.public(order.sort_order)
    side.public(moving.move, side.open.choice(side.in_sight()).id, 0)
    if not side.awake():
        return
    owner = side.open.choice(side.awake()).id
    side.public(conditions.add_condition, [owner], "dazed", "1 round")
    taken = side.open.randrange(1, 9)
    for _ in range(taken):
        until_in_sight(side)
    if taken > 1 and side.open.random() < 0.5:
        side.public(calls.call_on, side.open.choice(side.heroes()).id)
        side.public(stepping_back.previous_turn)
        while side.play.who(side.play.turn.active).hidden:
            side.secret(stepping_back.previous_turn)
    for one in side.state.of(Condition, owner):
        if one.label == "dazed":
            side.public(conditions.end_condition, one.id)
    # Removing whoever is active passes the turn, which is the same listed effect.
    from_the_top(side, turns.start_fight if side.play.turn.fight else turns.end_fight)


def _take_the_turn_away(draft):
    turns.restart_turns(draft, True)
    return turns.FIGHT_STARTS()


def from_the_top(side, start_or_end, *arguments):
    """Starts or ends a fight. An open one is left with nobody active, since a hidden one may be first."""
    side.public(start_or_end, *arguments)
    if in_open_combat(side.state):
        side.public(_take_the_turn_away)


def until_in_sight(side):
    while True:
        before = side.look()
        side.play.next()
        if side.play.turn.active and side.play.who(side.play.turn.active).visible:
            side.screens.append(side.look())
            side.has_seen()
            return
        assert side.look() == before, "a hidden turn showed"


def someone_is_called(side):
    side.public(
        calls.call_on,
        side.open.choice(side.in_sight()).id if side.open.random() < 0.3 else side.heroes()[0].id,
    )
    if side.open.random() < 0.3:
        side.public(calls.call_on_nobody)


def a_condition_comes(side):
    who = side.open.choice(side.in_sight()).id
    side.secret(conditions.add_condition, [who], "cursed", secret=True)
    id = conditions.held_as(side.state, who, "cursed").id
    side.public(conditions.reveal_condition, id)
    side.public(conditions.set_duration, id, side.open.choice(["", "90 min"]))
    side.public(conditions.set_unconscious, [who], side.open.random() < 0.3)


def time_passes(side):
    side.public(
        *side.open.choice([(scenes.move_clock, HOUR), (scenes.next_day,), (scenes.start_scene, "Docks")])
    )


def dice_are_rolled(side):
    named = side.foes()[2]
    dice, thrown = _dice(side.open)
    visibility = side.open.choice(["public", "dice_only", "gm_only", "verdict_only"])
    who = side.anyone() if visibility == "dice_only" else side.open.choice(side.in_sight())
    side.public(roll_free_dice, who.id, dice, f"Trips {named.name} up", thrown, visibility)
    id = side.play.last.id
    side.public(correct, id, {"dice": "1 2", "text": f"{named.name}'s hat"})
    if visibility == "gm_only":
        side.public(reveals.reveal, id)


def an_old_roll_is_revealed(side):
    """Only the side knows whether it was made before or after the public one."""
    (dice, old), (_same, new), hero = _dice(side.open), _dice(side.open), side.heroes()[0].id
    for secretly in side.private.sample([True, False], 2):
        if secretly:
            side.secret(roll_free_dice, hero, dice, "Listens", old, "gm_only")
            id = side.play.last.id
        else:
            side.public(roll_free_dice, hero, dice, "Climbs", new, "public")
    side.public(reveals.reveal, id)


def a_result_is_withheld(side):
    """One side rolls for a look-alike while frozen, and keeps it secret."""
    side.steady = True
    side.public(modes.set_mode, "frozen")
    name = side.open.choice(["Guard", "Hound"])
    side.add(side.public, name, 3)
    first, _second, third = (one.id for one in side.state.all(Combatant)[-3:])
    dice, thrown = _dice(side.open)
    if side.private.random() < 0.5:
        side.secret(roll_free_dice, third, dice, "", thrown, "verdict_only")
        side.secret(waiting.withhold, [side.play.last.id])
    side.public(roll_free_dice, third, dice, "", thrown, "verdict_only")
    side.public(lineup.set_hidden, [first], True)
    side.public(modes.set_mode, "live")


def someone_with_an_alias_leaves(side):
    name, hero = side.private.choice(["Ilse Dorn", "Tancred"]), side.heroes()[0].id
    one = side.add(side.public, name, alias=MET)
    side.public(conditions.add_condition, [hero], f"charmed by {name}")
    charm = side.state.of(Condition, hero)[-1].id
    side.public(lineup.set_hidden, [one.id], True)
    side.secret(lineup.remove_combatants, [one.id])
    side.public(scenes.start_scene, "Road")
    side.public(conditions.end_condition, charm)


def initiative_is_settled(side):
    game, people = side.state.game, [*side.in_sight(), side.lurker()]
    if not has_numbers(side.state):
        return
    side.secret(initiative.set_initiative, side.lurker().id, side.private.randrange(20))
    if game.initiative_dice:
        plan = side.play.plan(INITIATIVE.proposed(side.state, [one.id for one in people]))
        throws = [
            throw(parse(game.initiative_dice), "", side.private if one.hidden else side.open)
            for one in (side.play.who(ask.who) for ask in plan.asks)
        ]
        side.public(turns.end_fight)
        side.public(plan.resolve, throws, plan.visibility)


def a_roll_is_answered(side):
    dice, thrown = _dice(side.open)
    who = side.open.choice(side.heroes()).id
    side.secret(chains.start_event, side.private.choice(["A purse is cut", "The spy draws"]))
    link = Answer(chain=side.state.all(chains.Chain)[-1].id, effect=side.private.choice(["none", "cancel"]))
    side.public(roll_free_dice, who, dice, "", thrown, "public", link)


def the_party_rests(side):
    if not side.state.game.tracks:
        return
    track = side.state.game.tracks[0].id
    side.public(harm, [one.id for one in side.heroes()], track, 2, heals=True)
    side.public(resistances.restore_party)
    side.public(resistances.set_resistance, side.heroes()[1].id, track, 1)


def a_hero_is_hurt_in_secret_and_in_public(side):
    if not side.state.game.tracks:
        return
    hero, track = side.heroes()[0].id, side.state.game.tracks[0].id
    side.secret(harm, [hero], track, side.private.randrange(4), secret=True)
    side.public(harm, [hero], track, 1, heals=True)
    for due in side.state.of(DueRoll, hero):
        if due.secret:
            side.secret(resistances.spare, due.id)


def the_screen_is_switched(side):
    held = [one.id for one in queue(side.state)]
    side.public(waiting.release, held[:1])
    side.public(waiting.withhold, held[1:2])
    side.public(modes.set_mode, side.open.choice(["live", "live", "live", "frozen", "curtain"]))


def a_fight_starts_or_ends(side):
    if not _announced(side):
        side.secret(side.private.choice([turns.start_fight, turns.end_fight]))


def the_hidden_are_shuffled(side):
    one = side.lurker()
    side.secret(moving.move, one.id, side.private.randrange(len(side.state.one(Order).ids)))
    side.secret(calls.call_on, one.id)
    side.secret(lineup.set_alias, [one.id], side.private.choice(["", "Sailor", "Old man", "Ann"]))
    side.secret(lineup.rename, one.id, side.private.choice(["Goblin", "Vess", "Bob"]))
    side.secret(conditions.set_unconscious, [one.id], side.private.random() < 0.2)
    if side.private.random() < 0.4:
        side.secret(lineup.remove_combatants, [one.id])
        side.never_seen.remove(one.id)


def a_secret_is_noted(side):
    who = side.anyone().id
    side.secret(sheets.count, who, "Coins", 3)
    side.secret(sheets.count_for_all, [one.id for one in side.heroes()], "Coins", 3)
    side.secret(turns.clear_marks, who)
    # No game has rules for it, which would make it count in a roll: a listed effect.
    side.secret(
        conditions.add_condition, [who], "feverish", side.private.choice(["", "2", "1 h"]), secret=True
    )
    side.secret(lineup.rename, side.foes()[2].id, _true_name(side))


def a_secret_roll_is_made(side):
    dice, thrown = _dice(side.private)
    side.secret(roll_free_dice, side.anyone().id, dice, "Ambush", thrown, "gm_only")
    id = side.play.last.id
    side.secret(correct, id, {"dice": "6 6", "who": side.anyone().id})
    side.secret(chains.react_to_entry, id)
    side.secret(chains.start_event, "A purse is cut")
    side.secret(chains.close_chain, side.state.all(chains.Chain)[-1].id)


def secret_damage_is_dealt(side):
    if not side.state.game.tracks:
        return
    one, track = side.anyone(), side.private.choice(side.state.game.tracks).id
    if side.may_be_secretly_hurt(one):
        side.secret(harm, [one.id], track, 3, secret=not one.hidden)
        side.secret(correct, side.play.last.id, {"amount": str(side.private.randrange(5))})
        for due in side.state.of(DueRoll, one.id):
            side.secret(resistances.spare, due.id)


def the_campaign_is_reopened(side):
    before = side.look(), side.state.records()
    side.play.reopen()
    assert (side.look(), side.state.records()) == before


PUBLIC = [
    *(foes_come_and_go, someone_steps_out_of_hiding, a_player_leaves_or_returns, turns_are_taken),
    *(turns_are_taken, someone_is_called, a_condition_comes, time_passes, dice_are_rolled),
    *(the_party_rests, the_screen_is_switched, initiative_is_settled, a_roll_is_answered),
    *(an_old_roll_is_revealed, a_result_is_withheld, someone_with_an_alias_leaves),
    a_hero_is_hurt_in_secret_and_in_public,
]
SECRET = [
    *(a_fight_starts_or_ends, the_hidden_are_shuffled, a_secret_is_noted, a_secret_roll_is_made),
    *(secret_damage_is_dealt, the_campaign_is_reopened),
]
