"""Counters that refill each round or after a rest."""

import pytest

from tableside import systems
from tableside.exchange.character_file import read_character, write_character
from tableside.exchange.export import export
from tableside.table.core.combatants import Combatant
from tableside.table.core.state import Refusal
from tableside.table.core.timeline import HOUR, Clock
from tableside.table.people.refills import count_in_words
from tableside.table.people.sheets import counts
from tableside.table.preparation.library import character_of
from tests.games import EVERY_GAME
from tests.table.play import Play


def card(play, label, counter):
    one = next(one for one in play.state.all(Combatant) if one.label == label)
    return count_in_words(one, counter, counts(play.state, one)[counter])


@pytest.fixture
def table(play):
    play.say("add heroes Orla, Fenn", "add Dragon", "refill dragon 3 each round: Actions")
    play.say("count party +3: Spells", "refill party spells after a rest")
    return play


@pytest.mark.parametrize("game", EVERY_GAME)
def test_a_rest_refills_the_party_or_those_named(on_disk, game):
    play = on_disk(systems.game(game))
    play.say("add heroes Orla, Fenn", "add Morga", "refill party morga to 3 after a rest: Spells")
    play.say("count party morga spells -2", "count orla +4: Coins")
    start = play.state.one(Clock).seconds

    def spells():
        return [card(play, name, "Spells") for name in ("Orla", "Fenn", "Morga")]

    play.say("rest orla")
    assert (spells(), play.state.one(Clock).seconds) == (["Spells 3 / 3", *["Spells 1 / 3"] * 2], start)
    play.say("rest for 8 h")
    play.reopen()
    assert (spells()[1:], card(play, "Orla", "Coins")) == (["Spells 3 / 3", "Spells 1 / 3"], "Coins 4")
    assert play.state.one(Clock).seconds == start + 8 * HOUR
    play.say("undo", "rest morga 1h", "rest secret")
    assert (spells(), play.record) == (["Spells 3 / 3"] * 3, "Orla rests\n")
    gm = "".join(export(play.state, play.table.ledger, "markdown", players=False))
    assert "Morga: Spells back to 3" in gm and "The party rests" in gm
    assert "Spells" not in repr(play.seen)


def test_a_rest_heals_nobody_and_restoring_refills_nothing(table):
    table.say("damage orla 4", "count orla spells -1")
    hurt = table.say("rest")["people"]["Orla"]["resistances"]
    assert table.say("undo", "restore")["people"]["Orla"]["resistances"] != hurt
    assert card(table, "Orla", "Spells") == "Spells 2 / 3"


def test_stepping_back_over_the_end_of_a_round_neither_refills_twice_nor_loses_what_was_spent(table):
    def after(*lines):
        table.say(*lines)
        return table.turn.round, card(table, "Dragon", "Actions")

    table.say("fight", "next", "next", "next", "count orla spells -1")
    assert after("count dragon actions -2") == (1, "Actions 1 / 3")
    assert after("next") == (2, "Actions 3 / 3")
    assert after("count dragon actions -1", "back") == (1, "Actions 1 / 3")
    table.reopen()
    assert after("next") == (2, "Actions 2 / 3")
    assert after("next", "next") == (2, "Actions 2 / 3")
    assert after("next") == (3, "Actions 3 / 3")
    assert after("undo") == (2, "Actions 2 / 3")
    assert card(table, "Orla", "Spells") == "Spells 2 / 3"


def test_an_unannounced_fight_changes_neither_a_refill_nor_what_the_players_see():
    seen = []
    for fight in (["fight"], []):
        play = Play(systems.game("machines-and-sorcery"))
        play.say(
            "add heroes Orla, Fenn", "refill orla 2 each round: Parries", "next", "count orla parries -1"
        )
        play.say(*fight, "next")
        spent = card(play, "Orla", "Parries")
        play.say("next")
        seen.append((spent, card(play, "Orla", "Parries"), play.seen))
    assert seen[0] == seen[1]
    assert seen[0][:2] == ("Parries 1 / 2", "Parries 2 / 2")


def test_copies_the_library_and_a_character_file_keep_the_rule(table, tmp_path):
    table.say(
        "count dragon actions -2", "keep dragon", "copy dragon", "add dragon", "count dragon 2 actions -1"
    )
    assert [card(table, f"Dragon {n}", "Actions")[-5:] for n in (1, 2, 3)] == ["1 / 3", "2 / 3", "3 / 3"]
    dragon = table.state.all(Combatant)[-1]
    write_character(tmp_path / "dragon", table.state, character_of(dragon), lambda name: None)
    assert read_character(tmp_path / "dragon", table.state).sheet["refills"] == dragon.sheet["refills"]


def test_a_refill_takes_nothing_away_and_can_be_ended(table):
    table.say("count orla spells +2", "count fenn spells -1", "refill fenn spells never", "rest")
    assert [card(table, name, "Spells") for name in ("Orla", "Fenn")] == ["Spells 5 / 3", "Spells 2"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("refill orla spells 3", "each round"),
        ("refill orla 3 each round", "Name the counter"),
        ("refill orla each round: Luck", "what number Luck refills to"),
        ("refill orla spells 0 each round", "from 1 to 999"),
        ("refill orla armour 2 each round", "number of the sheet"),
        ("rest orla 8 fortnights", "length of time"),
        ("rest secert", "secert"),
    ],
)
def test_a_line_that_makes_no_sense_says_why(table, line, reason):
    with pytest.raises(Refusal, match=reason):
        table.say(line)
