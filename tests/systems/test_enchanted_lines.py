"""Enchanted Realms, played by typed lines."""

from random import Random

import pytest

from tableside import i18n, systems
from tableside.systems.enchanted_realms import presets, tasks
from tableside.systems.enchanted_realms.records import Consequence, KeptTm, Preset, Task, Tie
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.people.chains import Link
from tests.table.play import Play


@pytest.fixture
def play():
    play = Play(systems.game("enchanted-realms"))
    play.say(
        "add hero Sedge",
        "sheet sedge skills: Lock-Picking; Runes III, 1, logic, 60",
        "sheet sedge bonuses: Primer, Runes, 2",
        "add hero Pell",
        "sheet pell will 18",
    )
    return play


def left(play):
    return [tasks.seconds_left(play.state, task) for task in play.state.all(Task)]


def labels(play):
    return [say(figure.conditions) for figure in play.view.party]


@pytest.mark.parametrize(
    ("line", "total", "outcome", "seconds", "chance"),
    [
        ("sedge lock-picking vs 15 15", 15, "success", 12, "3/10"),
        ("sedge lock-picking vs 15 14", 14, "failure", 24, "3/10"),
        ("sedge lock-picking vs 15 8", 8, "failure", 1536, "3/10"),
        ("sedge lock-picking vs 15 1", 1, "failure", 196608, "3/10"),
        ("sedge lock-picking rank 2 +3 vs 15 12 19", 22, "success", 6, "279/400"),
        ("sedge lock-picking II vs 15 5 13", 13, "failure", 48, "51/100"),
        ("sedge lock adv vs 15 16 18", 18, "success", 12, "51/100"),
        ("sedge lock dis vs 15 16 14", 14, "failure", 24, "9/100"),
        ("sedge lock rank 3 disadvantage vs 15 16 14", 16, "success", 12, "51/100"),
    ],
)
def test_the_worked_checks(play, line, total, outcome, seconds, chance):
    said = play.say(line)
    assert (said["total"], said["outcome"], left(play), said["chances"]["success"]) == (
        total,
        outcome,
        [seconds],
        chance,
    )


@pytest.mark.parametrize(
    ("line", "total", "outcome", "chance"),
    [
        ("sedge save tremor +1 11", 12, "resisted", "1/2"),
        ("sedge save tremor +1 10", 11, "near_miss", "1/2"),
        ("sedge save +1 vs 12 4", 5, "failed", "1/2"),
        ("sedge tremor +1 dis 19 3", 4, "severe", "1/4"),
    ],
)
def test_the_worked_saves(play, line, total, outcome, chance):
    said = play.say(line)
    assert (said["total"], said["outcome"], said["chances"]["resisted"]) == (total, outcome, chance)


def totals(play):
    return [row.total for row in play.last.result.rolls], say(play.last.result.verdict)


def test_the_door_holds_on_a_tie_and_digits_make_the_next_roll(play):
    play.say("sheet sedge strength 14", "sedge vs pell 5 7")
    assert (totals(play), say(play.last.result.notes)) == (([7, 7], "A tie: Sedge, Pell"), "Nothing changes")
    play.say("5 8")
    assert (totals(play), play.state.one(Tie).sides) == (([7, 8], "Pell wins"), ())


def test_three_grab_a_flask(play):
    play.say("add Crake", "sheet sedge agility 9", "sheet pell agility 25", "sheet crake agility 12")
    play.say("sedge agility vs pell vs crake 12 2 9")
    assert totals(play) == ([11, 10, 10], "Sedge wins")


def test_each_side_of_a_competition_has_its_own_words(play):
    play.say("sedge +2 competes vs pell will adv 5 1 2")
    assert totals(play) == ([7, 6], "Sedge wins")


def test_a_timed_lock(play):
    play.say("sedge lock-picking vs 15 14: Picks the lock")
    assert labels(play) == ["", ""]
    play.say("show task sedge")
    assert (left(play), labels(play)) == ([24], ["Picks the lock", ""])
    play.say("clock +10 s")
    assert left(play) == [14]
    assert "is done" not in play.say("wait")["players"]
    assert left(play) == [0]
    assert "Sedge is done" in play.say("done sedge")["players"]
    assert (left(play), labels(play)) == ([], ["", ""])


@pytest.mark.parametrize(
    ("line", "total", "seconds"),
    [
        ("sedge agi 14", 14, [24]),
        ("pell check will 10", 14, [24]),
        ("sedge runes 1 2 13", 15, [60]),
        ("sedge runes without primer 1 2 13", 13, [240]),
        ("sedge runes advantage seconds 10 1 2 13 14", 16, [5]),
        ("sedge unskilled tm 13 14", 14, [12]),
        ("sedge lock plain 14", 14, []),
        ("sedge lock pass", None, [12]),
        ("sedge lock fail", None, []),
    ],
)
def test_the_words_of_a_check(play, line, total, seconds):
    assert (play.say(line)["total"], left(play)) == (total, seconds)


def test_the_words_that_keep_secrets(play):
    play.say("sedge lock plain public hidden 14")
    line = play.last.card.lines[0]
    assert (line.total, line.target, say(line.verdict)) == (14, "", "Failure")
    play.say("sedge lock plain public +2 secret modifier 14")
    line = play.last.card.lines[0]
    assert (line.total, line.bonus, say(line.verdict)) == (None, None, "Success")


def test_a_rolled_tm_is_kept_and_leaves_the_skill_its_words(play):
    assert play.say("sedge lock rank 2 vs 12+d4 9 17 3")["chances"]["success"] == "433/800"
    play.say("sedge lock vs 16+d4 9 3: Picks the lock")
    assert [(one.name, one.value) for one in play.state.all(KeptTm)] == [
        ("Lock-Picking", 15),
        ("Picks the lock", 19),
    ]
    for words, tm in (
        ("", 15),
        ("vs 11", 11),
        ("last", 19),
        ("picks the lock", 19),
        ("kept lock-picking", 15),
    ):
        play.say(f"sedge lock {words} 4")
        assert (say(play.last.result.title), play.last.result.rolls[0].target) == ("Sedge: Lock-Picking", tm)


def test_a_tm_is_kept_used_by_its_name_and_forgotten(play):
    play.say("keep tm 12+d4 rolled 4: Vault door")
    for line in ("sedge lock vault door 15", "pell save vault 15"):
        play.say(line)
        assert (play.last.result.rolls[0].target, play.last.result.secret_target) == (16, True)
    play.say("forget tm vault")
    assert play.state.all(KeptTm) == ()


def test_a_kept_tm_is_rolled_with_the_tables_dice(play):
    for name in ("Door", "Gate", "Chest", "Well"):
        play.table.rng = Random(1)
        play.say(f"keep tm d90: {name}")
    assert len({one.value for one in play.state.all(KeptTm)}) == 1


def test_the_party_saves(play):
    said = play.say("party save tremor 10 4")
    assert (said["chances"], labels(play)) == (None, ["cannot move", "prone, slow to rise"])
    play.say("sedge pell will plain 1 8")
    assert [say(row.verdict) for row in play.last.result.rolls] == ["Failed", "Resisted"]


def test_a_preset_is_kept_reworded_used_and_forgotten(play):
    play.say(
        'keep preset will vs 13 resisted "stands firm" near miss gulps failed flees'
        ' failed condition "afraid; 2 rounds" severe below 3 plain to see: Dread',
        'keep preset severe faints severe condition "out cold": Dread',
    )
    assert presets.named(play.state, "dread").but(id="") == Preset(
        name="Dread",
        attribute="will",
        tm="13",
        severe_below=3,
        evident=True,
        degrees={
            "resisted": Consequence("stands firm"),
            "near_miss": Consequence("gulps"),
            "failed": Consequence("flees", "afraid", "2 rounds"),
            "severe": Consequence("faints", "out cold"),
        },
    )
    play.say("party save dread 3 9", "keep preset unseen: Dread", "pell save dread 1")
    assert (labels(play), play.conditions(play.last.subject)) == (["afraid", ""], ["afraid"])
    play.say("forget preset dread")
    assert play.state.all(Preset) == ()


def test_a_task_is_changed_and_given_up(play):
    play.say("sedge lock 3", 'change task sedge left "2 min": Saws at the bolt', "show task")
    assert (left(play), labels(play)) == ([120], ["Saws at the bolt", ""])
    assert "Sedge gives up" in play.say("give up sedge")["players"]
    with pytest.raises(Refusal, match="No such task"):
        play.say("wait")


def test_of_several_tasks_the_line_must_name_one(play):
    play.say("sedge lock 14", "sedge runes 1 1 1", "pell agility 13: Digs")
    for line, words in (("done", "Several tasks are running"), ("give up sedge", "Sedge has several tasks")):
        with pytest.raises(Refusal, match=rf"{words}: .*[Rr]unes"):
            play.say(line)
    play.say("give up runes", "wait for pell")
    assert left(play) == [0, 0]
    play.say("done pell", "done")
    assert left(play) == []


def test_a_reaction_is_a_plain_check_unless_it_is_timed(play):
    play.say("sedge lock plain 15", "pell reacts 15")
    assert ([link.reacted for link in play.state.all(Link)], left(play)) == ([True], [])
    play.say("sedge reacts timed 14", "pell reacts save will 8")
    assert ([link.reacted for link in play.state.all(Link)], left(play)) == ([True, False, True], [24])


def test_an_empty_line_rolls_initiative_though_a_tie_was_left_alone(play):
    play.say("sedge vs pell 5 5", "fight", "")
    assert play.turn.active and play.state.one(Tie).sides


def test_a_line_in_german(play, monkeypatch):
    monkeypatch.setattr(i18n, "_language", "de")
    said = play.say("pell wille vorteil gegen 15 3 11")
    assert (said["total"], said["outcome"]) == (15, "success")
