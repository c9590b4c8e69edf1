"""What a suspicious player would look for, with the right answer written out."""

import pytest

from tableside import systems
from tableside.dice import parse, throw
from tableside.systems.machines_and_sorcery.records import Effort
from tableside.systems.samsara.contest import contests
from tableside.systems.samsara.records import Actor
from tableside.table.core.combatants import Combatant, Condition
from tableside.table.core.house_rules import set_house_rule
from tableside.table.core.messages import joined, say
from tableside.table.people import chains, lineup
from tableside.table.rolls.correction_form import correct
from tableside.table.secrecy.disclosure import in_public
from tableside.table.secrecy.wordings import Wordings
from tableside.table.stage import modes, reveals, scenes, waiting
from tableside.table.time import conditions
from tests.systems.ms_play import attack, check_plan, compete_plan, reaction_plan
from tests.table.play import roll_free_dice


def roll(play, who, description="", visibility="verdict_only"):
    play.do(roll_free_dice, who, parse("3"), description, throw(parse("3"), "", play.table.rng), visibility)
    return play.last.id


@pytest.mark.parametrize("open_combat", [False, True])
def test_a_withheld_result_leaves_no_gap_in_numbering(play, open_combat):
    play.do(set_house_rule, "open_combat", open_combat)
    play.fight(0)
    play.do(modes.set_mode, "frozen")
    first, _second, third = play.add("Guard", 3)
    withheld, _kept = roll(play, first), roll(play, third)
    play.do(waiting.withhold, [withheld])
    play.do(lineup.set_hidden, [first], True)
    play.do(modes.set_mode, "live")
    assert play.record == "The fight begins\n" * open_combat + "Guard 2 rolls\n"


@pytest.mark.parametrize("mode", ["live", "frozen"])
def test_a_late_reveal_comes_last(play, mode):
    (ann,) = play.heroes("Ann")
    old = roll(play, ann, "old", "gm_only")
    play.do(modes.set_mode, mode)
    roll(play, ann, "new", "public")
    play.do(reveals.reveal, old)
    play.do(modes.set_mode, "live")
    assert play.record == "Ann rolls 3: new · 3\nAnn rolls 3: old · 3\n"


@pytest.mark.parametrize("values", [{"text": "Arm wrestling"}, {"dice": "13"}])
def test_a_correction_does_not_publish_the_past_of_someone_revealed(play, values):
    ann, spy = play.add("Ann", hero=True), play.add("Spy", hidden=True)
    entry = play.roll(compete_plan(play, [Effort(who=ann), Effort(who=spy)]), 12, 3)
    assert play.record == "Ann makes a check · 12\n"
    play.do(lineup.set_hidden, [spy], False)
    play.do(correct, entry.id, values)
    assert play.record.splitlines()[1:] == ["Spy appears"]
    assert "Spy" not in repr((play.record.splitlines()[0], play.view.cards[1:], play.view.stories[1:]))
    play.do(reveals.reveal, entry.id)
    assert "Spy 3" in play.record


def test_a_corrected_attack_does_not_name_a_victim_revealed_since(play):
    ann, spy = play.add("Ann", hero=True), play.add("Spy", hidden=True)
    entry = play.roll(check_plan(play, ann, victims=(spy,)), 12)
    play.do(lineup.set_hidden, [spy], False)
    play.do(correct, entry.id, {"dice": "13"})
    assert play.record.startswith("Ann attacks · 13")


def test_a_waiting_result_keeps_an_alias_that_is_dropped_later(play):
    vampire = play.add("Orlov", alias="Old man")
    play.do(modes.set_mode, "frozen")
    id = roll(play, vampire)
    play.do(lineup.set_alias, [vampire], "")
    play.do(waiting.release, [id])
    assert play.record == "Old man rolls\n"


@pytest.mark.parametrize("leave", [(lineup.set_hidden, True), (lineup.remove_combatants,)])
def test_text_on_show_keeps_the_alias_of_someone_who_leaves(play, leave):
    vampire, (ann,) = play.add("Orlov", alias="Old man"), play.heroes("Ann")
    play.do_aliased(conditions.add_condition, [ann], "bitten by Orlov")
    play.do(leave[0], [vampire], *leave[1:])
    play.do(scenes.start_scene, "Road")
    assert play.view.party[0].conditions == ("bitten by Old man",)
    play.do(conditions.end_condition, play.state.of(Condition, ann)[0].id)
    play.do(scenes.start_scene, "Inn")
    assert play.state.one(Wordings).altered == {}


def test_the_public_chain_shows_effects_but_not_a_secret_counter(play):
    (ann, bob), thug, spy = play.heroes("Ann", "Bob"), play.add("Thug"), play.add("Spy", hidden=True)
    chain = attack(play, thug, ann)

    def link(who, parent, effect):
        play.roll(reaction_plan(play, who, chain, parent, effect=effect, target=1), 20)
        return play.state.all(chains.Link)[-1].id, [
            say(one.line.verdict) for one in play.view.stories[0].steps
        ]

    shield, shown = link(bob, "", "redirect")
    assert shown == ["takes the blow"]
    assert link(spy, shield, "cancel")[1] == ["takes the blow"]
    assert link(thug, shield, "cancel")[1] == ["is foiled", "stops it"]


def samsara_roll(on_disk, hero_rolls, face, visibility=None):
    play = on_disk(systems.game("samsara"))
    sides = [Actor(who=play.add("Ann", hero=True), other=2), Actor(who=play.add("Foe"), other=1)]
    contest = contests.proposed(play.state, *(sides if hero_rolls else sides[::-1]), "physical")
    plan = play.plan(contest.but(roller=0).next_roll("contest"))
    assert (visibility or plan.visibility) in plan.allowed
    return play.roll(plan, face, visibility=visibility).card


@pytest.mark.parametrize(
    ("hero_rolls", "face", "tone"),
    [(True, 12, "good"), (True, 1, "bad"), (False, 12, "good"), (False, 1, "bad")],
)
def test_samsara_ticks_a_success_whoever_rolls_it(on_disk, hero_rolls, face, tone):
    assert samsara_roll(on_disk, hero_rolls, face).tone == tone


def test_samsara_s_hidden_target_is_the_opposition(on_disk):
    card = samsara_roll(on_disk, True, 5, "target_hidden")
    assert (card.lines[0].total, card.lines[0].target, card.verdict, card.meters) == (7, "", "", ())


def test_a_list_of_hidden_people_is_someone(play):
    spies = play.add("Spy", 2)
    play.do(lineup.set_hidden, spies, True)
    listed = joined((play.state.get(Combatant, id).person for id in spies), ", ")
    assert in_public(play.state, listed) == in_public(play.state, play.state.get(Combatant, spies[0]).person)
