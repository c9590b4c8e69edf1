import pytest

from tableside import systems
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.core.timeline import Clock, Scene, Spotlight, sharing
from tableside.table.people import lineup
from tableside.table.people.prepared_rolls import SHARED_FIELDS
from tableside.table.preparation import encounters, library
from tableside.table.preparation.encounters import Encounter, Part
from tableside.table.preparation.library import Character
from tableside.table.preparation.library_search import counted, found, is_named
from tableside.table.stage import scenes
from tableside.table.time import calls
from tests.games import EVERY_GAME

STOCK = systems.stock("machines-and-sorcery")
THUG, ARCHER, *_REST = STOCK


def prepare(play, *cast, **fields):
    play.do(encounters.add_encounter, Encounter(name="Ambush", **fields))
    id = play.state.all(Encounter)[-1].id
    for character, traits in cast:
        play.do(encounters.add_to_cast, id, character, **traits)
    return id


@pytest.mark.parametrize("game_id", EVERY_GAME)
def test_every_stock_figure_has_only_valid_fields_and_can_be_played(on_disk, game_id):
    play, stock = on_disk(systems.game(game_id)), systems.stock(game_id)
    fields = {field.key: field for section in play.state.game.sheet(play.state) for field in section.fields}
    fields |= {field.key: field for field in SHARED_FIELDS}
    assert len({one.id for one in stock}) == 8
    for one in stock:
        checked = {key: fields[key].check(value) for key, value in one.sheet.items()}
        # A game file leaves out the scores that are at their default.
        scores = {key: fields[key].initial() | value for key, value in one.sheet.items() if key == "scores"}
        assert checked == one.sheet | (scores if game_id in systems.FILE_IDS else {})
    play.do(encounters.start_encounter, prepare(play, *((one, {}) for one in stock), fight=True))
    play.reopen()
    assert sorted(play.order) == sorted(one.name for one in stock)


@pytest.mark.parametrize(
    ("typed", "count", "name", "whole"),
    [
        ("4 dock thugs", 4, "Dock thug", True),
        ("4x DOCK THUG", 4, "Dock thug", True),
        ("2 × wolves", 2, "Wolf", True),
        ("3 spies", 3, "Spy", True),
        ("2 watchmen", 2, "Watchman", True),
        ("2 alte wachter", 2, "Alter Wächter", True),
        ("5 thugs", 5, "Dock thug", False),
        ("do th", 1, "Dock thug", False),
        ("2 xorns", 2, "Xorn", True),
        ("7th son", 1, "7th son", True),
    ],
)
def test_a_count_and_a_name_are_understood(typed, count, name, whole):
    names = ("Dock thug", "Wolf", "Spy", "Watchman", "Alter Wächter", "Xorn", "7th son")
    number, wanted = counted(typed)
    (best,) = found([Character(name=each) for each in names], wanted)
    assert (number, best.name, is_named(best, wanted)) == (count, name, whole)


def test_a_copy_updates_its_entry_until_it_is_renamed(play):
    play.do(library.add_copies, THUG, alias="Porter")
    play.do(lineup.copy_combatant, play.state.all(Combatant)[0].id)
    second = play.state.all(Combatant)[1].id
    play.do(library.keep_combatant, second, STOCK)
    assert play.state.all(Character) == (THUG.but(alias="Porter"),)
    play.do(lineup.rename, second, "Gorm")
    play.do(library.keep_combatant, second, STOCK)
    assert play.do(library.keep_combatant, second, STOCK) is None
    assert [one.name for one in play.state.all(Character)] == ["Gorm", "Dock thug"]


def test_an_encounter_is_one_step_and_leaves_the_party_and_the_clock(play):
    ann, rat, absent = play.add("Ann", hero=True), play.add("Rat", bonus=9), play.add("Ferryman")
    play.do(lineup.set_away, [absent], True)
    play.hurt(ann, 3)
    play.fight()
    cast = (THUG, {"count": 2, "together": True, "alias": "Porter"}), (ARCHER, {"hidden": True})
    id = prepare(play, *cast, title="Quay", picture="abc", notes="A trap")
    before, clock = play.state.records(), play.state.one(Clock)
    assert play.turn.active == rat
    play.do(encounters.start_encounter, id)
    assert sorted(play.order) == ["Ann", "Dock thug 1", "Dock thug 2", "Ferryman", "Rooftop archer"]
    assert (play.left(ann), play.state.one(Clock), play.turn.fight, play.state.one(Spotlight).called) == (
        12,
        clock,
        False,
        "",
    )
    assert play.state.one(Scene) == Scene(
        title="Quay", picture="abc", notes="A trap", encounter=play.state.all(Encounter)[-1].id
    )
    thug = play.state.all(Combatant)[-2]
    assert (thug.public_label, len(sharing(play.state, thug.id))) == ("Porter 2", 2)
    play.table.undo()
    assert play.state.records() == before


@pytest.mark.parametrize(
    ("title", "stay", "named"),
    [
        ("The rooftop archer", False, "Rooftop archer"),
        ("Spy", True, "Spy"),
        ("Spy", False, ""),
        ("Dock", False, ""),
    ],
)
def test_a_title_is_held_against_those_who_will_be_hidden(play, title, stay, named):
    play.add("Spy", hidden=True)
    id = prepare(play, (ARCHER, {"hidden": True}), (THUG, {}), title=title, foes_stay=stay)
    warning = encounters.title_warning(play.state, play.state.get(Encounter, id))
    assert warning == (named and f"This seems to name {named}, who is hidden.")


@pytest.mark.parametrize(
    ("title", "picture", "stays"), [("Quay", "", False), ("Inn", "abc", False), ("Inn", "", True)]
)
def test_a_call_ends_only_with_a_scene_that_the_players_see_begin(play, title, picture, stays):
    play.do(scenes.start_scene, "Inn")
    play.do(calls.call_on, play.add("Ann", hero=True))
    play.do(encounters.start_encounter, prepare(play, title=title, picture=picture, fight=True))
    assert bool(play.state.one(Spotlight).called) == stays


def test_a_deleted_character_leaves_its_casts(play):
    id = prepare(play, (Character(name="Gorm"), {}), (THUG, {}))
    play.do(encounters.delete_character, play.state.all(Character)[0].id)
    assert play.state.get(Encounter, id).cast == (Part(character=THUG.id),)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("name", " "),
        ("picture", "../x y"),
        ("cast", (Part(character="9"),)),
        ("cast", (Part(character=THUG.id, count=0),)),
    ],
)
def test_an_unsound_encounter_is_not_kept(play, key, value):
    id = prepare(play, (THUG, {}))
    with pytest.raises(Refusal):
        play.do(encounters.edit_encounter, id, key, value)


def test_a_scene_s_notes_go_into_the_log_when_it_ends(play):
    play.do(scenes.start_scene, "Inn")
    play.do(scenes.set_scene_notes, "Owes 5 coins")
    play.do(scenes.start_scene, "Road")
    kept = play.table.ledger.entries(None, 2)[1]
    assert (say(kept.result.title), kept.result.remark, kept.card) == (
        "Scene notes: Inn",
        "Owes 5 coins",
        None,
    )
