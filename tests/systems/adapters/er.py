"""Maps the cases of Enchanted Realms onto sheets, plans and actions."""

from tableside import systems
from tableside.systems.enchanted_realms import plans, rules, tasks
from tableside.systems.enchanted_realms.records import Check, Effort, Save, Target, Task
from tableside.table.core.house_rules import set_house_rule
from tableside.table.core.messages import say
from tests.systems.winners import winner
from tests.table.play import Play


def _table(given):
    play = Play(systems.game("enchanted-realms"))
    house = {key: given[key] for key in rules.Settings.__struct_fields__ if key in given}
    for key, value in (house | given.get("house_rules", {})).items():
        play.do(set_house_rule, key, value)
    return play


def _effort(who, given, skill=""):
    edges = given["edge"] if isinstance(given.get("edge"), list) else [given.get("edge")]
    return Effort(
        who=who,
        skill=skill,
        modifier=given.get("modifier", 0),
        advantage="advantage" in edges or "both" in edges,
        disadvantage="disadvantage" in edges or "both" in edges,
    )


def _roll(play, plan, faces):
    return play.roll(plan, " ".join(map(str, faces))).result.rolls[0]


def check(given, faces):
    play = _table(given)
    who = play.add("Roller", hero=True, skills=[{"name": "Skill", "rank": given.get("rank", 1)}])
    attempt = Check(effort=_effort(who, given, "Skill"), target=Target(typed=str(given["tm"])))
    plan = plans.check_plan(play.state, attempt)
    roll = _roll(play, plan, faces)
    return {
        "score": roll.total,
        "success": play.last.result.passed,
        "seconds": tasks.seconds_left(play.state, play.state.all(Task)[0]),
        "chance": plan.chance,
    }


def save(given, faces):
    play = _table(given)
    effort = _effort(play.add("Roller", hero=True), given)
    plan = plans.save_plan(play.state, Save(efforts=(effort,), target=Target(typed=str(given["tm"]))))
    roll = _roll(play, plan, faces)
    return {"score": roll.total, "degree": say(roll.verdict).lower(), "chance": plan.chance}


def competition(given, faces):
    play = _table(given)
    sides = [Effort(who=play.add("Side", score=score)) for score in given["scores"]]
    chances, tie = plans.competition_odds(play.state, sides)
    totals = [one.total for one in play.roll(plans.competition_plan(play.state, sides), *faces).result.rolls]
    return {"totals": totals, "winner": winner(totals), "chances": chances, "tie_chance": tie}


RULES = {"check": check, "save": save, "competition": competition}
