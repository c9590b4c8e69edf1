"""The registry of games. Each built-in game is a folder here, whose `game` module offers `GAME`."""

import pkgutil
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

from tableside import table
from tableside.paths import resource
from tableside.table.core.game import Game
from tableside.table.preparation.library import Character

if TYPE_CHECKING:
    from tableside.systems.from_file.game import FileGame

GAME_IDS = ("machines-and-sorcery", "mechwarrior", "samsara", "enchanted-realms")
"""The built-in games. `ids` lists every game that is registered."""
FILE_IDS = ("any", "fifth-edition", "percentile", "moves", "action-pool", "fate-dice")
"""The games that ship as files."""
EMBEDDED = "game-file"
"""What a campaign calls its game, where it holds that game's file."""


class _Loaders(NamedTuple):
    game: Callable[[], Game]
    stock: Callable[[], Sequence[Character]]


_REGISTRY: dict[str, _Loaders] = {}


def register(
    game_id: str, load: Callable[[], Game], stock: Callable[[], Sequence[Character]] = tuple
) -> None:
    """Adds a game to the registry. `load` is called once, on first use, and declares the game's phrases."""
    if game_id in _REGISTRY:
        raise ValueError(f"two games have the id {game_id}")
    _REGISTRY[game_id] = _Loaders(cache(load), stock)


def register_folder(game_id: str) -> None:
    """Adds the game whose code is in the folder here that is named after it."""
    package = f"{__name__}.{package_name(game_id)}"

    def load() -> Game:
        _import_whole(package)
        found: Game = import_module(f"{package}.game").GAME
        return found

    def figures() -> Sequence[Character]:
        module = f"{package}.stock"
        return import_module(module).FIGURES if find_spec(module) else ()

    register(game_id, load, figures)


def register_file(game_id: str) -> None:
    """Adds the game whose file is among the resources."""

    def load() -> "FileGame":
        _import_whole(f"{__name__}.from_file")
        from tableside.systems.from_file.document import text_of
        from tableside.systems.from_file.game import game_from

        return game_from(text_of(resource("games", f"{game_id}.tableside-game")))

    register(game_id, load, lambda: load().stock)


def package_name(game_id: str) -> str:
    return game_id.replace("-", "_")


def ids() -> tuple[str, ...]:
    return tuple(_REGISTRY)


def game(game_id: str) -> Game:
    """Loads a registered game, with every phrase that a campaign of it can hold."""
    _import_whole(table.__name__)
    return _REGISTRY[game_id].game()


def find(game_id: str) -> Game | None:
    """Loads a game as `game` does, or returns None if none has that id."""
    game_id = FILE_IDS[0] if game_id == EMBEDDED else game_id
    return game(game_id) if game_id in _REGISTRY else None


def stock(game_id: str) -> Sequence[Character]:
    """Returns the figures that a game's library starts with."""
    return _REGISTRY[game_id].stock()


def titles() -> dict[str, str]:
    """Returns the untranslated title of every game, by its id."""
    return {game_id: game(game_id).title for game_id in _REGISTRY}


@cache
def _import_whole(package: str) -> None:
    """Imports every module of a package, since a phrase is declared only when its module is imported."""
    for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        import_module(module.name)


for _game_id in GAME_IDS:
    register_folder(_game_id)
for _game_id in FILE_IDS:
    register_file(_game_id)
