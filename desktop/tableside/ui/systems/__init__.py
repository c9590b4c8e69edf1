"""Each game's forms. Its folder has the game's name, and its `game_ui` module offers `Ui`."""

from importlib import import_module

from tableside.systems import package_name
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.game_ui import GameUi


def game_ui(desk: Desk) -> GameUi:
    made: GameUi = import_module(f"{__name__}.{package_name(desk.state.game.id)}.game_ui").Ui(desk)
    return made
