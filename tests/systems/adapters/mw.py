"""Maps the cases of MechWarrior onto sheets, plans and actions."""

from datetime import timedelta

from tableside import systems
from tableside.systems.mechwarrior import plans, results, sheet, tasks
from tableside.systems.mechwarrior.corrections import played_in
from tableside.systems.mechwarrior.records import Effort, Term
from tableside.table.core.house_rules import house_rules, set_house_rule
from tableside.table.core.timeline import Clock
from tableside.table.people.sheets import edit_sheet
from tests.table.play import Play


def _table(given):
    play = Play(systems.game("mechwarrior"))
    house = {key: given[key] for key in house_rules(play.state) if key in given}
    for key, value in (house | given.get("house_rules", {})).items():
        play.do(set_house_rule, key, value)
    return play


def _pairs(faces):
    return [f"{first} {second}" for first, second in zip(faces[::2], faces[1::2], strict=True)]


def _learn(play, who, given):
    specialisations = {"Field": given["specialisation"]} if given.get("specialisation") else {}
    skill = {
        "name": "Skill",
        "characteristic": "mental",
        "level": given.get("level", 0),
        "specialisations": specialisations,
        "aptitude": given.get("aptitude", False),
    }
    play.do(edit_sheet, who, "mental", given["characteristic"])
    play.do(edit_sheet, who, "skills", [skill])


def characteristics(given, _faces):
    play = _table(given)
    one = play.who(play.add("Pilot", attributes={id: given[id] for id in sheet.ATTRIBUTES}))
    return {id: sheet.characteristic(play.state, one, id) for id in sheet.CHARACTERISTICS}


def check(given, faces):
    play, supports = _table(given), []
    who, began = play.add("Pilot", hero=True), play.state.one(Clock).seconds
    for support in given.get("supports", ()):
        _learn(play, who, support)
        supports.append(tasks.support_trial(play.state, who, "Skill"))
    _learn(play, who, given)
    effort = Effort(
        who=who,
        skill="Skill",
        specialisations=("Field",),
        situations=(
            *(Term("penalty", size) for size in given.get("penalties", ())),
            *(Term("bonus", -size) for size in given.get("bonuses", ())),
        ),
        impossible=given.get("impossible"),
    )
    plan = plans.task_plan(play.state, tasks.check_task(play.state, effort, supports))
    outcome = results.outcomes(played_in(play.roll(plan, *_pairs(faces))))[-1]
    return {
        "target": outcome.target,
        "success": play.last.result.passed,
        "margin": outcome.verdict.margin,
        "glimmer": outcome.verdict.glimmer,
        "skill_points": sheet.skill_points(play.who(who)),
        "hours": timedelta(seconds=play.state.one(Clock).seconds - began) / timedelta(hours=1),
        "chance": plan.chance,
    }


def opposed(given, faces):
    play = _table(given)
    efforts = [Effort(who=play.add("Side"), typed=target) for target in (given["actor"], *given["observers"])]
    plan = plans.opposed_plan(play.state, tasks.opposed_task(play.state, efforts))
    outcomes = results.outcomes(played_in(play.roll(plan, *_pairs(faces))))
    return {
        "margins": [one.verdict.margin for one in outcomes],
        "results": [one.word for one in outcomes[1:]],
    }


RULES = {rule.__name__: rule for rule in (characteristics, check, opposed)}
