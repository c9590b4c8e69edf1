"""Maps the cases of SAMSARA onto sheets, rolls and actions."""

from tableside import systems
from tableside.systems.samsara import rules
from tableside.systems.samsara.contest import actors, aftermath, contests
from tableside.systems.samsara.records import Actor, Contest
from tableside.systems.samsara.rolls import ENDING
from tableside.table.core.house_rules import set_house_rule
from tableside.table.core.messages import say
from tests.table.play import Play


def _set_up(given, modifiers):
    play = Play(systems.game("samsara"))
    house = {key: given[key] for key in rules.Settings.__struct_fields__ if key in given}
    for key, value in (house | given.get("house_rules", {})).items():
        play.do(set_house_rule, key, value)
    sides = [Actor(who=play.add("Actor", rating=modifier)) for modifier in modifiers]
    return play, contests.proposed(play.state, *sides, "physical")


def roll(given, faces):
    play, contest = _set_up(given, [given["protagonist"], given["antagonist"]])
    plan = play.plan(contest.next_roll().but(effect=given.get("effect", 1)))
    (row,) = play.roll(plan, *faces).result.rolls
    held = {
        role: actors.checks_of(play.state, side.who).held
        for role, side in zip(("protagonist", "antagonist"), contest.sides, strict=True)
    }
    (to,) = (role for role, checks in held.items() if checks)
    return {
        "total": row.total,
        "degree": say(row.verdict).lower(),
        "checks": held[to],
        "to": to,
        "chance": plan.chance,
    }


def contest(given, faces):
    play, now = _set_up(given, given["starts"])
    now = now.but(dueling=True) if given.get("shed") else now
    chance = actors.winning_chance(play.state, now)
    for index, face in enumerate(faces):
        if ENDING.waiting(play.state, ()):
            break
        play.roll(play.plan(now.next_roll().but(effect=given.get("effect", 1))), face)
        (now,) = play.state.all(Contest)
        if index in given.get("shed", ()):
            play.do(contests.shed, now.id)
    checks, out = [actors.checks_of(play.state, who).held for who in now.actors], None
    if ending := ENDING.waiting(play.state, ()):
        out = now.actors.index(play.roll(play.plan(ending)).result.notes[0].args["who"].args["id"])
    else:
        play.do(aftermath.end_contest, now.id, None, "called_off", {})
    severe = [len(actors.severe_of(play.state, who).spheres) for who in now.actors]
    return {"checks": checks, "out": out, "severe": severe, "chance": chance}


RULES = {rule.__name__: rule for rule in (roll, contest)}
