"""This game's moves in the secrecy test: see tests/table/twins.py."""

from tableside.systems.samsara.contest import actors, aftermath, contests, points
from tableside.systems.samsara.contest.contests import shed
from tableside.systems.samsara.records import Actor, Contest
from tableside.table.people.sheets import edit_sheet
from tableside.table.rolls.correction_form import correct
from tableside.table.rolls.corrections import rule

SPHERES = ("physical", "mental", "social")


def secret_sheet(side):
    return {"rating": side.private.randrange(-3, 6), "goons": side.private.randrange(3)}


def _at(side, who, sphere, start):
    """Returns a side whose starting modifier is `start`, whatever its sheet and severe checks."""
    plain = contests.proposed(side.state, Actor(who=who), Actor(), sphere)
    return Actor(who=who, other=start - actors.stance(side.state, plain, 0).start)


def _contest(side, first, second, starts, **terms):
    sphere = side.open.choice(SPHERES)
    sides = (_at(side, one.id, sphere, start) for one, start in zip((first, second), starts, strict=True))
    return contests.proposed(side.state, *sides, sphere).but(**terms)


def _now(side):
    return side.state.all(Contest)[-1]


def _roll(side, how, contest, total, visibility=None, kind="contest"):
    """Rolls the die that gives `total`, since the degree is a listed effect."""
    plan = side.play.plan(contest.next_roll(kind).but(description="Kicks the ladder away"))
    how(plan.resolve, side.play.throws(plan, [f"={total}"]), visibility or plan.visibility)
    return side.play.last.id if kind == "simple" else _now(side).last


def a_hero_duels_a_foe(side):
    hero, foe = side.open.choice(side.heroes()), side.open.choice(side.foes())
    narration = side.open.choice(["gm", "successes", "checks"])
    contest = _contest(side, hero, foe, (1, side.private.randrange(3)), dueling=True, narration=narration)
    side.secret(edit_sheet, hero.id, "points", 9)
    side.secret(edit_sheet, foe.id, "points", side.private.randrange(2, 9))
    side.public(points.bid, contest, [3, side.private.randrange(3)])
    first = _roll(side, side.public, _now(side), 8)
    theirs = _now(side).sides[1].but(goal=side.private.choice(["Stall", "Escape"]))
    side.secret(contests.amend, _now(side).with_side(1, theirs))
    side.public(contests.amend, _now(side).but(roller=0))
    _roll(side, side.public, _now(side), 5)
    side.public(shed, _now(side).id)
    side.public(correct, first, {"dice": "=10"})
    own = _now(side).sides[0]
    side.public(contests.amend, _now(side).with_side(0, own.but(other=own.other + 1)))
    side.public(contests.amend, _now(side).with_side(0, own))
    side.public(rule, _roll(side, side.public, _now(side), 7), {"0": "spectacular_success"})
    side.public(points.ignore_checks, _now(side).id, 0)
    side.public(points.change_sphere, _now(side).id, SPHERES[SPHERES.index(contest.sphere) - 1])
    side.public(aftermath.end_contest, _now(side).id, side.open.randrange(2), "gives_up", {})


def a_duel_is_decided(side):
    """The players learn nothing of the roll that puts the foe out until it has chosen."""
    hero, foe = side.open.choice(side.heroes()), side.open.choice(side.foes())
    side.secret(edit_sheet, foe.id, "points", 0)
    _roll(side, side.public, _contest(side, hero, foe, (1, 1), dueling=True), 6)
    side.public(aftermath.set_checks, foe.id, actors.stance(side.state, _now(side), 1).limit - 1, {})
    _roll(side, side.secret, _now(side).but(roller=1), 6)
    side.public(side.open.choice([shed, contests.take_checks]), _now(side).id)
    side.public(aftermath.end_contest, _now(side).id, None, "called_off", {hero.id: None, foe.id: None})


def a_roll_behind_the_screen_counts(side):
    hero, foe = side.open.choice(side.heroes()), side.open.choice(side.foes())
    _roll(side, side.public, _contest(side, hero, foe, (1, side.private.randrange(3))), 7)
    unseen = _roll(side, side.secret, _now(side), side.private.choice([4, 8]), "gm_only")
    side.secret(rule, unseen, {"0": side.private.choice(["simple_success", "full_failure"])})
    side.public(aftermath.end_contest, _now(side).id, None, "called_off", {hero.id: None})


def someone_hidden_hinders_a_hero(side):
    hero = side.open.choice(side.heroes())
    contest = _contest(side, side.lurker(), hero, (side.private.randrange(3), 1))
    first = _roll(side, side.public, contest, 8)
    side.public(rule, first, {"0": side.open.choice(["full_success", "spectacular_success"])})
    side.public(contests.amend, _now(side).but(roller=1))
    _roll(side, side.public, _now(side), 7)
    side.public(aftermath.end_contest, _now(side).id, side.open.randrange(2), "gives_up", {})


def a_simple_contest_is_rolled(side):
    hero = side.open.choice(side.heroes())
    rating = side.private.randrange(3)
    sides = _at(side, hero.id, "mental", 1), Actor(other=rating, secret=True)
    _roll(
        side,
        side.public,
        contests.proposed(side.state, *sides, "mental"),
        side.open.randint(3, 10),
        kind="simple",
    )


def the_opposition_is_a_hidden_target(side):
    hero, foe = side.open.choice(side.heroes()), side.open.choice(side.foes())
    contest = _contest(side, hero, foe, (1, side.private.randrange(-3, 4)))
    plan = side.play.plan(contest.next_roll())
    side.public(plan.resolve, side.play.throws(plan, [side.open.randint(1, 12)]), "target_hidden")
    side.secret(aftermath.end_contest, _now(side).id, None, "called_off", {hero.id: None})


def the_gm_steps_in(side):
    severe = {side.open.choice(SPHERES): side.open.randrange(3)}
    side.public(aftermath.set_checks, side.open.choice(side.heroes()).id, None, severe)
    side.public(contests.set_pace, side.open.choice(SPHERES))


def a_sheet_is_edited(side):
    """Edits all but the Speed of those in sight, since the order is a listed effect."""
    foe = side.private.choice(side.foes()).id
    side.secret(edit_sheet, foe, "attributes", {"strength": side.private.randrange(4)})
    side.secret(edit_sheet, side.lurker().id, "rating", side.private.randrange(-3, 6))
    side.secret(aftermath.set_checks, foe, None, {"physical": side.private.randrange(3)})


def foes_contend_unseen(side):
    sides = _at(side, side.lurker().id, "social", 0), _at(side, side.foes()[0].id, "social", 0)
    _roll(side, side.secret, contests.proposed(side.state, *sides, "social"), side.private.randint(1, 12))
    side.secret(aftermath.end_contest, _now(side).id, side.private.randrange(2), "out", {})


PLAIN_ROLLS, UNCOMPARED = ("simple",), ()
PUBLIC = [
    *(a_hero_duels_a_foe, a_hero_duels_a_foe, a_roll_behind_the_screen_counts),
    *(someone_hidden_hinders_a_hero, a_simple_contest_is_rolled, the_gm_steps_in),
    *(the_opposition_is_a_hidden_target, a_duel_is_decided),
]
SECRET = [a_sheet_is_edited, foes_contend_unseen]
