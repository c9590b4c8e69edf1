"""Fights that are small enough to solve exactly, with rules that are written out here a second time."""

from collections import defaultdict
from itertools import product

import pytest
from pytest import approx

from tableside import systems
from tableside.systems.from_file.game import game_from
from tableside.table.core.combatants import Combatant, Condition
from tableside.table.core.house_rules import set_house_rule
from tableside.table.core.state import Refusal
from tableside.table.people import lineup
from tableside.table.preparation.attacks import prepare_attack
from tableside.table.time import extra_turns
from tableside.table.time.conditions import Effects, add_condition, set_duration, set_unconscious
from tests.forecast.arena import WITHIN, Arena


def duel(first, second):
    """Returns the chance that whoever begins wins, where each fells the other with this chance a turn."""
    return first / (1 - (1 - first) * (1 - second))


def solved(fighters, gangs_up):
    """Returns the party's wins by round, and each fighter's chance to fall.

    A fighter is (is a hero, points, chance to hit, sides of the damage die), and they act in order.
    """
    going_on, wins, falls = {tuple(one[1] for one in fighters): 1.0}, [], [0.0] * len(fighters)
    for _round in range(60):
        wins.append(0.0)
        for at, (hero, _points, hits, sides) in enumerate(fighters):
            after = defaultdict(float)
            for left, chance in going_on.items():
                rivals = [each for each, one in enumerate(fighters) if one[0] != hero and left[each]]
                least = min(left[each] for each in rivals)
                victims = [each for each in rivals if left[each] == least or not gangs_up[hero]]
                after[left] += chance * (1 - hits if left[at] else 1)
                for victim, face in product(victims if left[at] else (), range(1, sides + 1)):
                    part, now = chance * hits / len(victims) / sides, max(left[victim] - face, 0)
                    falls[victim] += part * (now == 0)
                    if now or len(rivals) > 1:
                        after[(*left[:victim], now, *left[victim + 1 :])] += part
                    elif hero:
                        wins[-1] += part
            going_on = after
    return wins, falls


def test_two_against_two_with_every_pair_of_tactics():
    fighters = [(True, 7, 0.6, 4), (False, 6, 0.55, 4), (True, 4, 0.7, 6), (False, 8, 0.65, 4)]
    arena = Arena("any")
    for at, (hero, points, hits, sides) in enumerate(fighters):
        weapon = {"modifier": round(hits * 20) - 11, "damage": f"d{sides}"}
        arena.armed("ABCD"[at], hero, weapon, hp=points, initiative=10 - at)
    answer = arena.forecast()
    exact = [
        solved(fighters, {True: one.party == "gang_up", False: one.foes == "gang_up"})
        for one in answer.tactics
    ]
    assert [one.party_wins for one in answer.tactics] == approx([sum(wins) for wins, _ in exact], abs=WITHIN)
    assert answer.party_wins.high - answer.party_wins.low > 0.1
    for hero, at in zip(answer.heroes, (0, 2), strict=True):
        chances = sorted(falls[at] for _, falls in exact)
        assert hero.falls == approx((chances[0], chances[-1]), abs=WITHIN)
    assert answer.won[:8] == approx([sum(wins[at] for wins, _ in exact) / 4 for at in range(8)], abs=0.01)
    assert (answer.fights, answer.undecided) == (10_000, 0)


def blow(left, hits, dodges, damage):
    """Returns the chance of what the victim has left while still up, in Machines and Sorcery."""
    after, lands = defaultdict(float), hits * (1 - dodges)
    for points, chance in left.items():
        after[points] += chance * (1 - lands)
        for amount in damage:
            after[points - amount] += chance * lands / len(damage) * min(max(points - amount, 0), 20) / 20
    return after


@pytest.mark.parametrize(
    ("armour", "swift", "heros_dodge", "foes_damage"),
    [(0, False, 0.6, (3, 4, 5, 6)), (1, False, 0.6, (1, 2, 3)), (0, True, 0.35, (3, 4, 5, 6))],
)
def test_a_duel_in_machines_and_sorcery(armour, swift, heros_dodge, foes_damage):
    arena = Arena("machines-and-sorcery")
    arena.brawler("Ann", True, 4, 6, 18, armour)
    arena.brawler("Thug", False, 8, 2, 24, swift=swift)
    hero, foe, wins = {18: 1.0}, {24: 1.0}, 0
    for _round in range(100):
        was_up, foe = sum(foe.values()), blow(foe, 0.5, 0.4, (3, 4, 5, 6))
        wins += (was_up - sum(foe.values())) * sum(hero.values())
        hero = blow(hero, 0.7, heros_dodge, foes_damage)
    assert arena.wins() == approx(wins, abs=WITHIN)


@pytest.mark.parametrize(("way", "begins"), [("once", 280 / 400), ("sides", 210 / 400)])
def test_initiative_that_is_still_to_be_rolled(way, begins):
    text = systems.shipped_file("fifth-edition").read_text("utf-8").replace('"once"', f'"{way}"')
    arena = Arena(game_from(text))
    arena.armed("Ann", True, {"bonus": 7, "damage": "1"}, hp=1, initiative=4)
    arena.armed("Rat", False, {"bonus": 5, "damage": "1"}, hp=1)
    # The hero wins a tie: with +4, that is 264 of the 400 pairs and 16 ties.
    assert arena.wins() == approx(begins * duel(0.9, 0.8) + (1 - begins) * (1 - duel(0.8, 0.9)), abs=WITHIN)


def test_initiative_that_is_rolled_each_round():
    text = systems.shipped_file("fifth-edition").read_text("utf-8").replace('"once"', '"each_round"')
    arena = Arena(game_from(text))
    arena.armed("Ann", True, {"bonus": 20, "damage": "1"}, hp=2, ac=2, initiative=4)
    arena.armed("Rat", False, {"bonus": 20, "damage": "1"}, hp=2, ac=2)
    arena.say("start fight", "initiative 20 1")
    # Only a 1 misses, and each needs two hits. So the order counts only once both have been hit.
    hit, miss = 0.95, 0.05
    last_blow = (0.7 * hit + 0.3 * miss * hit) / (1 - miss**2)
    ahead, behind = ((hit * sure + miss * hit * last_blow) / (1 - miss**2) for sure in (1, 0))
    exact = (hit**2 * last_blow + hit * miss * (ahead + behind)) / (1 - miss**2)
    assert arena.wins() == approx(exact, abs=WITHIN)


@pytest.fixture
def even():
    """Two who hit half the time and fell with one hit. It is the hero's turn."""
    arena = Arena("any")
    arena.ann = arena.armed("Ann", True, {"modifier": -1, "damage": "1"}, hp=1, initiative=9)
    arena.rat = arena.armed("Rat", False, {"modifier": -1, "damage": "1"}, hp=1, initiative=5)
    arena.fight()
    return arena


def test_it_goes_on_from_the_turn_that_is_under_way(even):
    assert even.wins() == approx(2 / 3, abs=WITHIN)
    even.say("ann strike rat 2")
    assert even.wins() == approx(1 / 3, abs=WITHIN)
    even.next()
    assert even.wins() == approx(1 / 3, abs=WITHIN)
    even.say("rat strike ann 2")
    assert even.wins() == approx(2 / 3, abs=WITHIN)


def test_damage_that_waits_is_dealt_first(even):
    even.armed("Wolf", False, {"modifier": 9, "damage": "d2"}, hp=1)
    even.say("temporary ann 1", "wolf strike ann 15")
    even.do(lineup.set_away, [even.rat], True)
    # Half the time the 2 fells Ann. Otherwise she has one try, since the wolf cannot miss.
    assert even.wins() == approx(1 / 4, abs=WITHIN)


def test_an_extra_turn_is_another_attack(even):
    even.do(extra_turns.add_extra_turn, even.rat)
    assert even.order == ["Ann", "Rat"]
    assert even.wins() == approx(duel(1 / 2, 3 / 4), abs=WITHIN)


def test_a_condition_deals_its_damage_each_turn(even):
    even.do(add_condition, [even.rat], "burning", effects=Effects(damage="d2-1"))
    assert even.wins() == approx(duel(3 / 4, 1 / 2), abs=WITHIN)


@pytest.mark.parametrize(("lasts", "turns_missed"), [("1 round", 1), ("2 rounds", 2), ("12 s", 2)])
def test_someone_who_wakes_fights_on(even, lasts, turns_missed):
    bob = even.armed("Bob", True, {"modifier": 9, "damage": "1"}, hp=1, initiative=1)
    even.say("temporary rat 9", "temporary ann 99")
    even.do(set_unconscious, [bob], True)
    even.do(set_duration, even.state.of(Condition, bob)[0].id, lasts)
    answer = even.forecast()
    assert answer.heroes[1].is_down
    assert answer.heroes[1].falls == (1, 1)
    # Ten hits are needed, and at most Ann's land until Bob is up.
    assert next(at for at, share in enumerate(answer.won, 1) if share) == -(-(10 + turns_missed) // 2)


def test_secret_damage_and_the_hidden_count(even):
    even.say("temporary ann 1", "hide rat")
    assert even.wins() == approx(8 / 9, abs=WITHIN)
    even.hurt(even.ann, 1, "hp", secret=True)
    assert even.wins() == approx(2 / 3, abs=WITHIN)


def test_a_hit_and_a_roll_that_wait_in_machines_and_sorcery():
    arena = Arena("machines-and-sorcery")
    ann = arena.brawler("Ann", True, 4, 6, 10)
    arena.brawler("Thug", False, 4, 2, 10)
    arena.fight()
    arena.say("ann strike thug 20")
    assert arena.forecast().won[0] == approx(0.6 * 0.725, abs=WITHIN)
    arena.say("thug reacts 1")
    assert arena.forecast().won[0] == approx(0.725, abs=WITHIN)
    arena.say("hit thug 2")
    assert arena.forecast().won[0] == approx(0.6, abs=WITHIN)
    arena.say("thug 1")
    arena.hurt(ann, 9)
    assert arena.forecast().lost[0] > 0.95


def test_house_rules_count():
    arena = Arena("machines-and-sorcery")
    arena.brawler("Ann", True, 4, 6, 10)
    arena.brawler("Thug", False, 4, 2, 10)
    arena.do(set_house_rule, "damage_normally", "50")
    assert arena.wins() == approx(duel(0.5 * 0.6, 0.5 * 0.4), abs=WITHIN)


@pytest.mark.parametrize(("is_hero", "falls_at_once"), [(True, 0), (False, 4850 / 3**8)])
def test_a_fate_hero_takes_consequences_and_a_foe_does_not(is_hero, falls_at_once):
    arena = Arena("fate-dice")
    arena.armed("Ann", is_hero, {"modifier": -30}, physical=1)
    arena.armed("Ogre", not is_hero, {"modifier": 3}, physical=30)
    answer = arena.forecast()
    # Two shifts are too many for one box, and 4850 of the falls of eight dice come to -1 or more.
    assert answer.won[0] + answer.lost[0] == approx(falls_at_once, abs=WITHIN)


def test_an_attack_that_its_victim_rolls_against():
    arena = Arena("fifth-edition")
    arena.armed("Ann", True, {"target": 16, "damage": "2", "half": True}, "save", hp=1, initiative=30)
    arena.armed("Rat", False, {"bonus": -1, "damage": "1"}, hp=2)
    assert arena.wins() == approx(0.75 + 0.25 * 0.5, abs=WITHIN)


def test_a_file_with_no_rule_for_falling_fells_at_zero():
    text = systems.shipped_file("any").read_text("utf-8")
    arena = Arena(game_from("\n".join(one for one in text.splitlines() if not one.startswith("after_"))))
    arena.armed("Ann", True, {"modifier": -1, "damage": "1"}, hp=1, initiative=9)
    arena.armed("Rat", False, {"modifier": -1, "damage": "1"}, hp=1, initiative=5)
    assert arena.wins() == approx(2 / 3, abs=WITHIN)
    assert "no rule for falling" in " ".join(arena.forecast().assumptions)


def test_the_attack_that_does_most_harm_is_used_and_a_spell_for_several_comes_last():
    arena = Arena("fifth-edition")
    arena.say("add hero Ann", "add Orc")
    ann = arena.state.all(Combatant)[0]
    for name, roll, weapon in (
        ("Fireball", "save", {"damage": "8d6"}),
        ("Dagger", "attack", {"bonus": 9, "damage": "d4"}),
        ("Greatsword", "attack", {"bonus": 5, "damage": "2d6"}),
        ("Wild swing", "attack", {"bonus": -9, "damage": "3d6"}),
    ):
        arena.do(prepare_attack, ann, name, arena.choices(roll, weapon))
    assert arena.forecast().attacks["Ann"] == "Greatsword"


def test_heroes_who_are_alike_are_in_the_same_danger():
    arena = Arena("any")
    for name in "ABC":
        arena.armed(name, True, {"damage": "1"}, hp=3, initiative=1)
    arena.armed("Ogre", False, {"damage": "2"}, hp=6, initiative=9)
    first, *others = (one.falls for one in arena.forecast().heroes)
    assert others == [approx(first, abs=2 * WITHIN)] * 2


def test_someone_who_cannot_act_makes_no_attack_while_that_lasts(even):
    even.say("rat is stunned for 1 round")
    assert even.wins() == approx(1 / 2 + 1 / 2 * 2 / 3, abs=WITHIN)


def test_a_condition_that_the_rules_do_not_know_is_named(even):
    even.say("rat is stunned", "ann is dazed")
    assert list(even.forecast().warnings()) == ["Not counted, since the rules do not know it: dazed."]


def test_an_attack_that_fells_by_counting_wounds():
    wounds = '[{ counter = "wounds", add = 1 }, { when = "victim_wounds >= 1", state = "down" }]'
    text = systems.shipped_file("any").read_text("utf-8").replace('{ damage = "damage" }', wounds)
    arena = Arena(game_from(text.replace("[initiative]", "[counters]\nwounds = {}\n[initiative]")))
    arena.armed("Ann", True, {"modifier": -1}, initiative=9)
    arena.armed("Rat", False, {"modifier": -1}, initiative=5, wounds=1)
    assert arena.wins() == approx(8 / 9, abs=WITHIN)


def test_it_says_who_cannot_attack_and_when_a_fight_does_not_end():
    arena = Arena("any")
    arena.add("Ann", hero=True, hp=500)
    rat = arena.add("Rat")
    with pytest.raises(Refusal, match="Nobody has an attack"):
        arena.forecast()
    arena.do(lineup.remove_combatants, [rat])
    arena.armed("Wolf", False, {"damage": "1"})
    assert list(arena.forecast().warnings()) == [
        "Without an attack that can fell anyone: Ann.",
        ">99% of the fights were not over after 100 rounds, and do not count as won.",
    ]


def test_a_fight_that_is_over_or_too_large_has_no_forecast(even):
    even.add("Bat", 30)
    even.add("Cat", 29)
    with pytest.raises(Refusal, match="at most 60 fighters"):
        even.forecast()
    even.hurt(even.ann, 1, "hp")
    with pytest.raises(Refusal, match="No hero is up"):
        even.forecast()
