"""This game's moves in the secrecy test: see tests/table/twins.py."""

from tableside.systems.machines_and_sorcery import checks, hits, reactions
from tableside.systems.machines_and_sorcery.records import Effort
from tableside.table.core.combatants import Condition, DueRoll
from tableside.table.people import chains
from tableside.table.people.sheets import edit_sheet
from tableside.table.rolls import corrections
from tableside.table.rolls.correction_form import correct
from tableside.table.rolls.corrections import rule
from tableside.table.rolls.values import FIRST
from tableside.table.time import conditions
from tests.systems.ms_play import apply_hit, check_plan, compete_plan, due_plan, party_plan, reaction_plan


def secret_sheet(side):
    return {"bonus": side.private.randrange(-3, 6), "physical": side.private.randrange(5, 30)}


def _roll(side, how, plan, *faces, visibility=None):
    how(plan.resolve, side.play.throws(plan, faces), visibility or plan.visibility)
    return side.play.last.id


def _d20(rng):
    return rng.randint(1, 20)


def a_hero_checks(side):
    hidden = side.open.random() < 0.6
    target = (side.private if hidden else side.open).randrange(5, 30)
    plan = check_plan(side.play, side.open.choice(side.heroes()).id, target, hidden, attributes=("body",))
    id = _roll(side, side.public, plan, _d20(side.open))
    side.public(correct, id, {"dice": str(_d20(side.open))})
    if hidden:
        side.secret(rule, id, {FIRST: side.private.choice(["blunder", "success"])}, "The rope frays")
    else:
        side.public(rule, id, {FIRST: "consequences"}, "The rope frays")
        side.public(checks.hand_over_narration, side.heroes()[0].id, f"{side.foes()[2].name} escapes")


def a_secret_bonus_counts(side):
    """The verdict is a listed effect, so the die decides it whatever the bonus."""
    one = side.open.choice(side.in_sight())
    effort = {"attributes": ("strength",), "modifier": side.private.randint(1, 3), "secret_modifier": True}
    plan = check_plan(side.play, one.id, side.private.randint(12, 16), skills={"Stealth": "full"}, **effort)
    _roll(side, side.public, plan, side.open.choice([1, 20]))


def the_party_checks(side):
    heroes = side.heroes()
    extra = [side.lurker()] * side.private.randrange(2)
    efforts = [Effort(who=one.id, attributes=("perception",)) for one in (*extra, *heroes)]
    plan = party_plan(side.play, efforts, step=side.private.randrange(5), hidden=True)
    _roll(side, side.public, plan, *(_d20(side.private) for _ in extra), *(_d20(side.open) for _ in heroes))


def a_hero_competes_with_someone_hidden(side):
    """Or only makes a check against a hidden target: the players cannot tell which."""
    sides = [Effort(who=one.id, attributes=("body",)) for one in (side.heroes()[0], side.lurker())]
    face = _d20(side.open)
    if side.private.random() < 0.5:
        _roll(side, side.public, compete_plan(side.play, sides), face, _d20(side.private))
    else:
        plan = check_plan(side.play, sides[0].who, hidden=True, attributes=("body",))
        _roll(side, side.public, plan, face)


def _roll_what_is_due(side, one):
    if not side.state.of(DueRoll, one.id):
        return
    if side.may_be_secretly_hurt(one):
        verdict = side.open.choice(["pass", "fail"])
        id = _roll(side, side.public, due_plan(side.play, one.id), verdict, visibility="verdict_only")
    else:
        id = _roll(side, side.public, due_plan(side.play, one.id), _d20(side.open))
    for out in side.state.of(Condition, one.id):
        if out.cause == id:
            # When it ends is a listed effect.
            side.secret(conditions.set_duration, out.id, "")


def an_attack_is_played_out(side):
    play, victim, unseen = side.play, side.open.choice(side.in_sight()), side.open.random() < 0.5
    attacker = (
        side.lurker() if unseen else side.open.choice([one for one in side.in_sight() if one != victim])
    )
    victims = (victim.id, *list({side.lurker().id} - {attacker.id}) * side.private.randrange(2))
    mental = side.open.random() < 0.3
    plan = check_plan(play, attacker.id, victims=victims, mental=mental)
    _roll(side, side.secret if unseen else side.public, plan, 20)
    chain, parent = side.state.all(chains.Chain)[-1].id, ""
    # How well a hit landed is a listed effect, which is told where the attack was.
    rating = side.private if unseen else side.open
    for _ in range(side.open.randrange(3)):
        effect = "weaken" if unseen else "none"
        hidden = reaction_plan(play, side.lurker().id, chain, parent, effect=effect, target=-9)
        _roll(side, side.secret, hidden, _d20(side.private))
        plan = reaction_plan(play, side.open.choice(side.heroes()).id, chain, parent, effect="none", target=1)
        _roll(side, side.public, plan, _d20(side.open))
        parent = side.state.all(chains.Link)[-1].id
        side.secret(chains.set_effect, parent, rating.choice(["weaken", "strengthen"]))
        if side.open.random() < 0.5:
            side.public(chains.set_effect, parent, "cancel")
            side.public(chains.set_effect, parent, "none")
    side.secret(edit_sheet, victim.id, "armour", rating.randrange(2))
    side.secret(hits.rate_hit, chain, victim.id, rating.choice(["barely", "very"]), mental)
    if side.open.random() < 0.2:
        side.public(hits.apply_tactical_result, hits.hit_on(side.state, chain, victim.id), "disarmed")
    else:
        side.public(apply_hit, chain, victim.id, side.open.randrange(5), "Arm", "disabled")
        _roll_what_is_due(side, victim)


def a_blow_is_taken_and_returned(side):
    """A hidden reactor who fails, or who answers nothing, leaves no trace in the riposte."""
    play, foe = side.play, side.open.choice(side.foes()).id
    victim, guard = (one.id for one in side.open.sample(side.heroes(), 2))
    _roll(side, side.public, check_plan(play, foe, side.private.randint(5, 15), victims=(victim,)), 20)
    chain = side.state.all(chains.Chain)[-1].id
    steps = side.open.choice([-1, 1])
    _roll(side, side.public, reaction_plan(play, guard, chain, effect="redirect", steps=steps, target=-99), 9)
    link = side.state.all(chains.Link)[-1].id
    _roll(side, side.public, check_plan(play, guard, -99, victims=(foe,), action_of=link), _d20(side.open))
    riposte = side.state.all(chains.Chain)[-1].id
    for _ in range(side.private.randrange(2)):
        _roll(
            side,
            side.secret,
            reaction_plan(play, side.lurker().id, riposte, effect="none"),
            _d20(side.private),
        )
    for each, target, aimed_at in ((riposte, foe, foe), (chain, guard, victim)):
        side.secret(edit_sheet, target, "armour", 0)
        hit = hits.hit_on(side.state, each, aimed_at)
        side.public(hits.apply_tactical_result, hit, "winded", side.open.randrange(2))
        _roll_what_is_due(side, play.who(target))


def a_sheet_is_edited(side):
    """Not the reflexes of those in sight: the order is a listed effect."""
    foe = side.private.choice(side.foes()).id
    side.secret(edit_sheet, side.anyone().id, "notes", "Is the heir")
    side.secret(edit_sheet, foe, "attributes", {"strength": side.private.randrange(4)})
    side.secret(edit_sheet, foe, "skills", {"Stealth": side.private.randrange(3)})
    side.secret(edit_sheet, side.lurker().id, "bonus", side.private.randrange(-3, 6))
    side.secret(reactions.prepare, side.anyone().id)


def someone_hidden_is_hit(side):
    play, one = side.play, side.lurker().id
    attacker = side.private.choice([each for each in (side.lurker(), *side.foes()) if each.id != one])
    _roll(side, side.secret, check_plan(play, attacker.id, -9, victims=(one,)), 20, visibility="gm_only")
    side.secret(apply_hit, side.state.all(chains.Chain)[-1].id, one, 12)
    damage = play.last.id
    roll = _roll(side, side.secret, due_plan(play, one), _d20(side.private))
    side.secret(correct, damage, {"amount": "2"})
    side.secret(side.private.choice([corrections.rejudge, corrections.clear_flag]), roll)


PLAIN_ROLLS, UNCOMPARED = ("check", "party", "compete"), ()
PUBLIC = [
    *(a_hero_checks, a_secret_bonus_counts, the_party_checks, a_hero_competes_with_someone_hidden),
    *[an_attack_is_played_out] * 3,
    a_blow_is_taken_and_returned,
]
SECRET = [a_sheet_is_edited, someone_hidden_is_hit]
