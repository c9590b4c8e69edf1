"""Rewards and belongings, played by lines."""

import pytest

from tableside import systems
from tableside.exchange.character_file import read_character, write_character
from tableside.exchange.export import export
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import FieldError
from tableside.table.core.state import Refusal
from tableside.table.people.sheets import check_sheet, counts, sheet_values
from tableside.table.preparation.library import bring_hero, character_of
from tableside.table.stage.rewards import belongings
from tests.games import EVERY_GAME
from tests.table.play import Play


def table(game="machines-and-sorcery"):
    play = Play(systems.game(game))
    play.heroes("Pike", "Tamsin")
    return play


def named(play, label):
    return next(one for one in play.state.all(Combatant) if one.label == label)


def held(play, label, counter):
    return counts(play.state, named(play, label)).get(counter)


def carried(play, label):
    return belongings(named(play, label))


def gm_export(play):
    return "".join(export(play.state, play.table.ledger, "md", players=False))


@pytest.mark.parametrize("game", EVERY_GAME)
def test_each_hero_gets_the_whole_amount_in_one_step_of_undo(game):
    play = table(game)
    assert "25 Experience each for Pike, Tamsin" in play.say("give party 25 experience")["players"]
    assert play.view.stories[0].beat == "reward"
    play.say("give 5 xp to pike")
    assert [held(play, name, "Experience") for name in ("Pike", "Tamsin")] == [30, 25]
    play.say("undo", "undo")
    assert not held(play, "Pike", "Experience") and not play.view.stories


@pytest.mark.parametrize(
    ("game", "line", "key", "value"),
    [
        ("machines-and-sorcery", "give pike 25 experience", "experience", 25),
        ("mechwarrior", "give pike 3 skill points", "skill_points", 3),
        ("samsara", "give pike 2 samsara points", "points", 2),
    ],
)
def test_a_number_of_the_sheet_is_not_kept_twice(game, line, key, value):
    play = table(game)
    play.say(line)
    assert (named(play, "Pike").sheet[key], named(play, "Pike").counters) == (value, {})


def test_any_counter_can_be_given_and_keeps_its_spelling():
    play = table()
    play.say("give pike 3 arrows", "give party 2 arr", "give tamsin 4: ARROWS", "give pike 1: Gold teeth")
    assert named(play, "Pike").counters == {"Arrows": 5, "Gold teeth": 1}
    assert named(play, "Tamsin").counters == {"Arrows": 6}
    play.say("give pike 10 coins: a purse", "take 4 coins from pike")
    assert (held(play, "Pike", "Coins"), carried(play, "Pike")) == (6, ["a purse"])
    assert "Pike receives 10 Coins and a purse" in play.record


def test_a_secret_reward_is_a_row_for_the_gm_alone_and_moves_no_public_number():
    play, twin = table(), table()
    play.say("give pike 7000 coins secret", "give pike secret: a cursed ring")
    assert not play.last.is_minor and play.last.is_secret
    for one in (play, twin):
        one.say("give pike 5 coins")
    assert play.seen == twin.seen
    assert "Pike receives a cursed ring" in gm_export(play) and "Pike now has 7005" in gm_export(play)


def test_what_a_foe_or_a_hidden_hero_gets_is_not_told():
    play, twin = table(), table()
    play.add("Miri", hero=True, hidden=True)
    for one in (play, twin):
        one.add("Thug")
    play.say("give pike miri thug 5 coins")
    twin.say("give pike 5 coins")
    assert play.seen == twin.seen
    assert held(play, "Miri", "Coins") == held(play, "Thug", "Coins") == 5


def test_a_word_is_not_taken_for_the_counter_of_a_foe():
    play = table()
    play.add("Spy", hidden=True)
    play.say("count spy +3: Gold from the duke", "give pike 5 gold")
    assert play.record == "Pike receives 5 Gold\n"


def test_a_reward_waits_behind_frozen_and_can_be_withheld_or_revealed():
    play = table()
    assert "key" not in play.say("frozen", "give pike: a brass key")["players"]
    play.say("withhold", "live")
    assert (play.record, carried(play, "Pike")) == ("", ["a brass key"])
    assert "Pike receives a brass key" in play.say("reveal")["players"]
    assert all("a brass key" in text for text in play.exports.values())


@pytest.mark.parametrize("line", ["give pike {}: the Vampire's ring", "give pike 3 {}: Vampire teeth"])
def test_the_name_of_an_item_or_a_counter_is_held(line):
    play = table()
    play.add("Vampire", alias="Old man")
    with pytest.raises(Refusal, match="use alias"):
        play.say(line.format(""))
    play.say(line.format("use alias"))
    assert "Old man" in play.record and "Vampire" not in repr(play.seen)


def test_belongings_are_handed_on_and_taken_away_unseen():
    play = table()
    play.say("give pike: the key to the vault", "give party: a rope", "give pike: a rope")
    before = play.seen
    play.say("hand key to the vault to tamsin", "take rope from pike")
    assert carried(play, "Pike") == ["a rope"]
    play.say("hand tamsin to pike: key", "take tamsin: a rope")
    assert (carried(play, "Pike"), carried(play, "Tamsin")) == (["a rope", "the key to the vault"], [])
    assert play.seen == before and "Tamsin hands the key to the vault to Pike" in gm_export(play)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("give pike a brass key", "after a colon"),
        ("give pike 5", "what the amount is of"),
        ("give pike 0 coins", "from 1 to"),
        ("give pike -5 coins", "from 1 to"),
        ("give pike 5 experiance", "Did you mean “Experience”"),
        ("give pike 5 coins secrt", "Did you mean “secret”"),
        ("give pike secrt: a ring", "Did you mean “secret”"),
        ("give pike 5 arrows secrt", "secret"),
        ("give pike 5 coins hidden", "secret"),
        ("give pike: a ring secret", "only before the colon"),
        ("give pike coins: a purse", "Amount"),
        ("give pike: " + "x" * 201, "200 characters"),
        ("take rope", r"a rope \(Pike\), a rope \(Tamsin\)"),
        ("take lamp from pike", "“lamp”"),
        ("take pike 5 coins", "Pike has only 0 Coins"),
        ("hand rope from pike", "who gets it"),
        ("hand rope from pike to pike", "has that already"),
        ("hand rope from pike to nobody", "“nobody”"),
    ],
)
def test_a_line_that_is_refused_says_why_and_changes_nothing(line, reason):
    play = table()
    play.say("give party: a rope")
    before = play.state
    with pytest.raises(Refusal, match=reason):
        play.say(line)
    assert play.state is before


@pytest.mark.parametrize("game", EVERY_GAME)
def test_belongings_are_on_the_sheet_and_travel_in_a_character_file(game, tmp_path):
    play, other, path = table(game), Play(systems.game(game)), tmp_path / "Pike.tableside-character"
    play.say("give pike: a key, somewhat bent")
    assert sheet_values(play.state, named(play, "Pike"))["belongings"] == [{"item": "a key, somewhat bent"}]
    write_character(path, play.state, character_of(named(play, "Pike")), lambda name: None, hero=True)
    other.do(bring_hero, read_character(path, other.state).character(other.state, str), False)
    assert carried(other, "Pike") == ["a key, somewhat bent"]
    with pytest.raises(FieldError, match="Belongings"):
        check_sheet(play.state.game, {"belongings": ["a key"]})
