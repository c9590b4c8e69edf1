"""The same public events give the players the same screens, whatever the secrets behind them."""

import pkgutil
import sys
from importlib import import_module

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tableside import systems, table
from tableside.table import audience, disclosure
from tableside.table.combatants import resistance
from tableside.table.feed import Screen
from tableside.table.state import ACTIONS
from tests.table.play import Play
from tests.table.twins import run


@pytest.mark.parametrize("game_id", systems.GAME_IDS)
@settings(max_examples=30, phases=[Phase.generate])
@given(seed=st.integers(0, 2**32))
def test_secrets_never_show(game_id, seed):
    run([Play(systems.game(game_id)) for _ in range(2)], seed, 20)


def test_every_action_is_played():
    for package in (table, systems):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    called, earlier = set(), sys.getprofile()
    sys.setprofile(lambda frame, _event, _argument: called.add(frame.f_code))
    try:
        for game_id in systems.GAME_IDS:
            for seed in range(6):
                run([Play(systems.game(game_id))], seed, 20)
    finally:
        sys.setprofile(earlier)
    assert [action.__name__ for action in ACTIONS if action.__code__ not in called] == []


LEAKS = {
    "a fight": (audience, "in_open_combat", lambda state: state.one(audience.Spotlight).turn != ""),
    "a true name": (disclosure, "with_aliases", lambda _state, typed: typed),
    "someone hidden": (disclosure, "_is_hidden", lambda _state, _part: False),
    "secret damage": (table.resistances, "resistance", lambda *args, shown=False: resistance(*args)),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_a_planted_leak_is_found(monkeypatch, leak):
    monkeypatch.setattr(*LEAKS[leak])
    with pytest.raises(AssertionError, match=r"showed|the screens differ"):
        for seed in range(20):
            run([Play(systems.game(systems.GAME_IDS[0])) for _ in range(2)], seed, 20)


@pytest.mark.parametrize("game_id", systems.GAME_IDS)
@pytest.mark.parametrize("seed", range(2))
def test_a_file_undoes_redoes_and_reopens_to_the_same_state(on_disk, game_id, seed):
    play = on_disk(systems.game(game_id))
    run([play], seed, 15)
    played = play.state.records(), play.seen, play.table.ledger.entries(None, 9999)
    while play.table.undo():
        pass
    assert [record for record in play.state.records() if not isinstance(record, Screen)] == []
    assert play.table.ledger.entries(None, 1) == []
    play.reopen()
    while play.table.redo():
        pass
    assert (play.state.records(), play.seen, play.table.ledger.entries(None, 9999)) == played
    play.reopen()
    assert (play.state.records(), play.seen, play.table.ledger.entries(None, 9999)) == played
