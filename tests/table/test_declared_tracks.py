"""Resistances that count up, have boxes or stop at 0, and a game's own conditions and rule on death."""

from random import Random

import pytest

from tableside.exchange.export import export
from tableside.table.charts.latest_chart import LatestChart
from tableside.table.core.combatants import Condition
from tableside.table.core.house_rules import rule_fields, set_house_rule
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.line.context import Context
from tableside.table.line.preview import completed
from tableside.table.people.resistances import bars
from tableside.table.people.sheets import edit_sheet, sheet_values
from tableside.table.stage.reveals import reveal, revealed_card
from tableside.table.time.conditions import add_condition
from tests.table.play import Play
from tests.table.small_games import GRIT, HP, MORE, NAMED, STRESS, small_game


def with_mara(*tracks, **declared):
    play = Play(small_game(tracks=tracks, **declared))
    return play, play.add("Mara", hero=True)


def resistances(report):
    return report["people"]["Mara"]["resistances"]


def test_what_counts_up_reads_as_marked_everywhere():
    play, mara = with_mara(STRESS)
    report = play.say("damage mara 3", "heal mara 1")
    assert resistances(report) == {"stress": 2}
    assert "Stress 2 / 9" in report["did"]
    assert [(bar.text, bar.fill) for bar in bars(play.state, play.who(mara))] == [("2 / 9", 2 / 9)]
    assert (play.view.party[0].meters[0].value, play.view.cards[0].was) == ("2 / 9", "3")
    assert sheet_values(play.state, play.who(mara))["current"] == {"stress": 2}
    line = LatestChart(play.state, play.table.ledger).chart.rows[mara].lines["Stress"]
    assert [point.label for point in line] == ["0 / 9", "3 / 9", "2 / 9"]
    for players in (False, True):
        assert "Stress 2 / 9" in "".join(export(play.state, play.table.ledger, "html", players=players))


def test_what_counts_up_is_set_by_what_is_marked():
    play, mara = with_mara(STRESS)
    assert resistances(play.say("set mara stress 7")) == {"stress": 7}
    play.do(edit_sheet, mara, "current", {"stress": 1})
    assert play.left(mara, "stress") == play.left(mara, "stress", shown=True) == 8
    for line, reason in (("set mara stress 10", "above the maximum"), ("set mara stress -1", "below 0")):
        with pytest.raises(Refusal, match=reason):
            play.say(line)


@pytest.mark.parametrize(("track", "word"), [(STRESS, "filled up"), (GRIT, "used up")])
def test_a_spent_track_reads_down_only_if_its_owner_is(track, word):
    play, _mara = with_mara(track)
    play.do(set_house_rule, "party_meters", "words")
    play.say("damage mara 9")
    assert say(play.view.party[0].meters[0].value) == word
    play.say("mara is unconscious")
    assert say(play.view.party[0].meters[0].value) == "down"


def test_boxes_follow_the_maximum_up_to_twelve():
    play, mara = with_mara(GRIT)
    assert resistances(play.say("damage mara 1")) == {"grit": 3}
    for most, boxes in ((4, 4), (12, 12), (13, 0)):
        play.do(edit_sheet, mara, "grit", most)
        assert bars(play.state, play.who(mara))[0].boxes == play.view.party[0].meters[0].boxes == boxes


def test_damage_stops_at_zero_and_tells_the_gm_what_was_left_over():
    play, _mara = with_mara(HP)
    assert list(resistances(play.say("temporary mara 3")).items()) == [("temporary", 3), ("hp", 10)]
    report = play.say("damage mara 17")
    assert resistances(report) == {"temporary": 0, "hp": 0}
    assert "4 left over" in report["did"]
    assert "left over" not in repr(play.seen)
    assert resistances(play.say("heal mara 2"))["hp"] == 2


def test_a_correction_goes_through_what_has_stopped_since():
    play, mara = with_mara(HP)
    play.say("damage mara 25", "heal mara 2", "correct earlier 1 4")
    assert play.left(mara, "hp") == play.left(mara, "hp", shown=True) == 8


def test_revealed_damage_starts_from_what_the_players_saw():
    play, mara = with_mara(HP)
    play.say("damage mara 2", "damage mara 25 secret")
    assert (play.left(mara, "hp"), play.left(mara, "hp", shown=True)) == (0, 8)
    play.say("reveal")
    assert (play.view.cards[0].was, play.view.cards[0].meters[0].value) == ("8", "0")


def test_a_maximum_that_falls_leaves_it_at_zero():
    play, mara = with_mara(HP)
    play.say("mara is blessed: maximum +5", "damage mara 14", "mara is not blessed")
    assert play.left(mara, "hp") == play.left(mara, "hp", shown=True) == 0


@pytest.mark.parametrize("seed", range(20))
def test_nothing_takes_it_below_zero(seed):
    rng, (play, mara) = Random(seed), with_mara(HP)
    for _step in range(15):
        kind, amount = rng.choice(["damage", "damage", "heal", "temporary"]), rng.randrange(1, 14)
        play.say(f"{kind} mara {amount}" + rng.choice(["", " secret"]))
        if rng.random() < 0.3:
            play.say(f"correct {rng.randrange(1, 14)}")
        entry = rng.choice(play.table.ledger.entries(None, 6))
        if entry.topic == "resistance" and revealed_card(play.state, entry):
            play.do(reveal, entry.id)
        assert all(0 <= play.left(mara, "hp", shown) <= 10 for shown in (False, True))
        assert "−" not in repr(play.view.cards)


def test_meters_are_named_where_their_hues_repeat():
    assert [one.named for one in with_mara(HP, GRIT)[0].view.party[0].meters] == [False, False]
    assert all(one.named for one in with_mara(HP, GRIT, *MORE)[0].view.party[0].meters)


@pytest.mark.parametrize(("rules", "state"), [(False, "dead"), (True, "up")])
def test_a_game_can_rule_on_death_itself(rules, state):
    play, _mara = with_mara(MORE[2], rules_on_death=rules)
    play.add("Troll")
    assert play.say("damage troll 9")["people"]["Troll"]["state"] == state
    assert ("foes_die" in rule_fields(play.state.game)) != rules


def test_a_named_condition_is_found_by_its_beginning_and_stored_by_its_id():
    play, mara = with_mara(HP, named_conditions=NAMED)
    assert completed(Context(play.table), "mara is pois") == "mara is poisoned "
    play.say("mara is pois for 2 rounds", "mara is Taken Out", "mara is taken aback")
    play.do(add_condition, [mara], "RESTRAINED")
    labels = [one.label for one in play.state.of(Condition, mara)]
    assert labels == [NAMED[0].label, NAMED[4].label, "taken aback", NAMED[1].label]
    with pytest.raises(Refusal, match="restless"):
        play.say("mara is rest")
    assert "poisoned" not in play.say("mara is not poisoned")["people"]["Mara"]["conditions"]


def test_a_named_condition_called_unconscious_knocks_out():
    play, mara = with_mara(HP, named_conditions=NAMED)
    play.do(add_condition, [mara], "Unconscious")
    assert play.view.party[0].down
