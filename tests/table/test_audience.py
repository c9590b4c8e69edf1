import re
from contextlib import suppress

import pytest

from tableside.paths import resource
from tableside.systems.machines_and_sorcery.records import Effort
from tableside.table.core.house_rules import set_house_rule
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.people import lineup
from tableside.table.rolls.correction_form import correct
from tableside.table.secrecy.suspicion import name_warning
from tableside.table.stage import modes, reveals, waiting
from tableside.table.time import conditions, moving, order, turns
from tests.systems.ms_play import apply_hit, attack, check_plan, compete_plan, due_plan, react, reaction_plan


@pytest.mark.parametrize(
    ("visibility", "record"),
    [
        ("public", "Ann makes a check: Climbs · 12 + 2 = 14, needs 17 · Failure\n"),
        ("target_hidden", "Ann makes a check: Climbs · 12 + 2 = 14\n"),
        ("verdict_only", "Ann makes a check: Climbs · Failure\n"),
        ("dice_only", "Behind the screen · 12\n"),
        ("gm_only", ""),
    ],
)
def test_each_visibility_and_reveal(play, visibility, record):
    plan = check_plan(play, *play.heroes("Ann"), 17, description="Climbs", modifier=2)
    entry = play.roll(plan, 12, visibility=visibility)
    assert play.record == record
    if visibility != "public":
        play.do(reveals.reveal, entry.id)
    assert play.record.endswith("needs 17 · Failure\n")
    assert reveals.revealed_card(play.state, play.entry(entry.id)) is None


def test_default_visibilities(play):
    people = play.add("Ann", hero=True), play.add("Foe"), play.add("Spy", hidden=True)
    defaults = [check_plan(play, who, hidden=hidden).visibility for who in people for hidden in (False, True)]
    assert defaults == ["public", "target_hidden", "verdict_only", "gm_only", "gm_only", "gm_only"]


def test_scenario_11_the_players_numbers_have_no_gaps(play):
    second = play.add("Assassin", 4, alias="Sailor")[1]
    play.do(lineup.set_hidden, [second], True)
    play.do(set_house_rule, "open_combat", True)
    play.fight()
    assert [one.name for one in play.view.order] == ["Sailor 1", "Sailor 2", "Sailor 3"]
    play.do(lineup.set_hidden, [second], False)
    assert (play.who(second).label, play.who(second).public_label) == ("Assassin 2", "Sailor 4")


@pytest.mark.parametrize("open_combat", [False, True])
@pytest.mark.parametrize(("place", "turns_before"), [(1, 1), (0, 3)])
def test_scenario_12_a_hidden_turn_changes_nothing(play, open_combat, place, turns_before):
    play.heroes("Ann", "Bob")
    spy = play.add("Spy", hidden=True)
    play.do(moving.move, spy, place)
    play.do(set_house_rule, "open_combat", open_combat)
    play.fight(turns_before)
    before = play.view
    play.next()
    assert (play.turn.active, play.view) == (spy, before)


def test_scenario_13_the_hidden_roll_unseen(play):
    spy, before = play.add("Spy", hidden=True), play.seen
    play.roll(check_plan(play, spy), 9)
    react(play, spy, 9)
    play.hurt(spy, 3)
    play.roll(due_plan(play, spy), 20)
    assert play.seen == before
    assert "Spy" in name_warning(play.state, "a spy's knife")


def test_scenario_14_a_hidden_target_stays_hidden(play):
    entry = play.roll(check_plan(play, *play.heroes("Ann"), 17, hidden=True), 3)
    steps = (lambda: play.do(correct, entry.id, {"dice": "19"}), play.table.undo, play.table.redo)
    for step in (*steps, play.reopen):
        step()
        assert not re.search("17|success|failure|good|bad", repr(play.seen), re.IGNORECASE)
    assert play.record == "Ann makes a check · 19\n"


def test_scenario_15_a_true_name_never_shows(play):
    vampire, (ann,) = play.add("Count Orlov", alias="Old man"), play.heroes("Ann")
    plan = reaction_plan(play, vampire, attack(play, ann, vampire), description="Orlov's cloak swirls")
    play.do_aliased(plan.resolve, play.throws(plan, [20]), plan.visibility)
    play.hurt(vampire, 3)
    assert "Old man's cloak" in play.record
    assert "Orlov" not in repr(play.seen)


def test_scenario_29_a_sniper_leaves_only_the_wound(play):
    sniper, (ysolde,) = play.add("Sniper", hidden=True), play.heroes("Ysolde")
    chain = attack(play, sniper, ysolde)
    react(play, ysolde, 2, chain)
    play.do(apply_hit, chain, ysolde, 5)
    play.roll(due_plan(play, ysolde), 4)
    assert play.record.splitlines() == [
        "Ysolde reacts · 2, needs 15 · Failure",
        "Ysolde takes 5 · Physical 10",
        "Ysolde rolls for consciousness · 4, needs 10 or less · Stays conscious",
    ]
    assert "Sniper" not in repr(play.view)


@pytest.mark.parametrize("mode", ["frozen", "curtain"])
def test_scenario_34_only_what_is_released_is_shown(play, mode):
    (ann,) = play.heroes("Ann")
    play.do(modes.set_mode, mode)
    before = play.seen
    ids = [play.roll(check_plan(play, ann), face).id for face in (3, 4, 5)]
    assert play.seen == before
    play.do(waiting.release, ids[1:2])
    play.do(waiting.withhold, ids[::2])
    play.do(modes.set_mode, "live")
    assert (len(play.view.cards), play.record) == (1, "Ann makes a check · 4, needs 10 · Failure\n")


def test_verdict_only_shows_nothing_against_someone_hidden(play):
    sides = [Effort(who=play.add("Ann", hero=True)), Effort(who=play.add("Spy", hidden=True))]
    play.roll(compete_plan(play, sides), 12, 3, visibility="verdict_only")
    assert play.record == ""


@pytest.mark.parametrize(("style", "shown"), [("numbers", ["7"]), ("words", ["badly hurt"]), ("none", [])])
def test_resistances_are_shown_as_set(play, style, shown):
    (ann,) = play.heroes("Ann")
    play.do(set_house_rule, "party_meters", style)
    play.hurt(ann, 8)
    play.roll(due_plan(play, ann), 1)
    assert [say(meter.value) for meter in play.view.party[0].meters[:1]] == shown
    assert ("needs 7" in play.record) == (style == "numbers")


@pytest.mark.parametrize(("healed", "left"), [(0, 10), (3, 13), (5, 15)])
def test_revealed_damage_brings_the_shown_value_to_the_true_one(play, healed, left):
    (ann,) = play.heroes("Ann")
    entry = play.hurt(ann, 5, secret=True)
    play.hurt(ann, healed, heals=True)
    assert play.left(ann, shown=True) == 15
    play.do(reveals.reveal, entry)
    assert play.left(ann, shown=True) == play.left(ann) == left
    assert play.view.cards[0].meters[0].value == str(left)


def _harm(play, ann, secret):
    if secret:
        play.do(apply_hit, attack(play, play.add("Spy", hidden=True), ann), ann, 2)


def _outcome(play, ann, secret):
    play.do(conditions.add_condition, [ann], "cursed", changes={"body": -5 * secret}, secret=True)
    play.roll(check_plan(play, ann, attributes=("body",)), 12)


def _next_call(play, ann, secret):
    play.do(conditions.add_condition, [ann], "slowed", changes={"dexterity": -5 * secret}, secret=True)
    play.do(order.sort_order)
    play.next()


def _ending(play, ann, secret):
    play.do(conditions.add_condition, [ann], "lit", "6 s")
    play.do(turns.start_fight if secret else turns.end_fight)
    play.next(3)


def _wait(play, _ann, secret):
    play.add("Witch" if secret else "Wolf", hidden=True)
    with suppress(Refusal):
        play.say("scene: The witch's hut")


EFFECTS = {
    "What happens to those in sight": _harm,
    "A roll's outcome": _outcome,
    "Who is called on next": _next_call,
    "When a condition ends": _ending,
    "A wait": _wait,
}


def test_the_manual_lists_these_effects_and_no_others():
    page = (resource("docs") / "secrets.md").read_text(encoding="utf-8")
    assert re.findall(r"^\d+\. \*\*(.+?)\.\*\*", page, re.MULTILINE) == list(EFFECTS)


@pytest.mark.parametrize("effect", EFFECTS)
def test_each_listed_effect_is_real(play, on_disk, effect):
    twin = on_disk(play.state.game)
    for side, secret in ((play, True), (twin, False)):
        EFFECTS[effect](side, side.heroes("Ann", "Bob")[0], secret)
    assert play.view != twin.view
