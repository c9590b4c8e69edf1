"""Maps the cases of Machines and Sorcery onto sheets, plans and actions."""

from tableside import systems
from tableside.systems.machines_and_sorcery import hits, reactions, rules, sheet
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.records import REACTIONS, Check, Effort
from tableside.table.core.combatants import Condition, DueRoll, is_down
from tableside.table.core.house_rules import set_house_rule
from tableside.table.core.state import Refusal
from tableside.table.people import chains
from tableside.table.people.resistances import set_resistance
from tableside.table.rolls.competitions import WINS
from tableside.table.rolls.values import FIRST
from tableside.table.time.lasting import turns_left
from tableside.table.time.turns import set_mark
from tests.systems import ms_play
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
        attributes = dict(zip(sheet.attribute_names(play.state), given.get("attributes", ()), strict=False))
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
    entry = play.roll(plan, *(faces or ["fail"]))
    (row,) = entry.result.rolls
    return {
        "bonus": play.scores(entry)[FIRST].bonus,
        "target": row.target,
        "total": row.total,
        "success": row.tone == "good",
        "chance": plan.chance,
    }


def _character(play, name, track, resistance, **more):
    who = play.add(name, **{track: 9999}, **more)
    play.do(set_resistance, who, track, resistance)
    return who


def _set_up(draft, write):
    write(draft)
    return chains.EVENT()


def check(given, faces):
    play = _table(given)
    return _rolled(play, play.plan(Check(sides=(_effort(play, given),), target=given["target"])), faces)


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
        sides=(effort,),
        penalty=given.get("penalty", 0),
        target=given.get("target"),
    )
    return _rolled(play, plan, faces)


def compete(given, faces):
    play = _table(given)
    sides = [_effort(play, side) for side in given["sides"]]
    plan = ms_play.compete_plan(play, sides)
    chances, tie = plan.kind.odds(plan.roll)
    result = play.roll(plan, *faces).result
    named = [row.who for row in result.rolls]
    return {
        "totals": [row.total for row in result.rolls],
        "winner": named.index(result.verdict.args["who"]) if result.verdict.id == WINS.id else None,
        "chances": chances,
        "tie_chance": tie,
    }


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
    for name, one in given["characters"].items():
        armour = {"armour": one["armour"]} if "armour" in one else {}
        ids[name] = _character(play, name, "mental" if mental else "physical", one["resistance"], **armour)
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
    links = play.state.all(chains.Link)
    answers = {"standing": [chains.standing(links)[link.id] for link in links]}
    try:
        plan = ms_play.hit_plan(play, attack, victim)
    except Refusal:
        return answers | {"hits": False}
    entry = play.roll(plan, *[""] * len(plan.asks))
    return answers | {
        "hits": True,
        "target": play.who(entry.subject).name,
        "rating": play.scores(entry)[FIRST].outcome.id,
        "fall_chance": plan.chance,
    }


RULES = {rule.__name__: rule for rule in (check, reaction, compete, damage, chain)}
