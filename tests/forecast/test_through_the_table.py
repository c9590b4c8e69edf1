"""The same fight, forecast and played action by action as a GM would. Both sides gang up."""

import os
from copy import copy
from itertools import product
from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest

from tableside import systems
from tableside.forecast.fights import Fights
from tableside.forecast.forecasting import forecast
from tableside.forecast.lineup import Lineup, scene_of
from tableside.forecast.question import about_an_encounter
from tableside.forecast.steps import Steps
from tableside.table.core.combatants import DueRoll, is_down
from tableside.table.core.timeline import in_order
from tableside.table.dispatcher import Table, demo_records
from tableside.table.preparation.encounters import Encounter, edit_encounter, start_encounter
from tableside.table.rolls.harm.app_rolls import make_due_rolls
from tableside.table.time.ways import awaits_initiative
from tests.forecast.arena import Arena
from tests.table.play import MemoryLedger

FIGHTS = int(os.environ.get("TABLESIDE_TABLE_FIGHTS", "60"))


def machines_and_sorcery(arena):
    arena.brawler("Ann", True, 9, 3, 15, armour=1)
    arena.brawler("Bob", True, 8, 1, 17)
    arena.brawler("Thug", False, 10, 2, 18, swift=True)
    arena.brawler("Wolf", False, 9, 0, 16)


def fifth_edition(arena):
    arena.armed("Ann", True, {"bonus": 5, "damage": "d8+2"}, hp=6, ac=12, dexterity=16)
    arena.armed("Bob", True, {"bonus": 4, "damage": "d6+2", "advantage": True}, hp=11, ac=13)
    arena.armed("Thug", False, {"bonus": 4, "damage": "2d4+1"}, hp=9, ac=12)
    arena.armed("Wolf", False, {"bonus": 5, "damage": "d6+1"}, hp=10, ac=11, dexterity=14)


def percentile(arena):
    arena.armed("Ann", True, {"chance": 70, "damage": "d8"}, hp=9, dexterity=70)
    arena.armed("Bob", True, {"chance": 60, "damage": "d10"}, hp=8, constitution=30, dexterity=40)
    arena.armed("Thug", False, {"chance": 65, "damage": "d6+1"}, hp=7, armour=1)
    arena.armed("Wolf", False, {"chance": 60, "damage": "d6"}, hp=8, dexterity=60)


def moves(arena):
    arena.armed("Ann", True, {"damage": "d8"}, hp=7, armour=1)
    arena.armed("Bob", True, {"damage": "d6", "modifier": 2, "piercing": True}, hp=8)
    arena.armed("Thug", False, {"damage": "d6"}, "strike", hp=5, armour=1)
    arena.armed("Wolf", False, {"damage": "d4"}, "strike", hp=5)


def make_what_is_due(arena):
    while dues := arena.state.all(DueRoll):
        arena.do(make_due_rolls, dues[:1], arena.table.rng)


def attack(arena, attacker, victim):
    arena.say(f"{attacker.name} strike {victim.name}")
    if arena.state.game.id == "machines-and-sorcery" and arena.last.result.passed:
        arena.say(f"{victim.name} reacts")
        if not arena.last.result.passed:
            arena.say(f"hit {victim.name}")


def play_through(start, rng):
    """Returns whether the party won, the rounds that it took, and whether each hero fell."""
    arena, ledger = copy(start), MemoryLedger()
    ledger.begin_with(start.state.records())
    arena.table = Table(start.state.game, ledger, rng, start.table.now)
    everyone, fallen, track = in_order(arena.state), set(), arena.state.game.tracks[0].id

    def up(hero):
        return [one for one in everyone if one.hero == hero and not is_down(arena.state, one.id)]

    arena.say("start fight")
    if awaits_initiative(arena.state):
        arena.say("initiative")
    while True:
        make_what_is_due(arena)
        if (active := arena.turn.active) and not is_down(arena.state, active):
            one = arena.who(active)
            attack(
                arena, one, min(up(not one.hero), key=lambda each: (arena.left(each.id, track), rng.random()))
            )
            make_what_is_due(arena)
        fallen.update(one.id for one in everyone if is_down(arena.state, one.id))
        if not (up(True) and up(False)):
            return bool(up(True)), arena.turn.round, *(one.id in fallen for one in everyone if one.hero)
        arena.next()


@pytest.mark.parametrize("cast", [machines_and_sorcery, fifth_edition, percentile, moves])
def test_the_forecast_agrees_with_the_table(cast):
    arena, count = Arena(cast.__name__.replace("_", "-")), 100_000
    cast(arena)
    lineup, numbers = Lineup(scene_of(arena.question)), np.random.default_rng(0)
    tally = Fights(lineup, Steps(lineup, numbers), numbers, count, "gang_up", "gang_up").play()
    rounds = sum(at * sum(ends) for at, ends in enumerate(zip(tally.won, tally.lost, strict=True), 1))
    rng = Random(1)
    played = list(zip(*(play_through(arena, rng) for _fight in range(FIGHTS)), strict=True))
    for total, results in zip((sum(tally.won), rounds, *tally.falls), played, strict=True):
        print(f"{cast.__name__}: forecast {total / count:.3f}, table {fmean(results):.3f}")
        assert total / count == pytest.approx(fmean(results), abs=3 * stdev(results) / FIGHTS**0.5)


def demo(game_id):
    game, ledger = systems.game(game_id), MemoryLedger()
    ledger.begin_with(demo_records(game))
    return Arena(game, ledger)


@pytest.mark.parametrize(
    ("game_id", "foes_stay"), list(product(["machines-and-sorcery", "any"], [False, True]))
)
def test_an_encounter_is_forecast_as_it_will_be_once_started(game_id, foes_stay):
    arena = demo(game_id)
    arena.do(edit_encounter, (id := arena.state.all(Encounter)[0].id), "foes_stay", foes_stay)
    records = arena.state.records()
    ahead = forecast(about_an_encounter(arena.state, arena.state.get(Encounter, id)))
    assert arena.state.records() == records
    arena.say("end fight")
    arena.do(start_encounter, id)
    started = arena.forecast()
    assert (ahead.tactics, ahead.heroes, ahead.attacks) == (started.tactics, started.heroes, started.attacks)


@pytest.mark.parametrize("game_id", systems.GAME_IDS + systems.FILE_IDS)
def test_every_demo_has_a_forecast_or_says_that_its_game_has_no_attack(game_id):
    arena = demo(game_id)
    if game_id in ("mechwarrior", "samsara", "enchanted-realms", "action-pool"):
        assert arena.question.startswith(f"{arena.state.game.title} has no attack")
    else:
        answer = arena.forecast()
        assert (len(answer.heroes), list(answer.warnings())) == (4, [])
