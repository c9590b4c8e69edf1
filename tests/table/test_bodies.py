"""Death, leaving and coming back, and conditions that act: scenarios 70 to 72."""

import pytest

from tableside import systems
from tableside.table.core.combatants import Combatant, Condition, DueRoll, is_down
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.core.timeline import waiting_longest
from tableside.table.people.resistances import bars
from tableside.table.preparation import encounters, library
from tableside.table.preparation.encounters import Encounter
from tableside.table.preparation.library import Character
from tableside.table.time import conditions
from tableside.table.time.conditions import Effects
from tableside.table.time.lasting import time_left
from tests.table.play import Play

WITH_RESISTANCES = [id for id in systems.ids() if systems.game(id).tracks]
# A game file has its own rules for death, and for what a resistance counts.
foes_die = pytest.mark.parametrize("table", sorted({*WITH_RESISTANCES} & {*systems.GAME_IDS}), indirect=True)
counts_down = pytest.mark.parametrize(
    "table",
    [id for id in WITH_RESISTANCES if id not in ("fifth-edition", "action-pool", "fate-dice")],
    indirect=True,
)


@pytest.fixture(params=WITH_RESISTANCES)
def table(request):
    play = Play(systems.game(request.param))
    play.say("add heroes Ann, Bob", "add Ogre")
    return play


def left(report, name):
    return next(iter(report["people"][name]["resistances"].values()))


def whole(play, name):
    return left(play.say("call nobody"), name)


@foes_die
def test_scenario_70_a_foe_at_minus_its_maximum_is_dead_and_stays_so(table):
    full = whole(table, "Ogre")
    assert table.say(f"damage ogre {2 * full - 1}")["people"]["Ogre"]["state"] != "dead"
    report = table.say("damage ogre 1")
    assert (report["people"]["Ogre"]["state"], table.state.all(DueRoll)) == ("dead", ())
    assert "Ogre dies" in report["players"] and "dies" in table.exports["markdown"]
    assert table.say("clock +10 min", "next day", "heal ogre 99")["people"]["Ogre"]["state"] == "dead"
    with pytest.raises(Refusal, match="Ogre is dead"):
        table.say("wake ogre")


@foes_die
def test_the_gm_has_the_last_word_on_death(table):
    assert table.say("damage ogre 999", "ogre is not dead")["people"]["Ogre"]["state"] == "down"
    assert table.say("damage ann 999")["people"]["Ann"]["state"] != "dead"
    assert "Bob dies" in table.say("dead bob")["players"]
    assert waiting_longest(table.say("call ann") and table.state).name == "Ann"
    assert table.say("restore")["people"]["Bob"]["state"] == "dead"
    assert table.say("bob is alive")["people"]["Bob"]["state"] == "up"
    table.say("house rule no foes die", "add Troll")
    assert table.say("damage troll 999")["people"]["Troll"]["state"] != "dead"


@foes_die
def test_correcting_a_fatal_blow_brings_its_victim_back(table):
    report = table.say("damage ogre 999", "correct 1")
    assert report["people"]["Ogre"]["state"] == "up" and "dies" not in report["players"]
    assert table.say("correct 998")["people"]["Ogre"]["state"] == "dead"


def test_a_secret_death_shows_nothing_and_is_not_cleared_away(table):
    before = table.say("open combat", "fight") and table.seen
    table.say("damage ogre 999 secret", "dead bob secret")
    assert table.seen == before
    with pytest.raises(Refusal, match="No foe"):
        table.say("clear fallen")


@pytest.mark.parametrize("game", systems.ids())
def test_the_fallen_are_cleared_away_in_one_step(game):
    play = Play(systems.game(game))
    play.say("add hero Ann", "add 3 Newts", "dead newt 1", "newt 2 is unconscious", "ann is unconscious")
    assert list(play.say("clear the fallen")["people"]) == ["Ann", "Newt 3"]
    assert play.say("undo")["people"]["Newt 1"]["state"] == "dead"


def encounter_with(play, name, *cast, **traits):
    play.do(encounters.add_encounter, Encounter(name=name, **traits))
    id = play.state.all(Encounter)[-1].id
    for character, count in cast:
        play.do(encounters.add_to_cast, id, character, count)


@pytest.mark.parametrize("how", ["vex flees", "vex is away", "hide vex", "call nobody"])
def test_scenario_71_vex_comes_back_with_the_same_wounds(table, how):
    table.do(library.keep_character, Character(name="Vex"))
    vex = table.state.all(Character)[-1]
    for name, cast in (("Cellar", [(vex, 1)]), ("Road", []), ("Tower", [(vex, 1)])):
        encounter_with(table, name, *cast)
    before = table.say("start cellar", "damage vex 3", "vex is lame", "count vex +2: Potions")["people"][
        "Vex"
    ]
    first = table.state.all(Combatant)[-1]
    table.say(how, "start road")
    table.reopen()
    report = table.say("start tower")
    assert report["people"]["Vex"] == before and sorted(table.order) == ["Ann", "Bob", "Vex"]
    assert (table.who(first.id).counters, table.who(first.id).visible) == ({"Potions": 2}, True)


def test_a_stock_figure_and_the_fallen_arrive_fresh(table):
    figure = systems.stock(table.state.game.id)[0]
    encounter_with(table, "Cellar", (figure, 1), (Character(name="Vex"), 1))
    fresh = table.say("start cellar")["people"]
    table.say(f'damage "{figure.name}" 2', "damage vex 2", "vex is unconscious")
    again = table.say("start cellar")["people"]
    assert (again["Vex"], again[figure.name]) == (fresh["Vex"], fresh[figure.name])


@pytest.mark.parametrize("line", ["bring back ogre", "add ogre"])
def test_who_has_left_is_nowhere_until_brought_back(table, line):
    hurt = left(table.say("open combat", "fight", "damage ogre 2", "leave ogre"), "Ogre")
    assert "Ogre" not in [*table.order, *(one.name for one in table.view.order)]
    with pytest.raises(Refusal):
        table.say("damage ogre 1")
    assert (left(table.say(line), "Ogre"), table.order.count("Ogre")) == (hurt, 1)
    assert "Ogre" not in table.say("leave ogre", "forget ogre")["people"]


def test_a_look_alike_who_flees_keeps_its_number(table):
    table.say("add 2 Newts", "newt 2 flees", "remove newt 1", "add Newt", "return newt 2")
    assert sorted(table.order)[2:4] == ["Newt 2", "Newt 3"]


def test_scenario_72_a_condition_lasts_until_a_turn_ends(play):
    play.say("add heroes Ann, Bob, Cy", "next", "cy is marked until the end of bob's next turn")
    held = []
    for _ in range(3):
        held += [say(time_left(play.state, one)) for one in play.state.all(Condition)]
        play.next()
    assert held == ["until Bob's next turn ends", "until this turn ends"]
    assert play.say("back", "back")["people"]["Cy"]["conditions"] == ["marked"]


@counts_down
def test_scenario_72_damage_is_dealt_once_a_turn(table):
    full = whole(table, "Bob")
    report = table.say("next", "bob is burning for 2 rounds: 2 damage each turn", "next")
    assert left(report, "Bob") == full - 2 and "burning" in table.record
    assert left(table.say("back", "next", "delay", "next"), "Bob") == full - 2
    assert left(table.say("next round", "next round", "next round", "next round"), "Bob") == full - 4


@counts_down
def test_damage_each_turn_is_rolled_and_can_be_corrected_and_undone(table):
    full = whole(table, "Ann")
    assert full - 4 <= left(table.say("ann is bleeding: 1d4 damage", "next"), "Ann") < full
    assert left(table.say("correct 4"), "Ann") == full - 4
    assert left(table.say("undo", "undo"), "Ann") == full


@counts_down
def test_a_secret_condition_deals_secret_damage(table):
    full, before = whole(table, "Ogre"), table.say("next", "next") and table.seen
    table.say("secret fight", "ogre is poisoned secret: 3 damage")
    assert (left(table.say("next"), "Ogre"), table.seen) == (full - 3, before)


@counts_down
def test_scenario_72_a_maximum_is_raised_once(table):
    full = whole(table, "Ann")
    table.say("damage ann 2", *["ann is blessed: maximum +5"] * 2)
    ann = table.state.all(Combatant)[0]
    table.do(
        conditions.add_condition,
        [ann.id],
        "Blessed",
        effects=Effects(raises={table.state.game.tracks[0].id: 5}),
    )
    assert (bars(table.state, ann)[0].text, table.conditions(ann.id)) == (
        f"{full + 3} / {full + 5}",
        ["blessed"],
    )
    assert left(table.say("heal ann 9"), "Ann") == full + 5
    assert left(table.say("ann is not blessed"), "Ann") == full


def test_a_secretly_raised_maximum_moves_no_public_number(table):
    twin = Play(table.state.game)
    twin.say("add heroes Ann, Bob", "add Ogre")
    table.say("ann is blessed secret: max +5")
    for play in (table, twin):
        play.say("damage ann 3", "heal ann 9")
    assert table.seen == twin.seen


@pytest.mark.parametrize(
    "line",
    ["ann is lit: damage", "ann is lit: 0 damage", "ann is lit: 2 purple damage", "ann is weak: max -999"],
)
def test_effects_that_make_no_sense_are_refused(table, line):
    with pytest.raises(Refusal):
        table.say(line)
    assert table.state.all(Condition) == ()


def test_a_condition_that_two_saves_bring_is_one_and_leaves_the_others_alone():
    play = Play(systems.game("enchanted-realms"))
    report = play.say("add hero Ann", "ann save tremor 7", "ann is charmed", "ann save tremor 7")
    assert report["people"]["Ann"]["conditions"] == ["prone", "charmed"]
    assert play.say("correct 20")["people"]["Ann"]["conditions"] == ["prone", "charmed"]
    assert play.say("undo", "ann is not prone")["people"]["Ann"]["conditions"] == ["charmed"]


def test_scenario_74_a_blast_on_thirty_is_one_card_that_counts_them(play):
    play.say("add 30 Newts", "damage newts 5", "roll for foes")
    fallen = sum(is_down(play.state, one.id) for one in play.state.all(Combatant))
    told = {say(one.words) for one in play.view.stories[0].endings}
    assert 1 < fallen < 29 and told == {f"Newt ×{fallen} fall unconscious", f"Newt ×{30 - fallen} are hit"}
    assert [one.name for one in play.view.stories[0].cast] == ["Newt"]
    play.say("2d6")
    assert len(play.view.cards) == 24


@foes_die
def test_a_foe_dies_when_the_maximum_that_kept_it_alive_ends(table):
    full = whole(table, "Ogre")
    report = table.say("ogre is enraged: max +20", f"damage ogre {2 * full}")
    assert report["people"]["Ogre"]["state"] != "dead"
    assert table.say("ogre is not enraged")["people"]["Ogre"]["state"] == "dead"


def test_an_unconscious_foe_that_was_cleared_away_comes_back_only_when_asked(table):
    table.say("damage ogre 2", "ogre is unconscious", "clear fallen")
    assert table.say("bring back ogre")["people"]["Ogre"]["state"] == "down"
    assert table.say("clear fallen", "add Ogre")["people"]["Ogre"]["state"] == "up"


def test_one_word_of_a_name_brings_its_bearer_back_under_the_alias(table):
    table.say("add Baron Vile as Beggar", "damage vile 2", "vile flees", "add vile")
    assert (table.order[-1:], table.state.all(Combatant)[-1].alias) == (["Baron Vile"], "Beggar")


@pytest.mark.parametrize("how", ["vex flees", "dead vex"])
def test_a_contest_ends_with_a_flight_or_a_death_and_leaves_its_checks(how):
    play = Play(systems.game("samsara"))
    report = play.say("add hero Ann", "add Vex", "ann +3 vs vex 12", how)
    vex = play.state.all(Combatant)[-1].id
    assert "rolls next" not in report["players"] and play.state.game.wound_values(play.state, vex)


def test_a_roll_that_is_still_due_lapses_with_the_scene(play):
    play.say("add hero Ann", "damage ann 3", "scene: The inn")
    assert play.state.all(DueRoll) == ()
