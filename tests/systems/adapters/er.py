"""Maps the cases of Enchanted Realms onto sheets, plans and actions."""

from tableside import systems
from tableside.systems.enchanted_realms import rules, tasks
from tableside.systems.enchanted_realms.records import Check, Effort, Efforts, Save, Task
from tableside.table.core.house_rules import set_house_rule
from tableside.table.core.messages import say
from tableside.table.rolls.competitions import WINS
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
    plan = play.plan(Check(sides=(_effort(who, given, "Skill"),), tm=str(given["tm"])))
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
    plan = play.plan(Save(sides=(effort,), tm=str(given["tm"])))
    roll = _roll(play, plan, faces)
    return {"score": roll.total, "degree": say(roll.verdict).lower(), "chance": plan.chance}


def competition(given, faces):
    play = _table(given)
    plan = play.plan(Efforts(sides=tuple(Effort(who=play.add("Side", score=one)) for one in given["scores"])))
    chances, tie = plan.kind.odds(plan.roll)
    result = play.roll(plan, *faces).result
    named = [row.who for row in result.rolls]
    return {
        "totals": [row.total for row in result.rolls],
        "winner": named.index(result.verdict.args["who"]) if result.verdict.id == WINS.id else None,
        "chances": chances,
        "tie_chance": tie,
    }


RULES = {"check": check, "save": save, "competition": competition}
