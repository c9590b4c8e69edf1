"""The shipped games of moves, action pools and Fate dice, played through lines."""

import pytest

from tableside import i18n, systems
from tableside.exchange.roster.writing import roster, template
from tableside.paths import resource
from tableside.systems.from_file.examples import check_game
from tableside.systems.from_file.game import game_from
from tableside.table.core.combatants import Combatant, DueRoll
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.core.view_text import story_in_words
from tableside.table.dispatcher import demo_records
from tests.exchange.test_attack_cells import imported
from tests.table.examples import in_memory

ROSTERS = {
    "moves": 'Name,Player,Stats,Armour,HP\nMara,Ana,"Cool 1, Sharp 2",1,12\nTroll,,,2,9\n',
    "action-pool": 'Name,Player,Actions\nMara,Ana,"Prowl 3, Wreck 1"\n',
    "fate-dice": 'Name,Player,Skills\nMara,Ana,"Fight 2, Will 3"\nTroll,,"Fight 3, Physique 1"\n',
}
EVERY_GAME = pytest.mark.parametrize("id", ROSTERS)


def party(id):
    return imported(id, ROSTERS[id])


def demo(id):
    return in_memory(game := game_from(systems.game(id).text), demo_records(game))


def mara(play):
    return next(one for one in play.state.all(Combatant) if one.name == "Mara")


def story(play):
    return story_in_words(play.view.stories[0])


@pytest.mark.parametrize(
    ("id", "line", "chances"),
    [
        ("moves", "mara cool", {"miss": "5/18", "partial": "4/9", "full": "5/18"}),
        (
            "action-pool",
            "mara prowl",
            {"bad": "1/8", "partial": "49/108", "full": "25/72", "critical": "2/27"},
        ),
        ("action-pool", "mara sway", {"bad": "3/4", "partial": "2/9", "full": "1/36", "critical": "0"}),
        (
            "fate-dice",
            "mara fight vs 2",
            {"fail": "31/81", "tie": "19/81", "success": "26/81", "style": "5/81"},
        ),
    ],
)
def test_the_odds_of_a_hero_from_a_bare_roster(id, line, chances):
    assert party(id).say(line)["chances"] == chances


@EVERY_GAME
def test_the_examples_hold_and_the_demo_is_whole(id):
    play = demo(id)
    people = play.state.all(Combatant)
    assert check_game(play.state.game) >= 2
    assert sum(one.hero for one in people) == 4
    assert any(one.hidden for one in people) and any(one.alias for one in people)
    assert sum(bool(one.sheet["tactics"] and one.sheet["attacks"]) for one in play.state.game.stock) >= 8


@EVERY_GAME
@pytest.mark.parametrize("language", ["en", "de"])
def test_the_lines_of_the_hints_make_their_rolls(id, language):
    before = i18n.language()
    i18n.speak(language)
    try:
        play = demo(id)
        for hint in play.state.game.description.demo.hints:
            play.say(play.state.game.document.said(hint.line))
            rolls = (one for one in play.table.ledger.entries(None, 9) if one.topic == "roll")
            assert next(rolls).procedure == hint.roll
    finally:
        i18n.speak(before)


@EVERY_GAME
def test_the_template_has_the_fixed_headers_and_a_roster_reads_back(id):
    play = demo(id)
    headers = template(play.state).decode("utf-8-sig").strip().split(",")
    assert set(ROSTERS[id].split("\n")[0].split(",")) <= set(headers)
    again = imported(id, roster(play.state).decode("utf-8-sig"))
    assert mara(again).sheet == mara(play).sheet


@EVERY_GAME
def test_every_line_of_the_manual_page_is_understood(id):
    rows = resource("docs", f"{id}.md").read_text("utf-8").partition("## Type it in the line")[2]
    lines = [line for row in rows.split("\n| ")[2:] for line in row.split(" | ")[0].split("`")[1::2]]
    assert len(lines) > 9
    for line in lines:
        play = demo(id)
        if id == "fate-dice":
            play.say("queen attacks mara ++++ ----")
        assert play.say(line)["did"], line


def test_a_miss_marks_experience_and_inspiration_lasts_one_move():
    play = party("moves")
    told = play.say("mara is inspired", "mara cool 2 2")
    assert (told["total"], told["outcome"], told["people"]["Mara"]["conditions"]) == (6, "miss", [])
    assert mara(play).sheet["experience"] == 1


def test_armour_comes_off_and_the_players_still_read_that_a_hit_was_partial():
    play = party("moves")
    assert play.say("mara attacks troll cool d8 3 3 5")["people"]["Troll"]["resistances"] == {"hp": 6}
    assert story(play).endswith("Troll is hit, Partial success, It works, at a price.")
    troll = play.say("mara attacks troll cool d8 piercing 6 6 6")["people"]["Troll"]
    assert (troll["resistances"], troll["state"]) == ({"hp": 0}, "down")


def test_a_typed_sum_is_told_as_a_sum():
    play = party("moves")
    play.say("mara sharp 8")
    assert "Mara: Sharp · 8 + 2 = 10 · Full success" in play.record


def test_position_and_effect_are_shown_when_the_roll_is_asked_for():
    play = party("action-pool")
    play.say("ask mara prowl desperate great")
    assert say(play.view.prompt) == "Mara, roll Prowl · Desperate · Great effect"


def test_the_stress_of_a_push_does_not_take_the_place_of_its_outcome():
    play = party("action-pool")
    assert play.say("mara prowl push 6 1 1 1")["people"]["Mara"]["resistances"] == {"stress": 2}
    (ending,) = play.view.stories[0].endings
    assert (say(ending.words), ending.tone) == ("Full success", "good")
    assert "Mara takes 2" in story(play)


def test_resisting_costs_stress_until_it_is_full():
    play = party("action-pool")
    steps = [("1 2", 4, "up"), ("6 6", 3, "up"), ("6 1", 3, "up"), ("1 1", 8, "up"), ("4 3", 9, "down")]
    for dice, stress, state in steps:
        told = play.say(f"mara resists prowess {dice}")["people"]["Mara"]
        assert (told["resistances"]["stress"], told["state"]) == (stress, state)
    assert mara(play).sheet["trauma"] == 1
    assert play.say("heal mara 9")["people"]["Mara"]["state"] == "up"


def test_invokes_add_up_until_the_fate_points_are_gone():
    play = party("fate-dice")
    assert play.say("troll fight vs 2", "mara fight vs 2 -000")["outcome"] == "fail"
    assert [play.say(line)["total"] for line in ("invoke", "reroll ----", "invoke")] == [3, 0, 2]
    with pytest.raises(Refusal, match="do not allow"):
        play.say("invoke")
    assert play.say("free invoke")["total"] == 4
    assert mara(play).sheet["fate_points"] == 0


def test_a_hit_waits_for_invokes_and_a_consequence_can_take_all_of_it():
    play = party("fate-dice")
    play.say("troll attacks mara +++0 0000", "mara invokes")
    assert story(play).count("Success") == 1 and "Troll: Success," in story(play)
    told = play.say("mild")["people"]["Mara"]
    assert (told["resistances"], told["conditions"]) == ({"physical": 3, "mental": 6}, ["mild consequence"])
    assert not play.state.all(DueRoll)
    assert play.say("damage mara 3 mild")["people"]["Mara"] == told | {
        "resistances": {"physical": 0, "mental": 6}
    }
    assert play.say("damage mara 1")["people"]["Mara"]["state"] == "down"


def test_a_mental_attack_goes_to_the_mental_boxes():
    told = party("fate-dice").say("mara will mental attacks troll will 0000 +000", "")
    assert told["people"]["Troll"]["resistances"] == {"physical": 4, "mental": 1}


def test_a_game_has_its_own_word_for_being_down():
    play = party("fate-dice")
    assert play.say("damage mara 9")["people"]["Mara"]["state"] == "down"
    assert "Mara: taken out" in story(play)
    assert "unconscious" not in story(play) + play.record


def test_nothing_is_offered_after_a_roll_that_has_put_someone_down():
    text = """format = 1
name = "Leap"
[rolls.leap]
total = "d6"
outcomes.across = "total > 2"
outcomes.stuck = "total = 2"
outcomes.fallen.effects = { state = "down" }
[afterwards.again]
rolls = "leap"
again = true
"""
    play = in_memory(game := game_from(text), demo_records(game))
    assert play.say("hero leap 2", "again 1")["people"]["Hero"]["state"] == "down"
    with pytest.raises(Refusal):
        play.say("again 6")


def test_the_second_six_of_a_critical_is_not_struck_out():
    assert "6 6 (2) = 6, Critical" in party("action-pool").say("mara prowl 6 6 2")["did"]
