"""Scenario 74: a horde is one line, takes a blast one by one, and rolls its own health."""

import pytest

from tableside import systems
from tableside.exchange.character_file import read_character, write_character
from tableside.table.core.combatants import Combatant
from tableside.table.core.state import Refusal
from tableside.table.preparation import encounters
from tableside.table.preparation.library import Character
from tests.table.play import Play


def maximums(play, name, track=0):
    game = play.state.game
    alike = (one for one in play.state.all(Combatant) if one.name == name)
    return [game.maximum(play.state, one, game.tracks[track].id) for one in alike]


@pytest.mark.parametrize(
    ("game", "health", "low", "high"),
    [
        ("machines-and-sorcery", "health 2d6+4", 6, 16),
        ("enchanted-realms", "with body 2d6+4 each", 6, 16),
        ("mechwarrior", "build 1d4+1", 20, 50),
    ],
)
def test_74_thirty_roll_their_health_share_a_line_and_take_a_blast_each(on_disk, game, health, low, high):
    play = on_disk(systems.game(game))
    play.say("add hero Orla", f"add 30 gnats {health}", "share turn gnats", "open combat", "fight")
    most = maximums(play, "Gnat")
    assert len(most) == 30 and len(set(most)) > 3 and low <= min(most) and max(most) <= high
    assert sum(not one.joined for one in play.view.order) == 2
    people = play.say("damage gnats 1d6 each")["people"]
    lost = [was - next(iter(people[f"Gnat {n}"]["resistances"].values())) for n, was in enumerate(most, 1)]
    assert len(set(lost)) > 3 and set(lost) <= {1, 2, 3, 4, 5, 6}
    play.say("undo", "undo", "undo", "redo")
    play.reopen()
    assert maximums(play, "Gnat") == most


def test_the_library_a_cast_a_copy_and_a_file_keep_the_dice(play, tmp_path):
    play.say("add Gnat mental 1d1+20 physical 10d100 hidden", "keep gnat", "copy gnat", "add 2 gnats")
    (gnat,) = play.state.all(Character)
    play.do(encounters.add_encounter, encounters.Encounter(name="Swamp", foes_stay=True))
    play.do(encounters.add_to_cast, play.state.all(encounters.Encounter)[0].id, gnat, 3)
    play.say("start swamp")
    assert len(set(maximums(play, "Gnat"))) == 7
    assert maximums(play, "Gnat", 1) == [21] * 7
    write_character(tmp_path / "gnat", play.state, gnat, lambda name: None)
    assert read_character(tmp_path / "gnat", play.state).sheet["health_dice"]["physical"] == "10d100"


def test_typed_health_goes_before_the_library_s_and_never_comes_to_less_than_one(play):
    play.say(
        "add Gnat health 9d9", "keep gnat", "remove gnat", "add 2 gnats hp 7", "add 9 mites health 1d20-18"
    )
    assert maximums(play, "Gnat") == [7, 7]
    assert set(maximums(play, "Mite")) <= {1, 2}
    assert play.state.all(Character)[0].sheet["health_dice"] == {"physical": "9d9"}


def test_a_hero_rolls_once(play):
    play.say("add hero Miri health 1d1+30")
    (miri,) = play.state.all(Combatant)
    assert (miri.sheet["physical"], "health_dice" in miri.sheet) == (31, False)


@pytest.mark.parametrize("name", ["Dead body 2", "Health 5", "Droid D3"])
def test_a_name_stays_a_name(name):
    assert list(Play(systems.game("enchanted-realms")).say(f"add {name}")["people"]) == [name]


@pytest.mark.parametrize(
    ("game", "line", "reason"),
    [
        ("machines-and-sorcery", "add 3 gnats health 0", "from 1 to 9999"),
        ("machines-and-sorcery", "add 3 gnats health 1d4-9", "never come to"),
        ("machines-and-sorcery", "add 3 gnats health 1d4 physical 1d6", "two things"),
        ("mechwarrior", "add 3 gnats health 2d6", "follows from Build"),
        ("samsara", "add 3 gnats health 2d6", "no such resistance"),
    ],
)
def test_health_that_makes_no_sense_is_refused(game, line, reason):
    with pytest.raises(Refusal, match=reason):
        Play(systems.game(game)).say(line)
