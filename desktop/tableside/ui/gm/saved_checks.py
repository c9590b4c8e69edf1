"""Commands that save a check, and bring it back."""

from tableside.ui.gm.desk import Desk
from tableside.ui.gm.panels.check import CheckPanel


class SavedCheckCommands:
    def __init__(self, desk: Desk, check: CheckPanel) -> None:
        self.desk = desk
