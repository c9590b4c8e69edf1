"""The ways in which a game finds its order, and what it is told of turns."""

import pytest

from tableside.table.core.house_rules import house_rules, rule_fields, set_house_rule
from tableside.table.core.state import Refusal
from tableside.table.core.timeline import Order
from tableside.table.rolls.initiative import INITIATIVE
from tableside.table.time.initiative import set_initiatives
from tableside.table.time.turns import up_next
from tests.table.play import Play
from tests.table.small_games import small_game


def table_for(way, dice="", **declared):
    play = Play(small_game(initiative_way=way, initiative_dice=dice, **declared))
    play.add("Troll")
    play.add("Mara", hero=True, speed=2 * bool(dice))
    play.add("Wolf")
    play.add("Pike", hero=True)
    return play


def waiting(play):
    choices = INITIATIVE.waiting(play.state, ())
    return [play.who(who).label for who in INITIATIVE.settled(play.state, choices).people] if choices else []


def roll(play, **faces):
    plan = play.plan(INITIATIVE.waiting(play.state, ()))
    assert sorted(waiting(play)) == sorted(faces)
    play.roll(plan, *(faces[play.who(ask.who).label] for ask in plan.asks))


def turns(play, count):
    return [play.say("next")["turn"] for _each in range(count)]


def test_one_roll_holds_for_a_fight_and_the_next_rolls_afresh():
    play = table_for("once", "d20")
    assert house_rules(play.state)["fresh_initiative"] is False
    assert play.say("fight")["turn"] is None
    roll(play, Mara=9, Troll=10, Wolf=15, Pike=3)
    assert (play.who(play.turn.active).label, waiting(play)) == ("Wolf", [])
    assert turns(play, 5) == ["Mara", "Troll", "Pike", "Wolf", "Mara"]
    assert play.say("end fight", "fight")["turn"] is None
    assert len(waiting(play)) == 4


def test_the_fight_waits_until_everyone_in_sight_has_rolled():
    play = table_for("once", "d20")
    play.add("Ghost", hidden=True)
    assert play.say("fight", "initiative pike 30", "mara roll initiative")["turn"] is None
    assert sorted(waiting(play)) == ["Ghost", "Troll", "Wolf"]
    assert play.say("troll wolf roll initiative")["turn"] == "Pike"


def test_newcomers_are_offered_a_roll_and_leave_the_order_as_it_is():
    play = table_for("once", "d20")
    play.say("fight")
    roll(play, Mara=9, Troll=10, Wolf=15, Pike=3)
    play.say("move pike before troll")
    play.add("Bat")
    play.add("Rat")
    roll(play, Bat=20, Rat=1)
    assert play.order == ["Bat", "Wolf", "Mara", "Pike", "Troll", "Rat"]
    assert turns(play, 5) == ["Mara", "Pike", "Troll", "Rat", "Bat"]


def test_a_secret_fight_asks_for_the_roll_in_the_middle_of_a_turn():
    play = table_for("once", "d20", open_combat=False)
    play.say("next", "fight")
    roll(play, Mara=1, Troll=10, Wolf=15, Pike=5)
    assert [play.who(play.turn.active).label, *turns(play, 3)] == ["Wolf", "Troll", "Pike", "Mara"]
    assert "Initiative" not in play.record


def test_the_house_rule_rolls_it_each_round():
    play = table_for("once", "d20")
    play.do(set_house_rule, "fresh_initiative", True)
    play.say("fight")
    roll(play, Mara=9, Troll=10, Wolf=15, Pike=3)
    assert turns(play, 4)[-1] is None
    assert len(waiting(play)) == 4


@pytest.mark.parametrize(
    ("foes", "order"), [(4, ["Mara", "Pike", "Troll", "Wolf"]), (5, ["Troll", "Wolf", "Mara", "Pike"])]
)
def test_each_side_rolls_once_and_acts_as_a_block(foes, order):
    play = table_for("sides", "d6")
    play.say("fight")
    roll(play, Mara=4, Troll=foes)
    assert play.order == order
    play.add("Bat")
    assert (play.order.index("Bat"), waiting(play)) == (order.index("Wolf") + 1, [])
    play.say("initiative bat 9")
    assert sorted(play.order[:3]) == ["Bat", "Troll", "Wolf"]


def test_a_score_needs_no_dice():
    play = table_for("score", "d20")
    assert (play.say("fight")["turn"], waiting(play)) == ("Mara", [])
    assert "initiative_dice" not in rule_fields(play.state.game)


def test_typed_numbers_begin_the_fight_and_end_with_it():
    play = table_for("typed")
    assert (play.say("fight")["turn"], waiting(play)) == (None, [])
    with pytest.raises(Refusal, match="House rules"):
        play.say("mara roll initiative")
    play.do(set_initiatives, {who: int(who) for who in play.state.one(Order).ids})
    assert (play.order, play.who(play.turn.active).label) == (["Pike", "Wolf", "Mara", "Troll"], "Pike")
    assert play.say("end fight", "fight")["turn"] is None
    typed = (f"initiative {name} {at}" for at, name in enumerate(["pike", "troll", "wolf", "mara"]))
    assert play.say("end fight", *typed, "fight")["turn"] == "Mara"


def test_dice_that_the_gm_names_are_rolled_once():
    play = table_for("typed")
    play.do(set_house_rule, "initiative_dice", "d8")
    play.say("fight")
    roll(play, Mara=1, Troll=2, Wolf=3, Pike=4)
    assert turns(play, 4) == ["Wolf", "Troll", "Mara", "Pike"]
    play.do(set_house_rule, "initiative_dice", "")
    assert house_rules(play.state)["initiative_dice"] == ""


def test_with_no_initiative_anyone_is_given_the_turn():
    play = table_for("none")
    assert play.order == ["Mara", "Pike", "Troll", "Wolf"]
    assert play.say("fight")["turn"] == "Mara"
    given = [play.say(f"call {name}") for name in ("wolf", "mara", "troll", "pike", "wolf")]
    assert [(one["turn"], one["round"]) for one in given] == [
        *(("Wolf", 1), ("Mara", 1), ("Troll", 1), ("Pike", 1)),
        ("Wolf", 2),
    ]
    assert [one.name for one in play.view.order if one.active] == ["Wolf"]
    assert (play.say("back")["turn"], play.turn.round) == ("Pike", 1)
    with pytest.raises(Refusal, match="no initiative"):
        play.say("initiative mara 3")


def test_the_game_hears_of_each_turn_once_in_a_lap():
    heard = []
    play = table_for("none", turn_began=lambda game, draft, who: heard.append(play.who(who).label))
    play.say("extra turn mara", "wolf is unconscious", "fight", "next", "back", "next", "next", "next")
    assert heard == ["Mara", "Pike", "Troll"]
    play.say("next", "back", "next")
    assert heard[3:] == ["Mara"]


def test_a_dying_hero_has_a_turn_and_both_screens_expect_it():
    play = table_for("none", has_turn_while_down=lambda game, state, one: one.hero)
    play.say("pike is unconscious", "troll is unconscious", "fight")
    assert [play.who(who).label for who in up_next(play.state).people] == ["Pike"]
    assert [one.name for one in play.view.order if one.next] == ["Pike"]
    assert turns(play, 1) == ["Pike"]
    assert ([one.name for one in play.view.party if one.active], play.view.prompt) == (["Pike"], "")
    assert turns(play, 2) == ["Wolf", "Mara"]
    play.say("pike is dead")
    assert turns(play, 1) == ["Wolf"]


@pytest.mark.parametrize(("way", "dice"), [("once", "d20"), ("sides", "d6"), ("typed", ""), ("none", "")])
def test_someone_hidden_changes_nothing_for_the_players(way, dice):
    seen = []
    for lurks in (False, True):
        play = table_for(way, dice)
        if lurks:
            play.add("Ghost", hidden=True)
            play.say(*["initiative ghost 30"] * (way != "none"), "timer 0")
        play.say("fight")
        views = [play.view]
        if way != "none":
            play.do(
                set_initiatives,
                {who: int(who) for who in sorted(play.state.one(Order).ids) if not play.who(who).hidden},
            )
        seen.append([*views, play.view, play.exports])
    assert seen[0] == seen[1]
