import pytest

from tableside.systems.machines_and_sorcery import checks, reactions
from tableside.systems.machines_and_sorcery.records import Effort, Tie
from tableside.table.core.house_rules import set_house_rule
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.dispatcher import demo_records
from tableside.table.people.chains import Chain
from tableside.table.people.sheets import edit_sheet
from tableside.table.rolls.correction_form import correct
from tableside.table.rolls.corrections import rule
from tableside.table.rolls.values import FIRST
from tableside.table.stage import scenes
from tableside.table.time import calls, conditions, turns
from tests.systems.ms_play import attack, check_plan, compete_plan, party_plan, react, reaction_plan


@pytest.fixture
def ann(play):
    return play.add("Ann", hero=True, attributes={"dexterity": 4, "intuition": 1}, skills={"Locks": 3})


def target(play, who, chain="", **changes):
    """Returns the target that a reaction is logged with, and undoes it."""
    needed = play.roll(reaction_plan(play, who, chain, **changes), 1).result.rolls[0].target
    play.table.undo()
    return needed


def test_a_throwaway_foe_follows_the_house_rules(play):
    foe = play.add("Foe", bonus=3)
    assert check_plan(play, foe, attributes=("charisma",)).asks[0].bonus == 3
    play.do(set_house_rule, "foe_resistance", 8)
    play.do(set_house_rule, "armour", 2)
    assert play.who(play.add("Knight")).sheet == {"physical": 8, "mental": 8, "armour": 2}
    assert play.left(foe) == play.left(foe, "mental") == 15


def test_gear_conditions_and_own_attributes_count(play, ann):
    play.do(set_house_rule, "extra_attributes", "Luck")
    play.do(edit_sheet, ann, "attributes", {"own:luck": 7})
    gear = [{"item": "Picks", "skill": "locks", "bonus": 2}, {"item": "Charm", "skill": "Luck", "bonus": 1}]
    play.do(edit_sheet, ann, "gear", gear)
    play.do(conditions.add_condition, [ann], "drunk", changes={"Dex": -5})
    plan = check_plan(play, ann, attributes=("dexterity", "own:luck"), skills={"Locks": "half_up"})
    assert plan.sum == "average 3 (Dexterity −1, Luck 8) + ½ Locks 3 = +6"


def test_the_shift_moves_the_ladder_and_reactions_but_no_typed_target(play, ann):
    def needed(typed=None, **difficulty):
        return play.roll(check_plan(play, ann, typed, **difficulty), 1).result.rolls[0].target

    assert [needed(step=step) for step in range(5)] == [10, 15, 20, 25, 30]
    assert needed(no_skill=True) == 18
    play.do(set_house_rule, "shift", 3)
    play.do(set_house_rule, "no_skill", -4)
    assert (needed(), needed(no_skill=True), needed(typed=100), target(play, ann)) == (23, 19, 100, 23)


@pytest.mark.parametrize(("key", "value"), [("damage_very", "2d"), ("round_seconds", 0), ("shift", "hard")])
def test_a_house_rule_that_cannot_be_played_is_refused(play, key, value):
    with pytest.raises(Refusal):
        play.do(set_house_rule, key, value)


def test_failing_unrolled_is_offered_unless_the_target_is_hidden(play, ann):
    assert [check_plan(play, ann, *how).hopeless for how in [(20,), (21,), (21, True)]] == [
        False,
        True,
        False,
    ]
    assert not play.roll(check_plan(play, ann, 21), "fail").result.overridden
    assert play.roll(check_plan(play, ann, 21), "pass").result.overridden


def test_a_repeated_check_is_warned_of_within_a_scene(play, ann):
    play.roll(check_plan(play, ann, description="Picks the lock"), 2)
    assert check_plan(play, ann, description="picks  the lock.").warning
    play.do(scenes.start_scene, "Later")
    assert not check_plan(play, ann, description="Picks the lock").warning


def test_rulings_decide_whether_an_attack_goes_on(play, ann):
    entry = play.roll(check_plan(play, ann, victims=(play.add("Foe"),)), 2)
    assert not play.state.all(Chain)
    play.do(rule, entry.id, {FIRST: "consequences"}, "The blade snaps")
    assert play.record.endswith("Success with consequences · The blade snaps\n")
    assert play.state.all(Chain)
    play.do(rule, entry.id, {FIRST: "blunder"})
    assert (play.state.all(Chain), play.entry(entry.id).result.overridden) == ((), True)


def test_the_narration_is_handed_over_with_its_conditions(play, ann):
    play.do(checks.hand_over_narration, ann, "The door opens; nobody dies")
    assert play.record == "Ann, you tell it, so that: · The door opens · nobody dies\n"


def test_those_who_tie_are_offered_another_roll(play):
    sides = [Effort(who=who) for who in play.heroes("A", "B", "C")]
    entry = play.roll(compete_plan(play, sides), 9, 2, 9)
    assert play.state.one(Tie).sides == (sides[0], sides[2])
    play.do(correct, entry.id, {"dice.1": "12"})
    assert (say(play.view.cards[0].verdict), play.state.one(Tie).sides) == ("B wins", ())
    play.do(rule, entry.id, {"winner": sides[2].who})
    assert say(play.view.cards[0].verdict) == "C wins"


def test_correcting_an_earlier_compete_check_leaves_a_later_tie_on_offer(play):
    sides = [Effort(who=who) for who in play.heroes("A", "B")]
    earlier = play.roll(compete_plan(play, sides), 9, 2)
    play.roll(compete_plan(play, sides), 5, 5)
    play.do(correct, earlier.id, {"dice.1": "12"})
    assert play.state.one(Tie).sides == tuple(sides)


def test_a_die_put_in_place_of_a_verdict_gets_its_bonus(play, ann):
    plan = party_plan(play, [Effort(who=ann, attributes=("dexterity",))])
    entry = play.roll(plan, "fail")
    play.do(correct, entry.id, {"dice": "16"})
    assert play.record.endswith("16 + 4 = 20, needs 20 · Success\n")


def test_a_check_corrected_to_a_foe_takes_its_bonus_and_its_secrecy(play, ann):
    entry = play.roll(check_plan(play, ann, attributes=("dexterity",)), 7)
    play.do(correct, entry.id, {"who": play.add("Foe", bonus=1)})
    assert play.record == "Foe: Dexterity · Failure\n"


@pytest.mark.parametrize(
    ("key", "value", "expected"),
    [
        ("shift", 0, 12),
        ("attacked_is_easier", False, 17),
        ("each_earlier", 5, 15),
        ("swift", 1, 8),
        ("prepared", -3, 19),
    ],
)
def test_a_reactions_target(play, ann, key, value, expected):
    play.do(set_house_rule, key, value)
    react(play, ann, 1)
    play.do(reactions.prepare, ann)
    chain = attack(play, play.add("Foe"), ann, swift=True)
    assert (target(play, ann, chain), target(play, ann, chain, penalty=4)) == (expected, expected + 4)


def test_rounding_is_a_house_rule(play, ann):
    assert reaction_plan(play, ann).asks[0].bonus == 2
    play.do(set_house_rule, "rounding", "up")
    assert reaction_plan(play, ann).asks[0].bonus == 3


def test_a_waived_reaction_stands_and_is_not_counted(play, ann):
    play.do(reactions.prepare, ann)
    result = play.roll(reaction_plan(play, ann, waived=True)).result
    assert (result.rolls[0].tone, result.overridden, target(play, ann)) == ("good", False, 10)


@pytest.mark.parametrize("clear", [calls.call_on, turns.clear_marks, scenes.start_scene])
def test_the_count_of_reactions_clears_outside_a_fight(play, ann, clear):
    react(play, ann, 1)
    assert target(play, ann) == 22
    play.do(clear, ann)
    assert target(play, ann) == 20


def test_the_order_is_by_reflexes_with_ties_to_dexterity(play):
    for name, dexterity, intuition in [("Slow", 1, 1), ("Wise", 2, 6), ("Deft", 6, 2), ("Fast", 0, 9)]:
        play.add(name, attributes={"dexterity": dexterity, "intuition": intuition})
    play.fight()
    assert play.order == ["Fast", "Deft", "Wise", "Slow"]


def test_the_demo_is_ready_to_play_and_keeps_its_secrets(play):
    def lay_out(draft):
        for record in demo_records(draft.game):
            draft.put(record)
        return turns.FIGHT_STARTS()

    play.do(lay_out)
    play.reopen()
    assert (len(play.view.party), play.turn.fight, play.view.order) == (4, True, ())
    assert "Lookout" not in repr(play.seen)
