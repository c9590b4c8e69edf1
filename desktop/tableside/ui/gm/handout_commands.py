"""Commands that show the players a picture or some text."""

from tableside.ui.gm.desk import Desk


class HandoutCommands:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
