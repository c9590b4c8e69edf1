"""Maps the cases of MechWarrior onto sheets, plans and actions."""

from datetime import timedelta

from tableside import systems
from tableside.systems.mechwarrior import sheet
from tableside.systems.mechwarrior.records import Effort, Term
from tableside.table.core.house_rules import house_rules, set_house_rule
from tableside.table.core.timeline import Clock
from tableside.table.people.sheets import edit_sheet
from tableside.table.rolls.values import FIRST
from tests.systems.mw_play import check_plan, opposed_plan
from tests.table.play import Play


def _table(given):
    play = Play(systems.game("mechwarrior"))
    house = {key: given[key] for key in house_rules(play.state) if key in given}
    for key, value in (house | given.get("house_rules", {})).items():
        play.do(set_house_rule, key, value)
    return play


def _pairs(faces):
    return [f"{first} {second}" for first, second in zip(faces[::2], faces[1::2], strict=True)]


def _skill(name, under, given):
    return {
        "name": name,
        "characteristic": under,
        "level": given.get("level", 0),
        "specialisations": {"Field": given["specialisation"]} if given.get("specialisation") else {},
        "aptitude": given.get("aptitude", False),
    }


def _pilot(play, skills):
    """Adds someone with these skills by name, and overrides a characteristic for each value."""
    values = dict.fromkeys(one["characteristic"] for one in skills.values())
    under = dict(zip(values, sheet.CHARACTERISTICS, strict=False))
    who = play.add("Pilot", hero=True)
    for value, id in under.items():
        play.do(edit_sheet, who, id, value)
    play.do(
        edit_sheet,
        who,
        "skills",
        [_skill(name, under[one["characteristic"]], one) for name, one in skills.items()],
    )
    return who


def characteristics(given, _faces):
    play = _table(given)
    one = play.who(play.add("Pilot", attributes={id: given[id] for id in sheet.ATTRIBUTES}))
    return {id: sheet.characteristic(play.state, one, id) for id in sheet.CHARACTERISTICS}


def check(given, faces):
    play = _table(given)
    supports = {f"Help {at}": one for at, one in enumerate(given.get("supports", ()))}
    who, began = _pilot(play, {"Skill": given, **supports}), play.state.one(Clock).seconds
    situations = (
        *(Term("penalty", size) for size in given.get("penalties", ())),
        *(Term("bonus", -size) for size in given.get("bonuses", ())),
    )
    plan = check_plan(
        play,
        who,
        "Skill",
        supports,
        specialisations=("Field",),
        situations=situations,
        impossible=given.get("impossible"),
    )
    entry = play.roll(plan, *_pairs(faces))
    score = play.scores(entry)[FIRST]
    return {
        "target": entry.result.rolls[-1].target,
        "success": entry.result.passed,
        "margin": score.amount,
        "glimmer": score.outcome.id == "glimmer",
        "skill_points": sheet.skill_points(play.who(who)),
        "hours": timedelta(seconds=play.state.one(Clock).seconds - began) / timedelta(hours=1),
        "chance": plan.chance,
    }


def opposed(given, faces):
    play = _table(given)
    sides = [Effort(who=play.add("Side"), target=target) for target in (given["actor"], *given["observers"])]
    scores = list(play.scores(play.roll(opposed_plan(play, sides), *_pairs(faces))).values())
    return {"margins": [one.amount for one in scores], "results": [one.outcome.id for one in scores[1:]]}


RULES = {rule.__name__: rule for rule in (characteristics, check, opposed)}
