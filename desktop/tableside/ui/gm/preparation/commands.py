"""Commands for the library and for encounters."""

from tableside.ui.gm.desk import Desk


class PreparationCommands:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
