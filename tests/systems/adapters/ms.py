"""Maps the cases of Machines and Sorcery onto sheets, plans and actions."""

from tableside import systems
from tableside.dice.competitions import winning_chances
from tableside.systems.machines_and_sorcery import hits, plans, reactions, rules
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.records import REACTIONS, Attempt, Difficulty, Effort
from tableside.table.core.combatants import Condition, DueRoll, is_down
from tableside.table.core.house_rules import set_house_rule
from tableside.table.people import chains
from tableside.table.people.resistances import set_resistance
from tableside.table.time.conditions import turns_left
from tableside.table.time.turns import set_mark
from tests.systems import ms_play
from tests.systems.winners import winner
from tests.table.play import Play

# At the top of `given` these two are flags; as house rules they go under `house_rules`.
FLAGS = ("swift", "prepared")


def _table(given):
    play = Play(systems.game("machines-and-sorcery"))
    house = {key: given[key] for key in rules.Settings.__struct_fields__ if key in given and key not in FLAGS}
    for key, value in (house | given.get("house_rules", {})).items():
        play.do(set_house_rule, key, value)
    return play


def _effort(play, given, attributes=None):
    if attributes is None:
        attributes = {f"own:{index}": value for index, value in enumerate(given.get("attributes", ()))}
    skills = {f"skill {index}": skill for index, skill in enumerate(given.get("skills", ()))}
    levels = {name: skill["level"] for name, skill in skills.items()}
    return Effort(
        who=play.add("Roller", hero=True, attributes=attributes, skills=levels),
        attributes=tuple(attributes),
        rounding=given.get("round", settings(play.state).rounding),
        skills={name: skill.get("use", "full") for name, skill in skills.items()},
        modifier=given.get("modifier", 0),
    )


def _rolled(play, plan, faces):
    (roll,) = play.roll(plan, *(faces or ["fail"])).result.rolls
    return {
        "bonus": plan.asks[0].bonus,
        "target": roll.target,
        "total": roll.total,
        "success": roll.tone == "good",
        "chance": plan.chance,
    }


def _character(play, name, track, resistance, **sheet):
    who = play.add(name, **{track: 9999}, **sheet)
    play.do(set_resistance, who, track, resistance)
    return who


def _set_up(draft, write):
    write(draft)
    return chains.EVENT()


def check(given, faces):
    play = _table(given)
    attempt = Attempt(effort=_effort(play, given), difficulty=Difficulty(typed=given["target"]))
    return _rolled(play, plans.attempt_plan(play.state, attempt), faces)


def reaction(given, faces):
    play = _table(given)
    effort = _effort(play, given, {key: given[key] for key in ("dexterity", "intuition")})
    victim = effort.who if given.get("attacked") else play.add("Victim")
    chain = ms_play.attack(play, play.add("Attacker"), victim, swift=given.get("swift", False))
    play.do(_set_up, lambda draft: set_mark(draft, effort.who, REACTIONS, given.get("earlier", 0)))
    play.do(reactions.prepare, effort.who, given.get("prepared", False))
    plan = ms_play.reaction_plan(
        play,
        effort.who,
        chain,
        effort=effort,
        penalty=given.get("penalty", 0),
        typed_target=given.get("target"),
    )
    return _rolled(play, plan, faces)


def compete(given, faces):
    play = _table(given)
    sides = [_effort(play, side) for side in given["sides"]]
    plan = plans.compete_plan(play.state, sides, "")
    chances, tie = winning_chances(rules.SIDES, [ask.bonus for ask in plan.asks])
    totals = [roll.total for roll in play.roll(plan, *faces).result.rolls]
    return {"totals": totals, "winner": winner(totals), "chances": chances, "tie_chance": tie}


def damage(given, faces):
    play = _table(given)
    who = _character(play, "Victim", "physical", given["resistance"])
    play.hurt(who, given["damage"])
    rolled, chance = bool(play.state.of(DueRoll, who)), "0"
    if rolled:
        plan = ms_play.due_plan(play, who)
        chance = plan.chance
        play.roll(plan, *faces)
    return {
        "resistance": play.left(who),
        "rolled": rolled,
        "falls": is_down(play.state, who),
        "rounds": next((turns_left(play.state, out) for out in play.state.of(Condition, who)), None),
        "chance": chance,
    }


def chain(given, _faces):
    play, mental = _table(given), given.get("mental", False)
    ids = {}
    for name, sheet in given["characters"].items():
        armour = {"armour": sheet["armour"]} if "armour" in sheet else {}
        ids[name] = _character(play, name, "mental" if mental else "physical", sheet["resistance"], **armour)
    victim = ids[given["target"]]
    attack = ms_play.attack(play, play.add("The attacker"), victim, mental=mental)
    play.do(hits.rate_hit, attack, victim, given["rating"], mental)

    def add_links(draft):
        for link in given.get("links", ()):
            parent = link.get("parent")
            draft.put(
                chains.Link(
                    id=draft.new_id(),
                    owner=attack,
                    parent="" if parent is None else draft.all(chains.Link)[parent].id,
                    reacted=link.get("reacted", False),
                    acted=link.get("acted", True),
                    effect=link.get("effect", "none"),
                    to=ids.get(link.get("to"), ""),
                    victim=victim,
                )
            )

    play.do(_set_up, add_links)
    links, hit = play.state.all(chains.Link), hits.evaluate(play.state, attack, victim)
    return {
        "standing": [chains.standing(links)[link.id] for link in links],
        "hits": chains.outcome(links, victim).hits,
        "target": hit.target.name,
        "rating": hit.rating,
        "fall_chance": hit.fall_chance,
    }


RULES = {rule.__name__: rule for rule in (check, reaction, compete, damage, chain)}
