"""The commands of the line."""

import pytest

from tableside import systems
from tableside.table.core.combatants import Combatant, Condition, DueRoll
from tableside.table.core.house_rules import house_rules
from tableside.table.core.messages import say
from tableside.table.core.records import Change, Edit
from tableside.table.core.state import Refusal
from tableside.table.core.timeline import Clock, Scene
from tableside.table.dispatcher import demo_records
from tableside.table.preparation.library import Character
from tableside.table.time.durations import time_of_day
from tableside.table.time.lasting import time_left
from tests.table.play import MemoryLedger, Play


def named(play, label):
    return next(one for one in play.state.all(Combatant) if one.label == label)


def demo(game_id):
    ledger = MemoryLedger()
    ledger.commit(Change(None, tuple(Edit(None, one) for one in demo_records(systems.game(game_id)))))
    return Play(systems.game(game_id), ledger)


def test_turns_and_fights(ferry):
    reports = [ferry.say(line) for line in ("fight", "next")]
    assert [(one["turn"], one["round"]) for one in reports] == [(None, 1), ("Tamsin", 1)]
    assert ferry.say("next", "next", "back")["turn"] == "Ysolde"
    assert "Round 1" in ferry.say("open combat")["players"]
    assert ferry.say("end fight")["round"] is None
    assert ferry.say("undo")["round"] == 1
    assert ferry.say("redo")["did"] == "Redone: Fight ends"


def test_delaying_the_active_one_passes_the_turn_on(ferry):
    ferry.say("fight", "next")
    assert ferry.order[:4] == ["Tamsin", "Ysolde", "Harbour thug 1", "Brannock"]
    turns = [ferry.say(line)["turn"] for line in ("delay tamsin after thug 1", "next", "next", "next")]
    assert turns == ["Ysolde", "Harbour thug 1", "Tamsin", "Brannock"]
    ferry.say("move pike before ysolde")
    assert ferry.order[0] == "Pike"
    ferry.say("sort")
    assert ferry.order[0] == "Tamsin"


def test_calls_and_shared_turns(ferry):
    assert "Pike, what do you do?" in ferry.say("call pike")["players"]
    assert "Tamsin, what do you do?" in ferry.say("call longest")["players"]
    assert "what do you do" not in ferry.say("call nobody")["players"]
    assert ferry.say("share turn thug 1")["did"] == "Harbour thug ×3 share a turn"
    assert ferry.say("split turn thug 2")["did"] == "Harbour thug ×3 take separate turns"


def test_adding_takes_the_library_s_figure_or_a_blank_one(ferry):
    ferry.say(
        "add 2 archers hidden", "add Vampire as Old man", "add hero Miri", "add 1d1+1 Wolf", "add Man at arms"
    )
    archer = named(ferry, "Rooftop archer 2")
    assert (archer.hidden, bool(archer.sheet["skills"])) == (True, True)
    assert (named(ferry, "Vampire").alias, named(ferry, "Miri").hero) == ("Old man", True)
    assert named(ferry, "Wolf 2") and named(ferry, "Man at arms")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("3 bandits", "Bandit"),
        ("Bat x3", "Bat"),
        ("bats × 3", "Bat"),
        ("3x Harpies", "Harpy"),
        ("3 x zombies", "Zombie"),
        ("1d1+2 Wolves", "Wolf"),
        ("3 men at arms", "Man at arms"),
        ("3 Cyclops", "Cyclops"),
        ('3 "Twins"', "Twins"),
    ],
)
def test_66_several_are_named_in_the_singular(ferry, typed, name):
    ferry.say(f"add {typed}")
    assert [one.label for one in ferry.state.all(Combatant)[-3:]] == [f"{name} {n}" for n in (1, 2, 3)]


def test_67_coins_and_experience_go_to_everyone_named(ferry):
    ferry.say("count party +5: Coins", "count party experience +25", "count party experience +25")
    heroes = [one for one in ferry.state.all(Combatant) if one.hero]
    assert [(one.counters, one.sheet["experience"]) for one in heroes] == [({"Coins": 5}, 50)] * 4


def test_people(ferry):
    ferry.say(
        "hide thug 1 thug 2", "reveal sniper", "remove thug 3", "away pike", "copy vess", "unmask vess 1"
    )
    assert [one.label for one in ferry.state.all(Combatant) if one.hidden] == [
        "Harbour thug 1",
        "Harbour thug 2",
    ]
    assert [named(ferry, f"Captain Vess {n}").alias for n in (1, 2)] == ["", "Old ferryman"]
    report = ferry.say("rename brannock as Sir Brannock", "alias sniper as Shadow", "count tamsin +12: Coins")
    assert (report["people"]["Pike"]["state"], named(ferry, "Sniper").alias) == ("away", "Shadow")
    assert ferry.say("count tamsin coins -2")["did"] == "Tamsin: Coins −2, now 10"
    ferry.say("keep sniper")
    assert [one.name for one in ferry.state.all(Character)] == ["Sniper"]
    assert list(ferry.say("here pike", "remove foes")["people"]) == [
        "Tamsin",
        "Ysolde",
        "Pike",
        "Sir Brannock",
    ]


def test_conditions(ferry):
    assert ferry.say("pike is drunk for 3 rounds: Dex -5")["people"]["Pike"]["conditions"] == ["drunk"]
    assert ferry.say("pike dex 10")["total"] == 8
    ferry.say("pike is drunk for 10 min")
    assert [say(time_left(ferry.state, one)) for one in ferry.state.all(Condition)] == ["10 min"]
    assert ferry.say("pike is not drunk")["people"]["Pike"]["conditions"] == []
    assert "Cursed" not in ferry.say("tamsin ysolde are Cursed for 2 rounds until pike secret")["players"]
    assert {one.anchor for one in ferry.state.all(Condition)} == {named(ferry, "Pike").id}
    assert ferry.say("reveal tamsin cursed")["players"].count("Cursed") == 1
    assert ferry.say("pike is unconscious for 2 rounds")["people"]["Pike"] == {
        "resistances": {"physical": 20, "mental": 15},
        "state": "down",
        "conditions": [],
    }
    assert ferry.say("wake pike")["people"]["Pike"]["state"] == "up"


def test_resistances_by_hand(ferry):
    assert ferry.say("set pike mental -2")["people"]["Pike"]["resistances"]["mental"] == -2
    ferry.say("damage pike ysolde 5", "spare ysolde")
    assert [ferry.who(due.owner).name for due in ferry.state.all(DueRoll)] == ["Pike"]
    assert ferry.say("restore")["people"]["Pike"]["resistances"] == {"physical": 20, "mental": 15}


def test_the_scene_the_clock_and_notes(ferry):
    assert ferry.say("scene: The market: at dawn")["players"].startswith("The market: at dawn")
    times = []
    for line in ("clock +10 min", "clock 23:50", "clock 1.5 h", "clock 0:30", "next day"):
        ferry.say(line)
        times.append(say(time_of_day(ferry.state.one(Clock).seconds)))
    assert times == ["Day 1, 08:10", "Day 1, 23:50", "Day 2, 01:20", "Day 3, 00:30", "Day 3, 08:00"]
    assert "Vess" not in ferry.say("note: Vess owes Pike", "note: The sniper waits")["players"]
    assert ferry.state.one(Scene).notes == "Vess owes Pike\nThe sniper waits"


def test_the_players_screen(ferry):
    ferry.say("frozen", "pike dex: One", "pike dex: Two", "pike dex: Three")
    assert "Two" in ferry.say("release 2")["players"]
    players = ferry.say("withhold", "live")["players"]
    assert ["One" in players, "Two" in players, "Three" in players] == [False, True, False]
    assert ferry.say("curtain")["players"] == ""
    ferry.say("live", "keep handout Letter: Come at midnight")
    assert "Come at midnight" in ferry.say("letter")["players"]
    assert "Keep out" in ferry.say("show: Keep out")["players"]
    assert "Keep out" not in ferry.say("take down")["players"]


def test_sheets_and_house_rules(ferry):
    ferry.say("house rule shift 2 rounding up no open combat", "house rule damage very: 3d6", "timer 30")
    rules = house_rules(ferry.state)
    assert [rules[key] for key in ("shift", "rounding", "damage_very", "timer_seconds")] == [
        2,
        "up",
        "3d6",
        30,
    ]
    ferry.say("sheet pike gear: Boots, Dexterity, 2; Rope, Climbing, 1")
    assert ferry.say("pike dex climbing 10")["total"] == 16


def test_an_encounter_is_found_by_its_name():
    assert "Dock thug 4" in demo("machines-and-sorcery").say("ambush at the quay")["people"]


@pytest.mark.parametrize("game_id", ["mechwarrior", "enchanted-realms"])
def test_initiative_is_rolled_or_typed(game_id):
    play = Play(systems.game(game_id))
    play.say("add hero Ann", "add hero Bob", "fight")
    assert play.say("3 9")["turn"] == "Bob"
    play.say("initiative ann 40")
    assert play.order == ["Ann", "Bob"]
    play.say("initiative")
    assert play.last.procedure == "initiative"


@pytest.mark.parametrize("game_id", systems.GAME_IDS)
def test_a_typed_initiative_orders_the_turns_until_it_is_cleared(game_id):
    play = Play(systems.game(game_id))
    play.say("add hero Ann", "add hero Bob", "fight", "initiative bob 40")
    assert play.order == ["Bob", "Ann"]
    play.say("initiative ann 30", "clear initiative bob")
    assert play.order == ["Ann", "Bob"]


def test_a_command_counts_only_as_the_first_word(ferry):
    assert ferry.say("ysolde fight")["round"] is None
    assert ferry.say("fight")["round"] == 1


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("re", "could mean"),
        ("nxet", "Did you mean next"),
        ("next pike", "“pike” is not a word"),
        ("next: now", "takes no text"),
        ("remove", "needs a name, as in “remove Tamsin”"),
        ("hide snipr", "Did you mean Sniper"),
        ("end fight", "No fight is running"),
        ("redo", "nothing to redo"),
        ("move pike", "Say “after” or “before”"),
        ("delay sniper after tamsin", "comes later"),
        ("add", "Type a name"),
        ("add 101 rats", "from 1 to 100"),
        ("add Assassin hiden", "Did you mean “hidden”"),
        ("add Assassin hid", "Did you mean “hidden”"),
        ("add Vampire sa Old man", "Did you mean “as”"),
        ("add Secret agent", "in quotes"),
        ("add Vampire as", "must follow “as”"),
        ("pike is cursed secrte", "Did you mean “secret”"),
        ("pike is drunk fro 3 rounds", "Did you mean “for”"),
        ("pike is marked: secret", "ends in “secret”"),
        ("pike is drunk for ever", "how long it lasts"),
        ("pike is watched by the sniper", "This seems to name Sniper"),
        ("pike is not drunk", "“drunk” is not a word"),
        ("scene: The sniper's roof", "This seems to name Sniper"),
        ("scene: The market hidden", "ends in “hidden”"),
        ("clock soon", "length of time"),
        ("sheet pike dex 5000", "Dexterity: Type a whole number"),
        ("sheet pike skills", "after a colon"),
        ("sheet pike skills: Swimming", "needs a whole number"),
        ("withhold", "No such result"),
    ],
)
def test_a_command_that_is_refused_changes_nothing(ferry, line, reason):
    before = ferry.state.records(), ferry.last
    with pytest.raises(Refusal, match=reason):
        ferry.say(line)
    assert (ferry.state.records(), ferry.last) == before


def test_what_was_done_is_said_plainly(ferry):
    lines = ("frozen", "live", "open combat", "add Spy hidden", "spy is not hidden", "pike is cursed secret")
    assert [ferry.say(line)["did"] for line in lines] == [
        "The players' screen is frozen",
        "The players' screen is live",
        "The players are shown fights",
        "Spy added · hidden",
        "Spy revealed",
        "Pike: cursed · secret",
    ]


def test_several_names_are_never_set_against_each_other_unasked():
    for line in ("party perception 5 6 7 8", "ketta nuala perception"):
        assert demo("mechwarrior").say(line)["did"].startswith("The party: Perception")
    with pytest.raises(Refusal, match="not made against someone"):
        demo("mechwarrior").say("party perception vs strell")


def test_and_repeats_the_word_before_an_option():
    did = demo("mechwarrior").say("ibarro computer support cryptography and communications 7 7 7")["did"]
    assert "Cryptography 7" in did and "Communications 7" in did


def test_a_secret_roll_asks_before_it_shows_the_players_a_condition():
    play = demo("enchanted-realms")
    with pytest.raises(Refusal, match="the players will see: the conditions that it brings"):
        play.say("sedge save tremor secret 2")
    assert "prone" in play.say("sedge save tremor secret anyway 2")["players"]


def test_the_clock_tells_how_a_task_stands():
    play = demo("enchanted-realms")
    play.say("sedge lock vs 15 rank 1 without locksmith =14")
    assert "not yet" in play.say("clock +12 s")["did"]
    assert "Sedge: done" in play.say("clock +12 s")["did"]


def test_quotes_and_anyway_keep_a_name_as_it_is_typed(ferry):
    assert {"Secret agent", "Midden"} <= set(ferry.say('add "Secret agent"', "add Midden anyway")["people"])
