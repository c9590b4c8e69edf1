"""An exported roster imports back unchanged, and importing again updates."""

import csv
import io
import runpy
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside import i18n, systems
from tableside.exchange.cells import as_text, as_typed
from tableside.exchange.roster.columns import Columns
from tableside.exchange.roster.layout import layout_of
from tableside.exchange.roster.reading import Reader
from tableside.exchange.roster.sources import file_grids, text_grids
from tableside.exchange.roster.writing import roster, template
from tableside.table.core import fields
from tableside.table.core.combatants import Combatant
from tableside.table.core.house_rules import set_house_rule
from tableside.table.core.state import State
from tableside.table.dispatcher import demo_records
from tableside.table.people.lineup import remove_combatants, set_away, set_hidden
from tableside.table.people.resistances import bars
from tableside.table.people.sheets import count, edit_sheet, sheet_sections, sheet_values
from tableside.table.preparation.importing import import_roster
from tableside.table.time.conditions import add_condition
from tests.table.play import Play

_FIFTH = Path(__file__).parent.parent / "fifth_game/rules/coin_toss/game.py"
GAMES = [*map(systems.game, systems.GAME_IDS), runpy.run_path(str(_FIFTH))["GAME"]]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)

_AWKWARD = [
    "=SUM(1)",
    "'=x",
    "+4",
    "-",
    "@a",
    "Name",
    "Total",
    "NPC",
    "A 1",
    "x-",
    "a:",
    "12/18",
    "(3)",
    "שלום",
]
WORDS = st.sampled_from(_AWKWARD) | st.text("ab Ä1.,;|\"':=-\t\n", min_size=1, max_size=8).filter(str.strip)
NAMES = WORDS.map(lambda text: " ".join(text.split()))


def values_of(field):
    if isinstance(field, fields.Number):
        return st.integers(field.low, field.high)
    if isinstance(field, fields.Toggle):
        return st.booleans()
    if isinstance(field, fields.Choice):
        return st.sampled_from(list(field.options))
    if isinstance(field, fields.Scores):
        return st.dictionaries(st.sampled_from(list(field.names)), st.integers(field.low, field.high))
    if isinstance(field, fields.Ratings):
        pairs = st.tuples(NAMES, st.integers(field.low, field.high))
        return st.lists(pairs, max_size=3, unique_by=lambda pair: pair[0].casefold()).map(dict)
    if isinstance(field, fields.Rows):
        return st.lists(st.fixed_dictionaries({one.key: values_of(one) for one in field.columns}), max_size=2)
    return WORDS | st.just("")


def characters(state, text, unknown=0):
    columns = Columns(state)
    return read(columns, *text_grids(text if isinstance(text, str) else text.decode(), columns), unknown)


def read(columns, grid, unknown=0):
    layout = layout_of(grid, columns)
    reader = Reader(layout, columns, columns.meanings(layout.headers))
    lines = list(reader.lines())
    assert [problem for line in lines for problem in line.problems] == []
    assert len(reader.header_problems()) == unknown
    return [line.character for line in lines]


def everything(state):
    declared = [field for section in sheet_sections(state) for field in section.fields]
    return [
        (
            *(one.label, one.hidden, one.away, state.game.wound_values(state, one.id)),
            [bar.text for bar in bars(state, one)][: len(state.game.tracks)],
            {field.key: field.check(sheet_values(state, one)[field.key]) for field in declared},
        )
        for one in state.all(Combatant)
    ]


@each_game
@settings(max_examples=10)
@given(data=st.data())
def test_any_roster_comes_back_unchanged(game, tmp_path_factory, data):
    play = Play(game)
    declared = [field for section in sheet_sections(play.state) for field in section.fields]
    typed = [one for one in declared if one.key not in ("name", "current", "portrait")]
    for name in data.draw(st.lists(NAMES, min_size=1, max_size=3)):
        play.add(name, data.draw(st.integers(1, 2)), hidden=data.draw(st.booleans()))
        who = play.state.all(Combatant)[-1].id
        for field in typed:
            if data.draw(st.booleans()):
                play.do(edit_sheet, who, field.key, field.check(data.draw(values_of(field))))
        play.do(set_away, [who], data.draw(st.booleans()))
        for track in game.tracks:
            play.do(
                edit_sheet,
                who,
                "current",
                {track.id: play.left(who, track.id) - data.draw(st.integers(0, 30))},
            )
    if len(people := play.state.all(Combatant)) > 2:
        play.do(remove_combatants, [people[0].id])
    path = tmp_path_factory.getbasetemp() / "roster.csv"
    path.write_bytes(roster(play.state, data.draw(st.sampled_from(",;"))))
    other, columns = Play(game), Columns(play.state)
    back = read(columns, *file_grids(path, columns))
    other.do(import_roster, back)
    assert everything(other.state) == everything(play.state)
    assert play.do(import_roster, back) is None


@pytest.mark.parametrize("game", GAMES[:4], ids=lambda game: game.id)
@pytest.mark.parametrize("language", ["en", "de"])
def test_the_demo_comes_back_into_a_file_from_either_language(game, language, on_disk, monkeypatch):
    demo = State(game, demo_records(game))
    with monkeypatch.context() as patch:
        patch.setattr(i18n, "_language", language)
        exported = roster(demo)
    play = on_disk(game)
    play.do(import_roster, characters(play.state, exported))
    play.reopen()
    assert everything(play.state) == everything(demo)


def test_severe_checks_come_back_in_their_order(on_disk):
    play = on_disk(systems.game("samsara"))
    play.do(import_roster, characters(play.state, 'Name,Severe checks\nAnn,"Social, physical, social"'))
    assert b'"social, physical, social"' in roster(play.state)


def test_a_house_attribute_and_a_large_counter_come_back(play):
    play.do(set_house_rule, "extra_attributes", ["Luck", "Level"])
    play.do(count, play.add("Ann", attributes={"own:luck": 3, "own:level": 4}, level=7), "Coins, old", 50_000)
    [ann] = characters(play.state, roster(play.state))
    assert (ann.sheet["level"], ann.traits["counters"]) == (7, {"Coins, old": 50_000})
    assert (ann.sheet["attributes"]["own:luck"], ann.sheet["attributes"]["own:level"]) == (3, 4)


def test_a_name_stays_text_in_a_spreadsheet(play):
    play.add("=SUM(1)", bonus=-2)
    row = next(csv.DictReader(io.StringIO(roster(play.state).decode("utf-8-sig"))))
    assert (row["Name"], row["One bonus"]) == ("'=SUM(1)", "-2")


@given(st.text("'=+-@ \t1a", max_size=5))
def test_guarding_a_cell_can_be_undone(cell):
    assert as_typed(as_text(cell)) == cell
    assert not as_text(cell).lstrip().startswith(("=", "@"))
    assert not as_text(cell).startswith("\t")


@each_game
def test_the_template_can_be_filled_in(game):
    text = template(State(game)).decode()
    [ann] = characters(State(game), f"{text}Ann,Jo")
    assert (ann.name, ann.traits) == ("Ann", {"hero": True})


def test_importing_again_keeps_play_and_is_one_step(play):
    first = "Name,Player,STR,Physical,Hair,Hidden\nAnn,Jo,1,16/18,red,no\nRat,,2,5,,no\nRat,,3,5,,no"
    play.do(import_roster, characters(play.state, first, unknown=1))
    ann, rat, _other = (one.id for one in play.state.all(Combatant))
    play.hurt(ann, 4)
    play.do(add_condition, [ann], "drunk")
    play.do(edit_sheet, ann, "notes", "Hair: red\nOwes the ferryman")
    play.do(set_hidden, [rat], True)
    before = play.state.records()
    again = characters(play.state, first.replace("1,16/18,red", "7,20,grey") + "\nRat,,4,5,,no", unknown=1)
    play.do(import_roster, again)
    assert (play.left(ann), play.conditions(ann), play.who(rat).hidden) == (14, ["drunk"], True)
    assert play.who(ann).sheet["notes"] == "Hair: grey\nOwes the ferryman"
    strengths = {one.label: one.sheet["attributes"]["strength"] for one in play.state.all(Combatant)}
    assert strengths == {"Ann": 7, "Rat 1": 2, "Rat 2": 3, "Rat 3": 4}
    play.table.undo()
    assert play.state.records() == before
    play.do(import_roster, again, update=False)
    assert sorted(play.order) == ["Ann 1", "Ann 2", *(f"Rat {number}" for number in range(1, 6))]


def test_a_look_alike_is_found_by_its_label(play):
    _first, second = play.add("Rat", 2)
    play.do(import_roster, characters(play.state, "Name,Armour,Alias\nrat 2,3,Squeak"))
    assert (play.order, play.who(second).sheet["armour"], play.who(second).alias) == (
        ["Rat 1", "Rat 2"],
        3,
        "Squeak",
    )


@pytest.mark.parametrize("seed", range(10))
def test_order_and_numbers_are_those_of_adding_one_by_one(seed):
    rng, singly, at_once = Random(seed), Play(GAMES[0]), Play(GAMES[0])
    people = [(rng.choice("ABCDEF"), rng.randint(0, 4), rng.random() < 0.3) for _each in range(14)]
    for place, (name, bonus, hidden) in enumerate(people):
        for play in (singly, at_once) if place < 6 else (singly,):
            play.add(name, hidden=hidden, bonus=bonus)
    text = "\n".join(["Name,Bonus,Hidden", *(",".join(map(str, one)) for one in people[6:])])
    at_once.do(import_roster, characters(at_once.state, text), update=False)
    assert at_once.order == singly.order
    first, second = ([one.public_label for one in play.state.all(Combatant)] for play in (singly, at_once))
    assert first == second
