"""Commands that bring a roster in, or save one."""

from tableside.ui.gm.desk import Desk


class ImportCommands:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
