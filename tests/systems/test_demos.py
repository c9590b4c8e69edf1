"""The demos: nothing that a newcomer tries first is certain, and every hint can be followed."""

from fractions import Fraction

import pytest

from tableside import systems
from tableside.table.core.combatants import Combatant
from tableside.table.core.records import Change, Edit
from tableside.table.dispatcher import demo_records
from tests.games import EVERY_GAME
from tests.table.play import MemoryLedger, Play


def demo(game_id, seed=0):
    game, ledger = systems.game(game_id), MemoryLedger()
    ledger._save(Change(None, [Edit(None, record) for record in demo_records(game)]))
    play = Play(game, ledger)
    play.table.rng.seed(seed)
    return play


def chance_to_pass(play, line):
    chances = play.say(line)["chances"]
    play.table.undo()
    return sum(Fraction(part) for outcome, part in chances.items() if outcome.endswith("success"))


def first_rolls(game_id, name):
    return {
        "machines-and-sorcery": [f"{name} check", f"{name} attacks", f"{name} reacts"],
        "samsara": [f"{name} simple vs {foe}" for foe in ("reeve", "guards", "sluice", "stalker")],
    }.get(game_id, [f"{name} check", f"{name} reacts"])


@pytest.mark.parametrize("game_id", systems.GAME_IDS)
def test_no_first_roll_is_certain_or_hopeless(game_id):
    play = demo(game_id)
    play.say("event: A door slams")
    people = [one for one in play.state.all(Combatant) if one.hero or game_id != "samsara"]
    lines = [line for one in people for line in first_rolls(game_id, f'"{one.label}"')]
    assert [line for line in lines if not 0 < chance_to_pass(play, line) < 1] == []


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game_id", EVERY_GAME)
def test_the_line_of_each_hint_follows_it(game_id, seed):
    play, changes = demo(game_id, seed), []
    play.table.listeners.append(changes.append)
    hints = play.state.game.hints()
    assert play.state.game.summary and len(hints) >= 4
    for hint in (one for one in hints if one.applies(play.state)):
        changes.clear()
        for _attempt in range(5):
            chances = play.say(hint.line)["chances"]
            # A roll of a game file may have only one outcome, or keep the dice that have fallen.
            is_settled = len(chances or {}) == 1 or play.last.inputs.get("choices", {}).get("kept")
            assert is_settled or "1" not in (chances or {}).values(), hint.line
            if any(map(hint.is_followed, changes)):
                break
        else:
            raise AssertionError(hint.line)
