"""What a game file's rolls and their effects must not tell the players."""

import pytest

from tableside.table.core.combatants import DueRoll
from tableside.table.core.messages import say
from tableside.table.people.sheets import edit_sheet
from tableside.table.secrecy.disclosure import public_line
from tableside.table.stage import waiting
from tableside.table.stage.reveals import reveal
from tableside.table.time import conditions
from tests.consequences.skirmish import Skirmish, game
from tests.table.eyes import view
from tests.table.play import Play
from tests.table.twins import run


def seen_after(*lines):
    play = Skirmish(game())
    play.cast()
    play.add("Spy", hidden=True, skills={"Poisons": 2})
    play.say(*lines)
    return play.seen


def card(play, id):
    return public_line(play.entry(id).card)


@pytest.mark.parametrize("seed", range(3))
def test_twins_play_the_game_with_every_effect(seed):
    run([Play(game()), Play(game())], seed, 25, [[view]] * 2)


@pytest.mark.parametrize(
    ("lines", "twin"),
    [
        (["spy attacks ann 15 4"], ["damage ann hp 4"]),
        (["orc attacks ann secret 15 4"], ["damage ann hp 4"]),
        (["ann dodge 15"], ["spy ann dodge 3 15"]),
        (["ann check 15"], ["spy ann check 3 15"]),
        (["ann duels spy 15 3"], ["ann duels spy 15 19"]),
        (["spy duels ann 3 15: Creeps up"], ["spy duels ann 3 15"]),
        (["ann is dazed", "ann focus secret 6"], ["ann is dazed"]),
        (["damage ann hp 10", "heal ann hp 3 secret"], ["damage ann hp 10"]),
        (["damage ann hp 10 secret", "ann linger 3"], ["note: Nothing"]),
        (["damage ann hp 7 secret", "ann endure 3"], ["note: Nothing"]),
        (["frozen", "ann focus 1", "withhold 1", "live"], ["note: Nothing"]),
        (["frozen", "damage ann 14", "withhold 1", "live"], ["note: Nothing"]),
    ],
    ids=lambda lines: ", ".join(lines),
)
def test_the_players_cannot_tell_these_apart(lines, twin):
    assert seen_after(*lines) == seen_after(*twin)


def test_damage_does_not_say_what_bare_dice_were_for(play):
    play.line("orc attacks ann dice only 15 4")
    assert len(play.view.stories) == 2


def test_the_counters_of_a_foe_are_not_told(play):
    assert "Lessons +1" in card(play, play.line("ann check 3"))
    id = play.line("orc check 3")
    assert "Lessons" not in card(play, id)
    assert "Lessons +1" in say(play.entry(id).result.remark)


@pytest.mark.parametrize("luck", [0, 3, 5])
@pytest.mark.parametrize(("change", "told"), [("add = 2", "Luck +2"), ("set = 3", "Luck now 3")])
def test_what_a_rule_does_to_a_counter_does_not_tell_where_it_stood(luck, change, told):
    play = Skirmish(game('counter = "lessons", add = 1', f'counter = "luck", {change}'))
    play.cast()
    play.do(edit_sheet, play.ann, "luck", luck)
    play.say("ann check 3")
    assert told in card(play, play.last.id)


def test_a_counter_does_not_tell_of_a_secret_fall(play):
    play.line("damage ann hp 10 secret")
    assert "Strikes" not in card(play, play.line("damage ann hp 1"))
    assert play.counter(play.ann, "strikes") == 1


def test_the_guard_of_a_foe_is_not_told(play):
    assert "needs 10" in card(play, play.line("ann attacks bob 3"))
    assert "needs" not in card(play, play.line("ann attacks orc 3"))


@pytest.mark.parametrize("seen", ["public", "target_hidden"])
def test_a_total_that_a_foe_has_moved_is_not_told(play, seen):
    play.do(edit_sheet, play.orc, "shadow", 2)
    kind = play.state.game.kinds["sting"]
    entry = play.roll(
        play.plan(kind.proposed(play.state, [play.ann]).but(victims=(play.orc,))), 9, visibility=seen
    )
    assert not any(line.total or line.bonus for line in entry.card.lines)


def test_a_target_from_the_sheet_of_a_foe_is_not_told(play):
    play.line("orc stings ann 15")
    assert "12" not in card(play, play.line("ann endure 3"))
    play.line("damage bob hp 7")
    assert "needs 7" in card(play, play.line("bob endure 3"))


def test_asking_leaves_out_dice_that_a_secret_has_added(play):
    play.say("ask ann focus +2")
    assert "3d6" in play.screen
    play.say("ask ann focus +2 secret modifier")
    assert "Ann, roll Focus" in play.screen
    assert "d6" not in play.screen


def test_asking_does_not_name_the_skill_of_a_hidden_rival(play):
    play.add("Spy", hidden=True, skills={"Poisons": 2})
    play.do(edit_sheet, play.ann, "skills", {"Lore": 1})
    play.say("ask spy poisons vs ann lore verdict only")
    assert "Ann, roll Lore" in play.screen
    assert "Poisons" not in play.screen


def test_the_price_of_a_secret_push_is_secret_for_a_rival_too(play):
    play.do(edit_sheet, play.ann, "luck", 1)
    before = play.seen
    play.line("orc check vs ann secret 15 3", "ann push 4")
    assert (play.left(play.ann, "ward"), play.seen) == (3, before)


def test_a_push_does_not_show_a_secret_that_has_come_since(play):
    play.do(edit_sheet, play.ann, "luck", 1)
    play.line("ann parry 1")
    play.do(conditions.add_condition, [play.ann], "hexed", changes={"guard": 2}, secret=True)
    assert play.entry(play.line("ann push 4")).visibility == "verdict_only"


def test_secret_damage_is_revealed_with_its_fall(play):
    id = play.line("damage ann hp 10 secret")
    assert not play.view.party[0].down
    play.step(reveal, id)
    assert (play.left(play.ann, "hp", shown=True), play.view.party[0].down) == (0, True)


def test_secret_healing_wakes_once_it_is_revealed(play):
    play.line("damage ann hp 10")
    id = play.line("heal ann hp 3 secret")
    assert play.view.party[0].down
    play.step(reveal, id)
    assert play.stands(play.ann) == (3,)


def test_withheld_healing_wakes_nobody(play):
    play.line("damage ann hp 10")
    before = play.view.party
    play.say("frozen")
    play.step(waiting.withhold, [play.line("heal ann hp 3")])
    play.say("live")
    assert play.view.party == before


def test_a_withheld_fall_is_not_given_away_by_the_roll_that_is_due(play):
    play.say("frozen", "fight")
    id = play.line("damage ann hp 10")
    while not play.owed:
        play.next()
    play.step(waiting.withhold, [id])
    assert [one.secret for one in play.state.all(DueRoll)] == [True]


def test_damage_that_waits_is_as_secret_as_its_withheld_roll(play):
    before = play.view.party
    play.say("frozen")
    play.step(waiting.withhold, [play.line("ann dodge 3")])
    play.say("live", "5")
    assert (play.stands(play.ann), play.view.party) == ((5,), before)
