"""Correct and Ruling in MechWarrior, and what the log and the players get of its rolls."""

import pytest

from tableside import systems
from tableside.dice import DiceError
from tableside.systems.mechwarrior import sheet
from tableside.systems.mechwarrior.records import Effort
from tableside.table.core.combatants import is_down
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.core.timeline import HOUR, MINUTE, Clock
from tableside.table.people.sheets import edit_sheet
from tableside.table.rolls.correction_form import correct, correctable
from tableside.table.rolls.corrections import rule
from tableside.table.rolls.free_dice import FREE_DICE
from tableside.table.rolls.harm.damage import DAMAGE
from tableside.table.secrecy.disclosure import public_line
from tableside.table.stage.scenes import start_scene
from tableside.table.time import conditions, turns
from tableside.ui.gm.log.entry_words import sums_of
from tests.systems.mw_play import check_plan, due_plan, opposed_plan, search_plan
from tests.table.play import Play, harm

SKILLS = [
    {"name": "Computer", "level": 2, "specialisations": {"Archives": 2}},
    {"name": "Cryptography", "level": 3},
]


@pytest.fixture
def mw(on_disk):
    return on_disk(systems.game("mechwarrior"))


@pytest.fixture
def ann(mw):
    items = [{"item": "Deck", "skill": "Computer", "bonus": 3}]
    return mw.add("Ann", hero=True, skills=SKILLS, items=items, attributes={"build": 6})


def corrected(mw, entry, **values):
    mw.do(correct, entry.id, values)
    mw.reopen()
    return mw.entry(entry.id)


def now(mw):
    return mw.state.one(Clock).seconds


@pytest.mark.parametrize(
    ("values", "target"),
    [
        ({"skill": "Cryptography"}, 7),
        ({"characteristic": "athletic"}, 6),
        ({"specialisations": {"Archives": ""}}, 6),
        ({"items": {"Deck": ""}}, 5),
        ({"aim": 1}, 7),
        ({"range": "long"}, 12),
        ({"situations": {"#0": ""}}, 16),
        ({"modifier": -3}, 5),
        ({"target": "11"}, 11),
        ({"supports": {"Cryptography": ""}, "more_dice": "9"}, 6),
    ],
    ids=str,
)
def test_each_choice_is_corrected(mw, ann, values, target):
    entry = mw.roll(check_plan(mw, ann), "3 4")
    row = corrected(mw, entry, **values).result.rolls[-1]
    assert (entry.result.rolls[0].target, row.target, row.total) == (8, target, 7)


def test_a_correction_keeps_the_sheet_as_it_was(mw, ann):
    entry = mw.roll(check_plan(mw, ann), "7")
    mw.do(edit_sheet, ann, "mental", 3)
    assert corrected(mw, entry, aim=1).result.rolls[0].target == 7


@pytest.mark.parametrize(
    ("values", "visibility"),
    [
        ({"behind": True}, "dice_only"),
        ({"hidden": True}, "target_hidden"),
        ({"modifier": 1, "secret_modifier": True}, "verdict_only"),
    ],
)
def test_a_correction_can_add_a_secret(mw, ann, values, visibility):
    assert corrected(mw, mw.roll(check_plan(mw, ann), "7"), **values).visibility == visibility


def test_the_clock_follows_a_correction(mw, ann):
    began, entry = now(mw), mw.roll(search_plan(mw, ann), "10")
    rows = corrected(mw, entry, thorough=True, more_dice="6 6").result.rolls
    assert ([row.total for row in rows], now(mw) - began) == ([10, 12], 2 * HOUR)
    assert sheet.skill_points(mw.who(ann)) == 1
    corrected(mw, entry, thorough=False)
    assert (now(mw) - began, sheet.skill_points(mw.who(ann))) == (30 * MINUTE, 0)


def test_a_check_takes_supports_later_only_if_no_fight_was_running(mw, ann):
    support = {"supports": {"Cryptography": ""}, "more_dice": "9"}
    before = mw.roll(check_plan(mw, ann), "7")
    mw.fight()
    during = mw.roll(check_plan(mw, ann), "7")
    assert corrected(mw, before, **support).result.passed
    mw.do(turns.end_fight)
    with pytest.raises(Refusal, match="in a fight"):
        corrected(mw, during, **support)


def test_an_observer_is_corrected_and_ruled_on(mw, ann):
    sides = [Effort(who=mw.add("Bob"), target=5), Effort(who=ann, skill="Perception")]
    entry = mw.roll(opposed_plan(mw, sides), "6", "9")
    found = [mw.scores(entry)["1"].outcome.id]
    found.append(mw.scores(corrected(mw, entry, **{"skill.1": "Cryptography"}))["1"].outcome.id)
    mw.do(rule, entry.id, {"1": "suspects"})
    assert [*found, mw.scores(mw.entry(entry.id))["1"].outcome.id] == ["nothing", "finds", "suspects"]


def test_a_new_roller_keeps_their_secrets(mw, ann):
    """Scenario 41."""
    quill, lurker = mw.add("Quill", hero=True), mw.add("Lurker", hidden=True)
    mw.do(conditions.add_condition, [quill], "drugged", changes={"learn": -4}, secret=True)
    first, second = (mw.roll(check_plan(mw, ann), "3 4") for _ in range(2))
    assert public_line(corrected(mw, first, who=quill).card) == "Quill: Computer · Failure"
    assert corrected(mw, second, who=lurker).card is None


def test_a_ruling_keeps_its_note_and_its_scene(mw, ann):
    """Scenario 55."""
    mw.add("Bob", hero=True)
    mw.do(start_scene, "The vault")
    entry = mw.roll(check_plan(mw, ann), "1 1")
    mw.do(rule, entry.id, {"0": "catastrophe"}, "The core wipes itself")
    mw.do(start_scene, "The roof")
    mw.do(rule, entry.id, {"0": "failure"})
    who = next(field for field in correctable(mw.state, entry) if field.key == "who")
    corrected(mw, entry, who=list(who.options)[-1])
    page = mw.exports["markdown"]
    assert page.index("The vault") < page.index("Bob") < page.index("The core wipes") < page.index("The roof")


def test_real_dice_are_never_the_app_s(mw, ann):
    """Scenario 57."""
    entry = mw.roll(check_plan(mw, ann), "7")
    mw.do(lambda draft: draft.put(mw.who(ann).but(real_dice=True)).person)
    with pytest.raises(DiceError, match="rolls real dice"):
        mw.roll(check_plan(mw, ann, supports=["Cryptography"]), "", "7")
    with pytest.raises((DiceError, Refusal), match="rolls real dice"):
        corrected(mw, entry, supports={"Cryptography": ""})
    assert mw.roll(check_plan(mw, ann, behind=True), "").result.rolls[0].dice


def test_nobody_observes_themselves(mw, ann):
    """Scenario 57."""
    entry = mw.roll(opposed_plan(mw, [Effort(who=mw.add("Bob")), Effort(who=ann)]), "6", "9")
    with pytest.raises(Refusal, match="two parts"):
        corrected(mw, entry, who=ann)


def test_every_number_follows_corrected_damage(mw, ann):
    """Scenario 58."""
    blow = mw.entry(mw.hurt(ann, 13, DAMAGE.proposed(mw.state, [ann]).track))
    roll = mw.roll(due_plan(mw, ann), "9")
    mw.do(harm, [ann], "monitor", 2, heals=True)
    healing = mw.last
    corrected(mw, blow, amount="4")
    assert [mw.entry(one.id).card.meters[0].value for one in (blow, healing)] == ["56", "58"]
    assert (roll.result.rolls[0].target, "needs 3" in public_line(mw.entry(roll.id).card)) == (5, True)
    mw.do(harm, [ann], "monitor", 50, heals=True)
    assert (say(mw.last.result.title), is_down(mw.state, ann)) == ("Ann recovers 2", False)


def test_each_total_is_listed_with_its_own_target(mw, ann):
    """Scenario 59."""
    sides = [
        Effort(who=who, target=n) for who, n in zip((ann, *mw.heroes("Bob", "Cy")), (4, 9, 4), strict=True)
    ]
    entry = mw.roll(opposed_plan(mw, sides), "6", "8", "11")
    assert sums_of(entry.result) == (
        "✓ Ann 6 against 4, ✗ Bob 8 against 9: Notices nothing, ✓ Cy 11 against 4: Finds it out"
    )


def test_a_typed_sum_is_shown_behind_the_screen(mw, ann):
    """Scenario 59."""
    entry = mw.roll(check_plan(mw, ann, supports=["Cryptography"], behind=True), "2 3", "9")
    assert public_line(entry.card) == "Behind the screen · 2 3 · 9"


@pytest.mark.parametrize(
    ("dice", "typed", "shown"),
    [("2d6+5", "7", "7"), ("2d6+5", "=12", "7"), ("2d6-1", "7", "7"), ("2d6*10+5", "7", None)],
)
def test_a_sum_behind_the_screen_holds_no_bonus(dice, typed, shown):
    play = Play(systems.game("mechwarrior"))
    entry = play.roll(
        play.plan(FREE_DICE.proposed(play.state, []).but(expression=dice)), typed, visibility="dice_only"
    )
    assert public_line(entry.card) == (f"Behind the screen · {shown}" if shown else "nothing")


def test_a_sum_behind_the_screen_holds_no_reflexes(mw, ann):
    mw.say("initiative ann 7 dice only")
    assert (mw.last.result.rolls[0].total, public_line(mw.last.card)) == (11, "Behind the screen · 7")


def test_a_failure_says_that_the_task_was_impossible(mw, ann):
    """Scenario 59."""
    entry = mw.roll(check_plan(mw, ann, target=2, impossible=True), "9")
    assert public_line(entry.card) == "Ann: Computer · 9, needs 2 · Failure · The task was impossible"
    assert public_line(corrected(mw, entry, impossible="#1").card).endswith("Success · Margin 7")
    hidden = mw.roll(check_plan(mw, ann, impossible=True), "9", visibility="verdict_only")
    assert public_line(hidden.card) == "Ann: Computer · Failure"
