"""Prepared attacks by the line: using them, keeping them, and what the players get."""

import pytest

from tableside import systems
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.people.prepared_rolls import MOST_PREPARED, prepared_on
from tableside.table.preparation import attacks
from tableside.table.preparation.library import Character
from tableside.table.rolls.rolling import plan_of
from tests.systems.test_demos import demo

MS, MW, SAMSARA, ER = systems.GAME_IDS


def named(play, label):
    return next(one for one in play.state.all(Combatant) if one.label == label)


def labels(play, label):
    one = named(play, label)
    return [attacks.label_of(play.state, one, roll) for roll in prepared_on(one.sheet)]


def title(play):
    return say(next(one for one in play.table.ledger.entries(None, 99) if not one.is_minor).result.title)


@pytest.mark.parametrize(
    ("game", "line", "told", "total"),
    [
        (MS, "orla rapier hound 2 9", "Orla attacks Brass hound 2 with Rapier", 23),
        (MS, "rapier hound 2 +1 9", "Orla attacks Brass hound 2 with Rapier", 24),
        (MS, "hound 1 attacks fenn with the jaws 3", "Brass hound 1 attacks Fenn with Jaws", 7),
        (MS, "fenn bolt vs hound 1 2", "Fenn attacks Brass hound 1 with Aimed bolt", 15),
        (MW, "sentry 1 rifle ketta 3 4", "Sentry 1 uses Rifle on Ketta", 7),
        (MW, "sentry 1 rifle 3 4", "Sentry 1: Small Arms (Rifle)", 7),
        (MW, "sentry 1 rifle damage ketta 5", "Ketta takes 5 (Rifle damage)", 5),
        (SAMSARA, "bram headlock guards 6", "Bram against Toll guards with Headlock", 11),
        (SAMSARA, "ilka jab 6", "Ilka against Reeve Oskarn with Jab", 7),
        (ER, "wight 1 parching touch torvane 10", "Torvane · Resilience save (Parching touch)", 13),
        (ER, "wight 1 claws sedge 4", "Sedge takes 4 (Claws)", 4),
        (ER, "sedge dagger wight 2 10", "Sedge uses Dagger on Salt wight 2", 12),
    ],
)
def test_a_name_and_a_victim_make_the_roll(game, line, told, total):
    play = demo(game)
    before = play.state.records()
    assert (play.say(line)["total"], title(play)) == (total, told)
    play.say("undo")
    assert [one for one in play.state.records() if one.UNDOABLE] == [one for one in before if one.UNDOABLE]


@pytest.mark.parametrize("game", systems.GAME_IDS)
def test_every_figure_has_rolls_that_can_be_made_and_every_foe_has_tactics(game):
    play = demo(game)
    play.say(*(f'add "{one.name}"' for one in systems.stock(game)), "add hero Victim", "scene: Anew")
    victim = named(play, "Victim")
    for one in (one for one in play.state.all(Combatant) if one is not victim):
        assert prepared_on(one.sheet) and (one.hero or one.sheet["tactics"]), one.label
        for roll in prepared_on(one.sheet):
            choices = attacks.set_up_for(play.state, one, roll, [victim.id])
            choices = choices.but(victims=(victim.id,)) if hasattr(choices, "victims") else choices
            plan = plan_of(play.state, choices)
            # Against a blank sheet, a contest may well be certain.
            assert plan.kind.shape == "rivals" or plan.chance not in (0, 1), roll.name


def test_a_tactic_keeps_what_the_running_contest_has_settled():
    play = demo(SAMSARA)
    play.say("reeve lunge ilka 12")
    choices = play.last.inputs["choices"]
    assert (choices["effect"], choices["dueling"], choices["sides"][0]["motives"]) == (2, True, {"Greed": 1})


def test_a_correction_keeps_the_name_unless_another_rolls_and_the_next_attack_has_none():
    play = demo(MS)
    play.say("hound 1 jaws orla 2", "correct 3")
    assert title(play) == "Brass hound 1 attacks Orla with Jaws"
    play.say("correct hound 2")
    assert title(play) == "Brass hound 2 attacks Orla with Jaws"
    play.say("correct quill")
    assert title(play) == "Quill attacks Orla"
    play.say("hound 1 attacks fenn 2")
    assert title(play) == "Brass hound 1 attacks Fenn"


def test_part_of_a_name_never_takes_the_place_of_a_skill():
    play = demo(MS)
    play.say('prepare attack orla as "Fencing master" dex', "orla fencing 5")
    assert title(play) == "Orla: Dexterity"


def test_look_alikes_share_every_change_and_a_newcomer_has_them():
    play = demo(MS)
    play.say("prepare attack hound 1 as Tail whip dex +2 hard", "rename attack hound 2 jaws as Fangs")
    play.say(
        "delete attack hounds pounce", "change attack hound 2 fangs +1", "prepare tactics hound 2: Howls"
    )
    play.say("add Brass hound", "add Mutt", "rename mutt as Brass hound")
    for number in range(1, 5):
        one = named(play, f"Brass hound {number}")
        assert ([roll.name for roll in prepared_on(one.sheet)], one.sheet["tactics"]) == (
            ["Fangs", "Tail whip"],
            "Howls",
        )
    assert labels(play, "Brass hound 1") == ["Fangs +5", "Tail whip +6"]


def test_the_library_and_an_encounter_carry_them():
    play = demo(MS)
    play.say("prepare attack library dock thug as Bottle 1d4", "delete attack library dock thug fists")
    play.say("prepare tactics library dock thug: Flees", "start ambush")
    assert labels(play, "Dock thug 4") == ["Boathook +9", "Bottle 1d4"]
    play.say("rename attack thug 1 bottle: Jug", "keep thug 2")
    kept = play.state.get(Character, "stock:dock_thug").sheet
    assert ([roll.name for roll in prepared_on(kept)], kept["tactics"]) == (["Boathook", "Jug"], "Flees")


def test_a_name_that_gives_someone_away_is_held_and_tactics_stay_secret():
    play = demo(MS)
    play.say('prepare attack hound 1 as "Oun\'s whistle" str')
    with pytest.raises(Refusal, match="use alias"):
        play.say("hound 1 whistle orla 2")
    play.say("hound 1 whistle orla 2 use alias")
    assert "Bell-ringer" in play.record
    assert not any(word in str(play.seen) for word in ("Oun", "Guards the stairs"))


def test_the_players_learn_nothing_of_a_hidden_owner_or_victim():
    def seen(*lines):
        (play := demo(MW)).say(*lines)
        return play.seen

    assert seen("marksman rifle damage ketta 5") == seen("damage ketta 5")
    assert seen("ketta sidearm marksman 3 4") == seen("ketta sidearm 3 4")


def test_damage_joins_the_aimed_check_before_it():
    play = demo(MW)
    play.say("fight", "initiative", "next", "sentry 1 rifle ketta 6 5")
    check = play.last.id
    play.say("sentry 1 rifle damage ketta 3")
    assert play.last.parent == check


def test_a_secret_one_is_rolled_in_secret():
    play = demo(MS)
    play.say("prepare roll orla as Cutpurse check dex secret", "orla cutpurse")
    assert (title(play), play.last.visibility) == ("Orla: Dexterity (Cutpurse)", "gm_only")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("prepare attack orla as Rapier str", "another attack of that name"),
        ("rename attack orla kick as rapier", "another attack of that name"),
        ("prepare attack orla as Stab dex 14", "without its dice"),
        ("prepare attack orla as Stab", "the roll to save"),
        (f"prepare attack orla as {'x' * 61} dex", "at most 60 characters"),
        ("prepare attack party as Stab dex", "just one person"),
        ("delete attack orla axe", "“axe” is not a word"),
        ("orla rapier", "Choose who is attacked"),
    ],
)
def test_a_mistake_is_named(line, cause):
    with pytest.raises(Refusal, match=cause):
        demo(MS).say(line)


def test_a_sheet_has_a_limit_and_a_damaged_attack_is_named():
    play = demo(MS)
    play.say(*(f'prepare attack quill as "Spell {at}" 1d6' for at in range(1, MOST_PREPARED)))
    with pytest.raises(Refusal, match="at most 30 attacks"):
        play.say("prepare attack quill as More 1d6")
    orla = named(play, "Orla")
    damaged = orla.but(
        sheet=orla.sheet | {"attacks": [{"name": "Kick", "form": "attack", "set_up": {"step": 9}}]}
    )
    play.do(lambda draft: draft.put(damaged).person)
    assert labels(play, "Orla") == ["Kick"]
    with pytest.raises(Refusal, match="“Kick” is damaged"):
        play.say("orla kick hound 1")
    assert play.say("orla attacks hound 1 dex 1")["total"] == 10
