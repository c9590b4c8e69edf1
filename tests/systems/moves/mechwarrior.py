"""This game's moves in the secrecy test: see tests/table/twins.py."""

from tableside.systems.mechwarrior.actions import buy_specialisation, keep_preset
from tableside.systems.mechwarrior.records import Effort, Late, Party, Term
from tableside.table.core.combatants import DueRoll
from tableside.table.core.house_rules import house_rules
from tableside.table.people.sheets import edit_sheet
from tableside.table.rolls import corrections
from tableside.table.rolls.correction_form import correct
from tableside.table.rolls.corrections import rule
from tableside.table.time import turns
from tests.systems.mw_play import check_plan, due_plan, opposed_plan, search_plan
from tests.table.play import harm


def secret_sheet(side):
    scores = {id: side.private.randint(1, 6) for id in ("build", "reflexes", "intuition")}
    return {"attributes": scores, "other_skills": side.private.randrange(4)}


def _dice(rng):
    return f"{rng.randint(1, 6)} {rng.randint(1, 6)}"


def _roll(side, how, plan, *faces, visibility=None):
    how(plan.resolve, side.play.throws(plan, faces), visibility or plan.visibility)
    return side.play.last.id


def _make_peace(side):
    (side.public if house_rules(side.state)["open_combat"] else side.secret)(turns.end_fight)


def a_hero_checks(side):
    _make_peace(side)
    hidden, supports = side.open.random() < 0.6, ["Tinker"] * side.open.randrange(2)
    target = (side.private if hidden else side.open).randrange(2, 16)
    who = side.open.choice(side.heroes()).id
    plan = check_plan(side.play, who, "Technician", supports, target=target, hidden=hidden)
    id = _roll(side, side.public, plan, *(_dice(side.open) for _ in plan.asks))
    side.public(correct, id, {"dice.support:Tinker" if supports else "dice": _dice(side.open)})
    ruling = (side.private if hidden else side.open).choice(["success", "catastrophe"])
    (side.secret if hidden else side.public)(rule, id, {plan.asks[0].key: ruling}, "Sparks fly")


def a_secret_number_counts(side):
    """The verdict is a listed effect; the dice, the margin and the skill point are not."""
    one, bug = side.open.choice(side.in_sight()), Term("Bug", side.private.randint(1, 2), secret=True)
    plan = check_plan(side.play, one.id, "Blade", situations=(bug,), target=side.private.randint(5, 9))
    faces = side.private.choice(side.open.choice([["1 1", "1 3"], ["6 6", "5 5"]]))
    _roll(side, side.public, plan, faces)


def the_gm_rolls_behind_the_screen(side):
    skill, typed = side.private.choice(["Perception", "Stealth"]), side.open.choice([_dice(side.open), "7"])
    _roll(side, side.public, check_plan(side.play, side.anyone().id, skill, behind=True), typed)


def a_room_is_searched(side):
    _make_peace(side)
    who, modifier = side.heroes()[0].id, side.private.randint(-5, 5)
    plan = search_plan(side.play, who, side.open.random() < 0.5, modifier=modifier, hidden=True)
    _roll(side, side.public, plan, *(_dice(side.open) for _ in plan.asks))


def the_party_checks(side):
    """Someone hidden may roll along, with another skill and for a skill point."""
    heroes, extra = side.heroes(), [side.lurker()] * side.private.randrange(2)
    hidden = side.open.random() < 0.5
    target = (side.private if hidden else side.open).randrange(2, 16)
    sides = [
        Effort(who=one.id, skill="Tracking" if one.hidden else "Survival", target=target)
        for one in (*extra, *heroes)
    ]
    plan = side.play.plan(Party(sides=tuple(sides), hidden=hidden))
    _roll(side, side.public, plan, *["6 6"] * len(extra), *(_dice(side.open) for _ in heroes))


def someone_is_hurt(side):
    one = side.open.choice(side.in_sight())
    side.public(harm, [one.id], "monitor", side.open.randrange(3))
    for _due in side.state.of(DueRoll, one.id):
        plan = due_plan(side.play, one.id)
        if side.may_be_secretly_hurt(one):
            _roll(side, side.public, plan, side.open.choice(["pass", "fail"]), visibility="verdict_only")
        else:
            _roll(side, side.public, plan, _dice(side.open))


def something_is_hidden(side):
    efforts = [
        Effort(who=one.id, skill="Perception") for one in (side.foes()[0], side.lurker(), *side.heroes())
    ]
    plan = opposed_plan(side.play, efforts)
    id = _roll(side, side.secret, plan, *(_dice(side.private) for _ in efforts))
    side.secret(rule, id, {"1": "finds"})
    late = Late(sides=(Effort(who=side.anyone().id, skill="Perception"),), against=id)
    _roll(side, side.secret, side.play.plan(late), _dice(side.private))
    side.secret(correct, id, {"dice": _dice(side.private)})


def a_specialisation_is_bought(side):
    who = side.anyone().id
    side.secret(edit_sheet, who, "skills", [{"name": "Drive", "level": side.private.randrange(5)}])
    side.secret(edit_sheet, who, "skill_points", 10)
    side.secret(buy_specialisation, who, "Drive", "Hovercraft")
    side.secret(keep_preset, "Ambush", side.private.randint(1, 4))


def someone_hidden_is_hit(side):
    one = side.lurker().id
    side.secret(harm, [one], "monitor", side.private.choice([5, 70]))
    damage = side.play.last.id
    for _due in side.state.of(DueRoll, one):
        roll = _roll(side, side.secret, due_plan(side.play, one), _dice(side.private))
        side.secret(correct, damage, {"amount": "0"})
        side.secret(corrections.rejudge, roll)


PLAIN_ROLLS, UNCOMPARED = ("check", "opposed"), ("supports", "specialisations", "situations")
PUBLIC = [
    a_hero_checks,
    a_secret_number_counts,
    the_gm_rolls_behind_the_screen,
    a_room_is_searched,
    the_party_checks,
    someone_is_hurt,
]
SECRET = [something_is_hidden, a_specialisation_is_bought, someone_hidden_is_hit]
