import pytest

from tableside.systems.machines_and_sorcery import hits
from tableside.table.core.combatants import DueRoll, is_down
from tableside.table.core.house_rules import set_house_rule
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.people import chains, lineup, resistances
from tableside.table.rolls import corrections
from tableside.table.rolls.correction_form import correct
from tableside.table.rolls.harm import due_rolls
from tableside.table.rolls.values import FIRST, Answer
from tests.systems.ms_play import apply_hit, attack, check_plan, due_plan, hit_plan, react


@pytest.fixture
def cast(play):
    return play.add("Foe"), play.add("Ann", hero=True), play.add("Bob", hero=True, armour=1)


def unsettled(play, chain):
    return chains.unsettled(play.state, play.state.get(chains.Chain, chain))


def lands(play, chain, victim):
    """Applies a hit, reads whom it landed on, its rating and its dice from the log, and undoes it."""
    plan = hit_plan(play, chain, victim)
    entry = play.roll(plan, *[""] * len(plan.asks))
    landed = entry.subject, play.scores(entry)[FIRST].outcome.id, "".join(ask.dice for ask in plan.asks)
    play.table.undo()
    return landed


def test_a_failed_reaction_ends_its_branch_only(play, cast):
    foe, ann, bob = cast
    chain = attack(play, foe, ann)
    failed = react(play, ann, 1, chain)
    for who, parent in ((ann, ""), (foe, failed)):
        with pytest.raises(Refusal):
            react(play, who, 20, chain, parent)
    react(play, bob, 20, chain, effect="cancel")
    assert unsettled(play, chain) == []


def test_a_link_needs_its_action_check_and_follows_a_correction(play, cast):
    foe, ann, _bob = cast
    chain = attack(play, foe, ann)
    entry = play.roll(check_plan(play, ann, action_of=react(play, ann, 20, chain)), 2)
    assert unsettled(play, chain) == [ann]
    play.do(correct, entry.id, {"dice": "12"})
    assert unsettled(play, chain) == []


def test_the_last_redirect_counts_and_lands_on_the_reactor_by_default(play, cast):
    foe, ann, bob = cast
    chain = attack(play, foe, ann)
    react(play, ann, 20, chain, effect="redirect", to=foe)
    link = react(play, bob, 20, chain, effect="redirect")
    assert lands(play, chain, ann)[:2] == (bob, "barely")
    play.do(lineup.remove_combatants, [bob])
    assert lands(play, chain, ann)[0] == foe
    with pytest.raises(Refusal):
        play.do(chains.set_effect, link, "redirect")


def test_scenario_30_a_grenade_has_a_hit_for_each_victim(play, cast):
    foe, ann, bob = cast
    (cy,) = play.heroes("Cy")
    chain = attack(play, foe, ann, bob, cy)
    react(play, cy, 20, chain)
    assert [lands(play, chain, who)[2] for who in unsettled(play, chain)] == ["1d4+2", "1d3"]
    for who, damage in ((ann, 5), (bob, 2)):
        play.do(apply_hit, chain, who, damage)
    assert [(due.owner, due.value) for due in play.state.all(DueRoll)] == [(ann, 10), (bob, 13)]
    for who in (ann, cy):
        with pytest.raises(Refusal):
            play.do(apply_hit, chain, who, 5)


def test_a_link_for_everyone_is_added_up_with_armour_before_the_rating_is_held(play, cast):
    foe, ann, bob = cast
    chain = attack(play, foe, ann, bob)
    react(play, ann, 20, chain, effect="strengthen", everyone=True)
    for who in (ann, bob):
        play.do(hits.rate_hit, chain, who, "very", False)
    assert [lands(play, chain, who)[1] for who in (ann, bob)] == ["very", "very"]


@pytest.mark.parametrize("rating", ["not", "barely", "normally", "very"])
def test_damage_is_a_house_rule(play, cast, rating):
    foe, ann, _bob = cast
    play.do(set_house_rule, f"damage_{rating}", "3d6")
    chain = attack(play, foe, ann)
    play.do(hits.rate_hit, chain, ann, rating, False)
    assert lands(play, chain, ann)[2] == "3d6"


def test_a_hit_can_cost_a_limb_or_have_a_tactical_result(play, cast):
    foe, ann, bob = cast
    chain = attack(play, foe, ann, bob)
    play.do(apply_hit, chain, ann, 9, "Left arm", "lost")
    assert play.last.result.overridden
    assert play.who(ann).sheet["parts"] == [{"part": "Left arm", "state": "lost"}]
    play.do(hits.apply_tactical_result, hits.hit_on(play.state, chain, bob), "bowstring cut")
    assert (play.conditions(bob), play.left(bob)) == (["bowstring cut"], 15)


def test_a_mental_attack_opens_the_mind(play, cast):
    foe, _ann, bob = cast
    chain = attack(play, foe, bob, mental=True)
    assert lands(play, chain, bob)[1] == "normally"
    play.do(set_house_rule, "mental_armour", True)
    assert lands(play, chain, bob)[1] == "barely"
    play.do(apply_hit, chain, bob, 3)
    play.roll(due_plan(play, bob), 13)
    assert (play.left(bob), play.left(bob, "mental"), play.conditions(bob)) == (15, 12, ["mind open to Foe"])
    assert not is_down(play.state, bob)
    assert [say(label) for label in play.view.party[1].conditions] == ["mind open"]


def test_the_time_out_is_a_house_rule(play):
    ann, _bob = play.heroes("Ann", "Bob")
    play.do(set_house_rule, "rounds_per_point", 2)
    play.fight(2)
    play.hurt(ann, 5)
    play.roll(due_plan(play, ann), 11)
    play.next(2)
    assert is_down(play.state, ann)
    play.next()
    assert (play.turn.active, play.turn.round) == (ann, 4)


def test_sparing_healing_and_restoring(play, cast):
    _foe, ann, bob = cast
    play.hurt(ann, 4)
    play.do(resistances.spare, play.state.all(DueRoll)[0].id)
    play.hurt(ann, 9, heals=True)
    assert (play.left(ann), play.state.all(DueRoll)) == (15, ())
    play.hurt(bob, 20)
    play.roll(due_plan(play, bob), 1)
    assert (play.left(bob), is_down(play.state, bob)) == (-5, True)
    play.do(resistances.restore_party)
    assert (play.left(bob), is_down(play.state, bob)) == (15, False)


def test_scenario_31_corrected_damage_keeps_what_came_after(play, cast):
    _foe, ann, bob = cast
    damage = play.hurt(ann, 12)
    roll = play.roll(due_plan(play, ann), 9).id
    play.hurt(bob, 1)
    play.hurt(ann, 1)
    play.do(correct, damage, {"amount": "2"})
    assert (play.left(ann), play.left(bob), play.state.of(DueRoll, ann)[0].value) == (12, 14, 12)
    assert (play.entry(roll).flag, is_down(play.state, ann)) == (due_rolls.WOULD_CHANGE(value=13), True)
    play.do(corrections.rejudge, roll)
    assert (play.entry(roll).flag, is_down(play.state, ann)) == ("", False)


def test_damage_corrected_to_someone_else_takes_its_roll_along(play, cast):
    _foe, ann, bob = cast
    play.do(correct, play.hurt(ann, 4), {"who": bob})
    assert (play.left(ann), play.left(bob)) == (15, 11)
    assert [(due.owner, due.value) for due in play.state.all(DueRoll)] == [(bob, 11)]


def test_a_counterattack_is_a_link_and_opens_a_chain_of_its_own(play, cast):
    foe, ann, _bob = cast
    chain = attack(play, foe, ann)
    counter = check_plan(play, ann, victims=(foe,)).roll.choices
    entry = play.roll(play.plan(counter.but(link=Answer(chain=chain, victim=ann, effect="cancel"))), 15)
    assert [unsettled(play, one.id) for one in play.state.all(chains.Chain)] == [[], [foe]]
    play.do(correct, entry.id, {"dice": "2"})
    assert [unsettled(play, one.id) for one in play.state.all(chains.Chain)] == [[ann]]
