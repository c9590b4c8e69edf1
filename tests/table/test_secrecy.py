"""The same public events give the players the same screens, whatever the secrets behind them.

TABLESIDE_SECRECY_SCALE=N plays N times as many campaigns.
"""

import os
import pkgutil
import sys
from heapq import heappush
from importlib import import_module

import pytest
from msgspec import structs

from tableside import systems
from tableside.exchange.export import for_players
from tableside.table.charts import resistance_history
from tableside.table.core.combatants import resistance
from tableside.table.core.player_view import Meter
from tableside.table.core.state import ACTIONS
from tableside.table.people import resistances
from tableside.table.rolls.harm import damage
from tableside.table.secrecy import disclosure
from tableside.table.stage import held_text, players_screen
from tableside.table.time import turns
from tableside.ui.player.window import PlayerWindow
from tests.table.eyes import Paced, Pixels, view
from tests.table.play import Play
from tests.table.twins import run

SCALE = int(os.environ.get("TABLESIDE_SECRECY_SCALE", "1"))
MOVES = 20


def each_game(seeds, files=(), seeds_for_a_file=1):
    """Runs a test for each built-in game with so many seeds, and for these games from files with fewer."""
    counts = dict.fromkeys(systems.GAME_IDS, seeds) | dict.fromkeys(files, seeds_for_a_file)
    cases = [(seed, id) for id, count in counts.items() for seed in range(count * SCALE)]
    return pytest.mark.parametrize(("seed", "game_id"), cases)


def export(play):
    return play.exports


def twins(game_id):
    return [Play(systems.game(game_id)) for _ in range(2)]


@pytest.fixture
def pixels(qapp):
    windows = [Pixels(), Pixels()]
    yield windows
    for each in windows:
        each.close()


@each_game(10, systems.FILE_IDS, 2)
def test_the_views_are_equal(game_id, seed):
    run(twins(game_id), seed, MOVES, [[view]] * 2)


@pytest.fixture
def paced(qapp):
    windows = [Paced(), Paced()]
    yield [[each] for each in windows]
    for each in windows:
        each.close()


@each_game(3, ["fifth-edition"])
def test_the_steps_back_to_rest_are_equal(paced, game_id, seed):
    run(twins(game_id), f"clock {seed}", MOVES, paced)


def test_a_secret_that_gives_a_result_more_time_is_found(paced, monkeypatch):
    def restart_at_any_change(eye, play):
        if getattr(eye, "state", None) is not play.state:
            eye.state = play.state
            eye.window.pacing.follow(structs.replace(play.view, arrivals=0))
            eye.window.pacing.follow(play.view)
        eye.window.show_view(play.view)
        return eye.window.on_show.foreground if eye.seconds % 24 == 0 < eye.seconds else None

    monkeypatch.setattr(Paced, "__call__", restart_at_any_change)
    with pytest.raises(AssertionError, match="the screens differ"):
        for seed in range(20):
            run(twins(systems.GAME_IDS[0]), seed, MOVES, paced)


@each_game(2, ["fifth-edition", "fate-dice"])
def test_the_exports_are_equal(game_id, seed):
    run(twins(game_id), f"exports {seed}", MOVES // 2, [[export]] * 2)


@each_game(1, ["fifth-edition"])
def test_views_pixels_and_exports_are_equal_with_real_files(on_disk, pixels, game_id, seed):
    plays = [on_disk(systems.game(game_id)) for _ in pixels]
    run(plays, f"files {seed}", MOVES // 4, [[view, export, window] for window in pixels])


def unplayed(actions, rounds):
    """Plays until each has been taken, or for long enough to say that it never will be."""
    missing = {action.__code__: f"{action.__module__}.{action.__name__}" for action in actions}
    earlier = sys.getprofile()
    sys.setprofile(lambda frame, _event, _argument: missing.pop(frame.f_code, None))
    try:
        for seed in range(rounds):
            for game_id in systems.GAME_IDS:
                if missing:
                    run([Play(systems.game(game_id))], seed, None, [[]])
    finally:
        sys.setprofile(earlier)
    return sorted(missing.values())


def test_an_action_without_a_move_is_named():
    def forgotten(draft):
        return draft

    assert unplayed([turns.next_turn, forgotten], 1) == [f"{__name__}.forgotten"]


def test_every_action_is_played():
    for package in ("table", "systems", "exchange"):
        for module in pkgutil.walk_packages(
            import_module(f"tableside.{package}").__path__, f"tableside.{package}."
        ):
            import_module(module.name)
    assert unplayed(ACTIONS, 20) == [], "give each a move: see twins.py"


def _add_with_gaps(story, shown_at, id, told):
    heappush(story._cards, (shown_at, id, told._replace(card=structs.replace(told.card, notes=(str(id),)))))


def _true_meters(state, one):
    return tuple(Meter(bar.hue, bar.text, bar.fill, bar.hue) for bar in resistances.bars(state, one))


def _true_resistance(state, one, track, shown=False):
    return resistance(state, one, track)


def _always_repaint(window, view):
    window.view = view
    window._scene = None
    window.update()


IN_CARDS = {
    "a true name": (held_text, "mentions", lambda _typed, _among: []),
    "someone hidden": (disclosure._Known, "is_hidden", lambda _known, _part: False),
}
ON_SCREEN = {
    "a fight": (
        players_screen,
        "in_open_combat",
        lambda state: state.one(players_screen.Spotlight).turn != "",
    ),
    "secret damage": (resistances, "resistance", _true_resistance),
    "secret damage on a card": (
        damage,
        "points",
        lambda state, one, track, shown=False: resistances.points(state, one, track),
    ),
}
LEAKS = {
    "view": IN_CARDS | ON_SCREEN,
    "pixels": {
        "a true name": IN_CARDS["a true name"],
        "a repaint": (PlayerWindow, "show_view", _always_repaint),
    },
    "export": IN_CARDS
    | {
        "gaps": (for_players._Story, "add", _add_with_gaps),
        "plotted secret damage": (resistance_history, "public_meters", _true_meters),
    },
}


@pytest.mark.parametrize(("eye", "leak"), [(eye, leak) for eye in LEAKS for leak in LEAKS[eye]])
def test_each_comparison_alone_finds_a_planted_leak(monkeypatch, pixels, eye, leak):
    monkeypatch.setattr(*LEAKS[eye][leak])
    eyes = [[{"view": view, "export": export, "pixels": window}[eye]] for window in pixels]
    # Every look exports the whole play, and many short plays find this leak ten times sooner.
    moves = 4 if leak == "plotted secret damage" else MOVES
    with pytest.raises(AssertionError, match=r"showed|repainted|the screens differ"):
        for seed in range(80):
            run(twins(systems.GAME_IDS[0]), seed, moves, eyes)
