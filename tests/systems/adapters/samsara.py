"""Maps the cases of SAMSARA onto sheets, plans and actions."""

from tableside import systems
from tableside.systems.samsara import actors, corrections, exchanges, plans, rules
from tableside.systems.samsara.records import Contest, Side
from tableside.table.core.house_rules import set_house_rule
from tableside.table.core.messages import say
from tests.table.play import Play


def _set_up(given, modifiers):
    play = Play(systems.game("samsara"))
    house = {key: given[key] for key in rules.Settings.__struct_fields__ if key in given}
    for key, value in (house | given.get("house_rules", {})).items():
        play.do(set_house_rule, key, value)
    sides = [Side(who=play.add("Actor", rating=modifier)) for modifier in modifiers]
    return play, actors.proposed(play.state, *sides, "physical")


def roll(given, faces):
    play, contest = _set_up(given, [given["protagonist"], given["antagonist"]])
    plan = plans.contest_plan(play.state, contest, given.get("effect", 1))
    entry = play.roll(plan, *faces)
    exchange = exchanges.of_entry(entry)
    return {
        "total": entry.result.rolls[0].total,
        "degree": say(entry.result.rolls[0].verdict).lower(),
        "checks": exchange.dealt,
        "to": ("protagonist", "antagonist")[exchange.to],
        "chance": plan.chance,
    }


def contest(given, faces):
    play, now = _set_up(given, given["starts"])
    now = now.but(dueling=True) if given.get("shed") else now
    chance = actors.winning_chance(play.state, now)
    for index, face in enumerate(faces):
        if actors.who_is_out(play.state, now) is not None:
            break
        play.roll(plans.contest_plan(play.state, now, given.get("effect", 1)), face)
        (now,) = play.state.all(Contest)
        if index in given.get("shed", ()):
            play.do(corrections.shed, now.id)
    return {
        "checks": [stance.checks for stance in actors.stances(play.state, now)],
        "out": actors.who_is_out(play.state, now),
        "severe": [actors.severe_due(play.state, now, index) for index in actors.BOTH],
        "chance": chance,
    }


RULES = {rule.__name__: rule for rule in (roll, contest)}
