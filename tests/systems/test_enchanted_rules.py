"""The rules of Enchanted Realms, line by line."""

from random import Random

import pytest

from tableside import systems
from tableside.systems.enchanted_realms import presets, rules, targets, tasks
from tableside.systems.enchanted_realms.records import (
    Check,
    Consequence,
    Effort,
    Efforts,
    KeptTm,
    Preset,
    Save,
    Task,
    Tie,
)
from tableside.table.core.house_rules import set_house_rule
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.core.timeline import Clock
from tableside.table.rolls.correction_form import correct
from tableside.table.rolls.corrections import rule
from tableside.table.rolls.initiative import INITIATIVE
from tableside.table.stage.reveals import reveal
from tableside.table.stage.scenes import move_clock
from tableside.table.time import stepping_back, turns
from tableside.table.time.conditions import add_condition
from tests.table.play import Play


@pytest.fixture
def play():
    return Play(systems.game("enchanted-realms"))


@pytest.fixture
def ann(play):
    return play.add("Ann", hero=True)


def check(play, who, tm="15", kept="", plain=False, **effort):
    sides = (Effort(who=who, **effort),)
    return play.plan(Check(sides=sides, tm=tm, kept=kept, plain=plain, description="Picks"))


def save(play, *people, tm="12", **how):
    return play.plan(Save(sides=tuple(Effort(who=who) for who in people), tm=tm, **how))


def left(play):
    return [tasks.seconds_left(play.state, task) for task in play.state.all(Task)]


def shown(play):
    return [say(figure.conditions) for figure in play.view.party]


def test_modifiers():
    scores = (1, 9, 10, 11, 12, 24, 25)
    assert [rules.modifier(rules.Settings(), score) for score in scores] == [-5, -1, 0, 0, 1, 7, 8]


def test_combining_skills_tools_and_conditions_add_up(play):
    aids = [
        {"name": "Locksmith", "to": "lock-picking", "bonus": 3},
        {"name": "Ring", "to": "Agility", "bonus": 1},
        {"name": "Lute", "to": "Song", "bonus": 9},
    ]
    who = play.add("Ann", scores={"agility": 16}, skills=[{"name": "Lock-Picking", "rank": 5}], aids=aids)
    play.do(add_condition, [who], "numb", changes={"agility": -2})
    plan = check(play, who, skill="Lock-Picking", modifier=-1)
    assert (plan.sum.split(" · ")[0], plan.asks[0].dice) == (
        "Agility +2, Locksmith +3, Ring +1, modifier −1 = +5",
        "5d20kh1",
    )
    assert check(play, who, skill="Lock-Picking", unused=("Locksmith",)).asks[0].bonus == 3


@pytest.mark.parametrize(
    ("rank", "up", "down", "dice"),
    [(1, 1, 0, "2d20kh1"), (1, 0, 1, "2d20kl1"), (1, 1, 1, "d20"), (2, 0, 1, "d20"), (3, 1, 0, "4d20kh1")],
)
def test_edges(play, ann, rank, up, down, dice):
    assert check(play, ann, rank=rank, advantage=bool(up), disadvantage=bool(down)).asks[0].dice == dice


@pytest.mark.parametrize(
    ("house", "rank", "faces", "seconds"),
    [
        ({}, 2, "1 15 15", 6),
        ({"extra_die_halves": False}, 2, "1 15 15", 12),
        ({}, 1, "15 15", 12),
        ({"lone_advantage_halves": True}, 1, "15 15", 6),
        ({"time_factor": 3}, 1, "13 1", 108),
        ({"most_short": 3}, 1, "1 1", 96),
    ],
)
def test_time_follows_the_house_rules(play, ann, house, rank, faces, seconds):
    for key, value in house.items():
        play.do(set_house_rule, key, value)
    play.roll(check(play, ann, rank=rank, advantage=True), faces)
    assert left(play) == [seconds]


def test_the_shortfall_counts_up_to_fourteen(play, ann):
    play.roll(check(play, ann, tm="30"), 1)
    assert left(play) == [12 * 2**14]


def test_a_plain_check_shows_nothing_and_starts_no_task(play, ann):
    before = play.view
    entry = play.roll(check(play, ann, plain=True), 14)
    assert (say(entry.result.rolls[0].verdict), left(play), play.view) == ("Failure", [], before)


def test_a_rolled_tm_is_kept_and_secret_even_in_public(play, ann):
    entry = play.roll(check(play, ann, "12+d4"), 10, 3, visibility="public")
    (kept,) = play.state.all(KeptTm)
    line = entry.card.lines[0]
    assert (kept.value, line.target, len(line.dice), entry.card.notes) == (15, "", 1, ())
    assert len(check(play, ann, "12+d4", kept.id).asks) == 1
    play.do(correct, entry.id, {"tm": "13"})
    assert (play.state.get(KeptTm, kept.id).value, left(play)) == (13, [96])


def test_any_die_can_make_a_tm_but_nonsense_is_refused(play, ann):
    play.do(targets.keep_tm, "Latch", "d5+1", "5", Random())
    assert play.state.all(KeptTm)[0].value == 6
    for typed in ("", "12+", "d1000"):
        with pytest.raises(Refusal, match="TM"):
            check(play, ann, typed)


def test_a_task_follows_the_clock_and_looks_the_same_until_announced(play, ann):
    play.roll(check(play, ann), 14)
    play.say("show task")
    view = play.view
    for report in ("Ann, not yet: do they keep trying?", "Ann: done"):
        play.do(move_clock, 12)
        assert (say(play.table.ledger.entries(None, 2)[1].result.title), play.view) == (report, view)
    assert shown(play) == ["Picks"]
    play.table.undo()
    assert left(play) == [12]
    play.do(tasks.end_task, play.state.all(Task)[0].id)
    assert (shown(play), say(play.view.cards[0].title)) == ([""], "Ann is done")


def test_initiative_is_rolled_each_round_of_twelve_seconds(play, ann):
    bob = play.add("Bob", hero=True, scores={"agility": 14}, speed=-1)
    play.do(turns.start_fight)
    entry_before, start = play.roll(check(play, ann), 14), play.state.one(Clock).seconds
    play.roll(play.plan(INITIATIVE.proposed(play.state, [ann, bob])), 6, 6)
    assert (play.order, play.state.game.initiative(play.state, play.who(bob))[0]) == (["Bob", "Ann"], 7)
    play.next(2)
    assert (play.turn.active, play.state.one(Clock).seconds - start, left(play)) == ("", 12, [12])
    play.do(stepping_back.previous_turn)
    assert (left(play), entry_before.visibility) == ([24], "gm_only")


def test_correcting_a_check_moves_its_task(play, ann):
    bob = play.add("Bob", hero=True, score=12)
    entry = play.roll(check(play, ann), 3)
    play.say("show task")
    play.do(correct, entry.id, {"dice": "13", "who": bob})
    assert (left(play), shown(play)) == ([24], ["", "Picks"])
    assert say(play.view.cards[0].title) == "Bob sets to work"
    play.do(rule, entry.id, {"0": "success"})
    assert (left(play), play.entry(entry.id).result.overridden) == ([12], True)


def test_a_corrected_description_reaches_the_label(play, ann):
    entry = play.roll(check(play, ann), 3)
    play.say("show task")
    play.do(correct, entry.id, {"text": "Pries"})
    assert (shown(play), play.view.cards[0].subtitle) == (["Pries"], "Pries")


def test_the_tremor_for_several(play):
    people = play.heroes("Ann", "Bob", "Cy", "Di")
    entry = play.roll(save(play, *people, preset=presets.TREMOR.id), 12, 10, 9, 4)
    assert (shown(play), play.view.cards) == (["", "cannot move", "prone", "prone, slow to rise"], ())
    play.do(correct, entry.id, {"dice": "5", "dice.2": "19"})
    assert shown(play) == ["prone", "cannot move", "", "prone, slow to rise"]


@pytest.mark.parametrize(
    ("tm", "face", "degree"), [(3, 3, "Resisted"), (6, 4, "Severe"), (7, 5, "Near miss")]
)
def test_degrees_are_read_in_order(play, ann, tm, face, degree):
    assert say(play.roll(save(play, ann, tm=str(tm)), face).result.rolls[0].verdict) == degree


def test_a_plain_save_has_no_degrees(play, ann):
    assert say(play.roll(save(play, ann, plain=True), 1).result.rolls[0].verdict) == "Failed"


def test_the_tremor_keeps_its_own_figure(play, ann):
    play.do(set_house_rule, "severe_below", 0)
    play.roll(save(play, ann, preset=presets.TREMOR.id), 4)
    assert play.conditions(ann) == ["prone, slow to rise"]


def test_a_presets_conditions_are_as_secret_as_the_verdict(play):
    play.do(presets.keep_preset, Preset(name="Charm", degrees={"failed": Consequence("", "charmed", "1 h")}))
    charm = presets.named(play.state, "charm")
    entry = play.roll(save(play, *play.heroes("Ann", "Bob"), preset=charm.id), 6, 20)
    assert shown(play) == ["", ""]
    play.do(reveal, entry.id)
    assert shown(play) == ["charmed", ""]
    with pytest.raises(Refusal, match="how long"):
        play.do(presets.keep_preset, charm.but(degrees={"failed": Consequence("", "charmed", "soon")}))


def test_those_who_tie_are_offered_the_next_roll(play, ann):
    bob, cy = play.add("Bob", scores={"will": 14}), play.add("Cy")
    sides = [Effort(who=ann), Effort(who=bob, attribute="will"), Effort(who=cy)]
    entry = play.roll(play.plan(Efforts(sides=tuple(sides))), 7, 5, 1)
    assert (say(entry.result.notes), play.state.one(Tie).sides) == ("Nothing changes", tuple(sides[:2]))
    play.do(rule, entry.id, {"winner": cy})
    assert (say(play.entry(entry.id).result.verdict), play.state.one(Tie).sides) == ("Cy wins", ())
