"""Prepared attacks in rosters and character files."""

import json
from pathlib import Path

import pytest

from tableside import systems
from tableside.exchange.character_file import CharacterFileError, read_character
from tableside.exchange.roster import attack_cells
from tableside.exchange.roster.columns import Columns
from tableside.exchange.roster.layout import layout_of
from tableside.exchange.roster.reading import Reader
from tableside.exchange.roster.sources import text_grids
from tableside.exchange.roster.writing import roster, template
from tableside.table.core.combatants import Combatant
from tableside.table.core.state import State
from tableside.table.people.prepared_rolls import prepared_on
from tableside.table.preparation import attacks
from tableside.table.preparation.importing import import_roster
from tableside.table.preparation.library import Character
from tableside.table.rolls.free_dice import Free
from tests.exchange.test_roster_round_trip import characters
from tests.games import EVERY_GAME
from tests.line.test_attacks import MS, MW, labels, named
from tests.systems.test_demos import demo
from tests.table.play import Play

SAMPLE = Path(__file__).with_name("characters") / "version-2.tableside-character"


def imported(game, text):
    play = Play(systems.game(game))
    play.do(import_roster, characters(play.state, text))
    return play


def kept(play):
    return {
        one.label: (one.sheet.get("attacks"), one.sheet.get("tactics")) for one in play.state.all(Combatant)
    }


@pytest.mark.parametrize("game", EVERY_GAME)
def test_every_figure_is_written_in_words_and_comes_back(game):
    play = demo(game)
    play.say(*(f'add "{one.name}"' for one in systems.stock(game)))
    exported = roster(play.state)
    assert b"{" not in exported and b"Attacks,Tactics" in template(play.state)
    assert kept(imported(game, exported)) == kept(play)
    assert play.do(import_roster, characters(play.state, exported), foes="table") is None


def test_a_cell_is_read_as_a_gm_writes_it():
    cell = "Boathook: str brawling hard; Knife +5; Bite 1d6+1; Brawling; Spot: check per vs 12 secret"
    play = imported(MS, f'Name,STR,DEX,Skills,Attacks\nThug,4,2,Brawling 3,"{cell}"\nThug,4,2,Brawling 3,')
    assert labels(play, "Thug 2") == ["Boathook +7", "Knife +5", "Bite 1d6+1", "Brawling +5", "Spot +0"]
    assert len(prepared_on(play.state.all(Character)[0].sheet)) == 5
    play.do(import_roster, characters(play.state, "Name,Attacks\nThug 2,Fists: str half brawling"))
    assert labels(play, "Thug 1") == ["Fists +5"]
    assert labels(imported(MW, "Name,Attacks\nAnn,Rifle: small arms vs 9"), "Ann") == ["Rifle 9+"]


def test_odd_names_a_typed_target_and_a_lost_skill_come_back():
    play = demo(MS)
    play.say(
        "change attack orla kick vs 17 hidden",
        'rename attack orla kick: a; "b": c',
        "sheet orla skills: Darts 1",
    )
    cell = attack_cells.written(play.state, named(play, "Orla"))
    assert cell.endswith('; "a; ""b"": c": dexterity vs 17 hidden') and '"Fencing"' in cell
    assert kept(imported(MS, roster(play.state))) == kept(play)


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("Club: strnegth", "Club: strnegth: “strnegth” is not a word that fits here. Did you mean"),
        ("Club +4, Sling +3", "with semicolons between them"),
        ("Club; club", "“club” is there twice"),
        ("Club: {", "“Club” is damaged"),
        ("Bite 1d0", "Bite 1d0: "),
        (": str", "Type a name"),
        (";".join(map(str, range(31))), "at most 30 attacks"),
    ],
)
def test_a_cell_that_cannot_be_read_is_named_by_row_and_column(cell, cause):
    columns = Columns(State(systems.game(MS)))
    layout = layout_of(*text_grids(f'Name,STR,Attacks\nAnn,1,\nBob,2,"{cell}"', columns), columns)
    ann, bob = Reader(layout, columns, columns.meanings(layout.headers)).lines()
    [problem] = bob.problems
    assert (bool(ann.character), problem.skips, problem.where) == (True, False, layout.cell_name(2, 2))
    assert "attacks" not in bob.character.sheet and list(bob.character.remarks) == ["Attacks: "]
    assert cause in problem.text


def test_a_game_can_read_and_write_a_cell_in_its_own_way():
    class Terse(type(systems.game(MS))):
        def read_attack(self, state, combatant, text):
            name, dice = text.split("/")
            return name, Free(expression=dice)

        def written_attack(self, state, combatant, name, choices):
            return f"{name}/{choices.expression}"

    state, one = attacks.alone(State(Terse()), Combatant(name="Ann"))
    one = one.but(sheet={"attacks": attack_cells.read(state, one, "Club/d20+4; Sling/d20+3")})
    assert attack_cells.written(state, one) == "Club/d20+4; Sling/d20+3"


def test_version_2_of_a_character_file_is_read_and_a_damaged_attack_is_refused(tmp_path):
    state = State(systems.game(MS))
    one = read_character(SAMPLE, state).character(state, None)
    assert attack_cells.written(state, one.stand_in(state)).startswith("Boathook: strength Brawling medium;")
    assert one.sheet["tactics"].startswith("Gangs up")
    contents = json.loads(SAMPLE.read_bytes())
    contents["sheet"]["attacks"][0]["form"] = "hit"
    (tmp_path / "one").write_text(json.dumps(contents))
    with pytest.raises(CharacterFileError, match="“Boathook” is damaged"):
        read_character(tmp_path / "one", state)
