"""What a game needs Qt for, if anything. Its folder has the game's name, and `game_ui` in it offers `Ui`."""

from importlib import import_module
from importlib.util import find_spec

from tableside.systems import package_name
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.game_ui import GameUi


def game_ui(desk: Desk) -> GameUi:
    package = f"{__name__}.{package_name(desk.state.game.id)}"
    made: GameUi = import_module(f"{package}.game_ui").Ui(desk) if find_spec(package) else GameUi(desk)
    return made
