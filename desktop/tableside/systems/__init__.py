"""The games. Each is a folder whose `game` module offers `GAME`."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec

from tableside.table import dispatcher
from tableside.table.core.game import Game
from tableside.table.core.records import Record
from tableside.table.preparation.library import Character

GAME_IDS = ("machines-and-sorcery", "mechwarrior", "samsara", "enchanted-realms")


def package_name(game_id: str) -> str:
    return game_id.replace("-", "_")


def game(game_id: str) -> Game:
    """Loaded on demand, so that a campaign starts without the other games."""
    if game_id not in GAME_IDS:
        raise KeyError(game_id)
    found: Game = import_module(f"{__name__}.{package_name(game_id)}.game").GAME
    return found


def stock(game_id: str) -> Sequence[Character]:
    """The `FIGURES` of the game's `stock` module, if it has one."""
    module = f"{__name__}.{package_name(game_id)}.stock"
    return import_module(module).FIGURES if find_spec(module) else ()


def record_types(game_id: str) -> Sequence[type[Record]]:
    return dispatcher.record_types(game(game_id))


def titles() -> dict[str, str]:
    """Untranslated, by id."""
    return {game_id: game(game_id).title for game_id in GAME_IDS}
