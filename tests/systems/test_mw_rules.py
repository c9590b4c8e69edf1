"""MechWarrior's rules, line by line."""

import pytest

from tableside import systems
from tableside.systems.mechwarrior import sheet
from tableside.systems.mechwarrior.actions import buy_specialisation
from tableside.systems.mechwarrior.records import Term
from tableside.systems.mechwarrior.rolls import efforts
from tableside.table.core.combatants import Combatant, DueRoll, is_down
from tableside.table.core.house_rules import set_house_rule
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.core.timeline import HOUR, MINUTE, Clock
from tableside.table.people.sheets import edit_sheet
from tableside.table.rolls import corrections
from tableside.table.rolls.correction_form import correct
from tableside.table.rolls.corrections import rule
from tableside.table.rolls.initiative import INITIATIVE
from tableside.table.secrecy.disclosure import public_line
from tableside.table.time import conditions
from tests.systems.mw_play import check_plan, due_plan, search_plan

SKILLS = [
    {"name": "Gunnery/Mech", "level": 3, "specialisations": {"Lasers": 2}},
    {"name": "Computer", "level": 2},
    {"name": "Cryptography", "level": 3},
]


@pytest.fixture
def mw(on_disk):
    return on_disk(systems.game("mechwarrior"))


@pytest.fixture
def ann(mw):
    return mw.add("Ann", hero=True, skills=SKILLS, items=[{"item": "Sight", "skill": "gunnery", "bonus": 3}])


def points(mw, who):
    return sheet.skill_points(mw.who(who))


def now(mw):
    return mw.state.one(Clock).seconds


def shown(mw):
    return public_line(mw.view.cards[0])


def stay_up(mw, faces):
    return mw.roll(due_plan(mw, mw.state.all(DueRoll)[0].owner), faces)


def test_a_characteristic_follows_overrides_conditions_and_house_rules(mw, ann):
    def mental():
        return sheet.characteristic(mw.state, mw.who(ann), "mental")

    mw.do(edit_sheet, ann, "mental", 5)
    mw.do(conditions.add_condition, [ann], "dazed", changes={"learn": -1})
    assert mental() == 6
    mw.do(edit_sheet, ann, "derived", True)
    mw.do(set_house_rule, "mental_base", 20)
    assert mental() == 13


def test_the_target_number_is_built_item_by_item(mw, ann):
    applies = {
        "specialisations": ("Lasers",),
        "items": ("Sight",),
        "situations": tuple(efforts.presets(mw.state)),
    }
    plan = check_plan(mw, ann, "Gunnery/Mech", aim=2, range="long", **applies)
    assert plan.sum == (
        "Physical 10 − Gunnery/Mech 3 − Lasers bonus 2 − Sight bonus 3 − aim bonus 2 "
        "+ long range penalty 4 + Military security penalty 8 = 12"
    )


def test_skill_points_and_time_come_off_with_undo(mw, ann):
    began = now(mw)
    mw.roll(check_plan(mw, ann, supports=["Cryptography"]), "6 6", "1 1")
    assert (points(mw, ann), now(mw) - began) == (2, 2 * HOUR)
    assert "catastrophe" in say(mw.last.result.remark)
    mw.table.undo()
    assert (points(mw, ann), now(mw)) == (0, began)


def test_supports_can_make_the_impossible_possible(mw, ann):
    assert mw.roll(check_plan(mw, ann, supports=["Cryptography"], target=14), "9", "12").result.passed
    assert "glimmer" in say(
        mw.roll(check_plan(mw, ann, supports=["Cryptography"], target=14), "3", "12").result.verdict
    )


@pytest.mark.parametrize(
    ("name", "meant", "under"),
    [
        ("Mech/Gunner", "Gunnery/Mech", "physical"),
        ("Mech Gunnery", "Gunnery/Mech", "physical"),
        ("Gunner (Mech)", "Gunnery/Mech", "physical"),
        ("Mech / Schütze", "Gunnery/Mech", "physical"),
        ("Tech/Weapon", "Technician/Weapon", "mental"),
        ("Weapon Tech", "Technician/Weapon", "mental"),
        ("Aerospace-Pilot", "Piloting/Aerospace", "physical"),
        ("Driving: Hover", "Drive/Hover", "physical"),
        ("Blades", "Blade", "athletic"),
        ("Unarmed", "Unarmed Combat", "athletic"),
        ("Negotiator", "Negotiation", "social"),
    ],
)
def test_a_skill_is_known_however_its_name_is_put(mw, name, meant, under):
    """Scenario 60."""
    items = [{"item": "Kit", "skill": meant.partition("/")[0], "bonus": 1}]
    one = mw.who(mw.add("Bob", skills=[{"name": name, "level": 3}], items=items))
    assert sheet.skill(mw.state, one, meant) == sheet.Skill(name, under, 3, {})
    assert (sheet.is_unlisted(mw.state, one, name), sheet.items_for(one, name)) == (False, {"Kit": 1})
    assert sheet.usual_supports(name) == sheet.usual_supports(meant)


@pytest.mark.parametrize("name", ["Smal Arms", "Small Talk", "Mech", "Heavy Weapons", "Gambling", "/"])
def test_a_name_that_is_no_usual_skill_stays_unlisted(mw, ann, name):
    assert sheet.is_unlisted(mw.state, mw.who(ann), name)


def test_house_rules_can_list_a_skill_or_one_kind_of_it(mw, ann):
    mw.do(set_house_rule, "social_skills", "Gambling, Gunnery/Parade")
    names = ("Cards/Gambling", "Parade Gunner", "Gunnery/Tank")
    found = [sheet.skill(mw.state, mw.who(ann), name).characteristic for name in names]
    assert found == ["social", "social", "physical"]


def test_the_main_roll_is_asked_for_once_the_supports_are_thrown(mw, ann):
    plan = check_plan(mw, ann, supports=["Cryptography"])
    assert [ask.key for ask in plan.kind.asks(plan.roll)] == ["support:Cryptography"]
    assert [ask.key for ask in plan.asks] == ["support:Cryptography", "0"]


def test_a_specialisation_of_another_skill_is_pointed_out(mw, ann):
    assert check_plan(mw, ann, specialisations=("Lasers",)).warning == "Lasers does not apply to this skill."
    assert check_plan(mw, ann, "Gunnery/Mech", specialisations=("Lasers",)).warning == ""


def test_the_usual_supports():
    assert sheet.usual_supports("Computer") == {"communications", "cryptography", "security systems"}
    assert sheet.usual_supports("Technician/Mech") == {"tinker", "engineering"}


def test_a_fight_bars_supports_and_thorough_searches(mw, ann):
    mw.fight()
    with pytest.raises(Refusal, match="in a fight"):
        check_plan(mw, ann, supports=["Cryptography"])
    with pytest.raises(Refusal, match="in a fight"):
        search_plan(mw, ann, thorough=True)
    began = now(mw)
    mw.roll(search_plan(mw, ann, thorough=False), "7")
    assert now(mw) == began


def test_searches_move_the_clock(mw, ann):
    began = now(mw)
    mw.roll(search_plan(mw, ann, thorough=False), "7")
    entry = mw.roll(search_plan(mw, ann, thorough=True), "10", "4")
    assert [(say(roll.who), roll.tone) for roll in entry.result.rolls] == [
        ("Perception", "good"),
        ("Stealth", "bad"),
    ]
    assert now(mw) - began == 30 * MINUTE + 2 * HOUR


def test_buying_stops_when_points_or_levels_run_out(mw, ann):
    mw.do(edit_sheet, ann, "skill_points", 29)
    for _ in range(2):
        mw.do(buy_specialisation, ann, "Gunnery/Mech", "lasers")
    assert (points(mw, ann), sheet.skills(mw.state, mw.who(ann))[0].specialisations) == (9, {"Lasers": 4})
    with pytest.raises(Refusal, match="top level"):
        mw.do(buy_specialisation, ann, "Gunnery/Mech", "Lasers")
    with pytest.raises(Refusal, match="has 9"):
        mw.do(buy_specialisation, ann, "Computer", "Archives")


@pytest.mark.parametrize(("faces", "told"), [("5 5", "may ask"), ("1 2", "cannot ask")])
def test_behind_the_screen(mw, ann, faces, told):
    assert told in say(mw.roll(check_plan(mw, ann, behind=True), faces).result.remark)
    assert shown(mw) == f"Behind the screen · {faces}"


def test_figures_are_public_only_with_every_number(mw, ann):
    mw.roll(check_plan(mw, ann), "6 6")
    assert "Margin 4 · Ann earns a skill point" in shown(mw)
    mw.roll(check_plan(mw, ann, situations=(Term("Bug", 1, secret=True),)), "6 6")
    assert shown(mw) == "Ann: Computer · Success"


def test_correcting_a_support_judges_the_check_again(mw, ann):
    entry = mw.roll(check_plan(mw, ann, supports=["Cryptography"]), "1 1", "3 3")
    mw.do(correct, entry.id, {"dice.support:Cryptography": "4 4"})
    assert (entry.result.passed, mw.entry(entry.id).result.passed, points(mw, ann)) == (False, True, 0)


def test_correcting_the_person_moves_the_skill_point(mw, ann):
    bob = mw.add("Bob", hero=True)
    id = mw.roll(check_plan(mw, ann), "12").id
    mw.do(correct, id, {"who": bob})
    assert (points(mw, ann), points(mw, bob), mw.entry(id).result.rolls[0].target) == (0, 1, 10)


def test_the_gm_has_the_last_word(mw, ann):
    id = mw.roll(check_plan(mw, ann), "1 1").id
    mw.do(rule, id, {"0": "catastrophe"}, "The core wipes itself")
    assert (mw.entry(id).result.overridden, points(mw, ann)) == (True, 1)
    assert "Catastrophe" in shown(mw)


def test_initiative_ties_go_to_intuition(mw):
    for name, reflexes, intuition in (("Dull", 5, 2), ("Sharp", 4, 6), ("Slow", 1, 6)):
        mw.add(name, attributes={"reflexes": reflexes, "intuition": intuition})
    people = [one.id for one in mw.state.all(Combatant)]
    mw.roll(mw.plan(INITIATIVE.proposed(mw.state, people)), "6", "7", "9")
    assert mw.order == ["Sharp", "Dull", "Slow"]


def test_a_full_monitor_is_out_until_the_damage_is_corrected(mw, ann):
    blow = mw.hurt(ann, 40, "monitor")
    assert (is_down(mw.state, ann), mw.state.all(DueRoll)) == (True, ())
    mw.do(correct, blow, {"amount": "9"})
    assert (is_down(mw.state, ann), stay_up(mw, "5").result.rolls[0].target) == (False, 5)


def test_corrected_damage_flags_a_verdict_that_would_change(mw, ann):
    blow = mw.hurt(ann, 17, "monitor")
    roll = stay_up(mw, "6").id
    mw.do(correct, blow, {"amount": "7"})
    assert (is_down(mw.state, ann), "would change" in say(mw.entry(roll).flag)) == (True, True)
    mw.do(corrections.rejudge, roll)
    assert (is_down(mw.state, ann), mw.state.all(DueRoll)) == (False, ())


def test_the_monitor_is_a_house_rule(mw, ann):
    mw.do(set_house_rule, "boxes_per_build", 1)
    mw.do(set_house_rule, "full_is_out", False)
    mw.hurt(ann, 20, "monitor")
    assert (mw.left(ann, "monitor"), stay_up(mw, "11").result.passed) == (0, True)
