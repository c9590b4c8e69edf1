"""The registry of games. Each built-in game is a folder here, whose `game` module offers `GAME`."""

import pkgutil
import re
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

from tableside.i18n import _
from tableside.paths import resource
from tableside.table.core.game import Game
from tableside.table.preparation.library import Character

if TYPE_CHECKING:
    from tableside.systems.from_file.game import FileGame

GAME_IDS = ("machines-and-sorcery", "mechwarrior", "samsara", "enchanted-realms")
"""The built-in games. `ids` lists every game that is registered."""
FILE_IDS = ("any", "fifth-edition", "percentile", "moves", "action-pool", "fate-dice")
"""The games that ship as files."""
GAME_SUFFIX = ".tableside-game"
EMBEDDED = "game-file"
"""What a campaign calls its game, where it holds that game's file."""
_PHRASE_MODULES = ("dispatcher", "for_games", "preparation.sample_party", "time.stepping_back")
"""These modules of the table, with what they import, declare all of its phrases."""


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

    register(
        game_id,
        lambda: _read(shipped_file(game_id)),
        lambda: stock_of(game(game_id)),
    )


def shipped_file(game_id: str) -> Path:
    return resource("games", f"{game_id}{GAME_SUFFIX}")


def package_name(game_id: str) -> str:
    return game_id.replace("-", "_")


def ids() -> tuple[str, ...]:
    return tuple(_REGISTRY)


def import_table() -> None:
    """Imports what every campaign needs of the table. The reader of lines, for one, waits for its use."""
    for name in _PHRASE_MODULES:
        import_module(f"tableside.table.{name}")


def game(game_id: str) -> Game:
    """Loads a registered game, with every phrase that a campaign of it can hold."""
    import_table()
    return _REGISTRY[game_id].game()


def find(stored_as: str) -> Game | None:
    """Loads the game that a campaign's file names, or returns None if there is no such game."""
    if stored_as == EMBEDDED:
        return _unread()
    return game(stored_as) if stored_as in _REGISTRY else None


def load_file(path: Path) -> "FileGame":
    """Reads a game file, sets its demo up and runs its examples. Raises GameFileError."""
    from tableside.systems.from_file.examples import check_game

    check_game(found := _read(path))
    return found


def named(id_or_path: str) -> Game:
    """Loads the game with this id, or else that of the file at this path. Raises GameFileError."""
    if id_or_path in _REGISTRY:
        return game(id_or_path)
    if not re.fullmatch(r"[\w -]{,60}", id_or_path) or Path(id_or_path).is_file():
        return load_file(Path(id_or_path))
    from tableside.systems.from_file.errors import GameFileError

    problem = _("There is no game “{game}”. Choose from: {known}.")
    raise GameFileError("", problem.format(game=id_or_path, known=", ".join(ids())))


def stock(game_id: str) -> Sequence[Character]:
    """Returns the figures that the library of a registered game starts with."""
    return _REGISTRY[game_id].stock()


def stock_of(game: Game) -> Sequence[Character]:
    """Returns the figures that the library starts with in a campaign that plays this game."""
    return cast("FileGame", game).stock if game.stored_as == EMBEDDED else stock(game.id)


def _read(path: Path) -> "FileGame":
    from tableside.systems.from_file.document import text_of
    from tableside.systems.from_file.game import game_from

    _import_engine()
    return game_from(text_of(path))


@cache
def _unread() -> Game:
    from tableside.systems.from_file.unread import Unread

    _import_engine()
    return Unread()


def _import_engine() -> None:
    import_table()
    _import_whole(f"{__name__}.from_file")


@cache
def _import_whole(package: str) -> None:
    """Imports every module of a package, since a phrase is declared only when its module is imported."""
    for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        import_module(module.name)


for _game_id in GAME_IDS:
    register_folder(_game_id)
for _game_id in FILE_IDS:
    register_file(_game_id)
