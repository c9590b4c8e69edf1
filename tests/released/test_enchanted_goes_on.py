"""Play goes on in the campaigns of Enchanted Realms that release 1 saved."""

import pytest
from msgspec import structs

from tableside import systems
from tableside.systems.enchanted_realms import tasks
from tableside.systems.enchanted_realms.records import Check, Effort, KeptTm, Task, Tie
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import say
from tableside.table.people import lineup
from tableside.table.people.chains import Link
from tableside.table.people.sheets import edit_sheet
from tableside.table.rolls import saved_checks
from tableside.table.rolls.correction_form import correct, correctable
from tableside.table.rolls.corrections import correctable_roll, with_result
from tableside.table.rolls.values import Answer
from tests.released.samples import open_sample
from tests.table.play import Play

GAME = "enchanted-realms"
SEDGE, PELL = "2", "5"


@pytest.fixture
def play(request, tmp_path):
    with open_sample(getattr(request, "param", GAME), tmp_path) as campaign:
        yield Play(systems.game(GAME), campaign)
        assert campaign.trouble == ""


def own_entries(play):
    entries = [one for one in play.table.ledger.entries(None, 9999) if one.procedure.startswith("er.")]
    assert entries
    return entries


def told(result):
    """Returns a result without two marks that have moved: of a corrected TM, and of a typed pass or fail.

    Nor has it those that release 1 lacked.
    """
    rows = tuple(row.but(typed=row.typed and row.total is not None, critical=False) for row in result.rolls)
    return structs.replace(result, rolls=rows, overridden=False, part="")


@pytest.mark.parametrize("play", [GAME, f"random_play/{GAME}"], indirect=True)
def test_every_roll_is_judged_as_it_was(play):
    for entry in own_entries(play):
        roll = correctable_roll(play.state, entry)
        assert told(with_result(play.state, entry, roll, roll).result) == told(entry.result), entry.id


@pytest.mark.parametrize("change", ["sheets", "leaving"])
def test_a_corrected_die_keeps_the_bonus_and_the_tm(play, change):
    people = [one.id for one in play.state.all(Combatant)]
    if change == "leaving":
        play.do(lineup.remove_combatants, people)
    for who in people * (change == "sheets"):
        play.do(edit_sheet, who, "scores", {"agility": 25, "strength": 1})
        play.do(edit_sheet, who, "skills", [])
    for entry in own_entries(play):
        if dice := entry.result.rolls[0].dice:
            first = correctable(play.state, entry)[0]
            play.do(correct, entry.id, {first.key: " ".join(["2"] * len(dice))})
            before, after = (one.result.rolls for one in (entry, play.entry(entry.id)))
            assert [(row.bonus, row.target) for row in after] == [(row.bonus, row.target) for row in before]
            assert after[0].total == 2 + before[0].bonus


def test_a_corrected_tm_reaches_the_one_that_was_kept(play):
    play.do(correct, "39", {"tm": "13"})
    assert (play.state.get(KeptTm, "38").value, play.entry("39").card.lines[0].target) == (13, "")


def test_the_task_follows_its_roll_and_ends(play):
    play.do(correct, "118", {"dice": "10 10"})
    (task,) = play.state.of(Task, SEDGE)
    assert tasks.seconds_left(play.state, task) == 240 - 30
    assert "Sedge is done" in play.say("wait for sedge anyway", "done sedge")["players"]


def test_the_tie_is_rolled_again(play):
    play.say("9 2")
    result = play.last.result
    assert (say(result.verdict), result.description) == ("Salt wight 1 wins", "Race for the key")
    assert (play.last.visibility, play.state.one(Tie).sides) == ("gm_only", ())


def test_the_chain_follows_a_correction_and_takes_another_link(play):
    play.do(correct, "114", {"dice": "2"})
    play.roll(play.plan(Check(sides=(Effort(who=PELL),), link=Answer(chain="111", parent="113"))), 20)
    links = [(link.parent, link.reacted) for link in play.state.all(Link)]
    assert links == [("", True), ("113", False), ("113", True)]


@pytest.mark.parametrize(
    ("name", "who", "faces", "expected"),
    [
        ("Vault door", SEDGE, ["3 13"], (15, 15, "Success", "", "target_hidden")),
        ("Timed lock", SEDGE, ["3 11"], (15, 16, "Falls short", "takes 4 min", "gm_only")),
        ("Siren's song", PELL, [9, 2], (11, 12, "Failed: is charmed", "Failed: is charmed", "verdict_only")),
        ("Aftershock", PELL, [8], (7, 12, "Failed: prone", "Failed: prone", "gm_only")),
    ],
)
def test_each_saved_check_is_used(play, name, who, faces, expected):
    choices = saved_checks.choices_of(play.state, saved_checks.named(play.state, name), [who])
    entry = play.roll(play.plan(choices), *faces, visibility=choices.visibility)
    (row,) = entry.result.rolls
    assert (row.total, row.target, say(row.verdict), say(entry.result.remark), entry.visibility) == expected
